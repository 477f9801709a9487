/* Several selected units, by type. Where they outnumber the cells, a cell stands for a type. */
#include <stdio.h>
#include <string.h>

#include "client/hud/parts.h"

typedef struct grid_cell {
    const snapshot_unit *first;
    uint32_t count;
    float life; /* the sum of each one's share */
} grid_cell;

typedef struct unit_grid {
    grid_cell cells[GRID_CELLS];
    uint32_t count;
    uint32_t left_out; /* units of more types than there are cells */
} unit_grid;

static void add_unit(unit_grid *grid, const snapshot_unit *unit, bool by_type) {
    const float life = share_of(unit->life, unit->life_max);
    uint32_t at = grid->count;
    while (at > 0 && grid->cells[at - 1].first->type > unit->type) {
        at--;
    }
    if (by_type && at > 0 && grid->cells[at - 1].first->type == unit->type) {
        grid->cells[at - 1].count++;
        grid->cells[at - 1].life += life;
    } else if (by_type && grid->count == GRID_CELLS - 1) {
        grid->left_out++;
    } else {
        memmove(&grid->cells[at + 1], &grid->cells[at], (grid->count++ - at) * sizeof(grid_cell));
        grid->cells[at] = (grid_cell){unit, 1, life};
    }
}

static unit_grid grid_of(const canvas *on) {
    const unit_ids selection = on->latest->selection;
    unit_grid grid = {0};
    for (uint32_t i = 0; selection.count > 1 && i < selection.count; i++) {
        const snapshot_unit *unit = timeline_find(on->scene->history, selection.items[i]);
        if (unit) {
            add_unit(&grid, unit, selection.count > GRID_CELLS);
        }
    }
    return grid;
}

bool grid_hit(const canvas *on, hud_hit *hit) {
    if (!area_holds(on->layout.details, on->scene->cursor)) {
        return false;
    }
    const unit_grid grid = grid_of(on);
    for (uint32_t i = 0; i < grid.count; i++) {
        if (area_holds(layout_grid_cell(&on->layout, grid.count, i), on->scene->cursor)) {
            *hit = (hud_hit){HUD_UNIT, .unit = grid.cells[i].first->id};
            return true;
        }
    }
    return false;
}

static void draw_cell(const canvas *on, area box, const grid_cell *cell, const face *look,
                      bool has_focus) {
    const float scale = on->layout.scale, life = cell->life / (float)cell->count;
    const bool is_hovered = on->hovered.part == HUD_UNIT && on->hovered.unit == cell->first->id;
    const rgba edge = has_focus ? INK_ICE : EDGE_FAINT;
    paint_key(on, box, has_focus ? FILL_KEY : FILL_WELL, is_hovered ? INK : edge);
    area inside = layout_inset(&on->layout, box, 2);
    inside.height -= 3 * scale;
    /* A wireframe's lines grow faint as it shrinks, and a second coat brings them back. */
    for (int coat = 0; coat < 2; coat++) {
        paint_icon(on, inside, look->icon, look->name, life_ink(life));
    }
    paint_bar(
        on, (area){inside.x + scale, inside.y + inside.height, inside.width - 2 * scale, 2 * scale},
        life, life_ink(life));
    if (cell->count > 1) {
        char text[16];
        const float width = (float)(snprintf(text, sizeof text, "%u", cell->count) * 7 + 5) * scale;
        const area badge = {inside.x + inside.width - width, inside.y, width, 13 * scale};
        paint_fill(on, badge, 3, faded(FILL_WELL, 0.9F));
        paint_text(on, badge, text, (type_style){10, INK, TEXT_CENTER});
    }
}

void grid_draw(const canvas *on, face_book *book) {
    const unit_grid grid = grid_of(on);
    const snapshot_unit *focus = focused_unit(on);
    face look = {0};
    for (uint32_t i = 0; i < grid.count; i++) {
        const snapshot_unit *unit = grid.cells[i].first;
        if (i == 0 || unit->type != grid.cells[i - 1].first->type) {
            look = face_of_unit(book, type_in(on->latest, unit));
            look.icon = insignia_of(on, unit->id)->group_icon;
        }
        draw_cell(on, layout_grid_cell(&on->layout, grid.count, i), &grid.cells[i], &look,
                  focus && focus->type == unit->type);
    }
    for (uint32_t i = grid.count; i < layout_grid_size(grid.count); i++) {
        paint_edge(on, layout_grid_cell(&on->layout, grid.count, i), 4, 1, FILL_HULL);
    }
    if (grid.left_out) {
        char text[16];
        snprintf(text, sizeof text, "+%u", grid.left_out);
        paint_text(on, layout_grid_cell(&on->layout, grid.count, GRID_CELLS - 1), text,
                   (type_style){11, INK, TEXT_CENTER});
    }
}
