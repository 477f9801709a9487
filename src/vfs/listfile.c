/* The community's list has two million lines, so paths stay where they were read, and the
 * tables are sized once. */
#include "vfs/listfile.h"

#include <string.h>

#include "base/text.h"
#include "vfs/backend.h"

#define SLOT_FACTOR 0x9E3779B97F4A7C15u

/* The slot that holds the entry with `wanted`'s path, or with its id, or else a free one. */
static uint32_t *find_slot(const listfile *list, const listfile_entry *wanted, bool by_path) {
    uint32_t *slots = by_path ? list->by_path : list->by_id;
    const uint32_t hash = by_path ? wanted->path_hash : wanted->id;
    const uint64_t mask = ((uint64_t)1 << list->slot_bits) - 1;
    uint64_t at = (hash * SLOT_FACTOR) >> (64 - list->slot_bits);
    for (; slots[at]; at = (at + 1) & mask) {
        const listfile_entry *held = &list->entries.items[slots[at] - 1];
        if (by_path ? held->path_hash == hash && text_equal_nocase(held->path, wanted->path)
                    : held->id == hash) {
            break;
        }
    }
    return &slots[at];
}

static bool index_new_entries(listfile *list, arena *memory, thaw_error *error) {
    uint32_t bits = MAX_OF(list->slot_bits, 6);
    while ((uint64_t)1 << bits < (uint64_t)list->entries.count * 2) {
        bits++;
    }
    if (bits != list->slot_bits) {
        uint32_t *slots = ARENA_NEW(memory, uint32_t, (size_t)2 << bits);
        if (!slots) {
            return fail_memory(error);
        }
        list->by_id = slots;
        list->by_path = slots + ((size_t)1 << bits);
        list->slot_bits = bits;
        list->indexed = 0;
    }
    while (list->indexed < list->entries.count) {
        const listfile_entry *entry = &list->entries.items[list->indexed++];
        *find_slot(list, entry, false) = list->indexed;
        *find_slot(list, entry, true) = list->indexed;
    }
    return true;
}

static bool keep_entry(listfile *list, arena *memory, uint32_t id, span path, thaw_error *error) {
    const char *text = member_in_place(path);
    return ARRAY_PUSH(memory, &list->entries, (listfile_entry){text, id, member_hash(path)}) ||
           fail_memory(error);
}

bool listfile_add(listfile *list, arena *memory, uint32_t id, const char *path, thaw_error *error) {
    const char *copy = arena_text(memory, path);
    return copy ? keep_entry(list, memory, id, span_of(copy), error) &&
                      index_new_entries(list, memory, error)
                : fail_memory(error);
}

static bool is_separator(char letter) {
    return letter == ';' || letter == ',' || letter == '\t';
}

/* Spreadsheets quote their cells, and pad a row with empty ones. */
static span cell_text(span cell) {
    cell = span_trim(cell);
    while (cell.size && is_separator(cell.data[cell.size - 1])) {
        cell.size--;
    }
    const bool quoted = cell.size >= 2 && cell.data[0] == '"' && cell.data[cell.size - 1] == '"';
    return quoted ? span_trim((span){cell.data + 1, cell.size - 2}) : cell;
}

static bool split_line(span line, int64_t *id, span *path) {
    /* A semicolon comes first, so that "5,408,474;a.m2" is not taken for number 5. */
    const char *semicolon = memchr(line.data, ';', line.size);
    size_t end = semicolon ? (size_t)(semicolon - line.data) : 0;
    while (end < line.size && !is_separator(line.data[end])) {
        end++;
    }
    if (end == line.size) {
        return false;
    }
    *path = cell_text((span){line.data + end + 1, line.size - end - 1});
    return span_to_int(cell_text((span){line.data, end}), id) && *id > 0 && *id <= UINT32_MAX;
}

/* A comment, an empty row, or a heading: a first line that names no file. */
static bool holds_no_entry(span line, uint32_t number) {
    line = cell_text(line);
    return !line.size || (line.data[0] == '#' && !memchr(line.data, ';', line.size)) ||
           (number == 1 && !memchr(line.data, '.', line.size));
}

static bool read_entries(listfile *list, arena *memory, const char *file, line_reader *lines,
                         thaw_error *error) {
    for (span line, path; lines_next(lines, &line);) {
        int64_t id;
        if (split_line(line, &id, &path)) {
            if (path.size && !keep_entry(list, memory, (uint32_t)id, path, error)) {
                return false;
            }
        } else if (!holds_no_entry(line, lines->number)) {
            return FAIL(error, THAW_ERROR_FORMAT, AT_LINE(file, lines->number),
                        "a listfile's line is a FileDataID, a semicolon and a path, not \"%.*s\"",
                        (int)MIN_OF(line.size, 80), line.data);
        }
    }
    return true;
}

bool listfile_read(listfile *list, arena *memory, const loaded_file *file, thaw_error *error) {
    enum {
        USUAL_LINE_BYTES = 48
    };
    const uint32_t before = list->entries.count;
    const bytes text = file->contents;
    line_reader lines;
    if (lines_open(&lines, file->name, text, error) &&
        (ARRAY_RESERVE(memory, &list->entries, before + text.size / USUAL_LINE_BYTES) ||
         fail_memory(error)) &&
        read_entries(list, memory, file->name, &lines, error) &&
        index_new_entries(list, memory, error)) {
        return true;
    }
    list->entries.count = before;
    return false;
}

const char *listfile_path_of(const listfile *list, uint32_t id) {
    const uint32_t number =
        list->indexed ? *find_slot(list, &(listfile_entry){.id = id}, false) : 0;
    return number ? list->entries.items[number - 1].path : NULL;
}

uint32_t listfile_id_of(const listfile *list, const char *path) {
    member_name clean;
    if (!list->indexed || !member_name_clean(path, clean)) {
        return 0;
    }
    const listfile_entry wanted = {clean, .path_hash = member_hash(span_of(clean))};
    const uint32_t number = *find_slot(list, &wanted, true);
    return number ? list->entries.items[number - 1].id : 0;
}
