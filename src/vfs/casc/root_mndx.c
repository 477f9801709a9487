/* StarCraft II's MNDX root. A path is a package, such as "mods/core.sc2mod/base.sc2data", and a
 * name within it. Each name has a run of entries, one for each package that has it. */
#include "vfs/casc/storage.h"

#include <inttypes.h>
#include <stdio.h>

#include "vfs/casc/trie.h"

enum {
    TRIE_ROW_BYTES = 20,
    ENTRY_BYTES = 4 + CASC_KEY_BYTES + 4,
    PACKAGE_MASK = 0xFFFFFF,
    LAST_OF_RUN_BIT = 31,
};

typedef struct mndx_root {
    const name_trie *names;
    const char **packages; /* by number; NULL for one whose name is damaged */
    uint32_t package_count;
    const uint8_t *entries;
    uint32_t *runs; /* where each name's starts, and where the last one's ends */
    arena *memory;
} mndx_root;

static uint32_t entry_flags(const mndx_root *root, uint32_t index) {
    uint32_t flags;
    memcpy(&flags, root->entries + (size_t)index * ENTRY_BYTES, sizeof flags);
    return flags;
}

static const name_trie *open_trie(reader *in, uint64_t row_at, arena *memory) {
    reader_seek(in, row_at + 4 + 8); /* past its number and its size */
    return reader_seek(in, read_u64(in)) && reader_expect(in, "MAR", "a trie of names") &&
                   read_view(in, 1)
               ? trie_read(in, memory)
               : NULL;
}

static bool keep_package(void *context, const char *name, uint32_t number) {
    mndx_root *root = context;
    root->packages[number] = arena_text(root->memory, name);
    return root->packages[number] != NULL;
}

static bool find_runs(mndx_root *root, reader *in, uint32_t entry_count) {
    const uint32_t name_count = trie_name_count(root->names);
    const size_t start = reader_tell(in);
    root->entries = read_view(in, (size_t)entry_count * ENTRY_BYTES);
    root->runs = ARENA_NEW(root->memory, uint32_t, (size_t)name_count + 1);
    if (!root->entries || !(root->runs || reader_fail_memory(in))) {
        return false;
    }
    uint32_t found = 0;
    for (uint32_t i = 0; i < entry_count && found < name_count; i++) {
        if (entry_flags(root, i) >> LAST_OF_RUN_BIT) {
            root->runs[++found] = i + 1;
        }
    }
    return found == name_count ||
           READER_FAIL(in, start, THAW_ERROR_FORMAT,
                       "there are entries for %" PRIu32 " of %" PRIu32 " names", found, name_count);
}

static void *mndx_open(casc_storage *storage, reader *in) {
    arena *memory = &storage->base.memory;
    read_u32(in); /* the magic */
    const uint32_t header_version = read_u32(in), version = read_u32(in);
    read_view(in, header_version == 2 ? 8 : 0);
    const uint32_t tries_at = read_u32(in), trie_count = read_u32(in), row_size = read_u32(in);
    const uint32_t entries_at = read_u32(in), entry_count = read_u32(in);
    read_u32(in); /* the number of names */
    if (read_u32(in) != ENTRY_BYTES || header_version > 2 || version < 1 || version > 2 ||
        trie_count < 2 || row_size != TRIE_ROW_BYTES) {
        reader_set_error(in, 0, THAW_ERROR_UNSUPPORTED, "this kind of MNDX is not implemented");
        return NULL;
    }
    const name_trie *packages = open_trie(in, tries_at, memory);
    const name_trie *names = open_trie(in, (uint64_t)tries_at + TRIE_ROW_BYTES, memory);
    mndx_root *root = ARENA_NEW(memory, mndx_root, 1);
    if (!packages || !names || !(root || reader_fail_memory(in))) {
        return NULL;
    }
    const uint32_t count = trie_name_count(packages);
    if (count > LIMIT_ARCHIVE_MEMBERS) {
        reader_set_error(in, tries_at, THAW_ERROR_LIMIT, "more than %d packages",
                         LIMIT_ARCHIVE_MEMBERS);
        return NULL;
    }
    *root = (mndx_root){names, ARENA_NEW(memory, const char *, count), count, .memory = memory};
    if (!root->packages || !trie_search(packages, (trie_query){"", true, keep_package, root})) {
        reader_fail_memory(in);
        return NULL;
    }
    return reader_seek(in, entries_at) && find_runs(root, in, entry_count) ? root : NULL;
}

typedef struct mndx_search {
    const casc_storage *storage;
    span package; /* the only one that counts; with no data, all under the listing's folder do */
    casc_listing *listing;
    casc_file file;
} mndx_search;

static bool visit_name(void *context, const char *name, uint32_t number) {
    mndx_search *search = context;
    const mndx_root *root = search->storage->root;
    for (uint32_t i = root->runs[number]; i < root->runs[number + 1]; i++) {
        const uint32_t index = entry_flags(root, i) & PACKAGE_MASK;
        const char *package = index < root->package_count ? root->packages[index] : NULL;
        if (!package ||
            !(search->package.data ? span_equal_nocase(search->package, package)
                                   : member_is_under(package, search->listing->folder)) ||
            !casc_locate(&search->storage->store, root->entries + (size_t)i * ENTRY_BYTES + 4,
                         &search->file)) {
            continue;
        }
        if (!search->listing) {
            return false;
        }
        char member[2 * LIMIT_PATH_BYTES];
        snprintf(member, sizeof member, "%s%s%s", package, *package ? "/" : "", name);
        if (!casc_listing_add(search->listing, member)) {
            return false;
        }
    }
    return true;
}

static bool is_package(const mndx_root *root, span name) {
    for (uint32_t i = 0; i < root->package_count; i++) {
        if (root->packages[i] && span_equal_nocase(name, root->packages[i])) {
            return true;
        }
    }
    return false;
}

/* Tries each start of the path as the package, and the rest as the name. False if stopped. */
static bool search_splits(mndx_search *search, const char *path) {
    const mndx_root *root = search->storage->root;
    for (const char *rest = path; rest;) {
        search->package = (span){path, rest == path ? 0 : (size_t)(rest - path - 1)};
        if ((!search->listing || is_package(root, search->package)) &&
            !trie_search(root->names,
                         (trie_query){rest, search->listing != NULL, visit_name, search})) {
            return false;
        }
        rest = strchr(rest, '/');
        rest = rest ? rest + 1 : NULL;
    }
    return true;
}

static bool mndx_find(const casc_storage *storage, const char *member, casc_file *out) {
    mndx_search search = {storage};
    const bool found = !search_splits(&search, member);
    *out = search.file;
    return found;
}

static void mndx_list(const casc_storage *storage, casc_listing *listing) {
    const mndx_root *root = storage->root;
    bool has_packages = false;
    for (uint32_t i = 0; i < root->package_count; i++) {
        const char *package = root->packages[i];
        has_packages |= package && member_is_under(package, listing->folder);
    }
    /* Finding a package's first file could take a walk over every name. */
    if (!listing->out && (has_packages || is_package(root, span_of(listing->folder)))) {
        listing->found = true;
        return;
    }
    mndx_search search = {storage, .listing = listing};
    char path[LIMIT_PATH_BYTES + 1];
    snprintf(path, sizeof path, "%s/", listing->folder);
    if ((!has_packages || trie_search(root->names, (trie_query){"", true, visit_name, &search})) &&
        *listing->folder) {
        search_splits(&search, path);
    }
}

const casc_root_kind casc_mndx_root = {mndx_open, mndx_find, mndx_list};
