/* The t3Water member: rectangles of water or lava. Height and look are in the CWater template. */
#ifndef SC2_MAP_WATER_H
#define SC2_MAP_WATER_H

#include "base/record.h"
#include "vfs/archive.h"

#define WATER_MEMBER "t3Water"

enum {
    WATER_NAME_SIZE = 40
};

typedef struct water_area {
    char name[WATER_NAME_SIZE]; /* a CWater id and a zero; the editor leaves rubbish after it */
    float left, bottom, right, top;
} water_area;

typedef struct map_water {
    uint32_t version; /* 0 when the map lacks the member */
    LIST_OF(water_area) areas;
} map_water;

bool water_read(const loaded_file *file, arena *memory, map_water *out, thaw_error *error);
void water_write(writer *out, const map_water *water);
json_t *water_to_json(const map_water *water);

#endif
