/* A bundle of a server's views, through one decoder. */
#include "sc2/protocol/wire.h"
#include "games.h"

static void run(bytes input) {
    wire_decoder *decoder = wire_decoder_new();
    timeline history = {0};
    for (bundle_part view; bundle_next(&input, &view);) {
        snapshot latest;
        game_events events;
        if (wire_decode(decoder, view.contents, &latest, &events, NULL) == WIRE_DECODED &&
            timeline_receive(&history, &latest, NULL)) {
            snapshot_hash(&latest);
            timeline_show(&history, 0.5F);
        }
    }
    timeline_free(&history);
    wire_decoder_free(decoder);
}

static void seed(const char *folder) {
    put_seed(folder, skirmish_views());
}

const fuzz_target wire_target = {run, seed};
