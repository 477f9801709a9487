/* What an actor's record says of its body. */
#include "sc2/actor/body/inside.h"

static const char *const inheritance_names[] = {"BaseModelScale", "Scale",      "TintColor",
                                                "Opacity",        "Visibility", NULL};

static const catalog_field plan_fields[] = {
    CATALOG_FIELD(body_plan, "Scale", scale, CATALOG_FLOAT),
    CATALOG_FIELD(body_plan, "RandomScaleRange", random_scale, CATALOG_FLOAT),
    CATALOG_FIELD(body_plan, "AutoScaleFactor", auto_scale, CATALOG_FLOAT),
    CATALOG_FIELD(body_plan, "AnimBlendTime", blend_seconds, CATALOG_FLOAT),
    CATALOG_FIELD(body_plan, "WalkAnimMoveSpeed", walk_speed, CATALOG_FLOAT),
    CATALOG_FIELD(body_plan, "Inherits", inherits, CATALOG_FLAGS, .names = inheritance_names),
};

static word read_word(stage *actors, const catalog_node *node, const char *name) {
    const char *text = catalog_member_text(node, name);
    return text ? word_of(actors, span_of(text)) : 0;
}

static event_makers read_makers(stage *actors, const catalog_node *root, const char *array,
                                const char *content) {
    event_makers makers = {0};
    const catalog_list list = catalog_array(root, array);
    for (uint32_t i = 0; i < list.count; i++) {
        const catalog_node *entry = &list.items[i];
        const event_maker made = {read_word(actors, entry, "Name"),
                                  read_word(actors, entry, "Actor"),
                                  read_word(actors, entry, content)};
        stage_check(actors, ARRAY_PUSH(&actors->memory, &makers, made));
    }
    return makers;
}

bool body_load_plan(stage *actors, blueprint *plan, const catalog_node *root) {
    body_plan *made = ARENA_NEW(&actors->memory, body_plan, 1);
    if (!stage_check(actors, made != NULL) || !shop_open(actors)) {
        return false;
    }
    const catalog_record *record = plan->record;
    const char *how = catalog_member_text(root, "InheritType");
    *made = (body_plan){
        .model = read_word(actors, root, "Model"),
        .is_unit = !record || catalog_record_is(record, "CActorUnit") ||
                   catalog_record_is(record, "CActorMissile"),
        .scale = {1, 1, 1},
        .random_scale = {1, 1},
        .blend_seconds = -1,
        .inherits_once = how && text_equal_nocase(how, "OneShot"),
        .sounds = read_makers(actors, root, "EventDataSound", "Sound"),
        .footprints = read_makers(actors, root, "EventDataFootprint", "Model"),
    };
    plan->body = made;
    const catalog_decoder decoder = stage_decoder(actors);
    const bool decoded =
        !root || catalog_decode_node(&decoder, root, CATALOG_TABLE(plan_fields), made);
    made->inherits = how && text_equal_nocase(how, "None") ? 0 : made->inherits;
    return stage_check(actors, decoded);
}
