#include "sc2/actor/stage.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

#include "sc2/actor/animator.h"
#include "sc2/actor/wardrobe.h"
#include "sc2/map/map.h"

/* A ring lies this far outside the selection radius, so that it shows around the feet. */
#define RING_MARGIN 0.1F

typedef struct shown_unit {
    const snapshot_unit *state;
    const char *type;
    float x, y, height, facing;
} shown_unit;

typedef struct actor {
    unit_id unit;
    uint32_t type; /* as snapshots number it */
    const costume *outfit;
    cached_model model;
    vec3s scale;
    uint8_t tint[3];
    bool still;
    animator playing;
    effect_trail trail;
} actor;

typedef ARRAY(actor) actor_list;

struct stage {
    arena memory;
    const map_terrain *terrain;
    const map_objects *objects;
    wardrobe *costumes;
    random_source random;
    actor_list scenery; /* their figures come first, in the same order */
    actor_list units, next_units;
    show shown;
};

static bool has_motion(const scene *model) {
    for (uint32_t i = 0; i < model->sequence_count; i++) {
        const scene_sequence *sequence = &model->sequences[i];
        for (uint32_t clip = 0; clip < sequence->clip_count; clip++) {
            if (sequence->clips[clip].track_count) {
                return true;
            }
        }
    }
    return model->global_loop_count > 0 || model->emitter_count > 0 || model->billboard_count > 0;
}

/* `placed` is NULL for a unit that was made during the game. */
static actor dress(stage *actors, const costume *outfit, const map_object *placed) {
    actor made = {.outfit = outfit, .tint = {255, 255, 255}};
    if (!outfit->models.count) {
        return made;
    }
    const appearance *look = &outfit->look;
    const model_type *settings = &look->settings;
    const uint32_t count = outfit->models.count;
    const uint32_t variation =
        placed ? placed->variation % count
               : model_choose_variation(settings, count, random_next(&actors->random));
    made.model = outfit->models.items[variation];
    const float between = (float)random_below(&actors->random, 1001) / 1000;
    for (int axis = 0; axis < 3; axis++) {
        made.scale.raw[axis] =
            look->scale[axis] *
            glm_lerp(settings->scale_min[axis], settings->scale_max[axis], between) *
            (placed ? fixed_to_float(placed->scale[axis]) : 1);
    }
    if (placed) {
        memcpy(made.tint, placed->tint, sizeof made.tint);
    }
    made.still = !has_motion(made.model.source);
    made.playing = animator_start(made.model.source, &actors->random);
    return made;
}

static figure figure_of(const actor *source, mat4s placement) {
    const model_type *settings = &source->outfit->look.settings;
    const float size = fmaxf(fabsf(source->scale.x), fabsf(source->scale.y));
    figure made = {source->model,
                   glms_scale(placement, source->scale),
                   source->playing.pose,
                   source->still,
                   .is_scenery = source->unit == NO_UNIT,
                   .ring_radius = settings->selection_radius * size + RING_MARGIN,
                   .shadow_radius = settings->shadow_radius * size};
    memcpy(made.tint, source->tint, sizeof made.tint);
    return made;
}

static mat4s doodad_placement(const stage *actors, const map_object *doodad) {
    vec3s at = {{fixed_to_float(doodad->x), fixed_to_float(doodad->y), fixed_to_float(doodad->z)}};
    if (!(doodad->flags & OBJECT_HEIGHT_ABSOLUTE)) {
        at.z += terrain_height_at(actors->terrain, at.x, at.y);
    }
    mat4s placement = glms_rotate_z(glms_translate_make(at), fixed_to_float(doodad->rotation));
    placement = glms_rotate_x(placement, fixed_to_float(doodad->pitch));
    return glms_rotate_y(placement, fixed_to_float(doodad->roll));
}

static bool place_doodads(stage *actors, thaw_error *error) {
    const map_object_list *doodads = &actors->objects->doodads;
    for (const map_object *at = doodads->items; at != doodads->items + doodads->count; at++) {
        const costume *outfit = wardrobe_get(actors->costumes, TYPE_DOODAD, at->type, error);
        if (!outfit) {
            return false;
        }
        const actor made = dress(actors, outfit, at);
        if (made.model.source && (!ARRAY_PUSH(&actors->memory, &actors->scenery, made) ||
                                  !ARRAY_PUSH(&actors->memory, &actors->shown.figures,
                                              figure_of(&made, doodad_placement(actors, at))))) {
            return fail_memory(error);
        }
    }
    return true;
}

stage *stage_new(const stage_desc *desc, thaw_error *error) {
    const thaw_map *map = desc->map;
    const thaw_data *data = desc->data;
    thaw_findings *findings = desc->findings;
    stage *actors = calloc(1, sizeof *actors);
    if (!actors) {
        fail_memory(error);
        return NULL;
    }
    actors->terrain = map_load_terrain(map, findings, error);
    actors->objects = actors->terrain ? map_load_objects(map, findings, error) : NULL;
    actors->costumes = actors->objects ? wardrobe_new(data, findings, error) : NULL;
    if (!actors->costumes || !place_doodads(actors, error)) {
        stage_free(actors);
        return NULL;
    }
    return actors;
}

void stage_free(stage *actors) {
    if (actors) {
        wardrobe_free(actors->costumes);
        arena_free(&actors->memory);
        free(actors);
    }
}

static bool create_unit_actor(stage *actors, const shown_unit *unit, actor *out,
                              thaw_error *error) {
    const costume *outfit = wardrobe_get(actors->costumes, TYPE_UNIT, unit->type, error);
    if (!outfit) {
        return false;
    }
    const map_object_list *placed = &actors->objects->units;
    const uint32_t object = unit->state->object;
    *out = dress(actors, outfit, object < placed->count ? &placed->items[object] : NULL);
    out->unit = unit->state->id;
    out->type = unit->state->type;
    return true;
}

static void animate_unit(stage *actors, actor *body, const snapshot_unit *state, float elapsed_ms) {
    const model_type *settings = &body->outfit->look.settings;
    const bool walks = state->flags & SNAPSHOT_MOVING;
    float rate = settings->animation_speed;
    if (walks && settings->walk_speed > 0) {
        rate *= fixed_to_float(state->speed) / settings->walk_speed; /* so that feet do not slide */
    }
    const char *on_the_spot = state->flags & SNAPSHOT_ATTACKING ? "Attack" : "Stand";
    animator_play(&body->playing, walks ? "Walk" : on_the_spot, &actors->random);
    animator_advance(&body->playing, elapsed_ms, rate, &actors->random);
}

static figure unit_figure(const stage *actors, actor *body, const shown_unit *unit) {
    const float ground = terrain_height_at(actors->terrain, unit->x, unit->y);
    const mat4s position = glms_translate_make((vec3s){{unit->x, unit->y, ground + unit->height}});
    const mat4s turned = glms_rotate_z(position, unit->facing - body->model.source->forward);
    const fixed *scale = unit->state->scale;
    figure made = figure_of(
        body, glms_scale(turned, (vec3s){{fixed_to_float(scale[0]), fixed_to_float(scale[1]),
                                          fixed_to_float(scale[2])}}));
    made.owner = unit->state->owner;
    made.unit = unit->state->id;
    made.flags = unit->state->flags;
    if (body->model.source->emitter_count > 0) {
        effect_trail_record(&body->trail, &made.world, &made.pose);
        made.trail = &body->trail;
    }
    return made;
}

static bool update_units(stage *actors, const timeline *history, float elapsed_ms,
                         thaw_error *error) {
    const actor_list before = actors->units;
    actor_list *after = &actors->next_units;
    uint32_t old = 0;
    for (after->count = 0; after->count < history->units.count; after->count++) {
        const snapshot_unit *state = &history->later.units[after->count];
        const shown_place at = history->units.items[after->count];
        const shown_unit *unit = &(shown_unit){
            state, history->later.type_ids[state->type], at.x, at.y, at.height, at.facing};
        actor *body = &after->items[after->count];
        while (old < before.count && before.items[old].unit < unit->state->id) {
            old++;
        }
        if (old < before.count && before.items[old].unit == unit->state->id &&
            before.items[old].type == unit->state->type) {
            *body = before.items[old];
        } else if (!create_unit_actor(actors, unit, body, error)) {
            return false;
        }
        if (body->model.source) {
            animate_unit(actors, body, unit->state, elapsed_ms);
            actors->shown.figures.items[actors->shown.figures.count++] =
                unit_figure(actors, body, unit);
        }
    }
    actors->units = *after;
    *after = before;
    return true;
}

bool stage_hear(stage *actors, const timeline *history, thaw_error *error) {
    return ARRAY_RESERVE(&actors->memory, &actors->next_units, history->later.unit_count) ||
           fail_memory(error);
}

bool stage_update(stage *actors, timeline *history, float phase, float elapsed_ms,
                  thaw_error *error) {
    timeline_show(history, phase);
    actors->shown.figures.count = actors->scenery.count;
    if (!ARRAY_RESERVE(&actors->memory, &actors->next_units, history->units.count) ||
        !ARRAY_RESERVE(&actors->memory, &actors->shown.figures,
                       actors->scenery.count + history->units.count)) {
        return fail_memory(error);
    }
    for (uint32_t i = 0; i < actors->scenery.count; i++) {
        actor *prop = &actors->scenery.items[i];
        if (!prop->still) {
            animator_advance(&prop->playing, elapsed_ms,
                             prop->outfit->look.settings.animation_speed, &actors->random);
            actors->shown.figures.items[i].pose = prop->playing.pose;
        }
    }
    return update_units(actors, history, elapsed_ms, error);
}

const show *stage_show(const stage *actors) {
    return &actors->shown;
}

const text_list *stage_missing_models(const stage *actors) {
    return wardrobe_missing(actors->costumes);
}
