#include "sc2/actor/types/unit_plan.h"

#define USUAL_BLEND_SECONDS 0.15F

/* The record's text, before it is interned. */
typedef struct unit_record {
    const char *model, *build_model, *portrait_model, *portrait_actor;
    float turn_seconds, least_turn_rate, blend_seconds;
} unit_record;

typedef struct baseline_record {
    const char *animation;
    float blend_seconds;
} baseline_record;

static const char *const bar_names[] = {"Shields",  "Life",     "Energy", "Cargo",
                                        "Progress", "Duration", NULL};

static const char *const slot_names[SOUND_SLOTS] = {
    "Attack",   "Birth",  "Board", "Click",   "ClickError", "Construction", "Highlight",
    "Movement", "Pissed", "Ready", "Turning", "What",       "Yes"};

static const catalog_field unit_fields[] = {
    CATALOG_FIELD(unit_record, "Model", model, CATALOG_LINK, .catalog = "Model"),
    CATALOG_FIELD(unit_record, "BuildModel", build_model, CATALOG_LINK, .catalog = "Model"),
    CATALOG_FIELD(unit_record, "PortraitModel", portrait_model, CATALOG_LINK, .catalog = "Model"),
    CATALOG_FIELD(unit_record, "PortraitActor", portrait_actor, CATALOG_LINK, .catalog = "Actor"),
    CATALOG_FIELD(unit_record, "StandAnimTurnTime", turn_seconds, CATALOG_FLOAT),
    CATALOG_FIELD(unit_record, "StandAnimTurnTimeScaleMin", least_turn_rate, CATALOG_FLOAT),
    CATALOG_FIELD(unit_record, "AnimBlendTime", blend_seconds, CATALOG_FLOAT),
};

static const catalog_field baseline_fields[] = {
    CATALOG_FIELD(baseline_record, "AnimProps", animation, CATALOG_TEXT),
    CATALOG_FIELD(baseline_record, "BlendIn", blend_seconds, CATALOG_FLOAT),
};

static const catalog_field insignia_fields[] = {
    CATALOG_FIELD(insignia, "MinimapIcon", minimap_icon, CATALOG_TEXT),
    CATALOG_FIELD(insignia, "UnitIcon", unit_icon, CATALOG_TEXT),
    CATALOG_FIELD(insignia, "GroupIcon.Image[0]", group_icon, CATALOG_TEXT),
    CATALOG_FIELD(insignia, "HeroIcon", hero_icon, CATALOG_TEXT),
    CATALOG_FIELD(insignia, "Wireframe.Image[0]", wireframe, CATALOG_TEXT),
    CATALOG_FIELD(insignia, "LifeArmorIcon", life_armor_icon, CATALOG_TEXT),
    CATALOG_FIELD(insignia, "ShieldArmorIcon", shield_armor_icon, CATALOG_TEXT),
    CATALOG_FIELD(insignia, "MinimapIconScale", minimap_icon_scale, CATALOG_FLOAT),
    CATALOG_FIELD(insignia, "StatusBarFlags", status_bars, CATALOG_FLAGS, .names = bar_names),
    CATALOG_FIELD(insignia, "BarWidth", bar_width, CATALOG_FLOAT),
    CATALOG_FIELD(insignia, "BarOffset", bar_offset, CATALOG_FLOAT),
};

static bool load_insignia(stage *actors, const catalog_node *root, insignia *out) {
    *out = (insignia){.minimap_icon_scale = 1,
                      .status_bars = root ? 0 : (1U << BAR_KINDS) - 1,
                      .bar_width = 60,
                      .bar_offset = 100};
    if (!stage_decode(actors, root, CATALOG_TABLE(insignia_fields), out)) {
        return false;
    }
    const char **icons[] = {&out->minimap_icon,     &out->unit_icon, &out->group_icon,
                            &out->hero_icon,        &out->wireframe, &out->life_armor_icon,
                            &out->shield_armor_icon};
    for (size_t i = 0; i < COUNT_OF(icons); i++) {
        *icons[i] = *icons[i] && **icons[i] ? *icons[i] : NULL;
    }
    return true;
}

static bool load_baselines(stage *actors, const catalog_node *root, float blend_seconds,
                           baseline out[GAITS]) {
    static const struct {
        const char *index, *animation;
    } usual[GAITS] = {{"Stand", "Stand"},
                      {"Walk", "Walk"},
                      {"TurnLeft", "Stand,Left"},
                      {"TurnRight", "Stand,Right"},
                      {"Attack", "Attack"}};
    for (size_t i = 0; i < GAITS; i++) {
        baseline_record read = {usual[i].animation, -1};
        if (!stage_decode(actors, catalog_element(root, "Baselines", usual[i].index),
                          CATALOG_TABLE(baseline_fields), &read)) {
            return false;
        }
        const float seconds = read.blend_seconds >= 0 ? read.blend_seconds : blend_seconds;
        out[i] = (baseline){word_of_text(actors, read.animation), 1000 * seconds};
    }
    return true;
}

static void load_sounds(stage *actors, const catalog_node *root, const char *array,
                        word out[SOUND_SLOTS]) {
    const catalog_list list = catalog_array(root, array);
    for (size_t slot = 0; root && slot < SOUND_SLOTS; slot++) {
        out[slot] = word_of_text(
            actors, catalog_text(catalog_list_element(&list, array, slot_names[slot])));
    }
}

bool unit_load(stage *actors, blueprint *plan, const catalog_node *root) {
    unit_record read = {.blend_seconds = -1};
    if (!type_shop_of(actors) || !stage_decode(actors, root, CATALOG_TABLE(unit_fields), &read)) {
        return false;
    }
    unit_plan *out = plan->settings;
    *out = (unit_plan){
        .turn_seconds = read.turn_seconds,
        .least_turn_rate = read.least_turn_rate,
        .model = word_of_text(actors, read.model),
        .build_model = word_of_text(actors, read.build_model),
        .portrait_model = word_of_text(actors, read.portrait_model),
        .portrait_actor = word_of_text(actors, read.portrait_actor),
    };
    load_sounds(actors, root, "SoundArray", out->sounds);
    load_sounds(actors, root, "GroupSoundArray", out->group_sounds);
    const float blend_seconds = read.blend_seconds >= 0 ? read.blend_seconds : USUAL_BLEND_SECONDS;
    return load_insignia(actors, root, &out->badges) &&
           load_baselines(actors, root, blend_seconds, out->baselines) &&
           unit_load_deaths(actors, out, root);
}
