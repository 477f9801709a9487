/* Particle systems, ribbons, billboards, projections and lights. */
#include "base/limits.h"
#include "m3/convert/converter.h"

#include <float.h>
#include <inttypes.h>

#include "scene/emitter.h"

enum {
    SPOT_LIGHT = 2
};

enum switch_bit {
    RANDOM_SPEED = 0x1,
    RANDOM_LIFE = 0x2,
    IN_WORLD = 0x8,
};

enum particle_flag {
    COLLIDES = 0x2 | 0x4,
    HOLLOW = 0x10,
    INHERITS_SPEED = 0x40,
    OLD_SMOOTH_SPIN = 0x200 | 0x400,
    OLD_SMOOTH_SIZE = 0x800 | 0x1000,
    OLD_SMOOTH_COLOR = 0x2000 | 0x4000,
    RANDOM_CELL = 0x10000,
    CLAMPED_TAIL = 0x40000,
    LEAVES_TRAIL = 0x80000,
    FIXED_TAIL = 0x100000,
    MODEL_PARTICLES = 0x400000,
};

enum particle_shape {
    POINT,
    PLANE,
    SPHERE,
    BOX,
    CYLINDER,
    DISC,
    SPLINE,
    MESH
};

enum easing {
    LINEAR,
    SMOOTH,
    BEZIER,
    LINEAR_WITH_HOLD,
    BEZIER_WITH_HOLD
};

enum {
    ANGLED_PARTICLES = 3,
    PLANAR_RIBBON = 1,
    ENDS_BY_LENGTH = 1,
    BILLBOARD_AXES = 3,
    FULL_BILLBOARD = 6,
};

static const scene_emitter_kind particle_kinds[] = {
    SCENE_PARTICLES_FACING,  SCENE_PARTICLES_STRETCHED, SCENE_PARTICLES_HEADLONG,
    SCENE_PARTICLES_GROUND, /* at a fixed angle */
    SCENE_PARTICLES_UPRIGHT, SCENE_PARTICLES_GROUND,    SCENE_PARTICLES_GROUND, /* with a tail */
    SCENE_PARTICLES_BONE,    SCENE_PARTICLES_GROUND,                            /* on what it hit */
    SCENE_PARTICLES_RAY,     SCENE_PARTICLES_STRETCHED,
};

static const scene_emitter_aim aims[] = {SCENE_AIM_CONE, SCENE_AIM_OUTWARD, SCENE_AIM_UP_OR_DOWN,
                                         SCENE_AIM_ANYWHERE};

static const reading FROM_DEGREES = {.scale = {(float)M_PI / 180}};

static void bind_number(converter *self, scene_value *target, const m3_animated_float *from) {
    bind_value(self, target, &from->link, M3_TRACK_FLOAT, AS_STORED);
}

static void bind_range(converter *self, scene_range *target, m3_track_kind kind,
                       const m3_link *first, const m3_link *second, bool random) {
    bind_value(self, &target->from, first, kind, AS_STORED);
    bind_value(self, &target->to, random ? second : first, kind, AS_STORED);
}

static float share(converter *self, float number) {
    return fminf(fmaxf(convert_number(self, number), 0), 1);
}

static scene_life_curve curve(converter *self, float middle, float hold, uint32_t easing) {
    return (scene_life_curve){share(self, middle),
                              easing >= LINEAR_WITH_HOLD ? share(self, hold) / 2 : 0,
                              easing != LINEAR && easing != LINEAR_WITH_HOLD};
}

/* A composite material shows as its first part. */
static const m3_material *find_material(const m3_root *root, uint32_t number) {
    const m3_material *entry =
        number < root->materials.count ? &root->materials.items[number] : NULL;
    if (entry && entry->kind == M3_MATERIAL_COMPOSITE &&
        entry->index < root->composite_materials.count) {
        const m3_composite_material *whole = &root->composite_materials.items[entry->index];
        number = whole->parts.count ? whole->parts.items->material : number;
        entry = number < root->materials.count ? &root->materials.items[number] : NULL;
    }
    const bool dangles = entry && entry->kind == M3_MATERIAL_STANDARD &&
                         entry->index >= root->standard_materials.count;
    return dangles ? NULL : entry;
}

typedef struct emitter_list {
    converter *owner;
    scene_emitter *items;
    uint32_t room;
    const char *part; /* with `index`, what is being converted */
    uint32_t index;
} emitter_list;

/* NULL, with a finding, for one that cannot be shown. */
static scene_emitter *add_emitter(emitter_list *list, uint32_t bone, uint32_t material) {
    converter *self = list->owner;
    const m3_material *entry = find_material(self->root, material);
    if (bone >= self->root->bones.count) {
        BAD_INDEX(self, "%s[%" PRIu32 "].bone is %" PRIu32 ", of %" PRIu32, list->part, list->index,
                  bone, self->root->bones.count);
    } else if (!entry) {
        BAD_INDEX(self, "%s[%" PRIu32 "] needs materials[%" PRIu32 "], which leads nowhere",
                  list->part, list->index, material);
    } else if (entry->kind != M3_MATERIAL_STANDARD) {
        NOT_SHOWN(self, "%s[%" PRIu32 "] is left out: only standard materials are implemented",
                  list->part, list->index);
    } else if (self->build.out->emitter_count == list->room) {
        NOT_SHOWN(self, "emitters past the first %" PRIu32 " are left out", list->room);
    } else if ((material = convert_material(self, entry->index)) != SCENE_NONE) {
        scene_emitter *out = &list->items[self->build.out->emitter_count++];
        *out = (scene_emitter){.bone = bone,
                               .material = material,
                               .active.rest.x = 1,
                               .flipbook = {1, 1, .middle = 1}};
        return out;
    }
    return NULL;
}

static void convert_shape(converter *self, const m3_particles *from, scene_emitter *out) {
    const uint32_t shape = from->shape;
    if (shape == PLANE || shape == BOX || shape == CYLINDER) {
        bind_value(self, &out->extent, &from->shape_size.link, M3_TRACK_VEC3,
                   (reading){{0, 1, 2}, {1, 1, shape != PLANE}});
    }
    if (shape == SPHERE || shape == CYLINDER || shape == DISC) {
        out->shape = shape == SPHERE ? SCENE_SHAPE_SPHERE : SCENE_SHAPE_CYLINDER;
        bind_number(self, &out->radius, &from->shape_radius);
        if (from->flags & HOLLOW) {
            bind_number(self, &out->inner_radius, &from->hollow_radius);
        }
    }
}

static void convert_motion(converter *self, const m3_particles *from, scene_emitter *out) {
    out->in_world = from->in_world || from->switches & IN_WORLD;
    out->aim = aims[from->direction_kind < COUNT_OF(aims) ? from->direction_kind : 0];
    bind_value(self, &out->tilt[0], &from->pitch.link, M3_TRACK_FLOAT, FROM_DEGREES);
    bind_value(self, &out->tilt[1], &from->yaw.link, M3_TRACK_FLOAT, FROM_DEGREES);
    bind_number(self, &out->spread[0], &from->spread_x);
    bind_number(self, &out->spread[1], &from->spread_y);
    bind_range(self, &out->speed, M3_TRACK_FLOAT, &from->speed.link, &from->speed_2.link,
               from->random_speed || from->switches & RANDOM_SPEED);
    bind_range(self, &out->life, M3_TRACK_FLOAT, &from->life.link, &from->life_2.link,
               from->random_life || from->switches & RANDOM_LIFE);
    out->gravity.rest.x = convert_number(self, from->gravity[2]);
    out->drag = convert_number(self, from->drag);
}

static void convert_flipbook(converter *self, const m3_particles *from, scene_flipbook *out) {
    out->columns = MAX_OF(from->flipbook_columns, 1);
    out->rows = MAX_OF(from->flipbook_rows, 1);
    const uint32_t last = (uint32_t)out->columns * out->rows - 1;
    for (int i = 0; i < 2; i++) {
        out->early[i] = (uint16_t)MIN_OF(from->flipbook_cells[i], last);
        out->late[i] = (uint16_t)MIN_OF(from->flipbook_cells[2 + i], last);
    }
    out->middle = share(self, from->flipbook_middle);
    out->random_start = from->flags & RANDOM_CELL;
}

static void convert_look(converter *self, const m3_particles *from, scene_emitter *out) {
    out->kind = particle_kinds[from->kind < COUNT_OF(particle_kinds) ? from->kind : 0];
    bind_range(self, &out->size, M3_TRACK_VEC3, &from->size.link, &from->size_2.link,
               from->random_size);
    bind_range(self, &out->angle, M3_TRACK_VEC3, &from->spin.link, &from->spin_2.link,
               from->random_spin);
    for (int i = 0; i < 3; i++) {
        bind_range(self, &out->colors[i], M3_TRACK_COLOR, &from->colors[i].link,
                   &from->colors_2[i].link, from->random_color);
    }
    const m3_life_curves *middle = &from->middle, *hold = &from->hold;
    const uint32_t color_easing = from->flags & OLD_SMOOTH_COLOR ? SMOOTH : from->color_easing;
    out->color_curve = curve(self, middle->color, hold->color, color_easing);
    out->alpha_curve = curve(self, middle->alpha, hold->alpha, color_easing);
    out->size_curve = curve(self, middle->size, hold->size,
                            from->flags & OLD_SMOOTH_SIZE ? SMOOTH : from->size_easing);
    out->angle_curve = curve(self, middle->spin, hold->spin,
                             from->flags & OLD_SMOOTH_SPIN ? SMOOTH : from->spin_easing);
    const float tail = convert_number(self, from->tail_length);
    out->stretch.fixed = from->flags & FIXED_TAIL ? tail : 0;
    out->stretch.by_speed = from->flags & FIXED_TAIL ? 0 : tail;
    out->stretch.most = from->flags & CLAMPED_TAIL ? tail : FLT_MAX;
    convert_flipbook(self, from, &out->flipbook);
}

static void add_particles(emitter_list *list, const m3_particles *from, uint32_t bone,
                          const m3_animated_float *rate, const m3_animated_u16 *burst) {
    converter *self = list->owner;
    scene_emitter *out = add_emitter(list, bone, from->material);
    if (out) {
        out->most = from->most_particles;
        bind_number(self, &out->rate, rate);
        bind_value(self, &out->burst, &burst->link, M3_TRACK_I16, AS_STORED);
        convert_shape(self, from, out);
        convert_motion(self, from, out);
        convert_look(self, from, out);
    }
}

static void add_particle_system(emitter_list *list, const m3_particles *from) {
    const m3_root *root = list->owner->root;
    if (from->flags & MODEL_PARTICLES) {
        return;
    }
    add_particles(list, from, from->bone, &from->rate, &from->burst);
    for (uint32_t i = 0; i < MIN_OF(from->copies.count, list->room); i++) {
        if (from->copies.items[i] < root->particle_copies.count) {
            const m3_particle_copy *copy = &root->particle_copies.items[from->copies.items[i]];
            add_particles(list, from, copy->bone, &copy->rate, &copy->burst);
        } else {
            BAD_INDEX(list->owner,
                      "particles[%" PRIu32 "].copies[%" PRIu32 "] is %" PRIu32 ", of %" PRIu32,
                      list->index, i, from->copies.items[i], root->particle_copies.count);
        }
    }
}

static void add_ribbon(emitter_list *list, const m3_ribbon *from) {
    converter *self = list->owner;
    scene_emitter *out = from->spline.count ? NULL : add_emitter(list, from->bone, from->material);
    if (!out) {
        return;
    }
    out->kind = from->kind == PLANAR_RIBBON ? SCENE_RIBBON_FLAT : SCENE_RIBBON_FACING;
    out->across.x = 1;
    out->in_world = from->in_world || from->switches & IN_WORLD;
    bind_value(self, &out->active, &from->active.link, M3_TRACK_FLAG, AS_STORED);
    bind_value(self, &out->tilt[0], &from->pitch.link, M3_TRACK_FLOAT, FROM_DEGREES);
    bind_value(self, &out->tilt[1], &from->yaw.link, M3_TRACK_FLOAT, FROM_DEGREES);
    bind_range(self, &out->speed, M3_TRACK_FLOAT, &from->speed.link, NULL, false);
    bind_range(self, &out->life, M3_TRACK_FLOAT, &from->life.link, NULL, false);
    bind_range(self, &out->size, M3_TRACK_VEC3, &from->size.link, NULL, false);
    for (int i = 0; i < 3; i++) {
        bind_range(self, &out->colors[i], M3_TRACK_COLOR, &from->colors[i].link, NULL, false);
    }
    if (from->ends_by == ENDS_BY_LENGTH) {
        bind_number(self, &out->length, &from->length);
    }
    out->gravity.rest.x = convert_number(self, from->gravity[2]);
    out->drag = convert_number(self, from->drag);
    out->size_curve = curve(self, from->middle.size, from->hold.size, from->size_easing);
    out->color_curve = curve(self, from->middle.color, from->hold.color, from->color_easing);
    out->alpha_curve = curve(self, from->middle.alpha, from->hold.alpha, from->color_easing);
}

static void note_omissions(converter *self) {
    const m3_root *root = self->root;
    uint32_t flags = 0;
    bool noise = false, waves = false, surfaces = false, splines = false, tubes = false,
         angled = false;
    for (uint32_t i = 0; i < root->particles.count; i++) {
        const m3_particles *from = &root->particles.items[i];
        flags |= from->flags;
        noise |= from->noise_amplitude > 0;
        waves |= from->pitch_wave.shape || from->yaw_wave.shape || from->speed_wave.shape ||
                 from->size_wave.shape || from->alpha_wave.shape;
        angled |= from->kind == ANGLED_PARTICLES;
        surfaces |= from->shape >= SPLINE;
    }
    for (uint32_t i = 0; i < root->ribbons.count; i++) {
        const m3_ribbon *from = &root->ribbons.items[i];
        noise |= from->noise_amplitude > 0;
        waves |= from->pitch_wave.shape || from->yaw_wave.shape || from->length_wave.shape ||
                 from->size_wave.shape || from->alpha_wave.shape;
        tubes |= from->kind > PLANAR_RIBBON;
        splines |= from->spline.count > 0;
    }
    const struct {
        bool met;
        const char *name;
    } omissions[] = {
        {flags & MODEL_PARTICLES, "model particles"},
        {flags & COLLIDES, "collisions"},
        {flags & LEAVES_TRAIL, "particles' trails"},
        {flags & INHERITS_SPEED, "inherited speed"},
        {surfaces, "emission from splines and meshes"},
        {splines, "spline ribbons"},
        {tubes, "ribbons' depth"},
        {angled, "particles' fixed angles"},
        {noise, "noise"},
        {waves, "periodic variation"},
        {root->forces.count, "forces"},
        {root->warps.count, "warps"},
        {root->projections.count, "projections"},
        {root->lights.count, "lights"},
    };
    const char *names = NULL;
    for (size_t i = 0; i < COUNT_OF(omissions); i++) {
        if (omissions[i].met) {
            names = arena_format(&self->build.scratch, "%s%s%s", names ? names : "",
                                 names ? ", " : "", omissions[i].name);
        }
    }
    if (names) {
        NOT_SHOWN(self, "these effects are not simulated: %s", names);
    }
}

static bool convert_billboards(converter *self) {
    const m3_root *root = self->root;
    const m3_billboard **of_bone =
        ARENA_NEW(&self->build.scratch, const m3_billboard *, root->bones.count);
    scene_billboard *out = CONVERT_NEW(self, scene_billboard, root->billboards.count);
    if (!of_bone || !out) {
        return false;
    }
    for (uint32_t i = 0; i < root->billboards.count; i++) {
        const m3_billboard *from = &root->billboards.items[i];
        if (from->bone < root->bones.count) {
            of_bone[from->bone] = from;
        } else {
            BAD_INDEX(self, "billboards[%" PRIu32 "].bone is %d, of %" PRIu32, i, from->bone,
                      root->bones.count);
        }
    }
    for (uint32_t bone = 0; bone < root->bones.count; bone++) {
        const m3_billboard *from = of_bone[bone];
        if (from) {
            out[self->build.out->billboard_count++] = (scene_billboard){
                .turn = from->kind < FULL_BILLBOARD
                            ? (vec4s){{0, 0, 0, 1}}
                            : convert_value(self, from->up, 0, M3_TRACK_QUAT, &AS_STORED),
                .bone = bone,
                .axis = from->kind < FULL_BILLBOARD ? from->kind % BILLBOARD_AXES : SCENE_NONE,
            };
        }
    }
    self->build.out->billboards = out;
    return true;
}

static float half_span(converter *self, float from, float to) {
    return fabsf(convert_number(self, to) / 2 - convert_number(self, from) / 2);
}

static void convert_projection(converter *self, const m3_projection *from) {
    const m3_material *entry = find_material(self->root, from->material);
    if (!entry || entry->kind != M3_MATERIAL_STANDARD) {
        return;
    }
    const m3_standard_material *paint = &self->root->standard_materials.items[entry->index];
    const bool is_diffuse = paint->diffuse.count && *m3_string(paint->diffuse.items->texture);
    const m3_layer_list *layer = is_diffuse ? &paint->diffuse : &paint->emissive;
    if (layer->count && *m3_string(layer->items->texture)) {
        self->build.out->projection = (scene_projection){
            convert_text(self, layer->items->texture),
            half_span(self, from->left.value, from->right.value),
            half_span(self, from->front.value, from->back.value),
            paint->blend == M3_BLEND_ADD || paint->blend == M3_BLEND_ALPHA_ADD,
        };
    }
}

static void convert_light(converter *self, const m3_light *from) {
    scene_light *out = &self->build.out->light;
    /* One that only an animation turns on rests at 0. */
    const float strength = from->intensity.value > 0 ? from->intensity.value : 1;
    const vec4s color = convert_value(self, &from->color.value, 0, M3_TRACK_VEC3, &AS_STORED);
    for (int channel = 0; channel < 3; channel++) {
        out->color.raw[channel] = convert_number(self, color.raw[channel] * strength);
    }
    out->range = fmaxf(convert_number(self, from->fade_end.value), 0);
    out->cone = from->kind == SPOT_LIGHT ? half_span(self, 0, from->outer_angle.value) : 0;
}

bool convert_effects(converter *self) {
    const m3_root *root = self->root;
    size_t wanted = (size_t)root->particles.count + root->ribbons.count;
    for (uint32_t i = 0; i < root->particles.count; i++) {
        wanted += root->particles.items[i].copies.count;
    }
    emitter_list list = {self, .room = (uint32_t)MIN_OF(wanted, LIMIT_SCENE_EMITTERS)};
    self->build.out->emitters = list.items = CONVERT_NEW(self, scene_emitter, list.room);
    if (!list.items) {
        return false;
    }
    list.part = "particles";
    for (list.index = 0; list.index < root->particles.count; list.index++) {
        add_particle_system(&list, &root->particles.items[list.index]);
    }
    list.part = "ribbons";
    for (list.index = 0; list.index < root->ribbons.count; list.index++) {
        add_ribbon(&list, &root->ribbons.items[list.index]);
    }
    if (root->projections.count) {
        convert_projection(self, root->projections.items);
    }
    if (root->lights.count) {
        convert_light(self, root->lights.items);
    }
    note_omissions(self);
    return convert_billboards(self);
}
