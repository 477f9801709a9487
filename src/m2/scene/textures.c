/* Finds a file for each texture: by its path, by its FileDataID, or in the game's place. */
#include "m2/scene/stager.h"

#include <inttypes.h>

#include "base/file.h"
#include "base/text.h"

enum texture_type {
    NAMED,
    BODY,
    OBJECT_SKIN,
    CREATURE_SKIN = 11, /* with a second and a third after it */
    CREATURE_SKINS = 3,
};

enum {
    LEAST_LIKENESS = 4 /* letters that a guessed file's name shares with the model's */
};

static const char *own_path(stager *self, uint32_t index) {
    const m2_texture *texture = &self->root->textures.items[index];
    if (texture->path.count && texture->path.items[0]) {
        return builder_format(&self->build, "%.*s", (int)texture->path.count, texture->path.items);
    }
    const m2_file_ids *ids = &self->model->texture_ids;
    const char *path =
        index < ids->count ? gateway_path_of(self->options->files, ids->items[index]) : NULL;
    return path ? builder_format(&self->build, "%s", path) : NULL;
}

static bool model_names(const m2_root *root, const char *name) {
    const size_t length = strlen(name);
    for (uint32_t i = 0; i < root->textures.count; i++) {
        const m2_texture *texture = &root->textures.items[i];
        const size_t size =
            texture->path.count ? strnlen(texture->path.items, texture->path.count) : 0;
        if (size >= length &&
            span_equal_nocase((span){texture->path.items + size - length, length}, name)) {
            return true;
        }
    }
    return false;
}

/* As the scene names them: in the game's tree by their whole paths, and on disk by their names. */
static text_list files_beside(stager *self) {
    arena *memory = &self->build.scratch;
    const char *game_path = self->options->game_path;
    const span folder = path_folder(game_path ? game_path : self->build.file);
    const char *path = arena_text_n(memory, folder.data, folder.size);
    if (!path) {
        return (text_list){0};
    }
    return game_path ? vfs_files_in(gateway_tree(self->options->files), path, memory)
                     : file_names_in(*path ? path : ".", memory);
}

/* Those that the model does not name itself. A folder that cannot be read has none. */
static const text_list *neighbours(stager *self) {
    arena *memory = &self->build.scratch;
    if (!self->listed_neighbours && self->build.file) {
        const text_list all = files_beside(self);
        for (uint32_t i = 0; i < all.count; i++) {
            const char *name = all.items[i];
            if (text_ends_nocase(name, ".blp") && !model_names(self->root, path_name(name))) {
                memory->failed |= !ARRAY_PUSH(memory, &self->neighbours, name);
            }
        }
    }
    self->listed_neighbours = true;
    return &self->neighbours;
}

static size_t likeness(const char *a, const char *b) {
    size_t shared = 0;
    while (a[shared] && ascii_lower(a[shared]) == ascii_lower(b[shared])) {
        shared++;
    }
    return shared;
}

static const char *likely_skin(stager *self) {
    const text_list *files = neighbours(self);
    const char *best = NULL;
    size_t most = LEAST_LIKENESS - 1;
    for (uint32_t i = 0; i < files->count; i++) {
        const size_t shared = likeness(path_name(files->items[i]), path_name(self->build.file));
        if (shared > most) {
            most = shared;
            best = files->items[i];
        }
    }
    return best;
}

/* A creature's second skin is named as its first, with a 2 for a 1. */
static const char *likely_file(stager *self, uint32_t type) {
    const bool is_creature = type - CREATURE_SKIN < CREATURE_SKINS;
    const char *first =
        is_creature || type == BODY || type == OBJECT_SKIN ? likely_skin(self) : NULL;
    if (!first || type <= CREATURE_SKIN) {
        return first;
    }
    for (uint32_t i = 0; i < self->neighbours.count; i++) {
        const char *name = self->neighbours.items[i];
        const size_t at = likeness(name, first);
        if (first[at] == '1' && name[at] == (char)('1' + type - CREATURE_SKIN) &&
            text_equal_nocase(name + at + 1, first + at + 1)) {
            return name;
        }
    }
    return NULL;
}

static const char *replacement(stager *self, uint32_t index, uint32_t type) {
    scene_builder *build = &self->build;
    if (type < COUNT_OF(self->options->textures) && self->options->textures[type]) {
        return builder_format(build, "%s", self->options->textures[type]);
    }
    const char *guess = likely_file(self, type);
    report(build->findings, THAW_SEVERITY_NOTE, "replaceable-texture", IN_FILE(build->file),
           "the game chooses textures[%" PRIu32 "]; %s stands in, unless --texture %" PRIu32
           "=FILE is given",
           index, guess ? guess : "grey", type);
    return guess ? builder_format(build, "%s", guess) : "";
}

/* Exporters that have no name for a file end its name with its id. */
static const char *file_of_id(stager *self, uint32_t index, uint32_t id) {
    const char *name = builder_format(&self->build, "%" PRIu32 ".blp", id);
    const text_list *files = neighbours(self);
    for (uint32_t i = 0; i < files->count; i++) {
        const char *file = path_name(files->items[i]);
        if (text_equal_nocase(file, name) ||
            (text_ends_nocase(file, name) && file[strlen(file) - strlen(name) - 1] == '_')) {
            return builder_format(&self->build, "%s", files->items[i]);
        }
    }
    report(self->build.findings, THAW_SEVERITY_WARNING, "missing-texture",
           IN_FILE(self->build.file),
           "textures[%" PRIu32 "] is FileDataID %" PRIu32 ", which no listfile names", index, id);
    return "";
}

static const char *find_texture(stager *self, uint32_t index) {
    const uint32_t type = self->root->textures.items[index].type;
    if (type != NAMED) {
        return replacement(self, index, type);
    }
    const char *path = own_path(self, index);
    const m2_file_ids *ids = &self->model->texture_ids;
    const uint32_t id = index < ids->count ? ids->items[index] : 0;
    return path ? path : id ? file_of_id(self, index, id) : "";
}

const char *stager_texture(stager *self, uint32_t texture) {
    if (!self->textures[texture]) {
        self->textures[texture] = find_texture(self, texture);
    }
    return self->textures[texture];
}
