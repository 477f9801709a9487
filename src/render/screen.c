#include "render/screen.h"

#include "render/frame.h"
#include "render/portrait.h"

typedef struct screen_portrait {
    render_portrait shown;
    uint32_t vertices_before;
} screen_portrait;

void screen_init(screen_queue *queue) {
    const size_t stride = sizeof(screen_vertex);
    glGenVertexArrays(1, &queue->array);
    glGenBuffers(1, &queue->buffer);
    glBindVertexArray(queue->array);
    glBindBuffer(GL_ARRAY_BUFFER, queue->buffer);
    set_attribute(0, 3, GL_FLOAT, stride, offsetof(screen_vertex, position));
    set_attribute(1, 4, GL_UNSIGNED_BYTE, stride, offsetof(screen_vertex, color));
    set_attribute(2, 2, GL_FLOAT, stride, offsetof(screen_vertex, offset));
    set_attribute(3, 4, GL_FLOAT, stride, offsetof(screen_vertex, shape));
}

void screen_free(screen_queue *queue) {
    font_free(&queue->letters);
    glDeleteVertexArrays(1, &queue->array);
    glDeleteBuffers(1, &queue->buffer);
}

void screen_begin(screen_queue *queue) {
    queue->vertices.count = queue->portraits.count = 0;
    queue->has_pictures = false;
    font_make_room(&queue->letters);
}

void screen_add_quad(renderer *drawer, const screen_vertex corners[4]) {
    static const int order[] = {0, 1, 3, 0, 3, 2};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        drawer->memory.failed |=
            !ARRAY_PUSH(&drawer->memory, &drawer->screen.vertices, corners[order[i]]);
    }
}

/* A box between the middles of two opposite sides, with a pixel around it for its soft edge. */
static void add_box(renderer *drawer, const vec3s ends[2], const float shape[4], rgba color) {
    const vec2s between = glms_vec2(glms_vec3_sub(ends[1], ends[0]));
    const float half_length = glms_vec2_norm(between) / 2;
    const vec2s along = half_length > 0 ? glms_vec2_normalize(between) : (vec2s){{1, 0}};
    screen_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const float end = i % 2 ? 1 : -1, across = (i / 2 ? 1 : -1) * (shape[1] + 1);
        const float beyond = end * (shape[0] + 1 - half_length);
        const vec3s step = {
            {along.x * beyond - along.y * across, along.y * beyond + along.x * across}};
        corners[i] = (screen_vertex){glms_vec3_add(ends[i % 2], step),
                                     color,
                                     {{end * (shape[0] + 1), across}},
                                     {shape[0], shape[1], shape[2], shape[3]}};
    }
    screen_add_quad(drawer, corners);
}

/* The part of a box between two opposite corners, which count from its middle. */
static void add_box_part(renderer *drawer, vec2s middle, const vec2s ends[2], const float shape[4],
                         rgba color) {
    screen_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const vec2s offset = {{ends[i % 2].x, ends[i / 2].y}};
        corners[i] = (screen_vertex){{{middle.x + offset.x, middle.y + offset.y, SCREEN_FRONT}},
                                     color,
                                     offset,
                                     {shape[0], shape[1], shape[2], shape[3]}};
    }
    screen_add_quad(drawer, corners);
}

/* A border is four strips, so that the software renderer does not visit the hole. */
void render_add_rectangle(renderer *drawer, const render_rectangle *rectangle) {
    const vec2s half = {{fabsf(rectangle->width) / 2, fabsf(rectangle->height) / 2}};
    const vec2s middle = {
        {rectangle->x + rectangle->width / 2, rectangle->y + rectangle->height / 2}};
    const float thinnest = fminf(half.x, half.y);
    if (!(thinnest > 0)) {
        return;
    }
    const float shape[4] = {half.x, half.y, fminf(rectangle->corner, thinnest), rectangle->outline};
    const float border = shape[3] + shape[2] / 3 + 1; /* a round corner reaches 0.3 radii inward */
    const vec2s out = glms_vec2_adds(half, 1), in = glms_vec2_subs(half, border);
    if (!(shape[3] > 0 && thinnest > 2 * border)) {
        add_box_part(drawer, middle, (vec2s[]){glms_vec2_negate(out), out}, shape,
                     rectangle->color);
        return;
    }
    const vec2s strips[4][2] = {{{{-out.x, -out.y}}, {{out.x, -in.y}}},
                                {{{-out.x, in.y}}, out},
                                {{{-out.x, -in.y}}, {{-in.x, in.y}}},
                                {{{in.x, -in.y}}, {{out.x, in.y}}}};
    for (size_t i = 0; i < COUNT_OF(strips); i++) {
        add_box_part(drawer, middle, strips[i], shape, rectangle->color);
    }
}

bool render_add_picture(renderer *drawer, const render_picture *picture) {
    vec2s in_atlas[2];
    if (!atlas_find(drawer, picture, in_atlas)) {
        return false;
    }
    screen_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const int right = i % 2, down = i / 2;
        corners[i] = (screen_vertex){{{picture->x + right * picture->width,
                                       picture->y + down * picture->height, SCREEN_FRONT}},
                                     tint_or_white(picture->tint),
                                     {{in_atlas[right].x, in_atlas[down].y}},
                                     {-1}};
    }
    screen_add_quad(drawer, corners);
    drawer->screen.has_pictures = true;
    return true;
}

void render_add_portrait(renderer *drawer, const render_portrait *portrait) {
    screen_queue *queue = &drawer->screen;
    if (portrait->width >= 1 && portrait->height >= 1) {
        drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, &queue->portraits,
                                             (screen_portrait){*portrait, queue->vertices.count});
    }
}

static void add_capsule(renderer *drawer, const vec3s ends[2], float width, rgba color) {
    const float length = glms_vec2_distance(glms_vec2(ends[0]), glms_vec2(ends[1]));
    if (width > 0) {
        add_box(drawer, ends, (float[]){(length + width) / 2, width / 2, width / 2, 0}, color);
    }
}

void render_add_stroke(renderer *drawer, vec2s from, vec2s to, float width, rgba color) {
    add_capsule(drawer, (vec3s[]){{{from.x, from.y, SCREEN_FRONT}}, {{to.x, to.y, SCREEN_FRONT}}},
                width, color);
}

static vec3s to_pixels(const renderer *drawer, vec4s clip) {
    return (vec3s){{(1 + clip.x / clip.w) * (float)drawer->view.width / 2,
                    (1 - clip.y / clip.w) * (float)drawer->view.height / 2, clip.z / clip.w}};
}

bool render_project(const renderer *drawer, vec3s point, vec2s *pixel) {
    const vec4s clip = glms_mat4_mulv(drawer->to_clip, glms_vec4(point, 1));
    const bool in_view = fabsf(clip.x) < clip.w && fabsf(clip.y) < clip.w && clip.z > -clip.w;
    if (in_view) {
        *pixel = glms_vec2(to_pixels(drawer, clip));
    }
    return in_view;
}

void render_add_line(renderer *drawer, const render_line *line) {
    vec4s from = glms_mat4_mulv(drawer->to_clip, glms_vec4(line->from, 1));
    vec4s to = glms_mat4_mulv(drawer->to_clip, glms_vec4(line->to, 1));
    /* What lies behind the eye would project mirrored, so it is cut at the near plane. */
    const float from_ahead = from.z + from.w, to_ahead = to.z + to.w;
    if (!(from_ahead > 0 || to_ahead > 0)) {
        return;
    }
    if (from_ahead < 0 || to_ahead < 0) {
        const vec4s cut = glms_vec4_lerp(from, to, from_ahead / (from_ahead - to_ahead));
        *(from_ahead < 0 ? &from : &to) = cut;
    }
    vec3s ends[2] = {to_pixels(drawer, from), to_pixels(drawer, to)};
    if (line->on_top) {
        ends[0].z = ends[1].z = SCREEN_FRONT;
    }
    add_capsule(drawer, ends, line->width, line->color);
}

static bool draw_quads(renderer *drawer, uint32_t first, uint32_t end, thaw_error *error) {
    screen_queue *queue = &drawer->screen;
    const uint32_t count = end - first;
    if (count == 0) {
        return true;
    }
    const GLuint program = program_get(&drawer->programs, SHADER_SCREEN,
                                       queue->has_pictures ? "#define PICTURES" : "", error);
    if (!program) {
        return false;
    }
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "screen"), (float)drawer->view.width,
                (float)drawer->view.height);
    atlas_set_uniform(program);
    font_bind(&queue->letters);
    set_blend(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(queue->array);
    glBindBuffer(GL_ARRAY_BUFFER, queue->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(screen_vertex)),
                 queue->vertices.items + first, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
    frame_count_draw(drawer, count);
    return true;
}

bool screen_draw(renderer *drawer, thaw_error *error) {
    const screen_queue *queue = &drawer->screen;
    if (!font_ok(&queue->letters, error)) {
        return false;
    }
    uint32_t first = 0;
    for (uint32_t i = 0; i < queue->portraits.count; i++) {
        const screen_portrait *next = &queue->portraits.items[i];
        if (!draw_quads(drawer, first, next->vertices_before, error) ||
            !portrait_draw(drawer, &next->shown, error)) {
            return false;
        }
        first = next->vertices_before;
    }
    return draw_quads(drawer, first, queue->vertices.count, error);
}
