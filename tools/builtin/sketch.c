#include "sketch.h"

#include <string.h>

#include "sc2/map/texture_masks.h"

enum {
    LIMIT_SKETCH_SIDE = 129,
    TILES_PER_BLOCK = 4, /* a map's side is a multiple of 8 cells */
};

static const char shape_marks[] = ".oX~^v<>";
static const sketch_corner shapes[] = {
    {1}, {2}, {3}, {1, .wet = true}, {0, {0, 1}}, {0, {0, -1}}, {0, {-1, 0}}, {0, {1, 0}},
};

typedef struct sketch_reader {
    sketch *drawn;
    arena *memory;
    const char *layer_marks;
} sketch_reader;

static bool add_row(sketch_reader *in, const statement *line, thaw_error *error) {
    sketch *drawn = in->drawn;
    const size_t length = strlen(line->words[0]);
    if (length > LIMIT_SKETCH_SIDE || drawn->rows == LIMIT_SKETCH_SIDE) {
        return REFUSE(line, error, "a side has at most %d characters", LIMIT_SKETCH_SIDE);
    }
    if (drawn->rows++ == 0) {
        drawn->columns = (int)length;
    }
    if (length != (size_t)drawn->columns || strlen(line->words[1]) != length) {
        return REFUSE(line, error, "each half of a row needs %d characters", drawn->columns);
    }
    for (size_t i = 0; i < length; i++) {
        const char *shape = strchr(shape_marks, line->words[0][i]);
        const char *layer = strchr(in->layer_marks, line->words[1][i]);
        if (!shape || !layer) {
            return REFUSE(line, error, "character %zu of the %s half is not one of %s", i + 1,
                          shape ? "right" : "left", shape ? in->layer_marks : shape_marks);
        }
        sketch_corner corner = shapes[shape - shape_marks];
        corner.layer = (int)(layer - in->layer_marks);
        if (!ARRAY_PUSH(in->memory, &drawn->corners, corner)) {
            return fail_memory(error);
        }
    }
    return true;
}

static bool handle_line(void *context, const statement *line, thaw_error *error) {
    sketch_reader *in = context;
    if (text_equal_nocase(line->keyword, "row")) {
        return add_row(in, line, error);
    }
    if (text_equal_nocase(line->keyword, "water")) {
        in->drawn->water = line->words[0];
        return true;
    }
    if (text_equal_nocase(line->keyword, "layers")) {
        in->layer_marks = line->words[0];
        return strlen(in->layer_marks) <= MASK_LAYERS ||
               REFUSE(line, error, "there are at most %d layers", MASK_LAYERS);
    }
    return REFUSE(line, error, "expected layers, water or row, not \"%s\"", line->keyword);
}

const sketch_corner *sketch_at(const sketch *drawn, int column, int row) {
    const int from_top = drawn->rows - 1 - CLAMP(row, 0, drawn->rows - 1);
    return &drawn->corners.items[from_top * drawn->columns + CLAMP(column, 0, drawn->columns - 1)];
}

/* Gives each ramp the level that it leads to. */
static bool join_ramps(const char *path, sketch *drawn, thaw_error *error) {
    for (int i = 0; i < drawn->columns * drawn->rows; i++) {
        sketch_corner *ramp = &drawn->corners.items[i];
        if (ramp->level > 0) {
            continue;
        }
        const int column = i % drawn->columns;
        const int row = drawn->rows - 1 - i / drawn->columns;
        const int low = sketch_at(drawn, column - ramp->uphill[0], row - ramp->uphill[1])->level;
        const int high = sketch_at(drawn, column + ramp->uphill[0], row + ramp->uphill[1])->level;
        if (low == 0 || high != low + 1) {
            return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(path),
                        "the ramp at character %d of row %d does not climb one level", column + 1,
                        drawn->rows - row);
        }
        ramp->level = high;
    }
    return true;
}

bool sketch_read(const char *path, arena *memory, sketch *out, thaw_error *error) {
    *out = (sketch){.water = ""};
    if (!statements_read(path, memory, handle_line, &(sketch_reader){out, memory, ""}, error)) {
        return false;
    }
    if (MIN_OF(out->columns, out->rows) < 2 || out->columns % TILES_PER_BLOCK != 1 ||
        out->rows % TILES_PER_BLOCK != 1) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(path),
                    "the sketch is %d by %d, but a side must be 5, 9, 13 and so on", out->columns,
                    out->rows);
    }
    return join_ramps(path, out, error);
}
