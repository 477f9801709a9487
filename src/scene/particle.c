#include "scene/particle.h"

#include <cglm/struct.h>
#include <stdlib.h>

static const vec3s UP = {{0, 0, 1}};

static float chance(random_source *random) {
    return (float)(random_next(random) >> 40) / (1 << 24);
}

static float either_way(random_source *random) {
    return 2 * chance(random) - 1;
}

static vec4s pick(const pose *values, const scene_range *range, float share) {
    return glms_vec4_lerp(pose_value(values, &range->from), pose_value(values, &range->to), share);
}

static vec3s around_z(float z, random_source *random) {
    const float angle = GLM_PIf * either_way(random), reach = sqrtf(1 - z * z);
    return (vec3s){{reach * cosf(angle), reach * sinf(angle), z}};
}

static vec3s anywhere(random_source *random) {
    return around_z(either_way(random), random);
}

static vec3s start_point(const particle_birth *birth, random_source *random) {
    const scene_emitter *emitter = birth->emitter;
    vec3s in_box = glms_vec3(pose_value(birth->values, &emitter->extent));
    for (int axis = 0; axis < 3; axis++) {
        in_box.raw[axis] *= either_way(random) / 2;
    }
    const float inner = pose_value(birth->values, &emitter->inner_radius).x;
    const float outer = pose_value(birth->values, &emitter->radius).x;
    const float depth = chance(random);
    switch (emitter->shape) {
    case SCENE_SHAPE_SPHERE:
        return glms_vec3_scale(anywhere(random), glm_lerp(inner, outer, cbrtf(depth)));
    case SCENE_SHAPE_CYLINDER:
        return glms_vec3_muladds(around_z(0, random), glm_lerp(inner, outer, sqrtf(depth)),
                                 (vec3s){{0, 0, in_box.z}});
    default:
        return in_box;
    }
}

static vec3s start_direction(const particle_birth *birth, vec3s start, random_source *random) {
    const scene_emitter *emitter = birth->emitter;
    switch (emitter->aim) {
    case SCENE_AIM_OUTWARD:
        return glms_vec3_norm2(start) > 0 ? glms_vec3_normalize(start) : anywhere(random);
    case SCENE_AIM_UP_OR_DOWN:
        return (vec3s){{0, 0, copysignf(1, either_way(random))}};
    case SCENE_AIM_ANYWHERE:
        return anywhere(random);
    default:
        break;
    }
    float turns[2];
    for (int axis = 0; axis < 2; axis++) {
        turns[axis] = pose_value(birth->values, &emitter->tilt[axis]).x +
                      pose_value(birth->values, &emitter->spread[axis]).x * either_way(random);
    }
    const float level = cosf(turns[0]);
    return (vec3s){{level * sinf(turns[1]), -sinf(turns[0]), level * cosf(turns[1])}};
}

static float scale_of(const mat4s *place) {
    const vec3s scales = glms_decompose_scalev(*place);
    return (scales.x + scales.y + scales.z) / 3;
}

particle particle_move(const particle_birth *birth) {
    const scene_emitter *emitter = birth->emitter;
    random_source random = {birth->seed};
    const float life = fminf(pick(birth->values, &emitter->life, chance(&random)).x,
                             LIMIT_EFFECT_LIFE_MS / 1000.0f);
    particle out = {.share = life > 0 ? birth->age / life : 1, .chance = chance(&random)};
    if (out.share >= 1 && !scene_is_ribbon(emitter)) {
        return out;
    }
    const vec3s start = start_point(birth, &random);
    const vec3s direction = start_direction(birth, start, &random);
    const float speed = pick(birth->values, &emitter->speed, chance(&random)).x;
    const vec3s launch = glms_mat4_mulv3(birth->place, glms_vec3_scale(direction, speed), 0);
    const float gravity = pose_value(birth->values, &emitter->gravity).x * scale_of(&birth->place);

    /* The solution of v' = gravity - drag * v: how far a unit of each has carried it. */
    const float age = birth->age, drag = emitter->drag;
    const bool slows = drag > 0.01f;
    const float coasted = slows ? -expm1f(-drag * age) / drag : age;
    const float fallen = slows ? (age - coasted) / drag : age * age / 2;
    out.origin = glms_mat4_mulv3(birth->place, glms_vec3_add(start, emitter->offset), 1);
    out.position = glms_vec3_muladds(launch, coasted, out.origin);
    out.position.z += gravity * fallen;
    out.velocity = glms_vec3_scale(launch, slows ? expf(-drag * age) : 1);
    out.velocity.z += gravity * coasted;
    return out;
}

static float follow(scene_life_curve curve, float share, float first, float middle, float last) {
    const float arrives = curve.middle - curve.hold, leaves = curve.middle + curve.hold;
    const bool early = share < arrives;
    if (!early && (share <= leaves || leaves >= 1)) {
        return middle;
    }
    const float part = early ? share / arrives : (share - leaves) / (1 - leaves);
    const float eased = curve.smooth ? glm_smooth(part) : part;
    return early ? glm_lerp(first, middle, eased) : glm_lerp(middle, last, eased);
}

void particle_dress(const particle_birth *birth, particle *self) {
    const scene_emitter *emitter = birth->emitter;
    random_source random = {~birth->seed};
    const vec4s size = pick(birth->values, &emitter->size, chance(&random));
    const vec4s angle = pick(birth->values, &emitter->angle, chance(&random));
    self->size =
        follow(emitter->size_curve, self->share, size.x, size.y, size.z) * scale_of(&birth->place);
    self->angle = follow(emitter->angle_curve, self->share, angle.x, angle.y, angle.z);
    const float shade = chance(&random);
    vec4s colors[3];
    for (int i = 0; i < 3; i++) {
        colors[i] = pick(birth->values, &emitter->colors[i], shade);
    }
    for (int i = 0; i < 4; i++) {
        self->color.raw[i] =
            follow(i < 3 ? emitter->color_curve : emitter->alpha_curve, self->share,
                   colors[0].raw[i], colors[1].raw[i], colors[2].raw[i]);
    }
}

static uint32_t cell_of(const scene_flipbook *book, const particle *self) {
    const bool early = self->share < book->middle;
    const uint16_t *run = early ? book->early : book->late;
    const float part =
        early ? self->share / book->middle : (self->share - book->middle) / (1 - book->middle);
    const int span = abs(run[1] - run[0]), passed = MIN_OF((int)(part * (float)(span + 1)), span);
    const uint32_t cells = (uint32_t)book->columns * book->rows;
    const uint32_t skipped = book->random_start ? (uint32_t)((double)self->chance * cells) : 0;
    return ((uint32_t)(run[0] + (run[1] < run[0] ? -passed : passed)) + skipped) % cells;
}

/* Of length 1 and square to both, or `otherwise` if they are parallel. */
static vec3s square_to(vec3s a, vec3s b, vec3s otherwise) {
    const vec3s across = glms_vec3_cross(glms_vec3_normalize(a), glms_vec3_normalize(b));
    return glms_vec3_norm2(across) > 1e-8f ? glms_vec3_normalize(across) : otherwise;
}

typedef struct sheet {
    vec3s middle, right, up; /* the two reach from edge to edge */
} sheet;

static sheet lengthwise(const particle_birth *birth, const particle *self, const mat4s *camera) {
    const scene_emitter *emitter = birth->emitter;
    sheet out = {.middle = self->position};
    if (emitter->kind == SCENE_PARTICLES_RAY) {
        out.middle = glms_vec3_center(self->origin, self->position);
        out.up = glms_vec3_sub(self->position, self->origin);
    } else {
        const float speed = glms_vec3_norm(self->velocity);
        const float times = emitter->stretch.fixed + emitter->stretch.by_speed * speed;
        out.up = glms_vec3_scale_as(speed > 0 ? self->velocity : glms_vec3(birth->place.col[2]),
                                    self->size * fminf(times, emitter->stretch.most));
    }
    const vec3s right = square_to(out.up, glms_vec3(camera->col[2]), glms_vec3(camera->col[0]));
    out.right = glms_vec3_scale(right, self->size);
    return out;
}

static sheet turned(const particle_birth *birth, const particle *self, const mat4s *camera) {
    vec3s right = glms_vec3(camera->col[0]), up = glms_vec3(camera->col[1]);
    switch (birth->emitter->kind) {
    case SCENE_PARTICLES_HEADLONG: {
        const bool moves = glms_vec3_norm2(self->velocity) > 0;
        const vec3s ahead = moves ? self->velocity : glms_vec3(birth->place.col[2]);
        right = square_to(UP, ahead, (vec3s){{1, 0, 0}});
        up = square_to(ahead, right, up);
        break;
    }
    case SCENE_PARTICLES_GROUND:
        right = (vec3s){{1, 0, 0}};
        up = (vec3s){{0, 1, 0}};
        break;
    case SCENE_PARTICLES_UPRIGHT:
        up = UP;
        break;
    case SCENE_PARTICLES_BONE:
        right = glms_vec3_normalize(glms_vec3(birth->place.col[0]));
        up = glms_vec3_normalize(glms_vec3(birth->place.col[1]));
        break;
    default:
        break;
    }
    const float cosine = cosf(self->angle) * self->size, sine = sinf(self->angle) * self->size;
    return (sheet){self->position, glms_vec3_muladds(up, sine, glms_vec3_scale(right, cosine)),
                   glms_vec3_muladds(right, -sine, glms_vec3_scale(up, cosine))};
}

void particle_quad(const particle_birth *birth, const particle *self, const mat4s *camera,
                   effect_corner out[4]) {
    static const vec2s corners[4] = {{{0, 0}}, {{0, 1}}, {{1, 1}}, {{1, 0}}};
    const scene_emitter_kind kind = birth->emitter->kind;
    const bool is_long = kind == SCENE_PARTICLES_STRETCHED || kind == SCENE_PARTICLES_RAY;
    const sheet shape = (is_long ? lengthwise : turned)(birth, self, camera);
    const scene_flipbook *book = &birth->emitter->flipbook;
    const uint32_t cell = cell_of(book, self);
    const uint32_t column = cell % book->columns, row = cell / book->columns;
    for (int i = 0; i < 4; i++) {
        const vec2s uv = corners[i];
        out[i] = (effect_corner){
            glms_vec3_muladds(shape.up, 0.5f - uv.y,
                              glms_vec3_muladds(shape.right, uv.x - 0.5f, shape.middle)),
            uv,
            {{((float)column + uv.x) / (float)book->columns,
              ((float)row + uv.y) / (float)book->rows}},
            self->color,
        };
    }
}
