/* The console: the line being typed, under the last lines that the server wrote. */
#include <math.h>

#include "client/hud/parts.h"

#define PROMPT_HEIGHT 30.0F

/* A line that is too long loses its start, since the typing is at its end. */
static void draw_typed(const canvas *on, area box) {
    const type_style style = {13, INK};
    const float scale = on->layout.scale;
    const char *text = on->scene->typed;
    float width = 0;
    while ((width = paint_measure(on, INFINITY, text, style).x) > box.width && *text) {
        for (int skipped = 0; *text && (skipped < 8 || (*text & 0xC0) == 0x80); skipped++) {
            text++;
        }
    }
    paint_text(on, box, text, style);
    paint_fill(on,
               (area){box.x + width + scale, area_middle(box).y - 8 * scale, 2 * scale, 16 * scale},
               0, INK_ICE);
}

void console_draw(const canvas *on, const text_log *answers) {
    const hud_layout *layout = &on->layout;
    const area pane = layout->console;
    const float width = pane.width / layout->scale, height = pane.height / layout->scale;
    const area prompt =
        layout_within(layout, pane, (area){0, height - PROMPT_HEIGHT, width, PROMPT_HEIGHT});
    paint_fill(on, pane, 0, faded(FILL_WELL, 0.97F));
    paint_fill(on, prompt, 0, FILL_HULL);
    paint_fill(on, layout_within(layout, pane, (area){0, height - 1, width, 1}), 0, INK_ICE);
    paint_text(on, layout_within(layout, prompt, (area){12, 0, 16, PROMPT_HEIGHT}), ">",
               (type_style){13, INK_ICE});
    draw_typed(on, layout_within(layout, prompt, (area){30, 0, width - 46, PROMPT_HEIGHT}));

    const type_style style = {12, INK_SOFT, .lines = 4};
    area row = layout_within(layout, prompt, (area){12, -6, width - 24, 0});
    for (uint32_t i = 0; i < answers->count; i++) {
        row.y -= paint_measure(on, row.width, answers->lines[i].text, style).y;
        if (row.y < 0) {
            break;
        }
        paint_text(on, row, answers->lines[i].text, style);
    }
}
