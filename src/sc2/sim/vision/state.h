/* The records that alliances, fog of war and filters share. */
#ifndef SC2_SIM_VISION_STATE_H
#define SC2_SIM_VISION_STATE_H

#include "sc2/sim/behaviors.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/system.h"
#include "sc2/sim/vision/eyes.h"

/* Each word has a bit for each player. */
typedef struct alliance_table {
    uint32_t allies[PLAYER_COUNT], enemies[PLAYER_COUNT];
    uint32_t sees_through[PLAYER_COUNT]; /* whose eyes it has, its own included */
} alliance_table;

typedef struct vision_world {
    alliance_table alliances;
    eye_index eyes;
    ARRAY(uint16_t) revealed; /* see vision_revealed_cells; empty while nothing is */
    ARRAY(uint32_t) lenders;  /* the slots of the units that other players see through */
} vision_world;

typedef enum fog_visibility {
    FOG_HIDDEN,
    FOG_SNAPSHOT,
    FOG_DIMMED,
    FOG_VISIBLE,
} fog_visibility;

typedef struct vision_type {
    uint64_t traits; /* the filter bits that every unit of the type has */
    fog_visibility in_fog;
    bool is_undetectable;
} vision_type;

#define VISION_WORLD(sim) WORLD_PART(sim, SYSTEM_VISION, vision_world)
#define VISION_TYPE(sim, type) TYPE_PART(sim, SYSTEM_VISION, vision_type, type)
#define VISION_UNIT(sim, unit) UNIT_PART(sim, SYSTEM_VISION, eye_socket, unit)

/* Sets the alliances that the map starts with. */
void alliances_start(simulation *sim);
/* Between ticks. */
bool vision_type_load(simulation *sim, uint32_t type, thaw_error *error);

#endif
