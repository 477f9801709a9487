/* A root in plain text, whose lines are "PATH|CONTENT KEY" and perhaps more. */
#include "vfs/casc/storage.h"

#include "base/table.h"

typedef struct content_key {
    uint8_t data[CASC_KEY_BYTES];
} content_key;

typedef struct text_root {
    text_table names;
    ARRAY(content_key) keys; /* by the names' numbers */
} text_root;

/* Of two lines for one path, as for two languages, the first that is installed counts. */
static bool add_name(casc_storage *storage, text_root *root, span path, const content_key *key) {
    member_name given, clean;
    if (path.size >= sizeof given) {
        return true;
    }
    memcpy(given, path.data, path.size);
    given[path.size] = '\0';
    if (!member_name_clean(given, clean)) {
        return true;
    }
    const uint32_t number = table_add(&root->names, &storage->base.memory, span_of(clean));
    if (number >= root->keys.count) {
        return number != NO_ENTRY && ARRAY_PUSH(&storage->base.memory, &root->keys, *key);
    }
    casc_file file;
    if (!casc_locate(&storage->store, root->keys.items[number].data, &file)) {
        root->keys.items[number] = *key;
    }
    return true;
}

static void *text_open(casc_storage *storage, reader *in) {
    text_root *root = ARENA_NEW(&storage->base.memory, text_root, 1);
    line_reader lines;
    if (!(root || reader_fail_memory(in)) || !lines_open(&lines, in->file, in->input, in->error)) {
        return NULL;
    }
    root->names.loose = true;
    for (span line, path, digits; lines_next(&lines, &line);) {
        content_key key;
        if (!span_trim(line).size) {
            continue;
        }
        if (!span_split(&line, '|', &path) || !span_split(&line, '|', &digits) ||
            !casc_parse_hex(digits, key.data, sizeof key.data)) {
            error_set(in->error, THAW_ERROR_UNSUPPORTED, AT_LINE(in->file, lines.number),
                      "the root is not MNDX, World of Warcraft's, or lines of a path and a key");
            return NULL;
        }
        if (!add_name(storage, root, path, &key)) {
            reader_fail_memory(in);
            return NULL;
        }
    }
    return root;
}

static bool text_find(const casc_storage *storage, const char *member, casc_file *out) {
    const text_root *root = storage->root;
    const uint32_t number = table_find(&root->names, span_of(member));
    return number != NO_ENTRY && casc_locate(&storage->store, root->keys.items[number].data, out);
}

static void text_list_folder(const casc_storage *storage, casc_listing *listing) {
    const text_root *root = storage->root;
    for (uint32_t i = 0; i < root->keys.count; i++) {
        const char *member = table_text(&root->names, i);
        casc_file file;
        if (member_is_under(member, listing->folder) &&
            casc_locate(&storage->store, root->keys.items[i].data, &file) &&
            !casc_listing_add(listing, member)) {
            break;
        }
    }
}

const casc_root_kind casc_text_root = {text_open, text_find, text_list_folder};
