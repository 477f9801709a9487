#include "client/fog_veil.h"
#include "client/team_colors.h"
#include "support/test.h"

/* Eight tiles by four, of which the player sees the bottom left four by two. */
static const uint8_t corner_seen[] = {0x0F, 0x0F, 0, 0};
static const uint8_t none_seen[4] = {0};

static void follow(fog_veil *veil, const uint8_t *bits, float elapsed_ms) {
    thaw_error error;
    assert_ok(fog_veil_follow(veil, &(snapshot_fog){bits, bits ? 8 : 0, bits ? 4 : 0}, elapsed_ms,
                              &error),
              &error);
}

static void fog_darkens_what_is_not_seen_with_a_soft_edge(void **state) {
    (void)state;
    fog_veil veil = {0};
    follow(&veil, corner_seen, 0);
    assert_float_equal(fog_veil_light(&veil, 1, 1), 1, 0.001);
    assert_float_equal(fog_veil_light(&veil, 1, 7), 0.45, 0.01);
    assert_float_equal(fog_veil_light(&veil, 500, -3), 0.45, 0.01);
    assert_float_equal(fog_veil_light(&veil, 8, 1), 0.725, 0.02);
    follow(&veil, NULL, 0);
    assert_float_equal(fog_veil_light(&veil, 1, 7), 1, 0.001);
    fog_veil_free(&veil);
}

static void fog_fades_in_and_then_rests(void **state) {
    (void)state;
    fog_veil veil = {0};
    follow(&veil, corner_seen, 0);
    follow(&veil, none_seen, 175);
    assert_float_equal(fog_veil_light(&veil, 1, 1), 0.725, 0.01);
    follow(&veil, none_seen, 175);
    assert_float_equal(fog_veil_light(&veil, 1, 1), 0.45, 0.01);
    const uint32_t revision = veil.revision;
    follow(&veil, none_seen, 175);
    assert_int_equal(veil.revision, revision);
    fog_veil_free(&veil);
}

static void relations_are_those_of_the_player_who_watches(void **state) {
    (void)state;
    const snapshot seen = {.allies = 1 << 2 | 1 << 3, .enemies = 1 << 1};
    assert_int_equal(relation_to(&seen, 2, 2), RELATION_OWN);
    assert_int_equal(relation_to(&seen, 2, 3), RELATION_ALLY);
    assert_int_equal(relation_to(&seen, 2, 1), RELATION_ENEMY);
    assert_int_equal(relation_to(&seen, 2, 4), RELATION_NEUTRAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_darkens_what_is_not_seen_with_a_soft_edge),
        cmocka_unit_test(fog_fades_in_and_then_rests),
        cmocka_unit_test(relations_are_those_of_the_player_who_watches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
