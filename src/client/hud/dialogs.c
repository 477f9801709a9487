/* The script's dialogs, of which later ones lie over earlier ones. */
#include <math.h>

#include "client/hud/parts.h"

static bool is_control(const widget *item) {
    return item->kind > WIDGET_DIALOG;
}

/* One that covers the screen is only a frame for its controls: the world shows through it. */
static bool has_pane(const widget *dialog) {
    return dialog->height < DISPLAY_HEIGHT;
}

bool dialogs_hit(const canvas *on, hud_hit *hit) {
    const display *shown = &on->latest->shown;
    const widget *dialog = NULL;
    bool found = false;
    for (uint32_t i = 0; i < shown->widget_count; i++) {
        const widget *item = &shown->widgets[i];
        const bool takes_clicks = item->kind == WIDGET_BUTTON || item->kind == WIDGET_CHECK_BOX;
        if (item->kind == WIDGET_DIALOG) {
            dialog = item;
            if (has_pane(item) && area_holds(layout_dialog(&on->layout, item), on->scene->cursor)) {
                *hit = (hud_hit){HUD_PANEL};
                found = true;
            }
        } else if (dialog && takes_clicks &&
                   area_holds(layout_control(&on->layout, dialog, item), on->scene->cursor)) {
            *hit = (hud_hit){item->is_enabled ? HUD_CONTROL : HUD_PANEL, .number = item->id};
            found = true;
        }
    }
    return found;
}

/* As many lines as the box has room for, in the middle of its height if `style` centres them. */
static void draw_words(const canvas *on, area box, const char *text, type_style style) {
    const float line = paint_measure(on, box.width, "A", style).y;
    style.lines = (uint32_t)fmaxf(box.height / fmaxf(line, 1), 1);
    if (style.align == TEXT_CENTER) {
        box.y += (box.height - paint_measure(on, box.width, text, style).y) / 2;
    }
    paint_text(on, box, text, style);
}

static void draw_control(const canvas *on, area box, const widget *control) {
    const bool is_hovered = on->hovered.part == HUD_CONTROL && on->hovered.number == control->id;
    const rgba ink = control->is_enabled ? INK : faded(INK_SOFT, 0.6F);
    const rgba fill = control->is_enabled ? FILL_KEY : FILL_WELL;
    const rgba edge = is_hovered ? INK_ICE : EDGE;
    if (control->kind == WIDGET_LABEL) {
        draw_words(on, box, control->text, (type_style){14, INK});
    } else if (control->kind == WIDGET_BUTTON) {
        paint_key(on, box, fill, edge);
        draw_words(on, layout_inset(&on->layout, box, 3), control->text,
                   (type_style){14, ink, TEXT_CENTER});
    } else if (control->kind == WIDGET_CHECK_BOX) {
        const float side = fminf(fminf(box.width, box.height), roundf(22 * on->layout.scale));
        const area square = {box.x, roundf(area_middle(box).y - side / 2), side, side};
        paint_key(on, square, fill, edge);
        if (control->value) {
            paint_tick(on, layout_inset(&on->layout, square, 2), INK_ICE);
        }
        if (box.width > 2 * side) {
            paint_text(on, (area){box.x + 1.4F * side, box.y, box.width - 1.4F * side, box.height},
                       control->text, (type_style){14, ink});
        }
    } else if (control->kind == WIDGET_BAR) {
        paint_bar(on, box, fixed_to_float(control->value), INK_ICE);
    }
}

static void draw_pane(const canvas *on, area box, const char *title) {
    const area heading =
        layout_within(&on->layout, box, (area){1, 1, box.width / on->layout.scale - 2, 30});
    paint_fill(on, box, 8, faded(FILL_HULL, 0.96F));
    paint_sheen(on, heading, faded(EDGE, 0.5F));
    paint_edge(on, box, 8, 1, EDGE);
    paint_text(on, heading, title, (type_style){15, INK_ICE, TEXT_CENTER});
}

void dialogs_draw(const canvas *whole) {
    canvas scaled = *whole;
    scaled.layout.scale = scaled.layout.dialog_scale;
    const canvas *on = &scaled;
    const display *shown = &on->latest->shown;
    const widget *dialog = NULL;
    for (uint32_t i = 0; i < shown->widget_count; i++) {
        const widget *item = &shown->widgets[i];
        if (item->kind == WIDGET_DIALOG) {
            dialog = item;
            if (has_pane(item)) {
                draw_pane(on, layout_dialog(&on->layout, item), item->text);
            }
        } else if (dialog && is_control(item)) {
            draw_control(on, layout_control(&on->layout, dialog, item), item);
        }
    }
}
