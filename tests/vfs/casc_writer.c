#include "vfs/casc_writer.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <xxhash.h>

#include "base/writer.h"
#include "vfs/casc/storage.h"

#define NEW(type, count) ARENA_NEW(test_memory(), type, count)

typedef struct fake_key {
    uint8_t data[16];
} fake_key;

static fake_key key_of(bytes contents) {
    const XXH128_hash_t hash = XXH3_128bits(contents.data, contents.size);
    fake_key key;
    memcpy(key.data, &hash, sizeof key.data);
    return key;
}

static const char *hex(fake_key key) {
    const char *text = "";
    for (size_t i = 0; i < sizeof key.data; i++) {
        text = test_format("%s%02x", text, key.data[i]);
    }
    return text;
}

static void write_key(writer *out, fake_key key) {
    write_bytes(out, key.data, sizeof key.data);
}

static void write_big(writer *out, uint64_t value, int size) {
    while (size-- > 0) {
        write_u8(out, (uint8_t)(value >> 8 * size));
    }
}

static bytes kept(writer *out) {
    const bytes copy = {arena_copy(test_memory(), out->size ? out->data : (uint8_t *)"", out->size),
                        out->size};
    writer_free(out);
    return copy;
}

static void append(writer *out, bytes more) {
    write_bytes(out, more.data, more.size);
}

static bytes encode(bytes contents, const char *modes);

static bytes encode_chunk(bytes part, char mode) {
    writer out = {0};
    write_u8(&out, (uint8_t)mode);
    if (mode == 'Z') {
        struct libdeflate_compressor *packer = libdeflate_alloc_compressor(1);
        const size_t room = libdeflate_zlib_compress_bound(packer, part.size);
        uint8_t *packed = NEW(uint8_t, room);
        part =
            (bytes){packed, libdeflate_zlib_compress(packer, part.data, part.size, packed, room)};
        libdeflate_free_compressor(packer);
    }
    append(&out, mode == 'F' ? encode(part, "NZ") : part);
    return kept(&out);
}

static bytes encode(bytes contents, const char *modes) {
    writer out = {0}, chunks = {0};
    const size_t count = strlen(modes);
    write_text(&out, "BLTE");
    if (*modes == 'z' || *modes == 'n') {
        write_u32(&out, 0);
        append(&out, encode_chunk(contents, *modes == 'z' ? 'Z' : 'N'));
        return kept(&out);
    }
    write_big(&out, 12 + 24 * count, 4);
    write_big(&out, 0x0F000000 | count, 4);
    for (size_t i = 0; i < count; i++) {
        const size_t from = contents.size * i / count, to = contents.size * (i + 1) / count;
        const bytes chunk = encode_chunk((bytes){contents.data + from, to - from}, modes[i]);
        write_big(&out, chunk.size, 4);
        write_big(&out, to - from, 4);
        write_fill(&out, 0, 16);
        append(&chunks, chunk);
    }
    append(&out, kept(&chunks));
    return kept(&out);
}

/* Tries */

typedef ARRAY(bool) bit_list;

static void push_bit(bit_list *bits, bool bit) {
    assert_true(ARRAY_PUSH(test_memory(), bits, bit));
}

static void write_padded(writer *out, bytes array) {
    write_u64(out, array.size);
    append(out, array);
    write_fill(out, 0, -array.size % 8);
}

static uint32_t write_packed(writer *out, const bit_list *bits) {
    const size_t size = ((size_t)bits->count + 31) / 32 * 4;
    uint8_t *data = NEW(uint8_t, size);
    uint32_t ones = 0;
    for (uint32_t i = 0; i < bits->count; i++) {
        data[i / 8] |= (uint8_t)(bits->items[i] << i % 8);
        ones += bits->items[i];
    }
    write_padded(out, (bytes){data, size});
    return ones;
}

static void write_bit_row(writer *out, const bit_list *bits) {
    const uint32_t ones = write_packed(out, bits);
    write_u32(out, bits->count);
    write_u32(out, ones);
    write_fill(out, 0, 3 * sizeof(uint64_t));
}

typedef struct trie_key {
    const char *text;
    uint32_t index;
} trie_key;

/* The keys that share `depth` bytes, of which the edge into the node has those from `from`. */
typedef struct trie_node {
    uint32_t first, end;
    size_t from, depth;
} trie_node;

static int compare_texts(const void *a, const void *b) {
    return strcmp(((const trie_key *)a)->text, ((const trie_key *)b)->text);
}

static const char *piece(const char *text, size_t from, size_t to, bool reversed) {
    char *copy = NEW(char, to - from + 1);
    for (size_t i = from; i < to; i++) {
        copy[reversed ? to - 1 - i : i - from] = text[i];
    }
    return copy;
}

/* Returns each text's number in the top trie, and its node in the others. */
static uint32_t *write_trie(writer *out, const text_list *texts, int level) {
    enum {
        LAST_LEVEL = 2,
        TOP_BITS = 19
    };
    trie_key *keys = NEW(trie_key, texts->count);
    for (uint32_t i = 0; i < texts->count; i++) {
        keys[i] = (trie_key){piece(texts->items[i], 0, strlen(texts->items[i]), level > 0), i};
    }
    qsort(keys, texts->count, sizeof *keys, compare_texts);

    uint32_t *numbers = NEW(uint32_t, texts->count), name_count = 0;
    ARRAY(trie_node) nodes = {0};
    bit_list shape = {0}, ends = {0}, links = {0}, tops = {0}, none = {0};
    text_list linked = {0};
    push_bit(&shape, true);
    push_bit(&shape, false);
    assert_true(ARRAY_PUSH(test_memory(), &nodes, (trie_node){0, texts->count}));
    for (uint32_t n = 0; n < nodes.count; n++) {
        const trie_node node = nodes.items[n];
        uint32_t at = node.first;
        for (; at < node.end && !keys[at].text[node.depth]; at++) {
            numbers[keys[at].index] = level ? n : name_count;
        }
        name_count += at > node.first;
        push_bit(&ends, at > node.first);
        push_bit(&links, node.depth - node.from > 1);
        if (links.items[n]) {
            assert_true(ARRAY_PUSH(test_memory(), &linked,
                                   piece(keys[node.first].text, node.from, node.depth, level > 0)));
        }
        while (at < node.end) {
            trie_node child = {at, at, node.depth, node.depth};
            const char *text = keys[at].text;
            while (at < node.end && keys[at].text[node.depth] == text[node.depth]) {
                child.end = ++at;
            }
            while (text[child.depth] && text[child.depth] == keys[at - 1].text[child.depth]) {
                child.depth++;
            }
            assert_true(ARRAY_PUSH(test_memory(), &nodes, child));
            push_bit(&shape, true);
        }
        push_bit(&shape, false);
    }

    writer next = {0}, tail = {0};
    const bool nests = linked.count && level < LAST_LEVEL;
    uint32_t *targets = nests ? write_trie(&next, &linked, level + 1) : NEW(uint32_t, linked.count);
    for (uint32_t i = 0; !nests && i < linked.count; i++) {
        targets[i] = (uint32_t)tail.size;
        write_bytes(&tail, linked.items[i], strlen(linked.items[i]) + 1);
    }
    uint8_t *labels = NEW(uint8_t, nodes.count);
    for (uint32_t n = 1; n < nodes.count; n++) {
        const trie_node *node = &nodes.items[n];
        const uint32_t label =
            links.items[n] ? *targets++ : (uint8_t)keys[node->first].text[node->from];
        labels[n] = (uint8_t)label;
        for (int bit = 0; links.items[n] && bit < TOP_BITS; bit++) {
            push_bit(&tops, label >> (8 + bit) & 1);
        }
    }
    write_bit_row(out, &shape);
    write_bit_row(out, level ? &none : &ends);
    write_bit_row(out, &links);
    write_padded(out, (bytes){labels, nodes.count});
    write_packed(out, &tops);
    write_u32(out, TOP_BITS);
    write_u32(out, (1u << TOP_BITS) - 1);
    write_u64(out, linked.count);
    write_padded(out, kept(&tail));
    write_bit_row(out, &none);
    append(out, kept(&next));
    write_fill(out, 0, 2 * sizeof(uint64_t));
    return numbers;
}

/* Roots */

typedef struct mndx_entry {
    uint32_t name, package;
    const fake_file *file;
} mndx_entry;

static int compare_entries(const void *first, const void *second) {
    const mndx_entry *a = first, *b = second;
    return (a->name > b->name) - (a->name < b->name);
}

static void write_mndx(writer *out, const fake_file *files, size_t count) {
    enum {
        TRIES_AT = 48,
        TRIE_COUNT = 3
    };
    text_list texts[TRIE_COUNT] = {{0}};
    for (size_t i = 0; i < count; i++) {
        const char *name = files[i].name, *rest = name;
        for (int part = 0; part < 3 && strchr(rest, '/'); part++) {
            rest = strchr(rest, '/') + 1;
        }
        const char *package = piece(name, 0, (size_t)(rest - name) - (rest > name), false);
        assert_true(ARRAY_PUSH(test_memory(), &texts[0], package) &&
                    ARRAY_PUSH(test_memory(), &texts[1], rest) &&
                    ARRAY_PUSH(test_memory(), &texts[2], name));
    }
    writer rows = {0}, tries = {0};
    const uint32_t *numbers[TRIE_COUNT], first_at = TRIES_AT + TRIE_COUNT * 20;
    for (uint32_t i = 0; i < TRIE_COUNT; i++) {
        const size_t at = tries.size;
        write_bytes(&tries, "MAR", 4);
        numbers[i] = write_trie(&tries, &texts[i], 0);
        write_u32(&rows, i);
        write_u64(&rows, tries.size - at);
        write_u64(&rows, first_at + at);
    }
    mndx_entry *entries = NEW(mndx_entry, count);
    for (size_t i = 0; i < count; i++) {
        entries[i] = (mndx_entry){numbers[1][i], numbers[0][i], &files[i]};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    const uint32_t header[] = {2,
                               2,
                               0,
                               0,
                               TRIES_AT,
                               TRIE_COUNT,
                               20,
                               first_at + (uint32_t)tries.size,
                               (uint32_t)count,
                               entries[count - 1].name + 1,
                               24};
    write_text(out, "MNDX");
    write_bytes(out, header, sizeof header);
    append(out, kept(&rows));
    append(out, kept(&tries));
    for (size_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count || entries[i + 1].name != entries[i].name;
        write_u32(out, entries[i].package | (uint32_t)is_last << 31);
        write_key(out, key_of(entries[i].file->contents));
        write_u32(out, (uint32_t)entries[i].file->contents.size);
    }
}

static void write_wow_block(writer *out, fake_root kind, const fake_file *files, uint32_t count) {
    const bool has_hashes = files->name || kind == ROOT_WOW_6;
    const uint32_t nameless = has_hashes ? 0 : 0x10000000;
    write_u32(out, count);
    if (kind == ROOT_WOW_11) {
        write_u32(out, files->locales);
        write_u32(out, files->flags);
        write_u32(out, nameless);
        write_u8(out, 0);
    } else {
        write_u32(out, files->flags | nameless);
        write_u32(out, files->locales);
    }
    writer hashes = {0};
    for (uint32_t i = 0; i < count; i++) {
        write_u32(out, files[i].id - (i ? files[i - 1].id + 1 : 0));
    }
    for (uint32_t i = 0; i < count; i++) {
        write_key(out, key_of(files[i].contents));
        if (has_hashes) {
            write_u64(kind == ROOT_WOW_6 ? out : &hashes,
                      files[i].name ? casc_name_hash(files[i].name) : 0);
        }
    }
    append(out, kept(&hashes));
}

static void write_wow(writer *out, fake_root kind, const fake_file *files, uint32_t count) {
    const uint32_t header[] = {24, kind == ROOT_WOW_11 ? 2 : 1, count, count, 0};
    if (kind != ROOT_WOW_6) {
        write_text(out, "TSFM");
        write_bytes(out, header + (kind == ROOT_WOW_8 ? 2 : 0), kind == ROOT_WOW_8 ? 8 : 20);
    }
    for (uint32_t first = 0, end = 1; first < count; first = end++) {
        const fake_file *lead = &files[first];
        while (end < count && files[end].id > files[end - 1].id &&
               files[end].locales == lead->locales && files[end].flags == lead->flags &&
               !files[end].name == !lead->name) {
            end++;
        }
        write_wow_block(out, kind, lead, end - first);
    }
}

bytes fake_root_bytes(fake_root kind, const fake_file *files, size_t count) {
    writer out = {0};
    if (kind == ROOT_MNDX) {
        write_mndx(&out, files, count);
    } else if (kind == ROOT_TEXT) {
        for (size_t i = 0; i < count; i++) {
            write_format(&out, "%s|%s\r\n", files[i].name, hex(key_of(files[i].contents)));
        }
    } else {
        write_wow(&out, kind, files, (uint32_t)count);
    }
    return kept(&out);
}

/* The storage */

typedef struct stored_file {
    fake_key content, encoded;
    uint64_t size, place;
    uint32_t stored_size; /* 0 if it is not installed */
} stored_file;

static const unsigned data_numbers[] = {0, 261};

static stored_file store(writer data[2], size_t turn, const fake_file *file) {
    const bytes stream = encode(file->contents, file->chunks ? file->chunks : "ZNF");
    writer *out = &data[turn % 2];
    stored_file stored = {key_of(file->contents), key_of(stream),
                          file->claimed_size ? file->claimed_size : file->contents.size,
                          (uint64_t)data_numbers[turn % 2] << 30 | out->size};
    if (!file->is_absent) {
        stored.stored_size = 30 + (uint32_t)stream.size;
        for (int i = 15; i >= 0; i--) {
            write_u8(out, stored.encoded.data[i]);
        }
        write_u32(out, stored.stored_size);
        write_fill(out, 0, 10);
        append(out, stream);
    }
    return stored;
}

static int by_content(const void *a, const void *b) {
    return memcmp(&((const stored_file *)a)->content, &((const stored_file *)b)->content, 16);
}

static int by_encoded(const void *a, const void *b) {
    return memcmp(&((const stored_file *)a)->encoded, &((const stored_file *)b)->encoded, 16);
}

/* Each content has two encodings, of which the first is never installed. */
static bytes encoding_table(stored_file *files, size_t count) {
    enum {
        PAGE_BYTES = 1024,
        PER_PAGE = PAGE_BYTES / (6 + 3 * 16)
    };
    writer out = {0}, pages = {0};
    qsort(files, count, sizeof *files, by_content);
    write_bytes(&out, "EN\1\x10\x10\0\1\0\1", 9);
    write_big(&out, (count + PER_PAGE - 1) / PER_PAGE, 4);
    write_fill(&out, 0, 5);
    write_big(&out, 2, 4);
    write_bytes(&out, "z", 2);
    for (size_t i = 0; i < count; i++) {
        if (i % PER_PAGE == 0) {
            write_align(&pages, PAGE_BYTES, 0);
            write_key(&out, files[i].content);
            write_fill(&out, 0, 16);
        }
        write_u8(&pages, 2);
        write_big(&pages, files[i].size, 5);
        write_key(&pages, files[i].content);
        write_fill(&pages, 0xEE, 16);
        write_key(&pages, files[i].encoded);
    }
    write_align(&pages, PAGE_BYTES, 0);
    append(&out, kept(&pages));
    return kept(&out);
}

static void put_index(const char *folder, uint8_t bucket, const stored_file *files, size_t count) {
    writer out = {0}, rows = {0};
    for (size_t i = 0; i < count; i++) {
        uint8_t sum = 0;
        for (int j = 0; j < 9; j++) {
            sum ^= files[i].encoded.data[j];
        }
        if (files[i].stored_size && ((sum & 15) ^ sum >> 4) == bucket) {
            write_bytes(&rows, files[i].encoded.data, 9);
            write_big(&rows, files[i].place, 5);
            write_u32(&rows, files[i].stored_size);
        }
    }
    write_u64(&out, 16);
    write_bytes(&out, (const uint8_t[]){7, 0, bucket, 0, 4, 5, 9, 30}, 8);
    write_u64(&out, 1ull << 38);
    write_u64(&out, 0);
    write_u64(&out, rows.size);
    append(&out, kept(&rows));
    put_bytes(folder, test_format("%02x0000001a.idx", bucket), kept(&out));
}

const char *put_storage(const char *game, const char *data, bytes root, const fake_file *files,
                        size_t count) {
    writer contents[2] = {{0}};
    stored_file *stored = NEW(stored_file, count + 2);
    for (size_t i = 0; i < count; i++) {
        stored[i] = store(contents, i, &files[i]);
    }
    stored[count] = store(contents, 0, &(fake_file){.contents = root, .chunks = "N"});
    const fake_file table = {.contents = encoding_table(stored, count + 1),
                             .chunks = count % 2 ? "N" : "NZN"};
    const stored_file encoding = stored[count + 1] = store(contents, 1, &table);

    const char *folder = test_format("%s/%s/data", game, data);
    qsort(stored, count + 2, sizeof *stored, by_encoded);
    for (uint8_t bucket = 0; bucket < 16; bucket++) {
        put_index(folder, bucket, stored, count + 2);
    }
    put_text(folder, "0300000009.idx", "an older generation");
    for (int i = 0; i < 2; i++) {
        put_bytes(folder, test_format("data.%03u", data_numbers[i]), kept(&contents[i]));
    }
    const char *config = test_format(
        "# Build Configuration\n\nroot = %s\nencoding = %s %s\nencoding-size = %zu %u\n",
        hex(key_of(root)), hex(encoding.content), hex(encoding.encoded), table.contents.size,
        encoding.stored_size - 30);
    const char *key = hex(key_of(test_bytes(config)));
    put_text(game, test_format("%s/config/%.2s/%.2s/%s", data, key, key + 2, key), config);
    return key;
}

const char *put_install(fake_root kind, const fake_file *files, size_t count) {
    const char *game = scratch_folder();
    const char *key = put_storage(game, kind >= ROOT_WOW_6 ? "Data" : "SC2Data",
                                  fake_root_bytes(kind, files, count), files, count);
    put_text(game, ".build.info",
             test_format("Branch!STRING:0|Active!DEC:1|Build Key!HEX:16\nus|1|%s\n", key));
    return game;
}
