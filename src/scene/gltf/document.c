/* The document's lists, and the one buffer behind them. */
#include "scene/gltf/exporter.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "base/limits.h"
#include "image/png.h"

void gltf_set(exporter *self, json_t *object, const char *key, json_t *value) {
    self->failed |= json_object_set_new(object, key, value) != 0;
}

uint32_t gltf_append(exporter *self, json_t *object, const char *key, json_t *value) {
    if (!json_object_get(object, key)) {
        gltf_set(self, object, key, json_array());
    }
    json_t *list = json_object_get(object, key);
    const size_t number = json_array_size(list);
    self->failed |= json_array_append_new(list, value) != 0;
    return (uint32_t)number;
}

uint32_t *gltf_index_slot(exporter *self, gltf_index *index, const char *key) {
    const uint32_t entry =
        key && ARRAY_RESERVE(&self->memory, &index->numbers, index->numbers.count + 1)
            ? table_add(&index->keys, &self->memory, span_of(key))
            : NO_ENTRY;
    if (entry == NO_ENTRY) {
        self->failed = true;
        return NULL;
    }
    if (entry == index->numbers.count) {
        index->numbers.items[index->numbers.count++] = SCENE_NONE;
    }
    return &index->numbers.items[entry];
}

static uint32_t *find_written(exporter *self, const char *list, uint64_t shape, bytes contents) {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(contents.data, contents.size, shape);
    char key[64];
    snprintf(key, sizeof key, "%s %" PRIx64 " %" PRIx64, list, hash.high64, hash.low64);
    return gltf_index_slot(self, &self->written, key);
}

uint32_t gltf_append_once(exporter *self, const char *key, json_t *value) {
    char *text = json_take_text(json_incref(value), NULL);
    const span contents = span_of(text ? text : "");
    uint32_t *number =
        find_written(self, key, 0, (bytes){(const uint8_t *)contents.data, contents.size});
    self->failed |= !text;
    thaw_text_free(text);
    if (number && *number == SCENE_NONE) {
        *number = gltf_append(self, self->document, key, json_incref(value));
    }
    json_decref(value);
    return number ? *number : 0;
}

/* A view of what has been written since `start`. */
static uint32_t finish_view(exporter *self, size_t start, gltf_target target) {
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)start,
                             "byteLength", (json_int_t)(self->buffer.size - start));
    if (target != GLTF_NO_TARGET) {
        gltf_set(self, view, "target", json_integer(target));
    }
    write_align(&self->buffer, sizeof(float), 0);
    self->too_large |= self->buffer.size > LIMIT_FILE_BYTES;
    return gltf_append(self, self->document, "bufferViews", view);
}

static void state_bounds(exporter *self, json_t *accessor, const float *items, uint32_t width,
                         uint32_t count) {
    for (uint32_t column = 0; column < width; column++) {
        float least = items[column], most = least;
        for (size_t i = 1; i < count; i++) {
            least = MIN_OF(least, items[i * width + column]);
            most = MAX_OF(most, items[i * width + column]);
        }
        gltf_append(self, accessor, "min", json_float(least));
        gltf_append(self, accessor, "max", json_float(most));
    }
}

uint32_t gltf_add_accessor(exporter *self, gltf_layout layout, const void *items, uint32_t count) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    const size_t component_size = layout.component == GLTF_U8    ? 1
                                  : layout.component == GLTF_U16 ? 2
                                                                 : 4;
    const bytes contents = {items, component_size * layout.width * count};
    const uint64_t shape = (uint64_t)layout.component << 32 | (uint64_t)layout.target << 8 |
                           layout.width << 1 | layout.bounded;
    uint32_t *number = find_written(self, "accessors", shape, contents);
    if (number && *number == SCENE_NONE) {
        const size_t start = self->buffer.size;
        write_bytes(&self->buffer, contents.data, contents.size);
        json_t *accessor = json_pack(
            "{si si sI ss}", "bufferView", finish_view(self, start, layout.target), "componentType",
            layout.component, "count", (json_int_t)count, "type", types[layout.width]);
        if (layout.component == GLTF_U8) {
            gltf_set(self, accessor, "normalized", json_true());
        }
        if (layout.bounded) {
            state_bounds(self, accessor, items, layout.width, count);
        }
        *number = gltf_append(self, self->document, "accessors", accessor);
    }
    return number ? *number : 0;
}

uint32_t gltf_add_image(exporter *self, const char *name, const image *picture) {
    const bytes contents = {(const uint8_t *)picture->pixels,
                            sizeof(rgba) * picture->width * picture->height};
    uint32_t *number = find_written(self, "images", picture->width, contents);
    if (number && *number == SCENE_NONE) {
        const size_t start = self->buffer.size;
        png_write(picture, &self->buffer);
        *number =
            gltf_append(self, self->document, "images",
                        json_pack("{so ss si}", "name", json_text(name), "mimeType", "image/png",
                                  "bufferView", finish_view(self, start, GLTF_NO_TARGET)));
    }
    return number ? *number : 0;
}

void gltf_extend(exporter *self, json_t *object, const char *extension, json_t *value) {
    gltf_append_once(self, "extensionsUsed", json_string(extension));
    if (!json_object_get(object, "extensions")) {
        gltf_set(self, object, "extensions", json_object());
    }
    gltf_set(self, json_object_get(object, "extensions"), extension, value);
}

void gltf_leave_out(exporter *self, const char *what) {
    self->failed |= table_add(&self->left_out, &self->memory, span_of(what)) == NO_ENTRY;
}
