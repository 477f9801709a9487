/* The order of the export's steps, and the two containers. */
#include "scene/gltf/exporter.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"

enum {
    GLB_VERSION = 2,
    GLB_LENGTH_AT = 8,
    GLB_ALIGNMENT = 4
};

static json_t *data_uri(bytes contents) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    writer out = {0};
    write_text(&out, "data:application/octet-stream;base64,");
    for (size_t at = 0; at < contents.size; at += 3) {
        const size_t count = MIN_OF(contents.size - at, 3);
        uint8_t in[3] = {0};
        memcpy(in, contents.data + at, count);
        const uint32_t bits = (uint32_t)in[0] << 16 | in[1] << 8 | in[2];
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        write_bytes(&out, group, sizeof group);
    }
    json_t *uri = out.failed ? NULL : json_stringn_nocheck((const char *)out.data, out.size);
    writer_free(&out);
    return uri;
}

static void write_chunk(writer *out, const char type[4], const void *data, size_t size,
                        uint8_t padding) {
    write_u32(out, (uint32_t)((size + GLB_ALIGNMENT - 1) / GLB_ALIGNMENT * GLB_ALIGNMENT));
    write_bytes(out, type, 4);
    write_bytes(out, data, size);
    write_align(out, GLB_ALIGNMENT, padding);
}

static bool save(exporter *self, const char *path, thaw_error *error) {
    char *text = json_take_text(json_incref(self->document), error);
    if (!text) {
        return false;
    }
    writer out = {0};
    if (self->desc->binary) {
        write_text(&out, "glTF");
        write_u32(&out, GLB_VERSION);
        write_u32(&out, 0);
        write_chunk(&out, "JSON", text, strlen(text), ' ');
        write_chunk(&out, "BIN", self->buffer.data, self->buffer.size, 0);
        writer_patch(&out, GLB_LENGTH_AT, &(uint32_t){(uint32_t)out.size}, sizeof(uint32_t));
    } else {
        write_text(&out, text);
        write_u8(&out, '\n');
    }
    thaw_text_free(text);
    const bool saved = writer_ok(&out, error) && file_make_parents(path, error) &&
                       file_write(path, writer_bytes(&out), error);
    writer_free(&out);
    return saved;
}

static void build(exporter *self) {
    const scene *model = self->model;
    pose_evaluate(model, &(pose_request){.sequence = scene_find_sequence(model, "Stand", 0)},
                  &self->still);
    json_t *stage = json_pack("{s[i]}", "nodes", model->bone_count);
    gltf_add_skeleton(self);
    gltf_add_meshes(self, stage);
    gltf_add_animations(self);
    gltf_append(self, self->document, "scenes", stage);
    if (model->emitter_count) {
        gltf_leave_out(self, "particles and ribbons");
    }
    if (model->billboard_count) {
        gltf_leave_out(self, "the turning of billboards to the viewer");
    }

    json_t *buffer = json_pack("{sI}", "byteLength", (json_int_t)self->buffer.size);
    if (!self->desc->binary && gltf_ok(self)) {
        gltf_set(self, buffer, "uri", data_uri(writer_bytes(&self->buffer)));
    }
    gltf_append(self, self->document, "buffers", buffer);
}

static json_t *summarise(exporter *self) {
    static const char *const lists[] = {"meshes", "materials", "images", "animations"};
    json_t *summary =
        json_pack("{si si si}", "triangles", self->triangle_count, "bones", self->model->bone_count,
                  "attachments", self->model->attachment_count);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const size_t count = json_array_size(json_object_get(self->document, lists[i]));
        gltf_set(self, summary, lists[i], json_integer((json_int_t)count));
    }
    gltf_set(self, summary, "leftOut", json_array());
    for (uint32_t i = 0; i < self->left_out.entries.count; i++) {
        gltf_append(self, summary, "leftOut", json_text(table_text(&self->left_out, i)));
    }
    return summary;
}

json_t *gltf_save(const gltf_desc *desc, const char *path, thaw_error *error) {
    exporter self = {
        .desc = desc,
        .model = desc->model,
        .document = json_pack("{s{ss ss+} si}", "asset", "version", "2.0", "generator", "thaw ",
                              thaw_version(), "scene", 0),
        .pictures.keys.loose = true,
    };
    if (pose_init(&self.still, self.model, &self.memory)) {
        build(&self);
    }
    json_t *summary = summarise(&self);
    if (self.too_large) {
        error_set(error, THAW_ERROR_LIMIT, IN_FILE(path),
                  "the model would take more than %d bytes as glTF", LIMIT_FILE_BYTES);
    } else if (!gltf_ok(&self)) {
        fail_memory(error);
    }
    if (!gltf_ok(&self) || !save(&self, path, error)) {
        json_decref(summary);
        summary = NULL;
    }
    json_decref(self.document);
    writer_free(&self.buffer);
    arena_free(&self.memory);
    return summary;
}
