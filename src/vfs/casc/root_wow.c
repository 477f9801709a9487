/* World of Warcraft's root: blocks of FileDataIDs that share a language and flags. It holds no
 * names, and hashes of only some. */
#include "vfs/casc/storage.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LOCALE_EN_US = 0x2,
    LOW_VIOLENCE = 0x80,
    NOT_LOADED = 0x100,
    NO_NAME_HASHES = 0x10000000,
    HASH_BYTES = 8,
};

/* A file may be in several blocks. The first in this order that is installed counts. */
typedef enum block_choice {
    CHOICE_ENGLISH,
    CHOICE_OTHER_LANGUAGE,
    CHOICE_LOW_VIOLENCE,
    CHOICE_COUNT
} block_choice;

typedef struct root_block {
    uint32_t *ids; /* rising */
    const uint8_t *keys, *hashes;
    uint32_t count, key_step, hash_step;
    block_choice choice;
} root_block;

typedef struct hash_slot {
    uint32_t hash_at; /* in the root; 0 in a free slot */
    uint32_t id;
} hash_slot;

typedef struct wow_root {
    const uint8_t *data;
    ARRAY(root_block) blocks;
    size_t hash_count, slot_count;
    hash_slot *slots;
} wow_root;

typedef enum root_layout {
    LAYOUT_PAIRED,     /* 6.0: each key is followed by its hash */
    LAYOUT_SPLIT,      /* 8.2 */
    LAYOUT_WIDE_FLAGS, /* 11.1 */
} root_layout;

/* From 10.1.7 the magic is followed by a size and a version, and before that by two counts. */
static root_layout read_header(reader *in) {
    if (reader_left(in) < 4 || memcmp(in->input.data, "TSFM", 4) != 0) {
        return LAYOUT_PAIRED;
    }
    read_u32(in);
    const uint32_t size = read_u32(in), version = read_u32(in);
    if (size < 16 || size >= 100 || version >= 10) {
        return LAYOUT_SPLIT;
    }
    if (version != 1 && version != 2) {
        reader_set_error(in, 8, THAW_ERROR_UNSUPPORTED,
                         "version %" PRIu32 " of the TSFM root is not implemented", version);
    }
    reader_seek(in, size);
    return version == 2 ? LAYOUT_WIDE_FLAGS : LAYOUT_SPLIT;
}

/* Each is stored as the number of ids skipped since the one before. */
static bool read_ids(reader *in, arena *memory, root_block *block) {
    const size_t start = reader_tell(in);
    block->ids = read_array(in, memory, block->count, sizeof *block->ids, "FileDataIDs");
    uint64_t next = 0;
    for (uint32_t i = 0; block->ids && i < block->count; i++) {
        next += block->ids[i];
        block->ids[i] = (uint32_t)next++;
    }
    return block->ids && (next <= UINT32_MAX ||
                          READER_FAIL(in, start, THAW_ERROR_FORMAT, "FileDataIDs do not rise"));
}

static bool read_block(reader *in, root_layout layout, arena *memory, wow_root *root) {
    root_block block = {.count = read_u32(in), .key_step = CASC_KEY_BYTES, .hash_step = HASH_BYTES};
    const uint32_t first = read_u32(in), second = read_u32(in);
    uint32_t flags = first, locales = second;
    if (layout == LAYOUT_WIDE_FLAGS) {
        locales = first;
        flags = second | read_u32(in);
        read_u8(in); /* flags that do not matter here */
    }
    if (!read_ids(in, memory, &block)) {
        return false;
    }
    if (layout == LAYOUT_PAIRED) {
        block.key_step = block.hash_step = CASC_KEY_BYTES + HASH_BYTES;
    }
    block.keys = read_view(in, (size_t)block.count * block.key_step);
    if (layout != LAYOUT_PAIRED && !(flags & NO_NAME_HASHES)) {
        block.hashes = read_view(in, (size_t)block.count * HASH_BYTES);
    }
    if (!reader_ok(in) || !block.count || flags & NOT_LOADED) {
        return reader_ok(in);
    }
    block.hashes = layout == LAYOUT_PAIRED ? block.keys + CASC_KEY_BYTES : block.hashes;
    block.choice = !locales || locales & LOCALE_EN_US ? CHOICE_ENGLISH : CHOICE_OTHER_LANGUAGE;
    block.choice = flags & LOW_VIOLENCE ? CHOICE_LOW_VIOLENCE : block.choice;
    root->hash_count += block.hashes ? block.count : 0;
    return ARRAY_PUSH(memory, &root->blocks, block) || reader_fail_memory(in);
}

/* The slot that holds the hash, or else a free one. */
static hash_slot *slot_of(const wow_root *root, const void *hash) {
    uint64_t value;
    memcpy(&value, hash, sizeof value);
    size_t at = (value * 0x9E3779B97F4A7C15u >> 32) * root->slot_count >> 32;
    while (root->slots[at].hash_at &&
           memcmp(root->data + root->slots[at].hash_at, hash, HASH_BYTES) != 0) {
        at = at + 1 == root->slot_count ? 0 : at + 1;
    }
    return &root->slots[at];
}

static bool index_hashes(wow_root *root, arena *memory) {
    root->slot_count = 2 * root->hash_count + 1;
    root->slots = ARENA_NEW(memory, hash_slot, root->slot_count);
    for (uint32_t i = 0; root->slots && i < root->blocks.count; i++) {
        const root_block *block = &root->blocks.items[i];
        for (uint32_t j = 0; block->hashes && j < block->count; j++) {
            const uint8_t *hash = block->hashes + (size_t)j * block->hash_step;
            *slot_of(root, hash) = (hash_slot){(uint32_t)(hash - root->data), block->ids[j]};
        }
    }
    return root->slots != NULL;
}

static void *wow_open(casc_storage *storage, reader *in) {
    arena *memory = &storage->base.memory;
    wow_root *root = ARENA_NEW(memory, wow_root, 1);
    if (!root) {
        reader_fail_memory(in);
        return NULL;
    }
    root->data = in->input.data;
    const root_layout layout = read_header(in);
    while (reader_ok(in) && reader_left(in)) {
        read_block(in, layout, memory, root);
    }
    return reader_ok(in) && (index_hashes(root, memory) || reader_fail_memory(in)) ? root : NULL;
}

static int compare_ids(const void *first, const void *second) {
    const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static bool find_id(const casc_storage *storage, uint32_t id, casc_file *out) {
    const wow_root *root = storage->root;
    for (block_choice choice = CHOICE_ENGLISH; id && choice < CHOICE_COUNT; choice++) {
        for (uint32_t i = 0; i < root->blocks.count; i++) {
            const root_block *block = &root->blocks.items[i];
            const uint32_t *found = block->choice == choice ? bsearch(&id, block->ids, block->count,
                                                                      sizeof id, compare_ids)
                                                            : NULL;
            if (found &&
                casc_locate(&storage->store,
                            block->keys + (size_t)(found - block->ids) * block->key_step, out)) {
                return true;
            }
        }
    }
    return false;
}

/* "126487.m2", as exporters name a file that has no name. */
static uint32_t id_in_name(const char *member) {
    int64_t id;
    const span stem = {member, (size_t)(path_extension(member) - member)};
    return *member != '0' && span_to_int(stem, &id) && id > 0 && id <= UINT32_MAX ? (uint32_t)id
                                                                                  : 0;
}

static bool wow_find(const casc_storage *storage, const char *member, casc_file *out) {
    const casc_namer *namer = &storage->namer;
    const uint64_t hash = casc_name_hash(member);
    return find_id(storage, slot_of(storage->root, &hash)->id, out) ||
           (namer->id_of && find_id(storage, namer->id_of(namer->context, member), out)) ||
           find_id(storage, id_in_name(member), out);
}

const casc_root_kind casc_wow_root = {wow_open, wow_find};
