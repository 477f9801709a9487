/* A storage as an archive, whatever its root. */
#include "vfs/casc/storage.h"

static bool find(const archive *source, const char *member, casc_file *out) {
    const casc_storage *storage = (const casc_storage *)source;
    return storage->kind->find(storage, member, out);
}

static bool storage_has(const archive *source, const char *member) {
    casc_file file;
    return find(source, member, &file);
}

static bool storage_size(const archive *source, const char *member, uint64_t *out) {
    casc_file file = {0};
    const bool found = find(source, member, &file);
    *out = file.size;
    return found;
}

static bool storage_read(const archive *source, const char *member, arena *memory, loaded_file *out,
                         thaw_error *error) {
    casc_file file;
    thaw_error cause;
    if (!find(source, member, &file)) {
        return fail_no_member(source, member, error);
    }
    return casc_load(&((const casc_storage *)source)->store, &file, memory, &out->contents,
                     &cause) ||
           FAIL(error, cause.code, error_place(&cause), "%s: %s", member, cause.message);
}

bool casc_listing_add(casc_listing *listing, const char *member) {
    listing->found = true;
    if (listing->out) {
        const char *copy = arena_text(listing->memory, member);
        listing->failed = !copy || !ARRAY_PUSH(listing->memory, listing->out, copy);
    }
    return listing->out && !listing->failed;
}

static casc_listing run_listing(const archive *source, casc_listing listing) {
    const casc_storage *storage = (const casc_storage *)source;
    if (storage->kind->list) {
        storage->kind->list(storage, &listing);
    }
    return listing;
}

static bool storage_list(const archive *source, const char *folder, arena *memory, text_list *out,
                         thaw_error *error) {
    return !run_listing(source, (casc_listing){folder, memory, out}).failed || fail_memory(error);
}

static bool storage_has_folder(const archive *source, const char *folder) {
    return run_listing(source, (casc_listing){folder}).found;
}

static void storage_close(archive *source) {
    casc_store_close(&((casc_storage *)source)->store);
}

static bool starts_with(bytes root, const char *magic) {
    return root.size >= strlen(magic) && memcmp(root.data, magic, strlen(magic)) == 0;
}

/* World of Warcraft's first root has no magic. It starts with a count, so with a zero byte. */
static const casc_root_kind *kind_of(bytes root) {
    if (starts_with(root, "MNDX")) {
        return &casc_mndx_root;
    }
    const bool is_binary = memchr(root.data, 0, MIN_OF(root.size, sizeof(uint32_t))) != NULL;
    return is_binary || starts_with(root, "TSFM") ? &casc_wow_root : &casc_text_root;
}

static bool open_root(casc_storage *storage, const casc_build *build, thaw_error *error) {
    arena *memory = &storage->base.memory;
    const char *name = arena_format(memory, "%s/(root)", storage->base.name);
    casc_file file;
    bytes root;
    if (!casc_locate(&storage->store, build->root_key, &file)) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(build->config),
                    "the build's root is not in the storage");
    }
    if (!(name || fail_memory(error)) || !casc_load(&storage->store, &file, memory, &root, error)) {
        return false;
    }
    if (starts_with(root, "TVFS")) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(name), "TVFS roots are not implemented");
    }
    reader in = reader_open(name, root, error);
    storage->kind = kind_of(root);
    storage->root = storage->kind->open(storage, &in);
    return storage->root != NULL;
}

bool casc_open(const char *folder, casc_options options, archive **out, thaw_error *error) {
    static const archive_backend backend = {storage_has,          storage_read,
                                            storage_list,         .close = storage_close,
                                            .size = storage_size, .has_folder = storage_has_folder};
    *out = NULL;
    casc_storage *storage = archive_create(&backend, sizeof *storage, folder, error);
    if (!storage) {
        return false;
    }
    storage->namer = options.namer;
    arena *memory = &storage->base.memory;
    casc_build build;
    const bool found = casc_find_build(folder, options.storage_folder, memory, &build, error);
    if (found && build.data_folder && casc_store_open(&storage->store, &build, memory, error) &&
        open_root(storage, &build, error)) {
        *out = &storage->base;
        return true;
    }
    const bool is_absent = found && !build.data_folder;
    archive_free(&storage->base);
    return is_absent;
}
