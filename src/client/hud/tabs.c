/* A tab for each control group that has units: its key, and how many they are. */
#include <stdio.h>

#include "client/hud/parts.h"

bool tabs_hit(const canvas *on, hud_hit *hit) {
    for (uint32_t group = 0; group < CONTROL_GROUP_COUNT; group++) {
        if (on->latest->selected.group_sizes[group] &&
            area_holds(layout_tab(&on->layout, group), on->scene->cursor)) {
            *hit = (hud_hit){HUD_GROUP, .number = (int32_t)group};
            return true;
        }
    }
    return false;
}

void tabs_draw(const canvas *on) {
    for (uint32_t group = 0; group < CONTROL_GROUP_COUNT; group++) {
        const int size = on->latest->selected.group_sizes[group];
        if (!size) {
            continue;
        }
        const area tab = layout_tab(&on->layout, group);
        const area key = layout_within(&on->layout, tab, (area){3, 3, 14, 16});
        const float rest = key.x + key.width;
        const bool is_hovered = on->hovered.part == HUD_GROUP && on->hovered.number == (int)group;
        char text[16];
        paint_key(on, tab, FILL_HULL, is_hovered ? INK_ICE : EDGE);
        paint_fill(on, key, 3, FILL_WELL);
        snprintf(text, sizeof text, "%u", group);
        paint_text(on, key, text, (type_style){11, INK_GOLD, TEXT_CENTER});
        snprintf(text, sizeof text, "%d", size);
        paint_text(on, (area){rest, tab.y, tab.x + tab.width - rest, tab.height}, text,
                   (type_style){11, INK, TEXT_CENTER});
    }
}
