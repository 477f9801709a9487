#include "sc2/sim/ignored_fields.h"

#include <string.h>

static bool is_set(const catalog_node *node) {
    const char *text = catalog_text(node);
    return node && (!text || (*text && strcmp(text, "0") != 0 && strcmp(text, "Unknown") != 0));
}

bool gaps_of_fields(simulation *sim, const catalog_record *record, const char *const *paths,
                    gap_list *out, thaw_error *error) {
    catalog_reader in = {.error = error};
    const catalog_node *root = catalog_read(&in, record);
    bool named = true;
    for (; named && *paths; paths++) {
        if (is_set(catalog_path(root, *paths))) {
            const char *name = arena_format(&in.memory, "%s.%s", record->class_name, *paths);
            uint32_t gap;
            named = (name && sim_name_gap(sim, name, &gap, error) &&
                     ARRAY_PUSH(&sim->memory, out, gap)) ||
                    fail_memory(error);
        }
    }
    return catalog_reader_close(&in) && named;
}
