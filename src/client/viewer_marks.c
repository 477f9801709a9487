#include "client/viewer_marks.h"

#include <cglm/struct.h>

#include "client/viewer_layout.h"
#include "render/text.h"

/* In points. */
#define TAG_HEIGHT 18.0F
#define HOVER_REACH 10.0F

enum {
    MOST_TAGS = 128 /* more could not be read */
};

static const rgba bone_color = {255, 206, 84, 235}, attachment_color = {96, 226, 214, 255};
static const rgba model_bounds_color = {235, 240, 250, 190},
                  sequence_bounds_color = {255, 140, 90, 210};
static const rgba shade = {16, 18, 22, 215};

typedef struct marker {
    const viewer *state;
    renderer *drawer;
    area tags[MOST_TAGS];
    uint32_t tag_count;
} marker;

static void add_dot(const marker *marks, vec3s at, float size, rgba color) {
    const float point = marks->state->density;
    render_add_line(marks->drawer, &(render_line){at, at, (size + 2) * point, shade, true});
    render_add_line(marks->drawer, &(render_line){at, at, size * point, color, true});
}

static bool covers_a_tag(const marker *marks, area box) {
    for (const area *tag = marks->tags; tag < marks->tags + marks->tag_count; tag++) {
        if (box.x < tag->x + tag->width && tag->x < box.x + box.width &&
            fabsf(box.y - tag->y) < box.height) {
            return true;
        }
    }
    return false;
}

/* A name beside a point, moved down past earlier ones and joined to the point by a thread. */
static void add_tag(marker *marks, vec3s at, const char *name, rgba color) {
    const float point = marks->state->density, height = TAG_HEIGHT * point;
    vec2s pixel;
    if (marks->tag_count == MOST_TAGS || !render_project(marks->drawer, at, &pixel)) {
        return;
    }
    render_text text = {name, .size = 11 * point, .color = color, .width = 240 * point};
    area box = {roundf(pixel.x + 9 * point), roundf(pixel.y - height / 2),
                ceilf(render_measure_text(marks->drawer, &text).x + 10 * point), height};
    while (covers_a_tag(marks, box)) {
        box.y += 2 * point;
    }
    marks->tags[marks->tag_count++] = box;
    text.x = box.x + 5 * point;
    text.y = area_middle(box).y;
    const float x = floorf(pixel.x);
    render_add_rectangle(marks->drawer,
                         &(render_rectangle){x, pixel.y, point, text.y - pixel.y, 0, color});
    render_add_rectangle(marks->drawer,
                         &(render_rectangle){x, floorf(text.y), box.x - x, point, 0, color});
    render_add_rectangle(marks->drawer, &(render_rectangle){box.x, box.y, box.width, height - point,
                                                            0, shade, 4 * point});
    render_add_text(marks->drawer, &text);
}

static void add_bones(marker *marks, const scene *shape, const mat4s *bones) {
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
        add_tag(marks, glms_vec3(bones[nearest].col[3]), shape->bones[nearest].name, bone_color);
    }
}

static vec3s attachment_place(const scene_attachment *attachment, const mat4s *bones) {
    return glms_mat4_mulv3(bones[attachment->bone], attachment->offset, 1);
}

static void add_attachments(marker *marks, const scene *shape, const mat4s *bones) {
    for (uint32_t i = 0; i < shape->attachment_count; i++) {
        const scene_attachment *attachment = &shape->attachments[i];
        add_tag(marks, attachment_place(attachment, bones), attachment->name, attachment_color);
    }
    for (uint32_t i = 0; i < shape->attachment_count; i++) {
        add_dot(marks, attachment_place(&shape->attachments[i], bones), 6, attachment_color);
    }
}

static void add_box(marker *marks, const scene_bounds *box, const char *name, rgba color) {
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
    add_tag(marks, corner_of(box, 7), name, color);
}

void viewer_add_marks(const viewer *state, renderer *drawer) {
    const subject *shown = state->shown;
    const scene_sequence *playing = viewer_sequence(state);
    marker marks = {state, drawer};
    pose_evaluate(shown->shape, &state->moment, &shown->posed);
    if (state->marks[MARK_BOUNDS]) {
        add_box(&marks, &shown->shape->bounds, "Model", model_bounds_color);
        if (playing) {
            add_box(&marks, &playing->bounds, playing->name, sequence_bounds_color);
        }
    }
    if (state->marks[MARK_BONES]) {
        add_bones(&marks, shown->shape, shown->posed.bones);
    }
    if (state->marks[MARK_ATTACHMENTS]) {
        add_attachments(&marks, shown->shape, shown->posed.bones);
    }
}
