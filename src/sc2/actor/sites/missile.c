/* CActorMissile. The game says where it is on the map, and this adds the third dimension. */
#include "sc2/actor/sites/site.h"
#include "sc2/map/terrain.h"

/* How high a thrown missile rises over the straight line, as a share of its range. */
#define THROW_RISE 0.15F

typedef struct missile_settings {
    word ammunition; /* the unit type that `is_thrown` was read for */
    bool is_thrown;
} missile_settings;

typedef struct missile_state {
    bool has_course;
    vec3s launch_offset; /* from the ground where the game launched it */
    float start_height, target_height;
    float aim_height; /* over its target's feet */
} missile_state;

static const catalog_field mover_link[] = {
    {.path = "Mover", .size = sizeof(const char *), .type = CATALOG_LINK, .catalog = "Mover"},
};

static const catalog_field mover_drivers[] = {
    {.path = "MotionPhases", .size = sizeof(text_list), .type = CATALOG_LIST, .item = "Driver"},
};

static bool is_thrown(stage *actors, word ammunition) {
    const catalog_decoder decoder = stage_decoder(actors);
    const char *mover = NULL;
    text_list drivers = {0};
    stage_check(actors, catalog_decode(&decoder, "Unit", word_text(actors, ammunition),
                                       CATALOG_TABLE(mover_link), (void *)&mover, NULL) &&
                            catalog_decode(&decoder, "Mover", mover, CATALOG_TABLE(mover_drivers),
                                           &drivers, NULL));
    bool throws = false;
    for (uint32_t i = 0; i < drivers.count; i++) {
        throws |= !text_equal_nocase(drivers.items[i], "Guidance");
    }
    return throws;
}

static vec3s on_ground(const stage *actors, fixed2 point) {
    const float x = fixed_to_float(point.x), y = fixed_to_float(point.y);
    return (vec3s){{x, y, terrain_height_at(actors->terrain, x, y)}};
}

static vec3s point_on(stage *actors, const actor_scope *unit, const attach_query *query,
                      uint32_t turn) {
    mat4s point = bearings_level(unit->position, unit->facing);
    query_locate(actors, unit->main, query, turn, &point);
    return bearings_position(&point);
}

static void set_course(stage *actors, actor *self) {
    const snapshot_missile *flight = &self->scope->flight;
    const actor_scope *launcher = scope_of_unit(actors, flight->launcher);
    const actor_scope *target = scope_of_unit(actors, flight->target);
    const attach_query *aim = &actors->sites->center;
    const vec3s origin = on_ground(actors, flight->from);
    vec3s from = origin;
    if (!action_course(actors, self->scope, &from, &aim) && launcher) {
        from = point_on(actors, launcher, &actors->sites->weapon, self->id);
    }
    *(missile_state *)self->state = (missile_state){
        true, glms_vec3_sub(from, origin), from.z, on_ground(actors, flight->to).z,
        target ? point_on(actors, target, aim, self->id).z - target->position.z : 0};

    missile_settings *settings = self->plan->settings;
    if (settings->ammunition != self->scope->type) {
        *settings = (missile_settings){self->scope->type, is_thrown(actors, self->scope->type)};
    }
    self->site.is_fixed = true;
}

static void fly(stage *actors, actor *self) {
    const actor_scope *scope = self->scope;
    const missile_settings *settings = self->plan->settings;
    missile_state *state = self->state;
    const actor_scope *target = scope_of_unit(actors, scope->flight.target);
    if (target) {
        state->target_height = target->position.z + state->aim_height;
    }
    const vec2s here = glms_vec2(scope->position);
    const vec2s from = {
        {fixed_to_float(scope->flight.from.x), fixed_to_float(scope->flight.from.y)}};
    const vec2s to = {{fixed_to_float(scope->flight.to.x), fixed_to_float(scope->flight.to.y)}};
    const float flown = glms_vec2_distance(from, here), left = glms_vec2_distance(here, to);
    const float range = flown + left, share = range > 0 ? flown / range : 1;
    const float climb = state->target_height - state->start_height;
    const float bulge = settings->is_thrown ? 4 * THROW_RISE * range : 0;

    /* It leaves from the muzzle, and joins the game's line as it goes. */
    const vec2s muzzle = glms_vec2(state->launch_offset);
    const vec2s at = glms_vec2_add(here, glms_vec2_scale(muzzle, 1 - share));
    const vec2s heading = glms_vec2_normalize(glms_vec2_sub(to, left > 0 ? here : from));
    bearings_aim(&self->bearings,
                 (vec3s){{heading.x * range - muzzle.x, heading.y * range - muzzle.y,
                          climb + bulge * (1 - 2 * share)}},
                 WORLD_UP);
    bearings_move(
        &self->bearings,
        (vec3s){{at.x, at.y, state->start_height + (climb + bulge * (1 - share)) * share}});
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    (void)elapsed_ms;
    if (self->scope->missile) {
        if (!((missile_state *)self->state)->has_course) {
            set_course(actors, self);
        }
        fly(actors, self);
    }
    body_show(actors, self);
}

const actor_class missile_actor_class = {
    "CActorMissile",  sizeof(missile_settings), sizeof(missile_state),
    .has_body = true, .update = update,
};
