/* M2 behind thaw_model. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/findings.h"
#include "base/limits.h"
#include "base/reader.h"
#include "base/text.h"
#include "m2/m2.h"
#include "model/m2_save.h"
#include "model/model.h"

_Static_assert(COUNT_OF((m2_scene_options){0}.textures) == THAW_TEXTURE_TYPES, "one for each");

typedef struct opened_m2 {
    m2_model *model;
    m2_scene_options looks;
} opened_m2;

static m2_model *m2_of(const thaw_model *model) {
    return ((const opened_m2 *)model->records)->model;
}

/* MD21 is nearly always the first chunk, but need not be. */
static bool is_chunked(bytes contents) {
    reader in = reader_open(NULL, contents, NULL);
    for (int i = 0; i < LIMIT_M2_CHUNKS && reader_ok(&in) && reader_left(&in) >= 4; i++) {
        if (memcmp(contents.data + in.at, "MD21", 4) == 0) {
            return true;
        }
        read_u32(&in);
        const uint32_t size = read_u32(&in);
        reader_seek(&in, (uint64_t)in.at + size);
    }
    return false;
}

static bool recognises(bytes contents) {
    return (contents.size >= 4 && memcmp(contents.data, "MD20", 4) == 0) || is_chunked(contents);
}

/* Shows one file at `member`, over everything else. Messages place it in `folder`. */
static bool mount_copy(gateway *files, const char *folder, const char *member, bytes contents,
                       thaw_error *error) {
    archive *holder = archive_new(folder, error);
    return gateway_mount(files, holder, error) && archive_put(holder, member, contents, error);
}

/* A model on disk goes by its bare name, with its own folder as the topmost of the game's. */
static bool mount_surroundings(thaw_model *model, const gateway *game, bytes contents,
                               thaw_error *error) {
    const span folder = path_folder(model->path);
    const char *name = folder.size ? arena_text_n(&model->memory, folder.data, folder.size) : ".";
    model->key.path = path_name(model->path);
    model->files = name || fail_memory(error) ? gateway_over(game, error) : NULL;
    return model->files && surroundings_open(model->path, NULL, &model->around, error) &&
           gateway_borrow(model->files, &model->around.files, error) &&
           mount_copy(model->files, name, model->key.path, contents, error);
}

/* Gives a file on disk a place of its own in the model's tree, where it hides no namesake. */
static const char *mount_texture(thaw_model *model, const thaw_model_texture *chosen,
                                 thaw_error *error) {
    arena scratch = {0};
    bytes contents;
    const char *member =
        arena_format(&model->memory, "type%" PRIu32 "/%s", chosen->type, path_name(chosen->path));
    const bool mounted = (member || fail_memory(error)) &&
                         file_read(chosen->path, &scratch, &contents, error) &&
                         mount_copy(model->files, "texture", member, contents, error);
    arena_free(&scratch);
    return mounted ? member : NULL;
}

static const char *find_texture(thaw_model *model, const thaw_model_texture *chosen,
                                thaw_error *error) {
    if (access(chosen->path, F_OK) == 0) {
        return mount_texture(model, chosen, error);
    }
    /* The game's tables name a skin without its folder, which is the model's. */
    const char *places[] = {
        arena_format(&model->memory, "%.*s/%s", SPAN_ARGS(path_folder(model->key.path)),
                     chosen->path),
        arena_text(&model->memory, chosen->path),
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!places[i] || vfs_has(gateway_tree(model->files), places[i])) {
            return places[i] || fail_memory(error) ? places[i] + (places[i][0] == '/') : NULL;
        }
    }
    error_set(error, THAW_ERROR_NOT_FOUND, IN_FILE(chosen->path),
              "no such texture, on disk, around the model or in the game's data");
    return NULL;
}

static bool take_looks(thaw_model *model, const thaw_model_desc *desc, m2_scene_options *looks,
                       thaw_error *error) {
    looks->files = model->files;
    for (size_t i = 0; i < desc->texture_count; i++) {
        const thaw_model_texture *chosen = &desc->textures[i];
        if (!chosen->type || chosen->type >= THAW_TEXTURE_TYPES || !chosen->path) {
            return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                        "a chosen texture needs a path and a type from 1 to %d",
                        THAW_TEXTURE_TYPES - 1);
        }
        looks->textures[chosen->type] = find_texture(model, chosen, error);
        if (!looks->textures[chosen->type]) {
            return false;
        }
    }
    if (desc->geoset_count) {
        looks->geosets =
            arena_copy(&model->memory, desc->geosets, desc->geoset_count * sizeof *desc->geosets);
        looks->geoset_count = desc->geoset_count;
    }
    return !model->memory.failed || fail_memory(error);
}

static m2_model *read_m2(const thaw_model *model, thaw_findings *findings, thaw_error *error) {
    const m2_read_options options = {.allow_partial = true, .findings = findings};
    return m2_read(model->files, model->key, &options, error);
}

/* A model can be looked at without a companion, but a client cannot load it. */
static m2_model *read_for_checking(const thaw_model *model, thaw_findings *findings,
                                   thaw_error *error) {
    thaw_findings *found = thaw_findings_new();
    m2_model *read = found || fail_memory(error) ? read_m2(model, found, error) : NULL;
    for (size_t i = 0; i < thaw_findings_count(found); i++) {
        const thaw_finding *one = thaw_findings_get(found, i);
        const bool is_missing = strcmp(one->code, "missing-companion") == 0;
        report_again(findings, is_missing ? THAW_SEVERITY_ERROR : one->severity, one);
    }
    thaw_findings_free(found);
    return read;
}

static bool open_m2(thaw_model *model, const thaw_model_desc *desc, bytes contents,
                    thaw_error *error) {
    if (desc->anim_count) {
        return FAIL(error, THAW_ERROR_ARGUMENT, IN_FILE(desc->path),
                    "only an M3 takes .m3a files; an M2 finds its own .anim files");
    }
    opened_m2 *opened = ARENA_NEW(&model->memory, opened_m2, 1);
    model->records = opened;
    const bool names_ids = memcmp(contents.data, "MD20", 4) != 0, is_in_game = model->files != NULL;
    if (!(opened || fail_memory(error)) ||
        !(model->files || mount_surroundings(model, desc->files, contents, error)) ||
        (names_ids && !gateway_adopt_listfile(model->files, error))) {
        return false;
    }
    opened->model =
        (model->for_checking ? read_for_checking : read_m2)(model, desc->findings, error);
    if (opened->model) {
        opened->model->file = model->path;
    }
    const bool is_open = opened->model && take_looks(model, desc, &opened->looks, error);
    opened->looks.game_path = is_in_game ? model->key.path : NULL;
    return is_open;
}

static void close_m2(thaw_model *model) {
    m2_free(m2_of(model));
}

static json_t *info(const thaw_model *model) {
    return m2_info(m2_of(model), model->files);
}

static json_t *dump(const thaw_model *model) {
    return m2_dump(m2_of(model), model->files);
}

/* As exporters name a texture that they have no path for: "ID.blp", or "MODEL_ID.blp". */
static bool has_by_number(const thaw_model *model, const vfs *files, uint32_t id) {
    const char *path = model->key.path;
    char bare[LIMIT_PATH_BYTES], joined[LIMIT_PATH_BYTES];
    snprintf(bare, sizeof bare, "%" PRIu32 ".blp", id);
    snprintf(joined, sizeof joined, "%.*s_%" PRIu32 ".blp", (int)(path_extension(path) - path),
             path, id);
    return vfs_has(files, bare) || vfs_has(files, joined);
}

static void check_texture(const thaw_model *model, uint32_t number, const vfs *files,
                          thaw_findings *findings) {
    const m2_texture *texture = &m2_of(model)->root.textures.items[number];
    const uint32_t id = m2_id_at(&m2_of(model)->texture_ids, number);
    char own[LIMIT_PATH_BYTES];
    snprintf(own, sizeof own, "%.*s", (int)texture->path.count,
             texture->path.count ? texture->path.items : "");
    const char *path = *own ? own : gateway_path_of(model->files, id);
    if (path && !texture->type && !vfs_has(files, path)) {
        report(findings, THAW_SEVERITY_WARNING, "missing-texture", IN_FILE(model->path),
               "textures[%" PRIu32 "] names \"%s\", which was not found", number, path);
    } else if (!path && id && !has_by_number(model, files, id)) {
        report(findings, THAW_SEVERITY_WARNING, "missing-texture", IN_FILE(model->path),
               "textures[%" PRIu32 "] is FileDataID %" PRIu32 ", which no listfile names", number,
               id);
    }
}

static bool check(const thaw_model *model, const vfs *files, thaw_findings *findings,
                  thaw_error *error) {
    thaw_error fault = {0};
    if (!m2_validate(m2_of(model), findings, &fault) && fault.code == THAW_ERROR_MEMORY) {
        return fail_memory(error);
    }
    for (uint32_t i = 0; i < m2_of(model)->root.textures.count; i++) {
        check_texture(model, i, files, findings);
    }
    return true;
}

static scene *make_scene(const thaw_model *model, thaw_findings *findings, thaw_error *error) {
    const opened_m2 *opened = model->records;
    return m2_to_scene(opened->model, &opened->looks, findings, error);
}

static json_t *save(const thaw_convert_desc *desc, thaw_error *error) {
    return m2_save(m2_of(desc->model), desc, error);
}

static bool equal(const thaw_model *a, const thaw_model *b, thaw_findings *findings) {
    return m2_equal(m2_of(a), m2_of(b), findings);
}

const model_format m2_format = {
    .name = "M2",
    .recognises = recognises,
    .open = open_m2,
    .close = close_m2,
    .info = info,
    .dump = dump,
    .check = check,
    .make_scene = make_scene,
    .save = save,
    .equal = equal,
};
