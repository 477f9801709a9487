#include "sc2/catalog/classes.h"
#include "sc2/catalog/data_fixture.h"

#define assert_unit(id, path, expected)                                                            \
    assert_string_equal(get_value(data, "Unit", id, path), expected)

static const thaw_data *units(const char *base_records, const char *map_records) {
    return two_layers("UnitData.xml", base_records, map_records);
}

static thaw_error refusal(const thaw_data *data, const char *id, const char *path) {
    thaw_error error;
    assert_null(thaw_data_get_json(data, "Unit", id, path, &error));
    return error;
}

static void later_record_edits_field_by_field(void **state) {
    (void)state;
    const thaw_data *data =
        units("<CUnit id='P' Sight='9'/>"
              "<CUnit id='A' parent='P'><LifeMax value='90'/><Speed value='2'/></CUnit>",
              "<CUnit id='A'><lifemax value='1'/><LifeMax value='70'/></CUnit>");
    assert_unit("A", NULL, "{'Sight':'9','LifeMax':'70','Speed':'2'}");
    assert_unit("A", "LIFEMAX", "70");
    assert_unit("A", "Height", "(unset)");
    assert_contains(refusal(data, "a", "Speed").message, "did you mean \"A\"");
}

static void record_beats_parent_beats_class_default(void **state) {
    (void)state;
    const thaw_data *data = two_layers("ActorData.xml",
                                       "<CActorMissile id='M' parent='P' E='own'/>"
                                       "<CActorUnit default='1' id='P' D='parent' E='parent'/>"
                                       "<CActorUnit default='1' C='unit' D='unit'/>"
                                       "<CActorModel default='1' B='model' C='model'/>"
                                       "<CActorSound default='1' A='sound'/>"
                                       "<CActorUnit defaul='1' A='typo'/>",
                                       "<CActor default='1' A='actor' B='actor'/>");
    assert_string_equal(get_value(data, "Actor", "M", NULL),
                        "{'A':'actor','B':'model','C':'unit','D':'parent','E':'own'}");
    const catalog *actors = catalog_load(data, "actor", NULL);
    assert_int_equal(catalog_count(actors), 2);
    assert_true(catalog_find(actors, "P")->is_template);
    assert_false(catalog_find(actors, "M")->is_template);
}

static void parents_may_be_missing_or_circular(void **state) {
    (void)state;
    const thaw_data *data = units("<CUnit default='1' X='0'/><CUnit id='A' parent='B' Y='1'/>"
                                  "<CUnit id='B' parent='A' Z='2'/><CUnit id='C' parent='No'/>",
                                  NULL);
    assert_unit("A", NULL, "{'X':'0','Z':'2','Y':'1'}");
    assert_unit("C", NULL, "{'X':'0'}");
}

static void attribute_and_element_are_one_field(void **state) {
    (void)state;
    const thaw_data *data =
        units("<CUnit id='A'><Info index='Train1' Time='25' Value='3'><Button Face='F' "
              "State='S'/></Info></CUnit>",
              "<CUnit id='A'><Info index='train1'><Time value='18'/><Button><State "
              "value='T'/></Button></Info></CUnit>");
    assert_unit("A", "Info[Train1]", "{'Time':'18','Value':'3','Button':{'Face':'F','State':'T'}}");
    assert_unit("A", "Info[Train1].Button.Face", "F");
    assert_unit("A", "Info[Train2].Time", "(unset)");
}

static void arrays_append_and_indices_address(void **state) {
    (void)state;
    const thaw_data *data =
        units("<CUnit id='A'><WeaponArray Link='a' Turret='t'/><WeaponArray Link='b'/>"
              "<Flags index='Light' value='1'/><Flags index='Hero' value='1'/></CUnit>",
              "<CUnit id='A'><WeaponArray Link='c'/><WeaponArray index='0' Link='x'/>"
              "<WeaponArray index='3' Link='d'/><WeaponArray index='5' Link='f'/>"
              "<Flags index='Light' value='0'/><Flags index='Hero' removed='1'/></CUnit>");
    assert_unit("A", "WeaponArray",
                "[{'Link':'x','Turret':'t'},{'Link':'b'},{'Link':'c'},{'Link':'d'},null,"
                "{'Link':'f'}]");
    assert_unit("A", "WeaponArray[6]", "(unset)");
    assert_unit("A", "Flags", "{'Light':'0'}");
}

static void removal_leaves_a_hole_until_the_record_ends(void **state) {
    (void)state;
    const thaw_data *data =
        units("<CUnit id='A'><LArray value='a'/><LArray value='b'/><LArray value='c'/></CUnit>"
              "<CUnit id='Two' parent='A'><LArray index='1' removed='1'/>"
              "<LArray index='2' removed='1'/><LArray index='9' removed='1'/></CUnit>"
              "<CUnit id='Morph' parent='A'><LArray index='1' removed='1'/>"
              "<LArray value='there'/></CUnit>",
              "<CUnit id='Back' parent='Morph'><LArray index='2' value='back'/></CUnit>"
              "<CUnit id='Refill' parent='A'><LArray index='0' removed='1'/>"
              "<LArray index='0' value='new'/></CUnit>");
    assert_unit("Two", "LArray", "['a']");
    assert_unit("Morph", "LArray", "['a','c','there']");
    assert_unit("Back", "LArray", "['a','c','back']");
    assert_unit("Refill", "LArray", "['new','b','c']");
}

static void nested_holes_close_when_the_record_ends_too(void **state) {
    (void)state;
    const thaw_data *data =
        units("<CUnit id='A'><Card><B value='a'/><B value='b'/><B value='c'/></Card></CUnit>",
              "<CUnit id='A'><Card index='0'><B index='0' removed='1'/></Card>"
              "<Card index='0'><B index='1' value='x'/></Card></CUnit>"
              "<CUnit id='A'><Card index='0'><B index='1' value='y'/></Card></CUnit>");
    assert_unit("A", "Card[0].B", "['x','y']");
}

static void a_layer_can_remove_a_record(void **state) {
    (void)state;
    const thaw_data *data = units("<CUnit id='A' X='1'/><CUnit id='B' X='1'/>",
                                  "<CUnit id='A' removed='1'/><CUnit id='B' removed='1'/>"
                                  "<CUnit id='B' Y='2'/>");
    assert_int_equal(refusal(data, "A", "X").code, THAW_ERROR_NOT_FOUND);
    assert_unit("B", NULL, "{'Y':'2'}");
}

static void tokens_come_from_the_record_that_is_asked(void **state) {
    (void)state;
    const thaw_data *data =
        units("<CUnit default='1' id='Base'><?token id=\"Race\" value=\"None\"?><?token id='Sub'?>"
              "<?token id = 'model' type='CModelLink' value='##id##'?>"
              "<Path value='##Race####Sub##/##id##/##other###'/><Model value='##model##Death'/>"
              "</CUnit>"
              "<CUnit default='1' id='Mid' parent='Base'><?token id='Race' value='Terran'?></CUnit>"
              "<CUnit id='A' parent='Mid'/><CUnit id='B' parent='Mid' Sub='2' model='X'/>"
              "<CUnit id='Loop' parent='Base' Race='##Sub##' Sub='##Race##'/>",
              "<CUnit id='B' Race='Zerg'/>");
    assert_unit("A", "Path", "Terran/A/##other###");
    assert_unit("A", "Model", "ADeath");
    assert_unit("B", "Path", "Zerg2/B/##other###");
    assert_unit("B", "Model", "XDeath");
    assert_unit("Loop", "Path", "None/Loop/##other###");
}

static void constants_fill_values_and_rename_indices(void **state) {
    (void)state;
    const thaw_data *data =
        units("<const id='$Death' value='Play ##id##'/><const id='$Self' value='$Self'/>"
              "<const id='Ground' path='CUnit.Collide.index' value='Land2'/>"
              "<CUnit id='A'><Collide index='Ground' value='1'/><Plane index='Ground' value='1'/>"
              "</CUnit>",
              "<CUnit id='A' Send='$Death 0 $DeathX $Self $'><Collide index='Land2' value='0'/>"
              "</CUnit>");
    assert_unit("A", "Send", "Play A 0 $DeathX $Self $");
    assert_unit("A", "Collide[Ground]", "0");
    assert_unit("A", "Plane[Land2]", "(unset)");
}

static void struct_defaults_lie_under_each_use(void **state) {
    (void)state;
    const thaw_data *data =
        two_layers("AbilData.xml", "<SCost><Cooldown Link='Abil/##id##'/></SCost>",
                   "<CAbil id='A'><Cost><Cooldown TimeUse='1'/></Cost></CAbil>");
    assert_string_equal(get_value(data, "Abil", "A", "Cost[0].Cooldown"),
                        "{'Link':'Abil/A','TimeUse':'1'}");
}

static void a_class_picks_its_catalog(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"CRequirement", "Requirement"},   {"CRequirementAnd", "RequirementNode"},
        {"CCliffDoodad", "TerrainObject"}, {"CCliffMesh", "CliffMesh"},
        {"CActorSupport", "ActorSupport"}, {"CActorSound", "Actor"},
        {"CSoundtrack", "Soundtrack"},     {"CGameUI", "GameUI"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_string_equal(catalog_kind_name(catalog_kind_of_class(span_of(pairs[i][0]))),
                            pairs[i][1]);
    }
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        const char *root = test_format("C%s", catalog_kind_name(kind));
        assert_int_equal(catalog_kind_of_class(span_of(root)), kind);
        assert_int_equal(catalog_base_class(span_of(root)).size, 0);
    }
}

static void every_edit_keeps_its_file_and_line(void **state) {
    (void)state;
    const thaw_data *data = units("<CUnit id='A'>\n<LifeMax value='1'/></CUnit>",
                                  "\n\n<CUnit id='A'>\n<LifeMax value='2'/></CUnit>");
    catalog_reader in = {0};
    const catalog_record *record = catalog_find(catalog_load(data, "Unit", NULL), "A");
    const catalog_node *life = catalog_member(catalog_read(&in, record), "LifeMax");
    assert_int_equal(life->steps.count, 2);
    assert_contains(catalog_place(life).file, "Test.SC2Map/Base.SC2Data/GameData/UnitData.xml");
    assert_int_equal(catalog_place(life).line, 5);
    assert_int_equal(catalog_record_layer(record)->origin, LAYER_MAP);
    assert_true(catalog_reader_close(&in));
}

static void limits_and_mistakes_are_refused_by_place(void **state) {
    (void)state;
    const char *records = "<CUnit id='A'>\n<X index='99999999' value='1'/></CUnit>"
                          "<CUnit id='Wide' V='##t0##' t9='x'";
    for (int i = 0; i < 9; i++) {
        const char *use = test_format("##t%d##", i + 1);
        records = test_format("%s t%d='%s%s%s%s%s'", records, i, use, use, use, use, use);
    }
    records = test_format("%s/>", records);
    for (int i = 0; i < 70; i++) {
        records = test_format("%s<CUnit id='P%d' parent='P%d'/>", records, i, i + 1);
    }
    const thaw_data *data = units(records, NULL);
    assert_int_equal(refusal(data, "A", "X[0]").line, 3);
    assert_int_equal(refusal(data, "Wide", "V").code, THAW_ERROR_LIMIT);
    assert_int_equal(refusal(data, "P0", "V").code, THAW_ERROR_LIMIT);
    assert_unit("P20", "V", "(unset)");
    static const char *const bad_paths[] = {"", "A.", "A[", "A[]", "A[0]B", "[0]", "A]"};
    for (size_t i = 0; i < COUNT_OF(bad_paths); i++) {
        assert_int_equal(refusal(data, "P20", bad_paths[i]).code, THAW_ERROR_ARGUMENT);
    }
    const thaw_error broken = refusal(units("", "\n<CUnit id='A'>\n"), "A", "X");
    assert_contains(broken.file, "Test.SC2Map");
    assert_int_equal(broken.line, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(later_record_edits_field_by_field),
        cmocka_unit_test(record_beats_parent_beats_class_default),
        cmocka_unit_test(parents_may_be_missing_or_circular),
        cmocka_unit_test(attribute_and_element_are_one_field),
        cmocka_unit_test(arrays_append_and_indices_address),
        cmocka_unit_test(removal_leaves_a_hole_until_the_record_ends),
        cmocka_unit_test(nested_holes_close_when_the_record_ends_too),
        cmocka_unit_test(a_layer_can_remove_a_record),
        cmocka_unit_test(tokens_come_from_the_record_that_is_asked),
        cmocka_unit_test(constants_fill_values_and_rename_indices),
        cmocka_unit_test(struct_defaults_lie_under_each_use),
        cmocka_unit_test(a_class_picks_its_catalog),
        cmocka_unit_test(every_edit_keeps_its_file_and_line),
        cmocka_unit_test(limits_and_mistakes_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
