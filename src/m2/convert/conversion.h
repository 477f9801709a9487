/* What the steps of m2_convert share. Each edits a copy of the model, in the order given here.
 *
 * A step that runs out of memory just stops: the arena remembers, and is asked at the end. */
#ifndef M2_CONVERT_CONVERSION_H
#define M2_CONVERT_CONVERSION_H

#include "m2/m2.h"

/* Its text lives as long as the new model. The path has "[]" for every index. */
typedef struct m2_loss {
    thaw_severity severity;
    const char *code, *path, *reason;
} m2_loss;

typedef struct m2_conversion {
    m2_model *model; /* has the source's version until the last step */
    thaw_m2_era era; /* the target's */
    uint32_t from, to;
    const gateway *files;
    ARRAY(m2_loss) losses;
} m2_conversion;

static inline bool m2_rises_to(const m2_conversion *job, uint32_t version) {
    return job->from < version && job->to >= version;
}

static inline bool m2_falls_below(const m2_conversion *job, uint32_t version) {
    return job->from >= version && job->to < version;
}

/* Something that plays is lost: a warning. Each code and path is listed once. */
void m2_lose(m2_conversion *job, const char *code, const char *path, const char *reason);
/* The same plays, but is not stored as it was: a note. */
void m2_restate(m2_conversion *job, const char *code, const char *path, const char *reason);

/* Replaces a LIST_OF with `count` zeroed items; false without memory. */
#define M2_NEW_LIST(job, list, count) m2_new_list(job, list, count, sizeof *(list)->items)
bool m2_new_list(m2_conversion *job, void *list, uint32_t count, size_t item_size);
#define M2_CLEAR(member) memset(&(member), 0, sizeof(member))

/* Shares nothing with `source`; NULL without memory. */
m2_model *m2_copy(const m2_model *source);

void m2_convert_files(m2_conversion *job);
void m2_convert_skins(m2_conversion *job);
void m2_convert_shading(m2_conversion *job);
void m2_convert_cameras(m2_conversion *job);
void m2_convert_particles(m2_conversion *job);
/* False, with an error, where the keys outgrow a limit. */
bool m2_convert_timelines(m2_conversion *job, thaw_error *error);
void m2_convert_rotations(m2_conversion *job);
void m2_convert_sequences(m2_conversion *job);
/* Drops the fields that the target lacks and no step has taken over, and sets every version. */
void m2_settle_fields(m2_conversion *job);

/* Lists each place where `back`, the result converted again, is not `source` and no step said so.
 */
void m2_audit(m2_conversion *job, const m2_model *source, const m2_conversion *back);

/* In memory the root has its skins in every version. */
static inline bool m2_has_field(const field *member, uint32_t version) {
    return field_in_version(member, version) || member->record == &m2_skin_record;
}

/* A place's path, made only when it is needed. */
typedef struct m2_trail {
    const struct m2_trail *outer; /* the list that this is a member of, or NULL in the root */
    const char *name;
} m2_trail;

const char *m2_trail_path(m2_conversion *job, const m2_trail *trail);

#endif
