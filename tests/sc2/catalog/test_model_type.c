#include "sc2/catalog/data_fixture.h"
#include "sc2/catalog/resolve.h"

static const char base[] =
    "<CModel id='HutLow' Model='Low.m3' ScaleMin='3'/>"
    "<CModel id='Hut' Model='Hut.m3' LowQualityModel='HutLow' VariationCount='3' Radius='2'"
    "        Occlusion='Hide' SelectionLayer='2' Tipability='0.5' TipabilityRollMax='20'>"
    "<RequiredAnims value='A.m3a'/><RequiredAnims value='B.m3a'/><OptionalAnims value='C.m3a'/>"
    "<RequiredAnimsEx FilePath='D.m3a'><Flags index='Override' value='1'/></RequiredAnimsEx>"
    "<AnimAliases Anim='Stand,Work' Alias='Stand'/>"
    "<Events><Anim value='Walk,00'/><Type value='Footprint'/><Time value='0.25'/>"
    "        <Attachment value='Ref_Foot'/><Payload value='Mud'/></Events>"
    "<Variations Number='2' Probability='3' Radius='5'/><Variations Probability='0'/>"
    "<TextureDeclares Prefix='hut_'><Adaptions TriggerOnSubstring='_diff' Slot='main'/>"
    "</TextureDeclares><TextureInfos Slot='main' Expression='RequireAll wet'/></CModel>";

static appearance hut(const char *map_records, thaw_quality quality) {
    const char *folder = scratch_folder();
    put_catalog(folder, "Mods/Core.SC2Mod", "ModelData.xml", base);
    put_catalog(folder, "Hut.SC2Map", "ModelData.xml", map_records);
    put_catalog(folder, "Hut.SC2Map", "ActorData.xml", "<CActorDoodad id='Hut' Model='Hut'/>");
    const catalog_decoder decoder =
        test_decoder(open_data((thaw_data_desc){.folders = &folder,
                                                .folder_count = 1,
                                                .quality = quality,
                                                .map = test_format("%s/Hut.SC2Map", folder)}));
    appearance look;
    assert_ok(resolve_doodad(&decoder, "Hut", &look), decoder.error);
    assert_string_equal(finding_codes(decoder.findings), "");
    return look;
}

static void every_setting_of_a_model_is_shown(void **state) {
    (void)state;
    const appearance look = hut("<CModel id='Hut'><RequiredAnims index='0' removed='1'/>"
                                "<Events index='0' Time='0.5'/></CModel>",
                                THAW_QUALITY_HIGH);
    char *text = json_take_text(appearance_json(&look), NULL);
    const char *expected[] = {
        "\"probabilities\":[1,0,3]",
        "\"low_quality_model\":\"HutLow\"",
        "\"radius\":2.0,\"visual_radius\":2.0",
        "\"selection_layer\":2,\"occlusion\":\"Hide\"",
        "\"animation_aliases\":[{\"animation\":\"Stand,Work\",\"alias\":\"Stand\"}]",
        "\"type\":\"Footprint\",\"time\":0.5,\"payload\":\"Mud\",\"attachment\":\"Ref_Foot\"",
        "\"optional_anims\":[\"C.m3a\"],\"required_anims\":[\"B.m3a\"]",
        "\"required_anims_ex\":[{\"path\":\"D.m3a\",\"overrides\":true}]",
        "\"tipability\":0.5",
        "\"tip_roll_max\":20.0",
        "\"adaptions\":[{\"substring\":\"_diff\",\"slot\":\"main\"",
        "\"expression\":\"RequireAll wet\",\"probability\":1",
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_contains(text, expected[i]);
    }
    thaw_text_free(text);
}

static void variations_are_chosen_by_their_probabilities(void **state) {
    (void)state;
    const appearance look = hut("", THAW_QUALITY_HIGH);
    uint32_t chosen[3] = {0};
    for (uint64_t random = 0; random < 400; random++) {
        chosen[model_choose_variation(&look.settings, 3, random)]++;
    }
    assert_memory_equal(chosen, ((uint32_t[]){100, 0, 300}), sizeof chosen);
    assert_float_equal(model_variation_of(&look.settings, 2).radius, 5, 0);
    assert_float_equal(model_variation_of(&look.settings, 0).radius, 2, 0);
}

static void low_quality_takes_the_other_model_where_there_is_one(void **state) {
    (void)state;
    const appearance low = hut("", THAW_QUALITY_LOW);
    assert_string_equal(low.model, "HutLow");
    assert_string_equal(appearance_file(&low, 2), "Low.m3");
    assert_float_equal(low.settings.scale_min[2], 3, 0);
    const appearance same = hut("<CModel id='Hut' LowQualityModel='Absent'/>", THAW_QUALITY_LOW);
    assert_string_equal(appearance_file(&same, 2), "Hut_02.m3");
}

static void the_command_shows_the_settings_at_either_quality(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    put_catalog(folder, "Mods/Core.SC2Mod", "ModelData.xml", base);
    put_catalog(folder, "Mods/Core.SC2Mod", "ActorData.xml",
                "<CActorDoodad id='Hut' Model='Hut'/>");
    const char *high = run_thaw(NULL, "data", "resolve", "Hut", "--data", folder).out;
    assert_contains(high, "Hut: actor=Hut model=Hut path=Hut.m3\n");
    assert_contains(high, "probabilities         1, 0, 3\n");
    assert_contains(high, "required_anims_ex     path=D.m3a overrides=yes\n");
    assert_contains(run_thaw(NULL, "data", "resolve", "Hut", "--data", folder, "--quality=low").out,
                    "model=HutLow path=Low.m3\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_of_a_model_is_shown),
        cmocka_unit_test(variations_are_chosen_by_their_probabilities),
        cmocka_unit_test(the_command_shows_the_settings_at_either_quality),
        cmocka_unit_test(low_quality_takes_the_other_model_where_there_is_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
