/* Finds a model's companions, and sorts out which .anim file each sequence reads. */
#include "m2/read/reading.h"

#include <inttypes.h>

#include "base/findings.h"
#include "base/limits.h"
#include "base/table.h"

static bool has_room(m2_reading *self, uint64_t more) {
    return self->loaded + more <= LIMIT_MODEL_BYTES ||
           FAIL(self->error, THAW_ERROR_LIMIT, IN_FILE(self->model->file),
                "the model's files come to more than %d bytes", LIMIT_MODEL_BYTES);
}

static bool try_file(m2_reading *self, const char *path, m2_region *out) {
    thaw_error cause;
    loaded_file file;
    if (!path || !self->files || out->contents.data) {
        return true;
    }
    /* Asking costs a second search, so only a model that is already huge does. */
    if (self->loaded > LIMIT_MODEL_BYTES / 4 &&
        !has_room(self, vfs_size(gateway_tree(self->files), path))) {
        return false;
    }
    if (!gateway_read(self->files, (file_key){path}, &self->scratch, &file, &cause)) {
        if (cause.code != THAW_ERROR_NOT_FOUND) {
            return FAIL(self->error, cause.code, error_place(&cause), "%s", cause.message);
        }
        return true;
    }
    *out = (m2_region){file.name, file.contents};
    self->loaded += file.contents.size;
    return has_room(self, 0);
}

bool m2_find_companion(m2_reading *self, m2_companion kind, uint32_t number, uint32_t id,
                       m2_region *out) {
    *out = (m2_region){0};
    const char *by_rule = m2_companion_path(&self->scratch, self->path, kind, number);
    const char *by_number = NULL, *by_stem = NULL; /* as tools with no listfile export them */
    if (id && by_rule) {
        const int folder = (int)(path_name(self->path) - self->path);
        const int stem = (int)(strlen(self->path) - strlen(path_extension(self->path)));
        by_number = arena_format(&self->scratch, "%.*s%" PRIu32 "%s", folder, self->path, id,
                                 path_extension(by_rule));
        if (kind == M2_SKIN_FILE && number == 0) {
            by_stem = arena_format(&self->scratch, "%.*s.skin", stem, self->path);
        }
    }
    if (self->scratch.failed) {
        return fail_memory(self->error);
    }
    return try_file(self, id ? gateway_path_of(self->files, id) : NULL, out) &&
           try_file(self, by_rule, out) && try_file(self, by_number, out) &&
           try_file(self, by_stem, out) &&
           try_file(self, by_number ? path_name(by_number) : NULL, out);
}

bool m2_need_companion(m2_reading *self, m2_companion kind, uint32_t number, uint32_t id,
                       m2_region *out) {
    if (!m2_find_companion(self, kind, number, id, out)) {
        return false;
    }
    if (out->contents.data) {
        return true;
    }
    arena *memory = &self->model->memory;
    const char *listed = id ? gateway_path_of(self->files, id) : NULL;
    const char *path =
        listed ? arena_text(memory, listed) : m2_companion_path(memory, self->path, kind, number);
    const char *aside = id ? arena_format(&self->scratch, " (FileDataID %" PRIu32 ")", id) : "";
    if (!path || !aside || !ARRAY_PUSH(memory, &self->model->missing, path)) {
        return fail_memory(self->error);
    }
    thaw_error cause;
    error_set(self->options.allow_partial ? &cause : self->error, THAW_ERROR_NOT_FOUND,
              IN_FILE(self->model->file), "its companion %s%s is missing", path, aside);
    if (self->options.allow_partial) {
        report_error(self->options.findings, THAW_SEVERITY_WARNING, "missing-companion", &cause);
    }
    return self->options.allow_partial;
}

typedef struct anim_file {
    uint32_t id;
    bool sought;
    m2_region keys[M2_KEY_SETS];
} anim_file;

typedef struct anim_index {
    text_table numbers; /* each m2_anim_number, as four bytes */
    anim_file *files;
} anim_index;

static anim_file *anim_entry(m2_reading *self, anim_index *index, uint32_t number) {
    const uint32_t entry =
        table_add(&index->numbers, &self->scratch, (span){(const char *)&number, sizeof number});
    return entry == NO_ENTRY ? NULL : &index->files[entry];
}

/* Descriptions disagree on the flag that marks chunked files, so their first tag decides. */
static bool split_anim(m2_reading *self, const m2_region *file, m2_region *keys) {
    static const char *const tags[M2_KEY_SETS] = {"AFM2", "AFSA", "AFSB"};
    bool chunked = false;
    for (int set = 0; set < M2_KEY_SETS; set++) {
        chunked |= m2_region_starts(file, tags[set]);
        keys[set] = *file;
    }
    if (!chunked) {
        return true;
    }
    self->model->chunked_anims = true;
    m2_found_chunks chunks = {0};
    reader in = m2_open_region(file, self->error);
    if (!m2_split_chunks(self, &in, &chunks)) {
        return false;
    }
    for (int set = 0; set < M2_KEY_SETS; set++) {
        const m2_region *payload = m2_take_chunk(&chunks, tags[set]);
        keys[set] = payload ? *payload : (m2_region){file->file, {file->contents.data, 0}};
    }
    for (uint32_t i = 0; i < chunks.count; i++) {
        if (!chunks.items[i].decoded) {
            report(self->options.findings, THAW_SEVERITY_WARNING, "unknown-record",
                   AT_OFFSET(file->file, chunks.items[i].payload.start),
                   "chunk %s of an .anim file is not kept", chunks.items[i].tag);
        }
    }
    return true;
}

static const m2_region *load_anim(m2_reading *self, anim_index *index, const m2_sequence *owner) {
    const uint32_t number = m2_anim_number(owner->id, owner->variation);
    anim_file *anim = anim_entry(self, index, number);
    if (!anim) {
        fail_memory(self->error);
        return NULL;
    }
    m2_region file;
    if (!anim->sought && !(m2_need_companion(self, M2_ANIM_FILE, number, anim->id, &file) &&
                           split_anim(self, &file, anim->keys))) {
        return NULL;
    }
    anim->sought = true;
    return anim->keys;
}

bool m2_load_anims(m2_reading *self) {
    const m2_model *model = self->model;
    if (self->anims || !self->timing || model->version < M2_WRATH) {
        return true;
    }
    const uint32_t count = self->timing->sequences.count;
    if (MAX_OF(count, model->anim_ids.count) > LIMIT_M2_SEQUENCES) {
        return FAIL(self->error, THAW_ERROR_LIMIT, IN_FILE(model->file),
                    "the model lists more than %d sequences", LIMIT_M2_SEQUENCES);
    }
    anim_index index = {.files =
                            ARENA_NEW(&self->scratch, anim_file, count + model->anim_ids.count)};
    self->anims = ARENA_NEW(&self->scratch, const m2_region *, count);
    if (!index.files || !self->anims) {
        return fail_memory(self->error);
    }
    for (uint32_t i = 0; i < model->anim_ids.count; i++) {
        const m2_anim_id *listed = &model->anim_ids.items[i];
        anim_file *anim = anim_entry(self, &index, m2_anim_number(listed->id, listed->variation));
        if (!anim) {
            return fail_memory(self->error);
        }
        anim->id = anim->id ? anim->id : listed->file;
    }
    for (uint32_t i = 0; i < count; i++) {
        const m2_sequence *owner = m2_anim_owner(self->timing, i);
        self->anims[i] = owner ? load_anim(self, &index, owner) : NULL;
        if (owner && !self->anims[i]) {
            return false;
        }
    }
    return true;
}
