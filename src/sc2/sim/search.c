/* Square buckets, each with a list for every player and a mask of the lists that are not empty. A
 * search for enemies among friends so reads a few masks and no unit. */
#include "sc2/sim/search.h"

#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

enum {
    BUCKET_BITS = FIXED_BITS + 2 /* 4 cells */
};

typedef struct unit_index {
    int32_t columns, rows;
    uint16_t *owners_in; /* by bucket */
    uint32_t *first;     /* by list */
    uint32_t owners;     /* of any unit so far */
    fixed largest_radius[PLAYER_COUNT];
} unit_index;

/* Each is a number plus one, or 0 for none. */
typedef struct list_entry {
    uint32_t list, previous, next;
} list_entry;

static unit_index *index_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_SEARCH, unit_index);
}

static list_entry *entry_at(const simulation *sim, uint32_t link) {
    return UNIT_PART(sim, SYSTEM_SEARCH, list_entry, &sim->units.items[link - 1]);
}

static uint32_t bucket_count(const unit_index *index) {
    return (uint32_t)(index->columns * index->rows);
}

static int32_t bucket_along(int64_t coordinate, int32_t count) {
    return (int32_t)CLAMP(coordinate >> BUCKET_BITS, 0, count - 1);
}

static uint32_t list_for(const simulation *sim, const sim_unit *unit) {
    const unit_index *index = index_of(sim);
    const fixed2 at = unit_position(sim, unit);
    return unit->owner * bucket_count(index) +
           (uint32_t)((at.y >> BUCKET_BITS) * index->columns + (at.x >> BUCKET_BITS));
}

static void leave_list(simulation *sim, uint32_t link) {
    unit_index *index = index_of(sim);
    list_entry *entry = entry_at(sim, link);
    if (!entry->list) {
        return;
    }
    const uint32_t list = entry->list - 1;
    *(entry->previous ? &entry_at(sim, entry->previous)->next : &index->first[list]) = entry->next;
    if (entry->next) {
        entry_at(sim, entry->next)->previous = entry->previous;
    }
    if (!index->first[list]) {
        index->owners_in[list % bucket_count(index)] &= ~(1U << list / bucket_count(index));
    }
    *entry = (list_entry){0};
}

void search_update(simulation *sim, const sim_unit *unit) {
    unit_index *index = index_of(sim);
    const uint32_t link = unit_slot(sim, unit) + 1;
    const uint32_t list = list_for(sim, unit);
    leave_list(sim, link);
    *entry_at(sim, link) = (list_entry){list + 1, .next = index->first[list]};
    if (index->first[list]) {
        entry_at(sim, index->first[list])->previous = link;
    }
    index->first[list] = link;
    index->owners_in[list % bucket_count(index)] |= 1U << unit->owner;
    index->owners |= 1U << unit->owner;
    fixed *largest = &index->largest_radius[unit->owner];
    *largest = MAX_OF(*largest, unit_agent(sim, unit)->radius);
}

unit_search search_around(const simulation *sim, fixed2 centre, fixed radius, uint32_t owners) {
    const unit_index *index = index_of(sim);
    radius = CLAMP(radius, 0, fixed_from_int(2 * LIMIT_NAV_SIDE));
    owners &= index->owners;
    int64_t reach = radius;
    for (uint32_t rest = owners; rest; rest &= rest - 1) {
        reach = MAX_OF(reach, radius + index->largest_radius[__builtin_ctz(rest)]);
    }
    const int32_t left = bucket_along(centre.x - reach, index->columns);
    return (unit_search){.sim = sim,
                         .centre = centre,
                         .radius = radius,
                         .owners = owners,
                         .left = left,
                         .right = bucket_along(centre.x + reach, index->columns),
                         .top = bucket_along(centre.y + reach, index->rows),
                         .column = left - 1,
                         .row = bucket_along(centre.y - reach, index->rows)};
}

static bool find_next_bucket(unit_search *search, const unit_index *index) {
    int32_t column = search->column + 1;
    for (int32_t row = search->row; row <= search->top; row++, column = search->left) {
        const uint16_t *owners_in = &index->owners_in[(ptrdiff_t)row * index->columns];
        for (; column <= search->right; column++) {
            if (owners_in[column] & search->owners) {
                search->owners_here = owners_in[column] & search->owners;
                search->column = column;
                search->row = row;
                return true;
            }
        }
    }
    return false;
}

sim_unit *search_next(unit_search *search) {
    const simulation *sim = search->sim;
    const unit_index *index = index_of(sim);
    for (uint32_t link = search->next;;) {
        while (link) {
            sim_unit *unit = &sim->units.items[link - 1];
            const nav_agent *agent = &sim->crowd.agents.items[link - 1];
            link = entry_at(sim, link)->next;
            if (fixed2_distance_squared(agent->position, search->centre) <=
                    fixed_square(search->radius + agent->radius) &&
                !(unit->state & UNIT_ABSENT)) {
                search->next = link;
                return unit;
            }
        }
        if (!search->owners_here && !find_next_bucket(search, index)) {
            search->next = 0;
            return NULL;
        }
        link = index->first[(uint32_t)__builtin_ctz(search->owners_here) * bucket_count(index) +
                            (uint32_t)(search->row * index->columns + search->column)];
        search->owners_here &= search->owners_here - 1;
    }
}

static bool start(simulation *sim, thaw_error *error) {
    unit_index *index = index_of(sim);
    index->columns = (fixed_from_int(sim->grid.width) >> BUCKET_BITS) + 1;
    index->rows = (fixed_from_int(sim->grid.height) >> BUCKET_BITS) + 1;
    index->owners_in = ARENA_NEW(&sim->state, uint16_t, bucket_count(index));
    index->first = ARENA_NEW(&sim->state, uint32_t, (size_t)PLAYER_COUNT * bucket_count(index));
    return !sim->state.failed || fail_memory(error);
}

static void add_unit(simulation *sim, sim_unit *unit) {
    search_update(sim, unit);
}

static void remove_unit(simulation *sim, sim_unit *unit) {
    leave_list(sim, unit_slot(sim, unit) + 1);
}

/* Whatever moves a unit also wakes it, so those that slept through the step are still in place. */
static void step(simulation *sim) {
    for (uint32_t move = 0; move < sim->crowd.moves.count; move++) {
        const uint32_t i = sim->crowd.moves.items[move].agent;
        const sim_unit *unit = &sim->units.items[i];
        if (!(unit->state & UNIT_DEAD) && entry_at(sim, i + 1)->list != list_for(sim, unit) + 1) {
            search_update(sim, unit);
        }
    }
}

static void relocate_world(simulation *sim, arena *memory) {
    unit_index *index = index_of(sim);
    RELOCATE(memory, index->owners_in, bucket_count(index));
    RELOCATE(memory, index->first, (size_t)PLAYER_COUNT * bucket_count(index));
}

const sim_system search_system = {
    .world_size = sizeof(unit_index),
    .unit_size = sizeof(list_entry),
    .start = start,
    .add_unit = add_unit,
    .remove_unit = remove_unit,
    .step = step,
    .relocate = relocate_world,
};
