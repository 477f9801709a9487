#include "sc2/actor/sites/operations.h"

#include <stdio.h>

#include "sc2/map/terrain.h"

/* From -1 to 1. */
static float either_way(site_walk *walk) {
    return (float)random_below(&walk->chance, 2001) / 1000 - 1;
}

/* Where the operation's other actor is, after that one's own operations. Those look no further. */
static bool locate_other(const site_walk *walk, const site_op *op, mat4s *out) {
    site_walk aside = *walk;
    const actor *other = request_find(walk->actors, walk->self, &op->other, false);
    if (aside.depth++ || (!other && !op->other_chain)) {
        return false;
    }
    if (other) {
        aside.carrier = other;
        aside.at = other->bearings;
    }
    chain_apply(&aside, op->other_chain, NULL);
    *out = aside.at;
    return true;
}

static void attach(site_walk *walk, const site_op *op) {
    query_locate(walk->actors, walk->carrier, &op->query, walk->self->id, &walk->at);
}

static void offset(site_walk *walk, const site_op *op) {
    walk->at = glms_translate(walk->at, op->offset);
}

static void drop_to_ground(site_walk *walk, const site_op *op) {
    walk->at.m32 =
        terrain_height_at(walk->actors->terrain, walk->at.m30, walk->at.m31) + op->height_offset;
}

static void take_height(site_walk *walk, const site_op *op) {
    mat4s other;
    if (locate_other(walk, op, &other)) {
        walk->at.m32 = other.m32;
    }
}

static void take_bearings(site_walk *walk, const site_op *op) {
    locate_other(walk, op, &walk->at);
}

static void take_from(site_walk *walk, const site_op *op, const mat4s *source) {
    if (op->z_only) {
        walk->at.m32 = source->m32;
    } else if (op->takes_rotation) {
        walk->at = *source;
    } else {
        walk->at.col[3] = source->col[3];
    }
}

static void take_basic(site_walk *walk, const site_op *op) {
    const actor *creator =
        op->location == PARTY_CASTER ? actor_by_id(walk->actors, walk->self->creator) : NULL;
    const actor_scope *scope = walk->self->scope;
    const mat4s source =
        creator ? creator->bearings : bearings_level(scope->position, scope->facing);
    take_from(walk, op, &source);
}

static void go_to_effect(site_walk *walk, const site_op *op) {
    const message *cause = &walk->self->cause;
    const actor_scope *scope = party_scope(walk->actors, cause, op->location);
    if (scope) {
        const mat4s source = bearings_level(scope->position, scope->facing);
        take_from(walk, op, &source);
        walk->carrier = scope->main;
    } else if (op->location == PARTY_TARGET && (cause->point.x != 0 || cause->point.y != 0)) {
        const float ground =
            terrain_height_at(walk->actors->terrain, cause->point.x, cause->point.y);
        mat4s source = walk->at;
        bearings_move(&source, (vec3s){{cause->point.x, cause->point.y, ground}});
        take_from(walk, op, &source);
    }
}

static void face_other(site_walk *walk, const site_op *op) {
    vec3s forward = op->forward;
    mat4s other;
    if (locate_other(walk, op, &other)) {
        forward = glms_vec3_sub(bearings_position(&other), bearings_position(&walk->at));
    }
    bearings_aim(&walk->at, op->inverts ? glms_vec3_negate(forward) : forward, WORLD_UP);
}

static void meet_incoming(site_walk *walk, const site_op *op) {
    const actor *caster = party_actor(walk->actors, &walk->self->cause, PARTY_CASTER);
    mat4s source = caster ? caster->bearings : walk->at;
    locate_other(walk, op, &source);
    bearings_aim(&walk->at, glms_vec3_sub(bearings_position(&walk->at), bearings_position(&source)),
                 WORLD_UP);
    walk->at = glms_translate_y(walk->at, op->pull_back);
}

static void erect(site_walk *walk, const site_op *op) {
    bearings_erect(&walk->at, op->up);
}

static void level(site_walk *walk, const site_op *op) {
    (void)op;
    bearings_erect(&walk->at, WORLD_UP);
}

static void tip(site_walk *walk, const site_op *op) {
    level(walk, op);
    slope_lean(&walk->at, slope_under(walk->actors, &walk->at, 1, 1));
}

static void rotate(site_walk *walk, const site_op *op) {
    const mat4s frame = op->is_local ? walk->at : glms_mat4_identity();
    const vec3s forward = glms_vec3_norm2(op->forward) > 0 ? op->forward : (vec3s){{0, -1, 0}};
    bearings_aim(&walk->at, glms_mat4_mulv3(frame, forward, 0), glms_mat4_mulv3(frame, op->up, 0));
}

static void rotate_at_random(site_walk *walk, const site_op *op) {
    walk->at = glms_rotate_z(walk->at, glm_rad(op->yaw) * either_way(walk));
    walk->at = glms_rotate_x(walk->at, glm_rad(op->pitch) * either_way(walk));
}

/* Tilts one axis by up to `degrees`, toward anywhere between two others. */
static void tilt(site_walk *walk, vec3s first, vec3s second, float degrees) {
    const float around = GLM_PIf * either_way(walk);
    const vec3s hinge =
        glms_vec3_add(glms_vec3_scale(first, cosf(around)), glms_vec3_scale(second, sinf(around)));
    walk->at = glms_rotate(walk->at, glm_rad(degrees) * either_way(walk), hinge);
}

static void vary_rotation(site_walk *walk, const site_op *op) {
    const vec3s left = {{1, 0, 0}}, rear = {{0, 1, 0}};
    tilt(walk, left, WORLD_UP, op->forward_angle);
    tilt(walk, left, rear, op->up_angle);
}

static void spin(site_walk *walk, const site_op *op) {
    if (glms_vec3_norm2(op->axis) > 0) {
        walk->at = glms_rotate(walk->at, glm_rad(op->rate) * walk->age_ms / 1000, op->axis);
    }
}

static void scatter_in_circle(site_walk *walk, const site_op *op) {
    const float around = GLM_PIf * either_way(walk);
    const float reach = op->radius * (op->on_circumference ? 1 : sqrtf(fabsf(either_way(walk))));
    walk->at = glms_translate(walk->at, (vec3s){{reach * cosf(around), reach * sinf(around), 0}});
}

static void scatter_on_crossbar(site_walk *walk, const site_op *op) {
    walk->at = glms_translate_x(walk->at, op->half_width * either_way(walk));
}

static void scatter_in_sphere(site_walk *walk, const site_op *op) {
    const float around = GLM_PIf * either_way(walk), rise = either_way(walk);
    const float reach = op->radius * cbrtf(fabsf(either_way(walk)));
    const float out = reach * sqrtf(1 - rise * rise);
    walk->at =
        glms_translate(walk->at, (vec3s){{out * cosf(around), out * sinf(around), reach * rise}});
}

static const catalog_field op_fields[] = {
    CATALOG_FIELD(site_op, "HoldPosition", holds_position, CATALOG_BOOL),
    CATALOG_FIELD(site_op, "HoldRotation", holds_rotation, CATALOG_BOOL),
    CATALOG_FIELD(site_op, "BasicType", basic_type, CATALOG_TEXT),
    CATALOG_FIELD(site_op, "IsLocal", is_local, CATALOG_BOOL),
    CATALOG_FIELD(site_op, "Invert", inverts, CATALOG_BOOL),
    CATALOG_FIELD(site_op, "ZOnly", z_only, CATALOG_BOOL),
    CATALOG_FIELD(site_op, "RestrictToCircumference", on_circumference, CATALOG_BOOL),
    CATALOG_FIELD(site_op, "LocalOffset", offset, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "Forward", forward, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "Vector", forward, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "Up", up, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "LocalAxis", axis, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "YawHalfAngle", yaw, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "PitchHalfAngle", pitch, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "ForwardAngle", forward_angle, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "UpAngle", up_angle, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "Rate", rate, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "Radius", radius, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "HalfWidth", half_width, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "HeightOffset", height_offset, CATALOG_FLOAT),
    CATALOG_FIELD(site_op, "PullBack", pull_back, CATALOG_FLOAT),
};

#define OPERATION_WORK(name, apply, other) {apply, other},
static const struct {
    void (*apply)(site_walk *walk, const site_op *op);
    const char *other;
} work[] = {SITE_OPERATIONS(OPERATION_WORK)};

/* BasicType is whose (Scope, Creator, Initial, Actor) and then what (Bearings, Position). */
static void read_basic_type(site_op *op) {
    const bool is_initial = text_starts_nocase(op->basic_type, "Initial");
    op->location = text_starts_nocase(op->basic_type, "Creator") ? PARTY_CASTER : PARTY_SELF;
    op->takes_rotation = text_ends_nocase(op->basic_type, "Bearings");
    op->holds_position |= is_initial;
    op->holds_rotation |= is_initial && op->takes_rotation;
}

static bool load(stage *actors, blueprint *plan, const catalog_node *root) {
    const ptrdiff_t number = plan->kind - operation_classes;
    const char *location = catalog_member_text(root, "Location");
    site_op *op = plan->settings;
    *op = (site_op){work[number].apply,
                    .query = query_read(actors, root, "AttachQuery"),
                    .location = location ? party_named(location) : PARTY_TARGET,
                    .takes_rotation = location && text_ends_nocase(location, "Unit"),
                    .up = WORLD_UP,
                    .axis = WORLD_UP};
    if (!stage_decode(actors, root, CATALOG_TABLE(op_fields), op)) {
        return false;
    }
    if (op->basic_type) {
        read_basic_type(op);
    }
    if (work[number].other) {
        char chain_field[32];
        (void)snprintf(chain_field, sizeof chain_field, "%sSiteOps", work[number].other);
        op->other = request_read(actors, root, work[number].other);
        op->other_chain = chain_read(actors, root, chain_field);
    }
    return !actors->failed;
}

#define OPERATION_CLASS(name, apply, other) {"CActorSiteOp" #name, sizeof(site_op), .load = load},
const actor_class operation_classes[] = {SITE_OPERATIONS(OPERATION_CLASS)};

bool is_operation(const blueprint *plan) {
    return plan->kind->load == load;
}
