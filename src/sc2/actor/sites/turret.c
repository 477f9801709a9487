/* CActorTurret: turns a bone of the unit's model toward the target of its weapons. */
#include "sc2/actor/sites/site.h"

typedef enum turret_idling {
    IDLE_RESET,
    IDLE_RESET_IF_MOVING,
    IDLE_FOLLOW_MOVEMENT,
    IDLE_FOLLOW_MOVEMENT_REVERSE,
    IDLE_HOLD,
    IDLE_SPIN,
} turret_idling;

/* A CTurret, in degrees and seconds. */
typedef struct turret_type {
    word id;
    float start, arc, rate, idle_rate;
    turret_idling idling;
} turret_type;

typedef struct turret_list {
    ARRAY(turret_type) all;
} turret_list;

typedef struct turret_settings {
    host_request body;
    word bone;
} turret_settings;

typedef struct turret_state {
    turret_type type;
    actor_id body;
    float yaw; /* in degrees from where it starts */
} turret_state;

static const char *const idling_names[] = {
    "Reset", "ResetIfMoving", "FollowMovement", "FollowMovementReverse", "Hold", "Spin", NULL};

static const catalog_field turret_fields[] = {
    CATALOG_FIELD(turret_type, "YawStart", start, CATALOG_FLOAT),
    CATALOG_FIELD(turret_type, "YawArc", arc, CATALOG_FLOAT),
    CATALOG_FIELD(turret_type, "YawRate", rate, CATALOG_FLOAT),
    CATALOG_FIELD(turret_type, "YawIdleRate", idle_rate, CATALOG_FLOAT),
    CATALOG_FIELD(turret_type, "Idle", idling, CATALOG_ENUM, .names = idling_names),
};

static const catalog_field weapon_fields[] = {
    {.path = "WeaponArray", .size = sizeof(text_list), .type = CATALOG_LIST, .item = "Turret"},
};

static const turret_list *read_turrets(stage *actors, word unit_type) {
    const catalog_decoder decoder = stage_decoder(actors);
    turret_list *list = ARENA_NEW(&actors->memory, turret_list, 1);
    text_list ids = {0};
    bool is_read = list && catalog_decode(&decoder, "Unit", word_text(actors, unit_type),
                                          CATALOG_TABLE(weapon_fields), &ids, NULL);
    for (uint32_t i = 0; is_read && i < ids.count; i++) {
        turret_type type = {word_of(actors, span_of(ids.items[i])), .arc = 360};
        is_read = catalog_decode(&decoder, "Turret", ids.items[i], CATALOG_TABLE(turret_fields),
                                 &type, NULL) &&
                  ARRAY_PUSH(&actors->memory, &list->all, type);
    }
    return stage_check(actors, is_read) ? list : NULL;
}

static const turret_list *turrets_of(stage *actors, word unit_type) {
    struct site_shop *shop = actors->sites;
    while (shop->turrets.count <= unit_type) {
        if (!stage_check(actors, ARRAY_PUSH(&actors->memory, &shop->turrets, NULL))) {
            return NULL;
        }
    }
    if (!shop->turrets.items[unit_type]) {
        shop->turrets.items[unit_type] = read_turrets(actors, unit_type);
    }
    return shop->turrets.items[unit_type];
}

static bool has_turret(const actor_scope *scope, word id) {
    const actor *at = scope->first;
    while (at && (at->plan->kind != &turret_class || at->cause.source != id)) {
        at = at->next;
    }
    return at != NULL;
}

void turrets_enable(stage *actors, actor_scope *scope) {
    const turret_list *list = turrets_of(actors, scope->type);
    for (uint32_t i = 0; list && i < list->all.count; i++) {
        const word id = list->all.items[i].id;
        if (!has_turret(scope, id)) {
            broadcast(actors, scope,
                      &(message){actors->sites->turret_enable, id, .caster = scope->unit});
        }
    }
}

static bool load(stage *actors, blueprint *plan, const catalog_node *root) {
    *(turret_settings *)plan->settings = (turret_settings){
        request_read(actors, root, "TurretBody"), query_read(actors, root, "YawQuery").keyword};
    return !actors->failed;
}

static void create(stage *actors, actor *self) {
    const turret_settings *settings = self->plan->settings;
    turret_state *state = self->state;
    const turret_list *list = turrets_of(actors, self->scope->type);
    state->type.arc = 360;
    for (uint32_t i = 0; list && i < list->all.count; i++) {
        if (!i || list->all.items[i].id == self->cause.source) {
            state->type = list->all.items[i];
        }
    }
    const actor *body = request_find(actors, self, &settings->body, false);
    body = body ? body : self->scope->main;
    state->body = body ? body->id : 0;
}

/* Within an arc it goes the way that stays inside, and else the short way. No rate is no limit. */
static void turn(turret_state *state, float wanted, float rate, float elapsed_ms) {
    const float half_arc = fabsf(state->type.arc) / 2;
    const float left = half_arc < 180
                           ? glm_clamp(remainderf(wanted, 360), -half_arc, half_arc) - state->yaw
                           : remainderf(wanted - state->yaw, 360);
    const float step = rate > 0 ? rate * elapsed_ms / 1000 : 360;
    state->yaw = remainderf(state->yaw + glm_clamp(left, -step, step), 360);
}

static void idle(turret_state *state, bool is_moving, float elapsed_ms) {
    const turret_type *type = &state->type;
    const float rate = type->idle_rate > 0 ? type->idle_rate : type->rate;
    if (type->idling == IDLE_SPIN) {
        state->yaw = remainderf(state->yaw + rate * elapsed_ms / 1000, 360);
    } else if (type->idling == IDLE_RESET || (type->idling != IDLE_HOLD && is_moving)) {
        turn(state, type->idling == IDLE_FOLLOW_MOVEMENT_REVERSE ? 180 : 0, rate, elapsed_ms);
    }
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    const turret_settings *settings = self->plan->settings;
    const actor_scope *scope = self->scope;
    turret_state *state = self->state;
    actor *body = actor_by_id(actors, state->body);
    if (!body || !body->body || scope->is_orphan) {
        actor_destroy(actors, self);
        return;
    }
    const actor_scope *target = scope_of_unit(actors, scope->state.target);
    if (target) {
        const vec3s way = glms_vec3_sub(target->position, scope->position);
        turn(state, glm_deg(atan2f(way.y, way.x) - scope->facing) - state->type.start,
             state->type.rate, elapsed_ms);
    } else {
        idle(state, scope->state.flags & SNAPSHOT_MOVING, elapsed_ms);
    }
    body_turn_turret(actors, body, settings->bone, glm_rad(state->type.start + state->yaw));
}

const actor_class turret_class = {
    "CActorTurret", sizeof(turret_settings), sizeof(turret_state),
    .load = load,   .create = create,        .update = update,
};
