#include "render/model.h"

#include "render/frame.h"

static const float bare_sheet_opacity = 0.25F;

typedef struct still_vertex {
    vec3s position, normal, tangent;
    float handedness;
} still_vertex;

static bool sequence_moves(const scene_sequence *sequence) {
    for (uint32_t c = 0; c < sequence->clip_count; c++) {
        for (uint32_t t = 0; t < sequence->clips[c].track_count; t++) {
            const scene_track *track = &sequence->clips[c].tracks[t];
            for (uint32_t key = 1; key < track->key_count; key++) {
                if (!glms_vec4_eqv(track->values[key], track->values[0])) {
                    return true;
                }
            }
        }
    }
    return false;
}

static void find_still_pose(render_model *model) {
    const scene *source = model->source;
    model->still_sequence = scene_find_sequence(source, "Stand", 0);
    pose_evaluate(source, &(pose_request){.sequence = model->still_sequence}, &model->still);
    model->still_sequence_moves = model->still_sequence != SCENE_NONE &&
                                  sequence_moves(&source->sequences[model->still_sequence]);
    model->still_sequence_moves |= source->billboard_count > 0;
    for (uint32_t i = 0; i < source->global_loop_count; i++) {
        model->still_sequence_moves |= sequence_moves(&source->global_loops[i]);
    }
}

static still_vertex skin(const scene_vertex *vertex, const mat4s *matrices) {
    const vec3s position = {{vertex->position[0], vertex->position[1], vertex->position[2]}};
    const vec3s normal = {{vertex->normal[0], vertex->normal[1], vertex->normal[2]}};
    const vec3s tangent = {{vertex->tangent[0], vertex->tangent[1], vertex->tangent[2]}};
    still_vertex out = {.handedness = vertex->tangent[3]};
    for (int i = 0; i < SCENE_INFLUENCES; i++) {
        if (vertex->weights[i]) {
            const mat4s matrix = matrices[vertex->bones[i]];
            const float weight = (float)vertex->weights[i] / 255;
            out.position =
                glms_vec3_muladds(glms_mat4_mulv3(matrix, position, 1), weight, out.position);
            out.normal = glms_vec3_muladds(glms_mat4_mulv3(matrix, normal, 0), weight, out.normal);
            out.tangent =
                glms_vec3_muladds(glms_mat4_mulv3(matrix, tangent, 0), weight, out.tangent);
        }
    }
    return out;
}

static GLuint upload_buffer(const void *data, size_t count, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * size), data, GL_STATIC_DRAW);
    return buffer;
}

static void describe_vertices(const render_model *model, model_form form) {
    const size_t stride = sizeof(scene_vertex);
    glBindVertexArray(model->arrays[form]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, model->indices);
    glEnableVertexAttribArray(ATTRIBUTE_OFFSETS);
    glVertexAttribDivisor(ATTRIBUTE_OFFSETS, 1);

    glBindBuffer(GL_ARRAY_BUFFER, model->vertices);
    set_attribute(ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, stride, offsetof(scene_vertex, color));
    for (GLuint set = 0; set < SCENE_UV_SETS; set++) {
        set_attribute(ATTRIBUTE_UV + set, 2, GL_FLOAT, stride,
                      offsetof(scene_vertex, uv) + set * sizeof(float[2]));
    }
    if (form == MODEL_SKINNED) {
        set_attribute(ATTRIBUTE_POSITION, 3, GL_FLOAT, stride, offsetof(scene_vertex, position));
        set_attribute(ATTRIBUTE_NORMAL, 3, GL_FLOAT, stride, offsetof(scene_vertex, normal));
        set_attribute(ATTRIBUTE_TANGENT, 4, GL_FLOAT, stride, offsetof(scene_vertex, tangent));
        set_attribute(ATTRIBUTE_WEIGHTS, 4, GL_UNSIGNED_BYTE, stride,
                      offsetof(scene_vertex, weights));
        glEnableVertexAttribArray(ATTRIBUTE_BONES);
        glVertexAttribIPointer(ATTRIBUTE_BONES, 4, GL_UNSIGNED_SHORT, (GLsizei)stride,
                               buffer_offset(offsetof(scene_vertex, bones)));
    } else {
        glBindBuffer(GL_ARRAY_BUFFER, model->still_vertices);
        set_attribute(ATTRIBUTE_POSITION, 3, GL_FLOAT, sizeof(still_vertex), 0);
        set_attribute(ATTRIBUTE_NORMAL, 3, GL_FLOAT, sizeof(still_vertex),
                      offsetof(still_vertex, normal));
        set_attribute(ATTRIBUTE_TANGENT, 4, GL_FLOAT, sizeof(still_vertex),
                      offsetof(still_vertex, tangent));
    }
    glBindVertexArray(0);
}

static bool upload_geometry(render_model *model, thaw_error *error) {
    const scene *source = model->source;
    arena scratch = {0};
    still_vertex *still = ARENA_NEW(&scratch, still_vertex, source->vertex_count);
    if (!still) {
        return fail_memory(error);
    }
    /* Converted models often have empty or tiny bounds, so the mesh widens them. */
    model->box[0] = source->bounds.min;
    model->box[1] = source->bounds.max;
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        still[i] = skin(&source->vertices[i], model->still.skin);
        model->box[0] = glms_vec3_minv(model->box[0], still[i].position);
        model->box[1] = glms_vec3_maxv(model->box[1], still[i].position);
    }
    model->still_vertices = upload_buffer(still, source->vertex_count, sizeof *still);
    model->vertices = upload_buffer(source->vertices, source->vertex_count, sizeof(scene_vertex));
    model->indices = upload_buffer(source->indices, source->index_count, sizeof(uint32_t));
    arena_free(&scratch);

    glGenVertexArrays(MODEL_FORMS, model->arrays);
    describe_vertices(model, MODEL_STILL);
    describe_vertices(model, MODEL_SKINNED);
    return true;
}

static uint32_t count_influences(const scene *source, const scene_batch *batch) {
    uint32_t most = 1;
    for (uint32_t i = 0; i < batch->index_count && most < SCENE_INFLUENCES; i++) {
        const uint8_t *weights = source->vertices[source->indices[batch->first_index + i]].weights;
        for (uint32_t slot = most; slot < SCENE_INFLUENCES; slot++) {
            most = weights[slot] ? slot + 1 : most;
        }
    }
    return most;
}

/* Whether each triangle stays in one column of each texture, which makes that a palette of
 * gradients: its corners' colours then stand for the rest. */
static bool uses_palettes(const scene *source, const scene_batch *batch, const material *surface) {
    const uint32_t *indices = source->indices + batch->first_index;
    for (uint32_t layer = 0; layer < surface->layer_count; layer++) {
        const uint32_t set = surface->layers[layer].source->uv_set;
        for (uint32_t i = 0; i < batch->index_count; i++) {
            if (source->vertices[indices[i]].uv[set][0] !=
                source->vertices[indices[i - i % 3]].uv[set][0]) {
                return false;
            }
        }
    }
    return true;
}

/* Bare sheets are left out, unless the model has nothing else: then they show faintly. */
static bool prepare_batches(renderer *drawer, render_model *model, const vfs *files,
                            thaw_findings *findings, thaw_error *error) {
    const scene *source = model->source;
    material *materials = ARENA_NEW(&drawer->memory, material, source->material_count);
    model->batches = ARENA_NEW(&drawer->memory, model_batch, source->batch_count);
    if (!materials || !model->batches) {
        return fail_memory(error);
    }
    bool has_shape = false;
    for (uint32_t i = 0; i < source->batch_count; i++) {
        const uint32_t number = source->batches[i].material;
        if (!materials[number].source &&
            !material_init(&materials[number], &source->materials[number], &drawer->textures, files,
                           findings, error)) {
            return false;
        }
        has_shape |= !materials[number].lacks_shape;
    }
    for (uint32_t i = 0; i < source->batch_count; i++) {
        const scene_batch *batch = &source->batches[i];
        const material *surface = &materials[batch->material];
        if (batch->index_count > 0 && !(surface->lacks_shape && has_shape)) {
            model->batches[model->batch_count++] = (model_batch){
                .model = model,
                .source = batch,
                .surface = surface,
                .serial = drawer->batch_count++,
                .influences = count_influences(source, batch),
                .opacity = surface->lacks_shape ? bare_sheet_opacity : 1,
                .shaded_by_vertex = drawer->textures.software && material_is_simple(surface) &&
                                    uses_palettes(source, batch, surface),
            };
        }
    }
    return true;
}

const render_model *render_model_new(renderer *drawer, const scene *source, const vfs *files,
                                     thaw_findings *findings, thaw_error *error) {
    arena *memory = &drawer->memory;
    render_model *model = ARENA_NEW(memory, render_model, 1);
    if (!model || !pose_init(&model->still, source, memory) ||
        !pose_init(&model->working, source, memory) ||
        !ARRAY_PUSH(memory, &drawer->models, model)) {
        fail_memory(error);
        return NULL;
    }
    model->source = source;
    find_still_pose(model);
    return upload_geometry(model, error) &&
                   prepare_batches(drawer, model, files, findings, error) &&
                   particles_prepare(drawer, source, files, &model->effects, findings, error)
               ? model
               : NULL;
}

void model_free(render_model *model) {
    glDeleteVertexArrays(MODEL_FORMS, model->arrays);
    glDeleteBuffers(3, (GLuint[]){model->vertices, model->still_vertices, model->indices});
}
