/* Minerals, vespene and supply. */
#include <math.h>
#include <stdio.h>

#include "client/hud/parts.h"

static void draw_amount(const canvas *on, stock_kind kind, const char *text, rgba color) {
    const float x = 14 + 90 * (float)kind;
    const area bar = on->layout.stock;
    paint_stock_sign(on, layout_within(&on->layout, bar, (area){x, 7, 16, 16}), kind);
    paint_text(
        on, layout_within(&on->layout, bar, (area){x + 23, 0, kind == STOCK_SUPPLY ? 80 : 66, 30}),
        text, (type_style){14, color});
}

void stock_draw(const canvas *on) {
    const display *stock = &on->latest->shown;
    char text[32];
    paint_glass(on, on->layout.stock);
    snprintf(text, sizeof text, "%d", stock->minerals);
    draw_amount(on, STOCK_MINERALS, text, INK);
    snprintf(text, sizeof text, "%d", stock->vespene);
    draw_amount(on, STOCK_VESPENE, text, INK);
    snprintf(text, sizeof text, "%d / %d", (int)ceil(fixed_to_double(stock->supply_used)),
             fixed_floor(stock->supply_made));
    draw_amount(on, STOCK_SUPPLY, text, stock->supply_used > stock->supply_made ? INK_BAD : INK);
}
