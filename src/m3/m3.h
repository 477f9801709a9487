/* StarCraft II's model format: reading, writing, and conversion to a scene.
 *
 * The records are in m3/records/, and docs/formats/m3.md explains them. */
#ifndef M3_M3_H
#define M3_M3_H

#include "base/array.h"
#include "m3/records/root.h"
#include "m3/vertex.h"
#include "scene/scene.h"
#include "vfs/vfs.h"

/* A chunk that no table describes. It is written back under the same number, so that the
 * references inside such chunks stay true. A list that leads to one is empty, with `kept` set. */
typedef struct m3_kept_chunk {
    uint32_t tag; /* as a little-endian number, so its first letter is the highest byte */
    uint32_t number, count, version;
    bytes contents; /* with its padding */
} m3_kept_chunk;

/* Where in the file a list's items were. */
typedef struct m3_origin {
    const void *items;
    uint32_t offset;
} m3_origin;

int m3_compare_origins(const void *a, const void *b);

/* To make one, zero it, set `version` and fill `root`; its lists may point anywhere. A list whose
 * version is left at 0 is written in its record's newest. */
typedef struct m3_model {
    arena memory;
    const char *file; /* for messages; may be NULL */
    uint32_t version;
    m3_root root;
    ARRAY(m3_kept_chunk) kept; /* by rising number */
    ARRAY(m3_origin) origins;  /* sorted; only m3_read_damaged notes them */
} m3_model;

enum {
    M3_USUAL_VERSION = 29
};

/* Reads an .m3 or .m3a. The model keeps no pointer into `contents`, and no two lists share items.
 * Sizes and references are checked; the indices inside records are not. */
m3_model *m3_read(const char *file, bytes contents, thaw_findings *findings, thaw_error *error);
/* For m3_check: a broken reference is a finding, and gives an empty list with `kept` set. */
m3_model *m3_read_damaged(const char *file, bytes contents, thaw_findings *findings,
                          thaw_error *error);
/* Fills a model that has only its `memory` and `file` so far. */
bool m3_read_into(m3_model *model, bytes contents, thaw_findings *findings, thaw_error *error);
void m3_free(m3_model *model);

/* Layers an .m3a onto the model, by animation id. Its sequences are added; one with a namesake in
 * the model takes that one's place, and overrides the values that it has tracks for. If this fails,
 * the model is only good for m3_free. */
bool m3_add_animations(m3_model *model, const char *file, bytes contents, thaw_findings *findings,
                       thaw_error *error);

/* Reports bad indices and numbers, and textures that `files` lacks. Fails only without memory. */
bool m3_check(const m3_model *model, const vfs *files, thaw_findings *findings, thaw_error *error);

/* Fills `out`, which starts empty, with the whole file. */
bool m3_write(const m3_model *model, writer *out, thaw_error *error);

/* The objects that `thaw model info` and `dump` print; NULL without memory. */
json_t *m3_info(const m3_model *model);
json_t *m3_dump(const m3_model *model);

/* NULL if the model keeps no chunk of that number. */
const m3_kept_chunk *m3_find_kept(const m3_model *model, uint32_t number);

/* A scene that needs nothing of the model's memory. A part with a bad index or number is repaired
 * or left out, with a finding, as is one that scenes cannot show. */
scene *m3_to_scene(const m3_model *model, thaw_findings *findings, thaw_error *error);

/* m3_read and then m3_to_scene. */
scene *m3_read_scene(const char *file, bytes contents, thaw_findings *findings, thaw_error *error);

#endif
