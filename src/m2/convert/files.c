/* The files around a model: chunks, companions, and FileDataIDs to and from paths.
 *
 * An id comes only from the gateway's list. Where that has none, the id is 0. */
#include "m2/companions.h"
#include "m2/convert/conversion.h"

enum {
    FLAGS_CHUNKED_ANIMS = 0x2000 | 0x200000
};

/* Sets a LIST_OF(char) that is empty. False if it stays so although there is an id. */
static bool name_by_id(m2_conversion *job, void *member, uint32_t id) {
    record_list text;
    memcpy(&text, member, sizeof text);
    if (!id || (text.count && *(const char *)text.items)) {
        return true;
    }
    const char *path = gateway_path_of(job->files, id);
    if (!path || !m2_new_list(job, &text, (uint32_t)strlen(path) + 1, 1)) {
        return false;
    }
    char *letters = text.items;
    for (size_t i = 0; path[i]; i++) {
        letters[i] = (char)(path[i] == '/' ? '\\' : path[i]);
    }
    memcpy(member, &text, sizeof text);
    return true;
}

/* Textures have had ids only since Battle for Azeroth. */
static void name_textures(m2_conversion *job) {
    m2_model *model = job->model;
    for (uint32_t i = 0; i < model->root.textures.count; i++) {
        m2_texture *texture = &model->root.textures.items[i];
        if (!name_by_id(job, &texture->path, m2_id_at(&model->texture_ids, i))) {
            /* A file cannot tell Legion from what followed, so its own era may mean either. */
            (job->era == model->era ? m2_restate : m2_lose)(
                job, "lost-texture", "texture_ids",
                "the target finds textures by path, and no listfile gives one for an id");
        }
    }
}

/* RPID and GPID have an id for each particle. */
static void name_particle_models(m2_conversion *job, const m2_chunk *chunk) {
    const bool of_child = strcmp(chunk->tag, "RPID") == 0;
    if (!of_child && strcmp(chunk->tag, "GPID") != 0) {
        return;
    }
    const m2_root *root = &job->model->root;
    for (size_t i = 0; i < MIN_OF(root->particles.count, chunk->contents.size / 4); i++) {
        m2_particle *particle = &root->particles.items[i];
        uint32_t id;
        memcpy(&id, chunk->contents.data + 4 * i, sizeof id);
        void *path = of_child ? (void *)&particle->child_emitter_path : &particle->model_path;
        if (!name_by_id(job, path, id)) {
            (job->era == job->model->era ? m2_restate : m2_lose)(
                job, "lost-particle-model", "chunks",
                "the target finds a particle's model by path, and no listfile gives one");
        }
    }
}

static void drop_chunks(m2_conversion *job, m2_chunks *chunks, const char *path) {
    arena *memory = &job->model->memory;
    const char *tags = "";
    for (uint32_t i = 0; tags && i < chunks->count; i++) {
        if (chunks->items[i].contents.size && !strstr(tags, chunks->items[i].tag)) {
            tags = arena_format(memory, "%s %s", tags, chunks->items[i].tag);
        }
    }
    *chunks = (m2_chunks){0};
    const char *reason =
        tags && tags[0] ? arena_format(memory, "the target has no chunks; dropped:%s", tags) : NULL;
    if (reason) {
        m2_lose(job, "lost-chunks", path, reason);
    }
}

static void drop_ids(m2_conversion *job, m2_file_ids *ids, const char *path) {
    for (uint32_t i = 0; i < ids->count; i++) {
        if (ids->items[i]) {
            m2_restate(job, "lost-file-ids", path, "the target finds files by path");
        }
    }
    M2_CLEAR(*ids);
}

static void merge_skeleton(m2_conversion *job) {
    m2_skeleton *skeleton = job->model->skeleton;
    if (skeleton) {
        m2_restate(job, "lost-skeleton-file", "skeleton", "its records now lie in the model");
        drop_chunks(job, &skeleton->chunks, "skeleton.chunks");
    }
    job->model->skeleton = NULL;
}

static void unwrap(m2_conversion *job) {
    m2_model *model = job->model;
    drop_chunks(job, &model->chunks, "chunks");
    merge_skeleton(job);
    if (model->lod_skins.count) {
        m2_lose(job, "lost-skins", "lod_skins", "the target has no skins for distant models");
    }
    M2_CLEAR(model->lod_skins);
    drop_ids(job, &model->skin_ids, "skin_ids");
    drop_ids(job, &model->texture_ids, "texture_ids");
    drop_ids(job, &model->bone_file_ids, "bone_file_ids");
    if (model->anim_ids.count) {
        m2_restate(job, "lost-file-ids", "anim_ids", "the target finds files by path");
    }
    if (model->physics_id) {
        m2_restate(job, "lost-file-ids", "physics_id", "the target finds files by path");
    }
    M2_CLEAR(model->anim_ids);
    model->physics_id = 0;
}

static uint32_t companion_id(m2_conversion *job, m2_companion kind, uint32_t number,
                             const char *list) {
    m2_model *model = job->model;
    const char *path =
        model->file ? m2_companion_path(&model->memory, model->file, kind, number) : NULL;
    /* The model's name can start with the folder or archive that it was found in. */
    uint32_t id = 0;
    for (const char *tail = path; tail && !id; tail = strpbrk(tail, "/\\:")) {
        tail += strspn(tail, "/\\:");
        id = gateway_id_of(job->files, tail);
    }
    if (!id) {
        m2_restate(job, "no-file-id", list,
                   "the target finds files by id, and no listfile gives one; 0 stands in");
    }
    return id;
}

static void number_files(m2_conversion *job, m2_file_ids *ids, const char *list, m2_companion kind,
                         uint32_t count) {
    M2_NEW_LIST(job, ids, count);
    for (uint32_t i = 0; i < ids->count; i++) {
        ids->items[i] = companion_id(job, kind, i, list);
    }
}

static void number_anims(m2_conversion *job) {
    m2_model *model = job->model;
    const uint32_t count = job->from >= M2_WRATH ? model->root.sequences.count : 0;
    if (!M2_NEW_LIST(job, &model->anim_ids, count)) {
        return;
    }
    model->anim_ids.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const m2_sequence *sequence = &model->root.sequences.items[i];
        if (m2_owns_anim(sequence)) {
            const uint32_t number = m2_anim_number(sequence->id, sequence->variation);
            model->anim_ids.items[model->anim_ids.count++] =
                (m2_anim_id){sequence->id, sequence->variation,
                             companion_id(job, M2_ANIM_FILE, number, "anim_ids")};
        }
    }
}

static void wrap(m2_conversion *job) {
    m2_model *model = job->model;
    number_files(job, &model->skin_ids, "skin_ids", M2_SKIN_FILE, model->root.skins.count);
    number_files(job, &model->bone_file_ids, "bone_file_ids", M2_BONE_FILE,
                 model->bone_files.count);
    number_anims(job);
    if (model->physics.size) {
        model->physics_id = companion_id(job, M2_PHYSICS_FILE, 0, "physics_id");
    }
    if (model->era >= THAW_M2_LEGION) {
        static const char *const gained[] = {"chunked", "skin_ids", "bone_file_ids", "anim_ids",
                                             "physics_id"};
        for (size_t i = 0; i < COUNT_OF(gained); i++) {
            m2_restate(job, "lost-on-return", gained[i], "a conversion back keeps the chunks");
        }
    }
}

/* Paths stay: they cost nothing, and serve where an id is 0. */
static void number_textures(m2_conversion *job) {
    m2_model *model = job->model;
    const uint32_t count = model->root.textures.count;
    if (model->texture_ids.count || !M2_NEW_LIST(job, &model->texture_ids, count)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const m2_texture *texture = &model->root.textures.items[i];
        if (texture->type || !texture->path.count || !texture->path.items[0]) {
            continue;
        }
        const char *path = arena_text_n(&model->memory, texture->path.items, texture->path.count);
        model->texture_ids.items[i] = path ? gateway_id_of(job->files, path) : 0;
        if (!model->texture_ids.items[i]) {
            m2_restate(job, "no-file-id", "texture_ids",
                       "no listfile gives a texture's id; it keeps its path, and 0 stands in");
        } else if (model->era == THAW_M2_LEGION) {
            m2_restate(job, "lost-on-return", "texture_ids", "a conversion back keeps the ids");
        }
    }
}

/* Cataclysm to Warlords share a layout, so there the files stay even if the client ignores them. */
static void fit_extras(m2_conversion *job) {
    m2_model *model = job->model;
    if (model->physics.size && job->era < MIN_OF(model->era, THAW_M2_MOP)) {
        m2_lose(job, "lost-physics", "physics", "physics came with Mists");
    }
    if (model->bone_files.count && job->era < MIN_OF(model->era, THAW_M2_WOD)) {
        m2_lose(job, "lost-face-poses", "bone_files", "these came with Warlords");
    }
    if (job->era < THAW_M2_CATA) {
        M2_CLEAR(model->physics);
        M2_CLEAR(model->bone_files);
    }
    /* Outside chunks the flag calls for a file, and before Cataclysm it meant nothing. */
    const bool flag_changes = m2_rises_to(job, M2_CATA) || m2_falls_below(job, M2_CATA) ||
                              (model->chunked && job->era < THAW_M2_LEGION);
    if (flag_changes && !model->physics.size) {
        model->root.flags &= ~(uint32_t)M2_FLAG_PHYSICS;
    }
}

void m2_convert_files(m2_conversion *job) {
    m2_model *model = job->model;
    if (job->era < THAW_M2_BFA) {
        name_textures(job);
        for (uint32_t i = 0; i < model->chunks.count; i++) {
            name_particle_models(job, &model->chunks.items[i]);
        }
    }
    if (job->era == model->era) {
        return;
    }
    fit_extras(job);
    if (model->chunked != (job->era >= THAW_M2_LEGION)) {
        (model->chunked ? unwrap : wrap)(job);
        model->chunked = !model->chunked;
        model->chunked_anims = false;
        model->root.flags &= ~(uint32_t)FLAGS_CHUNKED_ANIMS;
    }
    if (job->era >= THAW_M2_BFA && model->era < THAW_M2_BFA) {
        number_textures(job);
    }
}
