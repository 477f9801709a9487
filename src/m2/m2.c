#include "m2/m2.h"

m2_model *m2_new(thaw_m2_era era) {
    arena memory = {0};
    m2_model *model = ARENA_NEW(&memory, m2_model, 1);
    if (model) {
        *model = (m2_model){memory, .era = era, .version = m2_era_version(era),
                            .chunked = era >= THAW_M2_LEGION};
    }
    return model;
}

void m2_free(m2_model *model) {
    if (model) {
        arena_free(&model->memory);
    }
}
