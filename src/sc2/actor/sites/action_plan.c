#include "sc2/actor/sites/action_plan.h"

#include <stdio.h>

typedef struct field_name {
    char text[32];
} field_name;

static field_name field_of(const char *phase, const char *suffix) {
    field_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%s", phase, suffix);
    return name;
}

static const char *const asset_fields[ASSET_KINDS] = {"Model", "ModelReaction", "Sound"};

/* What a node leaves unset stays as it is in `set`. */
static asset_set read_assets(stage *actors, const catalog_node *node, asset_set set) {
    for (int kind = 0; kind < ASSET_KINDS; kind++) {
        const char *id = catalog_member_text(node, asset_fields[kind]);
        const catalog *known =
            id ? catalog_load(actors->desc.data, kind == ASSET_SOUND ? "Sound" : "Model",
                              actors->error)
               : NULL;
        if (!id || !stage_check(actors, known != NULL)) {
            continue;
        }
        if (catalog_find(known, id)) {
            set.assets[kind] = word_of(actors, span_of(id));
        } else if (!*id || text_equal_nocase(id, "IGNORE")) {
            set.assets[kind] = 0;
        }
    }
    return set;
}

static const blueprint *linked_actor(stage *actors, const catalog_node *root, const char *field) {
    return blueprint_of(actors, member_word(actors, root, field));
}

static void read_phase(stage *actors, const catalog_node *root, const char *name,
                       action_phase *phase) {
    phase->query = query_read(actors, root, field_of(name, "AttachQuery").text);
    phase->chain = chain_read(actors, root, field_of(name, "SiteOps").text);
    for (int kind = 0; kind < ASSET_KINDS; kind++) {
        phase->players[kind] = linked_actor(actors, root, field_of(name, asset_fields[kind]).text);
    }
    if (!phase->players[ASSET_REACTION]) {
        phase->players[ASSET_REACTION] = phase->players[ASSET_MODEL];
    }
    const field_name map_name = field_of(name, "Map");
    const catalog_list map = catalog_array(root, map_name.text);
    const catalog_node *usual = map.count ? catalog_list_element(&map, map_name.text, "None")
                                          : catalog_member(root, field_of(name, "Assets").text);
    phase->usual = read_assets(actors, usual, (asset_set){0});
    for (const catalog_node *at = map.items; map.count && at != map.items + map.count; at++) {
        if (at->index && at != usual) {
            asset_set set = read_assets(actors, at, phase->usual);
            set.material = arena_text(&actors->memory, at->index);
            stage_check(actors,
                        set.material && ARRAY_PUSH(&actors->memory, &phase->by_material, set));
        }
    }
}

static const catalog_field action_fields[] = {
    CATALOG_FIELD(action_plan, "Lifetime", lifetime, CATALOG_FLOAT),
};

bool action_load(stage *actors, blueprint *plan, const catalog_node *root) {
    action_plan *action = plan->settings;
    read_phase(actors, root, "Launch", &action->launch);
    read_phase(actors, root, "Impact", &action->impact);
    read_phase(actors, root, "Damage", &action->damage);
    action->beam = linked_actor(actors, root, "Beam");
    action->missile = linked_actor(actors, root, "Missile");
    return stage_decode(actors, root, CATALOG_TABLE(action_fields), action) && !actors->failed;
}

const asset_set *phase_assets(const action_phase *phase, const actor *victim) {
    const model_type *model = victim && victim->body ? body_settings(victim) : NULL;
    for (uint32_t i = 0; model && model->material && i < phase->by_material.count; i++) {
        if (text_equal_nocase(phase->by_material.items[i].material, model->material)) {
            return &phase->by_material.items[i];
        }
    }
    return &phase->usual;
}
