#include "client/viewer/marks.h"

#include <cglm/struct.h>
#include <stdlib.h>

#include "client/viewer/layout.h"
#include "render/text.h"

/* In points. */
#define TAG_HEIGHT 18.0F
#define CALLOUT_WIDTH 150.0F
#define HOVER_REACH 10.0F

enum {
    MOST_TAGS = 128 /* more could not be read */
};

static const rgba bone_color = {255, 206, 84, 235}, attachment_color = {96, 226, 214, 255};
static const rgba model_bounds_color = {235, 240, 250, 190},
                  sequence_bounds_color = {255, 140, 90, 210};
static const rgba shade = {16, 18, 22, 215}, thread_color = {96, 226, 214, 110};

typedef struct marker {
    const viewer *state;
    renderer *drawer;
} marker;

typedef struct callout {
    const char *name;
    vec2s point;
    float y; /* of its tag */
} callout;

static void add_dot(const marker *marks, vec3s at, float size, rgba color) {
    const float point = marks->state->density;
    render_add_line(marks->drawer, &(render_line){at, at, (size + 2) * point, shade, true});
    render_add_line(marks->drawer, &(render_line){at, at, size * point, color, true});
}

/* `side` is 1 for a tag to the right of `edge`, and -1 for one to its left. */
static void add_tag(const marker *marks, vec2s edge, float side, const char *name, rgba color) {
    const float point = marks->state->density, height = (TAG_HEIGHT - 1) * point;
    render_text text = {name, 0, edge.y, 11 * point, color, TEXT_CENTER, 240 * point};
    const float width = side * ceilf(render_measure_text(marks->drawer, &text).x + 10 * point);
    const render_rectangle box = {
        roundf(edge.x), roundf(edge.y - height / 2), width, height, 0, shade, 4 * point};
    text.x = box.x + width / 2;
    render_add_rectangle(marks->drawer, &box);
    render_add_text(marks->drawer, &text);
}

static void add_name(const marker *marks, vec3s at, float side, const char *name, rgba color) {
    vec2s pixel;
    if (render_project(marks->drawer, at, &pixel)) {
        pixel.x += side * 8 * marks->state->density;
        add_tag(marks, pixel, side, name, color);
    }
}

static void add_bones(const marker *marks, const scene *shape, const mat4s *bones) {
    const viewer *state = marks->state;
    for (uint32_t i = 0; i < shape->bone_count; i++) {
        if (shape->bones[i].parent != SCENE_NONE) {
            render_add_line(marks->drawer,
                            &(render_line){glms_vec3(bones[shape->bones[i].parent].col[3]),
                                           glms_vec3(bones[i].col[3]), 1.5F * state->density,
                                           bone_color, true});
        }
    }
    uint32_t nearest = SCENE_NONE;
    float reach = HOVER_REACH * state->density;
    for (uint32_t i = 0; i < shape->bone_count; i++) {
        const vec3s joint = glms_vec3(bones[i].col[3]);
        vec2s pixel;
        add_dot(marks, joint, 4, bone_color);
        if (render_project(marks->drawer, joint, &pixel) &&
            glms_vec2_distance(pixel, state->cursor) < reach) {
            reach = glms_vec2_distance(pixel, state->cursor);
            nearest = i;
        }
    }
    if (nearest != SCENE_NONE) {
        add_name(marks, glms_vec3(bones[nearest].col[3]), 1, shape->bones[nearest].name,
                 bone_color);
    }
}

static int leftmost_first(const void *a, const void *b) {
    const float past = ((const callout *)a)->point.x - ((const callout *)b)->point.x;
    return (past > 0) - (past < 0);
}

static int highest_first(const void *a, const void *b) {
    const float past = ((const callout *)a)->y - ((const callout *)b)->y;
    return (past > 0) - (past < 0);
}

/* Each tag is as level with its point as its neighbours and the edges of `room` allow. */
static void add_column(const marker *marks, callout *items, uint32_t count, area room, float side) {
    const float point = marks->state->density, step = TAG_HEIGHT * point;
    const float edge = room.x + (side > 0 ? room.width : 0);
    qsort(items, count, sizeof *items, highest_first);
    for (uint32_t i = 0; i < count; i++) {
        items[i].y = fmaxf(items[i].y, (i ? items[i - 1].y : room.y) + step);
    }
    for (uint32_t i = count; i-- > 0;) {
        items[i].y = fminf(items[i].y,
                           (i + 1 < count ? items[i + 1].y : room.y + room.height - step) - step);
        const vec2s end = {{edge, items[i].y}};
        render_add_stroke(marks->drawer, items[i].point, end, point, thread_color);
        add_tag(marks, end, side, items[i].name, attachment_color);
    }
}

/* The names stand in a column on either side, where they hide neither the model nor each other. */
static void add_attachments(const marker *marks, const scene *shape, const mat4s *bones) {
    callout items[MOST_TAGS];
    uint32_t count = 0;
    area room = viewer_lay_out(marks->state).model;
    for (uint32_t i = 0; i < shape->attachment_count; i++) {
        const scene_attachment *attachment = &shape->attachments[i];
        const vec3s at = glms_mat4_mulv3(bones[attachment->bone], attachment->offset, 1);
        vec2s pixel;
        add_dot(marks, at, 5, attachment_color);
        if (count < MOST_TAGS && render_project(marks->drawer, at, &pixel) && pixel.x > room.x) {
            items[count++] = (callout){attachment->name, pixel, pixel.y};
        }
    }
    const float margin = fminf(CALLOUT_WIDTH * marks->state->density, room.width / 3);
    room.x += margin;
    room.width -= 2 * margin;
    qsort(items, count, sizeof *items, leftmost_first);
    add_column(marks, items, count / 2, room, -1);
    add_column(marks, items + count / 2, count - count / 2, room, 1);
}

static void add_box(const marker *marks, const scene_bounds *box, float side, const char *name,
                    rgba color) {
    if (!(box->radius > 0)) {
        return;
    }
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (corner & axis) {
                render_add_line(marks->drawer,
                                &(render_line){corner_of(box, corner),
                                               corner_of(box, corner ^ axis),
                                               1.25F * marks->state->density, color});
            }
        }
    }
    add_name(marks, corner_of(box, 7), side, name, color);
}

void viewer_add_marks(const viewer *state, renderer *drawer) {
    const subject *shown = state->shown;
    const scene_sequence *playing = viewer_sequence(state);
    const marker marks = {state, drawer};
    pose_evaluate(shown->shape, &state->moment, &shown->posed);
    if (state->marks[MARK_BOUNDS]) {
        add_box(&marks, &shown->shape->bounds, -1, "Model", model_bounds_color);
        if (playing) {
            add_box(&marks, &playing->bounds, 1, playing->name, sequence_bounds_color);
        }
    }
    if (state->marks[MARK_BONES]) {
        add_bones(&marks, shown->shape, shown->posed.bones);
    }
    if (state->marks[MARK_ATTACHMENTS]) {
        add_attachments(&marks, shown->shape, shown->posed.bones);
    }
}
