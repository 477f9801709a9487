/* Saving an M2 for an era, with a report of what that loses. */
#ifndef MODEL_M2_SAVE_H
#define MODEL_M2_SAVE_H

#include "m2/m2.h"
#include "model/model.h"

/* `model` is the one inside `desc->model`. Returns "era", "files", "leftOut" and "restated". */
json_t *m2_save(const m2_model *model, const thaw_convert_desc *desc, thaw_error *error);

#endif
