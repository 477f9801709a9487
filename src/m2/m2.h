/* World of Warcraft's model format: one compound model for every era, with all its companions.
 *
 * The records are in m2/records/, and docs/formats/m2.md explains them. */
#ifndef M2_M2_H
#define M2_M2_H

#include "base/array.h"
#include "m2/records/root.h"
#include "scene/scene.h"
#include "vfs/gateway.h"

/* A chunk of a chunked file, in file order. One that is decoded into other members stays in the
 * list, with no contents, to keep its place. */
typedef struct m2_chunk {
    char tag[5];
    bytes contents;
} m2_chunk;

typedef ARRAY(m2_chunk) m2_chunks;
typedef LIST_OF(uint32_t) m2_file_ids;

/* 0 past the end of the list. */
static inline uint32_t m2_id_at(const m2_file_ids *ids, uint32_t index) {
    return index < ids->count ? ids->items[index] : 0;
}

typedef struct m2_anim_id {
    uint16_t id, variation;
    uint32_t file;
} m2_anim_id;

/* A .skel file. Its loops, sequences, bones, attachments and their lookups are moved into the
 * model's root when it is read, and back when it is written, so no other code need know of it.
 *
 * A part (SKS1, SKB1, SKA1, AFID, BFID) comes from the skeleton whose `chunks` has it decoded, that
 * is, with no contents: this one, or else its parent. A parent's part that the child has too stays
 * undecoded, with its contents. SKL1 and SKPD are always decoded; a parent has no parent. */
typedef struct m2_skeleton {
    uint32_t file_id;
    uint32_t flags;
    LIST_OF(char) name;
    m2_chunks chunks;
    struct m2_skeleton *parent; /* supplies what this one lacks; NULL if there is none */
} m2_skeleton;

/* A .bone file: one pose of a face, as offsets from some bones. */
typedef struct m2_bone_file {
    uint32_t version;
    LIST_OF(uint16_t) bones;
    LIST_OF(float) matrices; /* sixteen for each */
    m2_chunks chunks;
} m2_bone_file;

/* To make one, use m2_new and fill it from its arena. Every list's `version` is the model's.
 *
 * No two lists share items: an alias holds its own copy of what the file gives it, which in bone
 * tracks is its target's keys. m2_anim_owner (m2/companions.h) says which file keys belong in.
 * In a partial model a missing skin or .bone file is an empty one, so numbers keep their meaning,
 * and the timelines of a missing .anim file are empty. */
typedef struct m2_model {
    arena memory;
    const char *file; /* for messages; may be NULL */
    thaw_m2_era era;
    uint32_t version;
    m2_root root;
    LIST_OF(m2_skin) lod_skins;

    bool chunked;
    /* Each .anim file is chunks: AFM2 for the root's tracks, and with a skeleton AFSA for the
     * attachments' and AFSB for the bones'. Offsets count from their chunk's payload. */
    bool chunked_anims;
    m2_chunks chunks;
    m2_file_ids skin_ids;         /* SFID: the skins and then the LOD skins */
    m2_file_ids texture_ids;      /* TXID: one for each texture, 0 where it has none */
    m2_file_ids bone_file_ids;    /* BFID, the model's or its skeleton's */
    LIST_OF(m2_anim_id) anim_ids; /* AFID, likewise */
    uint32_t physics_id;          /* PFID */

    m2_skeleton *skeleton; /* NULL where the root has its own bones */
    LIST_OF(m2_bone_file) bone_files;
    bytes physics; /* a .phys file, as it is; one inside the model stays in its chunk, PFDC */

    text_list missing; /* companions that were not found; with any, the model is partial */
} m2_model;

/* An empty model inside its own arena; NULL without memory. */
m2_model *m2_new(thaw_m2_era era);
void m2_free(m2_model *model);

typedef struct m2_read_options {
    thaw_m2_era era;    /* one that the file must have, or THAW_M2_ERA_ANY */
    bool allow_partial; /* a missing companion is then a finding, "missing-companion" */
    thaw_findings *findings;
} m2_read_options;

/* Sizes and offsets are checked; the indices inside records are not. */
m2_model *m2_read(const gateway *files, file_key key, const m2_read_options *options,
                  thaw_error *error);

/* A .skin file alone, as the only skin of an otherwise empty model. The file does not say its era,
 * so THAW_M2_ERA_ANY goes by the size of its header. */
m2_model *m2_read_skin(const char *file, bytes contents, thaw_m2_era era, thaw_error *error);
/* A .skel file alone, in an otherwise empty model. What other files hold is named in `missing`. */
m2_model *m2_read_skeleton(const char *file, bytes contents, thaw_error *error);

/* Appends each inconsistency, with its path. False if one is an error, which `error` then holds. */
bool m2_validate(const m2_model *model, thaw_findings *findings, thaw_error *error);

typedef struct m2_file {
    const char *path;
    uint32_t id; /* its FileDataID, or 0 */
    bytes contents;
} m2_file;

typedef ARRAY(m2_file) m2_files;

/* Validates, then makes the era's whole file set for a model at `path`, the model's own first.
 * A partial model is refused. */
bool m2_bake(const m2_model *model, const char *path, arena *memory, m2_files *out,
             thaw_error *error);
/* All of them to disk, or none. */
bool m2_write_files(const m2_files *files, arena *memory, thaw_error *error);
/* Both steps. */
bool m2_write(const m2_model *model, const char *path, thaw_error *error);

/* Compares values, not offsets. Each place that differs is a finding, "differs", with its path. */
bool m2_equal(const m2_model *a, const m2_model *b, thaw_findings *findings);

/* A new model for another era. What that cannot hold is a finding whose code starts with "lost-".
 * `files`, which may be NULL, translates between paths and FileDataIDs. */
m2_model *m2_convert(const m2_model *model, thaw_m2_era era, const gateway *files,
                     thaw_findings *findings, thaw_error *error);

typedef struct m2_scene_options {
    const gateway *files; /* gives paths to textures that have only an id; may be NULL */
    /* For the textures that the game chooses, by their `type`; NULL for none. */
    const char *textures[32];
    const uint16_t *geosets; /* to show; with none, a fitting one of each group */
    size_t geoset_count;
    const char *game_path; /* of the model among `files`; NULL where its file is on disk */
} m2_scene_options;

/* Its bones' origins are the pivots, and its sequences are named "ID" or "ID.VARIATION". */
scene *m2_to_scene(const m2_model *model, const m2_scene_options *options, thaw_findings *findings,
                   thaw_error *error);

/* What `thaw model info` and `thaw model dump` print; NULL without memory. */
json_t *m2_info(const m2_model *model, const gateway *files);
json_t *m2_dump(const m2_model *model, const gateway *files);

#endif
