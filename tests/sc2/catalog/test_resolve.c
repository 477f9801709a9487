#include "base/limits.h"
#include "sc2/catalog/actor_events.h"
#include "sc2/catalog/data_fixture.h"
#include "sc2/catalog/resolve.h"

static const char base_actors[] =
    "<CActorModel default='1' Model='##id##'/>"
    "<CActorUnit default='1' id='Generic'><?token id='unitName'?><Model value='##unitName##'/>"
    "<On Terms='UnitBirth.##unitName##' Send='Create Sound'/>"
    "<On Terms='UnitBirth.##unitName##' Send='Create'/></CActorUnit>"
    "<CActorUnit id='OldHand' parent='Generic' unitName='Hand'/>";

static catalog_decoder with_map(const char *records) {
    return test_decoder(two_layers("ActorData.xml", base_actors, records));
}

static appearance unit(const catalog_decoder *decoder, const char *id) {
    appearance look;
    assert_ok(resolve_unit(decoder, id, &look), decoder->error);
    return look;
}

static appearance doodad(const catalog_decoder *decoder, const char *id) {
    appearance look;
    assert_ok(resolve_doodad(decoder, id, &look), decoder->error);
    return look;
}

static void birth_leads_to_actor_model_and_files(void **state) {
    (void)state;
    const catalog_decoder decoder = with_map(
        "<CUnit id='Bug'/><CUnit id='BugDug'/>"
        "<CActorSound id='Noise'><On Terms='UnitBirth.Bug' Send='Create'/></CActorSound>"
        "<CActorUnit id='Preview'><On Terms='UnitBirth.Bug.EditorPlaced' "
        "Send='Create'/></CActorUnit>"
        "<CActorUnit id='Shell' parent='Generic' unitName='Bug' Scale='2' WalkAnimMoveSpeed='3'>"
        "<On Terms=' UnitBirth.BugDug ' Send='Create'/></CActorUnit>"
        "<CModel id='Bug' Model='Art\\B.m3' VariationCount='2' ScaleMax='1,2,3' AnimSpeed='0.5'/>");
    const appearance look = unit(&decoder, "BugDug");
    assert_string_equal(look.actor, "Shell");
    assert_string_equal(look.model, "Bug");
    assert_string_equal(look.path, "Art\\B.m3");
    assert_string_equal(appearance_file(&look, 3), "Art\\B_01.m3");
    assert_true(look.known && !look.guessed);
    assert_true(look.scale[2] == 2 && look.settings.scale_max[2] == 3 &&
                look.settings.scale_min[2] == 1);
    assert_true(look.settings.walk_speed == 3 && look.settings.animation_speed == 0.5F);
    assert_string_equal(unit(&decoder, "Bug").actor, "Shell");
}

static void explicit_actor_and_later_layer_win(void **state) {
    (void)state;
    const catalog_decoder decoder =
        with_map("<CActorUnit id='NewHand' parent='Generic' unitName='Hand'/>"
                 "<CActorUnit id='Born' parent='Generic' unitName='Named'/>"
                 "<CUnit id='Named' Actor='OldHand'/>");
    assert_string_equal(unit(&decoder, "Hand").actor, "NewHand");
    assert_string_equal(unit(&decoder, "Named").actor, "OldHand");
}

static void macros_add_events_and_remove_drops_them(void **state) {
    (void)state;
    const catalog_decoder decoder =
        with_map("<CActorEventMacro id='M' Macros='M'><On Terms='UnitBirth.ByMacro' Send='Create'/>"
                 "<On Terms='A; B' Send='Go'/></CActorEventMacro>"
                 "<CActorUnit id='OldHand' Macros='M'/>"
                 "<CActorUnit id='OldHand'><Remove Terms='UnitBirth.Hand' Send='Create'/>"
                 "<Remove Terms='A;B'/><On Terms='A;B' Send='Again'/></CActorUnit>");
    assert_string_equal(unit(&decoder, "ByMacro").actor, "OldHand");
    assert_null(unit(&decoder, "Hand").actor);

    catalog_reader in = {0};
    const actor_event_list events = actor_events_read(
        &in, catalog_find(catalog_load(decoder.data, "Actor", NULL), "OldHand"), NULL);
    assert_int_equal(events.count, 3);
    assert_string_equal(events.items[1].send, "Create Sound");
    assert_string_equal(events.items[2].send, "Again");
    assert_true(catalog_reader_close(&in));
}

static void a_guess_comes_last_and_is_flagged(void **state) {
    (void)state;
    const catalog_decoder decoder = with_map("<CUnit id='Hand' Race='Zerg' Speed='1'/>");
    const appearance look = unit(&decoder, "Hand");
    assert_string_equal(look.actor, "OldHand");
    assert_string_equal(look.path, "Assets\\Units\\Zerg\\Hand\\Hand.m3");
    assert_true(look.guessed);
}

static void a_guess_finds_the_files_that_a_map_brings(void **state) {
    (void)state;
    const char *map = scratch_folder();
    put_text(map, "Base.SC2Assets/Assets/Doodads/Slab/Slab_00.m3", "");
    put_text(map, "Base.SC2Assets/Assets/Doodads/Slab/Slab_01.m3", "");
    const catalog_decoder decoder = test_decoder(open_data((thaw_data_desc){.map = map}));
    const appearance look = doodad(&decoder, "Slab");
    assert_true(look.guessed && !look.known);
    assert_int_equal(look.variations.count, 2);
    assert_true(vfs_has(data_assets(decoder.data), appearance_file(&look, 1)));
}

static void doodads_have_a_footprint_and_a_role(void **state) {
    (void)state;
    const catalog_decoder decoder =
        with_map("<CActorDoodad id='BigRock' Footprint='F' Radius='2'/>"
                 "<CModel id='BigRock' Model='r.m3'/><CActorSound id='Hum'/>"
                 "<CActorDoodad id='Gale' EditorModel='WeatherHelper'/>");
    const appearance rock = doodad(&decoder, "BigRock");
    assert_string_equal(appearance_file(&rock, 5), "r.m3");
    assert_string_equal(rock.footprint, "F");
    assert_true(rock.radius == 2 && rock.role == ROLE_ROCK);
    assert_int_equal(doodad(&decoder, "Gale").role, ROLE_INVISIBLE);
    const appearance hum = doodad(&decoder, "Hum");
    assert_true(hum.role == ROLE_INVISIBLE && !hum.path && !hum.guessed);
}

static void only_so_many_variations_are_looked_for(void **state UNUSED) {
    const char *map = scratch_folder();
    for (int i = 0; i <= LIMIT_VARIATIONS; i++) {
        put_text(map, test_format("Base.SC2Assets/Assets/Doodads/Slab/Slab_%02d.m3", i), "");
    }
    const catalog_decoder decoder = test_decoder(open_data((thaw_data_desc){.map = map}));
    assert_int_equal(doodad(&decoder, "Slab").variations.count, LIMIT_VARIATIONS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(birth_leads_to_actor_model_and_files),
        cmocka_unit_test(explicit_actor_and_later_layer_win),
        cmocka_unit_test(macros_add_events_and_remove_drops_them),
        cmocka_unit_test(a_guess_comes_last_and_is_flagged),
        cmocka_unit_test(a_guess_finds_the_files_that_a_map_brings),
        cmocka_unit_test(doodads_have_a_footprint_and_a_role),
        cmocka_unit_test(only_so_many_variations_are_looked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
