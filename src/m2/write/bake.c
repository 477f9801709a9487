/* Baking a model into its era's set of files. */
#include "m2/m2.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "m2/timeline.h"
#include "m2/write/encode.h"

typedef struct anim_file {
    uint32_t number, id;
    writer sections[M2_KEY_SETS];
} anim_file;

typedef struct bakery {
    const m2_model *model;
    const char *path;
    arena *memory; /* the caller's, for the files */
    m2_files files;
    thaw_error *error;

    arena scratch;
    ARRAY(anim_file) anims; /* by number */
    m2_encoding encoding;
} bakery;

static int by_number(const void *a, const void *b) {
    const uint32_t left = ((const anim_file *)a)->number;
    const uint32_t right = ((const anim_file *)b)->number;
    return (left > right) - (left < right);
}

static anim_file *find_anim(const bakery *bake, uint16_t id, uint16_t variation) {
    const anim_file wanted = {m2_anim_number(id, variation)};
    return bsearch(&wanted, bake->anims.items, bake->anims.count, sizeof wanted, by_number);
}

static bool plan_anims(bakery *bake) {
    const m2_model *model = bake->model;
    const uint32_t count = model->version >= M2_WRATH ? model->root.sequences.count : 0;
    anim_file *anims = bake->anims.items = ARENA_NEW(&bake->scratch, anim_file, count);
    m2_key_home *homes = ARENA_NEW(&bake->scratch, m2_key_home, count);
    bake->encoding = (m2_encoding){model, homes};
    if (!anims || !homes) {
        return fail_memory(bake->error);
    }
    size_t owners = 0;
    for (uint32_t i = 0; i < count; i++) {
        const m2_sequence *sequence = &model->root.sequences.items[i];
        if (m2_owns_anim(sequence)) {
            anims[owners++].number = m2_anim_number(sequence->id, sequence->variation);
        }
    }
    qsort(anims, owners, sizeof *anims, by_number);
    for (size_t i = 0; i < owners; i++) {
        if (i == 0 || anims[i].number != anims[i - 1].number) {
            anims[bake->anims.count++].number = anims[i].number;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const m2_sequence *owner = m2_anim_owner(&model->root, i);
        homes[i] =
            (m2_key_home){owner ? find_anim(bake, owner->id, owner->variation)->sections : NULL,
                          m2_sequence_target(model, i)};
    }
    for (uint32_t i = 0; i < model->anim_ids.count; i++) {
        const m2_anim_id entry = model->anim_ids.items[i];
        anim_file *anim = find_anim(bake, entry.id, entry.variation);
        if (anim && !anim->id) {
            anim->id = entry.file;
        }
    }
    return true;
}

/* Uses `contents` up. A NULL path means that memory ran out. */
static bool add_file(bakery *bake, const char *path, uint32_t id, writer contents) {
    const m2_file file = {
        path, id, {arena_copy(bake->memory, contents.data, contents.size), contents.size}};
    const bool whole = path && file.contents.data && !contents.failed;
    writer_free(&contents);
    if (!whole || !ARRAY_PUSH(bake->memory, &bake->files, file)) {
        return fail_memory(bake->error);
    }
    return file.contents.size <= LIMIT_FILE_BYTES ||
           FAIL(bake->error, THAW_ERROR_LIMIT, IN_FILE(path),
                "would be larger than the limit of %d MiB", LIMIT_FILE_BYTES >> 20);
}

static bool add_companion(bakery *bake, m2_companion kind, uint32_t number, uint32_t id,
                          writer contents) {
    const char *path = m2_companion_path(bake->memory, bake->path, kind, number);
    return add_file(bake, path, id, contents) &&
           (!text_equal_nocase(path, bake->path) ||
            FAIL(bake->error, THAW_ERROR_ARGUMENT, IN_FILE(path),
                 "one of the model's companions needs this name; end the model's in .m2"));
}

static bool add_skins(bakery *bake) {
    const m2_model *model = bake->model;
    const uint32_t count = model->root.skins.count;
    bool done = true;
    for (uint32_t i = 0; done && i < count; i++) {
        done = add_companion(bake, M2_SKIN_FILE, i, m2_id_at(&model->skin_ids, i),
                             m2_encode_skin(&bake->encoding, &model->root.skins.items[i]));
    }
    for (uint32_t i = 0; done && i < model->lod_skins.count; i++) {
        done = add_companion(bake, M2_LOD_FILE, i, m2_id_at(&model->skin_ids, count + i),
                             m2_encode_skin(&bake->encoding, &model->lod_skins.items[i]));
    }
    return done;
}

static bool add_skeleton(bakery *bake, m2_companion kind, const m2_skeleton *skeleton) {
    return !skeleton || add_companion(bake, kind, 0, skeleton->file_id,
                                      m2_encode_skeleton(&bake->encoding, skeleton));
}

static bool add_companions(bakery *bake) {
    const m2_model *model = bake->model;
    const m2_skeleton *skeleton = model->skeleton;
    bool done = add_skins(bake) && add_skeleton(bake, M2_SKELETON_FILE, skeleton) &&
                add_skeleton(bake, M2_PARENT_SKELETON_FILE, skeleton ? skeleton->parent : NULL);
    /* Only now have the model and its skeletons handed over all their keys. */
    for (uint32_t i = 0; done && i < bake->anims.count; i++) {
        anim_file *anim = &bake->anims.items[i];
        done = add_companion(bake, M2_ANIM_FILE, anim->number, anim->id,
                             m2_encode_anim(model, anim->sections));
    }
    for (uint32_t i = 0; done && i < model->bone_files.count; i++) {
        done = add_companion(bake, M2_BONE_FILE, i, m2_id_at(&model->bone_file_ids, i),
                             m2_encode_bone_file(&bake->encoding, &model->bone_files.items[i]));
    }
    if (done && model->physics.size) {
        writer physics = {0};
        write_bytes(&physics, model->physics.data, model->physics.size);
        done = add_companion(bake, M2_PHYSICS_FILE, 0, model->physics_id, physics);
    }
    return done;
}

static bool refuse_partial(const m2_model *model, thaw_error *error) {
    const text_list *missing = &model->missing;
    const uint32_t named = MIN_OF(missing->count, 4);
    writer names = {0};
    for (uint32_t i = 0; i < named; i++) {
        write_format(&names, "%s%s", i ? ", " : "", missing->items[i]);
    }
    if (missing->count > named) {
        write_format(&names, " and %u more", missing->count - named);
    }
    if (writer_ok(&names, error)) {
        error_set(error, THAW_ERROR_NOT_FOUND, IN_FILE(model->file),
                  "a partial model cannot be written: it lacks %.*s", (int)names.size,
                  (const char *)names.data);
    }
    writer_free(&names);
    return false;
}

/* The member, if any, whose files nothing in the model's own file could lead a reader to. */
static const char *unreachable_companion(const m2_model *model) {
    if (model->chunked) {
        return NULL;
    }
    if (model->skeleton || model->lod_skins.count) {
        return model->skeleton ? "skeleton" : "lod_skins";
    }
    const bool late = model->version >= M2_CATA;
    if (model->physics.size && !(late && model->root.flags & M2_FLAG_PHYSICS)) {
        return "physics";
    }
    return model->bone_files.count && !late ? "bone_files" : NULL;
}

bool m2_bake(const m2_model *model, const char *path, arena *memory, m2_files *out,
             thaw_error *error) {
    if (model->missing.count) {
        return refuse_partial(model, error);
    }
    if (!m2_validate(model, NULL, error)) {
        return false;
    }
    const char *unreachable = unreachable_companion(model);
    if (unreachable) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(model->file),
                    "%s: a model of this era and these flags cannot have that", unreachable);
    }
    bakery bake = {.model = model, .path = path, .memory = memory, .error = error};
    const bool done =
        plan_anims(&bake) &&
        add_file(&bake, arena_text(memory, path), 0, m2_encode_model(&bake.encoding)) &&
        (model->version < M2_WRATH || add_companions(&bake));
    for (uint32_t i = 0; i < bake.anims.count; i++) {
        for (int section = 0; section < M2_KEY_SETS; section++) {
            writer_free(&bake.anims.items[i].sections[section]);
        }
    }
    arena_free(&bake.scratch);
    *out = done ? bake.files : (m2_files){0};
    return done;
}

bool m2_write_files(const m2_files *files, arena *memory, thaw_error *error) {
    file_entry *entries = ARENA_NEW(memory, file_entry, files->count);
    if (!entries) {
        return fail_memory(error);
    }
    for (uint32_t i = 0; i < files->count; i++) {
        entries[i] = (file_entry){files->items[i].path, files->items[i].contents};
    }
    return file_write_set(entries, files->count, error);
}

bool m2_write(const m2_model *model, const char *path, thaw_error *error) {
    arena memory = {0};
    m2_files files = {0};
    const bool done =
        m2_bake(model, path, &memory, &files, error) && m2_write_files(&files, &memory, error);
    arena_free(&memory);
    return done;
}
