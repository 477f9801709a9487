/* Swaps textures by slot. A CModel's TextureDeclares put the model's own textures into slots, and
 * each CTexture names the slot that it is for. */
#include <string.h>

#include "sc2/actor/body/inside.h"

typedef struct texture_type {
    const char *path, *slot, *prefix;
} texture_type;

static const catalog_field texture_fields[] = {
    CATALOG_FIELD(texture_type, "File", path, CATALOG_LINK),
    CATALOG_FIELD(texture_type, "Slot", slot, CATALOG_LINK),
    CATALOG_FIELD(texture_type, "Prefix", prefix, CATALOG_LINK),
};

static const texture_type *texture_of(stage *actors, word id) {
    bool is_new;
    texture_type *known =
        shop_answer(actors, &(question){NULL, ASK_TEXTURE, {id}}, sizeof *known, &is_new);
    if (is_new) {
        const catalog_decoder decoder = stage_decoder(actors);
        stage_check(actors, catalog_decode(&decoder, "Texture", word_text(actors, id),
                                           CATALOG_TABLE(texture_fields), known, NULL));
    }
    return known && known->path && known->slot ? known : NULL;
}

static const char *role_suffix(scene_layer_role role) {
    if (role == SCENE_LAYER_NORMAL || role == SCENE_LAYER_SPECULAR) {
        return role == SCENE_LAYER_NORMAL ? ".normal" : ".specular";
    }
    return role_is_emissive(role) ? ".emissive" : ".diffuse";
}

/* Where a declaration takes in all of a prefix's textures, as "main", their layers tell them apart:
 * "main.normal" and the like. The diffuse one goes by the plain name too. */
static bool is_slot(const char *declared, bool is_specific, scene_layer_role role,
                    const char *wanted) {
    if (!declared || !declared[0] || !text_starts_nocase(wanted, declared)) {
        return false;
    }
    const char *rest = wanted + strlen(declared), *suffix = role_suffix(role);
    return rest[0] ? text_equal_nocase(rest, suffix)
                   : is_specific || strchr(declared, '.') || strcmp(suffix, ".diffuse") == 0;
}

static bool is_in_slot(const model_type *settings, const char *texture, scene_layer_role role,
                       const char *slot) {
    const char *name = path_name(texture);
    for (uint32_t i = 0; name[0] && i < settings->texture_declarations.count; i++) {
        const texture_declaration *declared = &settings->texture_declarations.items[i];
        if (declared->prefix && !text_starts_nocase(name, declared->prefix)) {
            continue;
        }
        bool fits = is_slot(declared->slot, false, role, slot);
        for (uint32_t k = 0; !fits && k < declared->adaptions.count; k++) {
            const texture_adaption *adaption = &declared->adaptions.items[k];
            const bool is_specific = adaption->substring && adaption->substring[0];
            fits = (!is_specific || text_contains_nocase(name, adaption->substring)) &&
                   is_slot(adaption->slot, is_specific, role, slot);
        }
        if (fits) {
            return true;
        }
    }
    return false;
}

/* A NULL `path` is the model's own. */
static cached_model fill_slot(stage *actors, const body *self, const char *slot, const char *path) {
    const cached_model base = self->frame->model;
    const uint32_t count = base.source->material_count * SCENE_LAYER_ROLES;
    const char **textures = ARENA_NEW(&actors->memory, const char *, count);
    for (uint32_t i = 0; textures && i < count; i++) {
        const uint32_t material = i / SCENE_LAYER_ROLES, role = i % SCENE_LAYER_ROLES;
        const scene_layer *innate = base.source->materials[material].layers[role];
        const scene_layer *present = self->model.source->materials[material].layers[role];
        if (innate && is_in_slot(self->settings, innate->texture, role, slot)) {
            textures[i] = path;
        } else if (present != innate) {
            textures[i] = present->texture;
        }
    }
    cached_model made = self->model;
    stage_check(actors,
                textures && model_cache_get_retextured(wardrobe_models(actors->costumes), base,
                                                       textures, &made, actors->error));
    return made;
}

/* With a texture, or else back to the model's own in `slot`. */
static void retexture(stage *actors, body *self, word texture, word slot) {
    const texture_type *type = texture ? texture_of(actors, texture) : NULL;
    if (!self->model.source || (texture && !type)) {
        return;
    }
    const question asked = {self->frame, ASK_RETEXTURED, {self->model.number, texture, slot}};
    bool is_new;
    cached_model *known = shop_answer(actors, &asked, sizeof *known, &is_new);
    if (is_new) {
        *known = type ? fill_slot(actors, self, type->slot, type->path)
                      : fill_slot(actors, self, word_text(actors, slot), NULL);
    }
    self->model = known ? *known : self->model;
}

void body_select_texture(stage *actors, body *self, word texture) {
    retexture(actors, self, texture, 0);
}

static bool is_declared(const model_type *settings, const texture_type *type) {
    const char *name = type->prefix ? type->prefix : path_name(type->path);
    for (uint32_t i = 0; i < settings->texture_declarations.count; i++) {
        const char *prefix = settings->texture_declarations.items[i].prefix;
        if (prefix && text_starts_nocase(name, prefix)) {
            return true;
        }
    }
    return false;
}

typedef ARRAY(word) texture_ids;

static void list_for_slot(stage *actors, const model_type *settings, word slot, texture_ids *out) {
    const catalog *all = catalog_load(actors->desc.data, "Texture", actors->error);
    for (uint32_t i = 0; stage_check(actors, all != NULL) && i < catalog_count(all); i++) {
        const catalog_record *record = catalog_at(all, i);
        const word id = word_of(actors, span_of(record->id));
        const texture_type *type = record->is_template ? NULL : texture_of(actors, id);
        if (type && text_equal_nocase(type->slot, word_text(actors, slot)) &&
            is_declared(settings, type)) {
            stage_check(actors, ARRAY_PUSH(&actors->memory, out, id));
        }
    }
}

void body_select_for_slot(stage *actors, body *self, word slot, bool innate) {
    if (innate || !self->settings->texture_declarations.count) {
        retexture(actors, self, 0, slot);
        return;
    }
    bool is_new;
    texture_ids *fitting = shop_answer(actors, &(question){self->frame->outfit, ASK_SLOT, {slot}},
                                       sizeof *fitting, &is_new);
    if (is_new) {
        list_for_slot(actors, self->settings, slot, fitting);
    }
    if (fitting && fitting->count) {
        retexture(actors, self, fitting->items[random_below(&actors->random, fitting->count)], 0);
    }
}
