/* One skinned mesh for each batch, with only the vertices that it uses. */
#include "scene/gltf/exporter.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"

typedef struct mesher {
    exporter *owner;
    json_t **materials; /* by the scene's numbers; each is made at first use */
    uint32_t *numbers;  /* each scene vertex's place in `used`, or SCENE_NONE */
    uint32_t *used, used_count;
    void *column; /* room for one attribute of every vertex, or for every index */
} mesher;

static vec3s unit_or(vec3s vector, vec3s fallback) {
    const double length = hypot(hypot(vector.x, vector.y), vector.z);
    return length > 1e-6 ? (vec3s){{vector.x / length, vector.y / length, vector.z / length}}
                         : fallback;
}

static void put_position(const exporter *self, const scene_vertex *vertex, void *out) {
    *(vec3s *)out = gltf_vector(self, vertex->position);
}

static void put_normal(const exporter *self, const scene_vertex *vertex, void *out) {
    *(vec3s *)out = unit_or(gltf_vector(self, vertex->normal), (vec3s){{0, 1, 0}});
}

/* glTF's bitangent runs up the picture, against V. */
static void put_tangent(const exporter *self, const scene_vertex *vertex, void *out) {
    const vec3s along = unit_or(gltf_vector(self, vertex->tangent), (vec3s){{1, 0, 0}});
    *(vec4s *)out = (vec4s){{along.x, along.y, along.z, vertex->tangent[3] < 0 ? 1 : -1}};
}

/* Each bone once, and no bone without a weight. */
static scene_vertex merge_influences(const scene_vertex *vertex) {
    scene_vertex out = {0};
    for (int i = 0; i < SCENE_INFLUENCES; i++) {
        if (vertex->weights[i]) {
            int slot = 0;
            while (out.weights[slot] && out.bones[slot] != vertex->bones[i]) {
                slot++;
            }
            out.bones[slot] = vertex->bones[i];
            out.weights[slot] += vertex->weights[i];
        }
    }
    return out;
}

static void put_joints(const exporter *self, const scene_vertex *vertex, void *out) {
    (void)self;
    const scene_vertex merged = merge_influences(vertex);
    memcpy(out, merged.bones, sizeof merged.bones);
}

static void put_weights(const exporter *self, const scene_vertex *vertex, void *out) {
    (void)self;
    const scene_vertex merged = merge_influences(vertex);
    memcpy(out, merged.weights, sizeof merged.weights);
}

static const struct {
    const char *name;
    void (*put)(const exporter *self, const scene_vertex *vertex, void *out);
    size_t size;
    gltf_layout layout;
} attributes[] = {
    {"POSITION", put_position, sizeof(vec3s), {GLTF_FLOAT, 3, GLTF_VERTICES, .bounded = true}},
    {"NORMAL", put_normal, sizeof(vec3s), {GLTF_FLOAT, 3, GLTF_VERTICES}},
    {"TANGENT", put_tangent, sizeof(vec4s), {GLTF_FLOAT, 4, GLTF_VERTICES}},
    {"JOINTS_0", put_joints, sizeof(uint16_t[4]), {GLTF_U16, 4, GLTF_VERTICES}},
    {"WEIGHTS_0", put_weights, sizeof(uint8_t[4]), {GLTF_U8, 4, GLTF_VERTICES}},
};

static const scene_vertex *used_vertex(const mesher *self, uint32_t number) {
    return &self->owner->model->vertices[self->used[number]];
}

static void add_column(mesher *self, json_t *list, const char *name, gltf_layout layout) {
    gltf_set(self->owner, list, name,
             json_integer(gltf_add_accessor(self->owner, layout, self->column, self->used_count)));
}

static void add_colors(mesher *self, json_t *list, const scene_material *material) {
    vec4s *colors = self->column;
    for (uint32_t i = 0; i < self->used_count; i++) {
        const uint8_t *color = used_vertex(self, i)->color;
        for (int channel = 0; channel < 3; channel++) {
            colors[i].raw[channel] =
                material->vertex_color ? gltf_linear((float)color[channel] / UINT8_MAX) : 1;
        }
        colors[i].w = material->vertex_alpha ? (float)color[3] / UINT8_MAX : 1;
    }
    add_column(self, list, "COLOR_0", (gltf_layout){GLTF_FLOAT, 4, GLTF_VERTICES});
}

static json_t *add_attributes(mesher *self, const scene_material *material) {
    json_t *list = json_object();
    uint8_t *column = self->column;
    for (size_t kind = 0; kind < COUNT_OF(attributes); kind++) {
        for (uint32_t i = 0; i < self->used_count; i++) {
            attributes[kind].put(self->owner, used_vertex(self, i),
                                 column + i * attributes[kind].size);
        }
        add_column(self, list, attributes[kind].name, attributes[kind].layout);
    }
    for (uint32_t set = 0; set < MAX_OF(self->owner->model->uv_set_count, 1); set++) {
        for (uint32_t i = 0; i < self->used_count; i++) {
            memcpy(column + i * sizeof(vec2s), used_vertex(self, i)->uv[set], sizeof(vec2s));
        }
        char name[32];
        snprintf(name, sizeof name, "TEXCOORD_%u", set);
        add_column(self, list, name, (gltf_layout){GLTF_FLOAT, 2, GLTF_VERTICES});
    }
    if (material->vertex_color || material->vertex_alpha) {
        add_colors(self, list, material);
    }
    return list;
}

/* Also finds the vertices that the batch uses. */
static uint32_t add_indices(mesher *self, const scene_batch *batch) {
    const uint32_t *indices = self->owner->model->indices + batch->first_index;
    while (self->used_count) {
        self->numbers[self->used[--self->used_count]] = SCENE_NONE;
    }
    for (uint32_t i = 0; i < batch->index_count; i++) {
        if (self->numbers[indices[i]] == SCENE_NONE) {
            self->numbers[indices[i]] = self->used_count;
            self->used[self->used_count++] = indices[i];
        }
    }
    const bool narrow = self->used_count <= UINT16_MAX;
    for (uint32_t i = 0; i < batch->index_count; i++) {
        if (narrow) {
            ((uint16_t *)self->column)[i] = (uint16_t)self->numbers[indices[i]];
        } else {
            ((uint32_t *)self->column)[i] = self->numbers[indices[i]];
        }
    }
    const gltf_layout layout = {narrow ? GLTF_U16 : GLTF_U32, 1, GLTF_INDICES};
    return gltf_add_accessor(self->owner, layout, self->column, batch->index_count);
}

static uint32_t add_material(mesher *self, const scene_batch *batch) {
    exporter *owner = self->owner;
    json_t **material = &self->materials[batch->material];
    if (!*material) {
        *material = gltf_make_material(owner, &owner->model->materials[batch->material]);
    }
    const bool visible = pose_value(&owner->still, &batch->visible).x != 0;
    const float opacity = visible ? pose_value(&owner->still, &batch->opacity).x : 0;
    return gltf_append_once(owner, "materials", gltf_fade_material(owner, *material, opacity));
}

static uint32_t add_batch(mesher *self, const scene_batch *batch) {
    exporter *owner = self->owner;
    const scene_material *material = &owner->model->materials[batch->material];
    const uint32_t indices = add_indices(self, batch);
    json_t *columns = add_attributes(self, material);
    const uint32_t mesh =
        gltf_append(owner, owner->document, "meshes",
                    json_pack("{so s[{so si si}]}", "name", json_text(material->name), "primitives",
                              "attributes", columns, "indices", indices, "material",
                              add_material(self, batch)));
    owner->triangle_count += batch->index_count / 3;
    owner->too_large |= owner->triangle_count > LIMIT_FILE_BYTES / sizeof(uint32_t[3]);
    return gltf_append(
        owner, owner->document, "nodes",
        json_pack("{so si si}", "name", json_text(material->name), "mesh", mesh, "skin", 0));
}

void gltf_add_meshes(exporter *self, json_t *stage) {
    const scene *model = self->model;
    mesher state = {
        .owner = self,
        .materials = ARENA_NEW(&self->memory, json_t *, model->material_count),
        .numbers = ARENA_NEW(&self->memory, uint32_t, model->vertex_count),
        .used = ARENA_NEW(&self->memory, uint32_t, model->vertex_count),
        .column = arena_alloc_raw(&self->memory, MAX_OF(model->vertex_count, model->index_count),
                                  sizeof(vec4s)),
    };
    if (!gltf_ok(self)) {
        return;
    }
    memset(state.numbers, 0xFF, model->vertex_count * sizeof *state.numbers);
    for (uint32_t i = 0; i < model->batch_count && gltf_ok(self); i++) {
        if (model->batches[i].index_count > 0) {
            gltf_append(self, stage, "nodes", json_integer(add_batch(&state, &model->batches[i])));
        }
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        json_decref(state.materials[i]);
    }
}
