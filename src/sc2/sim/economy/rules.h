/* The abilities that gather and make things, as the catalogs have them. */
#ifndef SC2_SIM_ECONOMY_RULES_H
#define SC2_SIM_ECONOMY_RULES_H

#include "sc2/sim/ignored_fields.h"
#include "sc2/sim/ledger.h"

typedef struct price {
    int32_t stock[RESOURCE_COUNT];
    fixed food; /* as in CUnit: negative for what uses supply */
} price;

/* A command's entry in CmdButtonArray or InfoArray. */
typedef struct command_record {
    const char *state, *requirement, *face;
    bool is_hidden;
} command_record;

/* One thing that an ability makes. */
typedef struct recipe {
    const char *name; /* "Train1" */
    uint32_t index;   /* among its ability's commands */
    command_record button;
    text_list units;
    const char *upgrade;
    uint32_t ticks;
    price cost;
    price quote; /* see recipe_price */
    bool is_quoted;

    /* These wait for the first order, or one worker would load the types of its whole race. */
    bool is_ready;
    ARRAY(uint32_t) types; /* as `units`, whose prices are then in `cost` */
    uint32_t most_levels;
} recipe;

typedef struct economy_rule {
    ARRAY(recipe) recipes;
    bool is_add_on, is_placed, needs_builder, uses_up_builder, uses_up_trainer;
    int32_t queue_size;
    uint32_t allowed, seeks; /* a bit for each resource */
    fixed seek_radius;
    gap_list gaps; /* met at each use */
} economy_rule;

/* All that it costs, read without loading a type, which would change the game. */
price recipe_price(const simulation *sim, recipe *item);

struct ability_rule;

/* Between ticks; for a class from ABILITY_HARVEST on. */
bool economy_rule_load(simulation *sim, const char *id, struct ability_rule *rule,
                       thaw_error *error);

#endif
