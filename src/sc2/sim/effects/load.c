/* Loading effects and validators from a queue, so that neither cycles nor long chains recurse. */
#include <string.h>

#include "sc2/sim/effects/chain.h"

static const effect_class *const classes[] = {
    &damage_class,  &search_class, &set_class,    &switch_class,  &apply_class,
    &remove_class,  &modify_class, &create_class, &missile_class, &persistent_class,
    &destroy_class, &healer_class, &grant_class,
};

static const catalog_field common_fields[] = {
    CATALOG_FIELD(effect_rule, "Chance", chance, CATALOG_FIXED),
    CATALOG_FIELD(effect_rule, "ValidatorArray", validators.ids, CATALOG_LIST),
    CATALOG_FIELD(effect_rule, "Marker.MatchFlags[Id]", starts_marker, CATALOG_BOOL),
};

bool rule_decode(const rule_loader *in, catalog_table table, void *record) {
    return catalog_decode(&in->decoder, in->catalog_name, in->id, table, record, NULL);
}

static bool enqueue(const rule_loader *in, rule_table *table, const char *catalog_name, size_t size,
                    rule_link *link) {
    link->number = 0;
    if (!link->id) {
        return true;
    }
    const catalog *source = catalog_load(in->sim->data, catalog_name, in->decoder.error);
    if (!source || !catalog_find(source, link->id)) {
        return source != NULL;
    }
    arena *memory = &in->sim->memory;
    uint32_t number = table_find(&table->ids, span_of(link->id));
    if (number == NO_ENTRY) {
        void *rule = arena_alloc(memory, 1, size);
        if (!rule || !ARRAY_RESERVE(memory, &table->rules, (size_t)table->rules.count + 1) ||
            (number = table_add(&table->ids, memory, span_of(link->id))) == NO_ENTRY) {
            return fail_memory(in->decoder.error);
        }
        table->rules.items[table->rules.count++] = rule;
    }
    link->number = number + 1;
    return true;
}

bool link_effect(const rule_loader *in, rule_link *link) {
    return enqueue(in, &effects_of(in->sim)->effects, "Effect", sizeof(effect_rule), link);
}

bool link_validator(const rule_loader *in, rule_link *link) {
    return enqueue(in, &effects_of(in->sim)->validators, "Validator", validator_rule_size, link);
}

static bool link_each(const rule_loader *in, rule_links *links,
                      bool (*link_one)(const rule_loader *, rule_link *)) {
    links->numbers = ARENA_NEW(&in->sim->memory, uint32_t, links->ids.count);
    if (!links->numbers) {
        return fail_memory(in->decoder.error);
    }
    uint32_t known = 0;
    for (uint32_t i = 0; i < links->ids.count; i++) {
        rule_link link = {.id = links->ids.items[i]};
        if (!link_one(in, &link)) {
            return false;
        }
        links->numbers[known] = link.number;
        known += link.number != 0;
    }
    links->ids.count = known;
    return true;
}

bool link_effects(const rule_loader *in, rule_links *links) {
    return link_each(in, links, link_effect);
}

bool link_validators(const rule_loader *in, rule_links *links) {
    return link_each(in, links, link_validator);
}

static bool begins_with(span text, const char *word) {
    return span_equal_nocase((span){text.data, MIN_OF(text.size, strlen(word))}, word);
}

bool link_location(const rule_loader *in, location *where) {
    static const char *const points[] = {"CasterPoint", "OriginPoint", "OuterPoint", "SourcePoint",
                                         "TargetPoint"};
    const span value = span_trim(span_of(where->value ? where->value : ""));
    if (begins_with(value, "Caster") || begins_with(value, "Origin") ||
        begins_with(value, "Outer")) {
        where->role = ROLE_CASTER;
    } else if (begins_with(value, "Source")) {
        where->role = ROLE_SOURCE;
    } else if (begins_with(value, "Target")) {
        where->role = ROLE_TARGET;
    }
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        where->is_point |= span_equal_nocase(value, points[i]);
    }
    if (!link_effect(in, &where->effect)) {
        return false;
    }
    if (where->effect.number) {
        effect_rule *named = effects_of(in->sim)->effects.rules.items[where->effect.number - 1];
        named->is_anchor = true;
    }
    return true;
}

bool find_missing_fields(const rule_loader *in, const char *const *paths, gap_list *gaps) {
    const catalog *source = catalog_load(in->sim->data, in->catalog_name, in->decoder.error);
    return source &&
           gaps_of_fields(in->sim, catalog_find(source, in->id), paths, gaps, in->decoder.error);
}

fixed2 parse_offset(const char *text) {
    fixed parts[2] = {0};
    span rest = span_of(text ? text : ""), piece;
    for (size_t i = 0; i < 2 && span_split(&rest, ',', &piece); i++) {
        parts[i] = span_to_fixed(span_trim(piece), &parts[i]) ? parts[i] : 0;
    }
    return (fixed2){CLAMP(parts[0], -FARTHEST, FARTHEST), CLAMP(parts[1], -FARTHEST, FARTHEST)};
}

/* Those that several classes have; a class names its own as it loads. */
static bool load_gaps(const rule_loader *in, effect_rule *rule) {
    static const char *const shared[] = {"AreaArray[0].RadiusBonus",
                                         "IncludeArray",
                                         "Marker.Duration",
                                         "Marker.MatchFlags[Link]",
                                         "MinCount",
                                         "RecycleCount",
                                         "RevealRadius",
                                         "TargetSorts.SortArray",
                                         NULL};
    static const char *const of_a_set[] = {"MaxCount", NULL};
    return find_missing_fields(in, shared, &rule->gaps) &&
           (rule->kind != &set_class || find_missing_fields(in, of_a_set, &rule->gaps));
}

static bool effect_rule_load(const rule_loader *in, const char *class_name, void *record) {
    effect_rule *rule = record;
    rule->id = effects_of(in->sim)->effects.loaded;
    rule->chance = FIXED_ONE;
    if (!RULE_DECODE(in, common_fields, rule) || !link_validators(in, &rule->validators)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (span_equal_nocase(span_of(class_name), classes[i]->name)) {
            rule->record = arena_alloc(&in->sim->memory, 1, classes[i]->size);
            if (!rule->record) {
                return fail_memory(in->decoder.error);
            }
            rule->kind = classes[i]->load(in, rule->record) ? classes[i] : NULL;
            return rule->kind && load_gaps(in, rule);
        }
    }
    return gaps_add(in->sim, class_name, &rule->gaps, in->decoder.error);
}

static bool load_next(rule_loader *in, rule_table *table, const char *catalog_name,
                      bool (*load)(const rule_loader *, const char *, void *)) {
    const uint32_t index = table->loaded++;
    in->catalog_name = catalog_name;
    in->id = table_text(&table->ids, index);
    const catalog *source = catalog_load(in->sim->data, catalog_name, in->decoder.error);
    return source && load(in, catalog_find(source, in->id)->class_name, table->rules.items[index]);
}

/* A behaviour or a unit type that is loaded on the way comes back here, and only adds to the queue.
 */
static bool load_all(simulation *sim, const char *id,
                     bool (*link_one)(const rule_loader *, rule_link *), uint32_t *out,
                     thaw_error *error) {
    effect_world *world = effects_of(sim);
    rule_loader in = {.sim = sim, .decoder = sim_decoder(sim, error)};
    rule_link link = {.id = id};
    bool loaded = link_one(&in, &link);
    *out = link.number;
    if (world->is_loading) {
        return loaded;
    }
    world->is_loading = true;
    while (loaded) {
        if (world->effects.loaded < world->effects.rules.count) {
            loaded = load_next(&in, &world->effects, "Effect", effect_rule_load);
        } else if (world->validators.loaded < world->validators.rules.count) {
            loaded = load_next(&in, &world->validators, "Validator", validator_rule_load);
        } else {
            break;
        }
    }
    world->is_loading = false;
    return loaded;
}

bool effect_load(simulation *sim, const char *id, effect_id *out, thaw_error *error) {
    return load_all(sim, id, link_effect, out, error);
}

bool validators_load(simulation *sim, text_list ids, validator_list *out, thaw_error *error) {
    if (!ARRAY_RESERVE(&sim->memory, out, ids.count)) {
        return fail_memory(error);
    }
    for (; out->count < ids.count; out->count++) {
        if (!load_all(sim, ids.items[out->count], link_validator, &out->items[out->count], error)) {
            return false;
        }
    }
    return true;
}
