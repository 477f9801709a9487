/* The header that the binary terrain members share. Their cells run row by row from y = 0. */
#ifndef SC2_MAP_LAYER_H
#define SC2_MAP_LAYER_H

#include "base/record.h"
#include "vfs/archive.h"

enum {
    LAYER_HEADER_WORDS = 16
};

/* To write a member, set only `width` and `height`. */
typedef struct layer_header {
    uint32_t version;                   /* 0 when the map lacks the member */
    uint32_t width, height;             /* in the member's own samples */
    uint32_t words[LAYER_HEADER_WORDS]; /* the whole header as read */
} layer_header;

typedef struct layer_format {
    const char *member, *magic;
    uint32_t version; /* the latest known */
    uint32_t header_size;
    uint32_t size_offset; /* 0 for a member that is a list, and has no size */
    uint32_t largest_side;
} layer_format;

/* Leaves `in` at the first sample. */
bool layer_read_header(reader *in, const layer_format *format, layer_header *out);
/* Reads the header and a copy of the samples; NULL on failure. */
void *layer_read(const loaded_file *file, const layer_format *format, size_t sample_size,
                 arena *memory, layer_header *header, thaw_error *error);
void layer_write_header(writer *out, const layer_format *format, const layer_header *header);
/* Version, size, and under "unknown" the other words that are not zero, with their offsets. */
json_t *layer_to_json(const layer_format *format, const layer_header *header);

/* An entry of an "unknown" list. Takes over `value`. */
json_t *unknown_to_json(size_t offset, json_t *value);
/* The same for bytes, which it gives as hexadecimal digits. */
json_t *unknown_bytes_to_json(size_t offset, bytes contents);
/* A record that lies at `*offset`, which moves past it. Fields named "unknown..." go under
 * "unknown" with their offsets. */
json_t *member_record_to_json(const record_type *type, uint32_t version, const void *item,
                              size_t *offset);

/* A histogram, without the zeros at its end that come after the first `least` counts. */
json_t *counts_to_json(const uint32_t *counts, size_t size, size_t least);

static inline size_t layer_samples(const layer_header *header) {
    return (size_t)header->width * header->height;
}

#endif
