#include "render/overlays.h"

#include <stdio.h>

#include "render/frame.h"

enum {
    MOST_DECAL_STEPS = 32
};

typedef struct overlay_vertex {
    vec3s position;
    rgba color;
    vec2s offset;
    vec3s shape; /* as in overlay.glsl */
} overlay_vertex;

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

/* A grid of about a cell to a step follows the ground; on level ground one quad does. */
static uint32_t decal_steps(const renderer *drawer, const render_decal *decal, float height) {
    bool level = decal->radius < 2;
    for (int i = 0; level && i < 4; i++) {
        const float x = decal->x + (i % 2 ? decal->radius : -decal->radius);
        const float y = decal->y + (i / 2 ? decal->radius : -decal->radius);
        level = fabsf(frame_ground_height(drawer, x, y) - height) < 0.05F;
    }
    return level ? 1 : (uint32_t)fminf(2 * decal->radius + 2, MOST_DECAL_STEPS);
}

static void append_decal(renderer *drawer, const render_decal *decal) {
    const float radius = decal->radius;
    const vec3s middle = {{decal->x, decal->y, frame_ground_height(drawer, decal->x, decal->y)}};
    vec3s box[2] = {glms_vec3_subs(middle, radius), glms_vec3_adds(middle, radius)};
    if (!(radius > 0) || !frame_sees(drawer, box)) {
        return;
    }
    const vec3s shape =
        decal->shape == RENDER_DECAL_BLOB
            ? blob_shape
            : (vec3s){{1 - decal->thickness / radius, 0, decal->shape == RENDER_DECAL_DASHED_RING}};
    const uint32_t steps = decal_steps(drawer, decal, middle.z);
    for (uint32_t quad = 0; quad < steps * steps; quad++) {
        overlay_vertex corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t column = quad % steps + i % 2, row = quad / steps + i / 2;
            const vec2s offset = {{2.0F * column / steps - 1, 2.0F * row / steps - 1}};
            const float x = decal->x + offset.x * radius, y = decal->y + offset.y * radius;
            corners[i] = (overlay_vertex){{{x, y, frame_ground_height(drawer, x, y)}},
                                          decal->color,
                                          glms_vec2_rotate(offset, -decal->angle),
                                          shape};
        }
        append_quad(drawer, corners);
    }
}

/* Draws the vertices and empties the list. */
static bool flush(renderer *drawer, const char *definitions, thaw_error *error) {
    overlay_queue *queue = &drawer->overlays;
    const uint32_t count = queue->vertices.count;
    queue->vertices.count = 0;
    if (count == 0) {
        return true;
    }
    const GLuint program = program_get(&drawer->programs, SHADER_OVERLAY, definitions, error);
    if (!program) {
        return false;
    }
    glUseProgram(program);
    set_matrix(program, "to_clip", drawer->to_clip.raw[0]);
    set_vec3(program, "eye", drawer->eye.raw);
    shadows_set_uniforms(drawer, program);
    set_blend(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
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
    char definitions[64];
    snprintf(definitions, sizeof definitions, "%s#define FLOOR", shadows_definition(drawer));
    return flush(drawer, definitions, error);
}

bool overlays_draw_decals(renderer *drawer, thaw_error *error) {
    for (uint32_t i = 0; i < drawer->overlays.decals.count; i++) {
        append_decal(drawer, &drawer->overlays.decals.items[i]);
    }
    return flush(drawer, "", error);
}
