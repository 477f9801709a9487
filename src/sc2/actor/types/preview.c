/* A unit type that is shown with no unit behind it, and so with no actor. */
#include <cglm/struct.h>
#include <string.h>

#include "sc2/actor/types/types.h"
#include "sc2/map/map.h"

enum {
    PREVIEW_KINDS = PREVIEW_GLOSSARY + 1
};

typedef struct preview_record {
    const char *placement_model, *editor_model, *glossary_animation;
    float scale[3];
} preview_record;

/* A figure of each kind at the origin, made when it is first asked for. */
typedef struct preview {
    figure figures[PREVIEW_KINDS];
    bool is_made[PREVIEW_KINDS];
} preview;

static const catalog_field preview_fields[] = {
    CATALOG_FIELD(preview_record, "PlacementModel", placement_model, CATALOG_LINK,
                  .catalog = "Model"),
    CATALOG_FIELD(preview_record, "EditorModel", editor_model, CATALOG_LINK, .catalog = "Model"),
    CATALOG_FIELD(preview_record, "GlossaryAnim", glossary_animation, CATALOG_TEXT),
    CATALOG_FIELD(preview_record, "Scale", scale, CATALOG_FLOAT),
};

/* The catalogs write "Stand,Work" for the sequence "Stand Work". */
static uint32_t find_sequence(stage *actors, const scene *model, const char *animation) {
    char *name = arena_text(&actors->memory, animation);
    for (char *comma = name; comma && (comma = strchr(comma, ','));) {
        *comma = ' ';
    }
    const uint32_t found =
        stage_check(actors, name != NULL) ? scene_find_sequence(model, name, 0) : SCENE_NONE;
    return found != SCENE_NONE ? found : scene_find_sequence(model, "Stand", 0);
}

static bool make_figure(stage *actors, const char *type, preview_kind kind, figure *out) {
    static const uint8_t transparencies[PREVIEW_KINDS] = {
        [PREVIEW_PLACEMENT] = 96, [PREVIEW_PLACEHOLDER] = 160};
    const costume *usual = wardrobe_get(actors->costumes, TYPE_UNIT, type, actors->error);
    const catalog_decoder decoder = stage_decoder(actors);
    preview_record read = {.glossary_animation = "Stand", .scale = {1, 1, 1}};
    if (!usual || !catalog_decode(&decoder, "Actor", usual->actor, CATALOG_TABLE(preview_fields),
                                  &read, NULL)) {
        return false;
    }
    const char *const models[PREVIEW_KINDS] = {read.placement_model, read.placement_model,
                                               read.editor_model};
    const costume *special = model_costume(actors, word_of_text(actors, models[kind]));
    const costume *outfit = special ? special : usual;
    if (!outfit->models.count) {
        return true;
    }
    vec3s scale;
    for (int axis = 0; axis < 3; axis++) {
        scale.raw[axis] = (special ? read.scale : usual->look.scale)[axis] *
                          outfit->look.settings.scale_max[axis];
    }
    const cached_model model = outfit->models.items[0];
    const char *animation = kind == PREVIEW_GLOSSARY ? read.glossary_animation : "Stand";
    *out = (figure){model,
                    glms_scale_make(scale),
                    {.sequence = find_sequence(actors, model.source, animation)},
                    .tint = {UINT8_MAX, UINT8_MAX, UINT8_MAX},
                    .transparency = transparencies[kind],
                    .owner = actors->desc.player};
    return true;
}

static bool add_preview(stage *actors, const char *type, preview_kind kind, vec2s at) {
    type_shop *shop = type_shop_of(actors);
    const uint32_t number =
        shop ? table_add(&shop->previewed, &actors->memory, span_of(type)) : NO_ENTRY;
    if (number == NO_ENTRY || (number >= shop->previews.count &&
                               !ARRAY_PUSH(&actors->memory, &shop->previews, (preview){0}))) {
        return false;
    }
    preview *known = &shop->previews.items[number];
    if (!known->is_made[kind] && !make_figure(actors, type, kind, &known->figures[kind])) {
        return false;
    }
    known->is_made[kind] = true;
    figure shown = known->figures[kind];
    if (!shown.model.source) {
        return true;
    }
    shown.world.col[3] = (vec4s){{at.x, at.y, terrain_height_at(actors->terrain, at.x, at.y), 1}};
    shown.pose.global_time = actors->now;
    if (shown.pose.sequence != SCENE_NONE) {
        const uint32_t duration = shown.model.source->sequences[shown.pose.sequence].duration;
        shown.pose.time = (float)fmod(actors->now, MAX_OF(duration, 1));
    }
    return ARRAY_PUSH(&actors->memory, &actors->shown.figures, shown);
}

bool stage_preview(stage *actors, const char *type, preview_kind kind, vec2s at,
                   thaw_error *error) {
    stage_check(actors, add_preview(actors, type, kind, at));
    return stage_outcome(actors, error);
}
