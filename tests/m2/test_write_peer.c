#include "support/test.h"

#include "m2/generate.h"
#include "m2/peer.h"

static void the_peer_opens_generated_models_of_every_era_written_for_wrath(void **state) {
    (void)state;
    peer_check check = peer_check_start();
    for (thaw_m2_era era = THAW_M2_VANILLA; era <= THAW_M2_TWW; era++) {
        for (uint64_t seed = 0; seed < GENERATED_SHAPES; seed++) {
            m2_model *model = generate_m2(era, seed);
            peer_check_add(&check, test_format("%s, seed %d", thaw_m2_era_name(era), (int)seed),
                           model);
            m2_free(model);
        }
    }
    peer_check_run(&check);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_peer_opens_generated_models_of_every_era_written_for_wrath),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
