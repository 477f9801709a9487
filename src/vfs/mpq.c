/* An MPQ's header and tables, and finding members through them. */
#include "vfs/mpq.h"

#include "base/text.h"

enum {
    HEADER_ALIGNMENT = 512,
    ENTRY_SIZE = 16, /* in both tables */
};
#define SLOT_NEVER_USED 0xFFFFFFFFu

typedef struct mpq_archive {
    archive base;
    bytes file;
    bool mapped;
    arena owner;  /* holds the file's bytes, for an archive inside another */
    size_t start; /* of the header; offsets count from here */
    size_t sector_size;
    bytes slots, blocks, high_offsets;
} mpq_archive;

typedef struct table_place {
    uint64_t offset, stored_size;
    uint32_t count;
} table_place;

/* The header follows anything at a multiple of 512 bytes, or is pointed to by user data. */
static bool find_header(reader *in) {
    for (size_t at = 0; at + 32 <= in->input.size; at += HEADER_ALIGNMENT) {
        reader_seek(in, at);
        const uint8_t *magic = read_view(in, 4);
        if (memcmp(magic, "MPQ\x1A", 4) == 0) {
            return reader_seek(in, at);
        }
        if (memcmp(magic, "MPQ\x1B", 4) == 0) {
            read_u32(in);
            return reader_seek(in, (uint64_t)at + read_u32(in));
        }
    }
    return READER_FAIL(in, 0, THAW_ERROR_FORMAT, "not an MPQ archive: it has no MPQ header");
}

static bool read_table(mpq_archive *mpq, reader *in, const char *name, table_place table,
                       bytes *out) {
    if (table.count > LIMIT_ARCHIVE_MEMBERS) {
        return READER_FAIL(in, mpq->start, THAW_ERROR_LIMIT,
                           "the %s has %u entries, past the limit of %d", name, table.count,
                           LIMIT_ARCHIVE_MEMBERS);
    }
    const size_t size = (size_t)table.count * ENTRY_SIZE;
    const size_t stored_size = table.stored_size ? MIN_OF(table.stored_size, size) : size;
    if (!reader_seek(in, mpq->start + table.offset) ||
        !reader_require(in, stored_size / ENTRY_SIZE, ENTRY_SIZE, name)) {
        return false;
    }
    uint8_t *entries = arena_alloc_raw(&mpq->base.memory, size, 1);
    *out = (bytes){entries, size};
    return entries ? mpq_unpack_table(in, name, stored_size, entries, size)
                   : reader_fail_memory(in);
}

static bool read_header(mpq_archive *mpq, reader *in) {
    mpq->start = reader_tell(in);
    reader_expect(in, "MPQ\x1A", "an MPQ archive");
    const uint32_t header_size = read_u32(in);
    read_u32(in); /* the archive's size, which protected maps falsify */
    const uint16_t version = read_u16(in);
    const uint8_t sector_shift = (uint8_t)read_u16(in);
    table_place slots = {read_u32(in)}, blocks = {read_u32(in)};
    slots.count = read_u32(in);
    blocks.count = read_u32(in);
    uint64_t high_offsets = 0;
    if (version >= 1 && header_size >= 44) {
        high_offsets = read_u64(in);
        slots.offset |= (uint64_t)read_u16(in) << 32;
        blocks.offset |= (uint64_t)read_u16(in) << 32;
    }
    if (version >= 3 && header_size >= 208) {
        read_view(in, 3 * sizeof(uint64_t));
        slots.stored_size = read_u64(in);
        blocks.stored_size = read_u64(in);
    }
    if (sector_shift > 22) {
        return READER_FAIL(in, mpq->start + 14, THAW_ERROR_FORMAT,
                           "a sector cannot be 512 << %u bytes", sector_shift);
    }
    if (!slots.count && version >= 2) {
        return READER_FAIL(in, mpq->start, THAW_ERROR_UNSUPPORTED,
                           "an MPQ with only HET and BET tables is not implemented");
    }
    mpq->sector_size = (size_t)512 << sector_shift;
    if (high_offsets && high_offsets < in->input.size &&
        reader_seek(in, mpq->start + high_offsets)) {
        const size_t size = blocks.count * sizeof(uint16_t);
        mpq->high_offsets = (bytes){read_view(in, size), size};
    }
    return reader_ok(in) && read_table(mpq, in, "(hash table)", slots, &mpq->slots) &&
           read_table(mpq, in, "(block table)", blocks, &mpq->blocks);
}

static bool read_block(const mpq_archive *mpq, uint32_t number, mpq_block *block) {
    reader in = reader_open(NULL, mpq->blocks, NULL);
    reader high = reader_open(NULL, mpq->high_offsets, NULL);
    reader_seek(&in, (uint64_t)number * ENTRY_SIZE);
    reader_seek(&high, (uint64_t)number * sizeof(uint16_t));
    block->offset = read_u32(&in) | (uint64_t)read_u16(&high) << 32;
    block->packed_size = read_u32(&in);
    block->size = read_u32(&in);
    block->flags = read_u32(&in);
    return (block->flags & (MPQ_EXISTS | MPQ_DELETED)) == MPQ_EXISTS;
}

/* Of several entries with one name, the last with no language wins. Where there is none,
 * `block` may still be a delete marker. */
static bool find_member(const mpq_archive *mpq, const char *name, mpq_block *block) {
    const uint32_t count = (uint32_t)(mpq->slots.size / ENTRY_SIZE);
    const uint32_t home = mpq_hash(name, MPQ_HASH_SLOT);
    const uint64_t check =
        mpq_hash(name, MPQ_HASH_CHECK_A) | (uint64_t)mpq_hash(name, MPQ_HASH_CHECK_B) << 32;
    reader in = reader_open(NULL, mpq->slots, NULL);
    bool found = false;
    for (uint32_t step = 0; step < count; step++) {
        reader_seek(&in, (uint64_t)((home + step) & (count - 1)) * ENTRY_SIZE);
        const bool matches = read_u64(&in) == check;
        const uint32_t language = read_u32(&in) & 0xFFFFFF;
        const uint32_t number = read_u32(&in);
        if (number == SLOT_NEVER_USED) {
            break;
        }
        if (matches && (!found || !language)) {
            mpq_block candidate;
            const bool exists = read_block(mpq, number & 0x0FFFFFFF, &candidate);
            *block = exists || !found ? candidate : *block;
            found |= exists;
        }
    }
    return found;
}

static bool mpq_has(const archive *source, const char *member) {
    mpq_block block = {0};
    return find_member((const mpq_archive *)source, member, &block);
}

static bool mpq_deletes(const archive *source, const char *member) {
    mpq_block block = {0};
    return !find_member((const mpq_archive *)source, member, &block) && (block.flags & MPQ_DELETED);
}

static bool mpq_read(const archive *source, const char *member, arena *memory, loaded_file *out,
                     thaw_error *error) {
    const mpq_archive *mpq = (const mpq_archive *)source;
    mpq_block block = {0};
    if (!find_member(mpq, member, &block)) {
        return fail_no_member(source, member, error);
    }
    reader in = reader_open(out->name, mpq->file, error);
    if (!reader_seek(&in, mpq->start + block.offset)) {
        return false;
    }
    if (block.size > LIMIT_FILE_BYTES) {
        return READER_FAIL(&in, in.at, THAW_ERROR_LIMIT,
                           "it unpacks to %u bytes, past the limit of %d MiB", block.size,
                           LIMIT_FILE_BYTES >> 20);
    }
    uint8_t *data = arena_alloc_raw(memory, (size_t)block.size + 1, 1);
    if (!data) {
        return fail_memory(error);
    }
    data[block.size] = 0;
    out->contents = (bytes){data, block.size};
    return mpq_unpack_member(&in, &block, member, mpq->sector_size, data);
}

static bool mpq_size(const archive *source, const char *member, uint64_t *out) {
    mpq_block block = {0};
    const bool found = find_member((const mpq_archive *)source, member, &block);
    *out = block.size;
    return found;
}

/* Sorts the list file's names into those that open a member under `folder` and, unless
 * `misshapen` is NULL, those that are stored under a name that cleaning changes or refuses. */
static bool read_list_file(const archive *source, const char *folder, arena *memory, text_list *out,
                           text_list *misshapen, thaw_error *error) {
    loaded_file list;
    if (!mpq_has(source, "(listfile)")) {
        return true;
    }
    if (!archive_read(source, "(listfile)", memory, &list, error)) {
        return false;
    }
    for (char *line = (char *)list.contents.data; *line;) {
        char *end = line + strcspn(line, ";\r\n");
        const bool more = *end;
        *end = '\0';
        member_name name;
        text_list *into = NULL;
        if (member_name_clean(line, name) && member_is_under(name, folder) &&
            mpq_has(source, name)) {
            memcpy(line, name, strlen(name) + 1); /* cleaning never lengthens a name */
            into = member_is_own(name) ? NULL : out;
        } else if (misshapen && mpq_has(source, line)) {
            into = misshapen;
        }
        if (into && !ARRAY_PUSH(memory, into, line)) {
            return fail_memory(error);
        }
        line = end + more;
    }
    return true;
}

static bool mpq_list(const archive *source, const char *folder, arena *memory, text_list *out,
                     thaw_error *error) {
    return read_list_file(source, folder, memory, out, NULL, error);
}

static bool mpq_census(const archive *source, arena *memory, archive_census *out,
                       thaw_error *error) {
    const mpq_archive *mpq = (const mpq_archive *)source;
    reader in = reader_open(NULL, mpq->slots, NULL);
    for (size_t at = 0; at < mpq->slots.size; at += ENTRY_SIZE) {
        mpq_block block;
        reader_seek(&in, at + ENTRY_SIZE - sizeof(uint32_t));
        out->stored += read_block(mpq, read_u32(&in) & 0x0FFFFFFF, &block);
    }
    out->stored -= (uint32_t)(mpq_has(source, "(listfile)") + mpq_has(source, "(attributes)") +
                              mpq_has(source, "(signature)"));
    return read_list_file(source, "", memory, NULL, &out->misshapen, error);
}

static void mpq_close(archive *source) {
    mpq_archive *mpq = (mpq_archive *)source;
    if (mpq->mapped) {
        unmap_file(mpq->file);
    }
    arena_free(&mpq->owner);
}

archive *archive_open_bytes(const char *name, bytes mpq, thaw_error *error) {
    static const archive_backend backend = {mpq_has,
                                            mpq_read,
                                            mpq_list,
                                            .close = mpq_close,
                                            .size = mpq_size,
                                            .census = mpq_census,
                                            .deletes = mpq_deletes};
    mpq_archive *opened = archive_create(&backend, sizeof *opened, name, error);
    if (!opened) {
        return NULL;
    }
    opened->file = mpq;
    reader in = reader_open(name, mpq, error);
    if (!find_header(&in) || !read_header(opened, &in)) {
        archive_free(&opened->base);
        return NULL;
    }
    return &opened->base;
}

archive *mpq_open_owned(const char *name, bytes mpq, arena *owner, thaw_error *error) {
    archive *opened = archive_open_bytes(name, mpq, error);
    if (opened) {
        ((mpq_archive *)opened)->owner = *owner;
        *owner = (arena){0};
    }
    return opened;
}

archive *mpq_open_file(const char *path, thaw_error *error) {
    bytes file;
    if (!map_file(path, "an MPQ archive", &file, error)) {
        return NULL;
    }
    archive *opened = archive_open_bytes(path, file, error);
    if (opened) {
        ((mpq_archive *)opened)->mapped = true;
    } else {
        unmap_file(file);
    }
    return opened;
}
