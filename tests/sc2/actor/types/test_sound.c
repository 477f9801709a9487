#include "sc2/actor/types/cast_fixture.h"

#include "base/limits.h"
#include "sc2/actor/types/sound_length.h"

/* Each Qux plays the sound S at its birth, and D once that is done. */
static test_game *open_with_sound(const char *sound, const char *events) {
    return cast_open(put_cast(&(cast_fixture){
        .actors =
            test_format("<CActorSound id='S' Sound='S'><On Terms='UnitBirth.Qux' Send='Create'/>"
                        "<On Terms='SoundDone; SoundIsFinalSound' Send='Create D'/>%s"
                        "</CActorSound><CActorSound id='D' Sound='D'/>",
                        events),
        .sounds = test_format("<CSound id='S'>%s</CSound>", sound)}));
}

static const voice *first_voice(const test_game *game) {
    assert_true(stage_show(game->actors)->voices.count > 0);
    return stage_show(game->actors)->voices.items;
}

static void check_lasts(test_game *game, uint32_t frames) {
    cast_pass(game, frames - 1);
    assert_string_equal(cast_heard(game), "S");
    cast_pass(game, 3);
    assert_string_equal(cast_heard(game), "D");
    game_close(game);
}

static void a_sound_lasts_as_its_file_does_at_its_pitch(void **state) {
    (void)state;
    test_game *game = open_with_sound("<AssetArray File='half.WAV'/><Mode value='3DWorld'/>"
                                      "<Volume value='-20,-20'/><Pitch value='-12,-12'/>",
                                      "");
    const voice *heard = first_voice(game);
    assert_float_equal(heard->volume, 0.1, 0.001);
    assert_float_equal(heard->pitch, 0.5, 0.001);
    assert_true(heard->has_place && !heard->loops);
    assert_float_equal(heard->position.y, 12, 0.01);
    check_lasts(game, 20);
    check_lasts(open_with_sound("<AssetArray File='Absent.ogg'/>", ""), 20);
    check_lasts(open_with_sound("<AssetArray File='Half.wav'/><LoopCount value='2'/>", ""), 30);
}

static void a_sound_with_no_asset_is_done_at_once(void **state) {
    (void)state;
    test_game *game = open_with_sound("", "");
    cast_pass(game, 1);
    assert_string_equal(cast_heard(game), "D");
    game_close(game);
}

static void duplicates_are_limited_and_variations_taken_in_turn(void **state) {
    (void)state;
    test_game *game = open_with_sound(
        "<AssetArrayTemplate File='VO\\^TemplateParam2^.ogg'/><AssetArray File='One.wav'/>"
        "<AssetArray TemplateParam='x;Two'/><Select value='Sequential'/><Mode value='2D'/>"
        "<LoopCount value='-1'/><DupeMuteCount value='3'/>",
        "");
    game_send(game, "spawn Qux 1 16 16 40");
    cast_pass(game, 100);
    assert_string_equal(cast_heard(game), "SSS");
    const voice *heard = first_voice(game);
    assert_true(heard->loops && !heard->has_place && heard[0].number != heard[1].number);
    assert_string_equal(heard[0].path, "One.wav");
    assert_string_equal(heard[1].path, "VO\\Two.ogg");
    game_close(game);
}

static void a_volume_follows_its_curve(void **state) {
    (void)state;
    test_game *game = open_with_sound(
        "<AssetArray File='Half.wav'/><LoopCount value='-1'/>",
        "<On Terms='ActorCreation' Send='SoundSetVolume Logarithmic 0@0,-40@1000'/>");
    cast_pass(game, 10);
    assert_float_equal(first_voice(game)->volume, 0.1, 0.001);
    cast_pass(game, 30);
    assert_float_equal(first_voice(game)->volume, 0.01, 0.0001);
    game_close(game);
}

static bytes ogg_of_two_seconds(void) {
    static const uint8_t file[] = {'O',  'g',      'g',        'S', [26] = 1, 16,  1,
                                   'v',  'o',      'r',        'b', 'i',      's', [39] = 1,
                                   0x40, 0x1F,     [44] = 'O', 'g', 'g',      'S', [50] = 0x80,
                                   0x3E, [70] = 1, 1,          0};
    return (bytes){file, sizeof file};
}

static void a_length_is_read_from_the_header_and_survives_damage(void **state) {
    (void)state;
    const bytes files[] = {silent_wav(5), ogg_of_two_seconds()};
    const float lengths[] = {5, 2000};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_float_equal(sound_length_ms(files[i]), lengths[i], 0.01);
        for (size_t at = 0; at < files[i].size; at++) {
            assert_true(sound_length_ms((bytes){files[i].data, at}) < lengths[i]);
            uint8_t *flipped = arena_copy(test_memory(), files[i].data, files[i].size);
            flipped[at] ^= 0xFF;
            assert_true(sound_length_ms((bytes){flipped, files[i].size}) >= 0);
        }
    }
}

static void a_template_that_fills_to_too_long_a_path_names_no_file(void **state UNUSED) {
    test_game *game = open_with_sound(
        test_format("<AssetArrayTemplate File='^TemplateParam1^^TemplateParam1^.ogg'/><AssetArray "
                    "TemplateParam='%0*d'/>",
                    LIMIT_PATH_BYTES / 2, 0),
        "");
    cast_pass(game, 1);
    assert_string_equal(cast_heard(game), "D");
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_lasts_as_its_file_does_at_its_pitch),
        cmocka_unit_test(a_sound_with_no_asset_is_done_at_once),
        cmocka_unit_test(duplicates_are_limited_and_variations_taken_in_turn),
        cmocka_unit_test(a_volume_follows_its_curve),
        cmocka_unit_test(a_length_is_read_from_the_header_and_survives_damage),
        cmocka_unit_test(a_template_that_fills_to_too_long_a_path_names_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
