#include "nav/scenario.h"

#include <string.h>

#include "base/file.h"

typedef struct source {
    const char *path;
    line_reader lines;
    thaw_error *error;
} source;

#define REFUSE(in, ...)                                                                            \
    FAIL((in)->error, THAW_ERROR_FORMAT, AT_LINE((in)->path, (in)->lines.number), __VA_ARGS__)

static bool open_source(source *in, const char *path, arena *memory, thaw_error *error) {
    *in = (source){.path = path, .error = error};
    bytes text;
    return file_read(path, memory, &text, error) && lines_open(&in->lines, path, text, error);
}

/* The next that is not blank, trimmed. */
static bool next_line(source *in, span *line) {
    while (lines_next(&in->lines, line)) {
        *line = span_trim(*line);
        if (line->size > 0) {
            return true;
        }
    }
    return false;
}

static bool read_header(source *in, int64_t *width, int64_t *height) {
    for (span line, key; next_line(in, &line) && span_next_word(&line, &key);) {
        const bool is_width = span_equal_nocase(key, "width");
        if (is_width || span_equal_nocase(key, "height")) {
            int64_t *side = is_width ? width : height;
            if (!span_to_int(line, side) || *side < 1 || *side > LIMIT_NAV_SIDE) {
                return REFUSE(in, "the %.*s must be 1 to %d", SPAN_ARGS(key), LIMIT_NAV_SIDE);
            }
        } else if (span_equal_nocase(key, "map")) {
            return (*width && *height) || REFUSE(in, "`height` and `width` must come before `map`");
        } else if (!span_equal_nocase(key, "type")) {
            break;
        }
    }
    return REFUSE(in, "a .map starts with the lines `type`, `height`, `width` and `map`");
}

static bool read_row(source *in, span row, nav_grid *grid, int32_t y) {
    if (row.size != (size_t)grid->width) {
        return REFUSE(in, "this row has %zu cells, but the width is %d", row.size, grid->width);
    }
    for (int32_t x = 0; x < grid->width; x++) {
        const char cell = ascii_lower(row.data[x]);
        if (strchr("@otw", cell)) {
            nav_block(grid, x, y);
        } else if (!strchr(".gs", cell)) {
            return REFUSE(in, "column %d is neither open (. G S) nor blocked (@ O T W)", x + 1);
        }
    }
    return true;
}

bool nav_read_map(const char *path, arena *memory, nav_grid *out, thaw_error *error) {
    source in;
    int64_t width = 0, height = 0;
    if (!open_source(&in, path, memory, error) || !read_header(&in, &width, &height) ||
        !nav_grid_init(out, memory, (int32_t)width, (int32_t)height, error)) {
        return false;
    }
    span row;
    for (int32_t y = 0; y < out->height; y++) {
        if (!next_line(&in, &row)) {
            return REFUSE(&in, "the map ends after %d of its %d rows", y, out->height);
        }
        if (!read_row(&in, row, out, y)) {
            return false;
        }
    }
    return !next_line(&in, &row) || REFUSE(&in, "there are more rows than the height says");
}

/* Fields are taken from the right, so the map's name may hold spaces. */
static span take_last_word(span *rest) {
    size_t start = rest->size;
    while (start > 0 && !strchr(" \t", rest->data[start - 1])) {
        start--;
    }
    const span word = {rest->data + start, rest->size - start};
    *rest = span_trim((span){rest->data, start});
    return word;
}

typedef struct query_line {
    span map;
    int64_t sides[2], ends[4];
    float best;
} query_line;

static bool split_query(span line, query_line *out) {
    bool sound = span_to_float(take_last_word(&line), &out->best) && out->best >= 0;
    for (int i = 3; i >= 0; i--) {
        sound = sound && span_to_int(take_last_word(&line), &out->ends[i]);
    }
    span bucket;
    int64_t number;
    sound = sound && span_to_int(take_last_word(&line), &out->sides[1]) &&
            span_to_int(take_last_word(&line), &out->sides[0]) && span_next_word(&line, &bucket) &&
            span_to_int(bucket, &number);
    out->map = span_trim(line);
    return sound && out->map.size > 0;
}

/* By the last part of `name`, in that letter case if there is such a file and otherwise in any. */
static bool read_map_beside(const source *in, span name, arena *memory, nav_grid *out) {
    const char *whole = arena_text_n(memory, name.data, name.size);
    const char *folder = arena_text_n(memory, in->path, (size_t)(path_name(in->path) - in->path));
    if (!whole || !folder) {
        return fail_memory(in->error);
    }
    const char *wanted = path_name(whole), *file = wanted;
    const text_list files = file_names_in(*folder ? folder : ".", memory);
    for (uint32_t i = 0; i < files.count; i++) {
        file = text_equal_nocase(files.items[i], wanted) ? files.items[i] : file;
        if (strcmp(files.items[i], wanted) == 0) {
            break;
        }
    }
    const char *path = arena_format(memory, "%s%s", folder, file);
    return path ? nav_read_map(path, memory, out, in->error) : fail_memory(in->error);
}

static fixed2 cell_centre(const int64_t *cell) {
    return (fixed2){fixed_from_int((int32_t)cell[0]) + FIXED_HALF,
                    fixed_from_int((int32_t)cell[1]) + FIXED_HALF};
}

static bool add_query(source *in, const query_line *line, arena *memory, nav_scenario *out) {
    if (line->sides[0] != out->grid.width || line->sides[1] != out->grid.height) {
        return REFUSE(in, "the map is %d by %d cells, which is not the size that this line gives",
                      out->grid.width, out->grid.height);
    }
    for (int i = 0; i < 4; i++) {
        if (line->ends[i] < 0 || line->ends[i] >= line->sides[i % 2]) {
            return REFUSE(in, "the %s is off the map", i < 2 ? "start" : "goal");
        }
    }
    const nav_query query = {cell_centre(line->ends), cell_centre(line->ends + 2), line->best};
    return ARRAY_PUSH(memory, &out->queries, query) || fail_memory(in->error);
}

bool nav_read_scenario(const char *path, arena *memory, nav_scenario *out, thaw_error *error) {
    *out = (nav_scenario){0};
    source in;
    span line, word, map = {0};
    if (!open_source(&in, path, memory, error)) {
        return false;
    }
    if (!next_line(&in, &line) || !span_next_word(&line, &word) ||
        !span_equal_nocase(word, "version")) {
        return REFUSE(&in, "a .scen starts with the line `version 1`");
    }
    while (next_line(&in, &line)) {
        query_line query;
        if (!split_query(line, &query)) {
            return REFUSE(&in, "a query has nine fields between tabs: bucket, map, width, height, "
                               "start x and y, goal x and y, and a length such as 12.5");
        }
        if (!map.data) {
            map = query.map;
            if (!read_map_beside(&in, map, memory, &out->grid)) {
                return false;
            }
        } else if (map.size != query.map.size || memcmp(map.data, query.map.data, map.size) != 0) {
            return REFUSE(&in, "all queries must name one map, and the first names \"%.*s\"",
                          SPAN_ARGS(map));
        }
        if (!add_query(&in, &query, memory, out)) {
            return false;
        }
    }
    return out->queries.count > 0 || REFUSE(&in, "there are no queries");
}
