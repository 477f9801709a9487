#include "nav/field.h"
#include "nav/nav_fixture.h"
#include "nav/route.h"

enum {
    SIDE = 40,
    OBSTACLES = 24
};

static void set_area(nav_grid *grid, nav_area area, bool blocked) {
    for (int32_t y = area.bottom; y <= area.top; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            (blocked ? nav_block : nav_unblock)(grid, x, y);
        }
    }
}

typedef struct obstacle {
    nav_area area;
    bool stands;
} obstacle;

/* Some are long walls, which split regions and join them again. */
static void edit_at_random(nav_grid *grid, obstacle *all, uint64_t *seed) {
    for (uint32_t edits = 1 + test_random(seed) % 3; edits > 0; edits--) {
        const uint32_t index = test_random(seed) % OBSTACLES;
        obstacle *one = &all[index];
        if (!one->stands) {
            const int32_t x = (int32_t)(test_random(seed) % SIDE) - 2;
            const int32_t y = (int32_t)(test_random(seed) % SIDE) - 2;
            one->area = (nav_area){x, y, x + (int32_t)(test_random(seed) % (index == 0 ? 40 : 5)),
                                   y + (int32_t)(test_random(seed) % (index == 1 ? 40 : 5))};
        }
        one->stands = !one->stands;
        set_area(grid, one->area, one->stands);
    }
}

static nav_node random_node(uint64_t *seed) {
    const uint32_t node = test_random(seed) % (SIDE * SIDE);
    return (nav_node){(int16_t)(node % SIDE), (int16_t)(node / SIDE)};
}

static void assert_same_graph(const nav_graph *repaired, const nav_graph *fresh) {
    uint32_t to_fresh[SIDE * SIDE] = {0}, to_repaired[SIDE * SIDE] = {0};
    assert_true(repaired->last_region < SIDE * SIDE);
    for (int node = 0; node < (SIDE + 2) * (SIDE + 2); node++) {
        const uint32_t ours = repaired->region[node], theirs = fresh->region[node];
        assert_int_equal(ours == NAV_NO_REGION, theirs == NAV_NO_REGION);
        assert_true(!to_fresh[ours] || to_fresh[ours] == theirs);
        assert_true(!to_repaired[theirs] || to_repaired[theirs] == ours);
        to_fresh[ours] = theirs;
        to_repaired[theirs] = ours;
        assert_memory_equal(repaired->runs[node], fresh->runs[node], sizeof *fresh->runs);
        const uint32_t a = repaired->corner_at[node], b = fresh->corner_at[node];
        assert_int_equal(a == NAV_NO_CORNER, b == NAV_NO_CORNER);
        if (a == NAV_NO_CORNER) {
            continue;
        }
        assert_int_equal(repaired->corners[a].link_count, fresh->corners[b].link_count);
        for (uint32_t i = 0; i < fresh->corners[b].link_count; i++) {
            const nav_link one = nav_graph_links(repaired, a)[i],
                           other = nav_graph_links(fresh, b)[i];
            assert_int_equal(one.cost, other.cost);
            assert_memory_equal(&repaired->places[one.corner], &fresh->places[other.corner],
                                sizeof(nav_node));
        }
    }
}

static void assert_landmarks_never_overestimate(const nav_fields *fields) {
    const nav_bearings *bearings = fields->landmarks.bearings;
    for (uint32_t corner = 0; corner < fields->graph->corner_count; corner++) {
        for (uint32_t i = 0; i < fields->graph->corners[corner].link_count; i++) {
            const nav_link link = nav_graph_links(fields->graph, corner)[i];
            assert_true(nav_least_cost(&bearings[corner], &bearings[link.corner]) <= link.cost);
        }
    }
}

static int32_t cost_between(nav_fields *fields, nav_node start, nav_node goal) {
    int64_t steps = NAV_UNLIMITED;
    nav_flow flow;
    assert_true(nav_fields_ask(fields, start, goal, &steps, &flow));
    return flow.first == NAV_NO_CORNER
               ? -1
               : flow.visits[flow.first].cost +
                     nav_open_cost(start, fields->graph->places[flow.first]);
}

static void build(nav_graph *graph, nav_fields *fields, arena *memory, const nav_grid *grid,
                  int32_t size) {
    assert_true(nav_graph_build(graph, memory, grid, size) &&
                nav_fields_init(fields, memory, graph) &&
                nav_landmarks_survey(&fields->landmarks, graph, memory));
}

/* The goals stay the same throughout, so fields that outlived a repair answer too. */
static void a_repaired_graph_is_the_one_built_afresh(void **state) {
    (void)state;
    uint64_t seed = 1;
    int compared = 0;
    for (int32_t trial = 0; trial < 30; trial++) {
        const int32_t size = 1 + trial % 3;
        nav_grid *grid = random_grid(&seed, SIDE, trial % 5 * 15 / size);
        obstacle all[OBSTACLES] = {0};
        nav_graph graph, fresh;
        nav_fields fields, fresh_fields;
        build(&graph, &fields, test_memory(), grid, size);
        for (uint32_t round = 0, revision = grid->revision; round < 25; round++) {
            edit_at_random(grid, all, &seed);
            for (nav_change change; nav_next_change(grid, &revision, &change);) {
                nav_area nodes;
                assert_true(nav_graph_repair(&graph, grid, change.area, &nodes));
                nav_fields_repair(&fields, nodes);
            }
            arena memory = {0};
            build(&fresh, &fresh_fields, &memory, grid, size);
            assert_same_graph(&graph, &fresh);
            assert_landmarks_never_overestimate(&fields);
            uint64_t same_pairs = trial;
            for (int i = 0; i < NAV_FIELDS; i++) {
                const nav_node start = random_node(&same_pairs), goal = random_node(&same_pairs);
                const uint32_t region = nav_graph_region(&fresh, start);
                if (region != NAV_NO_REGION && region == nav_graph_region(&fresh, goal)) {
                    assert_int_equal(cost_between(&fields, start, goal),
                                     cost_between(&fresh_fields, start, goal));
                    compared++;
                }
            }
            arena_free(&memory);
        }
    }
    assert_true(compared > 2000);
}

/* Long enough that the router also runs out of spare room and builds again. */
static void a_route_stays_clear_and_ends_where_a_fresh_one_does(void **state) {
    (void)state;
    uint64_t seed = 2;
    const nav_body body = nav_body_of(fixed_of(0.375));
    nav_grid *grid = open_grid(SIDE, SIDE);
    obstacle all[OBSTACLES] = {0};
    nav_router router = {grid, NAV_UNLIMITED};
    const fixed2 at = point_at(3.5, 5.5);
    nav_route route = nav_route_to(point_at(35.5, 30.5));
    for (int round = 0; round < 600; round++) {
        edit_at_random(grid, all, &seed);
        nav_router fresh = {grid, NAV_UNLIMITED};
        assert_true(nav_router_prepare(&router, body, NULL) &&
                    nav_router_prepare(&fresh, body, NULL));
        nav_path path;
        const nav_answer answer = nav_find_path(&fresh, body, at, route.goal, &path);
        assert_int_equal(nav_route_follow(&route, &router, body, at, false), answer);
        if (answer == NAV_FOUND) {
            assert_true(fixed2_equal(route.end, path.points[path.count - 1]));
            const nav_path known = {route.points + route.next, .count = route.count - route.next};
            assert_path_is_clear(grid, body, at, &known);
        }
        nav_router_free(&fresh);
    }
    nav_router_free(&router);
}

static void a_distant_obstacle_costs_a_route_and_its_field_nothing(void **state) {
    (void)state;
    const nav_body body = nav_body_of(fixed_of(0.375));
    nav_grid *grid = open_grid(100, 12);
    for (int32_t wall = 1; wall < 25; wall++) {
        set_area(grid, (nav_area){4 * wall, wall % 2 * 3, 4 * wall, 8 + wall % 2 * 3}, true);
    }
    nav_router router = {grid, NAV_UNLIMITED};
    const fixed2 at = point_at(1, 6);
    nav_route route = nav_route_to(point_at(22, 6));
    assert_true(nav_router_prepare(&router, body, NULL));
    assert_int_equal(nav_route_follow(&route, &router, body, at, false), NAV_FOUND);

    nav_block(grid, 90, 5);
    assert_true(nav_router_prepare(&router, body, NULL));
    router.steps = 0;
    assert_int_equal(nav_route_follow(&route, &router, body, at, false), NAV_FOUND);
    router.steps = 1;
    nav_path path;
    assert_int_equal(nav_find_path(&router, body, at, route.goal, &path), NAV_FOUND);

    nav_unblock(grid, 12, 6); /* whereas a short cut is news to both */
    assert_true(nav_router_prepare(&router, body, NULL));
    router.steps = 1;
    assert_int_equal(nav_route_follow(&route, &router, body, at, false), NAV_PENDING);
    nav_router_free(&router);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repaired_graph_is_the_one_built_afresh),
        cmocka_unit_test(a_route_stays_clear_and_ends_where_a_fresh_one_does),
        cmocka_unit_test(a_distant_obstacle_costs_a_route_and_its_field_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
