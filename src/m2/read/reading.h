/* What the parts of the M2 reader share. Each function that fails has filled `error`. */
#ifndef M2_READ_READING_H
#define M2_READ_READING_H

#include "m2/companions.h"

enum {
    M2_REFERENCE_SIZE = 8 /* a count and an offset */
};

/* Bytes that references point into: a whole file, or a chunk's payload. */
typedef struct m2_region {
    const char *file;
    bytes contents; /* with no data where there is no such file or chunk */
    size_t start;   /* in the file, for messages */
} m2_region;

typedef struct m2_found_chunk {
    char tag[5];
    bool decoded;
    m2_region payload;
} m2_found_chunk;

typedef ARRAY(m2_found_chunk) m2_found_chunks;

typedef struct m2_reading {
    record_codec codec;
    m2_model *model;
    const gateway *files;
    const char *path; /* the model's, in `files` */
    m2_read_options options;
    thaw_error *error;
    arena scratch;
    size_t loaded, spent; /* bytes of all files so far, and what they have decoded to */

    m2_region region; /* being decoded */
    m2_key_set key_set;
    const m2_root *timing;   /* has the sequences; NULL if a missing skeleton has them */
    const m2_region **anims; /* for each sequence: NULL, or M2_KEY_SETS regions */
    record_list last_times;  /* the timelines that the next values go with */
    bool stale_alias;        /* some alias has pointed outside its file */
} m2_reading;

/* files.c */

/* False only on an error; one that is not there has no data. */
bool m2_find_companion(m2_reading *self, m2_companion kind, uint32_t number, uint32_t id,
                       m2_region *out);
/* Likewise, but one that is not there is an error, or is named as missing in a partial model. */
bool m2_need_companion(m2_reading *self, m2_companion kind, uint32_t number, uint32_t id,
                       m2_region *out);
/* Fills `anims`, once the sequences are known. A second call does nothing. */
bool m2_load_anims(m2_reading *self);

/* chunks.c */

/* A reader that stands at the region's start and reports offsets in its file. */
reader m2_open_region(const m2_region *region, thaw_error *error);
bool m2_region_starts(const m2_region *region, const char *tag);
/* Takes chunks from `in` to its end. */
bool m2_split_chunks(m2_reading *self, reader *in, m2_found_chunks *out);
/* The payload of the first chunk with that tag, which now counts as decoded; or NULL. */
const m2_region *m2_take_chunk(m2_found_chunks *chunks, const char *tag);
/* Reads a chunk, if it is there, as a LIST_OF items of `size` bytes. */
bool m2_take_list(m2_reading *self, m2_found_chunks *chunks, const char *tag, size_t size,
                  void *list);
/* Lists them in the model's arena, with the contents of those that were not decoded. */
bool m2_keep_chunks(m2_reading *self, const m2_found_chunks *chunks, m2_chunks *out);

/* records.c */

/* Decodes the record that lies `skip` bytes into a region, and all that it refers to. */
bool m2_decode(m2_reading *self, const m2_region *region, size_t skip, const record_type *type,
               void *item);

/* skeleton.c */

/* Reads a .skel file and its parent. The parts that they have go into the zeroed `parts`. */
bool m2_decode_skeleton(m2_reading *self, const m2_region *file, uint32_t id, m2_root *parts);
/* Puts those parts in place of the model's own. */
void m2_adopt_skeleton(m2_model *model, const m2_root *parts);

#endif
