/* The console along the bottom, into which the other parts are set.
 *
 * Each coat of paint costs the software renderer dearly, so no plate runs on under a well. */
#include <math.h>

#include "client/hud/parts.h"

#define WING_CORNER 12.0F
#define WELL_CORNER 6.0F
#define SHEEN_HEIGHT 10.0F

static void draw_sheen(const canvas *on, area plate, float corner) {
    const float scale = on->layout.scale, clear = corner * scale / 2;
    paint_sheen(
        on, (area){plate.x + clear, plate.y + scale, plate.width - 2 * clear, SHEEN_HEIGHT * scale},
        faded(EDGE, 0.7F));
}

/* It runs on past the screen's edges, so that only its inner corner is round. */
static void draw_wing(const canvas *on, area box, bool is_left) {
    const float scale = on->layout.scale, beyond = ceilf(WING_CORNER * scale);
    const area whole = {box.x - (is_left ? beyond : 0), box.y, box.width + beyond,
                        box.height + beyond};
    if (is_left) {
        paint_edge(on, whole, WING_CORNER, 2 * WING_CORNER, FILL_HULL);
    } else {
        paint_fill(on, whole, WING_CORNER, FILL_HULL);
    }
    draw_sheen(on, whole, WING_CORNER);
    paint_edge(on, whole, WING_CORNER, 1, EDGE);
    const float light = is_left ? box.width / scale - 64 : 20;
    paint_fill(on, layout_within(&on->layout, box, (area){light, 0, 44, 2}), 1, INK_ICE);
}

static void draw_deck(const canvas *on) {
    const area deck = on->layout.deck;
    const area hole = layout_inset(&on->layout, on->layout.details, WELL_CORNER / 2);
    const float right = hole.x + hole.width, bottom = hole.y + hole.height;
    const area plates[] = {{deck.x, deck.y, deck.width, hole.y - deck.y},
                           {deck.x, bottom, deck.width, deck.y + deck.height - bottom},
                           {deck.x, hole.y, hole.x - deck.x, hole.height},
                           {right, hole.y, deck.x + deck.width - right, hole.height}};
    for (size_t i = 0; i < COUNT_OF(plates); i++) {
        paint_fill(on, plates[i], 0, FILL_HULL);
    }
    draw_sheen(on, deck, 0);
    paint_fill(on, (area){deck.x, deck.y, deck.width, fmaxf(roundf(on->layout.scale), 1)}, 0, EDGE);
}

void hull_draw(const canvas *on) {
    const hud_layout *layout = &on->layout;
    draw_deck(on);
    draw_wing(on, layout->left_wing, true);
    draw_wing(on, layout->right_wing, false);
    paint_fill(on, layout_inset(layout, layout->minimap, -2), 3, FILL_WELL);
    paint_fill(on, layout->details, WELL_CORNER, FILL_WELL);
    paint_fill(on, layout->portrait, WELL_CORNER, FILL_WELL);
}
