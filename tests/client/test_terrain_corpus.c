#include "client/terrain/view.h"
#include "render/stage.h"

/* The middle of each map is covered, lit, and has detail. */
static void real_maps_draw(void **state) {
    stage *set = *state;
    static const char *const names[] = {"AcropolisLE",   "FrostLE",  "ParaSiteLE",
                                        "TriggerModule", "Uberlisk", "TextureSets",
                                        "MoveToBeacon"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = corpus_path(test_format("maps/archives/%s.SC2Map", names[i]));
        thaw_map *map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), path}, &set->error);
        assert_ok(map, &set->error);
        terrain_view *terrain = terrain_view_new(set->drawer, map, NULL, NULL, &set->error);
        assert_ok(terrain, &set->error);
        const thaw_map_area area = thaw_map_playable(map);
        render_view view = stage_view(set, 16);
        view.view = glms_translate_make(
            (vec3s){{-0.5F * (area.left + area.right), -0.5F * (area.bottom + area.top), -100}});
        view.background = (rgba){255, 0, 255, 255};
        render_begin(set->drawer, &view);
        terrain_view_draw(terrain);
        stage_end(set);

        int darkest = 3 * 255, lightest = 0;
        for (int at = 0; at < STAGE_PIXELS * STAGE_PIXELS; at++) {
            assert_memory_not_equal(&set->picture.pixels[at], &view.background, sizeof(rgba));
            darkest = MIN_OF(darkest, brightness(set->picture.pixels[at]));
            lightest = MAX_OF(lightest, brightness(set->picture.pixels[at]));
        }
        assert_true(lightest > 250 && lightest - darkest > 30);
        terrain_view_free(terrain);
        thaw_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(real_maps_draw)};
    return corpus_path("maps") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
