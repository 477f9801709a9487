/* The head-up display: what is drawn over the world, and what lies under the cursor there. */
#ifndef CLIENT_HUD_H
#define CLIENT_HUD_H

#include "render/render.h"
#include "sc2/actor/stage.h"
#include "sc2/protocol/event.h"

typedef struct hud hud;

/* Borrows all that it is given. It needs no OpenGL until it draws. */
hud *hud_new(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
             thaw_error *error);
void hud_free(hud *overlay);

/* What the HUD shows of the game and of the controls. */
typedef struct hud_scene {
    const timeline *history;
    const show *shown;
    const struct game_camera *camera;
    player_id player;
    vec2s cursor;
    snapshot_name card;    /* the one that is open; 0 for the main one */
    snapshot_name pending; /* the command that waits for a target, or 0 */
    const char *typed;     /* the console's line; NULL while it is closed */
    const char *status;    /* the link's; may be NULL */
} hud_scene;

/* Messages, refusals and the console's text. */
void hud_take_event(hud *overlay, const game_event *event);
void hud_advance(hud *overlay, float elapsed_ms);
bool hud_draw(hud *overlay, renderer *drawer, const hud_scene *scene, thaw_error *error);

typedef enum hud_part {
    HUD_WORLD,   /* nothing of the HUD is there */
    HUD_PANEL,   /* a part that takes no click */
    HUD_BUTTON,  /* button */
    HUD_CANCEL,  /* shown while a command is pending, or a further card is open */
    HUD_MINIMAP, /* point */
    HUD_UNIT,    /* unit, in the selection's grid */
    HUD_GROUP,   /* number: a control group's tab */
    HUD_CONTROL, /* number: a control of a script's dialog */
} hud_part;

typedef struct hud_hit {
    hud_part part;
    const snapshot_button *button;
    vec2s point;
    unit_id unit;
    int32_t number;
} hud_hit;

/* What is at the scene's cursor. */
hud_hit hud_hit_test(hud *overlay, const hud_scene *sight);
/* The button of the open card that has this hotkey, a lower-case ASCII code; or NULL. */
const snapshot_button *hud_button_for_key(hud *overlay, const hud_scene *sight, int key);

#endif
