/* How each kind of member becomes facts. */
#ifndef SC2_LINT_DIFF_MEMBERS_H
#define SC2_LINT_DIFF_MEMBERS_H

#include "sc2/lint/diff_facts.h"

/* A member that one side lacks has no contents and no name. */
typedef struct member_side {
    const archive *source;
    loaded_file file;
} member_side;

typedef struct member_kind {
    const char *section;
    bool (*read)(facts *all, const member_side *side, thaw_error *error);
} member_kind;

/* Records may move between a map's catalog files, so these are compared all together. */
extern const member_kind member_kind_catalog;

/* NULL for one that is only text or bytes to us. */
const member_kind *member_kind_of(const char *member, bytes contents);

#endif
