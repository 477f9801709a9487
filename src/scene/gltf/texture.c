#include "scene/gltf/texture.h"

#include "base/findings.h"
#include "base/limits.h"

static bool decode(exporter *self, const image_levels *stored, image *out, thaw_error *error) {
    const uint32_t longest = self->desc->texture_size;
    uint32_t level = 0;
    while (longest && MAX_OF(stored->width, stored->height) >> level > longest) {
        level++;
    }
    image nearest;
    if (!image_decode_level(stored, MIN_OF(level, stored->count - 1), &self->memory, &nearest,
                            error)) {
        return false;
    }
    /* Two-channel normals have x in red, where all others have it in alpha. */
    for (size_t i = 0; stored->format == IMAGE_BC5 && i < (size_t)nearest.width * nearest.height;
         i++) {
        nearest.pixels[i].a = nearest.pixels[i].r;
    }
    *out = nearest;
    return level < stored->count ||
           image_resize(&nearest, image_level_side(stored->width, level),
                        image_level_side(stored->height, level), &self->memory, out, error);
}

static image load(exporter *self, const char *path) {
    const gltf_desc *desc = self->desc;
    if (!vfs_has(desc->files, path)) {
        report(desc->findings, THAW_SEVERITY_WARNING, "missing-texture", IN_FILE(path),
               "the texture was not found");
        return (image){0};
    }
    arena scratch = {0};
    thaw_error error;
    loaded_file file;
    image_levels stored;
    image picture;
    if (!vfs_read(desc->files, path, &scratch, &file, &error) ||
        !image_read_levels(file.name, file.contents, &scratch, &stored, &error) ||
        !decode(self, &stored, &picture, &error)) {
        report_error(desc->findings, THAW_SEVERITY_WARNING, "bad-texture", &error);
        picture = (image){0};
    }
    arena_free(&scratch);
    self->too_large |= self->memory.reserved > LIMIT_FILE_BYTES;
    return picture;
}

image gltf_read_texture(exporter *self, const char *path) {
    uint32_t *number = gltf_ok(self) ? gltf_index_slot(self, &self->pictures, path) : NULL;
    if (number && *number == SCENE_NONE &&
        ARRAY_PUSH(&self->memory, &self->decoded, load(self, path))) {
        *number = self->decoded.count - 1;
    }
    const image picture =
        number && *number != SCENE_NONE ? self->decoded.items[*number] : (image){0};
    if (!picture.pixels) {
        gltf_leave_out(self, "textures that are missing or damaged");
    }
    return picture;
}
