#include "scene/soundness.h"

#include <math.h>

#include "scene/emitter.h"

#include "support/test.h"

static bool all_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite = finite && isfinite(numbers[i]);
    }
    return finite;
}

static void check_value(const scene *model, const scene_value *value) {
    assert_true(all_finite(value->rest.raw, 4));
    assert_true(value->property == 0 ||
                value->property >= model->bone_count * SCENE_BONE_PROPERTIES);
    assert_true(value->property < model->property_count);
}

static void check_vertex(const scene *model, const scene_vertex *vertex) {
    bool sound = all_finite(vertex->position, 3) && all_finite(vertex->normal, 3) &&
                 all_finite(vertex->tangent, 4);
    int total = 0;
    for (int i = 0; i < SCENE_INFLUENCES; i++) {
        sound = sound && vertex->bones[i] < model->bone_count;
        total += vertex->weights[i];
    }
    for (int i = 0; i < SCENE_UV_SETS; i++) {
        sound = sound && all_finite(vertex->uv[i], 2);
    }
    assert_true(sound && total == UINT8_MAX);
}

static void check_material(const scene *model, const scene_material *material) {
    assert_non_null(material->name);
    for (int role = 0; role < SCENE_LAYER_ROLES; role++) {
        const scene_layer *layer = material->layers[role];
        if (layer) {
            assert_non_null(layer->texture);
            assert_true(layer->uv_set < MAX_OF(model->uv_set_count, 1));
            const scene_value values[] = {layer->color,     layer->multiply, layer->add,
                                          layer->uv_offset, layer->uv_angle, layer->uv_scale};
            for (size_t i = 0; i < COUNT_OF(values); i++) {
                check_value(model, &values[i]);
            }
        }
    }
}

static void check_track(const scene *model, const scene_track *track) {
    bool sound = track->key_count > 0 && track->property < model->property_count;
    for (uint32_t i = 0; i < track->key_count; i++) {
        sound = sound && all_finite(track->values[i].raw, 4) &&
                (i == 0 || track->times[i - 1] <= track->times[i]);
    }
    assert_true(sound);
}

static void check_sequences(const scene *model, const scene_sequence *sequences, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        assert_non_null(sequences[i].name);
        for (uint32_t number = 0; number < sequences[i].clip_count; number++) {
            const scene_clip *clip = &sequences[i].clips[number];
            assert_true(number == 0 || clip[-1].priority <= clip->priority);
            for (uint32_t track = 0; track < clip->track_count; track++) {
                check_track(model, &clip->tracks[track]);
            }
        }
    }
}

void assert_sound_scene(const scene *model) {
    assert_true(model->bone_count > 0);
    assert_true(model->property_count >= model->bone_count * SCENE_BONE_PROPERTIES);
    for (uint32_t i = 0; i < model->bone_count; i++) {
        assert_true(model->bones[i].parent < i || model->bones[i].parent == SCENE_NONE);
    }
    for (uint32_t i = 0; i < model->attachment_count; i++) {
        assert_true(model->attachments[i].bone < model->bone_count);
    }
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        check_vertex(model, &model->vertices[i]);
    }
    for (uint32_t i = 0; i < model->index_count; i++) {
        assert_true(model->indices[i] < model->vertex_count);
    }
    for (uint32_t i = 0; i < model->batch_count; i++) {
        const scene_batch *batch = &model->batches[i];
        assert_true(batch->index_count % 3 == 0 && batch->material < model->material_count);
        assert_true((uint64_t)batch->first_index + batch->index_count <= model->index_count);
        check_value(model, &batch->visible);
        check_value(model, &batch->opacity);
    }
    for (uint32_t i = 0; i < model->emitter_count; i++) {
        const scene_emitter *emitter = &model->emitters[i];
        assert_true(emitter->bone < model->bone_count && emitter->material < model->material_count);
        assert_true(emitter->flipbook.columns > 0 && emitter->flipbook.rows > 0);
    }
    for (uint32_t i = 0; i < model->billboard_count; i++) {
        assert_true(model->billboards[i].bone < model->bone_count);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        check_material(model, &model->materials[i]);
    }
    check_sequences(model, model->sequences, model->sequence_count);
    check_sequences(model, model->global_loops, model->global_loop_count);
}
