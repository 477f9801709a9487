#include "sc2/catalog/data_fixture.h"
#include "sc2/catalog/unit_type.h"

typedef struct sample {
    fixed speed, range[2];
    float scale[3], tint[4];
    int32_t cost, mode, kept;
    bool on;
    const char *text, *link;
    uint32_t flags;
    text_list links;
    int32_t card_sum;
} sample;

static const char *const letters[] = {"A", "B", "C", NULL};

static bool add_card(const catalog_decoder *decoder, const catalog_node *element, void *owner) {
    static const catalog_field fields[] = {CATALOG_FIELD(sample, "Row", cost, CATALOG_INT)};
    sample card = {0};
    const bool decoded = catalog_decode_node(decoder, element, CATALOG_TABLE(fields), &card);
    ((sample *)owner)->card_sum += card.cost;
    return decoded;
}

static const catalog_field sample_fields[] = {
    CATALOG_FIELD(sample, "Speed", speed, CATALOG_FIXED),
    CATALOG_FIELD(sample, "Range", range, CATALOG_FIXED),
    CATALOG_FIELD(sample, "Scale", scale, CATALOG_FLOAT),
    CATALOG_FIELD(sample, "Tint", tint, CATALOG_COLOR),
    CATALOG_FIELD(sample, "Cost[Minerals]", cost, CATALOG_INT),
    CATALOG_FIELD(sample, "Mode", mode, CATALOG_ENUM, .names = letters),
    CATALOG_FIELD(sample, "Kept", kept, CATALOG_INT),
    CATALOG_FIELD(sample, "On", on, CATALOG_BOOL),
    CATALOG_FIELD(sample, "Text", text, CATALOG_TEXT),
    CATALOG_FIELD(sample, "Link", link, CATALOG_LINK),
    CATALOG_FIELD(sample, "Inner.Flags", flags, CATALOG_FLAGS, .names = letters),
    CATALOG_FIELD(sample, "Links", links, CATALOG_LIST, .item = "To"),
    CATALOG_NESTED("Cards", add_card),
};

static void each_type_is_one_line(void **state) {
    (void)state;
    const catalog_decoder decoder = test_decoder(two_layers(
        "UnitData.xml",
        "<CUnit id='A' Speed='2.9531' Range='0.1, -1' Scale='0.5' Tint='51,255,0,102' Mode='c' "
        "On='1' Text='##id##' Link='x'><Cost index='Minerals' value='50'/><Links To='p'/>"
        "<Links To=''/><Inner><Flags index='A' value='1'/><Flags index='C' value='1'/></Inner>"
        "<Cards Row='1'/></CUnit>",
        "<CUnit id='A' Link=''><Links To='q'/><Cards Row='2'/>\n<Kept value='many'/>"
        "<Inner><Flags index='A' value='0'/></Inner></CUnit>"));
    sample got = {.kept = 7, .flags = 2};
    assert_ok(catalog_decode(&decoder, "Unit", "A", CATALOG_TABLE(sample_fields), &got, NULL),
              decoder.error);
    assert_int_equal(got.speed, 12096);
    assert_memory_equal(got.range, ((fixed[]){410, -FIXED_ONE}), sizeof got.range);
    assert_memory_equal(got.scale, ((float[]){0.5F, 0.5F, 0.5F}), sizeof got.scale);
    assert_memory_equal(got.tint, ((float[]){1, 0, 0.4F, 0.2F}), sizeof got.tint);
    assert_int_equal(got.cost, 50);
    assert_int_equal(got.mode, 2);
    assert_true(got.on);
    assert_string_equal(got.text, "A");
    assert_null(got.link);
    assert_int_equal(got.flags, 2 | 4);
    assert_int_equal(got.links.count, 2);
    assert_string_equal(got.links.items[1], "q");
    assert_int_equal(got.card_sum, 3);

    assert_int_equal(got.kept, 7);
    assert_string_equal(finding_codes(decoder.findings), "bad-catalog-value ");
    assert_int_equal(thaw_findings_get(decoder.findings, 0)->line, 3);
}

/* "left,bottom" and then the rows from the top, each cell as its bits. */
static const char *picture(const footprint_mask *mask) {
    const char *text = test_format("%d,%d", mask->left, mask->bottom);
    for (int32_t y = mask->height - 1; y >= 0; y--) {
        for (int32_t x = 0; x < mask->width; x++) {
            text = test_format("%s%s%d", text, x ? "" : " ", mask->cells[y * mask->width + x]);
        }
    }
    return text;
}

static footprint load_footprint(const catalog_decoder *decoder, const char *id) {
    footprint shape;
    assert_ok(footprint_load(decoder, id, &shape), decoder->error);
    return shape;
}

static void footprints_become_masks_that_turn(void **state) {
    (void)state;
    const catalog_decoder decoder = test_decoder(two_layers(
        "FootprintData.xml",
        "<CFootprint default='1'><Layers index='Place' Area='-1,-1,1,1'><Sets Character='x'>"
        "<Positive index='GroundNoSpawn' value='1'/><Positive index='NoBuild' value='1'/></Sets>"
        "</Layers></CFootprint>",
        "<CFootprint id='L'><Layers index='Check' Area='-9,-9,9,9'><Rows value='x'/></Layers>"
        "<Layers index='Place' Area='-1,-1,2,1'><Sets Character='o'><Positive index='NoBuild' "
        "value='1'/></Sets><Rows value='o'/><Rows value='xx.x'/></Layers></CFootprint>"
        "<CFootprint id='Half'><Layers index='Pathing' Area='-2,0,2,2'><Sets Character='p'>"
        "<Positive index='GroundNoSpawn' value='1'/></Sets><Rows value='.p'/></Layers></CFootprint>"
        "<CFootprint id='Huge'><Layers index='Place' Area='-2000000000,0,2000000000,1'>"
        "<Rows value='x'/></Layers></CFootprint>"));
    const footprint shape = load_footprint(&decoder, "L");
    assert_string_equal(picture(footprint_turned(&shape, FIXED_HALF)), "-1,-1 200 330");
    assert_string_equal(picture(footprint_turned(&shape, 6434)), "-1,-1 00 03 23");
    assert_string_equal(picture(footprint_turned(&shape, fixed_from_int(3))), "-1,-1 033 002");
    assert_string_equal(picture(footprint_turned(&shape, -6434)), "-1,-1 32 30 00");
    const footprint half = load_footprint(&decoder, "Half");
    assert_string_equal(picture(&half.turns[0]), "-1,0 01");
    assert_string_equal(picture(&half.turns[1]), "0,-1 1 0");
    assert_int_equal(load_footprint(&decoder, "Unknown").turns[1].width, 0);
    assert_string_equal(finding_codes(decoder.findings), "");
    assert_int_equal(load_footprint(&decoder, "Huge").turns[0].width, 0);
    assert_string_equal(finding_codes(decoder.findings), "bad-catalog-value ");
}

static unit_type load_unit(const catalog_decoder *decoder, const char *id) {
    unit_type type;
    assert_ok(unit_type_load(decoder, id, &type), decoder->error);
    return type;
}

static void unit_types_follow_their_links(void **state) {
    (void)state;
    const catalog_decoder decoder = test_decoder(two_layers(
        "UnitData.xml", "",
        "<CMover id='Wings' PathMode='Flying'/>"
        "<CUnit id='Kite' Mover='Wings' Speed='3' Radius='0.75'><AbilArray Link='move'/></CUnit>"
        "<CUnit id='Hall'><Attributes index='Structure' value='1'/></CUnit>"
        "<CUnit id='Ore' parent='Hall' ResourceState='Harvestable'/>"
        "<CUnit id='Fence'><FlagArray index='Unselectable' value='1'/></CUnit>"));
    const unit_type kite = load_unit(&decoder, "Kite");
    assert_true(kite.known && kite.is_selectable && !kite.is_structure);
    assert_int_equal(kite.plane, PLANE_AIR);
    assert_int_equal(kite.radius, FIXED_ONE * 3 / 4);
    assert_string_equal(kite.abilities.items[0], "move");
    assert_int_equal(kite.role, ROLE_FLYER);
    assert_int_equal(load_unit(&decoder, "Hall").role, ROLE_BUILDING);
    assert_int_equal(load_unit(&decoder, "Ore").role, ROLE_RESOURCE);
    assert_false(load_unit(&decoder, "Fence").is_selectable);

    const unit_type rocks = load_unit(&decoder, "DestructibleRockEx12x4Vertical");
    assert_false(rocks.known || rocks.is_selectable);
    assert_int_equal(rocks.role, ROLE_ROCK);
    assert_string_equal(picture(&rocks.footprint.turns[0]), "-1,-2 33 33 33 33");
    assert_true(load_unit(&decoder, "Stranger").speed > 0);
}

static void roles_are_guessed_from_whole_words(void **state) {
    (void)state;
    assert_int_equal(role_guess_doodad("Aiur_Trees_Log"), ROLE_TREE);
    assert_int_equal(role_guess_doodad("Streetlight"), ROLE_PROP);
    assert_int_equal(role_guess_doodad("RocketPad"), ROLE_PROP);
    assert_int_equal(role_guess_doodad("RockDustLarge"), ROLE_INVISIBLE);
    assert_int_equal(role_guess_unit("PathingBlocker2x2"), ROLE_INVISIBLE);
    assert_string_equal(role_name(role_guess_unit("SiegeTankSieged")), "vehicle");
    assert_int_equal(role_guess_unit(""), ROLE_INFANTRY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_is_one_line),
        cmocka_unit_test(footprints_become_masks_that_turn),
        cmocka_unit_test(unit_types_follow_their_links),
        cmocka_unit_test(roles_are_guessed_from_whole_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
