/* What a unit has in mind, shared by the files of the order system. */
#ifndef SC2_SIM_ORDERS_MIND_H
#define SC2_SIM_ORDERS_MIND_H

#include "sc2/sim/movement.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

typedef struct queued_order {
    sim_order order;
    fixed2 mark; /* where a patrol set out, or where a leader stood when it was last reached */
    uint32_t party;
    uint32_t next; /* in its unit's queue, or among the free orders */
} queued_order;

typedef enum post_state {
    POST_HERE,
    POST_LEFT,    /* on an errand, or coming back ready for another */
    POST_RECALLED /* the leash ran out, so it heeds nothing until it is back */
} post_state;

typedef struct unit_mind {
    uint32_t first, last, count; /* its queue */
    /* The first order's command_action and target_kind: most ticks so spare a read of the pool. */
    uint16_t action, target_kind;
    sim_order errand;  /* what it took up by itself; none if the ability is 0 */
    uint32_t journeys; /* begun toward the present goal without reaching it */
    fixed2 post;       /* where it stood before its errands */
    post_state post_state;
    uint32_t calm_until; /* the tick before which it starts no chase */
} unit_mind;

static inline unit_mind *mind_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_ORDERS, unit_mind, unit);
}

/* queue.c */

typedef struct order_pool {
    ARRAY(queued_order) orders;
    uint32_t first_free;
} order_pool;

static inline order_pool *order_pool_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_ORDERS, order_pool);
}

static inline queued_order *order_at(const simulation *sim, uint32_t index) {
    return &order_pool_of(sim)->orders.items[index];
}

/* The pool has room for it. */
void queue_append(simulation *sim, unit_mind *mind, sim_order order, uint32_t party);
void queue_drop_first(simulation *sim, unit_mind *mind);
/* The last of two or more becomes the first. */
void queue_rotate(simulation *sim, unit_mind *mind);

/* pursuit.c: an attack, cast, load or unload, whether ordered or taken up as an errand */

typedef enum pursuit {
    PURSUIT_CLOSING,
    PURSUIT_IN_RANGE,
    PURSUIT_OUT_OF_REACH,
    PURSUIT_OVER, /* done, or its target is lost */
} pursuit;

/* Walks into range, and does no more. */
pursuit pursuit_approach(simulation *sim, sim_unit *unit, const sim_order *order, bool may_move);
/* One tick of the whole of it. */
pursuit pursuit_step(simulation *sim, sim_unit *unit, const sim_order *order, bool may_move);
/* Lets go of the target, and leaves the journey for the caller to replace or halt. */
void pursuit_end(simulation *sim, sim_unit *unit);

/* errands.c */

/* One tick of fighting or casting by itself; false if it has found nothing to do. */
bool errand_step(simulation *sim, sim_unit *unit, bool may_move);
void errand_forget(simulation *sim, sim_unit *unit);
/* One tick of a unit that has no order. */
void idle_step(simulation *sim, sim_unit *unit);

#endif
