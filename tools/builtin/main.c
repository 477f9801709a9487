/* Writes the binary files of the built-in mod and the demo mission. The build runs it. */
#include <stdio.h>
#include <string.h>

#include "export.h"
#include "landscape.h"
#include "picture.h"
#include "sound.h"

static const char usage[] = "usage: make-builtin assets FOLDER PALETTE MODELS...\n"
                            "       make-builtin sounds FOLDER SOUNDS\n"
                            "       make-builtin terrain FOLDER SKETCH\n";

static bool save_model(const model *source, const palette *colors, const output *assets) {
    if (!source->is_picture) {
        return export_model(source, colors, assets);
    }
    return picture_save(source, colors, assets) &&
           (source->heading.splat == 0 || export_model(source, colors, assets));
}

static bool make_assets(const output *assets, const char *palette_path, char **paths, int count) {
    palette colors = {0};
    model_list models = {0};
    bool ok = palette_read(palette_path, assets->memory, &colors, assets->error);
    for (int i = 0; ok && i < count; i++) {
        ok = models_read(paths[i], &colors, assets->memory, &models, assets->error);
    }
    for (uint32_t i = 0; ok && i < models.count; i++) {
        ok = !models.items[i].folder || save_model(&models.items[i], &colors, assets);
    }
    return ok && palette_save_textures(&colors, assets);
}

static bool make_terrain(const output *map, const char *sketch_path) {
    sketch drawn;
    return sketch_read(sketch_path, map->memory, &drawn, map->error) && landscape_save(&drawn, map);
}

int main(int count, char **arguments) {
    const bool assets = count >= 4 && strcmp(arguments[1], "assets") == 0;
    const bool terrain = count == 4 && strcmp(arguments[1], "terrain") == 0;
    const bool sounds = count == 4 && strcmp(arguments[1], "sounds") == 0;
    if (!assets && !terrain && !sounds) {
        (void)fputs(usage, stderr);
        return 2;
    }
    arena memory = {0};
    thaw_error error;
    const output to = {arguments[2], &memory, &error};
    const bool made = assets   ? make_assets(&to, arguments[3], arguments + 4, count - 4)
                      : sounds ? sounds_make(arguments[3], &to)
                               : make_terrain(&to, arguments[3]);
    if (!made) {
        char text[THAW_ERROR_TEXT_SIZE];
        (void)fprintf(stderr, "%s\n", thaw_error_text(&error, text, sizeof text));
    }
    arena_free(&memory);
    return made ? 0 : 3;
}
