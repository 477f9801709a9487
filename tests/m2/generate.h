/* Seeded, valid M2s of any era, with what no real sample has.
 *
 * Each has every record family, global loops, a chain of aliases, several skins, and tracks with
 * none, one, fewer, as many and more timelines than sequences. From Wrath, sequence 1 at least is
 * in an .anim file. From Mists odd seeds have physics. Chunked eras add LODs, .bone files,
 * FileDataIDs and unknown chunks, and the seed's remainder by four picks an m2_generated_shape. */
#ifndef M2_GENERATE_H
#define M2_GENERATE_H

#include "m2/m2.h"

typedef enum m2_generated_shape {
    GENERATED_PLAIN_ANIMS,
    GENERATED_CHUNKED_ANIMS,
    GENERATED_SKELETON,
    GENERATED_PARENT_SKELETON, /* which has the sequences and their files' ids */
    GENERATED_SHAPES
} m2_generated_shape;

/* The caller frees it. Its textures have paths and, in a chunked era, ids as well. */
m2_model *generate_m2(thaw_m2_era era, uint64_t seed);

#endif
