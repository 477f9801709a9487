#include "render/overlays.h"

#include <stdio.h>

#include "render/frame.h"

enum {
    MOST_PATCH_STEPS = 32
};

typedef struct overlay_vertex {
    vec3s position;
    rgba color;
    vec2s offset;
    vec3s shape; /* as in overlay.glsl */
} overlay_vertex;

/* A rectangle that is draped over the ground. */
typedef struct ground_patch {
    vec2s middle, half_size;
    vec2s right;      /* the direction of its x axis */
    vec2s offsets[2]; /* at its top left and bottom right corners */
    rgba color;
    vec3s shape;
} ground_patch;

static const float level_tolerance = 0.05F;
static const vec3s blob_shape = {{-1, 0.7F, 0}};

void overlays_init(overlay_queue *queue) {
    const size_t stride = sizeof(overlay_vertex);
    glGenVertexArrays(1, &queue->array);
    glGenBuffers(1, &queue->buffer);
    glBindVertexArray(queue->array);
    glBindBuffer(GL_ARRAY_BUFFER, queue->buffer);
    set_attribute(0, 3, GL_FLOAT, stride, offsetof(overlay_vertex, position));
    set_attribute(1, 4, GL_UNSIGNED_BYTE, stride, offsetof(overlay_vertex, color));
    set_attribute(2, 2, GL_FLOAT, stride, offsetof(overlay_vertex, offset));
    set_attribute(3, 3, GL_FLOAT, stride, offsetof(overlay_vertex, shape));
}

void overlays_free(overlay_queue *queue) {
    glDeleteVertexArrays(1, &queue->array);
    glDeleteBuffers(1, &queue->buffer);
}

void render_add_floor(renderer *drawer, const render_floor *floor) {
    drawer->floor = *floor;
}

void render_add_decal(renderer *drawer, const render_decal *decal) {
    drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, &drawer->overlays.decals, *decal);
}

/* Corners 0 and 3 are opposite. */
static void append_quad(renderer *drawer, const overlay_vertex corners[4]) {
    static const int order[] = {0, 1, 3, 0, 3, 2};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        drawer->memory.failed |=
            !ARRAY_PUSH(&drawer->memory, &drawer->overlays.vertices, corners[order[i]]);
    }
}

static vec3s patch_point(const renderer *drawer, const ground_patch *patch, float right,
                         float down) {
    const vec2s local = glms_vec2_mul(patch->half_size, (vec2s){{2 * right - 1, 1 - 2 * down}});
    const vec2s at = {{patch->middle.x + local.x * patch->right.x - local.y * patch->right.y,
                       patch->middle.y + local.x * patch->right.y + local.y * patch->right.x}};
    return (vec3s){{at.x, at.y, frame_ground_height(drawer, at.x, at.y)}};
}

static vec2s direction_of(float angle) {
    return angle == 0 ? (vec2s){{1, 0}} : (vec2s){{cosf(angle), sinf(angle)}};
}

static overlay_vertex patch_vertex(const renderer *drawer, const ground_patch *patch, float right,
                                   float down) {
    const vec2s *ends = patch->offsets;
    return (overlay_vertex){
        patch_point(drawer, patch, right, down),
        patch->color,
        {{glm_lerp(ends[0].x, ends[1].x, right), glm_lerp(ends[0].y, ends[1].y, down)}},
        patch->shape};
}

/* False, with nothing added, unless its corners are as high as its middle. */
static bool append_level_patch(renderer *drawer, const ground_patch *patch, float height) {
    overlay_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = patch_vertex(drawer, patch, (float)(i & 1), (float)(i >> 1));
        if (!(fabsf(corners[i].position.z - height) < level_tolerance)) {
            return false;
        }
    }
    append_quad(drawer, corners);
    return true;
}

/* Whether the ground keeps to one height at each point of the patch's grid. */
static bool is_level(const renderer *drawer, const ground_patch *patch, uint32_t steps,
                     float height) {
    for (uint32_t row = 0; row <= steps; row++) {
        for (uint32_t column = 0; column <= steps; column++) {
            const vec3s at = patch_point(drawer, patch, (float)column / steps, (float)row / steps);
            if (!(fabsf(at.z - height) < level_tolerance)) {
                return false;
            }
        }
    }
    return true;
}

/* A grid of about a cell to a step follows the ground; on level ground one quad does. */
static void append_patch(renderer *drawer, const ground_patch *patch) {
    const float reach = glms_vec2_norm(patch->half_size);
    if (!(patch->half_size.x > 0 && patch->half_size.y > 0 &&
          isfinite(reach + patch->middle.x + patch->middle.y + patch->right.x))) {
        return;
    }
    const vec3s middle = patch_point(drawer, patch, 0.5F, 0.5F);
    const float radius = MAX_OF(patch->half_size.x, patch->half_size.y);
    vec3s box[2] = {glms_vec3_subs(middle, reach), glms_vec3_adds(middle, reach)};
    if (!frame_sees(drawer, box) || (radius < 2 && append_level_patch(drawer, patch, middle.z))) {
        return;
    }
    const uint32_t fine = (uint32_t)fminf(2 * radius + 2, MOST_PATCH_STEPS);
    const uint32_t steps = is_level(drawer, patch, fine, middle.z) ? 1 : fine;
    for (uint32_t quad = 0; quad < steps * steps; quad++) {
        overlay_vertex corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t column = quad % steps + i % 2, row = quad / steps + i / 2;
            corners[i] = patch_vertex(drawer, patch, (float)column / steps, (float)row / steps);
        }
        append_quad(drawer, corners);
    }
}

void render_add_splat(renderer *drawer, const render_splat *splat) {
    ground_patch patch = {{{splat->x, splat->y}},
                          {{splat->half_width, splat->half_length}},
                          direction_of(splat->angle),
                          .color = splat->tint,
                          .shape.x = !splat->glows};
    if (splat->tint.a > 0 && atlas_find(drawer, &(render_picture){splat->texture}, patch.offsets)) {
        drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, &drawer->overlays.splats, patch);
    }
}

static void append_decal(renderer *drawer, const render_decal *decal) {
    const float radius = decal->radius;
    const vec3s ring = {
        {1 - decal->thickness / radius, 0, decal->shape == RENDER_DECAL_DASHED_RING}};
    append_patch(drawer, &(ground_patch){{{decal->x, decal->y}},
                                         {{radius, radius}},
                                         direction_of(decal->angle),
                                         {{{-1, 1}}, {{1, -1}}},
                                         decal->color,
                                         decal->shape == RENDER_DECAL_BLOB ? blob_shape : ring});
}

typedef enum overlay_kind {
    OVERLAY_FLOOR,
    OVERLAY_SPLAT,
    OVERLAY_POOL,
    OVERLAY_DECAL,
} overlay_kind;

static const struct {
    const char *name;
    bool shadowed;
    GLenum source, destination;
} kinds[] = {
    [OVERLAY_FLOOR] = {"FLOOR", true, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
    [OVERLAY_SPLAT] = {"SPLAT", true, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [OVERLAY_POOL] = {"POOL", false, GL_DST_COLOR, GL_ONE},
    [OVERLAY_DECAL] = {"DECAL", false, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
};

/* Draws the vertices and empties the list. */
static bool flush(renderer *drawer, overlay_kind kind, thaw_error *error) {
    overlay_queue *queue = &drawer->overlays;
    const uint32_t count = queue->vertices.count;
    queue->vertices.count = 0;
    if (count == 0) {
        return true;
    }
    char definitions[64];
    snprintf(definitions, sizeof definitions, "%s#define %s",
             kinds[kind].shadowed ? shadows_definition(drawer) : "", kinds[kind].name);
    const GLuint program = program_get(&drawer->programs, SHADER_OVERLAY, definitions, error);
    if (!program) {
        return false;
    }
    glUseProgram(program);
    set_matrix(program, "to_clip", drawer->to_clip.raw[0]);
    set_vec3(program, "eye", drawer->eye.raw);
    shadows_set_uniforms(drawer, program, SHADOWS_ON_GROUND);
    lamps_set_uniforms(&drawer->lamps, program);
    atlas_set_uniform(program);
    set_blend(kinds[kind].source, kinds[kind].destination);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(queue->array);
    glBindBuffer(GL_ARRAY_BUFFER, queue->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(overlay_vertex)),
                 queue->vertices.items, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
    frame_count_draw(drawer, count);
    return true;
}

bool overlays_draw_floor(renderer *drawer, thaw_error *error) {
    const render_floor *floor = &drawer->floor;
    if (!(floor->radius > 0)) {
        return true;
    }
    overlay_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const vec3s offset = {{i % 2 ? 1 : -1, i / 2 ? 1 : -1}};
        corners[i] = (overlay_vertex){glms_vec3_muladds(offset, floor->radius, floor->middle),
                                      floor->color, glms_vec2(offset), blob_shape};
    }
    append_quad(drawer, corners);
    return flush(drawer, OVERLAY_FLOOR, error);
}

static bool draw_splats(renderer *drawer, thaw_error *error) {
    for (uint32_t i = 0; i < drawer->overlays.splats.count; i++) {
        append_patch(drawer, &drawer->overlays.splats.items[i]);
    }
    return flush(drawer, OVERLAY_SPLAT, error);
}

/* The terrain's own shader knows no lamps, so only the pixels that one reaches pay for it. */
static bool draw_pools(renderer *drawer, thaw_error *error) {
    for (uint32_t i = 0; i < drawer->lamps.count; i++) {
        const vec4s sphere = drawer->lamps.places[i];
        append_patch(drawer,
                     &(ground_patch){
                         {{sphere.x, sphere.y}}, {{sphere.w, sphere.w}}, {{1, 0}}, .shape.x = i});
    }
    return flush(drawer, OVERLAY_POOL, error);
}

static bool draw_decals(renderer *drawer, thaw_error *error) {
    for (uint32_t i = 0; i < drawer->overlays.decals.count; i++) {
        append_decal(drawer, &drawer->overlays.decals.items[i]);
    }
    return flush(drawer, OVERLAY_DECAL, error);
}

bool overlays_draw_on_ground(renderer *drawer, thaw_error *error) {
    return draw_splats(drawer, error) && draw_pools(drawer, error) && draw_decals(drawer, error);
}
