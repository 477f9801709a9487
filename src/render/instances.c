/* Everything that differs between instances is in one buffer texture of vec4s:
 *
 *   for an instance     each bone's bind pose to world matrix as three rows, or one if it is still
 *   for each batch      team colour; tint and opacity;
 *     and each layer    gain; the U row of its transform, and its bias; the V row */
#include "render/instances.h"

#include <stdio.h>

#include "render/frame.h"
#include "scene/billboard.h"

enum {
    MATRIX_TEXELS = 3,
    BATCH_TEXELS = 2,
    LAYER_TEXELS = 3,
    /* Blended batches are ordered by slice of depth, and grouped within a slice. That bounds the
     * draw calls, at the price of the order between unlike things at nearly one depth. */
    SLICES_PER_DOUBLING = 8,
};

typedef struct draw_key {
    uint64_t order;
    uint32_t draw;
} draw_key;

typedef struct instance_draw {
    model_batch *batch;
    instance_pass pass;
    model_form form;
    int32_t slice, priority;
    float depth;
    instance_offsets offsets;
} instance_draw;

void instances_init(instance_queue *queue) {
    glGenBuffers(1, &queue->texel_buffer);
    glGenBuffers(1, &queue->offset_buffer);
    glGenTextures(1, &queue->texel_texture);
}

void instances_free(instance_queue *queue) {
    glDeleteBuffers(2, (GLuint[]){queue->texel_buffer, queue->offset_buffer});
    glDeleteTextures(1, &queue->texel_texture);
}

static vec4s *append_texels(renderer *drawer, uint32_t count) {
    instance_queue *queue = &drawer->instances;
    if (!ARRAY_RESERVE(&drawer->memory, &queue->texels, (size_t)queue->texels.count + count)) {
        drawer->memory.failed = true;
        return NULL;
    }
    queue->texels.count += count;
    return queue->texels.items + queue->texels.count - count;
}

static void append_matrices(renderer *drawer, mat4s world, const mat4s *matrices, uint32_t count) {
    vec4s *out = append_texels(drawer, count * MATRIX_TEXELS);
    for (uint32_t i = 0; out && i < count; i++) {
        const mat4s rows = glms_mat4_transpose(glms_mat4_mul(world, matrices[i]));
        for (int row = 0; row < MATRIX_TEXELS; row++) {
            *out++ = rows.col[row];
        }
    }
}

void instances_layer_values(const scene_layer *layer, const pose *current, vec4s out[3]) {
    const float multiply = pose_value(current, &layer->multiply).x;
    const float bias = pose_value(current, &layer->add).x + (layer->invert ? multiply : 0);
    const uv_transform uv = pose_uv_transform(current, layer);
    out[0] =
        glms_vec4_scale(pose_value(current, &layer->color), layer->invert ? -multiply : multiply);
    out[1] = (vec4s){{uv.rows[0][0], uv.rows[0][1], uv.rows[0][2], bias}};
    out[2] = (vec4s){{uv.rows[1][0], uv.rows[1][1], uv.rows[1][2]}};
}

static bool casts_shadow(const instance_draw *draw) {
    return (draw->pass == PASS_OPAQUE || draw->pass == PASS_HIDING) &&
           draw->batch->surface->source->casts_shadow;
}

/* Returns whether it casts a shadow. */
static bool append_batch(renderer *drawer, const render_instance *instance, const pose *current,
                         instance_draw draw) {
    const material *surface = draw.batch->surface;
    vec4s tint = instance_tint(instance);
    tint.w *= pose_value(current, &draw.batch->source->opacity).x * draw.batch->opacity;
    if (tint.w <= 0 || pose_value(current, &draw.batch->source->visible).x == 0) {
        return false;
    }
    draw.offsets.values = (int32_t)drawer->instances.texels.count;
    vec4s *out = append_texels(drawer, BATCH_TEXELS + surface->layer_count * LAYER_TEXELS);
    if (!out) {
        return false;
    }
    out[0] = color_to_vec4(instance->team);
    out[1] = tint;
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        instances_layer_values(surface->layers[i].source, current,
                               out + BATCH_TEXELS + i * LAYER_TEXELS);
    }
    if (surface->source->blend != SCENE_BLEND_OPAQUE || tint.w < 1) {
        draw.pass = PASS_BLENDED;
        draw.slice = (int32_t)(log2f(draw.depth) * SLICES_PER_DOUBLING);
        draw.priority = surface->source->priority;
    }
    drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, &drawer->instances.draws, draw);
    return casts_shadow(&draw);
}

static bool is_still(const render_instance *instance) {
    const render_model *model = instance->model;
    const pose_request *asked = &instance->pose;
    return instance->still ||
           (!model->still_sequence_moves && asked->sequence == model->still_sequence &&
            asked->previous_weight == 0 && !asked->has_companion && !pose_has_turns(asked));
}

void render_add_instance(renderer *drawer, const render_instance *instance) {
    const render_model *model = instance->model;
    particles_add(drawer, instance);
    vec3s box[2] = {model->box[0], model->box[1]}, placed[2];
    glms_aabb_transform(box, instance->world, placed);
    occlusion_box extent = {{placed[0], placed[1]}, drawer->instances.draws.count};
    if (drawer->view.shadows) {
        shadows_widen(placed, drawer->view.light.toward_sun);
    }
    if (model->batch_count == 0 || !frame_sees(drawer, placed)) {
        drawer->counts.instances_culled++;
        return;
    }
    drawer->counts.instances_drawn++;
    const float depth = -glms_mat4_mulv(drawer->view.view, instance->world.col[3]).z;
    instance_draw draw = {
        .pass = instance->occlusion == RENDER_OCCLUSION_HIDE ? PASS_HIDING : PASS_OPAQUE,
        .form = is_still(instance) ? MODEL_STILL : MODEL_SKINNED,
        .depth = fminf(fmaxf(depth, 1), FLT_MAX),
        .offsets.matrices = (int32_t)drawer->instances.texels.count,
    };
    const pose *current = &model->still;
    if (draw.form == MODEL_STILL) {
        append_matrices(drawer, instance->world, (mat4s[]){GLMS_MAT4_IDENTITY_INIT}, 1);
    } else {
        current = &model->working;
        pose_evaluate(model->source, &instance->pose, current);
        billboards_turn(model->source, &drawer->view.view, &instance->world, current);
        append_matrices(drawer, instance->world, current->skin, model->source->bone_count);
        drawer->counts.instances_posed++;
    }
    bool casts = false;
    for (uint32_t i = 0; i < model->batch_count; i++) {
        draw.batch = &model->batches[i];
        casts |= append_batch(drawer, instance, current, draw);
    }
    if (casts && drawer->view.shadows) {
        shadows_cover(&drawer->shadows, box, instance->world);
    }
    if (instance->occlusion != RENDER_OCCLUSION_NONE) {
        instance_queue *queue = &drawer->instances;
        occlusion_list *list =
            instance->occlusion == RENDER_OCCLUSION_HIDE ? &queue->hiding : &queue->showing;
        extent.end_draw = queue->draws.count;
        drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, list, extent);
    }
}

static void append_silhouettes(renderer *drawer) {
    instance_queue *queue = &drawer->instances;
    if (queue->hiding.count == 0 || queue->showing.count == 0) {
        return;
    }
    occlusion_project(&queue->hiding, drawer->to_clip);
    occlusion_project(&queue->showing, drawer->to_clip);
    for (uint32_t i = 0; i < queue->showing.count; i++) {
        const occlusion_box *box = &queue->showing.items[i];
        if (!occlusion_may_hide(&queue->hiding, box)) {
            continue;
        }
        for (uint32_t number = box->first_draw; number < box->end_draw; number++) {
            instance_draw again = queue->draws.items[number];
            if (again.pass == PASS_OPAQUE) {
                again.pass = PASS_SILHOUETTE;
                drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, &queue->draws, again);
            }
        }
    }
}

/* Opaque things go from near to far, to hide what is behind them early; blended ones the reverse.
 */
static uint64_t order_of(const instance_draw *draw) {
    const union {
        float value;
        uint32_t bits;
    } depth = {draw->depth}; /* it is positive, so its bits rise with it */
    uint64_t order = draw->pass;
    order = order << 11 | (uint64_t)(2047 - draw->slice);
    order = order << 10 | (uint64_t)(CLAMP(draw->priority, -512, 511) + 512);
    order = order << 20 | (draw->batch->serial & 0xFFFFF);
    order = order << 1 | draw->form;
    return order << 20 | ((draw->pass == PASS_BLENDED ? ~depth.bits : depth.bits) >> 11 & 0xFFFFF);
}

/* A stable radix sort, between the two halves of `keys`. Returns the half that has the result. */
static const draw_key *sort_keys(draw_key *keys, uint32_t count) {
    draw_key *spare = keys + count;
    for (int shift = 0; shift < 64; shift += 8) {
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[(keys[i].order >> shift & 255) + 1]++;
        }
        if (starts[(keys[0].order >> shift & 255) + 1] == count) {
            continue;
        }
        for (int digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t i = 0; i < count; i++) {
            spare[starts[keys[i].order >> shift & 255]++] = keys[i];
        }
        draw_key *const sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

/* Also lists their offsets. */
static bool sort_draws(instance_queue *queue, arena *memory) {
    const uint32_t count = queue->draws.count;
    if (!ARRAY_RESERVE(memory, &queue->offsets, count) ||
        !ARRAY_RESERVE(memory, &queue->keys, 2 * (size_t)count) ||
        !ARRAY_RESERVE(memory, &queue->sorted, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        queue->keys.items[i] = (draw_key){order_of(&queue->draws.items[i]), i};
    }
    const draw_key *keys = sort_keys(queue->keys.items, count);
    for (uint32_t i = 0; i < count; i++) {
        queue->sorted.items[i] = queue->draws.items[keys[i].draw];
        queue->offsets.items[i] = queue->sorted.items[i].offsets;
    }
    return true;
}

bool instances_upload(renderer *drawer, thaw_error *error) {
    instance_queue *queue = &drawer->instances;
    append_silhouettes(drawer);
    const uint32_t count = queue->draws.count;
    if (count == 0) {
        return true;
    }
    GLint most_texels;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    if (queue->texels.count > (uint32_t)most_texels) {
        return FAIL(error, THAW_ERROR_LIMIT, NOWHERE,
                    "the frame has more bones than the graphics driver can hold");
    }
    if (!sort_draws(queue, &drawer->memory)) {
        return fail_memory(error);
    }
    glBindBuffer(GL_ARRAY_BUFFER, queue->offset_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(instance_offsets)),
                 queue->offsets.items, GL_STREAM_DRAW);
    glBindBuffer(GL_TEXTURE_BUFFER, queue->texel_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(queue->texels.count * sizeof(vec4s)),
                 queue->texels.items, GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, queue->texel_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, queue->texel_buffer);
    return true;
}

static void use_program(const renderer *drawer, GLuint program, bool casting) {
    const render_light *light = &drawer->view.light;
    glUseProgram(program);
    set_matrix(program, "to_clip",
               casting ? drawer->shadows.to_clip.raw[0] : drawer->to_clip.raw[0]);
    set_matrix(program, "to_view", drawer->view.view.raw[0]);
    shadows_set_uniforms(drawer, program, SHADOWS_ON_MODELS);
    lamps_set_uniforms(&drawer->lamps, program);
    set_vec3(program, "eye", drawer->eye.raw);
    set_vec3(program, "toward_sun", light->toward_sun.raw);
    set_vec3(program, "sun", light->sun.raw);
    set_vec3(program, "sky", light->sky.raw);
    set_vec3(program, "ground", light->ground.raw);
}

static bool draw_group(renderer *drawer, uint32_t first, uint32_t count, model_purpose purpose,
                       thaw_error *error) {
    static const char *const definitions[MODEL_PURPOSES] = {
        [MODEL_CASTING] = "#define DEPTH_ONLY\n",
        [MODEL_SILHOUETTE] = "#define SILHOUETTE\n",
    };
    const bool casting = purpose == MODEL_CASTING;
    const instance_draw *draw = &drawer->instances.sorted.items[first];
    model_batch *batch = draw->batch;
    GLuint *program = &batch->programs[draw->form][purpose];
    if (!*program) {
        const uint32_t influences = draw->form == MODEL_STILL ? 0 : batch->influences;
        char lit[96];
        snprintf(lit, sizeof lit, "#define LAMPS %u\n%s%s", lamps_most(drawer),
                 shadows_definition(drawer), batch->shaded_by_vertex ? "#define BY_VERTEX\n" : "");
        const char *extra = definitions[purpose] ? definitions[purpose] : lit;
        *program = material_program(batch->surface, influences, extra, &drawer->programs, error);
    }
    if (!*program) {
        return false;
    }
    use_program(drawer, *program, casting);
    material_bind(batch->surface, *program, &drawer->textures, draw->pass == PASS_BLENDED);
    if (casting && !drawer->textures.software) {
        /* A sheet with its back to the sun still blocks it, but that doubles the triangles. */
        glDisable(GL_CULL_FACE);
    } else if (purpose == MODEL_SILHOUETTE) {
        set_blend(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glDepthMask(GL_FALSE);
    }
    glBindVertexArray(batch->model->arrays[draw->form]);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->instances.offset_buffer);
    glVertexAttribIPointer(ATTRIBUTE_OFFSETS, 2, GL_INT, 0,
                           buffer_offset(first * sizeof(instance_offsets)));
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)batch->source->index_count, GL_UNSIGNED_INT,
                            buffer_offset(batch->source->first_index * sizeof(uint32_t)),
                            (GLsizei)count);
    frame_count_draw(drawer, (size_t)batch->source->index_count * count);
    return true;
}

static bool draw_groups(renderer *drawer, instance_pass pass, model_purpose purpose,
                        thaw_error *error) {
    const instance_draw *draws = drawer->instances.sorted.items;
    const uint32_t count = drawer->instances.draws.count;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && draws[end].batch == draws[first].batch &&
               draws[end].form == draws[first].form && draws[end].pass == draws[first].pass) {
            end++;
        }
        const bool wanted =
            purpose == MODEL_CASTING ? casts_shadow(&draws[first]) : draws[first].pass == pass;
        if (wanted && !draw_group(drawer, first, end - first, purpose, error)) {
            return false;
        }
    }
    return true;
}

bool instances_draw_casters(renderer *drawer, thaw_error *error) {
    return draw_groups(drawer, PASS_OPAQUE, MODEL_CASTING, error);
}

bool instances_draw_silhouettes(renderer *drawer, thaw_error *error) {
    glDepthFunc(GL_GREATER);
    const bool drawn = draw_groups(drawer, PASS_SILHOUETTE, MODEL_SILHOUETTE, error);
    glDepthFunc(GL_LEQUAL);
    return drawn;
}

bool instances_draw(renderer *drawer, instance_pass pass, thaw_error *error) {
    return draw_groups(drawer, pass, drawer->shadows.in_use ? MODEL_SHADOWED : MODEL_SUNLIT, error);
}
