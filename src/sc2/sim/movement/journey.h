/* The state of the movement system, shared by its files. */
#ifndef SC2_SIM_MOVEMENT_JOURNEY_H
#define SC2_SIM_MOVEMENT_JOURNEY_H

#include "nav/crowd_lane.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

/* Areas are sums of squared radii. */
typedef struct party {
    uint32_t serial;  /* from 1, and never used again */
    uint32_t members; /* that have not released it */
    uint32_t next_free;
    fixed area, arrived_area;
    fixed spread, arrived_spread; /* the radii of close crowds of those areas */
    fixed2 middle;                /* of its members, when it was made */
    fixed extent;                 /* from there to the farthest */
} party;

typedef struct party_pool {
    ARRAY(party) parties;
    uint32_t first_free, last_serial;
    uint32_t sizes; /* a bit for each size of body that has walked, and so needs the router ready */
    nav_body bodies[NAV_LARGEST_SIZE + 1];
} party_pool;

/* Its status is kept apart, since that is all that is read of a unit that stands. */
typedef struct journey {
    journey_goal goal;
    uint32_t in_formation; /* the goal is its own place, and not the party's point */
    fixed least_remaining;
    uint32_t stalled_ticks; /* since least_remaining last fell */
    fixed2 target_seen;     /* where a target unit stood when the route was set */
    fixed2 lane_point;      /* the last bend for which a lane was sought, */
    uint32_t in_lane;       /* and whether there was one */
    fixed2 faced;           /* the direction that it last turned fully to, */
    fixed faced_angle;      /* and its facing then */
    nav_route route;

    /* These outlast a journey. */
    uint32_t arrived_with; /* the serial of the last party that it arrived with */
    fixed2 place;          /* from the middle of its newest party */
} journey;

static inline party_pool *pool_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_MOVEMENT, party_pool);
}

static inline journey *journey_of(const simulation *sim, const sim_unit *unit) {
    return COLD_PART(sim, SYSTEM_MOVEMENT, journey, unit);
}

static inline party *party_of(const simulation *sim, const journey *trip) {
    return trip->goal.party == NO_PARTY ? NULL : &pool_of(sim)->parties.items[trip->goal.party];
}

static inline const nav_agent *target_agent(const simulation *sim, const journey *trip) {
    const sim_unit *target =
        trip->goal.target.kind == TARGET_UNIT ? sim_find_unit(sim, trip->goal.target.unit) : NULL;
    return target ? unit_agent(sim, target) : NULL;
}

/* parties.c */
void party_note_arrival(party *mates, fixed radius);
/* Makes the goal the unit's own place in the formation, if its party keeps one on this journey. */
void take_place_in_formation(const simulation *sim, const nav_agent *agent, journey *trip);
nav_lane lane_in_party(const party *mates, const journey *trip);

/* arrival.c: after a step, whether the journey goes on. */
journey_status review_journey(simulation *sim, const sim_unit *unit, journey *trip);

#endif
