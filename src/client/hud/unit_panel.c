/* One selected unit: its wireframe, name, vitals, armour and kills, and what it holds or makes. */
#include <math.h>
#include <stdio.h>

#include "client/hud/parts.h"
#include "sc2/protocol/filter_words.h"

#define WIREFRAME_WIDTH 118.0F
#define VITAL_STEP 17.0F
#define SLOT_STEP 35.0F

const snapshot_unit *focused_unit(const canvas *on) {
    const snapshot_unit *focus = timeline_find(on->scene->history, on->latest->selected.focus);
    const unit_ids selection = on->latest->selection;
    return focus || !selection.count ? focus
                                     : timeline_find(on->scene->history, selection.items[0]);
}

const figure *figure_of(const canvas *on, unit_id unit) {
    const figure_list *figures = &on->scene->shown->figures;
    for (uint32_t i = 0; i < figures->count; i++) {
        if (figures->items[i].unit == unit) {
            return &figures->items[i];
        }
    }
    return NULL;
}

const insignia *insignia_of(const canvas *on, unit_id unit) {
    static const insignia none = {0};
    const figure *shown = figure_of(on, unit);
    return shown && shown->insignia ? shown->insignia : &none;
}

static area in_panel(const canvas *on, float x, float y, float width, float height) {
    return layout_within(&on->layout, on->layout.details, (area){x, y, width, height});
}

static void draw_vitals(const canvas *on, const snapshot_unit *unit, float width) {
    const struct {
        fixed now, most;
        rgba color;
    } vitals[] = {{unit->shields, unit->shields_max, INK_SHIELDS},
                  {unit->life, unit->life_max, life_ink(share_of(unit->life, unit->life_max))},
                  {unit->energy, unit->energy_max, INK_ENERGY}};
    const fixed most = MAX_OF(unit->life_max, unit->shields_max);
    const float numbers = most < fixed_from_int(1000) ? 72 : 92;
    float y = 36;
    for (size_t i = 0; i < COUNT_OF(vitals); i++) {
        if (vitals[i].most > 0) {
            char text[32];
            /* A unit that lives never shows no life. */
            snprintf(text, sizeof text, "%d / %d",
                     MAX_OF(fixed_floor(vitals[i].now), i == 1 && vitals[i].now > 0),
                     fixed_floor(vitals[i].most));
            paint_bar(on, in_panel(on, WIREFRAME_WIDTH, y + 5, width - numbers, 6),
                      share_of(vitals[i].now, vitals[i].most), vitals[i].color);
            paint_text(on, in_panel(on, WIREFRAME_WIDTH + width - 96, y, 96, 16), text,
                       (type_style){12, vitals[i].color, TEXT_RIGHT});
            y += VITAL_STEP;
        }
    }
}

/* These return where the next one starts. */
static float draw_figure(const canvas *on, float x, const char *label, double amount) {
    char text[48];
    snprintf(text, sizeof text, "%s %.7g", label, round(amount * 100) / 100);
    const type_style style = {12, INK_SOFT};
    const area box = in_panel(on, x, 88, 150, 22);
    paint_text(on, box, text, style);
    return x + paint_measure(on, box.width, text, style).x / on->layout.scale + 14;
}

static float draw_armor(const canvas *on, float x, const char *icon, const char *label,
                        fixed amount) {
    const area box = in_panel(on, x, 88, 22, 22);
    const bool has_icon = paint_picture(on, box, icon, INK);
    return draw_figure(on, has_icon ? x + 26 : x, label, fixed_to_double(amount));
}

static void draw_figures(const canvas *on, const snapshot_unit *unit, const insignia *signs) {
    const selection_view *view = &on->latest->selected;
    float x = WIREFRAME_WIDTH;
    if (unit->flags & SNAPSHOT_RESOURCE) {
        draw_figure(on, x, "Remaining", view->resources);
        return;
    }
    x = draw_armor(on, x, signs->life_armor_icon, "Armor", view->life_armor);
    if (unit->shields_max > 0) {
        x = draw_armor(on, x, signs->shield_armor_icon, "Shield", view->shield_armor);
    }
    if (view->kills || !(unit->flags & SNAPSHOT_STRUCTURE)) {
        draw_figure(on, x, "Kills", view->kills);
    }
}

/* Such as "Light · Biological", at the right end of `row`, if the name leaves room. */
static void draw_attributes(const canvas *on, area row, float taken, uint64_t traits) {
    char text[160] = "";
    size_t size = 0;
    for (filter_word word = FILTER_LIGHT; word <= FILTER_STRUCTURE; word++) {
        if (traits & FILTER_BIT(word)) {
            size += (size_t)snprintf(text + size, sizeof text - size, "%s%s", size ? " · " : "",
                                     filter_word_name(word));
        }
    }
    const type_style style = {11, INK_SOFT, TEXT_RIGHT};
    if (paint_measure(on, INFINITY, text, style).x + taken + 16 * on->layout.scale < row.width) {
        paint_text(on, row, text, style);
    }
}

static void draw_contents(const canvas *on, face_book *book, float x, uint32_t columns) {
    const selection_view *view = &on->latest->selected;
    for (uint32_t i = 0; i < 2 * columns; i++) {
        const uint32_t row = i / columns, column = i % columns;
        const area cell = in_panel(on, x + (float)column * SLOT_STEP, 40 + (float)row * SLOT_STEP,
                                   SLOT_STEP - 3, SLOT_STEP - 3);
        if (i >= view->content_count) {
            paint_fill(on, cell, 4, faded(FILL_HULL, 0.7F));
            continue;
        }
        paint_key(on, cell, FILL_KEY, EDGE);
        if (i + 1 == 2 * columns && view->content_count > i + 1) {
            char text[16];
            snprintf(text, sizeof text, "+%u", view->content_count - i);
            paint_text(on, cell, text, (type_style){11, INK, TEXT_CENTER});
        } else {
            const face look = face_of_unit(book, name_in(on->latest, view->contents[i]));
            paint_icon(on, layout_inset(&on->layout, cell, 2), look.icon, look.name, INK);
        }
    }
}

static void draw_work(const canvas *on, face_book *book, const snapshot_unit *unit, float x,
                      uint32_t columns) {
    const bool is_rising = unit->flags & SNAPSHOT_UNDER_CONSTRUCTION;
    const bool is_cargo = unit->flags & SNAPSHOT_HAS_CARGO;
    const float width = (float)columns * SLOT_STEP - 3;
    const char *heading = is_cargo ? "CARGO" : "PRODUCING";
    paint_fill(on, in_panel(on, x - 12, 12, 1, 94), 0, EDGE_FAINT);
    paint_text(on, in_panel(on, x, 9, width, 16), is_rising ? "BUILDING" : heading,
               (type_style){10, INK_ICE});
    paint_bar(on, in_panel(on, x, 28, width, 5),
              (float)(is_cargo ? unit->cargo : unit->progress) / UINT8_MAX, INK_ICE);
    if (!is_rising) {
        draw_contents(on, book, x, columns);
    }
}

void unit_panel_draw(const canvas *on, face_book *book, const snapshot_unit *unit) {
    const face look = face_of_unit(book, type_in(on->latest, unit));
    const insignia *signs = insignia_of(on, unit->id);
    const area frame = in_panel(on, 10, 11, 96, 96);
    const rgba health = life_ink(share_of(unit->life, unit->life_max));
    paint_fill(on, frame, 48, faded(health, 0.08F));
    paint_icon(on, frame, signs->wireframe, look.name, health);

    const float whole = on->layout.details.width / on->layout.scale;
    float room = whole - WIREFRAME_WIDTH - 14;
    if (on->latest->selected.content_count || unit->flags & SNAPSHOT_UNDER_CONSTRUCTION) {
        const uint32_t columns = whole > 520 ? 4 : 2;
        const float x = whole - 10 - (float)columns * SLOT_STEP;
        draw_work(on, book, unit, x, columns);
        room = x - WIREFRAME_WIDTH - 24;
    }
    const area heading = in_panel(on, WIREFRAME_WIDTH, 8, room, 26);
    const type_style title = {18, INK};
    paint_text(on, heading, look.name, title);
    draw_attributes(on, heading, paint_measure(on, heading.width, look.name, title).x,
                    unit->traits);
    if (!(unit->flags & SNAPSHOT_RESOURCE)) {
        draw_vitals(on, unit, room);
    }
    draw_figures(on, unit, signs);
}
