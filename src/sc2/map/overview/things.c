/* Doodads and units, as simple lit shapes, and the marks on resources and start locations. */
#include <math.h>

#include "sc2/map/footprint_cells.h"
#include "sc2/map/obstacles.h"
#include "sc2/map/overview/painter.h"

static const rgba ink = {12, 14, 20, 220};
static const rgba shadow = {8, 10, 20, 95};
static const rgba foliage = {52, 104, 50, 255};
static const rgba white = {255, 255, 255, 255};

static canvas_shape disc_at(const map_object *object, float radius) {
    return (canvas_shape){fixed_to_float(object->x), fixed_to_float(object->y), .radius = radius};
}

static void paint_solid(const canvas *paper, canvas_shape shape, rgba color, float height) {
    canvas_shape fallen = shape;
    fallen.x += height;
    fallen.y -= height;
    fallen.blur = 0.2F + height;
    canvas_paint(paper, fallen, shadow);
    shape.relief = 1;
    canvas_paint(paper, shape, color);
}

/* A heap of three lumps around a fourth. */
static void paint_heap(const canvas *paper, canvas_shape whole, rgba color, bool angular) {
    for (int i = 0; i < 4; i++) {
        const float turn = whole.radians + 2.1F * (float)i;
        const float away = i < 3 ? 0.5F * whole.radius : 0;
        const float size = whole.radius * (0.44F + 0.05F * (float)i);
        const float side = angular ? 0.6F * size : 0;
        const canvas_shape lump = {whole.x + away * cosf(turn),
                                   whole.y + away * sinf(turn),
                                   turn,
                                   side,
                                   0.7F * side,
                                   size - side};
        paint_solid(paper, lump, color_lit(color, 0.86F + 0.07F * (float)i), 0.25F * size);
    }
}

/* The colour under a doodad, which it takes on so that one in the void or in water is dim. */
static bool find_ground_color(const canvas *paper, canvas_shape at, rgba *out) {
    const canvas_box box = canvas_clip(paper, at.x, at.y - 1, at.x + 1, at.y);
    const bool is_inside = box.left < box.right && box.top < box.bottom;
    *out = is_inside ? *image_pixel(&paper->picture, box.left, box.top) : ink;
    return is_inside;
}

void paint_doodads(const painter *work) {
    for (uint32_t i = 0; i < work->objects->doodads.count; i++) {
        const map_object *doodad = &work->objects->doodads.items[i];
        const type_role role = role_guess_doodad(doodad->type);
        const float size = sqrtf(CLAMP(fixed_to_float(doodad->scale[0]), 0.1F, 4));
        canvas_shape shape = disc_at(doodad, size * (role == ROLE_TREE ? 0.95F : 0.7F));
        shape.radians = fixed_to_float(doodad->rotation);
        rgba ground;
        if (role == ROLE_INVISIBLE || !find_ground_color(&work->paper, shape, &ground)) {
            continue;
        }
        const float light = saturate(0.2F + (float)(ground.r + ground.g + ground.b) / 330);
        const rgba own = role == ROLE_TREE ? foliage : work->look.cliffs[role == ROLE_PROP].color;
        const rgba color = color_over(ground, color_lit(own, light), 0.7F);
        if (role == ROLE_PROP) {
            shape.half_width = 0.3F * size;
            shape.half_height = 0.18F * size;
            shape.radius = 0.1F;
            paint_solid(&work->paper, shape, color, 0.12F);
        } else {
            paint_heap(&work->paper, shape, color, role == ROLE_ROCK);
        }
    }
}

static rgba resource_color(const unit_type *type) {
    const bool is_rich = text_contains_nocase(type->id, "Rich");
    if (text_contains_nocase(type->id, "Mineral")) {
        return is_rich ? (rgba){255, 200, 60, 255} : (rgba){80, 190, 255, 255};
    }
    return is_rich ? (rgba){200, 110, 240, 255} : (rgba){80, 220, 110, 255};
}

/* The box around the ground that it closes, or else its disc. */
static canvas_shape unit_shape(const map_object *unit, const unit_type *type) {
    footprint_cells walk = footprint_cells_at(&type->footprint.turns[0], (fixed2){unit->x, unit->y},
                                              FOOTPRINT_BLOCKS_GROUND);
    if (!footprint_cells_next(&walk)) {
        return disc_at(unit, CLAMP(fixed_to_float(type->radius), 0.3F, 8));
    }
    const int32_t bottom = walk.y;
    int32_t left = walk.x;
    int32_t right = walk.x;
    while (footprint_cells_next(&walk)) {
        left = MIN_OF(left, walk.x);
        right = MAX_OF(right, walk.x);
    }
    return (canvas_shape){(float)(left + right + 1) / 2, (float)(bottom + walk.y + 1) / 2,
                          .half_width = (float)(right - left) / 2,
                          .half_height = (float)(walk.y - bottom) / 2, .radius = 0.36F};
}

/* Rocks come in bars and diagonals, so they follow their cells. */
static void paint_rubble(const painter *work, const map_object *unit, const unit_type *type) {
    footprint_cells walk = footprint_cells_at(&type->footprint.turns[0], (fixed2){unit->x, unit->y},
                                              FOOTPRINT_BLOCKS_GROUND);
    while (footprint_cells_next(&walk)) {
        const float turn = 9 * overview_noise((float)(walk.x & 1023), (float)(walk.y & 1023));
        const canvas_shape lump = {
            (float)walk.x + 0.5F, (float)walk.y + 0.5F, turn, 0.38F, 0.28F, 0.22F};
        paint_solid(&work->paper, lump, color_lit((rgba){168, 138, 108, 255}, 1 + turn / 70),
                    0.15F);
    }
}

void paint_units(const painter *work) {
    for (uint32_t i = 0; i < work->objects->units.count; i++) {
        const map_object *unit = &work->objects->units.items[i];
        const unit_type *type = &work->unit_types[unit->type_number];
        if (!object_is_present(unit) || type->role == ROLE_INVISIBLE) {
            continue;
        }
        if (type->role == ROLE_ROCK && unit->player == 0) {
            paint_rubble(work, unit, type);
            continue;
        }
        canvas_shape shape = unit_shape(unit, type);
        paint_solid(&work->paper, shape,
                    type->is_resource && unit->player == 0 ? resource_color(type)
                                                           : work->players[unit->player],
                    0.2F);
        shape.line = 0.09F;
        canvas_paint(&work->paper, shape, ink);
    }
}

void paint_resources(const painter *work) {
    for (uint32_t i = 0; i < work->objects->units.count; i++) {
        const map_object *unit = &work->objects->units.items[i];
        const unit_type *type = &work->unit_types[unit->type_number];
        if (object_is_present(unit) && type->is_resource) {
            canvas_shape shape = unit_shape(unit, type);
            canvas_shape glow = shape;
            glow.radius += 0.4F;
            glow.blur = 2;
            canvas_paint(&work->paper, glow, resource_color(type));
            shape.line = 0.2F;
            canvas_paint(&work->paper, shape, white);
        }
    }
}

void paint_starts(const painter *work) {
    uint32_t starts = 0;
    for (uint32_t i = 0; i < work->objects->points.count; i++) {
        const map_object *point = &work->objects->points.items[i];
        if (text_equal_nocase(point->type, POINT_START_LOCATION)) {
            canvas_paint(&work->paper, disc_at(point, 3.3F), ink);
            canvas_paint(&work->paper, disc_at(point, 3), white);
            canvas_paint(&work->paper, disc_at(point, 2.5F),
                         work->players[1 + starts++ % (PLAYER_COLORS - 1)]);
            canvas_paint(&work->paper, disc_at(point, 0.6F), white);
        }
    }
}
