#include "sc2/sim/upgrades.h"

#include <stdio.h>
#include <string.h>

#include "sc2/sim/gaps.h"
#include "sc2/sim/saturate.h"
#include "sc2/sim/system.h"
#include "sc2/sim/types.h"

typedef enum operation {
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_SET,
    OPERATION_UNKNOWN
} operation;

static const char *const operation_names[] = {"Add", "Subtract", "Multiply", "Divide", "Set", NULL};

typedef struct upgrade_change {
    const char *path, *operation_name, *text;

    uint32_t reference; /* 0 if it is no arithmetic on a number */
    operation operation;
    fixed operand;
    const char *field; /* "Effect,AttributeBonus"; NULL if it is presentation, or a gap once met */
} upgrade_change;

typedef struct upgrade {
    int32_t max_level;
    bool is_setting; /* of one field, by a script */
    ARRAY(upgrade_change) changes;
    text_list affected; /* unit types */
    uint8_t levels[PLAYER_COUNT];
} upgrade;

static const catalog_field change_fields[] = {
    CATALOG_FIELD(upgrade_change, "Reference", path, CATALOG_TEXT),
    CATALOG_FIELD(upgrade_change, "Operation", operation_name, CATALOG_TEXT),
    CATALOG_FIELD(upgrade_change, "Value", text, CATALOG_TEXT),
};

static const catalog_field upgrade_fields[] = {
    CATALOG_FIELD(upgrade, "MaxLevel", max_level, CATALOG_INT),
    CATALOG_FIELD(upgrade, "AffectedUnitArray", affected, CATALOG_LIST),
    CATALOG_FIELD(upgrade, "EffectArray", changes, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(upgrade_change, change_fields, .path = "",
                                            .operation_name = "Add", .text = "")),
};

/* Any run of operations comes to base * scale + offset. */
typedef struct adjustment {
    fixed scale, offset;
} adjustment;

static const adjustment unchanged = {FIXED_ONE, 0};

typedef struct player_adjustments {
    adjustment of[PLAYER_COUNT];
    uint32_t overridden[PLAYER_COUNT]; /* the upgrades there were when a script last set it */
} player_adjustments;

typedef struct upgrade_world {
    text_table ids, references, watched_fields;
    ARRAY(upgrade) upgrades;               /* as `ids`, which is the order in which they apply */
    ARRAY(player_adjustments) adjustments; /* as `references` */
    uint32_t revision, checked_revision;
    uint32_t watched_catalogs, checked_catalogs; /* upgradable_catalog_bit of each */
} upgrade_world;

static upgrade_world *world_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_UPGRADES, upgrade_world);
}

static bool start(simulation *sim, thaw_error *error) {
    (void)error;
    world_of(sim)->references.loose = world_of(sim)->watched_fields.loose = true;
    return true;
}

/* 0 when memory runs out. */
static uint32_t find_reference(simulation *sim, span catalog_name, span id, span field) {
    upgrade_world *world = world_of(sim);
    const char *path = arena_format(&sim->memory, "%.*s,%.*s,%.*s", SPAN_ARGS(catalog_name),
                                    SPAN_ARGS(id), SPAN_ARGS(field));
    if (!path ||
        !ARRAY_RESERVE(&sim->memory, &world->adjustments, (size_t)world->adjustments.count + 1)) {
        return 0;
    }
    const uint32_t number = table_add(&world->references, &sim->memory, span_of(path));
    if (number == world->adjustments.count) {
        for (int player = 0; player < PLAYER_COUNT; player++) {
            world->adjustments.items[number].of[player] = unchanged;
            world->adjustments.items[number].overridden[player] = 0;
        }
        world->adjustments.count++;
    }
    return number + 1;
}

/* Such as "Effect,AreaArray.Radius": with no id and no indices. */
static const char *name_field(simulation *sim, span catalog_name, span field) {
    char *name = arena_format(&sim->memory, "%.*s,%.*s", SPAN_ARGS(catalog_name), SPAN_ARGS(field));
    if (!name) {
        return NULL;
    }
    char *end = name;
    bool in_index = false;
    for (const char *at = name; *at; at++) {
        const bool is_kept = !in_index && *at != '[';
        in_index = !is_kept && *at != ']';
        if (is_kept) {
            *end++ = *at;
        }
    }
    *end = 0;
    return name;
}

/* Of a name such as "Unit,Speed". 0 for a catalog in which nothing is ever watched. */
static uint32_t upgradable_catalog_bit(const char *field_name) {
    static const char *const starts[] = {"Unit,", "Weapon,", "Effect,", "Behavior,"};
    for (uint32_t i = 0; i < COUNT_OF(starts); i++) {
        if (text_starts_nocase(field_name, starts[i])) {
            return 1U << i;
        }
    }
    return 0;
}

bool upgrade_watch(simulation *sim, const char *catalog_name, const char *id, const char *field,
                   upgradable *value, thaw_error *error) {
    value->reference = find_reference(sim, span_of(catalog_name), span_of(id), span_of(field));
    const char *name = name_field(sim, span_of(catalog_name), span_of(field));
    upgrade_world *world = world_of(sim);
    world->watched_catalogs |= name ? upgradable_catalog_bit(name) : 0;
    return (value->reference && name &&
            table_add(&world->watched_fields, &sim->memory, span_of(name)) != NO_ENTRY) ||
           fail_memory(error);
}

bool upgradables_decode(simulation *sim, const char *catalog_name, const char *id,
                        catalog_table table, void *out, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    const catalog_record *record;
    if (!catalog_decode(&decoder, catalog_name, id, (catalog_table){0}, out, &record)) {
        return false;
    }
    catalog_reader in = {.error = error};
    const catalog_node *root = catalog_read(&in, record);
    bool decoded = true;
    for (size_t i = 0; decoded && i < table.count; i++) {
        catalog_field base = table.fields[i];
        base.size = sizeof(fixed);
        decoded = catalog_decode_node(&decoder, root, (catalog_table){&base, 1}, out) &&
                  upgrade_watch(sim, catalog_name, id, base.path,
                                (upgradable *)((uint8_t *)out + base.offset), error);
    }
    return catalog_reader_close(&in) && decoded;
}

fixed upgraded(const simulation *sim, upgradable value, uint32_t player) {
    if (!value.reference || player >= PLAYER_COUNT) {
        return value.base;
    }
    const adjustment by = world_of(sim)->adjustments.items[value.reference - 1].of[player];
    return saturated_sum(saturated_product(value.base, by.scale), by.offset);
}

static bool is_presentation(const char *field) {
    static const char *const starts[] = {"Actor,", "Button,", "Model,", "Sound,"};
    static const char *const ends[] = {"Icon",        "Level",         "Name",         "Tooltip",
                                       "Description", "TauntDuration", "DisplayEffect"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        found |= text_starts_nocase(field, starts[i]);
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        found |= text_ends_nocase(field, ends[i]);
    }
    return found;
}

static bool resolve_change(simulation *sim, upgrade_change *change) {
    span rest = span_of(change->path), catalog_name, id, field;
    if (!span_split(&rest, ',', &catalog_name) || !span_split(&rest, ',', &id) ||
        !span_split(&rest, ',', &field)) {
        change->field = *change->path ? change->path : NULL;
        return true;
    }
    const char *name = name_field(sim, catalog_name, field);
    if (!name || is_presentation(name)) {
        return name != NULL;
    }
    change->field = name;
    while (change->operation < OPERATION_UNKNOWN &&
           !text_equal_nocase(change->operation_name, operation_names[change->operation])) {
        change->operation++;
    }
    if (change->operation == OPERATION_UNKNOWN ||
        (*change->text && !span_to_fixed(span_of(change->text), &change->operand)) ||
        (change->operation == OPERATION_DIVIDE && change->operand == 0)) {
        return true;
    }
    change->reference = find_reference(sim, catalog_name, id, field);
    return change->reference != 0;
}

static upgrade *add_upgrade(simulation *sim, const char *id, upgrade added, thaw_error *error) {
    upgrade_world *world = world_of(sim);
    bool stored = ARRAY_RESERVE(&sim->memory, &world->upgrades, (size_t)world->upgrades.count + 1);
    for (uint32_t i = 0; stored && i < added.changes.count; i++) {
        stored = resolve_change(sim, &added.changes.items[i]);
    }
    if (!stored || table_add(&world->ids, &sim->memory, span_of(id)) == NO_ENTRY) {
        fail_memory(error);
        return NULL;
    }
    world->upgrades.items[world->upgrades.count] = added;
    return &world->upgrades.items[world->upgrades.count++];
}

static upgrade *find_upgrade(simulation *sim, const char *id, thaw_error *error) {
    upgrade_world *world = world_of(sim);
    const uint32_t number = table_find(&world->ids, span_of(id));
    if (number != NO_ENTRY) {
        return &world->upgrades.items[number];
    }
    const catalog_decoder decoder = sim_decoder(sim, error);
    const catalog_record *record;
    upgrade loaded = {.max_level = 1};
    if (!catalog_decode(&decoder, "Upgrade", id, CATALOG_TABLE(upgrade_fields), &loaded, &record)) {
        return NULL;
    }
    if (!record) {
        FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "no catalog has the upgrade \"%s\"", id);
        return NULL;
    }
    loaded.max_level = CLAMP(loaded.max_level, 0, UINT8_MAX);
    return add_upgrade(sim, id, loaded, error);
}

bool upgrade_load(simulation *sim, const char *id, uint32_t *most_levels, thaw_error *error) {
    const upgrade *found = find_upgrade(sim, id, error);
    *most_levels = found ? (uint32_t)found->max_level : 0;
    return found != NULL;
}

static adjustment adjust(adjustment by, operation what, fixed operand) {
    switch (what) {
    case OPERATION_ADD:
        return (adjustment){by.scale, saturated_sum(by.offset, operand)};
    case OPERATION_SUBTRACT:
        return (adjustment){by.scale, saturate((int64_t)by.offset - operand)};
    case OPERATION_MULTIPLY:
        return (adjustment){saturated_product(by.scale, operand),
                            saturated_product(by.offset, operand)};
    case OPERATION_DIVIDE:
        return (adjustment){saturate((int64_t)by.scale * FIXED_ONE / operand),
                            saturate((int64_t)by.offset * FIXED_ONE / operand)};
    default:
        return (adjustment){0, operand};
    }
}

static void apply_level(upgrade_world *world, const upgrade *source, uint32_t player) {
    for (uint32_t i = 0; i < source->changes.count; i++) {
        const upgrade_change *change = &source->changes.items[i];
        player_adjustments *field =
            change->reference ? &world->adjustments.items[change->reference - 1] : NULL;
        if (field &&
            (source->is_setting || source - world->upgrades.items >= field->overridden[player])) {
            field->of[player] = adjust(field->of[player], change->operation, change->operand);
        }
    }
}

bool upgrade_set_level(simulation *sim, uint32_t player, const char *id, uint32_t level,
                       thaw_error *error) {
    upgrade_world *world = world_of(sim);
    if (player >= PLAYER_COUNT) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no player %u", player);
    }
    upgrade *chosen = find_upgrade(sim, id, error);
    if (!chosen) {
        return false;
    }
    if (level > (uint32_t)chosen->max_level) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "the highest level of \"%s\" is %d", id,
                    chosen->max_level);
    }
    chosen->levels[player] = (uint8_t)level;
    /* Set cannot be undone, so start again from the catalogs' numbers. */
    for (uint32_t i = 0; i < world->adjustments.count; i++) {
        world->adjustments.items[i].of[player] = unchanged;
    }
    for (uint32_t i = 0; i < world->upgrades.count; i++) {
        for (uint32_t step = 0; step < world->upgrades.items[i].levels[player]; step++) {
            apply_level(world, &world->upgrades.items[i], player);
        }
    }
    world->revision++;
    return true;
}

/* It is an upgrade of its own, which only that player has. */
bool upgrade_set_field(simulation *sim, uint32_t player, const char *path, const char *value,
                       thaw_error *error) {
    upgrade_world *world = world_of(sim);
    char id[512];
    snprintf(id, sizeof id, "%u:%s", player, path);
    const uint32_t number = table_find(&world->ids, span_of(id));
    if (number != NO_ENTRY) {
        upgrade_change *known = &world->upgrades.items[number].changes.items[0];
        span_to_fixed(span_of(value), &known->operand);
        if (known->reference) {
            world->adjustments.items[known->reference - 1].overridden[player] =
                world->upgrades.count;
        }
        return upgrade_set_level(sim, player, id, 1, error);
    }
    upgrade setting = {.max_level = 1, .is_setting = true};
    const upgrade_change change = {arena_text(&sim->memory, path), "Set",
                                   arena_text(&sim->memory, value)};
    if (!change.path || !change.text || !ARRAY_PUSH(&sim->memory, &setting.changes, change)) {
        return fail_memory(error);
    }
    return add_upgrade(sim, id, setting, error) && upgrade_set_level(sim, player, id, 1, error);
}

fixed upgraded_field(const simulation *sim, uint32_t player, const char *path, fixed base) {
    const uint32_t number = table_find(&world_of(sim)->references, span_of(path));
    return upgraded(sim, (upgradable){base, number == NO_ENTRY ? 0 : number + 1}, player);
}

uint32_t upgrade_level(const simulation *sim, uint32_t player, const char *id) {
    const upgrade_world *world = world_of(sim);
    const uint32_t number = table_find(&world->ids, span_of(id));
    return number != NO_ENTRY && player < PLAYER_COUNT
               ? world->upgrades.items[number].levels[player]
               : 0;
}

uint32_t upgrade_revision(const simulation *sim) {
    return world_of(sim)->revision;
}

/* Which fields of a catalog are read is known only once one of its records is in use. */
static bool may_be_read(const upgrade_world *world, const char *field) {
    return upgradable_catalog_bit(field) & ~world->watched_catalogs ||
           table_find(&world->watched_fields, span_of(field)) != NO_ENTRY;
}

static bool report_if_ignored(simulation *sim, upgrade_change *change, thaw_error *error) {
    if (!change->field || (change->reference && may_be_read(world_of(sim), change->field))) {
        return true;
    }
    const char *name = arena_format(&sim->memory, "an upgrade of %s", change->field);
    uint32_t gap;
    if (!name) {
        return fail_memory(error);
    }
    if (!sim_name_gap(sim, name, &gap, error)) {
        return false;
    }
    sim_meet_gap(sim, gap);
    change->field = NULL;
    return true;
}

/* Gaps wait for the next tick, so that units spawned meanwhile have watched their fields. */
static bool prepare(simulation *sim, thaw_error *error) {
    upgrade_world *world = world_of(sim);
    if (world->checked_revision == world->revision &&
        world->checked_catalogs == world->watched_catalogs) {
        return true;
    }
    for (uint32_t i = 0; i < world->upgrades.count; i++) {
        for (uint32_t k = 0; k < world->upgrades.items[i].changes.count; k++) {
            if (!report_if_ignored(sim, &world->upgrades.items[i].changes.items[k], error)) {
                return false;
            }
        }
    }
    world->checked_revision = world->revision;
    world->checked_catalogs = world->watched_catalogs;
    return true;
}

static uint64_t hash_levels(const simulation *sim, uint64_t hash) {
    const upgrade_world *world = world_of(sim);
    for (uint32_t i = 0; i < world->upgrades.count; i++) {
        const char *id = table_text(&world->ids, i);
        hash = hash_bytes(hash, id, strlen(id));
        hash = hash_bytes(hash, world->upgrades.items[i].levels, PLAYER_COUNT);
    }
    return hash;
}

static void relocate_world(simulation *sim, arena *memory) {
    upgrade_world *world = world_of(sim);
    table_relocate(&world->ids, memory);
    table_relocate(&world->references, memory);
    table_relocate(&world->watched_fields, memory);
    RELOCATE_ARRAY(memory, world->upgrades);
    RELOCATE_ARRAY(memory, world->adjustments);
    for (uint32_t i = 0; i < world->upgrades.count; i++) {
        RELOCATE_ARRAY(memory, world->upgrades.items[i].changes);
    }
}

const sim_system upgrade_system = {.world_size = sizeof(upgrade_world),
                                   .start = start,
                                   .prepare = prepare,
                                   .hash = hash_levels,
                                   .relocate = relocate_world};

bool upgrade_report_at(const simulation *sim, uint32_t nth, upgrade_report *out) {
    const upgrade_world *world = world_of(sim);
    if (nth >= world->upgrades.count) {
        return false;
    }
    const upgrade *found = &world->upgrades.items[nth];
    *out = (upgrade_report){table_text(&world->ids, nth), found->levels, found->affected};
    return true;
}
