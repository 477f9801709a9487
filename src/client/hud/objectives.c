/* The script's objectives: the primary ones, and then the rest. */
#include <math.h>

#include "client/hud/parts.h"

#define HEADING_HEIGHT 26.0F
#define INDENT 30.0F

static void draw_objective(const canvas *on, area row, const widget *goal, type_style style) {
    const area mark = layout_within(&on->layout, row, (area){12 - INDENT, 3, 12, 12});
    if (goal->value == OBJECTIVE_COMPLETED) {
        paint_tick(on, layout_inset(&on->layout, mark, -1), INK_GOOD);
    } else if (goal->value == OBJECTIVE_FAILED) {
        paint_cross(on, layout_inset(&on->layout, mark, -1), INK_BAD);
    } else {
        paint_edge(on, mark, goal->is_enabled ? 2 : 6, 1, goal->is_enabled ? INK_GOLD : INK_SOFT);
    }
    style.color = goal->value == OBJECTIVE_ACTIVE ? INK : INK_SOFT;
    paint_text(on, row, goal->text, style);
}

/* The size of the pane that those which fit need; nothing if there are none. */
static vec2s walk_objectives(const canvas *on, bool drawing) {
    const display *shown = &on->latest->shown;
    const area room = on->layout.objectives;
    const float scale = on->layout.scale;
    const type_style style = {13, .lines = 3};
    area row = layout_within(&on->layout, room,
                             (area){INDENT, HEADING_HEIGHT, room.width / scale - INDENT - 14, 0});
    vec2s extent = {0};
    for (uint32_t i = 0; i < 2 * shown->widget_count; i++) {
        const bool wants_primary = i < shown->widget_count;
        const widget *goal = &shown->widgets[wants_primary ? i : i - shown->widget_count];
        if (goal->kind != WIDGET_OBJECTIVE || goal->is_enabled != wants_primary) {
            continue;
        }
        const vec2s size = paint_measure(on, row.width, goal->text, style);
        const float bottom = row.y + size.y + roundf(8 * scale) - room.y;
        if (bottom > room.height) {
            break;
        }
        if (drawing) {
            draw_objective(on, row, goal, style);
        }
        extent = (vec2s){
            {fmaxf(extent.x, roundf(fmaxf(size.x, 80 * scale) + (INDENT + 14) * scale)), bottom}};
        row.y += size.y + roundf(2 * scale);
    }
    return extent;
}

void objectives_draw(const canvas *on) {
    const vec2s size = walk_objectives(on, false);
    if (size.y > 0) {
        const area room = on->layout.objectives;
        paint_glass(on, (area){room.x, room.y, size.x, size.y});
        paint_text(on, layout_within(&on->layout, room, (area){12, 7, 110, 16}), "OBJECTIVES",
                   (type_style){10, INK_ICE});
        walk_objectives(on, true);
    }
}
