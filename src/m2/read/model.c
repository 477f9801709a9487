/* Reads a model's own file, and then the companions that it calls for. */
#include "m2/read/reading.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/text.h"

enum {
    MAGIC_SIZE = 4,
    ROOT_AT = 8,                  /* after the magic and the version */
    ROOT_FIELDS_TO_SEQUENCES = 4, /* name, flags, global loops and those */
    SKIN_ARRAYS = 5,              /* that every skin starts with */
    LONG_SKIN_HEADER = 56,        /* with shadow batches */
};

/* Skins made by converters can lack the array that their model's version calls for. */
static bool has_shadow_batches(const m2_region *file) {
    reader in = m2_open_region(file, NULL);
    read_view(&in, MAGIC_SIZE);
    for (int i = 0; i < SKIN_ARRAYS; i++) {
        const uint32_t count = read_u32(&in), offset = read_u32(&in);
        if (count && offset < LONG_SKIN_HEADER) {
            return false;
        }
    }
    return file->contents.size >= LONG_SKIN_HEADER;
}

static bool decode_skin(m2_reading *self, const m2_region *file, m2_skin *skin) {
    record_type type = m2_skin_record;
    type.field_count -= !has_shadow_batches(file);
    skin->shadow_batches.version = self->model->version;
    reader in = m2_open_region(file, self->error);
    return reader_expect(&in, "SKIN", "an M2 skin") &&
           m2_decode(self, file, MAGIC_SIZE, &type, skin);
}

/* Gives a LIST_OF `count` zeroed items of `size` bytes, one for each file. */
static bool make_room(m2_reading *self, const char *files, uint32_t count, size_t size,
                      void *list) {
    if (count > LIMIT_M2_SKINS) {
        return FAIL(self->error, THAW_ERROR_LIMIT, IN_FILE(self->model->file),
                    "the model lists %" PRIu32 " %s; the most is %d", count, files, LIMIT_M2_SKINS);
    }
    const record_list room = {arena_alloc(&self->model->memory, count, size), count,
                              self->model->version};
    memcpy(list, &room, sizeof room);
    return room.items || fail_memory(self->error);
}

static bool read_skins(m2_reading *self) {
    m2_model *model = self->model;
    const uint32_t plain = model->root.skin_count, all = MAX_OF(plain, model->skin_ids.count);
    if (!make_room(self, "skins", plain, sizeof(m2_skin), &model->root.skins) ||
        !make_room(self, "LOD skins", all - plain, sizeof(m2_skin), &model->lod_skins)) {
        return false;
    }
    for (uint32_t i = 0; i < all; i++) {
        const bool lod = i >= plain;
        const uint32_t number = lod ? i - plain : i;
        m2_skin *skin = lod ? &model->lod_skins.items[number] : &model->root.skins.items[number];
        m2_region file;
        if (!m2_need_companion(self, lod ? M2_LOD_FILE : M2_SKIN_FILE, number,
                               m2_id_at(&model->skin_ids, i), &file) ||
            (file.contents.data && !decode_skin(self, &file, skin))) {
            return false;
        }
    }
    return true;
}

static bool decode_bone_file(m2_reading *self, const m2_region *file, m2_bone_file *out) {
    m2_found_chunks chunks = {0};
    reader in = m2_open_region(file, self->error);
    out->version = read_u32(&in);
    return m2_split_chunks(self, &in, &chunks) &&
           m2_take_list(self, &chunks, "BIDA", sizeof(uint16_t), &out->bones) &&
           m2_take_list(self, &chunks, "BOMT", sizeof(float), &out->matrices) &&
           m2_keep_chunks(self, &chunks, &out->chunks);
}

/* Before chunks nothing counts them, so the first one that is not there ends them. */
static bool read_bone_files(m2_reading *self) {
    m2_model *model = self->model;
    const uint32_t most = model->chunked ? model->bone_file_ids.count : LIMIT_M2_SKINS;
    if (!make_room(self, ".bone files", most, sizeof(m2_bone_file), &model->bone_files)) {
        return false;
    }
    for (uint32_t i = 0; i < model->bone_files.count; i++) {
        m2_region file;
        if (!(model->chunked ? m2_need_companion : m2_find_companion)(
                self, M2_BONE_FILE, i, m2_id_at(&model->bone_file_ids, i), &file)) {
            return false;
        }
        if (file.contents.data) {
            if (!decode_bone_file(self, &file, &model->bone_files.items[i])) {
                return false;
            }
        } else if (!model->chunked) {
            model->bone_files.count = i;
        }
    }
    return true;
}

/* A chunked model may have the flag and hold its physics itself. */
static bool read_physics(m2_reading *self, bool listed) {
    m2_model *model = self->model;
    const bool flagged = model->root.flags & M2_FLAG_PHYSICS;
    if (!listed && !flagged) {
        return true;
    }
    const bool needed = model->physics_id || (flagged && (listed || !model->chunked));
    m2_region file;
    if (!(needed ? m2_need_companion : m2_find_companion)(self, M2_PHYSICS_FILE, 0,
                                                          model->physics_id, &file)) {
        return false;
    }
    const bytes contents = file.contents;
    if (contents.data) {
        model->physics =
            (bytes){arena_copy(&model->memory, contents.data, contents.size), contents.size};
    }
    return !model->memory.failed || fail_memory(self->error);
}

static bool read_version(m2_reading *self, const m2_region *body) {
    m2_model *model = self->model;
    reader in = m2_open_region(body, self->error);
    reader_expect(&in, "MD20", "an M2 model");
    const size_t at = reader_tell(&in);
    model->version = read_u32(&in);
    if (!reader_ok(&in)) {
        return false;
    }
    const int oldest = model->chunked ? M2_WRATH : M2_VANILLA;
    if (model->version < (uint32_t)oldest || model->version > M2_LEGION) {
        return READER_FAIL(&in, at, THAW_ERROR_UNSUPPORTED,
                           "M2 version %" PRIu32 " is not implemented%s; %d to %d are",
                           model->version, model->chunked ? " in chunks" : "", oldest, M2_LEGION);
    }
    const thaw_m2_era found = m2_era_of(model->version, model->chunked);
    model->era = self->options.era ? self->options.era : found;
    if (m2_era_of(m2_era_version(model->era), false) != found) {
        return READER_FAIL(&in, at, THAW_ERROR_FORMAT,
                           "the model is for %s (version %" PRIu32 "), not for %s",
                           thaw_m2_era_name(found), model->version, thaw_m2_era_name(model->era));
    }
    return true;
}

static bool read_id(m2_reading *self, const m2_region *payload, uint32_t *id) {
    reader in = m2_open_region(payload, self->error);
    *id = read_u32(&in);
    return reader_ok(&in);
}

static bool read_skeleton(m2_reading *self, const m2_region *link, m2_root *parts) {
    uint32_t id;
    m2_region file;
    if (!read_id(self, link, &id) || !m2_need_companion(self, M2_SKELETON_FILE, 0, id, &file)) {
        return false;
    }
    if (!file.contents.data) {
        self->timing = NULL;
        return true;
    }
    return m2_decode_skeleton(self, &file, id, parts);
}

static bool read_root(m2_reading *self, const m2_region *body, const m2_region *skeleton_link) {
    m2_model *model = self->model;
    m2_root *parts = ARENA_NEW(&self->scratch, m2_root, 1);
    if (!parts) {
        return fail_memory(self->error);
    }
    if (skeleton_link) { /* which may leave the sequences to the root, and yet need them */
        record_type head = m2_root_record;
        head.field_count = ROOT_FIELDS_TO_SEQUENCES;
        if (!m2_decode(self, body, ROOT_AT, &head, &model->root) ||
            !read_skeleton(self, skeleton_link, parts)) {
            return false;
        }
    }
    if (!m2_decode(self, body, ROOT_AT, &m2_root_record, &model->root)) {
        return false;
    }
    m2_adopt_skeleton(model, parts);
    return m2_load_anims(self);
}

/* MD21 is nearly always the first chunk, but need not be. */
static bool unwrap(m2_reading *self, const m2_region *file, m2_found_chunks *chunks,
                   const m2_region **body) {
    const bool surely = m2_region_starts(file, "MD21");
    reader in = m2_open_region(file, surely ? self->error : NULL);
    const bool split = !m2_region_starts(file, "MD20") && m2_split_chunks(self, &in, chunks);
    const m2_region *payload = split ? m2_take_chunk(chunks, "MD21") : NULL;
    self->model->chunked = payload;
    *body = payload ? payload : file;
    return payload || !surely;
}

static bool read_model(m2_reading *self, const m2_region *file) {
    m2_model *model = self->model;
    m2_found_chunks chunks = {0};
    const m2_region *body;
    if (!unwrap(self, file, &chunks, &body) || !read_version(self, body)) {
        return false;
    }
    const m2_region *physics_link = m2_take_chunk(&chunks, "PFID");
    if (!m2_take_list(self, &chunks, "SFID", sizeof(uint32_t), &model->skin_ids) ||
        !m2_take_list(self, &chunks, "TXID", sizeof(uint32_t), &model->texture_ids) ||
        !m2_take_list(self, &chunks, "BFID", sizeof(uint32_t), &model->bone_file_ids) ||
        !m2_take_list(self, &chunks, "AFID", sizeof(m2_anim_id), &model->anim_ids) ||
        (physics_link && !read_id(self, physics_link, &model->physics_id)) ||
        !read_root(self, body, m2_take_chunk(&chunks, "SKID"))) {
        return false;
    }
    return (model->version < M2_WRATH || read_skins(self)) &&
           (model->era < THAW_M2_CATA ||
            (read_bone_files(self) && read_physics(self, physics_link))) &&
           m2_keep_chunks(self, &chunks, &model->chunks);
}

/* Starts an empty model of `era`, for the file that is given. */
static bool begin(m2_reading *self, const m2_region *file, thaw_m2_era era) {
    if (!thaw_m2_era_name(era)) {
        return FAIL(self->error, THAW_ERROR_ARGUMENT, NOWHERE, "%d is no era", (int)era);
    }
    if (file->contents.size > LIMIT_FILE_BYTES) {
        return FAIL(self->error, THAW_ERROR_LIMIT, IN_FILE(file->file),
                    "the file has more than %d bytes", LIMIT_FILE_BYTES);
    }
    if (!file->contents.size) {
        return FAIL(self->error, THAW_ERROR_TRUNCATED, AT_OFFSET(file->file, 0),
                    "the file is empty");
    }
    self->model = m2_new(era);
    if (!self->model) {
        return fail_memory(self->error);
    }
    self->model->file = file->file ? arena_text(&self->model->memory, file->file) : NULL;
    self->loaded = file->contents.size;
    self->timing = &self->model->root;
    return true;
}

static m2_model *finish(m2_reading *self, bool done) {
    arena_free(&self->scratch);
    if (!done) {
        m2_free(self->model);
    }
    return done ? self->model : NULL;
}

/* The path that the gateway has taken for `key`, which companions' names start from. */
static const char *path_taken(const gateway *files, file_key key, const loaded_file *file) {
    const char *listed = key.id ? gateway_path_of(files, key.id) : NULL;
    if (listed && (!key.path || text_equal_nocase(path_name(listed), path_name(file->name)))) {
        return listed;
    }
    return key.path ? key.path : path_name(file->name);
}

m2_model *m2_read(const gateway *files, file_key key, const m2_read_options *options,
                  thaw_error *error) {
    m2_reading self = {
        .files = files, .options = options ? *options : (m2_read_options){0}, .error = error};
    loaded_file loaded;
    if (!gateway_read(files, key, &self.scratch, &loaded, error)) {
        return finish(&self, false);
    }
    self.path = path_taken(files, key, &loaded);
    const m2_region file = {loaded.name, loaded.contents};
    const thaw_m2_era until_known = self.options.era ? self.options.era : THAW_M2_VANILLA;
    return finish(&self, begin(&self, &file, until_known) && read_model(&self, &file));
}

m2_model *m2_read_skin(const char *file, bytes contents, thaw_m2_era era, thaw_error *error) {
    const m2_region region = {file, contents};
    m2_reading self = {.error = error};
    if (era == THAW_M2_VANILLA || era == THAW_M2_TBC) {
        error_set(error, THAW_ERROR_ARGUMENT, IN_FILE(file), "%s has no .skin files",
                  thaw_m2_era_name(era));
        return NULL;
    }
    if (!era) {
        era = contents.size && has_shadow_batches(&region) ? THAW_M2_CATA : THAW_M2_WOTLK;
    }
    if (!begin(&self, &region, era)) {
        return finish(&self, false);
    }
    m2_root *root = &self.model->root;
    root->skin_count = 1;
    return finish(&self, make_room(&self, "skins", 1, sizeof(m2_skin), &root->skins) &&
                             decode_skin(&self, &region, root->skins.items));
}

m2_model *m2_read_skeleton(const char *file, bytes contents, thaw_error *error) {
    const m2_region region = {file, contents};
    m2_reading self = {.path = file ? file : "", .options.allow_partial = true, .error = error};
    return finish(&self, begin(&self, &region, THAW_M2_LEGION) &&
                             m2_decode_skeleton(&self, &region, 0, &self.model->root) &&
                             m2_load_anims(&self));
}
