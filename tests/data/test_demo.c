/* The demo mission, opened like any other map. */
#include "sc2/catalog/resolve.h"
#include "sc2/catalog/unit_type.h"
#include "sc2/map/grids.h"
#include "sc2/map/map.h"
#include "support/test.h"

typedef struct demo {
    thaw_map *map;
    thaw_data *data;
    thaw_findings *findings;
    const map_objects *objects;
    const map_terrain *terrain;
    map_grids grids;
} demo;

static thaw_error error;

static int open_demo(void **state) {
    static demo it;
    it.findings = thaw_findings_new();
    it.map =
        thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), .findings = it.findings}, &error);
    assert_ok(it.map, &error);
    const thaw_data_desc layers = {sizeof layers, .map = thaw_map_path(it.map),
                                   .findings = it.findings};
    it.data = thaw_data_open(&layers, &error);
    assert_ok(it.data, &error);
    it.objects = map_load_objects(it.map, it.findings, &error);
    it.terrain = map_load_terrain(it.map, it.findings, &error);
    assert_ok(it.objects && it.terrain && map_load_texture_masks(it.map, it.findings, &error) &&
                  map_derive_grids(it.map, it.data, test_memory(), &it.grids, it.findings, &error),
              &error);
    *state = &it;
    return 0;
}

static int close_demo(void **state) {
    const demo *it = *state;
    thaw_data_free(it->data);
    thaw_map_free(it->map);
    thaw_findings_free(it->findings);
    return 0;
}

static uint32_t cell_of(const demo *it, const map_object *object) {
    return object->y / FIXED_ONE * it->grids.width + object->x / FIXED_ONE;
}

/* The cells that can be walked to from player 1's start. The map's closed rim ends the search. */
static const bool *reach_from_start(const demo *it, bool by_ramps) {
    const uint32_t width = it->grids.width;
    bool *reached = ARENA_NEW(test_memory(), bool, width * it->grids.height);
    uint32_t *queue = ARENA_NEW(test_memory(), uint32_t, width * it->grids.height + 1);
    uint32_t count = 0;
    queue[count++] = cell_of(it, &it->objects->points.items[0]);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t sides[] = {queue[i] - 1, queue[i] + 1, queue[i] - width, queue[i] + width};
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            const uint32_t cell = sides[side];
            if (!reached[cell] && it->grids.pathing[cell] == GRID_OPEN &&
                (by_ramps || !cliff_is_ramp(it->terrain->cliffs.cells[cell]))) {
                reached[cell] = true;
                queue[count++] = cell;
            }
        }
    }
    return reached;
}

static void loads_with_nothing_to_report(void **state) {
    const demo *it = *state;
    const thaw_finding *first = thaw_findings_get(it->findings, 0);
    assert_string_equal(first ? first->message : "", "");
    assert_string_equal(thaw_map_name(it->map), "First Thaw");
}

static void only_ramps_lead_to_the_other_base(void **state) {
    const demo *it = *state;
    const uint32_t other_start = cell_of(it, &it->objects->points.items[1]);
    assert_true(reach_from_start(it, true)[other_start]);
    assert_false(reach_from_start(it, false)[other_start]);
}

static void water_cannot_be_walked_on(void **state) {
    const demo *it = *state;
    catalog_reader in = {.error = &error};
    const catalog_record *lake = catalog_find(catalog_load(it->data, "Water", &error),
                                              it->terrain->water.areas.items[0].name);
    float surface;
    assert_true(span_to_float(
        span_of(catalog_text(catalog_path(catalog_read(&in, lake), "State[0].Height"))), &surface));
    assert_ok(catalog_reader_close(&in), &error);

    uint32_t flooded = 0;
    for (uint32_t y = 0; y < it->grids.height; y++) {
        for (uint32_t x = 0; x < it->grids.width; x++) {
            if (terrain_height_at(it->terrain, x + 0.5F, y + 0.5F) < surface - 0.1F) {
                assert_int_equal(it->grids.pathing[y * it->grids.width + x], GRID_CLOSED);
                flooded++;
            }
        }
    }
    assert_true(flooded > 200);
}

static void every_placed_object_is_known_and_every_unit_in_reach(void **state) {
    const demo *it = *state;
    const catalog_decoder mod = {it->data, test_memory(), NULL, &error};
    const bool *reached = reach_from_start(it, true);
    uint32_t owned[3] = {0};
    for (uint32_t i = 0; i < it->objects->units.count; i++) {
        const map_object *unit = &it->objects->units.items[i];
        unit_type type;
        assert_ok(unit_type_load(&mod, unit->type, &type), &error);
        if (!type.known || (type.plane == PLANE_GROUND && !reached[cell_of(it, unit)])) {
            fail_msg("Objects:%u: %s is unknown or cut off", unit->line, unit->type);
        }
        assert_in_range(unit->player, 0, 2);
        owned[unit->player]++;
    }
    assert_true(owned[1] > 0 && owned[2] > owned[1]);
    for (uint32_t i = 0; i < it->objects->doodads.count; i++) {
        appearance look;
        assert_ok(resolve_doodad(&mod, it->objects->doodads.items[i].type, &look), &error);
        assert_true(look.known);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loads_with_nothing_to_report),
        cmocka_unit_test(only_ramps_lead_to_the_other_base),
        cmocka_unit_test(water_cannot_be_walked_on),
        cmocka_unit_test(every_placed_object_is_known_and_every_unit_in_reach),
    };
    return cmocka_run_group_tests(tests, open_demo, close_demo);
}
