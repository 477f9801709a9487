/* Where each part of the HUD lies. Drawing and hit testing both ask here.
 *
 * Parts are designed in points, of which a window 720 pixels high has 720. */
#ifndef CLIENT_HUD_LAYOUT_H
#define CLIENT_HUD_LAYOUT_H

#include "client/area.h"
#include "sc2/protocol/snapshot.h"

enum {
    GRID_CELLS = 36, /* at most */
};

typedef struct hud_layout {
    float scale;        /* pixels to a point */
    float dialog_scale; /* the same in the script's dialogs, which keep their share of the window */
    area screen;
    area left_wing, deck, right_wing; /* side by side along the bottom */
    area minimap, details, portrait, card, tabs;
    area stock, status, objectives, timers, messages, refusal;
    area console;
} hud_layout;

hud_layout layout_of(vec2s screen);

area layout_card_cell(const hud_layout *layout, uint32_t row, uint32_t column);
/* How many cells the grid has when `used` are needed: a few units get fewer, larger ones. */
uint32_t layout_grid_size(uint32_t used);
area layout_grid_cell(const hud_layout *layout, uint32_t used, uint32_t index);
/* Tabs lie as their keys do: 1 to 9, and then 0. */
area layout_tab(const hud_layout *layout, uint32_t group);
area layout_dialog(const hud_layout *layout, const widget *dialog);
area layout_control(const hud_layout *layout, const widget *dialog, const widget *control);

/* A box measured in points from the top left corner of `frame`, on whole pixels. */
area layout_within(const hud_layout *layout, area frame, area points);
/* Smaller by so many points on each side. */
area layout_inset(const hud_layout *layout, area box, float points);

#endif
