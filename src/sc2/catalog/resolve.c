#include "sc2/catalog/resolve.h"

#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/births.h"
#include "sc2/catalog/unit_type.h"

/* An appearance, and the fields that only lead to it. */
typedef struct resolution {
    appearance look;
    const char *editor_model;
    float walk_speed; /* the actor's, for a model that gives none */
} resolution;

static const catalog_field unit_fields[] = {
    CATALOG_FIELD(resolution, "Actor", look.actor, CATALOG_LINK, .catalog = "Actor"),
};

static const catalog_field actor_fields[] = {
    CATALOG_FIELD(resolution, "Model", look.model, CATALOG_LINK, .catalog = "Model"),
    CATALOG_FIELD(resolution, "Scale", look.scale, CATALOG_FLOAT),
    CATALOG_FIELD(resolution, "WalkAnimMoveSpeed", walk_speed, CATALOG_FLOAT),
};

static const catalog_field doodad_fields[] = {
    CATALOG_FIELD(resolution, "Radius", look.radius, CATALOG_FLOAT),
    CATALOG_FIELD(resolution, "Footprint", look.footprint, CATALOG_LINK, .catalog = "Footprint"),
    CATALOG_FIELD(resolution, "EditorModel", editor_model, CATALOG_LINK, .catalog = "Model"),
};

static resolution start_resolution(const char *id, float radius) {
    return (resolution){.look = {.id = id, .scale = {1, 1, 1}, .radius = radius}};
}

static const char *variation_path(arena *memory, const char *path, int32_t number) {
    const char *extension = path_extension(path);
    const int stem_size = (int)(strlen(path) - strlen(extension));
    return arena_format(memory, "%.*s_%02d%s", stem_size, path, number, extension);
}

static bool has_variation(const catalog_decoder *decoder, const char *path, int32_t number) {
    const char *file = variation_path(decoder->memory, path, number);
    return file && vfs_has(data_assets(decoder->data), file);
}

static void add_variations(const catalog_decoder *decoder, appearance *look) {
    const char *path = look->path;
    /* Like the game, fall back on the plain file where it is the only one. */
    if (look->settings.variation_count <= 0 ||
        (vfs_has(data_assets(decoder->data), path) && !has_variation(decoder, path, 0))) {
        return;
    }
    for (int32_t i = 0; i < MIN_OF(look->settings.variation_count, LIMIT_VARIATIONS); i++) {
        (void)ARRAY_PUSH(decoder->memory, &look->variations,
                         variation_path(decoder->memory, path, i));
    }
}

/* Takes the first of the usual folders that has a file of the id's name, or else `likely`. */
static void guess_path(const catalog_decoder *decoder, const char *likely, appearance *look) {
    const char *const folders[] = {
        likely,        "Doodads",           "Units\\Terran",      "Units\\Protoss",
        "Units\\Zerg", "Buildings\\Terran", "Buildings\\Protoss", "Buildings\\Zerg"};
    int32_t *count = &look->settings.variation_count;
    *count = 0;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path =
            arena_format(decoder->memory, "Assets\\%s\\%s\\%s.m3", folders[i], look->id, look->id);
        while (path && *count < LIMIT_VARIATIONS && has_variation(decoder, path, *count)) {
            ++*count;
        }
        const bool exists = path && (*count > 0 || vfs_has(data_assets(decoder->data), path));
        if (exists || (i == 0 && look->role != ROLE_INVISIBLE)) {
            look->path = path;
        }
        if (exists) {
            return;
        }
    }
}

static bool load_settings(const catalog_decoder *decoder, const resolution *found, const char *id,
                          model_type *out, const catalog_record **record) {
    *out = model_type_preset(found->look.radius);
    out->walk_speed = found->walk_speed;
    return model_type_load(decoder, id, out, record);
}

/* From `look.model` on. */
static bool resolve_model(const catalog_decoder *decoder, const char *likely_folder,
                          resolution *found) {
    appearance *look = &found->look;
    const catalog_record *model;
    model_type low = {0};
    if (!load_settings(decoder, found, look->model, &look->settings, &model) ||
        (data_quality(decoder->data) == THAW_QUALITY_LOW &&
         !load_settings(decoder, found, look->settings.low_quality_model, &low, NULL))) {
        return false;
    }
    if (low.path) {
        look->model = look->settings.low_quality_model;
        look->settings = low;
    }
    look->path = look->settings.path;
    if (model && strcmp(model->id, "Invisible") == 0) {
        look->role = ROLE_INVISIBLE;
    }
    if (!look->path) {
        guess_path(decoder, likely_folder, look);
        look->guessed = look->path != NULL;
    }
    if (look->path) {
        add_variations(decoder, look);
    }
    return !decoder->memory->failed || fail_memory(decoder->error);
}

static const char *likely_unit_folder(const unit_type *type) {
    static const char *const folders[][3] = {{"Terr", "Units\\Terran", "Buildings\\Terran"},
                                             {"Prot", "Units\\Protoss", "Buildings\\Protoss"},
                                             {"Zerg", "Units\\Zerg", "Buildings\\Zerg"}};
    for (size_t i = 0; type->race && i < COUNT_OF(folders); i++) {
        if (text_starts_nocase(type->race, folders[i][0])) {
            return folders[i][1 + type->is_structure];
        }
    }
    return type->is_structure ? "Buildings\\Neutral" : "Units\\Neutral";
}

/* The actor that the unit names, if there is one of that name, or else the one that it is born to.
 */
static bool resolve_unit_actor(const catalog_decoder *decoder, resolution *found) {
    appearance *look = &found->look;
    const catalog_table table = CATALOG_TABLE(actor_fields);
    const catalog_record *actor;
    if (!catalog_decode(decoder, "Unit", look->id, CATALOG_TABLE(unit_fields), found, NULL) ||
        !catalog_decode(decoder, "Actor", look->actor, table, found, &actor)) {
        return false;
    }
    if (actor) {
        return true;
    }
    if (!actor_find_by_birth(decoder->data, look->id, &actor, decoder->error)) {
        return false;
    }
    look->actor = actor ? arena_text(decoder->memory, actor->id) : NULL;
    return catalog_decode(decoder, "Actor", look->actor, table, found, NULL);
}

bool resolve_unit(const catalog_decoder *decoder, const char *id, appearance *out) {
    unit_type type;
    if (!unit_type_load(decoder, id, &type)) {
        return false;
    }
    resolution found = start_resolution(type.id, fixed_to_float(type.radius));
    found.look.known = type.known;
    found.look.role = type.role;
    found.look.footprint = type.footprint_id;
    if (!resolve_unit_actor(decoder, &found) ||
        !resolve_model(decoder, likely_unit_folder(&type), &found)) {
        return false;
    }
    *out = found.look;
    return true;
}

bool resolve_doodad(const catalog_decoder *decoder, const char *id, appearance *out) {
    resolution found = start_resolution(arena_text(decoder->memory, id), 0.5F);
    appearance *look = &found.look;
    if (!look->id) {
        return fail_memory(decoder->error);
    }
    const catalog_record *actor;
    if (!catalog_decode(decoder, "Actor", id, CATALOG_TABLE(actor_fields), &found, &actor) ||
        !catalog_decode(decoder, "Actor", id, CATALOG_TABLE(doodad_fields), &found, NULL)) {
        return false;
    }
    look->known = actor != NULL;
    look->actor = actor ? look->id : NULL;
    /* The editor shows a helper in place of weather, lights and other things with no shape. */
    const bool has_helper =
        found.editor_model && text_contains_nocase(found.editor_model, "Helper");
    const bool is_shapeless = actor && (!catalog_record_is(actor, "CActorModel") ||
                                        catalog_record_is(actor, "CActorLightModel"));
    look->role = has_helper || is_shapeless ? ROLE_INVISIBLE : role_guess_doodad(id);
    if (!resolve_model(decoder, "Doodads", &found)) {
        return false;
    }
    *out = found.look;
    return true;
}

bool resolve_lone_model(const catalog_decoder *decoder, const char *id, appearance *out) {
    resolution found = start_resolution(id, 0.5F);
    found.look.model = id;
    found.look.role = ROLE_INVISIBLE;
    if (!resolve_model(decoder, "Effects", &found)) {
        return false;
    }
    *out = found.look;
    out->known = out->path != NULL;
    return true;
}

const char *appearance_file(const appearance *look, uint32_t variation) {
    return look->variations.count > 0 ? look->variations.items[variation % look->variations.count]
                                      : look->path;
}
