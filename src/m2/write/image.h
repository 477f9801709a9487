/* Laying records out as M2's files do: a header, then every list that hangs from it. */
#ifndef M2_WRITE_IMAGE_H
#define M2_WRITE_IMAGE_H

#include "m2/records/root.h"

/* Where the keys of one timeline go, in tracks with no global loop. */
typedef struct m2_key_home {
    writer *sections; /* those of an .anim file; NULL for keys that lie beside their track */
    uint32_t played;  /* the timeline itself or, for an alias, the one at the end of its chain */
} m2_key_home;

typedef struct m2_image {
    writer *out; /* offsets count from its start */
    uint32_t version;
    const m2_key_home *homes;
    uint32_t home_count;
    uint32_t section; /* which of an .anim file's takes this image's keys */
} m2_image;

/* Appends the record, `padding` zeros, and its lists, each on a 16-byte boundary. */
void m2_image_write(const m2_image *image, const record_type *type, const void *item,
                    size_t padding);

#endif
