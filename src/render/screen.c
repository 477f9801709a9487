#include "render/screen.h"

#include <string.h>

#include "render/frame.h"
#include "render/portrait.h"

enum {
    QUAD_VERTICES = 6,
    MOST_COVERS = 64,
    LARGE_AREA = 1200, /* in pixels */
    LEAST_HOLE = 4,    /* likewise, from its middle */
    TILES_ACROSS = 64, /* of the screen, and down it: a row is a word of bits */
};

static const float cover_step = 1.0F / 8192; /* four steps of a 16-bit depth buffer */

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
    queue->vertices.count = queue->covers.count = queue->portraits.count = 0;
    queue->front = MOST_COVERS * cover_step - 1;
    queue->has_pictures = false;
    font_make_room(&queue->letters);
}

static void append_quad(renderer *drawer, screen_vertices *list, const screen_vertex corners[4]) {
    if (!ARRAY_RESERVE(&drawer->memory, list, (size_t)list->count + QUAD_VERTICES)) {
        drawer->memory.failed = true;
        return;
    }
    screen_vertex *out = list->items + list->count;
    out[0] = out[3] = corners[0];
    out[1] = corners[1];
    out[2] = out[4] = corners[3];
    out[5] = corners[2];
    list->count += QUAD_VERTICES;
}

void screen_add_quad(renderer *drawer, const screen_vertex corners[4]) {
    append_quad(drawer, &drawer->screen.vertices, corners);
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

/* The part of an upright box between two offsets from its middle. */
static inline void add_part(renderer *drawer, screen_vertices *list, const screen_vertex *middle,
                            vec2s from, vec2s to) {
    screen_vertex corners[4] = {*middle, *middle, *middle, *middle};
    for (int i = 0; i < 4; i++) {
        corners[i].offset = (vec2s){{i % 2 ? to.x : from.x, i / 2 ? to.y : from.y}};
        corners[i].position.x += corners[i].offset.x;
        corners[i].position.y += corners[i].offset.y;
    }
    append_quad(drawer, list, corners);
}

/* A border is four strips, so that the software renderer does not visit the hole. */
static void add_rim(renderer *drawer, const screen_vertex *middle, vec2s inner, vec2s outer) {
    screen_vertices *list = &drawer->screen.vertices;
    add_part(drawer, list, middle, glms_vec2_negate(outer), (vec2s){{outer.x, -inner.y}});
    add_part(drawer, list, middle, (vec2s){{-outer.x, inner.y}}, outer);
    add_part(drawer, list, middle, (vec2s){{-outer.x, -inner.y}}, (vec2s){{-inner.x, inner.y}});
    add_part(drawer, list, middle, (vec2s){{inner.x, -inner.y}}, (vec2s){{outer.x, inner.y}});
}

/* A portrait clears the depths under it, and so would show through a later cover. */
static bool overlaps_portrait(const screen_queue *queue, vec2s middle, vec2s half) {
    for (uint32_t i = 0; i < queue->portraits.count; i++) {
        const render_portrait *shown = &queue->portraits.items[i].shown;
        if (middle.x + half.x > shown->x && middle.x - half.x < shown->x + shown->width &&
            middle.y + half.y > shown->y && middle.y - half.y < shown->y + shown->height) {
            return true;
        }
    }
    return false;
}

void render_add_rectangle(renderer *drawer, const render_rectangle *rectangle) {
    screen_queue *queue = &drawer->screen;
    const vec2s half = {{fabsf(rectangle->width) / 2, fabsf(rectangle->height) / 2}};
    if (!(half.x > 0 && half.y > 0)) {
        return;
    }
    const float thinnest = MIN_OF(half.x, half.y), corner = MIN_OF(rectangle->corner, thinnest);
    screen_vertex middle = {
        {{rectangle->x + rectangle->width / 2, rectangle->y + rectangle->height / 2, queue->front}},
        rectangle->color,
        .shape = {half.x, half.y, corner, rectangle->outline}};
    /* A round corner cuts 0.3 of its radius from each side, and the soft edge takes a pixel. */
    const vec2s inner = glms_vec2_subs(half, 0.3F * corner + rectangle->outline + 1);
    const vec2s outer = glms_vec2_adds(half, 1);
    const bool is_large = inner.x > 0 && 4 * inner.x * inner.y >= LARGE_AREA;
    if (rectangle->outline > 0 && inner.x > LEAST_HOLE && inner.y > LEAST_HOLE) {
        add_rim(drawer, &middle, inner, outer);
        return;
    }
    add_part(drawer, &queue->vertices, &middle, glms_vec2_negate(outer), outer);
    if (is_large && rectangle->color.a == UINT8_MAX &&
        !overlaps_portrait(queue, glms_vec2(middle.position), half) &&
        queue->covers.count < MOST_COVERS * QUAD_VERTICES) {
        middle.position.z = queue->front - cover_step / 2;
        queue->front -= cover_step;
        add_part(drawer, &queue->covers, &middle, glms_vec2_negate(inner), inner);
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
                                       picture->y + down * picture->height, drawer->screen.front}},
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
    add_capsule(
        drawer,
        (vec3s[]){{{from.x, from.y, drawer->screen.front}}, {{to.x, to.y, drawer->screen.front}}},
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
        ends[0].z = ends[1].z = drawer->screen.front;
    }
    add_capsule(drawer, ends, line->width, line->color);
}

static bool draw_list(renderer *drawer, const screen_vertex *vertices, uint32_t count,
                      const char *definitions, thaw_error *error) {
    if (count == 0) {
        return true;
    }
    const GLuint program = program_get(&drawer->programs, SHADER_SCREEN, definitions, error);
    if (!program) {
        return false;
    }
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "screen"), (float)drawer->view.width,
                (float)drawer->view.height);
    atlas_set_uniform(program);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(drawer->screen.array);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->screen.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
    frame_count_draw(drawer, count);
    return true;
}

bool screen_draw_covers(renderer *drawer, thaw_error *error) {
    const screen_vertices *covers = &drawer->screen.covers;
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    return draw_list(drawer, covers->items, covers->count, "#define COVER", error);
}

typedef struct tile_block {
    uint64_t columns;
    int top, bottom;
} tile_block;

static int tile_at(float pixel, uint32_t side) {
    const float tile = pixel * TILES_ACROSS / (float)side;
    return tile > 0 ? (int)MIN_OF(tile, TILES_ACROSS - 1) : 0;
}

static tile_block tiles_under(const render_view *view, const screen_vertex quad[QUAD_VERTICES]) {
    vec2s least = glms_vec2(quad[0].position), most = least;
    for (int i = 1; i < QUAD_VERTICES; i++) {
        least = glms_vec2_minv(least, glms_vec2(quad[i].position));
        most = glms_vec2_maxv(most, glms_vec2(quad[i].position));
    }
    return (tile_block){UINT64_MAX << tile_at(least.x, view->width) &
                            UINT64_MAX >> (TILES_ACROSS - 1 - tile_at(most.x, view->width)),
                        tile_at(least.y, view->height), tile_at(most.y, view->height)};
}

/* Moves to the front each box that is over no letter or picture, nor over a box that stays behind,
 * so the picture is unchanged. Returns how many vertices those boxes have. */
static uint32_t bring_boxes_forward(renderer *drawer, screen_vertex *vertices, uint32_t count) {
    screen_vertices *rest = &drawer->screen.spare;
    uint32_t boxes = 0;
    while (boxes < count && vertices[boxes].shape[0] > 0) {
        boxes += QUAD_VERTICES;
    }
    if (boxes == count || !ARRAY_RESERVE(&drawer->memory, rest, count - boxes)) {
        return boxes;
    }
    uint64_t taken[TILES_ACROSS] = {0};
    uint32_t behind = 0;
    for (uint32_t at = boxes; at < count; at += QUAD_VERTICES) {
        const tile_block under = tiles_under(&drawer->view, vertices + at);
        bool stays = !(vertices[at].shape[0] > 0);
        for (int row = under.top; row <= under.bottom; row++) {
            stays |= (taken[row] & under.columns) != 0;
        }
        for (int row = under.top; stays && row <= under.bottom; row++) {
            taken[row] |= under.columns;
        }
        memmove(stays ? rest->items + behind : vertices + boxes, vertices + at,
                QUAD_VERTICES * sizeof *vertices);
        *(stays ? &behind : &boxes) += QUAD_VERTICES;
    }
    memcpy(vertices + boxes, rest->items, behind * sizeof *vertices);
    return boxes;
}

static bool draw_quads(renderer *drawer, uint32_t first, uint32_t end, thaw_error *error) {
    screen_queue *queue = &drawer->screen;
    if (first == end) {
        return true;
    }
    font_bind(&queue->letters);
    set_blend(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    screen_vertex *vertices = queue->vertices.items + first;
    const uint32_t count = end - first;
    const uint32_t boxes = queue->has_pictures && drawer->textures.software
                               ? bring_boxes_forward(drawer, vertices, count)
                               : 0;
    return draw_list(drawer, vertices, boxes, "#define BOXES", error) &&
           draw_list(drawer, vertices + boxes, count - boxes,
                     queue->has_pictures ? "#define PICTURES" : "", error);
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
