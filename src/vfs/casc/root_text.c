/* A root in plain text, whose lines are "PATH|CONTENT KEY" and perhaps more. There may be a
 * million, so the paths stay where they were read, and a key is parsed when it is wanted. */
#include "vfs/casc/storage.h"

typedef struct text_entry {
    const char *path, *digits;
    uint32_t hash;
    uint32_t next; /* the number of the next in its chain, from 1 */
} text_entry;

typedef struct text_root {
    ARRAY(text_entry) entries;
    uint32_t *chains; /* one more than there are entries */
} text_root;

static uint32_t *chain_of(const text_root *root, uint32_t hash) {
    return &root->chains[hash % (root->entries.count + 1)];
}

static bool read_entries(text_root *root, reader *in, arena *memory) {
    line_reader lines;
    if (!lines_open(&lines, in->file, in->input, in->error)) {
        return false;
    }
    for (span line, path, digits; lines_next(&lines, &line);) {
        if (!span_trim(line).size) {
            continue;
        }
        if (!span_split(&line, '|', &path) || !span_split(&line, '|', &digits) ||
            digits.size != (size_t)2 * CASC_KEY_BYTES) {
            return FAIL(in->error, THAW_ERROR_UNSUPPORTED, AT_LINE(in->file, lines.number),
                        "the root is not MNDX, World of Warcraft's, or lines of a path and a key");
        }
        const char *text = member_in_place(path);
        if (!ARRAY_PUSH(memory, &root->entries,
                        (text_entry){text, digits.data, member_hash(path)})) {
            return reader_fail_memory(in);
        }
    }
    return true;
}

static void *text_open(casc_storage *storage, reader *in) {
    arena *memory = &storage->base.memory;
    text_root *root = ARENA_NEW(memory, text_root, 1);
    if (!root) {
        reader_fail_memory(in);
        return NULL;
    }
    if (!read_entries(root, in, memory)) {
        return NULL;
    }
    root->chains = ARENA_NEW(memory, uint32_t, (size_t)root->entries.count + 1);
    for (uint32_t number = root->entries.count; root->chains && number > 0; number--) {
        text_entry *entry = &root->entries.items[number - 1];
        uint32_t *chain = chain_of(root, entry->hash);
        entry->next = *chain;
        *chain = number;
    }
    return root->chains || reader_fail_memory(in) ? root : NULL;
}

static bool locate(const casc_storage *storage, const text_entry *entry, casc_file *out) {
    uint8_t key[CASC_KEY_BYTES];
    return casc_parse_hex((span){entry->digits, 2 * sizeof key}, key, sizeof key) &&
           casc_locate(&storage->store, key, out);
}

/* Of two lines for one path, as for two languages, the first that is installed counts. */
static bool text_find(const casc_storage *storage, const char *member, casc_file *out) {
    const text_root *root = storage->root;
    for (uint32_t number = *chain_of(root, member_hash(span_of(member))); number;) {
        const text_entry *entry = &root->entries.items[number - 1];
        if (text_equal_nocase(entry->path, member) && locate(storage, entry, out)) {
            return true;
        }
        number = entry->next;
    }
    return false;
}

static void text_list_folder(const casc_storage *storage, casc_listing *listing) {
    const text_root *root = storage->root;
    for (uint32_t i = 0; i < root->entries.count; i++) {
        const text_entry *entry = &root->entries.items[i];
        casc_file file;
        if (member_is_under(entry->path, listing->folder) && locate(storage, entry, &file) &&
            !casc_listing_add(listing, entry->path)) {
            break;
        }
    }
}

const casc_root_kind casc_text_root = {text_open, text_find, text_list_folder};
