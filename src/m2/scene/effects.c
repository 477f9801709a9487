/* Particle emitters and ribbons. */
#include "m2/scene/stager.h"

#include <cglm/struct.h>
#include <inttypes.h>

#include "base/limits.h"
#include "scene/emitter.h"

enum {
    SHAPE_SPHERE = 2,
    SHAPE_SPLINE = 3,
    ONLY_TAIL = 1,
    STAGES = 3,
    FIRST_OF_THREE_TEXTURES = 0x1F,
    UNLIT_AND_TWO_SIDED = 0x5,
};

/* A particle at birth, in the middle of its life and at death. */
typedef struct life_stages {
    vec4s colors[STAGES];
    vec4s sizes; /* from the middle to an edge */
    uint16_t cells[4];
} life_stages;

static float sound(stager *self, float number) {
    return builder_number(&self->build, number);
}

static scene_value number_of(stager *self, const m2_track *track, float factor) {
    return stager_value(self, track, NUMBER(KEY_FLOAT, sound(self, factor)), (vec4s){0});
}

static float first_of(stager *self, const m2_track *track) {
    return stager_first_key(self, track, NUMBER(KEY_FLOAT, 1));
}

static scene_range exactly(vec4s value) {
    return (scene_range){{value}, {value}};
}

/* The key of a curve that stands for a stage; NULL if it has none. */
static const void *stage_key(const m2_curve *curve, int stage, size_t size) {
    const size_t count = curve->values.count;
    const size_t key = stage == 0 ? 0 : stage == 1 ? count / 2 : count - 1;
    return count ? (const uint8_t *)curve->values.items + key * size : NULL;
}

static float middle_of(const m2_curve *curve) {
    const uint32_t count = curve->times.count;
    const uint16_t time = count ? curve->times.items[count / 2] : INT16_MAX / 2;
    return fminf((float)time / INT16_MAX, 1);
}

static life_stages read_curves(const m2_particle *from, scene_emitter *out) {
    life_stages life = {0};
    for (int i = 0; i < STAGES; i++) {
        const m2_vec3 *color = stage_key(&from->colors, i, sizeof *color);
        const int16_t *alpha = stage_key(&from->alphas, i, sizeof *alpha);
        const m2_vec2 *size = stage_key(&from->sizes, i, sizeof *size);
        const uint16_t *cell = stage_key(&from->head_cells, i, sizeof *cell);
        life.colors[i] = color ? (vec4s){{color->x / 255, color->y / 255, color->z / 255}} : ONES;
        life.colors[i].w = alpha ? (float)*alpha / INT16_MAX : 1;
        life.sizes.raw[i] = size ? size->x : 1;
        life.cells[i + (i > 0)] = cell ? *cell : 0;
    }
    life.cells[1] = life.cells[2];
    out->color_curve.middle = middle_of(&from->colors);
    out->alpha_curve.middle = middle_of(&from->alphas);
    out->size_curve.middle = middle_of(&from->sizes);
    out->flipbook.middle = fminf(middle_of(&from->head_cells), 0.999f);
    return life;
}

static life_stages read_stages(stager *self, const m2_particle *from, scene_emitter *out) {
    const uint16_t *cells = from->stage_cells; /* first, last and repeats, for each half */
    life_stages life = {.cells = {cells[0], cells[1], cells[3], cells[4]}};
    for (size_t i = 0; i < STAGES; i++) {
        const uint8_t *bgra = &from->stage_colors[4 * i];
        life.colors[i] = glms_vec4_divs((vec4s){{bgra[2], bgra[1], bgra[0], bgra[3]}}, UINT8_MAX);
        life.sizes.raw[i] = from->stage_sizes[i];
    }
    out->color_curve.middle = out->alpha_curve.middle = out->size_curve.middle =
        out->flipbook.middle = glm_clamp(sound(self, from->middle), 0, 0.999f);
    return life;
}

static vec4s sound_times(stager *self, vec4s value, float factor) {
    for (int i = 0; i < 4; i++) {
        value.raw[i] = sound(self, value.raw[i] * factor);
    }
    return value;
}

static void convert_looks(stager *self, const m2_particle *from, scene_emitter *out) {
    const life_stages life =
        self->model->version >= M2_WRATH ? read_curves(from, out) : read_stages(self, from, out);
    for (int i = 0; i < STAGES; i++) {
        out->colors[i] = exactly(sound_times(self, life.colors[i], 1));
    }
    const float variation = glm_clamp_zo(sound(self, from->size_variation.x));
    out->size.from.rest = sound_times(self, life.sizes, 2 * (1 - variation));
    out->size.to.rest = sound_times(self, life.sizes, 2 * (1 + variation));

    const float lifespan = first_of(self, &from->lifespan);
    for (int side = -1; side <= 1; side += 2) {
        const float start = from->base_spin + (float)side * from->base_spin_variation;
        const float turn = (from->spin + (float)side * from->spin_variation) * lifespan;
        (side < 0 ? &out->angle.from : &out->angle.to)->rest =
            sound_times(self, (vec4s){{start, start + turn / 2, start + turn}}, 1);
    }
    out->angle_curve.middle = 0.5f;

    out->flipbook.columns = MAX_OF(from->columns, 1);
    out->flipbook.rows = MAX_OF(from->rows, 1);
    out->flipbook.random_start = from->flags & M2_PARTICLE_RANDOM_CELL;
    memcpy(out->flipbook.early, life.cells, sizeof out->flipbook.early);
    memcpy(out->flipbook.late, life.cells + 2, sizeof out->flipbook.late);

    const bool is_tail =
        self->model->version >= M2_WRATH
            ? (from->flags & (M2_PARTICLE_HAS_HEAD | M2_PARTICLE_HAS_TAIL)) == M2_PARTICLE_HAS_TAIL
            : m2_particle_style(from) == ONLY_TAIL;
    out->kind = is_tail || from->flags & M2_PARTICLE_ALONG_MOTION ? SCENE_PARTICLES_STRETCHED
                : from->flags & M2_PARTICLE_LIES_FLAT             ? SCENE_PARTICLES_BONE
                                                                  : SCENE_PARTICLES_FACING;
    const float width = fmaxf(out->size.to.rest.y, 0.001f);
    out->stretch.fixed = 1;
    out->stretch.by_speed = is_tail ? sound(self, from->tail_length / width) : 0;
    out->stretch.most = 100;
}

static void convert_shape(stager *self, const m2_particle *from, uint32_t shape,
                          scene_emitter *out) {
    if (shape == SHAPE_SPHERE) {
        const bool is_ring = fabsf(first_of(self, &from->vertical_range)) < GLM_PI_4f;
        out->shape = is_ring ? SCENE_SHAPE_CYLINDER : SCENE_SHAPE_SPHERE;
        out->aim = from->flags & M2_PARTICLE_SPHERE_AIMS_UP ? SCENE_AIM_CONE : SCENE_AIM_OUTWARD;
        out->inner_radius = number_of(self, &from->area_length, 1);
        out->radius = number_of(self, &from->area_width, 1);
        return;
    }
    const float around = fminf(fabsf(first_of(self, &from->horizontal_range)), GLM_PI_2f);
    out->extent.rest.x = first_of(self, &from->area_length);
    out->extent.rest.y = first_of(self, &from->area_width);
    out->spread[0] = number_of(self, &from->vertical_range, sinf(around));
    out->spread[1] = number_of(self, &from->vertical_range, 1);
}

static void convert_motion(stager *self, const m2_particle *from, scene_emitter *out) {
    const float spread = first_of(self, &from->speed_variation);
    const bool packed = self->model->version >= M2_CATA && from->flags & M2_PARTICLE_PACKED_GRAVITY;
    out->speed = (scene_range){number_of(self, &from->speed, 1 - spread),
                               number_of(self, &from->speed, 1 + spread)};
    out->life.from = out->life.to = number_of(self, &from->lifespan, 1);
    out->rate = number_of(self, &from->rate, 1);
    out->gravity =
        packed ? stager_value(self, &from->gravity, NUMBER(KEY_PACKED_GRAVITY, 1), (vec4s){0})
               : number_of(self, &from->gravity, -1);
    out->active = stager_value(self, &from->enabled, NUMBER(KEY_BYTE, 1), ONES);
    out->drag = fmaxf(sound(self, from->drag), 0);
    out->in_world = !(from->flags & M2_PARTICLE_FOLLOWS_BONE);
    out->most = LIMIT_EFFECT_QUADS / 8;
}

/* Gives the emitter a material of its own, and counts it. NULL without memory. */
static scene_layer *finish_emitter(stager *self, const char *name, m2_material settings,
                                   int priority, uint32_t texture, scene_emitter *out) {
    out->material = self->build.out->material_count;
    scene_material *material = stager_add_material(self, name, settings);
    scene_layer *layer = stager_layer(self, texture);
    material->priority = priority;
    material->layers[SCENE_LAYER_DIFFUSE] = layer;
    if (layer && !layer->texture[0]) {
        layer->color.rest.w = 0.1f;
    }
    self->build.out->emitter_count++;
    return layer;
}

static bool add_particles(stager *self, uint32_t index, scene_emitter *out) {
    const m2_root *root = self->root;
    const m2_particle *from = &root->particles.items[index];
    const uint32_t version = self->model->version;
    const bool has_three = version >= M2_MULTI_TEXTURE && from->flags & M2_PARTICLE_MULTI_TEXTURE;
    const uint32_t texture = has_three ? from->texture & FIRST_OF_THREE_TEXTURES : from->texture;
    const uint32_t shape = version >= M2_PACKED_BLEND ? from->shape : m2_wide_shape(from);
    if (from->model_path.count && from->model_path.items[0]) {
        BUILDER_NOT_SHOWN(&self->build,
                          "particles[%" PRIu32 "] is left out: model particles are not implemented",
                          index);
        return true;
    }
    if (!stager_check(self, from->bone, root->bones.count, "particles", index, "bone") ||
        !stager_check(self, texture, root->textures.count, "particles", index, "texture")) {
        return true;
    }
    if (has_three || shape == SHAPE_SPLINE) {
        BUILDER_NOT_SHOWN(&self->build, "particles[%" PRIu32 "]: %s are not implemented", index,
                          has_three ? "second and third textures" : "spline shapes");
    }
    out->bone = from->bone;
    out->offset = stager_offset(self, from->bone, from->position);
    convert_shape(self, from, shape, out);
    convert_motion(self, from, out);
    convert_looks(self, from, out);
    const m2_material settings = {
        UNLIT_AND_TWO_SIDED, version >= M2_PACKED_BLEND ? from->blend : (uint8_t)from->wide_blend};
    scene_layer *layer =
        finish_emitter(self, builder_format(&self->build, "Particles%" PRIu32, index), settings,
                       from->priority, texture, out);
    if (layer) {
        layer->flipbook = true;
    }
    return layer;
}

static bool add_ribbon(stager *self, uint32_t index, scene_emitter *out) {
    const m2_root *root = self->root;
    const m2_ribbon *from = &root->ribbons.items[index];
    if (!from->textures.count || !from->materials.count ||
        !stager_check(self, from->bone, root->bones.count, "ribbons", index, "bone") ||
        !stager_check(self, from->textures.items[0], root->textures.count, "ribbons", index,
                      "textures") ||
        !stager_check(self, from->materials.items[0], root->materials.count, "ribbons", index,
                      "materials")) {
        return true;
    }
    const float above = first_of(self, &from->height_above);
    const float below = first_of(self, &from->height_below);
    m2_vec3 middle = from->position;
    middle.y += (above - below) / 2;
    *out = (scene_emitter){
        .kind = SCENE_RIBBON_FLAT,
        .bone = from->bone,
        .offset = stager_offset(self, from->bone, middle),
        .across.y = 1,
        .in_world = true,
        .flipbook = {1, 1},
        .active = stager_value(self, &from->visible, NUMBER(KEY_BYTE, 1), ONES),
        .gravity.rest.x = -sound(self, from->gravity),
        .life = exactly(sound_times(self, ONES, from->edge_lifetime)),
        .size = exactly(sound_times(self, ONES, above + below)),
    };
    const key_reading alpha = {KEY_FIXED, {{0, 0, 0, 1}}, {{1, 1, 1}}};
    out->colors[0].from = out->colors[0].to = stager_value(self, &from->alpha, alpha, ONES);
    out->colors[1] = out->colors[2] = out->colors[0];
    scene_layer *layer = finish_emitter(self, builder_format(&self->build, "Ribbon%" PRIu32, index),
                                        root->materials.items[from->materials.items[0]],
                                        from->priority, from->textures.items[0], out);
    if (layer) {
        const key_reading rgb = {KEY_VECTOR, {{1, 1, 1}}, {{0, 0, 0, layer->color.rest.w}}};
        layer->color = stager_value(self, &from->color, rgb, layer->color.rest);
        layer->uv_angle.rest.x = -GLM_PI_2f; /* U runs along an M2 ribbon, and V along a scene's */
    }
    return layer;
}

bool stager_add_effects(stager *self) {
    scene *out = self->build.out;
    const uint32_t particles = self->root->particles.count;
    const size_t wanted = (size_t)particles + self->root->ribbons.count;
    const uint32_t count = (uint32_t)MIN_OF(wanted, LIMIT_SCENE_EMITTERS);
    if (count < wanted) {
        BUILDER_NOT_SHOWN(&self->build, "emitters past the first %d are left out",
                          LIMIT_SCENE_EMITTERS);
    }
    scene_emitter *emitters = BUILDER_NEW(&self->build, scene_emitter, count);
    out->emitters = emitters;
    bool done = emitters;
    for (uint32_t i = 0; done && i < count; i++) {
        scene_emitter *next = &emitters[out->emitter_count];
        done = i < particles ? add_particles(self, i, next) : add_ribbon(self, i - particles, next);
    }
    return done;
}
