#include "sc2/actor/wardrobe.h"

#include <stdlib.h>
#include <string.h>

typedef struct rack {
    text_table ids;
    ARRAY(const costume *) costumes; /* by the ids' numbers */
} rack;

struct wardrobe {
    arena memory;
    const thaw_data *data;
    thaw_data *builtin; /* opened when the first model is found missing */
    model_cache models;
    rack racks[TYPE_KINDS];
    text_list missing;
    text_table missing_ids; /* numbered as those */
};

wardrobe *wardrobe_new(const thaw_data *data, thaw_findings *findings, thaw_error *error) {
    wardrobe *costumes = calloc(1, sizeof *costumes);
    if (!costumes) {
        fail_memory(error);
        return NULL;
    }
    costumes->data = data;
    costumes->models = (model_cache){data_assets(data), findings, .paths.loose = true};
    return costumes;
}

void wardrobe_free(wardrobe *costumes) {
    if (costumes) {
        model_cache_free(&costumes->models);
        thaw_data_free(costumes->builtin);
        arena_free(&costumes->memory);
        free(costumes);
    }
}

/* A variation whose file is missing takes another's, so that the numbers keep their meaning. */
static bool load_models(wardrobe *costumes, costume *out, thaw_error *error) {
    const uint32_t count = MAX_OF(out->look.variations.count, 1);
    if (!ARRAY_RESERVE(&costumes->memory, &out->models, count)) {
        return fail_memory(error);
    }
    cached_model present = {0};
    for (uint32_t i = 0; i < count; i++) {
        cached_model *model = &out->models.items[i];
        if (!model_cache_get_animated(&costumes->models, appearance_file(&out->look, i),
                                      &out->look.settings, model, error)) {
            return false;
        }
        present = present.source ? present : *model;
    }
    for (uint32_t i = 0; i < count; i++) {
        out->models.items[i] = out->models.items[i].source ? out->models.items[i] : present;
    }
    out->models.count = present.source ? count : 0;
    return true;
}

static bool resolve(wardrobe *costumes, const thaw_data *data, type_kind kind, const char *id,
                    appearance *out, thaw_error *error) {
    const catalog_decoder decoder = {data, &costumes->memory, costumes->models.findings, error};
    if (kind == TYPE_MODEL) {
        return resolve_lone_model(&decoder, id, out);
    }
    return kind == TYPE_UNIT ? resolve_unit(&decoder, id, out) : resolve_doodad(&decoder, id, out);
}

/* The stand-ins are made for a radius of 1. */
static appearance stand_in(const appearance *look, const char *path) {
    const float size = look->radius;
    return (appearance){.id = look->id,
                        .path = path,
                        .role = look->role,
                        .scale = {size, size, size},
                        .settings = model_type_preset(1),
                        .radius = look->radius};
}

static bool substitute(wardrobe *costumes, type_kind kind, costume *out, thaw_error *error) {
    if (!costumes->builtin) {
        costumes->builtin = thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc)}, error);
    }
    appearance ours;
    if (!costumes->builtin ||
        !resolve(costumes, costumes->builtin, kind, out->look.id, &ours, error)) {
        return false;
    }
    if (!ours.known || ours.guessed) {
        if (kind == TYPE_MODEL) {
            return true;
        }
        const char *path = arena_format(&costumes->memory, "Assets/Thaw/StandIns/%s.m3",
                                        role_name(out->look.role));
        if (!path) {
            return fail_memory(error);
        }
        ours = stand_in(&out->look, path);
    }
    out->look = ours;
    out->is_substitute = true;
    return !ours.path || load_models(costumes, out, error);
}

/* A unit and its model often share an id. */
static bool note_missing(wardrobe *costumes, const char *id) {
    const uint32_t number = table_add(&costumes->missing_ids, &costumes->memory, span_of(id));
    return number < costumes->missing.count ||
           (number != NO_ENTRY && ARRAY_PUSH(&costumes->memory, &costumes->missing, id));
}

static bool make_costume(wardrobe *costumes, type_kind kind, const char *id, costume *out,
                         thaw_error *error) {
    if (!resolve(costumes, costumes->data, kind, id, &out->look, error) ||
        (out->look.path && !load_models(costumes, out, error))) {
        return false;
    }
    out->actor = out->look.actor;
    if (out->models.count || !out->look.path) {
        return true;
    }
    if (!note_missing(costumes, id)) {
        return fail_memory(error);
    }
    return (kind != TYPE_MODEL && out->look.role == ROLE_INVISIBLE) ||
           substitute(costumes, kind, out, error);
}

const costume *wardrobe_get(wardrobe *costumes, type_kind kind, const char *id, thaw_error *error) {
    rack *known = &costumes->racks[kind];
    uint32_t number = table_find(&known->ids, span_of(id));
    if (number != NO_ENTRY) {
        return known->costumes.items[number];
    }
    arena *memory = &costumes->memory;
    costume *made = ARENA_NEW(memory, costume, 1);
    if (!made || !ARRAY_RESERVE(memory, &known->costumes, known->costumes.count + 1) ||
        (number = table_add(&known->ids, memory, span_of(id))) == NO_ENTRY) {
        fail_memory(error);
        return NULL;
    }
    known->costumes.items[known->costumes.count++] = made;
    return make_costume(costumes, kind, table_text(&known->ids, number), made, error) ? made : NULL;
}

model_cache *wardrobe_models(wardrobe *costumes) {
    return &costumes->models;
}

const text_list *wardrobe_missing(const wardrobe *costumes) {
    return &costumes->missing;
}
