/* The console along the bottom, into which the other parts are set. */
#include <math.h>

#include "client/hud/parts.h"

#define WING_CORNER 12.0F

static void draw_plate(const canvas *on, area box, float corner) {
    const float scale = on->layout.scale;
    paint_fill(on, box, corner, FILL_HULL);
    paint_sheen(on,
                (area){box.x + corner * scale / 3, box.y + scale,
                       box.width - corner * scale * 2 / 3, 40 * scale},
                faded(EDGE, 0.55F));
}

/* It runs on past the screen's edges, so that only its inner corner is round. */
static void draw_wing(const canvas *on, area box, bool is_left) {
    const float scale = on->layout.scale, beyond = ceilf(WING_CORNER * scale);
    const area whole = {box.x - (is_left ? beyond : 0), box.y, box.width + beyond,
                        box.height + beyond};
    draw_plate(on, whole, WING_CORNER);
    paint_edge(on, whole, WING_CORNER, 1, EDGE);
    const float light = is_left ? box.width / scale - 64 : 20;
    paint_fill(on, layout_within(&on->layout, box, (area){light, 0, 44, 2}), 1, INK_ICE);
}

void hull_draw(const canvas *on) {
    const hud_layout *layout = &on->layout;
    const area deck = layout->deck;
    draw_plate(on, deck, 0);
    paint_fill(on, (area){deck.x, deck.y, deck.width, fmaxf(roundf(layout->scale), 1)}, 0, EDGE);
    draw_wing(on, layout->left_wing, true);
    draw_wing(on, layout->right_wing, false);
    paint_fill(on, layout_inset(layout, layout->minimap, -2), 3, FILL_WELL);
    paint_fill(on, layout->details, 6, FILL_WELL);
    paint_fill(on, layout->portrait, 6, FILL_WELL);
}
