/* The change of axes, and the nodes: bones, their one root and the attachment points.
 *
 * Every bone's own space changes axes too, so no node carries a correcting rotation. */
#include "scene/gltf/exporter.h"

#include <math.h>

const char *const gltf_bone_paths[SCENE_BONE_PROPERTIES] = {"translation", "rotation", "scale"};

/* To the nearest quarter turn, since a scale can follow its axes through no other. */
static unsigned quarter_turns(const exporter *self) {
    return (unsigned)lroundf(self->model->forward / (float)M_PI_2) % 4;
}

vec3s gltf_vector(const exporter *self, const float *vector) {
    const float along[4] = {vector[0], vector[1], -vector[0], -vector[1]};
    const unsigned forward = quarter_turns(self), left = (forward + 1) % 4;
    return (vec3s){{along[left], vector[2], along[forward]}};
}

static vec4s unit_quaternion(vec4s value) {
    double squared = 0;
    for (int i = 0; i < 4; i++) {
        squared += (double)value.raw[i] * value.raw[i];
    }
    if (!(squared > 0)) {
        return (vec4s){{0, 0, 0, 1}};
    }
    for (int i = 0; i < 4; i++) {
        value.raw[i] = (float)(value.raw[i] / sqrt(squared));
    }
    return value;
}

vec4s gltf_bone_value(const exporter *self, scene_bone_property kind, vec4s value) {
    if (kind == SCENE_BONE_SCALE) {
        const unsigned forward = quarter_turns(self) % 2;
        return (vec4s){{value.raw[1 - forward], value.z, value.raw[forward]}};
    }
    const vec3s turned = gltf_vector(self, value.raw);
    return kind == SCENE_BONE_ROTATION
               ? unit_quaternion((vec4s){{turned.x, turned.y, turned.z, value.w}})
               : (vec4s){{turned.x, turned.y, turned.z}};
}

static bool is_singular(const mat4s *matrix) {
    double determinant = 0;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        determinant += matrix->raw[0][i] * ((double)matrix->raw[1][j] * matrix->raw[2][k] -
                                            (double)matrix->raw[1][k] * matrix->raw[2][j]);
    }
    return determinant == 0;
}

/* Importers invert these, so a singular one becomes a near neighbour that is not. */
static mat4s inverse_bind_matrix(const exporter *self, const mat4s *source) {
    static const float NUDGE = 1e-5f;
    mat4s out = {.m33 = 1};
    for (int column = 0; column < 4; column++) {
        const vec3s turned = gltf_vector(self, source->raw[column]);
        for (int row = 0; row < 3; row++) {
            out.raw[column][row] = turned.raw[row];
        }
    }
    for (int row = 0; row < 3; row++) {
        const vec3s turned =
            gltf_vector(self, (float[]){out.raw[0][row], out.raw[1][row], out.raw[2][row]});
        for (int column = 0; column < 3; column++) {
            out.raw[column][row] = turned.raw[column];
        }
    }
    /* A cubic has three roots at most. */
    for (int tries = 0; tries < 3 && is_singular(&out); tries++) {
        for (int i = 0; i < 3; i++) {
            out.raw[i][i] += NUDGE * fmaxf(1, fabsf(out.raw[i][i]));
        }
    }
    return out;
}

static void adopt(exporter *self, uint32_t parent, uint32_t child) {
    json_t *node = json_array_get(json_object_get(self->document, "nodes"), parent);
    gltf_append(self, node, "children", json_integer(child));
}

static void add_bone(exporter *self, uint32_t bone) {
    json_t *node = json_pack("{so}", "name", json_text(self->model->bones[bone].name));
    for (int kind = 0; kind < SCENE_BONE_PROPERTIES; kind++) {
        const vec4s rest =
            gltf_bone_value(self, kind, self->model->rest[bone * SCENE_BONE_PROPERTIES + kind]);
        gltf_set(self, node, gltf_bone_paths[kind],
                 json_floats(rest.raw, kind == SCENE_BONE_ROTATION ? 4 : 3));
    }
    gltf_append(self, self->document, "nodes", node);
}

static void add_attachment(exporter *self, const scene_attachment *point) {
    const vec3s offset = gltf_vector(self, point->offset.raw);
    json_t *node = json_pack("{so so s{sb}}", "name", json_text(point->name), "translation",
                             json_floats(offset.raw, 3), "extras", "attachment", true);
    adopt(self, point->bone, gltf_append(self, self->document, "nodes", node));
}

void gltf_add_skeleton(exporter *self) {
    const scene *model = self->model;
    mat4s *inverse_bind = ARENA_NEW(&self->memory, mat4s, model->bone_count);
    if (!inverse_bind) {
        return;
    }
    for (uint32_t i = 0; i < model->bone_count; i++) {
        add_bone(self, i);
    }
    const uint32_t root = gltf_append(self, self->document, "nodes",
                                      json_pack("{so}", "name", json_text(self->desc->name)));
    json_t *skin = json_object();
    for (uint32_t i = 0; i < model->bone_count; i++) {
        adopt(self, model->bones[i].parent == SCENE_NONE ? root : model->bones[i].parent, i);
        gltf_append(self, skin, "joints", json_integer(i));
        inverse_bind[i] = inverse_bind_matrix(self, &model->inverse_bind[i]);
    }
    const uint32_t matrices =
        gltf_add_accessor(self, (gltf_layout){GLTF_FLOAT, 16}, inverse_bind, model->bone_count);
    gltf_set(self, skin, "inverseBindMatrices", json_integer(matrices));
    gltf_append(self, self->document, "skins", skin);
    for (uint32_t i = 0; i < model->attachment_count; i++) {
        add_attachment(self, &model->attachments[i]);
    }
}
