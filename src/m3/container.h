/* The MD34 container: a header, chunks, and an index that numbers them. The header is chunk 0.
 *
 *     header       tag, the index's offset, its entry count, a reference to the root
 *     index entry  tag, the chunk's offset, its record count, their version
 *     reference    record count, chunk number, flags
 *
 * Each of these is 32 bits, and a tag is stored backwards. */
#ifndef M3_CONTAINER_H
#define M3_CONTAINER_H

#include "base/common.h"

enum {
    M3_HEADER_VERSION = 11,
    M3_ENTRY_SIZE = 16,
    M3_REFERENCE_SIZE = 12,
    M3_ALIGNMENT = 16,
    M3_PADDING = 0xAA
};

typedef struct m3_entry {
    uint32_t tag, offset, count, version;
} m3_entry;

/* `tag` has three or four letters. */
static inline uint32_t m3_tag_number(const char *tag) {
    uint32_t number = 0;
    for (; *tag; tag++) {
        number = number << 8 | (uint8_t)*tag;
    }
    return number;
}

typedef struct m3_tag_text {
    char letters[5];
} m3_tag_text;

static inline m3_tag_text m3_tag_name(uint32_t tag) {
    m3_tag_text text = {0};
    for (int shift = tag >> 24 ? 24 : 16, at = 0; shift >= 0; shift -= 8) {
        const uint8_t letter = (uint8_t)(tag >> shift);
        text.letters[at++] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    return text;
}

#endif
