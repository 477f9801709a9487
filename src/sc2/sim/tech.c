#include "sc2/sim/tech.h"

#include <string.h>

#include "sc2/sim/economy/state.h"
#include "sc2/sim/upgrades.h"

/* For each player, a bit for each command. */
typedef struct tech_ruling {
    uint32_t decided[PLAYER_COUNT], allowed[PLAYER_COUNT];
} tech_ruling;

enum {
    HELD_COUNTS = 32
};

typedef struct tech_query {
    const char *upgrade; /* NULL for units */
    uint32_t name;       /* among the world's `tech_names` */
    bool aliases;
} tech_query;

typedef struct held_count {
    tech_query query;
    uint32_t player, stages;
    int32_t count;
} held_count;

typedef struct tech_world {
    text_table ids[TECH_KINDS];
    ARRAY(tech_ruling) rulings[TECH_KINDS]; /* as `ids` */
    uint32_t switches[TECH_SWITCHES];       /* a bit for each player */
    bool holds_counts;
    uint32_t counts_held;
    held_count held[HELD_COUNTS];
} tech_world;

static tech_world *world_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_TECH, tech_world);
}

static void set_bit(uint32_t *word, uint32_t bit, bool on) {
    *word = (*word & ~(1U << bit)) | (uint32_t)on << bit;
}

bool tech_allow(simulation *sim, uint32_t player, tech_item item, bool allowed) {
    tech_world *world = world_of(sim);
    const uint32_t count = world->rulings[item.kind].count;
    const uint32_t number =
        ARRAY_RESERVE(&sim->memory, &world->rulings[item.kind], (size_t)count + 1)
            ? table_add(&world->ids[item.kind], &sim->memory, span_of(item.id))
            : NO_ENTRY;
    if (number == NO_ENTRY) {
        return false;
    }
    tech_ruling *ruling = &world->rulings[item.kind].items[number];
    if (number == count) {
        *ruling = (tech_ruling){0};
        world->rulings[item.kind].count++;
    }
    set_bit(&ruling->decided[player], item.command, true);
    set_bit(&ruling->allowed[player], item.command, allowed);
    return true;
}

tech_verdict tech_verdict_on(const simulation *sim, uint32_t player, tech_item item) {
    const tech_world *world = world_of(sim);
    const uint32_t number = world->rulings[item.kind].count && item.id
                                ? table_find(&world->ids[item.kind], span_of(item.id))
                                : NO_ENTRY;
    if (number == NO_ENTRY) {
        return TECH_UNDECIDED;
    }
    const tech_ruling *ruling = &world->rulings[item.kind].items[number];
    return !(ruling->decided[player] >> item.command & 1) ? TECH_UNDECIDED
           : ruling->allowed[player] >> item.command & 1  ? TECH_ALLOWED
                                                          : TECH_FORBIDDEN;
}

void tech_set_switch(simulation *sim, uint32_t player, tech_switch which, bool on) {
    set_bit(&world_of(sim)->switches[which], player, on);
}

bool tech_switch_is_on(const simulation *sim, uint32_t player, tech_switch which) {
    return world_of(sim)->switches[which] >> player & 1;
}

static bool type_fits(const simulation *sim, uint32_t type, const tech_query *query) {
    const command_card *card = TYPE_PART(sim, SYSTEM_ABILITIES, command_card, type);
    for (uint32_t i = 0; !query->upgrade && i < (query->aliases ? card->tech_names.count : 1);
         i++) {
        if (card->tech_names.items[i] == query->name) {
            return true;
        }
    }
    return false;
}

static int32_t count_made_by(const simulation *sim, ability_command command,
                             const tech_query *query) {
    const recipe *item = recipe_of(sim, command);
    int32_t count = query->upgrade && item->upgrade && strcmp(query->upgrade, item->upgrade) == 0;
    for (uint32_t i = 0; i < item->types.count; i++) {
        count += type_fits(sim, item->types.items[i], query);
    }
    return count;
}

static int32_t count_afresh(const simulation *sim, uint32_t player, const tech_query *query,
                            uint32_t stages) {
    int32_t count = 0;
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        if (unit->owner != player || (unit->state & UNIT_DEAD)) {
            continue;
        }
        const tech_stage stage = unit->state & UNIT_UNFINISHED ? STAGE_IN_PROGRESS : STAGE_COMPLETE;
        count += (stages & stage) && type_fits(sim, unit->type, query);
        const producer *maker = producer_of(sim, unit);
        for (uint32_t i = 0; (unit->state & UNIT_PRODUCING) && i < maker->count; i++) {
            if (stages & (i == 0 ? STAGE_IN_PROGRESS : STAGE_QUEUED)) {
                count += count_made_by(sim, maker->queue[i], query);
            }
        }
        if ((unit->state & UNIT_MORPHING) && (stages & STAGE_IN_PROGRESS)) {
            count += count_made_by(sim, maker->becoming, query);
        }
    }
    return count;
}

static int32_t count_owned(const simulation *sim, uint32_t player, const tech_query *query,
                           uint32_t stages) {
    tech_world *world = world_of(sim);
    for (const held_count *at = world->held; at < world->held + world->counts_held; at++) {
        if (at->player == player && at->stages == stages && at->query.upgrade == query->upgrade &&
            at->query.name == query->name && at->query.aliases == query->aliases) {
            return at->count;
        }
    }
    const int32_t count = count_afresh(sim, player, query, stages);
    if (world->holds_counts && world->counts_held < HELD_COUNTS) {
        world->held[world->counts_held++] = (held_count){*query, player, stages, count};
    }
    return count;
}

void tech_hold_counts(simulation *sim, bool holds) {
    world_of(sim)->holds_counts = holds;
    world_of(sim)->counts_held = 0;
}

int32_t tech_count_units(const simulation *sim, uint32_t player, const char *name, bool aliases,
                         uint32_t stages) {
    const tech_query query = {.name = table_find(&abilities_of(sim)->tech_names, span_of(name)),
                              .aliases = aliases};
    return query.name == NO_ENTRY ? 0 : count_owned(sim, player, &query, stages);
}

int32_t tech_count_upgrade(const simulation *sim, uint32_t player, const char *id,
                           uint32_t stages) {
    const int32_t level = stages & STAGE_COMPLETE ? (int32_t)upgrade_level(sim, player, id) : 0;
    const bool counts_work = stages != STAGE_COMPLETE && production_world_of(sim)->has_work;
    return level + (counts_work ? count_owned(sim, player, &(tech_query){id}, stages) : 0);
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    const tech_world *world = world_of(sim);
    for (int kind = 0; kind < TECH_KINDS; kind++) {
        so_far = HASH_ARRAY(so_far, world->rulings[kind]);
    }
    return hash_bytes(so_far, world->switches, sizeof world->switches);
}

static void relocate_world(simulation *sim, arena *memory) {
    tech_world *world = world_of(sim);
    for (int kind = 0; kind < TECH_KINDS; kind++) {
        table_relocate(&world->ids[kind], memory);
        RELOCATE_ARRAY(memory, world->rulings[kind]);
    }
}

const sim_system tech_system = {
    .world_size = sizeof(tech_world), .hash = hash, .relocate = relocate_world};
