#include "client/hud_fixture.h"

#include "sc2/map/map.h"
#include "sc2/map/map_fixture.h"

static const char *put_hud_map(void) {
    const char *folder = put_map(&(map_fixture){0});
    put_text(
        folder, "Base.SC2Data/GameData/ButtonData.xml",
        "<Catalog><CButton id='Flare' Icon='Assets/None.dds'/>"
        "<CButton id='Child' parent='Flare'/><CButton id='Twin' HotkeyAlias='Stop'/></Catalog>");
    put_text(folder, "enUS.SC2Data/LocalizedData/GameStrings.txt",
             "Button/Name/Flare=<c val=\"ff0000\">Éclair</c> ярко\n"
             "Button/Tooltip/Flare=Lights up.<n/>For <d time=\"4\"/>.\n");
    put_text(folder, "enUS.SC2Data/LocalizedData/GameHotkeys.txt",
             "\xEF\xBB\xBF"
             "Button/Hotkey/Flare=F,Z\r\n\r\nButton/Hotkey/Move = V \r\n");
    return folder;
}

int hud_rig_open(void **state) {
    static const char *const names[] = {"",     "Move",   "Stop",  "Flare",
                                        "Scan", "Marine", "Build", "Needs a Barracks"};
    static const char *const types[] = {"Marine", "SCV"};
    thaw_error error;
    const char *path = put_hud_map();
    hud_rig *rig = ARENA_NEW(test_memory(), hud_rig, 1);
    rig->findings = thaw_findings_new();
    rig->map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), path}, &error);
    assert_ok(rig->map, &error);
    rig->data = thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), .map = path}, &error);
    assert_ok(rig->data, &error);
    rig->overlay = hud_new(rig->map, rig->data, rig->findings, &error);
    assert_ok(rig->overlay, &error);
    rig->camera = (game_camera){
        map_load_terrain(rig->map, NULL, NULL), thaw_map_playable(rig->map), {{640, 360}}};
    camera_show_all(&rig->camera);
    rig->history.later = (snapshot){.type_ids = types,
                                    .type_count = COUNT_OF(types),
                                    .names = names,
                                    .name_count = COUNT_OF(names)};
    rig->sight = (hud_scene){&rig->history, &rig->shown, &rig->camera, LOCAL_PLAYER};
    *state = rig;
    return 0;
}

int hud_rig_close(void **state) {
    hud_rig *rig = *state;
    hud_free(rig->overlay);
    thaw_data_free(rig->data);
    thaw_map_free(rig->map);
    thaw_findings_free(rig->findings);
    return 0;
}

void hud_rig_select(hud_rig *rig, uint32_t count) {
    snapshot_unit *units = ARENA_NEW(test_memory(), snapshot_unit, count);
    unit_id *ids = ARENA_NEW(test_memory(), unit_id, count);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = i + 1;
        units[i] = (snapshot_unit){ids[i], i % 2, .life = fixed_from_int(40),
                                   .life_max = fixed_from_int(40), .owner = LOCAL_PLAYER};
    }
    snapshot *latest = &rig->history.later;
    latest->units = units;
    latest->unit_count = count;
    latest->selection = (unit_ids){ids, count};
    latest->selected.focus = 1;
    rig->history.units.items = ARENA_NEW(test_memory(), shown_place, count);
    rig->history.units.count = count;
}

hud_layout hud_rig_layout(const hud_rig *rig) {
    return layout_of(rig->camera.screen);
}
