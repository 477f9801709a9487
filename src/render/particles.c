#include "render/particles.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/writer.h"
#include "render/frame.h"

enum {
    VALUES_PER_LAYER = 3,
    EFFECT_LAYERS = 5, /* diffuse, two emissive and two alpha */
};

/* How far, in the model's units, effects are taken to reach outside its bounds. */
static const float effect_reach = 4;

/* A material as particles, or ribbons, are drawn with it. */
typedef struct style {
    material surface;
    bool ribbon;
    uint32_t serial;
    GLuint program; /* 0 until it is first drawn */
    uint32_t look;  /* the last that was made from it, if that is still in the queue */
} style;

struct model_effects {
    effect_player *player;
    style **styles; /* by emitter */
};

/* A style, with its layers' animated values as one instance has them. */
typedef struct particle_look {
    style *manner;
    vec4s values[EFFECT_LAYERS][VALUES_PER_LAYER];
} particle_look;

typedef struct particle_vertex {
    effect_corner corner;
    rgba team;
} particle_vertex;

typedef struct particle_quad {
    int32_t priority;
    uint32_t serial, look;
    float depth;
    uint32_t first; /* of its four vertices */
} particle_quad;

void particles_init(particle_queue *queue) {
    const size_t stride = sizeof(particle_vertex);
    glGenVertexArrays(1, &queue->array);
    glGenBuffers(1, &queue->buffer);
    glBindVertexArray(queue->array);
    glBindBuffer(GL_ARRAY_BUFFER, queue->buffer);
    set_attribute(0, 3, GL_FLOAT, stride, offsetof(effect_corner, position));
    set_attribute(1, 2, GL_FLOAT, stride, offsetof(effect_corner, uv));
    set_attribute(2, 2, GL_FLOAT, stride, offsetof(effect_corner, cell_uv));
    set_attribute(3, 4, GL_FLOAT, stride, offsetof(effect_corner, color));
    set_attribute(4, 4, GL_UNSIGNED_BYTE, stride, offsetof(particle_vertex, team));
    glBindVertexArray(0);
}

void particles_free(particle_queue *queue) {
    glDeleteVertexArrays(1, &queue->array);
    glDeleteBuffers(1, &queue->buffer);
}

static void keep_effect_layers(material *surface) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        const scene_layer_role role = surface->layers[i].role;
        if (surface->layers[i].source->mapping == SCENE_MAPPING_UV &&
            (role == SCENE_LAYER_DIFFUSE || role == SCENE_LAYER_EMISSIVE ||
             role == SCENE_LAYER_EMISSIVE_2 || role_is_mask(role))) {
            surface->layers[kept++] = surface->layers[i];
        }
    }
    surface->layer_count = kept;
}

bool particles_prepare(renderer *drawer, const scene *source, const vfs *files, model_effects **out,
                       thaw_findings *findings, thaw_error *error) {
    if (source->emitter_count == 0) {
        return true;
    }
    arena *memory = &drawer->memory;
    particle_queue *queue = &drawer->particles;
    if (!queue->played) {
        queue->played = arena_alloc_raw(memory, LIMIT_EFFECT_QUADS, sizeof(effect_quad));
    }
    const model_effects made = {effect_player_new(source, memory),
                                ARENA_NEW(memory, style *, source->emitter_count)};
    style **known = ARENA_NEW(memory, style *, 2 * (size_t)source->material_count);
    *out = arena_copy(memory, &made, sizeof made);
    if (!queue->played || !made.player || !made.styles || !known || !*out) {
        return fail_memory(error);
    }
    for (uint32_t i = 0; i < source->emitter_count; i++) {
        const scene_emitter *emitter = &source->emitters[i];
        const bool ribbon = scene_is_ribbon(emitter);
        style **slot = &known[2 * emitter->material + ribbon];
        if (!*slot) {
            style fresh = {.ribbon = ribbon, .serial = queue->style_count++};
            if (!material_init(&fresh.surface, &source->materials[emitter->material],
                               &drawer->textures, files, findings, error)) {
                return false;
            }
            keep_effect_layers(&fresh.surface);
            *slot = arena_copy(memory, &fresh, sizeof fresh);
        }
        made.styles[i] = *slot;
    }
    return !memory->failed || fail_memory(error);
}

static void find_look(renderer *drawer, style *manner, const pose *current) {
    particle_queue *queue = &drawer->particles;
    particle_look look = {manner};
    for (uint32_t i = 0; i < manner->surface.layer_count; i++) {
        instances_layer_values(manner->surface.layers[i].source, current, look.values[i]);
    }
    const particle_look *last =
        manner->look < queue->looks.count ? &queue->looks.items[manner->look] : NULL;
    bool same = last && last->manner == manner;
    for (uint32_t i = 0; same && i < EFFECT_LAYERS * VALUES_PER_LAYER; i++) {
        same = glms_vec4_eqv(last->values[i / VALUES_PER_LAYER][i % VALUES_PER_LAYER],
                             look.values[i / VALUES_PER_LAYER][i % VALUES_PER_LAYER]);
    }
    if (!same) {
        manner->look = queue->looks.count;
        drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, &queue->looks, look);
    }
}

static bool may_show(renderer *drawer, const render_instance *instance) {
    const vec3s *box = instance->model->box;
    vec3s wide[2] = {glms_vec3_subs(box[0], effect_reach), glms_vec3_adds(box[1], effect_reach)};
    vec3s placed[2];
    glms_aabb_transform(wide, instance->world, placed);
    return frame_sees(drawer, placed);
}

static void add_quad(renderer *drawer, const render_instance *instance, const effect_quad *quad) {
    particle_queue *queue = &drawer->particles;
    const style *manner = instance->model->effects->styles[quad->emitter];
    const vec3s middle = glms_vec3_center(quad->corners[0].position, quad->corners[2].position);
    const particle_quad entry = {manner->surface.source->priority, manner->serial, manner->look,
                                 -glms_mat4_mulv3(drawer->view.view, middle, 1).z,
                                 queue->vertices.count};
    if (!isfinite(entry.depth)) {
        return;
    }
    drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, &queue->quads, entry);
    for (int i = 0; i < 4; i++) {
        particle_vertex vertex = {quad->corners[i], instance->team};
        vertex.corner.color = glms_vec4_mul(vertex.corner.color, instance_tint(instance));
        drawer->memory.failed |= !ARRAY_PUSH(&drawer->memory, &queue->vertices, vertex);
    }
}

void particles_add(renderer *drawer, const render_instance *instance) {
    const render_model *model = instance->model;
    particle_queue *queue = &drawer->particles;
    if (!model->effects || instance->skip_effects || queue->quads.count >= LIMIT_FRAME_QUADS ||
        !may_show(drawer, instance)) {
        return;
    }
    const effect_request request = {
        instance->still ? (pose_request){.sequence = model->still_sequence} : instance->pose,
        instance->world, glms_mat4_inv(drawer->view.view), instance->trail};
    const uint32_t count = effects_play(model->effects->player, &request, queue->played);
    if (count > 0) {
        pose_evaluate(model->source, &request.pose, &model->working);
        for (uint32_t i = 0; i < model->source->emitter_count; i++) {
            find_look(drawer, model->effects->styles[i], &model->working);
        }
    }
    for (uint32_t i = 0; i < count && queue->quads.count < LIMIT_FRAME_QUADS; i++) {
        add_quad(drawer, instance, &queue->played[i]);
    }
}

/* Within a look from far to near, and then from old to young. */
static int compare_quads(const void *first, const void *second) {
    const particle_quad *a = first, *b = second;
    int order = ORDER(a->priority, b->priority);
    order = order ? order : ORDER(a->serial, b->serial);
    order = order ? order : ORDER(a->look, b->look);
    order = order ? order : ORDER(b->depth, a->depth);
    return order ? order : ORDER(b->first, a->first);
}

static GLuint build_program(const style *manner, program_cache *programs, thaw_error *error) {
    const material *surface = &manner->surface;
    const scene_material *source = surface->source;
    bool textured = false, masked = false;
    writer out = {0};
    write_format(&out, "#define LAYERS(X)");
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        const material_layer *layer = &surface->layers[i];
        const char *use = role_is_mask(layer->role)            ? "mask"
                          : layer->role == SCENE_LAYER_DIFFUSE ? "diffuse"
                                                               : "glow";
        write_format(&out, " X(%u, %s, %d, %s, %d)", i, layer->source->flipbook ? "cell_uv" : "uv",
                     layer->texture ? (int)layer->source->channels : -1, use,
                     layer->source->combine);
        textured |= layer->texture != 0;
        masked |= role_is_mask(layer->role);
    }
    const bool lacks = surface->lacks_diffuse || surface->lacks_shape;
    const bool only_glows =
        !source->layers[SCENE_LAYER_DIFFUSE] && !surface->lacks_diffuse &&
        (source->layers[SCENE_LAYER_EMISSIVE] || source->layers[SCENE_LAYER_EMISSIVE_2]);
    write_format(&out, "\n#define BLEND %d\n#define BASE %d\n#define TEAM_UNDER %d\n",
                 source->blend, !only_glows, source->team_color && masked);
    write_format(&out, "#define SHADED %d\n#define RIBBON %d\n#define STAND_IN %d\n",
                 !source->unshaded, manner->ribbon, lacks || (!textured && !manner->ribbon));
    char *definitions = writer_take_text(&out, error);
    const GLuint program =
        definitions ? program_get(programs, SHADER_PARTICLE, definitions, error) : 0;
    thaw_text_free(definitions);
    return program;
}

static bool use_look(renderer *drawer, const particle_look *look, thaw_error *error) {
    style *manner = look->manner;
    if (!manner->program) {
        manner->program = build_program(manner, &drawer->programs, error);
    }
    const GLuint program = manner->program;
    if (!program) {
        return false;
    }
    const render_light *light = &drawer->view.light;
    glUseProgram(program);
    set_matrix(program, "to_clip", drawer->to_clip.raw[0]);
    set_vec3(program, "daylight", glms_vec3_muladds(light->sun, 0.6F, light->sky).raw);
    glUniform4fv(glGetUniformLocation(program, "values"), EFFECT_LAYERS * VALUES_PER_LAYER,
                 look->values[0][0].raw);
    material_bind(&manner->surface, program, &drawer->textures, true);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    return true;
}

/* The sorted triangles go after the corners that they are made from. */
static bool upload(renderer *drawer) {
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    particle_queue *queue = &drawer->particles;
    const size_t count = queue->quads.count * COUNT_OF(triangles);
    if (drawer->memory.failed ||
        !ARRAY_RESERVE(&drawer->memory, &queue->vertices, queue->vertices.count + count)) {
        return false;
    }
    qsort(queue->quads.items, queue->quads.count, sizeof(particle_quad), compare_quads);
    particle_vertex *sorted = queue->vertices.items + queue->vertices.count;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = queue->vertices.items[queue->quads.items[i / 6].first + triangles[i % 6]];
    }
    glBindVertexArray(queue->array);
    glBindBuffer(GL_ARRAY_BUFFER, queue->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *sorted), sorted, GL_STREAM_DRAW);
    return true;
}

bool particles_draw(renderer *drawer, thaw_error *error) {
    const particle_queue *queue = &drawer->particles;
    const particle_quad *quads = queue->quads.items;
    if (queue->quads.count > 0 && !upload(drawer)) {
        return fail_memory(error);
    }
    for (uint32_t first = 0, end = 0; first < queue->quads.count; first = end) {
        while (end < queue->quads.count && quads[end].look == quads[first].look) {
            end++;
        }
        if (!use_look(drawer, &queue->looks.items[quads[first].look], error)) {
            return false;
        }
        glDrawArrays(GL_TRIANGLES, (GLint)first * 6, (GLsizei)(end - first) * 6);
        frame_count_draw(drawer, (size_t)(end - first) * 6);
    }
    return true;
}
