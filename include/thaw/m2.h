/* A World of Warcraft model of any era with all its companions: read, edited, converted, written.
 *
 * Its records are reached by path, such as "bones[3].rotation", and describe their own fields.
 * Several threads may use a model that none is changing. No call keeps a pointer that it is given.
 * docs/m2-api.md has an example. */
#ifndef THAW_M2_H
#define THAW_M2_H

#include "thaw/files.h"
#include "thaw/m2_era.h"

/* Owns its records, and those of its companions. */
typedef struct thaw_m2 thaw_m2;

/* An empty model. */
THAW_API thaw_m2 *thaw_m2_new(thaw_m2_era era, thaw_error *error);
THAW_API void thaw_m2_free(thaw_m2 *model);

/* Which model to read. */
typedef struct thaw_m2_read_desc {
    size_t size; /* sizeof(thaw_m2_read_desc) */
    const thaw_files *files;
    const char *path;   /* inside `files`; give this, `id` or both */
    uint32_t id;        /* a FileDataID, tried before `path` */
    thaw_m2_era era;    /* one that the file must have; default any */
    bool allow_partial; /* a missing companion is then a finding, and not a failure */
    thaw_findings *findings;
} thaw_m2_read_desc;

/* Reads a model with its skins, animations and skeleton. */
THAW_API thaw_m2 *thaw_m2_read(const thaw_m2_read_desc *desc, thaw_error *error);
/* A .skin file alone, as "skins[0]" of an otherwise empty model. `era` may be THAW_M2_ERA_ANY. */
THAW_API thaw_m2 *thaw_m2_read_skin(const void *data, size_t size, thaw_m2_era era,
                                    thaw_error *error);
/* A .skel file alone, as the sequences, bones and attachments of an otherwise empty model. */
THAW_API thaw_m2 *thaw_m2_read_skeleton(const void *data, size_t size, thaw_error *error);

/* The era that it was read as, made for or converted to. */
THAW_API thaw_m2_era thaw_m2_get_era(const thaw_m2 *model);
/* The number in its header, such as 264. */
THAW_API uint32_t thaw_m2_get_version(const thaw_m2 *model);
/* A companion that was not found, or NULL past the last. With any, the model is partial. */
THAW_API const char *thaw_m2_missing(const thaw_m2 *model, size_t index);

/* Each finding's message starts with its path. False if one is an error; `error` has the first. */
THAW_API bool thaw_m2_validate(const thaw_m2 *model, thaw_findings *findings, thaw_error *error);
/* Validates, then puts the model at `path` on disk and its companions beside it: all or none.
 * A partial model is refused. */
THAW_API bool thaw_m2_write(const thaw_m2 *model, const char *path, thaw_error *error);
/* Compares values, not offsets. Each place that differs is a finding. */
THAW_API bool thaw_m2_equal(const thaw_m2 *a, const thaw_m2 *b, thaw_findings *findings);

/* The era to convert to, and how. */
typedef struct thaw_m2_convert_desc {
    size_t size; /* sizeof(thaw_m2_convert_desc) */
    thaw_m2_era era;
    bool strict;             /* a loss that is more than a note is then THAW_ERROR_UNSUPPORTED */
    const thaw_files *files; /* translates between paths and FileDataIDs; may be NULL */
    thaw_findings *findings; /* what the era cannot hold has a code that starts with "lost-" */
} thaw_m2_convert_desc;

/* A new model, which shares nothing with `model`. */
THAW_API thaw_m2 *thaw_m2_convert(const thaw_m2 *model, const thaw_m2_convert_desc *desc,
                                  thaw_error *error);

/* Records. */

/* What a field holds. */
typedef enum thaw_m2_kind {
    THAW_M2_NONE, /* the values of an event track */
    THAW_M2_U8,
    THAW_M2_U16,
    THAW_M2_U32,
    THAW_M2_I8,
    THAW_M2_I16,
    THAW_M2_I32,
    THAW_M2_F32,
    THAW_M2_CHAR,   /* a list of these is text, and counts its final zero */
    THAW_M2_RECORD, /* has fields */
    THAW_M2_TRACK,  /* has fields, which are its raw members, and timelines */
    THAW_M2_LIST,   /* its bytes are thaw's own: view it by its path */
} thaw_m2_kind;

/* Only thaw makes these. One stays good for ever, and for every model. */
typedef struct thaw_m2_type {
    thaw_m2_kind kind;
    const char *name; /* "f32", "vec3", "bone", "track", "list" */
    size_t size;      /* in memory; a later release may change a record's, and its offsets */
    const void *table;
} thaw_m2_type;

/* One member of a record or a track. */
typedef struct thaw_m2_field {
    const char *name;
    thaw_m2_type type;
    size_t offset; /* in its record */
    size_t count;  /* in a row, such as 4 for a vertex's weights */
} thaw_m2_field;

/* The fields that a type has in this model's version; false past the last. */
THAW_API bool thaw_m2_type_field(const thaw_m2 *model, const thaw_m2_type *type, size_t index,
                                 thaw_m2_field *out);
/* The type of a list's items or of a track's values; otherwise its kind is THAW_M2_NONE. */
THAW_API void thaw_m2_type_element(const thaw_m2_type *type, thaw_m2_type *out);

/* Items inside a model, to read and write in place. The memory lasts as long as the model. */
typedef struct thaw_m2_view {
    void *data; /* may be NULL when `count` is 0 */
    size_t count;
    size_t stride;
    thaw_m2_type type; /* of one item */
} thaw_m2_view;

/* The items of a list ("vertices") or a row ("vertices[0].weights"), or else the one thing at
 * `path`; "" is the whole model. THAW_ERROR_NOT_FOUND for a field or an item that it lacks. */
THAW_API bool thaw_m2_get(thaw_m2 *model, const char *path, thaw_m2_view *out, thaw_error *error);

/* Drops items from the end of a list, or adds empty ones; `out`, or NULL, takes its new view.
 * A list that grows may move. Earlier views of it can still be used, but no longer reach it. */
THAW_API bool thaw_m2_resize(thaw_m2 *model, const char *path, size_t count, thaw_m2_view *out,
                             thaw_error *error);

/* Tracks, alike in both layouts. A timeline that `track`, a path, lacks is THAW_ERROR_ARGUMENT. */

/* Mostly one for each sequence, or one for a global loop; real files also have fewer or more. */
THAW_API bool thaw_m2_timeline_count(const thaw_m2 *model, const char *track, size_t *count,
                                     thaw_error *error);
THAW_API bool thaw_m2_key_count(const thaw_m2 *model, const char *track, size_t timeline,
                                size_t *count, thaw_error *error);
/* Each copies a timeline's keys, as they are stored, to `out`, which has room for `size` bytes.
 * Times are in ms: from the sequence's start since Wrath, and on the one timeline before it. */
THAW_API bool thaw_m2_timeline_timestamps(const thaw_m2 *model, const char *track, size_t timeline,
                                          uint32_t *out, size_t size, thaw_error *error);
THAW_API bool thaw_m2_timeline_values(const thaw_m2 *model, const char *track, size_t timeline,
                                      void *out, size_t size, thaw_error *error);

#endif
