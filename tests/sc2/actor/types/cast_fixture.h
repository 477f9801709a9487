/* A map with one type, Qux, whose unit a test moves by writing its snapshots. */
#ifndef SC2_ACTOR_TYPES_CAST_FIXTURE_H
#define SC2_ACTOR_TYPES_CAST_FIXTURE_H

#include "client/game_fixture.h"
#include "m3/sample.h"

/* What goes inside each element or catalog. The CModels Qux, Shell, Wreck, Ash and Face are there,
 * each with a file and a model of its name; so are the CSounds A to D, of half a second. */
typedef struct cast_fixture {
    const char *unit_actor, *actors, *models, *sounds, *objects;
} cast_fixture;

const char *put_cast(const cast_fixture *fixture);
/* The sample with more sequences: Death, Death Fire, Stand Left, Stand Right, Stand Work, Talk. */
m3_model *cast_model(const char *name);
bytes silent_wav(uint32_t length_ms);

/* With a Qux of player 1 at (10, 12), as unit 1. */
test_game *cast_open(const char *map);
/* Sends a snapshot with only this unit, or none. `news` may be NULL; `detail` is its detail. */
void cast_present(test_game *game, const snapshot_unit *unit, const snapshot_happening *news,
                  const char *detail);
void cast_pass(test_game *game, uint32_t frames_of_50_ms);

/* NULL if no figure has that model. */
const figure *cast_figure(const test_game *game, const char *model);
const char *figure_sequence(const figure *shown);
/* The ids of the sounds that are heard, run together. */
const char *cast_heard(const test_game *game);

#endif
