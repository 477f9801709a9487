/* Where the built-in mod stands in for one of the game's units, it must play the same. */
#include "sc2/catalog/unit_type.h"
#include "support/test.h"

enum {
    REACH = 8 /* cells from a unit, past the largest footprint */
};

static bool blocks_ground(const unit_type *type, int32_t x, int32_t y) {
    const footprint_mask *mask = &type->footprint.turns[0];
    x -= mask->left;
    y -= mask->bottom;
    return x >= 0 && x < mask->width && y >= 0 && y < mask->height &&
           mask->cells[y * mask->width + x] & FOOTPRINT_BLOCKS_GROUND;
}

static void expect_same(const unit_type *ours, const unit_type *real) {
    for (int32_t y = -REACH; y < REACH; y++) {
        for (int32_t x = -REACH; x < REACH; x++) {
            if (blocks_ground(ours, x, y) != blocks_ground(real, x, y)) {
                fail_msg("%s: the footprints differ at %d, %d", ours->id, x, y);
            }
        }
    }
    if (ours->life_max != real->life_max || ours->shields_max != real->shields_max ||
        ours->speed != real->speed || ours->is_resource != real->is_resource ||
        ours->is_selectable != real->is_selectable ||
        (real->speed > 0 && ours->radius != real->radius)) {
        fail_msg("%s: the numbers differ", ours->id);
    }
}

static void borrowed_ids_block_and_move_as_in_the_game(void **state) {
    (void)state;
    thaw_error error;
    const char *folder = corpus_path("gamedata");
    thaw_data *mod = thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc)}, &error);
    assert_ok(mod, &error);
    thaw_data *game = thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), &folder, 1}, &error);
    assert_ok(game, &error);
    const catalog *units = catalog_load(mod, "Unit", &error);
    assert_ok(units, &error);

    uint32_t compared = 0;
    for (uint32_t i = 0; i < catalog_count(units); i++) {
        const char *id = catalog_at(units, i)->id;
        unit_type ours;
        unit_type real;
        assert_ok(unit_type_load(&(catalog_decoder){mod, test_memory(), NULL, &error}, id, &ours),
                  &error);
        assert_ok(unit_type_load(&(catalog_decoder){game, test_memory(), NULL, &error}, id, &real),
                  &error);
        if (real.known) {
            expect_same(&ours, &real);
            compared++;
        }
    }
    assert_true(compared >= 100);
    thaw_data_free(game);
    thaw_data_free(mod);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(borrowed_ids_block_and_move_as_in_the_game),
    };
    return corpus_path("gamedata") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
