/* The Objects member: the units, doodads, points and cameras placed in the editor. */
#ifndef SC2_MAP_OBJECTS_H
#define SC2_MAP_OBJECTS_H

#include "base/array.h"
#include "base/fixed.h"
#include "base/json.h"
#include "vfs/archive.h"

#define OBJECTS_MEMBER "Objects"
#define POINT_START_LOCATION "StartLoc"
#define POINT_BLOCK_PATHING "BlockPathing"

typedef enum object_flag {
    OBJECT_HEIGHT_ABSOLUTE = 1 << 0, /* z is a world height; without it, z is above the ground */
    OBJECT_HEIGHT_OFFSET = 1 << 1,   /* the author moved it up or down */
    OBJECT_FORCE_PLACEMENT = 1 << 2,
    OBJECT_NO_FOOTPRINT = 1 << 3,
    OBJECT_HIDDEN = 1 << 4,        /* a unit hidden at the start */
    OBJECT_NO_CREATE = 1 << 5,     /* a unit that only a script creates */
    OBJECT_TINTED = 1 << 6,        /* `tint` was authored */
    OBJECT_CAMERA_HIDDEN = 1 << 7, /* in the editor */
} object_flag;

typedef struct camera_value {
    const char *name; /* such as "Distance"; angles are in degrees */
    fixed value;
} camera_value;

typedef struct camera_setup {
    fixed target[2];            /* the camera's position unless authored */
    ARRAY(camera_value) values; /* only those that were authored, in file order */
} camera_setup;

/* Text is never NULL, and equal types of one map share one pointer. */
typedef struct map_object {
    const char *type; /* a unit's or a doodad's catalog id, or a point's kind */
    const char *name;
    uint32_t type_number; /* the same for equal types, and below map_objects.type_count */
    uint32_t id, line;
    fixed x, y, z;
    /* Radians counter-clockwise. At 0 a model stands as it was authored, facing -Y, so a unit's
     * heading from +X is its rotation less a quarter turn. */
    fixed rotation;
    fixed pitch, roll;
    fixed scale[3];
    uint32_t variation;
    uint32_t flags;    /* object_flag bits */
    int32_t resources; /* -1 for the unit type's own amount */
    uint8_t player;    /* below 16; 0 is neutral */
    uint8_t tint[3];   /* red, green, blue; white unless authored */
    fixed tint_intensity;
    camera_setup *view; /* NULL except for a camera */
} map_object;

typedef struct map_object_list {
    map_object *items;
    uint32_t count, capacity;
    uint64_t *by_id; /* each an id above an index, in rising order; doodads have none */
} map_object_list;

/* Each list is in file order. */
typedef struct map_objects {
    const char *file; /* for messages, with an object's line */
    map_object_list units, doodads, points, cameras;
    uint32_t type_count;
} map_objects;

/* A value that cannot be read is a finding, and takes its default. */
bool objects_read(const loaded_file *file, arena *memory, map_objects *out, thaw_findings *findings,
                  thaw_error *error);
/* The first with that id, or NULL. */
const map_object *objects_find(const map_object_list *list, uint32_t id);
json_t *objects_to_json(const map_objects *objects);

typedef struct object_counts {
    uint32_t units, doodads, points, cameras;
} object_counts;

/* The counts and errors of objects_read, with no value read. */
bool objects_count(const loaded_file *file, object_counts *out, thaw_error *error);
object_counts objects_counts(const map_objects *objects);

#endif
