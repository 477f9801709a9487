/* What the parts of thaw/m2.h share. */
#ifndef M2_API_API_H
#define M2_API_API_H

#include "base/list_storage.h"
#include "m2/m2.h"
#include "thaw/m2.h"

/* It lies in its model's arena. */
struct thaw_m2 {
    m2_model *model;
    list_storage resized;
};

/* Takes over `model`, which is NULL after a failure that `error` already holds. */
thaw_m2 *m2_wrap(m2_model *model, thaw_error *error);
bool m2_check_era(thaw_m2_era era, bool may_be_any, thaw_error *error);

thaw_m2_type m2_whole_type(void);

/* What a path leads to: `count` of `type` in a row. A list is itself here, not its items. */
bool m2_resolve(const thaw_m2 *handle, const char *path, thaw_m2_view *out, thaw_error *error);
/* The items, if `found` is a list; otherwise `found`. */
thaw_m2_view m2_contents(thaw_m2_view found);

/* Makes zeroed items empty ones of the model's version, which link to nothing. */
void m2_set_defaults(const thaw_m2 *handle, thaw_m2_view items);

#endif
