/* The records and the mesh of a thaw_model that is an M3; any other is THAW_ERROR_ARGUMENT.
 *
 * Records are reached by path, such as "bones[3].rotation.value", as in thaw/m2.h. Posing and
 * thaw_model_convert see every edit. Several threads may use a model that none is changing. */
#ifndef THAW_M3_H
#define THAW_M3_H

#include "thaw/model.h"

/* thaw_model_open for a file in memory. The path only names it, and says where textures are. */
THAW_API thaw_model *thaw_m3_read(const thaw_model_desc *desc, const void *data, size_t size,
                                  thaw_error *error);
/* thaw_model_check for the model as it is now. */
THAW_API bool thaw_m3_check(const thaw_model *model, thaw_findings *findings, thaw_error *error);

/* Records. */

/* What a field holds. */
typedef enum thaw_m3_kind {
    THAW_M3_U8 = 1,
    THAW_M3_U16,
    THAW_M3_U32,
    THAW_M3_I8,
    THAW_M3_I16,
    THAW_M3_I32,
    THAW_M3_F32,
    THAW_M3_CHAR,   /* a list of these is text, and must end in a zero, which it counts */
    THAW_M3_RECORD, /* has fields */
    THAW_M3_LIST,   /* its bytes are thaw's own: view it by its path */
} thaw_m3_kind;

/* Only thaw makes these. One stays good for ever, and for every model. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it starts as thaw_m2_type does */
typedef struct thaw_m3_type {
    thaw_m3_kind kind;
    const char *name; /* "f32", "bone", "list" */
    size_t size;      /* in memory; in a list of vectors, that of all of one's numbers */
    const void *table;
    uint32_t version; /* of a record; each list has its own */
} thaw_m3_type;

/* One member of a record. */
typedef struct thaw_m3_field {
    const char *name;
    thaw_m3_type type;
    size_t offset; /* in its record; a later release may change it */
    size_t count;  /* in a row, such as 3 for a position */
} thaw_m3_field;

/* The fields that a type has in its version; false past the last. Parts that thaw does not
 * interpret, such as physics, are not among them, and are written back as they were read. */
THAW_API bool thaw_m3_type_field(const thaw_m3_type *type, size_t index, thaw_m3_field *out);
/* The type of a list's items, in their newest version; false for what is no list. */
THAW_API bool thaw_m3_type_element(const thaw_m3_type *type, thaw_m3_type *out);

/* Items inside a model, to read and write in place. The memory lasts as long as the model. */
typedef struct thaw_m3_view {
    void *data; /* may be NULL when `count` is 0 */
    size_t count;
    size_t stride;
    thaw_m3_type type; /* of one item */
} thaw_m3_view;

/* The items of a list ("bones") or a row ("bounds.min"), or else the one thing at `path`; "" is
 * the root. THAW_ERROR_NOT_FOUND for a field or an item that it lacks. */
THAW_API bool thaw_m3_get(thaw_model *model, const char *path, thaw_m3_view *out,
                          thaw_error *error);

/* Drops items from the end of a list, or adds zeroed ones; `out`, or NULL, takes its new view.
 * A list that grows may move. Earlier views of it can still be used, but no longer reach it. */
THAW_API bool thaw_m3_resize(thaw_model *model, const char *path, size_t count, thaw_m3_view *out,
                             thaw_error *error);

/* The regions that are drawn, unpacked, in the bind pose. It needs nothing of its model. */
typedef struct thaw_m3_mesh {
    size_t vertex_count, triangle_count, uv_set_count;
    const uint32_t *triangles; /* three vertices each, counter-clockwise from the front */
    size_t stride;             /* the bytes from one vertex's to the next's, in all that follow */
    const float *positions, *normals; /* three each */
    const float *uvs;                 /* two for each set; V runs downwards */
    const uint8_t *colors;            /* red, green, blue and alpha */
    const uint16_t *bones;            /* four */
    const uint8_t *weights;           /* four, which sum to 255 */
} thaw_m3_mesh;

/* Unpacks the mesh of an M3. Release it with thaw_m3_mesh_free. */
THAW_API thaw_m3_mesh *thaw_m3_decode_mesh(const thaw_model *model, thaw_error *error);
THAW_API void thaw_m3_mesh_free(thaw_m3_mesh *mesh);

#endif
