/* Duels with the game's own catalogs, against hits and times worked out by hand from them. */
#include "sc2/server/match_fixture.h"
#include "sc2/server/state.h"
#include "sc2/sim/units.h"

enum {
    ATTACKER = 1,
    TARGET = 2,
    BYSTANDER = 3,
    MOST_TICKS = 60 * TICKS_PER_SECOND
};

/* Every weapon here adds from -0.0625 to 0.125 seconds to each period. */
static const double least_delay = -0.0625, most_delay = 0.125;

typedef struct duel {
    const char *name, *attacker, *target;
    double distance;
    const char *lines; /* before the attack; the default pauses the target, and so its regrowth */
    unit_id watched;   /* default TARGET */
    uint32_t hits;
    /* From the first hit to the last: so many periods, and then the wait inside a burst. */
    uint32_t periods;
    double period, burst;
} duel;

static duel duels[] = {
    /* 35 / 6 is 6 hits. */
    {"marine_zergling", "Marine", "Zergling", 4, .hits = 6, 5, 0.8608},
    /* Those 5 periods last 3.99 s or more, which heal 0.2734 * 3.99 = 1.09; 36.09 / 6 is 7 hits. */
    {"marine_healing_zergling", "Marine", "Zergling", 4, "as 2 select 2\nas 2 order hold",
     .hits = 7, 6, 0.8608},
    /* 35 / (6 + 1) is 5 hits. */
    {"upgraded_marine_zergling", "Marine", "Zergling", 4,
     "pause 2\nupgrade 1 TerranInfantryWeaponsLevel1", .hits = 5, 4, 0.8608},
    /* 45 / 5 is 9 hits. */
    {"zergling_marine", "Zergling", "Marine", 1, .hits = 9, 8, 0.696},
    /* Combat Shield: (45 + 10) / 5 is 11 hits. */
    {"zergling_shielded_marine", "Zergling", "Marine", 1, "pause 2\nupgrade 2 ShieldWall",
     .hits = 11, 10, 0.696},
    /* 125 / (6 - 1 - 1) is 32 hits. */
    {"marine_upgraded_marauder", "Marine", "Marauder", 4,
     "pause 2\nupgrade 2 TerranInfantryArmorsLevel1", .hits = 32, 31, 0.8608},
    /* 10 + 10 against armoured. Shields, 80 / 20, are 4 hits; life, 80 / (20 - 1), is 5. */
    {"marauder_stalker", "Marauder", "Stalker", 5, .hits = 9, 8, 1.5},
    /* 125 / (13 + 5 - 1) is 8 hits. */
    {"stalker_marauder", "Stalker", "Marauder", 5, .hits = 8, 7, 1.87},
    /* 6 hits of 8 leave 2 of 50 shields. The 7th takes those and 6 - 1 of life; 95 / (8 - 1) is 14
     * more. At two hits to a swing, the 21st opens the 11th swing. */
    {"zealot_zealot", "Zealot", "Zealot", 1.5, .hits = 21, 10, 1.2},
    /* 45 / 8 is 6 hits: the second of the third swing, 0.28 s after its first. */
    {"zealot_marine", "Zealot", "Marine", 1.5, .hits = 6, 2, 1.2, 0.28},
    /* 45 / 16 is 3 hits. */
    {"roach_marine", "Roach", "Marine", 4, .hits = 3, 2, 2},
    /* 145 / (20 + 30 - 1) is 3 hits. */
    {"immortal_roach", "Immortal", "Roach", 5, .hits = 3, 2, 1.6},
    /* 200 / (10 + 4) is 15 torpedoes: the first of the 8th pair. */
    {"viking_overlord", "VikingFighter", "Overlord", 6, .hits = 15, 7, 2},
    /* 145 / (40 + 30 - 1) is 3 shells. */
    {"tank_roach", "SiegeTankSieged", "Roach", 8, .hits = 3, 2, 3},
    /* The Zergling's rim is 1 - 0.375 from the Roach's centre, in the ring from 0.4687 to 0.7812
     * that takes half: 35 / 20 is 2 shells. */
    {"tank_splash_zergling", "SiegeTankSieged", "Roach", 8, "spawn Zergling 2 18 17\npause 2 3",
     BYSTANDER, .hits = 2, 1, 3},
};

static void kills_as_the_numbers_say(void **state) {
    const duel *fight = *state;
    test_match game =
        match_open(put_map(&(map_fixture){.dependency = "file:Mods/VoidMulti.SC2Mod"}),
                   corpus_path("gamedata"));
    match_do(&game, "spawn %s 1 10 16\nspawn %s 2 %g 16\n%s\nwait 1\nselect %d\norder attack %d",
             fight->attacker, fight->target, 10 + fight->distance,
             fight->lines ? fight->lines : "pause 2", ATTACKER, TARGET);
    const simulation *sim = game.server->sim;
    const unit_id watched = fight->watched ? fight->watched : TARGET;
    uint32_t hits = 0, first_hit = 0;
    for (const sim_unit *victim = sim_find_unit(sim, watched); victim;) {
        const fixed before = victim->life + victim->shields;
        assert_true(sim->tick < MOST_TICKS);
        assert_true(server_step(game.server, NULL));
        victim = sim_find_unit(sim, watched);
        if (!victim || victim->life + victim->shields < before) {
            first_hit = hits++ ? first_hit : sim->tick;
        }
    }
    const double seconds = (double)(sim->tick - first_hit) / TICKS_PER_SECOND;
    /* The two hits each fall on a whole tick; a burst's wait is rounded to one as well. */
    const double rounding = (fight->burst > 0 ? 2.0 : 1.0) / TICKS_PER_SECOND;
    const double least = fight->periods * (fight->period + least_delay) + fight->burst - rounding;
    const double most = fight->periods * (fight->period + most_delay) + fight->burst + rounding;
    if (hits != fight->hits || seconds <= least || seconds >= most) {
        fail_msg("%u hits in %.3f s, and not %u in %.3f to %.3f", hits, seconds, fight->hits, least,
                 most);
    }
    match_close(&game);
}

int main(void) {
    if (!corpus_path("gamedata")) {
        return TEST_SKIPPED;
    }
    struct CMUnitTest tests[COUNT_OF(duels)];
    for (size_t i = 0; i < COUNT_OF(duels); i++) {
        tests[i] = (struct CMUnitTest){duels[i].name, kills_as_the_numbers_say,
                                       .initial_state = &duels[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
