/* What each player owns and has done, apart from units: resources, supply and scores. */
#ifndef SC2_SIM_LEDGER_H
#define SC2_SIM_LEDGER_H

#include "sc2/sim/simulation.h"

typedef enum resource {
    RESOURCE_MINERALS,
    RESOURCE_VESPENE,
    RESOURCE_TERRAZINE,
    RESOURCE_CUSTOM,
    RESOURCE_COUNT
} resource;

/* The lines of a catalog table for an array by resource, such as "CostResource". */
/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is a designator */
#define RESOURCE_FIELDS(owner, path, member)                                                       \
    CATALOG_FIELD(owner, path "[Minerals]", member[RESOURCE_MINERALS], CATALOG_INT),               \
        CATALOG_FIELD(owner, path "[Vespene]", member[RESOURCE_VESPENE], CATALOG_INT),             \
        CATALOG_FIELD(owner, path "[Terrazine]", member[RESOURCE_TERRAZINE], CATALOG_INT),         \
        CATALOG_FIELD(owner, path "[Custom]", member[RESOURCE_CUSTOM], CATALOG_INT)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Pairs count units and then structures. */
typedef struct player_ledger {
    int32_t stock[RESOURCE_COUNT], collected[RESOURCE_COUNT];
    fixed supply_used, supply_made, supply_limit;
    int32_t killed[2], lost[2];
} player_ledger;

player_ledger *ledger_of(const simulation *sim, uint32_t player);

#endif
