/* The banner of victory or defeat. The game stays in sight behind it, and takes clicks. */
#include <math.h>

#include "client/hud/parts.h"

#define BANNER_HEIGHT 132.0F
#define FADE_MS 600.0F

void outcome_draw(const canvas *on, float age_ms) {
    const hud_layout *layout = &on->layout;
    const bool won = on->latest->shown.outcome == OUTCOME_VICTORY;
    const float opacity = fminf(0.3F + age_ms / FADE_MS, 1);
    const float width = layout->screen.width / layout->scale;
    const float top = (layout->deck.y / layout->scale - BANNER_HEIGHT) * 0.4F;
    const rgba color = faded(won ? INK_GOLD : INK_BAD, opacity);
    const area band = layout_within(layout, layout->screen, (area){0, top, width, BANNER_HEIGHT});
    paint_fill(on, band, 0, faded(FILL_GLASS, opacity));
    paint_sheen(on, band, faded(color, 0.16F));
    paint_fill(on, layout_within(layout, band, (area){0, 0, width, 2}), 0, color);
    paint_fill(on, layout_within(layout, band, (area){0, BANNER_HEIGHT - 2, width, 2}), 0, color);
    paint_text(on, layout_within(layout, band, (area){0, 18, width, 72}),
               won ? "V I C T O R Y" : "D E F E A T", (type_style){52, color, TEXT_CENTER});
    paint_text(on, layout_within(layout, band, (area){0, 92, width, 20}),
               won ? "The battle is won." : "The battle is lost.",
               (type_style){14, faded(INK, opacity), TEXT_CENTER});
}
