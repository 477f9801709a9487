/* A HUD on a small map, with a snapshot that the test fills by hand. */
#ifndef CLIENT_HUD_FIXTURE_H
#define CLIENT_HUD_FIXTURE_H

#include "client/camera.h"
#include "client/hud.h"
#include "client/hud/layout.h"
#include "support/test.h"

/* The snapshot's names. */
enum {
    NAME_MOVE = 1,
    NAME_STOP,
    NAME_FLARE, /* the map's own button: its name is not ASCII, its icon is missing, its key is F */
    NAME_SCAN,  /* no catalog has it */
    NAME_MARINE,
    NAME_BUILD_CARD,
    NAME_REFUSAL,
};

typedef struct hud_rig {
    thaw_findings *findings;
    thaw_map *map;
    thaw_data *data;
    hud *overlay;
    timeline history;
    show shown;
    game_camera camera;
    hud_scene sight;
} hud_rig;

/* cmocka's setup and teardown, around each test. The screen starts as 640 by 360. */
int hud_rig_open(void **state);
int hud_rig_close(void **state);
#define hud_test(test) cmocka_unit_test_setup_teardown(test, hud_rig_open, hud_rig_close)

/* Makes units 1 to `count` and selects them: the odd ones are Marines, and the rest SCVs. */
void hud_rig_select(hud_rig *rig, uint32_t count);
hud_layout hud_rig_layout(const hud_rig *rig);

#endif
