/* Running out of memory is an error, never a crash.
 *
 * The linker routes the library's allocations through this file. Where one comes from a place not
 * seen before, a copy of the process has it fail and plays the job out; the original goes on. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"
#include "support/test.h"
#include "thaw/archive.h"
#include "thaw/check.h"
#include "thaw/convert.h"
#include "thaw/diff.h"
#include "thaw/grid.h"
#include "thaw/m2.h"
#include "thaw/model.h"
#include "thaw/script.h"
#include "thaw/world.h"

enum {
    MOST_PLACES = 1 << 13,
    SECONDS_TO_END = 60,
    ENDED_WITHOUT_A_REASON = 40, /* an exit status */
};

static struct {
    bool is_on, is_copy;
    const void *seen[MOST_PLACES];
    uint32_t places, faults;
} injection;

static bool is_new_place(const void *caller) {
    size_t slot = (uintptr_t)caller % MOST_PLACES;
    while (injection.seen[slot] && injection.seen[slot] != caller) {
        slot = (slot + 1) % MOST_PLACES;
    }
    const bool is_new = !injection.seen[slot];
    injection.seen[slot] = caller;
    return is_new;
}

static bool fails_here(const void *caller) {
    if (!injection.is_on || !is_new_place(caller)) {
        return false;
    }
    injection.places++;
    const pid_t copy = fork();
    if (copy == 0) {
        injection.is_on = false;
        signal(SIGSEGV, SIG_DFL); /* not the test runner's handler */
        alarm(SECONDS_TO_END);
        return injection.is_copy = true;
    }
    int status = -1;
    waitpid(copy, &status, 0);
    if (status != 0) {
        extern const char
            __executable_start; /* NOLINT(bugprone-reserved-identifier): the linker's */
        fprintf(stderr, "status %#x after the allocation at offset %#tx failed\n", status,
                (const char *)caller - &__executable_start - 1);
        injection.faults++;
    }
    return false;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names */
#define WRAP(result, name, parameters, arguments, failure)                                         \
    result __real_##name parameters;                                                               \
    result __wrap_##name parameters;                                                               \
    result __wrap_##name parameters {                                                              \
        return fails_here(__builtin_return_address(0)) ? (failure) : __real_##name arguments;      \
    }

static void *spoil(arena *memory) {
    memory->failed = true;
    return NULL;
}

// clang-format off
WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), NULL)
WRAP(void *, arena_alloc, (arena *memory, size_t count, size_t size), (memory, count, size), spoil(memory))
WRAP(void *, arena_alloc_raw, (arena *memory, size_t count, size_t size), (memory, count, size), spoil(memory))
WRAP(void *, arena_copy, (arena *memory, const void *data, size_t size), (memory, data, size), spoil(memory))
WRAP(char *, arena_text, (arena *memory, const char *text), (memory, text), spoil(memory))
WRAP(char *, arena_text_n, (arena *memory, const char *text, size_t size), (memory, text, size), spoil(memory))
WRAP(bool, array_grow, (arena *memory, void *items, uint32_t *room, size_t wanted, size_t size),
     (memory, items, room, wanted, size), spoil(memory) != NULL)
// clang-format on
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */

/* A job may get by without the memory, as with a cache. One that fails must say why. */
static void survives(bool (*job)(thaw_findings *findings, thaw_error *error),
                     uint32_t least_places) {
    thaw_findings *findings = thaw_findings_new();
    thaw_error error = {0};
    fflush(NULL);
    injection.places = injection.faults = 0;
    injection.is_on = true;
    const bool is_done = job(findings, &error);
    injection.is_on = false;
    thaw_findings_free(findings);
    if (injection.is_copy) {
        _exit(is_done || error.message[0] ? 0 : ENDED_WITHOUT_A_REASON);
    }
    assert_ok(is_done, &error);
    assert_int_equal(injection.faults, 0);
    assert_in_range(injection.places, least_places, MOST_PLACES / 2);
}

static bool made(char *text) {
    const bool is_made = text != NULL;
    thaw_text_free(text);
    return is_made;
}

static const char *demo, *marine, *out_folder, *packed, *glb, *m3, *m2, *jass;

static bool read_maps(thaw_findings *findings, thaw_error *error) {
    const thaw_data_desc layers = {sizeof layers, .map = packed, .findings = findings};
    thaw_map *map =
        thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), packed, .findings = findings}, error);
    thaw_data *data = map ? thaw_data_open(&layers, error) : NULL;
    thaw_grids *grids =
        data ? thaw_grids_derive(
                   &(thaw_grids_desc){sizeof(thaw_grids_desc), map, data, findings, true}, error)
             : NULL;
    size_t count;
    const bool is_done =
        grids && made(thaw_map_dump_json(map, data, findings, error)) &&
        made(thaw_data_explain_json(data, "Unit", "Marine", "LifeMax", error)) &&
        made(thaw_diff_json(&(thaw_diff_desc){sizeof(thaw_diff_desc), NULL, packed, findings},
                            error)) &&
        thaw_archive_extract(packed, out_folder, &count, findings, error);
    thaw_grids_free(grids);
    thaw_data_free(data);
    thaw_map_free(map);
    return is_done;
}

static bool convert_to(const thaw_model *model, const char *path, thaw_findings *findings,
                       thaw_error *error) {
    return made(thaw_model_convert(
        &(thaw_convert_desc){sizeof(thaw_convert_desc), model, path, findings}, error));
}

static bool convert_models(thaw_findings *findings, thaw_error *error) {
    const thaw_model_desc desc = {sizeof desc, marine, findings};
    thaw_model *model = thaw_model_open(&desc, error);
    thaw_m2 *empty = model ? thaw_m2_new(THAW_M2_WOTLK, error) : NULL;
    const thaw_m2_convert_desc newer = {sizeof newer, THAW_M2_LEGION, .findings = findings};
    thaw_m2 *converted = empty ? thaw_m2_convert(empty, &newer, error) : NULL;
    const bool is_done =
        converted && thaw_m2_write(converted, m2, error) && thaw_model_check(&desc, error) &&
        made(thaw_model_pose_json(model, &(thaw_pose_desc){sizeof(thaw_pose_desc), "Walk"},
                                  error)) &&
        convert_to(model, m3, findings, error) && convert_to(model, glb, findings, error);
    thaw_m2_free(converted);
    thaw_m2_free(empty);
    thaw_model_free(model);
    return is_done;
}

static void drop_line(void *context, const char *line) {
    (void)context, (void)line;
}

static bool play_the_demo(thaw_findings *findings, thaw_error *error) {
    const thaw_world_desc desc = {sizeof desc, .findings = findings, .print = drop_line,
                                  .trace_actors = true, .keep_replay = true};
    thaw_world *world = thaw_world_open(&desc, error);
    const bool is_done =
        world &&
        thaw_world_execute(world,
                           "spawn Zergling 2 27 22 2\nselect all\norder attack 30 20\nwait 24\n"
                           "expect count Badger 2\nunitinfo",
                           error) &&
        made(thaw_world_summary_json(world, error));
    thaw_world_free(world);
    return is_done;
}

static bool run_jass(thaw_findings *findings, thaw_error *error) {
    return thaw_script_run(
        &(thaw_script_desc){sizeof(thaw_script_desc), jass, .findings = findings}, error);
}

static void reading_maps_survives(void **state) {
    (void)state;
    survives(read_maps, 50);
}

static void converting_models_survives(void **state) {
    (void)state;
    survives(convert_models, 30);
}

static void a_game_survives(void **state) {
    (void)state;
    survives(play_the_demo, 100);
    survives(run_jass, 1);
}

int main(void) {
    const char *folder = scratch_folder();
    demo = build_path("share/thaw/Maps/Demo.SC2Map");
    marine = build_path("share/thaw/Mods/Thaw.SC2Mod/Base.SC2Assets/Assets/Thaw/Units/Marine.m3");
    out_folder = test_format("%s/out", folder);
    packed = test_format("%s/Demo.SC2Map", folder);
    glb = test_format("%s/a.glb", folder);
    m3 = test_format("%s/a.m3", folder);
    m2 = test_format("%s/a.m2", folder);
    jass = put_text(
        folder, "a.j",
        "globals\ninteger array a\nendglobals\nfunction main takes nothing returns nothing\n"
        "set a[70] = S2I(\"1\" + I2S(2))\nendfunction\n");
    size_t count;
    if (!thaw_archive_pack(demo, packed, &count, NULL, NULL)) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_maps_survives),
        cmocka_unit_test(converting_models_survives),
        cmocka_unit_test(a_game_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
