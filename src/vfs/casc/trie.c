/* Nodes are numbered breadth first. The edge into one is labelled with a byte, or with a link to
 * longer text: an offset into the tail, or a node of the next trie, read from there to its root. */
#include "vfs/casc/trie.h"

#include "base/limits.h"
#include "base/text.h"

enum {
    INDEX_ARRAYS = 3, /* follow each row of bits, to speed up rank and select */
};

typedef struct bit_row {
    const uint8_t *data;
    uint32_t size, ones;
    uint32_t *ones_before; /* each byte's, in steps of eight bytes */
} bit_row;

struct name_trie {
    /* The top trie is walked down, and has each node's first child. The others have its parent. */
    uint32_t *relatives;
    bit_row ends_name, has_link, ends_tail;
    bytes labels, link_tops, tail;
    uint32_t link_top_bits;
    const name_trie *next;
};

static bool bit_at(const uint8_t *data, uint64_t index) {
    return data[index / 8] >> index % 8 & 1;
}

static bool is_set(const bit_row *row, uint32_t index) {
    return index < row->size && bit_at(row->data, index);
}

/* Every array is padded to eight bytes, so a whole word can be read. */
static uint32_t ones_in_word(const bit_row *row, uint32_t word, uint32_t bit_count) {
    uint64_t value;
    memcpy(&value, row->data + (size_t)word * sizeof value, sizeof value);
    return (uint32_t)__builtin_popcountll(bit_count < 64 ? value & ((1ull << bit_count) - 1)
                                                         : value);
}

static uint32_t rank(const bit_row *row, uint32_t index) {
    return row->ones_before[index / 64] + ones_in_word(row, index / 64, index % 64);
}

static bytes read_padded(reader *in) {
    const uint64_t size = read_u64(in);
    const uint8_t *data = read_view(in, size);
    read_view(in, -size % 8);
    return reader_ok(in) ? (bytes){data, size} : (bytes){0};
}

static bool read_bits(reader *in, arena *memory, bit_row *out) {
    const size_t start = reader_tell(in);
    const bytes words = read_padded(in);
    *out = (bit_row){words.data, read_u32(in)};
    read_u32(in); /* how many are set */
    for (int i = 0; i < INDEX_ARRAYS; i++) {
        read_padded(in);
    }
    if (!reader_ok(in) || out->size > words.size * 8) {
        return READER_FAIL(in, start, THAW_ERROR_FORMAT, "a trie counts more bits than it holds");
    }
    out->ones_before = ARENA_NEW(memory, uint32_t, out->size / 64 + 1);
    if (!out->ones_before) {
        return reader_fail_memory(in);
    }
    for (uint32_t word = 0; (uint64_t)word * 64 < out->size; word++) {
        out->ones_before[word] = out->ones;
        out->ones += ones_in_word(out, word, out->size - word * 64);
    }
    return true;
}

/* The shape is a 1 and a 0 for the root, and then for each node a 1 per child and a 0. */
static bool unfold_shape(name_trie *trie, const bit_row *shape, bool is_top) {
    const size_t count = trie->labels.size;
    uint32_t ones = 0, zeros = 0;
    for (uint32_t i = 0; i < shape->size && zeros <= count; i++) {
        if (!bit_at(shape->data, i)) {
            if (is_top) {
                trie->relatives[zeros] = ones;
            }
            zeros++;
        } else if (ones == count || zeros > ones || (ones && !zeros)) {
            return false;
        } else if (ones++ && !is_top) {
            trie->relatives[ones - 1] = zeros - 1;
        }
    }
    return count && ones == count && zeros > count;
}

static const name_trie *read_level(reader *in, arena *memory, int level) {
    const size_t start = reader_tell(in);
    if (level == LIMIT_CASC_TRIES) {
        reader_set_error(in, start, THAW_ERROR_LIMIT, "tries nest more than %d deep",
                         LIMIT_CASC_TRIES);
        return NULL;
    }
    name_trie *trie = ARENA_NEW(memory, name_trie, 1);
    bit_row shape;
    if (!(trie || reader_fail_memory(in)) || !read_bits(in, memory, &shape) ||
        !read_bits(in, memory, &trie->ends_name) || !read_bits(in, memory, &trie->has_link)) {
        return NULL;
    }
    trie->labels = read_padded(in);
    trie->link_tops = read_padded(in);
    trie->link_top_bits = read_u32(in);
    read_view(in, sizeof(uint32_t) + sizeof(uint64_t)); /* their mask and their count */
    trie->tail = read_padded(in);
    if (!read_bits(in, memory, &trie->ends_tail)) {
        return NULL;
    }
    trie->relatives = ARENA_NEW(memory, uint32_t, trie->labels.size + 1);
    if (!trie->relatives) {
        reader_fail_memory(in);
        return NULL;
    }
    if (!unfold_shape(trie, &shape, level == 0) || trie->link_top_bits > 24 ||
        (uint64_t)trie->has_link.ones * trie->link_top_bits > trie->link_tops.size * 8) {
        reader_set_error(in, start, THAW_ERROR_FORMAT, "the parts of a trie do not fit together");
        return NULL;
    }
    if (trie->has_link.ones && !trie->tail.size) {
        trie->next = read_level(in, memory, level + 1);
    }
    read_padded(in); /* a cache of edges */
    read_u64(in);    /* the root's number of children, and the settings that it was built with */
    return reader_ok(in) ? trie : NULL;
}

const name_trie *trie_read(reader *in, arena *memory) {
    return read_level(in, memory, 0);
}

uint32_t trie_name_count(const name_trie *trie) {
    return trie->ends_name.ones;
}

typedef struct trie_walk {
    trie_query query;
    size_t query_size, size;
    char name[LIMIT_PATH_BYTES];
} trie_walk;

/* This and the other appends are false as soon as the name strays from the query. */
static bool append_byte(trie_walk *walk, uint8_t byte) {
    const char letter = (char)(byte == '\\' ? '/' : byte);
    const bool fits = walk->size < walk->query_size
                          ? ascii_lower(letter) == ascii_lower(walk->query.text[walk->size])
                          : walk->query.is_prefix;
    if (!fits || !letter || walk->size + 1 == sizeof walk->name) {
        return false;
    }
    walk->name[walk->size++] = letter;
    return true;
}

static bool append_tail(trie_walk *walk, const name_trie *trie, uint32_t at) {
    for (; at < trie->tail.size && append_byte(walk, trie->tail.data[at]); at++) {
        if (trie->ends_tail.size ? is_set(&trie->ends_tail, at)
                                 : at + 1 < trie->tail.size && !trie->tail.data[at + 1]) {
            return true;
        }
    }
    return false;
}

static bool append_label(trie_walk *walk, const name_trie *trie, uint32_t node) {
    uint32_t link = trie->labels.data[node];
    if (!is_set(&trie->has_link, node)) {
        return append_byte(walk, (uint8_t)link);
    }
    const uint64_t first_bit = (uint64_t)rank(&trie->has_link, node) * trie->link_top_bits;
    for (uint32_t i = 0; i < trie->link_top_bits; i++) {
        link |= (uint32_t)bit_at(trie->link_tops.data, first_bit + i) << (8 + i);
    }
    if (!trie->next) {
        return append_tail(walk, trie, link);
    }
    if (!link || link >= trie->next->labels.size) {
        return false;
    }
    while (link && append_label(walk, trie->next, link)) {
        link = trie->next->relatives[link];
    }
    return !link;
}

static bool descend(trie_walk *walk, const name_trie *trie, uint32_t node) {
    const size_t size = walk->size;
    if (size >= walk->query_size && is_set(&trie->ends_name, node)) {
        walk->name[size] = '\0';
        if (!walk->query.visit(walk->query.context, walk->name, rank(&trie->ends_name, node))) {
            return false;
        }
    }
    for (uint32_t child = trie->relatives[node]; child < trie->relatives[node + 1]; child++) {
        walk->size = size;
        if (append_label(walk, trie, child) && !descend(walk, trie, child)) {
            return false;
        }
    }
    return true;
}

bool trie_search(const name_trie *trie, trie_query query) {
    trie_walk walk = {query, strlen(query.text)};
    return descend(&walk, trie, 0);
}
