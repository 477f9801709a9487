/* From a game's folder to the build that is installed there. */
#include "vfs/casc/storage.h"

#include <unistd.h>

#include "base/file.h"

#define BUILD_INFO ".build.info"
#define FLAVOR_INFO ".flavor.info"

static int hex_digit(char letter) {
    const char lower = ascii_lower(letter);
    if (lower >= '0' && lower <= '9') {
        return lower - '0';
    }
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

bool casc_parse_hex(span digits, uint8_t *out, size_t size) {
    if (digits.size != 2 * size) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        const int high = hex_digit(digits.data[2 * i]), low = hex_digit(digits.data[2 * i + 1]);
        if (high < 0 || low < 0) {
            return false;
        }
        out[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

/* The path of what `folder` holds under `name` in any letter case, or NULL. */
static const char *child(const char *folder, const char *name, arena *memory) {
    const text_list names = folder ? file_names_in(folder, memory) : (text_list){0};
    for (uint32_t i = 0; i < names.count; i++) {
        if (text_equal_nocase(names.items[i], name)) {
            return arena_format(memory, "%s/%s", folder, names.items[i]);
        }
    }
    return NULL;
}

static const char *existing(const char *folder, const char *name, arena *memory) {
    const char *path = arena_format(memory, "%s/%s", folder, name);
    return path && access(path, F_OK) == 0 ? path : NULL;
}

static bool open_lines(const char *path, arena *memory, line_reader *lines, thaw_error *error) {
    bytes text;
    return file_read(path, memory, &text, error) && lines_open(lines, path, text, error);
}

/* Skips blank lines and comments. */
static bool next_row(line_reader *lines, span *row) {
    while (lines_next(lines, row)) {
        *row = span_trim(*row);
        if (row->size && row->data[0] != '#') {
            return true;
        }
    }
    return false;
}

/* Headings read "Build Key!HEX:16|Active!DEC:1". Empty where there is no such column. */
static span cell(span headings, span row, const char *column) {
    for (span heading, value, name;
         span_split(&headings, '|', &heading) && span_split(&row, '|', &value);) {
        if (span_split(&heading, '!', &name) && span_equal_nocase(name, column)) {
            return value;
        }
    }
    return span_of("");
}

static bool read_flavor(const char *path, arena *memory, const char **product, thaw_error *error) {
    line_reader lines;
    span headings, row;
    if (!open_lines(path, memory, &lines, error)) {
        return false;
    }
    if (!next_row(&lines, &headings) || !next_row(&lines, &row)) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(path), "it names no product");
    }
    *product = arena_text_n(memory, row.data, row.size);
    return *product || fail_memory(error);
}

/* An active row comes first, and then the released game before its tests and classic editions. */
static bool choose_build(const char *path, const char *wanted, arena *memory, span *key,
                         thaw_error *error) {
    line_reader lines;
    if (!open_lines(path, memory, &lines, error)) {
        return false;
    }
    span headings = span_of(""), row;
    int best = -1;
    uint32_t best_line = 0;
    next_row(&lines, &headings);
    while (next_row(&lines, &row)) {
        const span product = cell(headings, row, "Product");
        const int rank = 2 * !span_equal(cell(headings, row, "Active"), "0") +
                         (span_equal(product, "wow") || span_equal(product, "s2"));
        if (rank > best && (!wanted || !product.size || span_equal_nocase(product, wanted))) {
            best = rank;
            best_line = lines.number;
            *key = cell(headings, row, "Build Key");
        }
    }
    if (best < 0) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(path), "it lists no build of %s",
                    wanted ? wanted : "any product");
    }
    uint8_t parsed[CASC_KEY_BYTES];
    return casc_parse_hex(*key, parsed, sizeof parsed) ||
           FAIL(error, THAW_ERROR_FORMAT, AT_LINE(path, best_line),
                "the Build Key is not 32 hexadecimal digits");
}

static bool read_config(casc_build *build, arena *memory, thaw_error *error) {
    line_reader lines;
    if (!open_lines(build->config, memory, &lines, error)) {
        return false;
    }
    bool has_root = false, has_encoding = false, has_tvfs = false;
    for (span row, name; next_row(&lines, &row) && span_split(&row, '=', &name);) {
        span first, second;
        int64_t size;
        if (!span_next_word(&row, &first)) {
            continue;
        }
        if (span_equal(name, "root")) {
            has_root = casc_parse_hex(first, build->root_key, CASC_KEY_BYTES) &&
                       big_endian(build->root_key, sizeof(uint64_t));
        } else if (span_equal(name, "encoding")) {
            has_encoding = span_next_word(&row, &second) &&
                           casc_parse_hex(second, build->encoding_key, CASC_KEY_BYTES);
        } else if (span_equal(name, "encoding-size") && span_to_int(first, &size) && size >= 0) {
            build->encoding_size = (uint64_t)size;
        }
        has_tvfs |= span_equal(name, "vfs-root");
    }
    if (!has_root && has_tvfs) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(build->config),
                    "a build with only a TVFS root is not implemented");
    }
    return (has_root && has_encoding) ||
           FAIL(error, THAW_ERROR_FORMAT, IN_FILE(build->config), "the build config lacks %s",
                has_root ? "the two keys of `encoding`" : "the key of `root`");
}

static const char *find_storage(const char *game, const char *wanted, arena *memory) {
    const text_list names = file_names_in(game, memory);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const bool fits = wanted ? text_equal_nocase(name, wanted) : text_ends_nocase(name, "Data");
        const char *storage = fits ? arena_format(memory, "%s/%s", game, name) : NULL;
        if (child(storage, "config", memory) && child(storage, "data", memory)) {
            return storage;
        }
    }
    return NULL;
}

bool casc_find_build(const char *folder, const char *storage_folder, arena *memory, casc_build *out,
                     thaw_error *error) {
    *out = (casc_build){.encoding_size = CASC_SIZE_UNKNOWN};
    const char *game = folder, *flavor = existing(folder, FLAVOR_INFO, memory), *product = NULL;
    const char *info = existing(game, BUILD_INFO, memory);
    if (!info && (flavor || existing(folder, "config", memory))) {
        game = existing(folder, "..", memory);
        info = game ? existing(game, BUILD_INFO, memory) : NULL;
    }
    const char *storage = info ? find_storage(game, storage_folder, memory) : NULL;
    const char *configs = child(storage, "config", memory), *data = child(storage, "data", memory);
    if (!configs || !data) {
        return !memory->failed || fail_memory(error);
    }
    span key = span_of("");
    if ((flavor && !read_flavor(flavor, memory, &product, error)) ||
        !choose_build(info, product, memory, &key, error)) {
        return false;
    }
    char name[2 * CASC_KEY_BYTES + 1] = "";
    for (size_t i = 0; i < key.size; i++) {
        name[i] = ascii_lower(key.data[i]);
    }
    out->data_folder = data;
    out->config = arena_format(memory, "%s/%.2s/%.2s/%s", configs, name, name + 2, name);
    return out->config ? read_config(out, memory, error) : fail_memory(error);
}
