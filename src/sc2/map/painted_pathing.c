#include "sc2/map/painted_pathing.h"

#include "base/reader.h"
#include "sc2/map/cell_parts.h"

/* In the older layer a cell is four bytes in each of two rows, one byte for each of its parts. */
enum {
    LAYER_SIZE_OFFSET = 8,
    LAYER_CELL_BYTES = 4,
    LAYER_CELL_ROWS = 2,
    PART_NO_PATHING = 0x00,
    PART_GROUND = 0x01,
    PART_NO_BUILDING = 0x81,
};

static size_t cell_count(const painted_pathing *paint) {
    return (size_t)paint->width * paint->height;
}

bool cell_attribute_read(const loaded_file *file, paint_flag flag, painted_pathing *paint,
                         thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    const uint32_t bits = read_u32(&in);
    if (reader_ok(&in) && bits != 8 * cell_count(paint)) {
        return READER_FAIL(&in, 0, THAW_ERROR_FORMAT,
                           "it has %u bits, but a map of %ux%u cells needs 8 for each", bits,
                           paint->width, paint->height);
    }
    const uint8_t *parts = read_view(&in, cell_count(paint));
    if (!parts) {
        return false;
    }
    for (size_t i = 0; i < cell_count(paint); i++) {
        paint->cells[i] |= parts[i] ? flag : 0;
        paint->no_pathing_parts[i] |= flag == PAINT_NO_PATHING ? parts[i] : 0;
    }
    return true;
}

void cell_attribute_write(writer *out, paint_flag flag, const painted_pathing *paint) {
    write_u32(out, (uint32_t)(8 * cell_count(paint)));
    for (size_t i = 0; i < cell_count(paint); i++) {
        write_u8(out, paint->cells[i] & flag ? WHOLE_CELL : 0);
    }
}

static uint8_t paint_of_part(uint8_t part) {
    switch (part) {
    case PART_NO_PATHING:
        return PAINT_NO_PATHING;
    case PART_GROUND:
        return PAINT_GROUND;
    case PART_NO_BUILDING:
        return PAINT_NO_BUILDING;
    default:
        return 0;
    }
}

bool painted_layer_read(const loaded_file *file, painted_pathing *paint, thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    read_view(&in, LAYER_SIZE_OFFSET);
    const size_t row_bytes = (size_t)read_u32(&in) * 2;
    const uint32_t rows = read_u32(&in);
    if (reader_ok(&in) &&
        (row_bytes < paint->width * LAYER_CELL_BYTES || rows < paint->height * LAYER_CELL_ROWS)) {
        return READER_FAIL(&in, LAYER_SIZE_OFFSET, THAW_ERROR_FORMAT,
                           "it is too small for a map of %ux%u cells", paint->width, paint->height);
    }
    for (uint32_t row = 0; row < paint->height * LAYER_CELL_ROWS; row++) {
        const uint8_t *parts = read_view(&in, row_bytes);
        if (!parts) {
            return false;
        }
        for (uint32_t i = 0; i < paint->width * LAYER_CELL_BYTES; i++) {
            const size_t cell = row / LAYER_CELL_ROWS * paint->width + i / LAYER_CELL_BYTES;
            paint->cells[cell] |= paint_of_part(parts[i]);
            /* Which part a byte stands for is not known. */
            paint->no_pathing_parts[cell] |= parts[i] == PART_NO_PATHING ? WHOLE_CELL : 0;
        }
    }
    return true;
}

static int count_painted(const painted_pathing *paint, paint_flag flag) {
    int count = 0;
    for (size_t i = 0; i < cell_count(paint); i++) {
        count += (paint->cells[i] & flag) != 0;
    }
    return count;
}

json_t *painted_pathing_to_json(const painted_pathing *paint) {
    return json_pack("{si si si}", "noPathing", count_painted(paint, PAINT_NO_PATHING),
                     "noBuilding", count_painted(paint, PAINT_NO_BUILDING), "ground",
                     count_painted(paint, PAINT_GROUND));
}
