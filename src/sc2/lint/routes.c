/* Whether ground units can walk from each start location to the others. */
#include <string.h>

#include "sc2/catalog/unit_type.h"
#include "sc2/lint/lint.h"
#include "sc2/map/footprint_cells.h"
#include "sc2/map/grids.h"
#include "sc2/map/obstacles.h"

enum {
    START_REACH = 2, /* cells: workers appear around the town hall, whatever is under its middle */
};

typedef struct route_search {
    linter *lint;
    map_grids grids;
    ARRAY(const map_object *) starts;
    uint32_t *regions; /* of each cell, from 1; 0 where it is closed or no start leads */
    uint32_t *queue;
} route_search;

static void flood(route_search *search, uint32_t from, uint32_t region) {
    static const int32_t steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const map_grids *grids = &search->grids;
    uint32_t count = 0;
    search->regions[from] = region;
    search->queue[count++] = from;
    while (count > 0) {
        const uint32_t cell = search->queue[--count];
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            uint32_t next;
            if (grids_find_cell(grids, (int32_t)(cell % grids->width) + steps[i][0],
                                (int32_t)(cell / grids->width) + steps[i][1], &next) &&
                grids->pathing[next] == GRID_OPEN && !search->regions[next]) {
                search->regions[next] = region;
                search->queue[count++] = next;
            }
        }
    }
}

/* That of the nearest open cell; 0 where there is none within reach. */
static uint32_t region_of(route_search *search, uint32_t start) {
    const map_object *point = search->starts.items[start];
    for (int32_t reach = 0; reach <= START_REACH; reach++) {
        const int32_t side = 2 * reach + 1;
        for (int32_t i = 0; i < side * side; i++) {
            uint32_t cell;
            if (grids_find_cell(&search->grids, fixed_floor(point->x) - reach + i % side,
                                fixed_floor(point->y) - reach + i / side, &cell) &&
                search->grids.pathing[cell] == GRID_OPEN) {
                if (!search->regions[cell]) {
                    flood(search, cell, start + 1);
                }
                return search->regions[cell];
            }
        }
    }
    return 0;
}

/* Each start that is not in the largest group. */
static void report_cut_off(route_search *search) {
    linter *lint = search->lint;
    const uint32_t count = search->starts.count;
    uint32_t *sizes = ARENA_NEW(lint->memory, uint32_t, count + 1);
    uint32_t largest = 0;
    for (uint32_t i = 0; sizes && i < count; i++) {
        const uint32_t region = region_of(search, i);
        largest = region && ++sizes[region] > sizes[largest] ? region : largest;
    }
    const uint32_t home = largest ? largest - 1 : 0;
    const map_object *from = search->starts.items[home];
    for (uint32_t i = 0; sizes && i < count; i++) {
        const map_object *to = search->starts.items[i];
        if (i != home && (!largest || region_of(search, i) != largest)) {
            const place where = AT_LINE(lint->objects->file, to->line);
            TALLY(lint->tally, FAULT(lint->start_severity, "no-ground-route", where, ""),
                  "the start location at %g,%g has no ground route to the one at %g,%g",
                  fixed_to_double(to->x), fixed_to_double(to->y), fixed_to_double(from->x),
                  fixed_to_double(from->y));
        }
    }
}

/* Rocks can be destroyed, mineral walls mined out and players' buildings moved or razed. */
static void close_under_lasting_units(route_search *search, const unit_type *types) {
    const map_object_list *units = &search->lint->objects->units;
    for (uint32_t i = 0; i < units->count; i++) {
        const map_object *unit = &units->items[i];
        const unit_type *type = &types[unit->type_number];
        const bool lasts = type->known && type->flags & UNIT_FLAG_INVULNERABLE &&
                           !type->is_resource && unit->player == MAP_PLAYER_NEUTRAL;
        if (!lasts || !object_is_present(unit) || unit->flags & OBJECT_NO_FOOTPRINT) {
            continue;
        }
        footprint_cells walk = footprint_cells_at(
            &type->footprint.turns[0], (fixed2){unit->x, unit->y}, FOOTPRINT_BLOCKS_GROUND);
        for (uint32_t cell; footprint_cells_next(&walk);) {
            if (grids_find_cell(&search->grids, walk.x, walk.y, &cell)) {
                search->grids.pathing[cell] = GRID_CLOSED;
            }
        }
    }
}

static bool load_types(linter *lint, unit_type *types) {
    const catalog_decoder decoder = lint_decoder(lint);
    for (uint32_t i = 0; i < lint->objects->units.count; i++) {
        const map_object *unit = &lint->objects->units.items[i];
        unit_type *type = &types[unit->type_number];
        if (!type->id && !unit_type_load(&decoder, unit->type, type)) {
            type->known = false;
            return false;
        }
    }
    return true;
}

/* With damaged catalogs, the terrain alone still tells of routes that are cut. */
static bool derive_grids(route_search *search) {
    linter *lint = search->lint;
    return lint->map &&
           (map_derive_grids(lint->map, lint->data, lint->memory, &search->grids, NULL, NULL) ||
            map_derive_grids(lint->map, NULL, lint->memory, &search->grids, NULL, NULL));
}

bool lint_routes(linter *lint) {
    route_search search = {lint};
    for (uint32_t i = 0; lint->objects && i < lint->objects->points.count; i++) {
        const map_object *point = &lint->objects->points.items[i];
        if (text_equal_nocase(point->type, POINT_START_LOCATION)) {
            (void)ARRAY_PUSH(lint->memory, &search.starts, point);
        }
    }
    if (!lint->objects || search.starts.count < 2) {
        return true;
    }
    if (!derive_grids(&search)) {
        for (uint32_t i = 0; i < search.starts.count; i++) {
            tally_skip(lint->tally, TOPIC_ROUTES, GAP_DAMAGE, arena_format(lint->memory, "%u", i));
        }
        return true;
    }
    const size_t cells = (size_t)search.grids.width * search.grids.height;
    search.regions = ARENA_NEW(lint->memory, uint32_t, cells);
    search.queue = ARENA_NEW(lint->memory, uint32_t, cells);
    unit_type *types = ARENA_NEW(lint->memory, unit_type, lint->objects->type_count);
    if (!search.regions || !search.queue || !types) {
        return fail_memory(lint->error);
    }
    if (!tally_survive(lint->tally, load_types(lint, types))) {
        return false;
    }
    close_under_lasting_units(&search, types);
    report_cut_off(&search);
    return true;
}
