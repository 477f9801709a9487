#include "sc2/catalog/model_type.h"

static const char *const occlusion_names[] = {"None", "Show", "Hide", NULL};
static const char *const event_type_names[] = {"Custom", "Actor", "Sound", "Footprint", NULL};

static const catalog_field event_fields[] = {
    CATALOG_FIELD(model_event, "Anim", animation, CATALOG_TEXT),
    CATALOG_FIELD(model_event, "Name", name, CATALOG_TEXT),
    CATALOG_FIELD(model_event, "Type", type, CATALOG_ENUM, .names = event_type_names),
    CATALOG_FIELD(model_event, "Time", time, CATALOG_FLOAT),
    CATALOG_FIELD(model_event, "Payload", payload, CATALOG_TEXT),
    CATALOG_FIELD(model_event, "Attachment", attachment, CATALOG_TEXT),
    CATALOG_FIELD(model_event, "Variation", variation, CATALOG_INT),
};

static const catalog_field alias_fields[] = {
    CATALOG_FIELD(animation_alias, "Anim", animation, CATALOG_TEXT),
    CATALOG_FIELD(animation_alias, "Alias", alias, CATALOG_TEXT),
};

static const catalog_field animation_file_fields[] = {
    CATALOG_FIELD(animation_file, "FilePath", path, CATALOG_LINK),
    CATALOG_FIELD(animation_file, "Flags[Override]", overrides, CATALOG_BOOL),
};

static const catalog_field variation_fields[] = {
    CATALOG_FIELD(model_variation, "Number", number, CATALOG_INT),
    CATALOG_FIELD(model_variation, "Probability", probability, CATALOG_INT),
    CATALOG_FIELD(model_variation, "Radius", radius, CATALOG_FLOAT),
    CATALOG_FIELD(model_variation, "RadiusLoose", visual_radius, CATALOG_FLOAT),
};

static const catalog_field adaption_fields[] = {
    CATALOG_FIELD(texture_adaption, "TriggerOnSubstring", substring, CATALOG_TEXT),
    CATALOG_FIELD(texture_adaption, "Slot", slot, CATALOG_TEXT),
    CATALOG_FIELD(texture_adaption, "PropsAdd", props_add, CATALOG_TEXT),
    CATALOG_FIELD(texture_adaption, "PropsRemove", props_remove, CATALOG_TEXT),
    CATALOG_FIELD(texture_adaption, "PropsSet", props_set, CATALOG_TEXT),
};

static const catalog_field declaration_fields[] = {
    CATALOG_FIELD(texture_declaration, "Prefix", prefix, CATALOG_TEXT),
    CATALOG_FIELD(texture_declaration, "Slot", slot, CATALOG_TEXT),
    CATALOG_FIELD(texture_declaration, "Adaptions", adaptions, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(texture_adaption, adaption_fields, 0)),
};

static const catalog_field slot_fields[] = {
    CATALOG_FIELD(texture_slot, "Slot", slot, CATALOG_TEXT),
    CATALOG_FIELD(texture_slot, "Expression", expression, CATALOG_TEXT),
    CATALOG_FIELD(texture_slot, "Probability", probability, CATALOG_INT),
};

static const catalog_field model_fields[] = {
    CATALOG_FIELD(model_type, "Model", path, CATALOG_LINK),
    CATALOG_FIELD(model_type, "LowQualityModel", low_quality_model, CATALOG_LINK,
                  .catalog = "Model"),
    CATALOG_FIELD(model_type, "ScaleMin", scale_min, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "ScaleMax", scale_max, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "Radius", radius, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "RadiusLoose", visual_radius, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "SelectionRadius", selection_radius, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "ShadowRadius", shadow_radius, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "SelectionOffset", selection_offset, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "SelectionLayer", selection_layer, CATALOG_INT),
    CATALOG_FIELD(model_type, "Occlusion", occlusion, CATALOG_ENUM, .names = occlusion_names),
    CATALOG_FIELD(model_type, "FacialController", facial_controller, CATALOG_LINK),
    CATALOG_FIELD(model_type, "AnimSpeed", animation_speed, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "WalkAnimMoveSpeed", walk_speed, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "AnimAliases", animation_aliases, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(animation_alias, alias_fields, 0)),
    CATALOG_FIELD(model_type, "Events", events, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(model_event, event_fields, .variation = -1)),
    CATALOG_FIELD(model_type, "OptionalAnims", optional_anims, CATALOG_LIST),
    CATALOG_FIELD(model_type, "RequiredAnims", required_anims, CATALOG_LIST),
    CATALOG_FIELD(model_type, "RequiredAnimsEx", required_anims_ex, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(animation_file, animation_file_fields, 0)),
    CATALOG_FIELD(model_type, "VariationCount", variation_count, CATALOG_INT),
    CATALOG_FIELD(model_type, "Variations", variation_settings, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(model_variation, variation_fields, .number = -1,
                                            .probability = 1)),
    CATALOG_FIELD(model_type, "SquibTypeDefault", material, CATALOG_TEXT),
    CATALOG_FIELD(model_type, "Tipability", tipability, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "TipabilityBlendRate", tip_blend_rate, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "TipabilityPitchMax", tip_pitch_max, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "TipabilityRollMax", tip_roll_max, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "TipabilityWidth", tip_width, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "TipabilityLength", tip_length, CATALOG_FLOAT),
    CATALOG_FIELD(model_type, "TextureDeclares", texture_declarations, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(texture_declaration, declaration_fields, 0)),
    CATALOG_FIELD(model_type, "TextureInfos", texture_slots, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(texture_slot, slot_fields, .probability = 1)),
};

model_type model_type_preset(float radius) {
    return (model_type){.scale_min = {1, 1, 1},
                        .scale_max = {1, 1, 1},
                        .radius = radius,
                        .selection_radius = radius,
                        .shadow_radius = radius,
                        .animation_speed = 1};
}

bool model_type_load(const catalog_decoder *decoder, const char *id, model_type *out,
                     const catalog_record **found) {
    const bool decoded =
        catalog_decode(decoder, "Model", id, CATALOG_TABLE(model_fields), out, found);
    out->visual_radius = out->visual_radius > 0 ? out->visual_radius : out->radius;
    return decoded;
}

model_variation model_variation_of(const model_type *model, int32_t number) {
    model_variation found = {.probability = 1};
    for (uint32_t i = 0; i < model->variation_settings.count; i++) {
        const model_variation *listed = &model->variation_settings.items[i];
        found = (listed->number < 0 ? (int32_t)i : listed->number) == number ? *listed : found;
    }
    return (model_variation){number, MAX_OF(found.probability, 0),
                             found.radius > 0 ? found.radius : model->radius,
                             found.visual_radius > 0 ? found.visual_radius : model->visual_radius};
}

uint32_t model_choose_variation(const model_type *model, uint32_t count, uint64_t random) {
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += model_variation_of(model, (int32_t)i).probability;
    }
    int64_t left = total ? (int64_t)(random % (uint64_t)total) : -1;
    uint32_t chosen = 0;
    while ((left -= model_variation_of(model, (int32_t)chosen).probability) >= 0) {
        chosen++;
    }
    return chosen;
}

json_t *model_type_json(const model_type *model) {
    return catalog_decoded_json(CATALOG_TABLE(model_fields), model);
}
