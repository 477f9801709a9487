/* A stage's models on the GPU, each uploaded when it is first drawn. */
#ifndef CLIENT_MODEL_SHELF_H
#define CLIENT_MODEL_SHELF_H

#include "render/render.h"
#include "sc2/actor/show.h"

/* Set the first two members, and zero the rest. The renderer owns the models. */
typedef struct model_shelf {
    const vfs *files;
    thaw_findings *findings;
    arena memory;
    ARRAY(const render_model *) models; /* by cached_model's number */
} model_shelf;

/* NULL on failure. */
const render_model *model_shelf_take(model_shelf *shelf, renderer *drawer, cached_model model,
                                     thaw_error *error);
void model_shelf_free(model_shelf *shelf);

#endif
