#include "sc2/sim/ignored_fields.h"

#include <string.h>

static bool is_set(const catalog_node *node, const char *usual) {
    const char *text = catalog_text(node);
    if (!text) {
        return node != NULL;
    }
    return *text && (usual ? !text_equal_nocase(text, usual)
                           : strcmp(text, "0") != 0 && strcmp(text, "Unknown") != 0);
}

bool gaps_add(simulation *sim, const char *name, gap_list *out, thaw_error *error) {
    uint32_t gap;
    return (name && sim_name_gap(sim, name, &gap, error) && ARRAY_PUSH(&sim->memory, out, gap)) ||
           fail_memory(error);
}

bool gaps_of_fields(simulation *sim, const catalog_record *record, const char *const *paths,
                    gap_list *out, thaw_error *error) {
    catalog_reader in = {.error = error};
    const catalog_node *root = catalog_read(&in, record);
    bool named = true;
    for (; named && *paths; paths++) {
        const char *equals = strchr(*paths, '=');
        const char *path = arena_text_n(&in.memory, *paths, strcspn(*paths, "="));
        if (!path) {
            named = fail_memory(error);
        } else if (is_set(catalog_path(root, path), equals ? equals + 1 : NULL)) {
            named = gaps_add(sim, arena_format(&in.memory, "%s.%s", record->class_name, path), out,
                             error);
        }
    }
    return catalog_reader_close(&in) && named;
}
