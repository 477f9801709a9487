#include "scene/glb.h"

#include <cglm/struct.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

glb glb_open(const char *path) {
    const bytes contents = get_bytes(path);
    uint32_t header[5];
    assert_true(contents.size > sizeof header);
    memcpy(header, contents.data, sizeof header);
    assert_memory_equal(contents.data, "glTF", 4);
    assert_int_equal(header[2], contents.size);
    const uint8_t *text = contents.data + sizeof header;
    const glb file = {path, json_loadb((const char *)text, header[3], 0, NULL),
                      text + header[3] + 8};
    assert_non_null(file.document);
    return file;
}

json_t *glb_at(const glb *file, const char *format, ...) {
    char path[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    json_t *at = file->document;
    for (span rest = span_of(path), step; span_split(&rest, '/', &step);) {
        int64_t number;
        at = span_to_int(step, &number) ? json_array_get(at, (size_t)number)
                                        : json_object_getn(at, step.data, step.size);
    }
    return at;
}

static size_t number_in(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return (size_t)json_integer_value(json_object_get(object, key));
}

/* The item of one of the document's lists that `object` refers to under `key`. */
static json_t *follow(const glb *file, const json_t *object, const char *key, const char *list) {
    return json_array_get(json_object_get(file->document, list), number_in(object, key));
}

static bytes view_of(const glb *file, const json_t *owner) {
    const json_t *view = follow(file, owner, "bufferView", "bufferViews");
    return (bytes){file->buffer + number_in(view, "byteOffset"), number_in(view, "byteLength")};
}

static bytes contents_of(const glb *file, const json_t *object, const char *key) {
    return view_of(file, follow(file, object, key, "accessors"));
}

image glb_picture(const glb *file, const json_t *reference) {
    const json_t *stored =
        follow(file, follow(file, reference, "index", "textures"), "source", "images");
    image picture;
    thaw_error error;
    assert_ok(image_read(file->path, view_of(file, stored), test_memory(), &picture, &error),
              &error);
    return picture;
}

static vec4s interpolate(vec4s from, vec4s to, double share, bool spherical) {
    double cosine = 0, weights[2] = {1 - share, share};
    for (int i = 0; i < 4; i++) {
        cosine += (double)from.raw[i] * to.raw[i];
    }
    if (spherical && cosine < 0.999999) {
        for (int i = 0; i < 2; i++) {
            weights[i] = sin(weights[i] * acos(cosine)) / sin(acos(cosine));
        }
    }
    return glms_vec4_add(glms_vec4_scale(from, weights[0]), glms_vec4_scale(to, weights[1]));
}

static vec4s sample(const glb *file, const json_t *sampler, float seconds, size_t width) {
    const bytes input = contents_of(file, sampler, "input");
    const float *times = (const float *)input.data;
    const float *values = (const float *)contents_of(file, sampler, "output").data;
    const size_t count = input.size / sizeof *times;
    size_t key = 0;
    while (key + 1 < count && times[key + 1] <= seconds) {
        key++;
    }
    vec4s from = {0}, to = {0};
    memcpy(&from, values + key * width, width * sizeof *values);
    if (key + 1 == count || json_object_get(sampler, "interpolation")) {
        return from;
    }
    memcpy(&to, values + (key + 1) * width, width * sizeof *values);
    return interpolate(from, to, (seconds - times[key]) / (times[key + 1] - times[key]),
                       width == 4);
}

static const char *const paths[3] = {"translation", "rotation", "scale"};

typedef struct local {
    vec4s values[3];
} local;

static local rest_of(const json_t *node) {
    local out = {{{{0}}, {{0, 0, 0, 1}}, {{1, 1, 1}}}};
    for (int kind = 0; kind < 3; kind++) {
        const json_t *list = json_object_get(node, paths[kind]);
        for (size_t i = 0; i < json_array_size(list); i++) {
            out.values[kind].raw[i] = (float)json_number_value(json_array_get(list, i));
        }
    }
    return out;
}

static void place_nodes(const json_t *nodes, const json_t *list, const local *locals, mat4s parent,
                        mat4s *out) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const size_t node = (size_t)json_integer_value(json_array_get(list, i));
        const vec4s *values = locals[node].values;
        const versors turn = {{values[1].x, values[1].y, values[1].z, values[1].w}};
        const mat4s moved = glms_translate(parent, glms_vec3(values[0]));
        out[node] = glms_scale(glms_mat4_mul(moved, glms_quat_mat4(turn)), glms_vec3(values[2]));
        place_nodes(nodes, json_object_get(json_array_get(nodes, node), "children"), locals,
                    out[node], out);
    }
}

mat4s *glb_pose(const glb *file, uint32_t animation, float milliseconds, arena *memory) {
    const json_t *nodes = glb_at(file, "nodes");
    const json_t *channels = glb_at(file, "animations/%u/channels", animation);
    const json_t *samplers = glb_at(file, "animations/%u/samplers", animation);
    local *locals = ARENA_NEW(memory, local, json_array_size(nodes));
    mat4s *placed = ARENA_NEW(memory, mat4s, json_array_size(nodes));
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        locals[i] = rest_of(json_array_get(nodes, i));
    }
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        const json_t *target = json_object_get(channel, "target");
        for (int kind = 0; kind < 3; kind++) {
            if (strcmp(json_string_value(json_object_get(target, "path")), paths[kind]) == 0) {
                locals[number_in(target, "node")].values[kind] =
                    sample(file, json_array_get(samplers, number_in(channel, "sampler")),
                           (float)(milliseconds / 1000.0), kind == 1 ? 4 : 3);
            }
        }
    }
    place_nodes(nodes, glb_at(file, "scenes/0/nodes"), locals, glms_mat4_identity(), placed);
    return placed;
}

static void assert_same_place(const scene *model, const char *what, size_t number, vec3s exported,
                              vec3s original) {
    const vec3s expected = model->forward == 0 ? (vec3s){{original.y, original.z, original.x}}
                                               : (vec3s){{original.x, original.z, -original.y}};
    if (!(glms_vec3_distance(exported, expected) <= 0.001f * fmaxf(1, glms_vec3_norm(expected)))) {
        fail_msg("%s %zu is at %f %f %f, not %f %f %f", what, number, exported.x, exported.y,
                 exported.z, expected.x, expected.y, expected.z);
    }
}

static vec3s skin(const mat4s *matrices, const float *position, const uint16_t *bones,
                  const uint8_t *weights) {
    const vec3s point = {{position[0], position[1], position[2]}};
    vec3s sum = {0};
    for (int i = 0; i < 4; i++) {
        const vec3s moved = glms_mat4_mulv3(matrices[bones[i]], point, 1);
        sum = glms_vec3_add(sum, glms_vec3_scale(moved, weights[i] / 255.0f));
    }
    return sum;
}

static void assert_same_mesh(const glb *file, const json_t *primitive, const mat4s *joints,
                             const scene *model, const scene_batch *batch, const pose *expected,
                             const char *what) {
    const json_t *columns = json_object_get(primitive, "attributes");
    const float *positions = (const float *)contents_of(file, columns, "POSITION").data;
    const uint16_t *bones = (const uint16_t *)contents_of(file, columns, "JOINTS_0").data;
    const uint8_t *weights = contents_of(file, columns, "WEIGHTS_0").data;
    const bytes indices = contents_of(file, primitive, "indices");
    const size_t index_size = indices.size / batch->index_count;
    for (size_t i = 0; i < batch->index_count; i += 1 + batch->index_count / 16) {
        size_t at = 0;
        memcpy(&at, indices.data + i * index_size, index_size);
        const scene_vertex *vertex = &model->vertices[model->indices[batch->first_index + i]];
        assert_same_place(model, what, i,
                          skin(joints, positions + at * 3, bones + at * 4, weights + at * 4),
                          skin(expected->skin, vertex->position, vertex->bones, vertex->weights));
    }
}

void assert_same_pose(const glb *file, const scene *model, uint32_t sequence, float milliseconds) {
    arena memory = {0};
    pose expected;
    assert_true(pose_init(&expected, model, &memory));
    pose_evaluate(model, &(pose_request){sequence, milliseconds, .skip_global_loops = true},
                  &expected);
    const char *when =
        arena_format(&memory, "%s, animation %u at %g ms:", file->path, sequence, milliseconds);
    const char *bone = arena_format(&memory, "%s bone", when);
    mat4s *joints = glb_pose(file, sequence, milliseconds, &memory);
    const bytes binds = contents_of(file, glb_at(file, "skins/0"), "inverseBindMatrices");
    for (size_t i = 0; i < model->bone_count; i++) {
        assert_same_place(model, bone, i, glms_vec3(joints[i].col[3]),
                          glms_vec3(expected.bones[i].col[3]));
        mat4s bind;
        memcpy(&bind, binds.data + i * sizeof bind, sizeof bind);
        joints[i] = glms_mat4_mul(joints[i], bind);
    }
    for (uint32_t i = 0, mesh = 0; i < model->batch_count; i++) {
        if (model->batches[i].index_count) {
            assert_same_mesh(file, glb_at(file, "meshes/%u/primitives/0", mesh++), joints, model,
                             &model->batches[i], &expected,
                             arena_format(&memory, "%s index", when));
        }
    }
    arena_free(&memory);
}

void assert_valid_gltf(const char *const *files, size_t count) {
    const char *validator = source_path("build/node_modules/gltf-validator");
    if (!file_is_folder(validator)) {
        skip();
    }
    const char **arguments = ARENA_NEW(test_memory(), const char *, count + 4);
    arguments[0] = "node";
    arguments[1] = source_path("tests/scene/validate_gltf.js");
    arguments[2] = validator;
    memcpy(arguments + 3, files, count * sizeof *files);
    const run_result result = run_program(NULL, arguments);
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, test_format("checked %zu\n", count));
}
