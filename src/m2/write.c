/* Baking a model into its era's set of files. */
#include "m2/m2.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "m2/companions.h"
#include "m2/timeline.h"
#include "m2/write_image.h"

typedef enum anim_section {
    ROOT_KEYS,
    ATTACHMENT_KEYS,
    BONE_KEYS,
    SECTION_COUNT
} anim_section;

typedef struct anim_file {
    uint32_t number, id;
    writer sections[SECTION_COUNT];
} anim_file;

typedef struct bakery {
    const m2_model *model;
    const char *path;
    arena *memory; /* the caller's, for the files */
    m2_files files;
    thaw_error *error;

    arena scratch;
    ARRAY(anim_file) anims; /* by number */
    m2_key_home *homes;     /* one for each sequence */
} bakery;

static const field identity_fields[] = {
    FIELD(m2_skeleton, flags, FIELD_U32),
    FIELD(m2_skeleton, name, FIELD_REFERENCE, .record = &char_record),
};
static const field sequence_part_fields[] = {
    FIELD(m2_root, global_loops, FIELD_REFERENCE, .record = &u32_record),
    FIELD(m2_root, sequences, FIELD_REFERENCE, .record = &m2_sequence_record),
    FIELD(m2_root, sequence_lookup, FIELD_REFERENCE, .record = &i16_record),
};
static const field bone_part_fields[] = {
    FIELD(m2_root, bones, FIELD_REFERENCE, .record = &m2_bone_record),
    FIELD(m2_root, key_bone_lookup, FIELD_REFERENCE, .record = &i16_record),
};
static const field attachment_part_fields[] = {
    FIELD(m2_root, attachments, FIELD_REFERENCE, .record = &m2_attachment_record),
    FIELD(m2_root, attachment_lookup, FIELD_REFERENCE, .record = &i16_record),
};

static const struct skeleton_part {
    const char *tag;
    record_type record;
    size_t padding;
    anim_section section;
} skeleton_parts[] = {
    {"SKS1", {RECORD(m2_root, sequence_part_fields)}, 8, ROOT_KEYS},
    {"SKB1", {RECORD(m2_root, bone_part_fields)}, 0, BONE_KEYS},
    {"SKA1", {RECORD(m2_root, attachment_part_fields)}, 0, ATTACHMENT_KEYS},
};

static bool stands_for(const m2_chunk *chunk, const char *tag) {
    return !chunk->contents.size && memcmp(chunk->tag, tag, 4) == 0;
}

static bool has_place(const m2_chunks *chunks, const char *tag) {
    for (uint32_t i = 0; i < chunks->count; i++) {
        if (stands_for(&chunks->items[i], tag)) {
            return true;
        }
    }
    return false;
}

static bool in_skeleton(const m2_model *model, const char *tag) {
    const m2_skeleton *own = model->skeleton;
    return own &&
           (has_place(&own->chunks, tag) || (own->parent && has_place(&own->parent->chunks, tag)));
}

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
    bake->homes = ARENA_NEW(&bake->scratch, m2_key_home, count);
    if (!anims || !bake->homes) {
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
        bake->homes[i] =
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

static void write_image(const bakery *bake, writer *out, const record_type *type, const void *item,
                        size_t padding, anim_section section) {
    const m2_model *model = bake->model;
    const m2_image image = {out, model->version, bake->homes, model->root.sequences.count,
                            model->chunked_anims ? section : ROOT_KEYS};
    m2_image_write(&image, type, item, padding);
}

static void write_root(const bakery *bake, writer *out) {
    m2_root root = bake->model->root;
    root.skin_count = root.skins.count;
    for (size_t i = 0; i < COUNT_OF(skeleton_parts); i++) {
        const record_type *part = &skeleton_parts[i].record;
        if (in_skeleton(bake->model, skeleton_parts[i].tag)) {
            for (const field *at = part->fields; at < part->fields + part->field_count; at++) {
                memset((uint8_t *)&root + at->offset, 0, at->size);
            }
        }
    }
    write_text(out, "MD20");
    write_u32(out, bake->model->version);
    const size_t combiners = 2 * sizeof(uint32_t); /* the one field that a flag switches on */
    write_image(bake, out, &m2_root_record, &root, combiners, ROOT_KEYS);
}

/* A file that has no id still takes a place, since the list also says how many there are. */
static void write_ids(writer *out, const m2_file_ids *ids, uint32_t file_count) {
    for (uint32_t i = 0; i < MAX_OF(ids->count, file_count); i++) {
        write_u32(out, m2_id_at(ids, i));
    }
}

/* Each kind of chunked file has one of these, to make what a chunk with no contents stands for. */
typedef void chunk_encoder(const bakery *bake, const void *owner, const m2_chunk *chunk,
                           writer *out);

static void encode_shared_chunk(const m2_model *model, const m2_chunk *chunk, writer *out) {
    if (stands_for(chunk, "AFID")) {
        write_bytes(out, model->anim_ids.items, model->anim_ids.count * sizeof(m2_anim_id));
    } else if (stands_for(chunk, "BFID")) {
        write_ids(out, &model->bone_file_ids, model->bone_files.count);
    }
}

static void encode_model_chunk(const bakery *bake, const void *owner, const m2_chunk *chunk,
                               writer *out) {
    const m2_model *model = owner;
    if (stands_for(chunk, "MD21")) {
        write_root(bake, out);
    } else if (stands_for(chunk, "SFID")) {
        write_ids(out, &model->skin_ids, model->root.skins.count + model->lod_skins.count);
    } else if (stands_for(chunk, "TXID")) {
        write_ids(out, &model->texture_ids, model->root.textures.count);
    } else if (stands_for(chunk, "PFID")) {
        write_u32(out, model->physics_id);
    } else if (stands_for(chunk, "SKID")) {
        write_u32(out, model->skeleton ? model->skeleton->file_id : 0);
    } else {
        encode_shared_chunk(model, chunk, out);
    }
}

static void encode_skeleton_chunk(const bakery *bake, const void *owner, const m2_chunk *chunk,
                                  writer *out) {
    const m2_skeleton *skeleton = owner;
    if (stands_for(chunk, "SKL1")) {
        write_image(bake, out, &(record_type){RECORD(m2_skeleton, identity_fields)}, skeleton, 4,
                    ROOT_KEYS);
    } else if (stands_for(chunk, "SKPD")) {
        const uint32_t link[4] = {[2] = skeleton->parent ? skeleton->parent->file_id : 0};
        write_bytes(out, link, sizeof link);
    } else {
        encode_shared_chunk(bake->model, chunk, out);
    }
    for (size_t i = 0; i < COUNT_OF(skeleton_parts); i++) {
        const struct skeleton_part *part = &skeleton_parts[i];
        if (stands_for(chunk, part->tag)) {
            write_image(bake, out, &part->record, &bake->model->root, part->padding, part->section);
        }
    }
}

static void encode_bone_chunk(const bakery *bake, const void *owner, const m2_chunk *chunk,
                              writer *out) {
    (void)bake;
    const m2_bone_file *pose = owner;
    if (stands_for(chunk, "BIDA")) {
        write_bytes(out, pose->bones.items, pose->bones.count * sizeof(uint16_t));
    } else if (stands_for(chunk, "BOMT")) {
        write_bytes(out, pose->matrices.items, pose->matrices.count * sizeof(float));
    }
}

/* Uses `payload` up. */
static void write_chunk(writer *out, const char *tag, writer *payload) {
    write_bytes(out, tag, 4);
    write_u32(out, (uint32_t)payload->size);
    write_bytes(out, payload->data, payload->size);
    out->failed |= payload->failed;
    writer_free(payload);
}

typedef struct chunked_file {
    const m2_chunks *chunks;
    chunk_encoder *encode;
    const void *owner;
    writer out;
} chunked_file;

static void write_listed(const bakery *bake, chunked_file *file, const m2_chunk *chunk) {
    writer payload = {0};
    write_bytes(&payload, chunk->contents.data, chunk->contents.size);
    file->encode(bake, file->owner, chunk, &payload);
    write_chunk(&file->out, chunk->tag, &payload);
}

static void write_all_listed(const bakery *bake, chunked_file *file) {
    for (uint32_t i = 0; i < file->chunks->count; i++) {
        write_listed(bake, file, &file->chunks->items[i]);
    }
}

/* A model that was edited or built may hold what no chunk keeps a place for. */
static void write_unlisted(const bakery *bake, chunked_file *file, const char *tag, bool needed) {
    if (needed && !has_place(file->chunks, tag)) {
        m2_chunk chunk = {0};
        memcpy(chunk.tag, tag, 4);
        write_listed(bake, file, &chunk);
    }
}

static writer write_model(const bakery *bake) {
    const m2_model *model = bake->model;
    chunked_file file = {&model->chunks, encode_model_chunk, model};
    if (!model->chunked) {
        write_root(bake, &file.out);
        return file.out;
    }
    write_unlisted(bake, &file, "MD21", true);
    write_all_listed(bake, &file);
    write_unlisted(bake, &file, "SFID", model->skin_ids.count || model->lod_skins.count);
    write_unlisted(bake, &file, "AFID", model->anim_ids.count && !in_skeleton(model, "AFID"));
    write_unlisted(bake, &file, "BFID",
                   (model->bone_file_ids.count || model->bone_files.count) &&
                       !in_skeleton(model, "BFID"));
    write_unlisted(bake, &file, "SKID", model->skeleton);
    write_unlisted(bake, &file, "PFID", model->physics_id || model->physics.size);
    write_unlisted(bake, &file, "TXID", model->texture_ids.count);
    return file.out;
}

static writer write_skeleton(const bakery *bake, const m2_skeleton *skeleton) {
    chunked_file file = {&skeleton->chunks, encode_skeleton_chunk, skeleton};
    write_unlisted(bake, &file, "SKL1", true);
    write_all_listed(bake, &file);
    write_unlisted(bake, &file, "SKPD", skeleton->parent);
    return file.out;
}

static writer write_bone_file(const bakery *bake, const m2_bone_file *pose) {
    chunked_file file = {&pose->chunks, encode_bone_chunk, pose};
    write_u32(&file.out, pose->version);
    write_unlisted(bake, &file, "BIDA", pose->bones.count);
    write_unlisted(bake, &file, "BOMT", pose->matrices.count);
    write_all_listed(bake, &file);
    return file.out;
}

static writer write_skin(const bakery *bake, const m2_skin *skin) {
    writer out = {0};
    write_text(&out, "SKIN");
    write_image(bake, &out, &m2_skin_record, skin, 0, ROOT_KEYS);
    return out;
}

static writer write_anim(const m2_model *model, anim_file *anim) {
    writer out = {0};
    writer *sections = anim->sections;
    if (!model->chunked_anims) {
        out = sections[ROOT_KEYS];
        sections[ROOT_KEYS] = (writer){0};
        return out;
    }
    write_chunk(&out, "AFM2", &sections[ROOT_KEYS]);
    if (model->skeleton) {
        write_chunk(&out, "AFSA", &sections[ATTACHMENT_KEYS]);
        write_chunk(&out, "AFSB", &sections[BONE_KEYS]);
    }
    return out;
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
                             write_skin(bake, &model->root.skins.items[i]));
    }
    for (uint32_t i = 0; done && i < model->lod_skins.count; i++) {
        done = add_companion(bake, M2_LOD_FILE, i, m2_id_at(&model->skin_ids, count + i),
                             write_skin(bake, &model->lod_skins.items[i]));
    }
    return done;
}

static bool add_skeleton(bakery *bake, m2_companion kind, const m2_skeleton *skeleton) {
    return !skeleton ||
           add_companion(bake, kind, 0, skeleton->file_id, write_skeleton(bake, skeleton));
}

static bool add_companions(bakery *bake) {
    const m2_model *model = bake->model;
    const m2_skeleton *skeleton = model->skeleton;
    bool done = add_skins(bake) && add_skeleton(bake, M2_SKELETON_FILE, skeleton) &&
                add_skeleton(bake, M2_PARENT_SKELETON_FILE, skeleton ? skeleton->parent : NULL);
    /* Only now have the model and its skeletons handed over all their keys. */
    for (uint32_t i = 0; done && i < bake->anims.count; i++) {
        anim_file *anim = &bake->anims.items[i];
        done = add_companion(bake, M2_ANIM_FILE, anim->number, anim->id, write_anim(model, anim));
    }
    for (uint32_t i = 0; done && i < model->bone_files.count; i++) {
        done = add_companion(bake, M2_BONE_FILE, i, m2_id_at(&model->bone_file_ids, i),
                             write_bone_file(bake, &model->bone_files.items[i]));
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
    const bool done = plan_anims(&bake) &&
                      add_file(&bake, arena_text(memory, path), 0, write_model(&bake)) &&
                      (model->version < M2_WRATH || add_companions(&bake));
    for (uint32_t i = 0; i < bake.anims.count; i++) {
        for (int section = 0; section < SECTION_COUNT; section++) {
            writer_free(&bake.anims.items[i].sections[section]);
        }
    }
    arena_free(&bake.scratch);
    *out = done ? bake.files : (m2_files){0};
    return done;
}

static bool write_files(const m2_files *files, arena *memory, thaw_error *error) {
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
    m2_files files;
    const bool done =
        m2_bake(model, path, &memory, &files, error) && write_files(&files, &memory, error);
    arena_free(&memory);
    return done;
}
