/* What the parts of m2_validate share: naming a place in a model, and reporting a fault there.
 *
 * What real, working models have is a warning. What would make the writer or a client go wrong is
 * an error. */
#ifndef M2_VALIDATE_CHECKER_H
#define M2_VALIDATE_CHECKER_H

#include <inttypes.h>

#include "m2/m2.h"

typedef struct m2_checker {
    const m2_model *model;
    const m2_root *root;
    thaw_findings *findings;
    thaw_error *error; /* takes the first error */
    bool failed;
} m2_checker;

/* A step of a path, which is spelled out only when there is a fault. */
typedef struct m2_spot {
    const struct m2_spot *outer;
    const char *name;
    int64_t index; /* -1 for none */
} m2_spot;

#define ITEM(outer, name, index) (&(const m2_spot){outer, name, index})
#define MEMBER(outer, name) ITEM(outer, name, -1)

void m2_fault(m2_checker *check, thaw_severity severity, const char *code, const m2_spot *spot,
              const char *format, ...) PRINTF_LIKE(5, 6);

/* A list that an index points into. */
typedef struct m2_target {
    const char *name;
    uint32_t count;
} m2_target;

#define TARGET(owner, list) ((m2_target){#list, (owner)->list.count})

/* Each is false after it has reported a fault. A link is an index that may be -1, for none. */
bool m2_check_index(m2_checker *check, thaw_severity severity, const m2_spot *spot, int64_t index,
                    m2_target target);
bool m2_check_link(m2_checker *check, thaw_severity severity, const m2_spot *spot, int16_t link,
                   m2_target target);
bool m2_check_run(m2_checker *check, thaw_severity severity, const m2_spot *spot, uint32_t first,
                  uint32_t count, m2_target target);
bool m2_check_count(m2_checker *check, thaw_severity severity, const m2_spot *spot, uint32_t count,
                    m2_target wanted);

void m2_check_triangles(m2_checker *check, const m2_spot *spot, uint32_t index_count);
void m2_check_indices(m2_checker *check, const m2_spot *list, const uint16_t *indices,
                      uint32_t count, m2_target target);

void m2_check_animation(m2_checker *check);
void m2_check_skin(m2_checker *check, const m2_spot *spot, const m2_skin *skin);

#endif
