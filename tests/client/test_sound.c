#include "client/sound/mixer.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/writer.h"
#include "support/test.h"

enum {
    STEADY_FRAMES = 1000,
    MOST_FRAMES = 16384,
};

typedef struct studio {
    archive *source;
    vfs files;
    sound_bank bank;
    sound_mixer mixer;
    thaw_error error;
    float heard[MOST_FRAMES][2];
} studio;

/* Mono, at half the mixer's rate. */
static void write_wav_header(writer *out, uint32_t sample_bytes, uint32_t size) {
    const uint32_t rate = MIXER_RATE / 2;
    write_text(out, "RIFF");
    write_u32(out, size + 36);
    write_text(out, "WAVEfmt ");
    write_bytes(out, (uint32_t[]){16, 0x10001, rate, rate * sample_bytes, 0x80001 * sample_bytes},
                20);
    write_text(out, "data");
    write_u32(out, size);
}

/* A quarter of full scale throughout. */
static void write_steady(writer *out) {
    write_wav_header(out, 2, STEADY_FRAMES * 2);
    for (int i = 0; i < STEADY_FRAMES; i++) {
        write_bytes(out, &(int16_t){8192}, 2);
    }
}

static int open_studio(void **state) {
    studio *room = *state = ARENA_NEW(test_memory(), studio, 1);
    writer wav = {0};
    write_steady(&wav);
    room->source = archive_new("sounds", &room->error);
    assert_ok(room->source &&
                  archive_put(room->source, "Steady.wav", writer_bytes(&wav), &room->error) &&
                  /* A quarter of a second of 440 Hz at half scale, in mono at 8 kHz. */
                  archive_put(room->source, "Tone.ogg",
                              get_bytes(source_path("tests/client/tone.ogg")), &room->error) &&
                  vfs_mount(&room->files, test_memory(), room->source, "", &room->error),
              &room->error);
    writer_free(&wav);
    room->bank = (sound_bank){&room->files, thaw_findings_new(), .paths.loose = true};
    return 0;
}

static int close_studio(void **state) {
    studio *room = *state;
    thaw_findings_free(room->bank.findings);
    mixer_free(&room->mixer);
    sound_bank_free(&room->bank);
    archive_free(room->source);
    return 0;
}

/* Gives the last frame. */
static const float *hear(studio *room, const voice *voices, uint32_t count, uint32_t frames) {
    assert_ok(mixer_prepare(&room->mixer, &room->bank, voices, count, (listener){.reach = 40},
                            &room->error),
              &room->error);
    mixer_commit(&room->mixer);
    mixer_render(&room->mixer, room->heard[0], frames);
    return room->heard[frames - 1];
}

static voice steady(uint32_t number) {
    return (voice){number, "Steady", "steady.WAV", 1, 1};
}

static void a_sound_plays_once_for_as_long_as_its_pitch_says(void **state) {
    voice one = steady(1);
    assert_float_equal(hear(*state, &one, 1, 2 * STEADY_FRAMES)[1], 0.25, 1e-4);
    assert_float_equal(hear(*state, &one, 1, 1)[1], 0, 0);
    one.number = 2;
    one.pitch = 2;
    assert_float_equal(hear(*state, &one, 1, STEADY_FRAMES)[0], 0.25, 1e-4);
    assert_float_equal(hear(*state, &one, 1, 1)[0], 0, 0);
}

static void a_loop_goes_on_until_it_is_dropped_and_then_fades(void **state) {
    voice one = steady(1);
    one.loops = true;
    assert_float_equal(hear(*state, &one, 1, 9 * STEADY_FRAMES)[0], 0.25, 1e-4);
    assert_float_equal(hear(*state, NULL, 0, 128)[0], 0.125, 1e-3);
    assert_float_equal(hear(*state, NULL, 0, 200)[0], 0, 0);
}

static void a_place_pans_and_attenuates(void **state) {
    const struct {
        float x, y, left, right;
    } cases[] = {{0, 0, 1, 1},          {10, 0, 0.5F, 1}, {-10, 0, 1, 0.5F},
                 {0, 25, 0.25F, 0.25F}, {0, 41, 0, 0},    {NAN, 0, 0, 0}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        voice one = steady(i);
        one.has_place = true;
        one.position = (vec3s){{cases[i].x, cases[i].y}};
        const float *last = hear(*state, &one, 1, 300);
        assert_float_equal(last[0] * 4, cases[i].left, 1e-3);
        assert_float_equal(last[1] * 4, cases[i].right, 1e-3);
    }
}

static void only_the_loudest_are_mixed_and_they_never_clip(void **state) {
    voice crowd[100];
    for (uint32_t i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i] = steady(i);
        crowd[i].volume = i < MIXER_VOICES ? 0.05F : 0.01F;
    }
    assert_float_equal(hear(*state, crowd, 100, 1)[0], MIXER_VOICES * 0.05 * 0.25, 1e-4);
    for (uint32_t i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i].volume = 1;
    }
    assert_in_range(hear(*state, crowd, 100, 300)[0] * 100, 90, 99);
}

static void ogg_keeps_its_tone(void **state) {
    studio *room = *state;
    hear(room, &(voice){1, "Tone", "Tone.ogg", 1, 1}, 1, MIXER_RATE / 5);
    uint32_t rises = 0;
    for (uint32_t i = 1; i < MIXER_RATE / 5; i++) {
        rises += room->heard[i - 1][0] < 0.3F && room->heard[i][0] >= 0.3F;
    }
    assert_in_range(rises, 87, 89);
}

static void missing_and_damaged_files_are_silent_and_counted_once(void **state) {
    studio *room = *state;
    assert_ok(archive_put(room->source, "Bad.wav", test_bytes("RIFF"), &room->error) &&
                  archive_put(room->source, "Bad.ogg", test_bytes("OggS"), &room->error),
              &room->error);
    const voice voices[] = {{1, "", "None.wav", 1, 1},
                            {2, "", "Bad.wav", 1, 1},
                            {3, "", "Bad.ogg", 1, 1},
                            {4, "", NULL, 1, 1}};
    for (int i = 0; i < 2; i++) {
        assert_float_equal(hear(room, voices, COUNT_OF(voices), 10)[0], 0, 0);
    }
    assert_int_equal(room->bank.missing.count, 1);
    assert_int_equal(thaw_findings_count(room->bank.findings), 2);
}

static void a_wav_with_any_header_byte_changed_stays_in_range(void **state) {
    studio *room = *state;
    writer wav = {0};
    write_steady(&wav);
    for (uint32_t i = 0; i < 44; i++) {
        const char *name = test_format("%u.wav", i);
        wav.data[i] ^= 0x41;
        assert_ok(archive_put(room->source, name, writer_bytes(&wav), &room->error), &room->error);
        wav.data[i] ^= 0x41;
        assert_true(fabsf(hear(room, &(voice){i, "", name, 1, 1, true}, 1, 300)[0]) <= 1);
    }
    writer_free(&wav);
}

#define studio_test(test) cmocka_unit_test_setup_teardown(test, open_studio, close_studio)

static void a_fight_reaches_the_device(void **state) {
    (void)state;
    const char *path = test_format("%s/heard.raw", scratch_folder());
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1); /* SDL's drivers leak */
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", path, 1);
    const run_result result =
        run_thaw("spawn Marine 1 24 20 4\nspawn Zergling 2 27 20 4\nwait 24\n", "play", "--exec",
                 "-", "--frames", "1", "--size", "64x36", "--camera", "25,20", "--no-script");
    assert_int_equal(result.status, 0);
    const bytes heard = get_bytes(path);
    float peak = 0;
    for (size_t i = 0; i < heard.size / sizeof peak; i++) {
        peak = fmaxf(peak, ((const float *)(const void *)heard.data)[i]);
    }
    assert_in_range(peak * 100, 5, 100);
}

static void assert_silent_for(studio *room, const char *path, const char *reason) {
    recording sound;
    assert_ok(sound_bank_get(&room->bank, path, &sound, &room->error), &room->error);
    assert_int_equal(sound.frames, 0);
    assert_int_equal(thaw_findings_count(room->bank.findings), 1);
    assert_contains(thaw_findings_get(room->bank.findings, 0)->message, reason);
}

static void a_sound_that_decodes_past_the_limit_is_silent(void **state) {
    studio *room = *state;
    const uint32_t size = LIMIT_SOUND_BYTES / 2 + 2; /* of 8-bit samples, which double */
    writer header = {0};
    write_wav_header(&header, 1, size);
    const char *folder = scratch_folder();
    const char *path = put_bytes(folder, "Long.wav", writer_bytes(&header));
    assert_int_equal(truncate(path, (off_t)(header.size + size)), 0);
    writer_free(&header);
    archive *source = archive_open(folder, &room->error);
    assert_ok(source && vfs_mount(&room->files, test_memory(), source, "", &room->error),
              &room->error);
    assert_silent_for(room, "Long.wav", "over 128 MiB of samples");
    archive_free(source);
}

static void a_full_bank_takes_no_more_sounds(void **state) {
    studio *room = *state;
    /* This stands for earlier sounds, and is never touched. */
    assert_non_null(arena_alloc_raw(&room->bank.memory, LIMIT_ALL_SOUND_BYTES, 1));
    assert_silent_for(room, "Steady.wav", "more than the limit of 384 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_sound_plays_once_for_as_long_as_its_pitch_says),
        studio_test(a_loop_goes_on_until_it_is_dropped_and_then_fades),
        studio_test(a_place_pans_and_attenuates),
        studio_test(only_the_loudest_are_mixed_and_they_never_clip),
        studio_test(ogg_keeps_its_tone),
        studio_test(missing_and_damaged_files_are_silent_and_counted_once),
        studio_test(a_wav_with_any_header_byte_changed_stays_in_range),
        cmocka_unit_test(a_fight_reaches_the_device),
        studio_test(a_sound_that_decodes_past_the_limit_is_silent),
        studio_test(a_full_bank_takes_no_more_sounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
