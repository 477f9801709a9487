/* The Regions member: the named areas that scripts refer to. */
#ifndef SC2_MAP_REGIONS_H
#define SC2_MAP_REGIONS_H

#include "base/geometry.h"
#include "base/json.h"
#include "vfs/archive.h"

#define REGIONS_MEMBER "Regions"

typedef enum region_shape_kind {
    REGION_RECT,
    REGION_CIRCLE,
    REGION_DIAMOND, /* a rectangle turned by 45 degrees, so that its width runs along (1, 1) */
    REGION_SHAPE_KINDS,
} region_shape_kind;

typedef struct region_shape {
    region_shape_kind kind;
    bool negative;
    fixed quad[4];       /* a rect's left, bottom, right and top */
    fixed center[2];     /* of the others */
    fixed radius;        /* a circle's */
    fixed width, height; /* a diamond's whole sides */
} region_shape;

typedef struct map_region {
    uint32_t id, line;
    const char *name;  /* never NULL */
    const char *color; /* in the editor, as "alpha,red,green,blue"; NULL when unset */
    bool invisible;    /* in the editor */
    ARRAY(region_shape) shapes;
} map_region;

/* In file order. */
typedef ARRAY(map_region) map_regions;

/* A shape that cannot be read is a finding, and is left out. */
bool regions_read(const loaded_file *file, arena *memory, map_regions *out, thaw_findings *findings,
                  thaw_error *error);
json_t *regions_to_json(const map_regions *regions);

/* Whether some shape holds the point and no negative one does. A shape holds its edge. */
bool region_contains(const map_region *region, fixed2 point);

#endif
