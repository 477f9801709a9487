/* The t3CellFlags member: a byte for each cell. */
#ifndef SC2_MAP_CELL_FLAGS_H
#define SC2_MAP_CELL_FLAGS_H

#include "sc2/map/layer.h"

#define CELL_FLAGS_MEMBER "t3CellFlags"

enum {
    CELL_FLAG_CLIFF = 1 << 0,  /* a cliff model, not the ground mesh, covers the cell */
    CELL_FLAG_HIDDEN = 1 << 2, /* a guess: the author hid the ground here */
};

typedef struct cell_flags {
    layer_header header;
    uint8_t *cells;
} cell_flags;

bool cell_flags_read(const loaded_file *file, arena *memory, cell_flags *out, thaw_error *error);
void cell_flags_write(writer *out, const cell_flags *flags);
json_t *cell_flags_to_json(const cell_flags *flags);

#endif
