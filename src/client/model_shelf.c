#include "client/model_shelf.h"

const render_model *model_shelf_take(model_shelf *shelf, renderer *drawer, cached_model model,
                                     thaw_error *error) {
    while (shelf->models.count <= model.number) {
        if (!ARRAY_PUSH(&shelf->memory, &shelf->models, NULL)) {
            fail_memory(error);
            return NULL;
        }
    }
    const render_model **slot = &shelf->models.items[model.number];
    if (!*slot) {
        *slot = render_model_new(drawer, model.source, shelf->files, shelf->findings, error);
    }
    return *slot;
}

void model_shelf_free(model_shelf *shelf) {
    arena_free(&shelf->memory);
}
