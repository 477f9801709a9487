/* What reading and writing must agree on: the files around a model, and whose keys they hold. */
#ifndef M2_COMPANIONS_H
#define M2_COMPANIONS_H

#include "m2/m2.h"

typedef enum m2_companion {
    M2_SKIN_FILE,            /* name00.skin */
    M2_LOD_FILE,             /* name_lod01.skin, for number 0 */
    M2_ANIM_FILE,            /* name0060-00.anim; its number is m2_anim_number's */
    M2_SKELETON_FILE,        /* name.skel */
    M2_PARENT_SKELETON_FILE, /* name_parent.skel, which is thaw's own rule */
    M2_BONE_FILE,            /* name_00.bone */
    M2_PHYSICS_FILE,         /* name.phys */
} m2_companion;

/* Where the naming rules put a companion of the model at `path`; NULL without memory. */
const char *m2_companion_path(arena *memory, const char *path, m2_companion kind, uint32_t number);

/* Sequences with the same number share a file. */
static inline uint32_t m2_anim_number(uint16_t id, uint16_t variation) {
    return (uint32_t)id << 16 | variation;
}

/* From Wrath: whether the sequence has an .anim file of its own. */
static inline bool m2_owns_anim(const m2_sequence *sequence) {
    return !(sequence->flags & (M2_SEQUENCE_INSIDE | M2_SEQUENCE_LOADED | M2_SEQUENCE_ALIAS));
}

/* From Wrath: the sequence whose .anim file holds the keys of timeline number `timeline`, in a
 * track with no global loop. NULL when they lie beside the track, as they do past the last
 * sequence and where aliases lead nowhere. */
const m2_sequence *m2_anim_owner(const m2_root *root, uint32_t timeline);

/* Whose tracks they are, and so which chunk of an .anim file has their keys. */
typedef enum m2_key_set {
    M2_ROOT_KEYS,
    M2_ATTACHMENT_KEYS,
    M2_BONE_KEYS,
    M2_KEY_SETS
} m2_key_set;

/* A chunk of a .skel file that holds members of the root. */
typedef struct m2_skeleton_part {
    const char *tag;
    const record_type *type;
    m2_key_set key_set;
    uint32_t padding; /* unused bytes after its head */
} m2_skeleton_part;

/* The sequences come first, since they say where the others' keys are. */
extern const m2_skeleton_part m2_skeleton_parts[M2_KEY_SETS];
/* SKL1, which describes an m2_skeleton; and an entry of AFID. */
extern const record_type m2_skeleton_identity_record, m2_anim_id_record;
/* What a .bone file holds, not its layout. */
extern const record_type m2_bone_file_record;

#endif
