#include "client/viewer/subject.h"

#include <cglm/struct.h>
#include <stdio.h>

#include "model/no_sequence.h"
#include "scene/effects.h"

#define FARTHEST_POINT 1e9F /* past this a pose has overflowed, and the camera would too */

enum {
    ENOUGH_POINTS = 1 << 22 /* later moments are not measured */
};

static bool remember_files(subject *shown, const thaw_model_desc *desc) {
    arena *memory = &shown->memory;
    shown->path = arena_text(memory, desc->path);
    shown->data = desc->data;
    for (size_t i = 0; i < desc->anim_count; i++) {
        memory->failed |= !ARRAY_PUSH(memory, &shown->anims, arena_text(memory, desc->anims[i]));
    }
    return !memory->failed;
}

subject *subject_open(const thaw_model_desc *desc, thaw_error *error) {
    subject *shown = calloc(1, sizeof *shown);
    if (!shown) {
        fail_memory(error);
        return NULL;
    }
    shown->source = thaw_model_open(desc, error);
    shown->shape = shown->source ? model_make_scene(shown->source, desc->findings, error) : NULL;
    if (shown->shape && model_surroundings(shown->source, &shown->around, error) &&
        ((remember_files(shown, desc) && pose_init(&shown->posed, shown->shape, &shown->memory)) ||
         fail_memory(error))) {
        return shown;
    }
    subject_free(shown);
    return NULL;
}

subject *subject_layer(const subject *shown, const char *anims, thaw_findings *findings,
                       thaw_error *error) {
    arena scratch = {0};
    text_list files = shown->anims;
    files.capacity = files.count; /* so that the push copies it */
    subject *layered = NULL;
    if (ARRAY_PUSH(&scratch, &files, anims) || fail_memory(error)) {
        const thaw_model_desc desc = {sizeof desc, shown->path, findings,
                                      files.items, files.count, shown->data};
        layered = subject_open(&desc, error);
    }
    arena_free(&scratch);
    return layered;
}

void subject_free(subject *shown) {
    if (shown) {
        surroundings_close(&shown->around);
        scene_free(shown->shape);
        thaw_model_free(shown->source);
        arena_free(&shown->memory);
        free(shown);
    }
}

bool subject_is_effect(const subject *shown) {
    const scene *shape = shown->shape;
    for (uint32_t i = 0; i < shape->batch_count; i++) {
        if (shape->materials[shape->batches[i].material].blend == SCENE_BLEND_OPAQUE) {
            return false;
        }
    }
    return shape->emitter_count > 0;
}

uint32_t subject_usual_sequence(const subject *shown) {
    const uint32_t stand = scene_find_sequence(shown->shape, "Stand", 0);
    return stand == SCENE_NONE && shown->shape->sequence_count ? 0 : stand;
}

const char *sequence_label(const scene_sequence *sequence, char room[SEQUENCE_LABEL_SIZE]) {
    if (!sequence->title) {
        return sequence->name;
    }
    snprintf(room, SEQUENCE_LABEL_SIZE, "%s %s", sequence->name, sequence->title);
    return room;
}

bool subject_find_sequence(const subject *shown, const char *name, uint32_t *out,
                           thaw_error *error) {
    const scene *shape = shown->shape;
    *out = name ? scene_find_sequence(shape, name, 0) : subject_usual_sequence(shown);
    return !name || *out != SCENE_NONE || fail_no_sequence(shown->path, shape, name, error);
}

static bool add_point(vec3s point, arena *memory, point_list *points) {
    return !(glms_vec3_norm(point) < FARTHEST_POINT) || ARRAY_PUSH(memory, points, point);
}

/* Artists hide a part by scaling its bone to nothing, often far from the body. */
static bool add_vertex(const scene_vertex *vertex, const pose *posed, arena *memory,
                       point_list *points) {
    const vec3s bound = {{vertex->position[0], vertex->position[1], vertex->position[2]}};
    vec3s moved = {0};
    float stretch = 0;
    for (int i = 0; i < SCENE_INFLUENCES; i++) {
        if (vertex->weights[i]) {
            const mat4s skin = posed->skin[vertex->bones[i]];
            const float weight = (float)vertex->weights[i] / 255;
            moved = glms_vec3_muladds(glms_mat4_mulv3(skin, bound, 1), weight, moved);
            stretch += weight * (glms_vec4_norm2(skin.col[0]) + glms_vec4_norm2(skin.col[1]));
        }
    }
    return stretch < 1e-7F || add_point(moved, memory, points);
}

static bool add_mesh(const scene *shape, const pose *posed, arena *memory, point_list *points) {
    bool *taken = ARENA_NEW(memory, bool, shape->vertex_count);
    if (!taken) {
        return false;
    }
    for (const scene_batch *batch = shape->batches; batch != shape->batches + shape->batch_count;
         batch++) {
        if (pose_value(posed, &batch->visible).x == 0 ||
            pose_value(posed, &batch->opacity).x <= 0) {
            continue;
        }
        for (uint32_t i = 0; i < batch->index_count; i++) {
            const uint32_t index = shape->indices[batch->first_index + i];
            if (!taken[index] && !add_vertex(&shape->vertices[index], posed, memory, points)) {
                return false;
            }
            taken[index] = true;
        }
    }
    return true;
}

/* A cloud is rounder than its box, so the middles of the box's edges stand for it. */
static bool add_effects(const scene *shape, const pose_request *moment, arena *memory,
                        point_list *points) {
    scene_bounds box;
    if (!effects_measure(shape, moment, &box)) {
        return true;
    }
    bool added = true;
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; added && axis < 8; axis *= 2) {
            added =
                add_point(glms_vec3_center(corner_of(&box, corner), corner_of(&box, corner ^ axis)),
                          memory, points);
        }
    }
    return added;
}

bool subject_outline(const subject *shown, uint32_t sequence, const float *times, uint32_t count,
                     arena *memory, point_list *points, thaw_error *error) {
    const scene *shape = shown->shape;
    bool added = true;
    for (uint32_t i = 0; added && i < count && points->count < ENOUGH_POINTS; i++) {
        const pose_request moment = moment_of(sequence, times[i]);
        const uint32_t before = points->count;
        pose_evaluate(shape, &moment, &shown->posed);
        added = add_mesh(shape, &shown->posed, memory, points);
        if (added && (subject_is_effect(shown) || points->count == before)) {
            added = add_effects(shape, &moment, memory, points);
        }
    }
    const uint32_t bone_count = points->count ? 0 : shape->bone_count;
    for (uint32_t i = 0; added && i < bone_count; i++) {
        added = add_point(glms_vec3(shown->posed.bones[i].col[3]), memory, points);
    }
    return added || fail_memory(error);
}
