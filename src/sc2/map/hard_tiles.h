/* The t3HardTile member: roads and rails. Each is a chain of cubic Bézier curves, whose look is in
 * the CTile that it names. */
#ifndef SC2_MAP_HARD_TILES_H
#define SC2_MAP_HARD_TILES_H

#include "base/record.h"
#include "sc2/map/layer.h"

#define HARD_TILES_MEMBER "t3HardTile"

/* The curve from point a to the next, b, has the control points a.position,
 * a.position + a.handle_after, b.position + b.handle_before and b.position. All are finite. */
typedef struct road_point {
    float position[3]; /* z is the ground's height when the point was placed */
    float normal[3];
    float handle_before[3], handle_after[3];
    float width; /* CTile.DefaultSplineWidth unless edited; taken as from the middle to a side */
    float wing_width;          /* CTile.DefaultWingWidth unless edited */
    uint8_t is_first, is_last; /* where a cap goes */
} road_point;

typedef struct road {
    LIST_OF(road_point) points; /* may be fewer than two */
    uint8_t unknown_before_tile[3];
    const char *tile; /* a CTile id */
    uint32_t unknown_after_tile;
} road;

typedef struct hard_tiles {
    layer_header header;
    LIST_OF(road) roads;
} hard_tiles;

bool hard_tiles_read(const loaded_file *file, arena *memory, hard_tiles *out, thaw_error *error);
void hard_tiles_write(writer *out, const hard_tiles *tiles);
json_t *hard_tiles_to_json(const hard_tiles *tiles);

#endif
