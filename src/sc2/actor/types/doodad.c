#include "sc2/actor/types/doodad.h"

#include <cglm/struct.h>
#include <string.h>

#include "sc2/actor/body.h"
#include "sc2/actor/sites.h"
#include "sc2/actor/types/playback.h"
#include "sc2/actor/types/types.h"
#include "sc2/catalog/actor_events.h"
#include "sc2/map/map.h"

/* What is decided once for each type on the map. */
typedef struct doodad_type {
    const costume *outfit;
    const blueprint *plan; /* NULL where its figure is all there is to it */
} doodad_type;

static mat4s placement_of(const stage *actors, const map_object *doodad) {
    vec3s at = {{fixed_to_float(doodad->x), fixed_to_float(doodad->y), fixed_to_float(doodad->z)}};
    if (!(doodad->flags & OBJECT_HEIGHT_ABSOLUTE)) {
        at.z += terrain_height_at(actors->terrain, at.x, at.y);
    }
    mat4s placement = glms_rotate_z(glms_translate_make(at), fixed_to_float(doodad->rotation));
    placement = glms_rotate_x(placement, fixed_to_float(doodad->pitch));
    return glms_rotate_y(placement, fixed_to_float(doodad->roll));
}

static bool needs_body(const costume *outfit) {
    for (uint32_t i = 0; i < outfit->models.count; i++) {
        if (scene_has_motion(outfit->models.items[i].source)) {
            return true;
        }
    }
    const model_type *settings = &outfit->look.settings;
    return outfit->models.count && (settings->events.count || settings->texture_slots.count);
}

/* Every doodad of the base game inherits two events that mostly come to nothing: an animation,
 * which a still model does not show, and an emitter for a sound of its own name. */
static bool is_idle_event(stage *actors, const actor_event *event) {
    span rest = span_of(event->send);
    span verb, made, sound;
    if (*event->target || !span_next_word(&rest, &verb)) {
        return false;
    }
    return text_starts_nocase(verb.data, "Anim") ||
           (span_equal_nocase(verb, "Create") && span_next_word(&rest, &made) &&
            span_equal_nocase(made, "SoundEmitter") && span_next_word(&rest, &sound) &&
            !sound_type_of(actors, word_of(actors, sound)));
}

static bool needs_actor(stage *actors, const catalog_record *record) {
    catalog_reader in = {.error = actors->error};
    const actor_event_list events = actor_events_read(&in, record, NULL);
    const char *operations =
        catalog_text(catalog_path(catalog_read(&in, record), "HostSiteOps.Ops"));
    bool is_needed = (operations && *operations) || !catalog_record_is(record, "CActorModel") ||
                     catalog_record_is(record, "CActorLightModel");
    for (uint32_t i = 0; !is_needed && i < events.count; i++) {
        is_needed = !is_idle_event(actors, &events.items[i]);
    }
    return stage_check(actors, catalog_reader_close(&in)) && is_needed;
}

static doodad_type read_type(stage *actors, const char *id) {
    doodad_type type = {wardrobe_get(actors->costumes, TYPE_DOODAD, id, actors->error)};
    const catalog *records =
        type.outfit ? catalog_load(actors->desc.data, "Actor", actors->error) : NULL;
    if (!records) {
        stage_check(actors, false);
        return type;
    }
    const catalog_record *record = catalog_find(records, id);
    const bool is_lively = needs_body(type.outfit);
    if (record && (is_lively || needs_actor(actors, record))) {
        type.plan = blueprint_of(actors, word_of_text(actors, id));
    }
    if (is_lively && !type.plan) {
        type.plan = plain_blueprint(actors, &doodad_class, id);
    }
    return type;
}

static void place_actor(stage *actors, const blueprint *plan, const map_object *doodad) {
    actor_scope *scope = scope_create(actors);
    if (scope) {
        scope->type = plan->id;
        scope->placed = doodad;
        scope->position = glms_vec3(placement_of(actors, doodad).col[3]);
        scope->facing = fixed_to_float(doodad->rotation) - GLM_PI_2f;
        actor_create(actors, &(actor_desc){plan, scope});
    }
}

static void place_figure(stage *actors, const costume *outfit, const map_object *doodad) {
    const model_type *settings = &outfit->look.settings;
    const float between = stage_random_share(actors);
    vec3s scale;
    for (int axis = 0; axis < 3; axis++) {
        scale.raw[axis] = outfit->look.scale[axis] * fixed_to_float(doodad->scale[axis]) *
                          glm_lerp(settings->scale_min[axis], settings->scale_max[axis], between);
    }
    const cached_model model = outfit->models.items[doodad->variation % outfit->models.count];
    figure made = {model,
                   glms_scale(placement_of(actors, doodad), scale),
                   {.sequence = scene_find_sequence(model.source, "Stand", 0)},
                   .still = true,
                   .occlusion = (uint8_t)settings->occlusion,
                   .is_scenery = true,
                   .shadow_radius =
                       settings->shadow_radius * fmaxf(fabsf(scale.x), fabsf(scale.y))};
    memcpy(made.tint, doodad->tint, sizeof made.tint);
    stage_check(actors, ARRAY_PUSH(&actors->memory, &actors->shown.figures, made));
}

bool doodads_place(stage *actors) {
    const map_objects *objects =
        map_load_objects(actors->desc.map, actors->desc.findings, actors->error);
    if (!objects) {
        return false;
    }
    arena scratch = {0};
    text_table ids = {0};
    ARRAY(doodad_type) types = {0};
    for (uint32_t i = 0; !actors->failed && i < objects->doodads.count; i++) {
        const map_object *doodad = &objects->doodads.items[i];
        const uint32_t number = table_add(&ids, &scratch, span_of(doodad->type));
        const bool is_known =
            number < types.count ||
            (number != NO_ENTRY && ARRAY_PUSH(&scratch, &types, read_type(actors, doodad->type)));
        stage_check(actors, is_known);
        if (!is_known || actors->failed) {
            break;
        }
        const doodad_type *type = &types.items[number];
        if (type->plan) {
            place_actor(actors, type->plan, doodad);
        } else if (type->outfit && type->outfit->models.count) {
            place_figure(actors, type->outfit, doodad);
        }
    }
    arena_free(&scratch);
    return !actors->failed;
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    (void)elapsed_ms;
    const figure *shown = body_show(actors, self);
    if (!self->host && !site_may_move(self) && body_is_settled(self) && (!shown || shown->still)) {
        actor_rest(actors, self);
    }
}

const actor_class doodad_class = {"CActorDoodad", .has_body = true, .update = update};
