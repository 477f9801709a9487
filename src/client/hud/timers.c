/* The script's timer windows. */
#include <stdio.h>

#include "client/hud/parts.h"

#define TIMER_STEP 32.0F

void timers_draw(const canvas *on) {
    const display *shown = &on->latest->shown;
    const area room = on->layout.timers;
    const float scale = on->layout.scale;
    float y = 0;
    for (uint32_t i = 0; i < shown->widget_count && (y + TIMER_STEP) * scale <= room.height; i++) {
        const widget *timer = &shown->widgets[i];
        if (timer->kind != WIDGET_TIMER) {
            continue;
        }
        const int seconds = MAX_OF(timer->value, 0);
        char text[32];
        snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
        const area box = layout_within(&on->layout, room, (area){0, y, room.width / scale, 28});
        area inside = layout_inset(&on->layout, box, 10);
        const type_style clock = {14, INK_GOLD, TEXT_RIGHT};
        paint_glass(on, box);
        paint_text(on, inside, text, clock);
        inside.width -= paint_measure(on, inside.width, text, clock).x + 6 * scale;
        paint_text(on, inside, timer->text, (type_style){12, INK});
        y += TIMER_STEP;
    }
}
