/* An M3, through to its check, its scene and poses, being written, and being layered on itself. */
#include "m3/sample.h"
#include "models.h"
#include "target.h"

enum {
    MOST_BYTES_DUMPED = 8 << 10
};

static void run(bytes input) {
    thaw_findings *findings = thaw_findings_new();
    m3_model *model = m3_read_damaged("fuzz.m3", input, findings, NULL);
    if (model) {
        m3_check(model, &(vfs){0}, findings, NULL);
        m3_free(model);
        model = m3_read("fuzz.m3", input, findings, NULL);
    }
    if (model) {
        writer file = {0};
        m3_write(model, &file, NULL);
        writer_free(&file);
        json_decref(input.size <= MOST_BYTES_DUMPED ? m3_dump(model) : m3_info(model));
        if (input.size % 2 || m3_add_animations(model, "fuzz.m3a", input, findings, NULL)) {
            play_and_free_scene(m3_to_scene(model, findings, NULL));
        }
    }
    m3_free(model);
    thaw_findings_free(findings);
}

/* Gives every empty list of records one zeroed item, so that each kind of record has a seed. */
static void fill_lists(const record_type *type, void *item, int depth) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const field *each = &type->fields[i];
        record_list *list = (record_list *)((uint8_t *)item + each->offset);
        if (each->type == FIELD_REFERENCE && ((const m3_type *)each->record)->tag[0] &&
            list->count == 0 && depth > 0) {
            *list = (record_list){arena_alloc(test_memory(), 1, each->record->size), 1};
            fill_lists(each->record, list->items, depth - 1);
        }
    }
}

static void seed(const char *folder) {
    for (int depth = 0; depth <= 2; depth++) {
        m3_model *model = sample_m3();
        fill_lists(&m3_root_type.record, &model->root, depth);
        put_seed(folder, written_m3(model));
        m3_free(model);
    }
    static const char *const builtin[] = {"Effects/MuzzleFlash", "Effects/Jet", "Splats/Scorch"};
    for (size_t i = 0; i < COUNT_OF(builtin); i++) {
        put_seed(folder,
                 get_bytes(build_path(test_format(
                     "share/thaw/Mods/Thaw.SC2Mod/Base.SC2Assets/Assets/Thaw/%s.m3", builtin[i]))));
    }
}

const fuzz_target m3_target = {run, seed};
