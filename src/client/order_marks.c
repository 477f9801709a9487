#include "client/order_marks.h"

#include <cglm/struct.h>

#include "client/team_colors.h"

#define FLASH_MS 550.0F
#define RING_THICKNESS 0.07F
#define LINE_WIDTH 2.5F  /* in pixels of a screen DISPLAY_HEIGHT high */
#define LINE_LIFT 0.08F  /* above the ground */
#define SAME_PLACE 0.75F /* way-points this close share a mark */

enum {
    LINE_OPACITY = 190,
    FAINTEST_LINE = 50,
    RECENT_MARKS = 16,
};

static const rgba waypoint_colors[] = {
    [WAYPOINT_MOVE] = {70, 255, 90, 255},    [WAYPOINT_ATTACK] = {255, 70, 60, 255},
    [WAYPOINT_PATROL] = {90, 170, 255, 255}, [WAYPOINT_RALLY] = {255, 200, 60, 255},
    [WAYPOINT_BUILD] = {60, 230, 220, 255},  [WAYPOINT_OTHER] = {225, 225, 235, 255},
};

void order_marks_flash(order_marks *marks, order_target target, bool attacks) {
    marks->flashes[marks->next++ % ORDER_FLASHES] = (struct order_flash){target, attacks, FLASH_MS};
}

void order_marks_advance(order_marks *marks, float elapsed_ms) {
    marks->turn = fmodf(marks->turn + elapsed_ms / 1000, 2 * GLM_PIf);
    for (uint32_t i = 0; i < ORDER_FLASHES; i++) {
        marks->flashes[i].left_ms = fmaxf(marks->flashes[i].left_ms - elapsed_ms, 0);
    }
}

static const struct order_flash *flash_on(const order_marks *marks, unit_id unit) {
    for (const struct order_flash *at = marks->flashes; at < marks->flashes + ORDER_FLASHES; at++) {
        if (at->left_ms > 0 && at->target.kind == TARGET_UNIT && at->target.unit == unit) {
            return at;
        }
    }
    return NULL;
}

static rgba flash_color(const struct order_flash *flash) {
    rgba color = waypoint_colors[flash->attacks ? WAYPOINT_ATTACK : WAYPOINT_MOVE];
    color.a = (uint8_t)(UINT8_MAX * fminf(3 * flash->left_ms / FLASH_MS, 1));
    return color;
}

static void add_rings(const order_marks *marks, renderer *drawer, const game_sight *sight,
                      unit_id hovered) {
    for (uint32_t i = 0; i < sight->figures->count; i++) {
        const figure *shown = &sight->figures->items[i];
        if (shown->unit == NO_UNIT) {
            continue;
        }
        const relation toward = relation_to(&sight->history->later, sight->player, shown->owner);
        render_decal ring = {RENDER_DECAL_RING,     shown->world.m30, shown->world.m31,
                             shown->ring_radius,    RING_THICKNESS,   marks->turn,
                             relation_color(toward)};
        if (timeline_is_selected(sight->history, shown->unit)) {
            render_add_decal(drawer, &ring);
        }
        const struct order_flash *flash = flash_on(marks, shown->unit);
        if (flash || shown->unit == hovered) {
            ring.shape = RENDER_DECAL_DASHED_RING;
            ring.radius += 2 * RING_THICKNESS;
            if (flash) {
                ring.radius += 0.4F * flash->left_ms / FLASH_MS;
                ring.thickness *= 2;
                ring.color = flash_color(flash);
            }
            render_add_decal(drawer, &ring);
        }
    }
}

/* Dashes close in on a dot. */
static void add_point_flash(renderer *drawer, const struct order_flash *flash) {
    const float left = flash->left_ms / FLASH_MS;
    render_decal mark = {RENDER_DECAL_DASHED_RING,
                         fixed_to_float(flash->target.point.x),
                         fixed_to_float(flash->target.point.y),
                         0.25F + 0.65F * left * left,
                         0.14F,
                         left,
                         flash_color(flash)};
    render_add_decal(drawer, &mark);
    mark.shape = RENDER_DECAL_BLOB;
    mark.radius = 0.2F;
    render_add_decal(drawer, &mark);
}

static vec3s on_ground(const game_sight *sight, float x, float y) {
    return (vec3s){{x, y, terrain_height_at(sight->camera->terrain, x, y) + LINE_LIFT}};
}

/* Leaves `out` alone if the unit is not in sight. */
static bool find_unit(const game_sight *sight, unit_id id, vec3s *out) {
    const timeline *history = sight->history;
    const snapshot_unit *unit = timeline_find(history, id);
    if (!unit || (uint32_t)(unit - history->later.units) >= history->units.count) {
        return false;
    }
    const shown_place *shown = &history->units.items[unit - history->later.units];
    *out = on_ground(sight, shown->x, shown->y);
    return true;
}

/* The last few way-points that were marked, so that a group with one goal has one mark. */
typedef struct recent_marks {
    vec4s places[RECENT_MARKS]; /* with the kind for w */
    uint32_t count;
} recent_marks;

static void add_waypoint_mark(renderer *drawer, recent_marks *recent, vec3s at, uint8_t kind) {
    const vec4s marked = glms_vec4(at, (float)kind);
    for (uint32_t i = 0; i < MIN_OF(recent->count, (uint32_t)RECENT_MARKS); i++) {
        if (glms_vec4_distance(recent->places[i], marked) < SAME_PLACE) {
            return;
        }
    }
    recent->places[recent->count++ % RECENT_MARKS] = marked;
    const bool is_dashed = kind == WAYPOINT_ATTACK || kind == WAYPOINT_BUILD;
    const rgba color = waypoint_colors[kind];
    render_add_decal(drawer,
                     &(render_decal){is_dashed ? RENDER_DECAL_DASHED_RING : RENDER_DECAL_RING, at.x,
                                     at.y, is_dashed ? 0.42F : 0.3F, 0.07F, 0, color});
    render_add_decal(drawer, &(render_decal){RENDER_DECAL_BLOB, at.x, at.y, 0.16F, .color = color});
}

static void add_waypoints(renderer *drawer, const game_sight *sight) {
    const selection_view *selected = &sight->history->later.selected;
    const float width = fmaxf(LINE_WIDTH * sight->camera->screen.y / DISPLAY_HEIGHT, 1);
    /* An army's lines would hide the battle, so they grow fainter as they grow more. */
    const float opacity = LINE_OPACITY / sqrtf(1 + (float)selected->waypoint_count / 6);
    recent_marks recent = {0};
    vec3s from = GLMS_VEC3_ZERO_INIT;
    bool has_start = false;
    for (uint32_t i = 0; i < selected->waypoint_count; i++) {
        const snapshot_waypoint *next = &selected->waypoints[i];
        if (i == 0 || next[-1].unit != next->unit) {
            has_start = find_unit(sight, next->unit, &from);
        }
        const uint8_t kind = MIN_OF(next->kind, (uint8_t)WAYPOINT_OTHER);
        vec3s to = on_ground(sight, fixed_to_float(next->point.x), fixed_to_float(next->point.y));
        find_unit(sight, next->target, &to);
        render_line line = {from, to, width, waypoint_colors[kind], .on_top = true};
        line.color.a = (uint8_t)fmaxf(opacity, FAINTEST_LINE);
        if (has_start) {
            render_add_line(drawer, &line);
        }
        add_waypoint_mark(drawer, &recent, to, kind);
        from = to;
        has_start = true;
    }
}

void order_marks_draw(order_marks *marks, renderer *drawer, const game_sight *sight,
                      unit_id hovered) {
    add_waypoints(drawer, sight);
    add_rings(marks, drawer, sight, hovered);
    for (const struct order_flash *at = marks->flashes; at < marks->flashes + ORDER_FLASHES; at++) {
        if (at->left_ms > 0 && at->target.kind == TARGET_POINT) {
            add_point_flash(drawer, at);
        }
    }
}
