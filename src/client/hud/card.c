/* The command card. */
#include <math.h>

#include "client/hud/parts.h"

enum {
    CARD_SLOTS = CARD_ROWS * CARD_COLUMNS
};

static bool is_taken(const open_card *card, int key) {
    for (size_t i = 0; i < CARD_SLOTS; i++) {
        if (card->slots[i].look.hotkey == key) {
            return true;
        }
    }
    return false;
}

/* Of two buttons with one key, the first keeps it. One left with none gets a letter of its name. */
static void settle_hotkeys(open_card *card) {
    for (card_slot *slot = card->slots; slot < card->slots + CARD_SLOTS; slot++) {
        if (slot->button && slot->button->flags & BUTTON_PASSIVE) {
            slot->look.hotkey = 0;
        }
    }
    for (size_t i = CARD_SLOTS; i-- > 0;) {
        card_slot *slot = &card->slots[i];
        const int wanted = slot->look.hotkey;
        slot->look.hotkey = 0;
        slot->look.hotkey = slot->cancels || !is_taken(card, wanted) ? wanted : 0;
    }
    for (size_t i = 0; i < CARD_SLOTS; i++) {
        card_slot *slot = &card->slots[i];
        if (!slot->button || slot->button->flags & BUTTON_PASSIVE) {
            continue;
        }
        for (const char *at = slot->caption; *at && !slot->look.hotkey; at++) {
            const int key = (uint8_t)ascii_lower(*at);
            slot->look.hotkey = key >= 'a' && key <= 'z' && !is_taken(card, key) ? key : 0;
        }
    }
}

/* The HUD's own Cancel takes its place. */
static bool leads_back(const snapshot_button *button) {
    return button->card && !button->command && !button->opens && !(button->flags & BUTTON_PASSIVE);
}

open_card card_open(face_book *book, const hud_scene *sight) {
    const snapshot *latest = &sight->history->later;
    open_card card = {0};
    for (uint32_t i = 0; i < latest->selected.button_count; i++) {
        const snapshot_button *button = &latest->selected.buttons[i];
        if (button->card == sight->card && !leads_back(button) && button->row < CARD_ROWS &&
            button->column < CARD_COLUMNS) {
            const char *id = name_in(latest, button->face);
            card.slots[button->row * CARD_COLUMNS + button->column] = (card_slot){
                button, .look = face_of_button(book, id), .caption = face_of_unit(book, id).name};
        }
    }
    if (sight->card || sight->pending) {
        card_slot *last = &card.slots[CARD_SLOTS - 1];
        *last = (card_slot){.cancels = true, .look = face_of_button(book, "Cancel")};
        last->look.hotkey = HOTKEY_ESCAPE;
    }
    settle_hotkeys(&card);
    return card;
}

static area cell_of(const canvas *on, uint32_t slot) {
    return layout_card_cell(&on->layout, slot / CARD_COLUMNS, slot % CARD_COLUMNS);
}

const card_slot *card_slot_at(const canvas *on, const open_card *card) {
    for (uint32_t i = 0; i < CARD_SLOTS; i++) {
        const card_slot *slot = &card->slots[i];
        if ((slot->button || slot->cancels) && area_holds(cell_of(on, i), on->scene->cursor)) {
            return slot;
        }
    }
    return NULL;
}

static void draw_hotkey(const canvas *on, area cell, int key, rgba color) {
    const bool is_escape = key == HOTKEY_ESCAPE;
    const area badge = layout_within(&on->layout, cell, (area){2, 2, is_escape ? 24 : 14, 13});
    paint_fill(on, badge, 3, faded(FILL_WELL, 0.85F));
    paint_text(on, layout_inset(&on->layout, badge, -2), hotkey_label_of(key).text,
               (type_style){10, color, TEXT_CENTER});
}

/* A lamp in the corner, which is lit while the unit casts by itself. */
static void draw_autocast(const canvas *on, area cell, bool is_on) {
    const area lamp_box = layout_within(&on->layout, cell, (area){35, 3, 8, 8});
    paint_fill(on, lamp_box, 4, is_on ? INK_GOLD : FILL_WELL);
    paint_edge(on, lamp_box, 4, 1, INK_GOLD);
}

static void draw_face(const canvas *on, area cell, const card_slot *slot, rgba tint) {
    const hud_layout *layout = &on->layout;
    if (paint_picture(on, layout_inset(layout, cell, 3), slot->look.icon, tint)) {
        return;
    }
    if (slot->cancels) {
        paint_cross(on, layout_inset(layout, cell, 8), INK_BAD);
        return;
    }
    paint_initials(on, layout_within(layout, cell, (area){4, 5, 38, 36}), slot->caption, tint);
    paint_text(on, layout_within(layout, cell, (area){1, 33, 44, 11}), slot->caption,
               (type_style){8, faded(tint, 0.7F), TEXT_CENTER});
}

static void draw_slot(const canvas *on, area cell, const card_slot *slot, bool is_hovered) {
    const snapshot_button button =
        slot->cancels ? (snapshot_button){.flags = BUTTON_ENABLED} : *slot->button;
    const bool is_usable = button.flags & BUTTON_ENABLED && !(button.flags & BUTTON_PASSIVE);
    const bool is_pending = on->scene->pending && button.command == on->scene->pending;
    const bool is_lit = button.flags & (BUTTON_ENABLED | BUTTON_PASSIVE) &&
                        (!on->scene->pending || is_pending || slot->cancels);
    if (is_usable) {
        paint_key(on, cell, is_hovered ? (rgba){46, 74, 108, 255} : FILL_KEY,
                  is_hovered ? INK_ICE : EDGE);
    } else {
        paint_fill(on, cell, 4, FILL_WELL);
        paint_edge(on, cell, 4, 1, EDGE_FAINT);
    }
    draw_face(on, cell, slot, is_lit ? (rgba){255, 255, 255, 255} : (rgba){140, 150, 166, 150});
    if (button.cooldown) {
        area shade = layout_inset(&on->layout, cell, 1);
        const float left = roundf(shade.height * (float)button.cooldown / UINT8_MAX);
        shade = (area){shade.x, shade.y + shade.height - left, shade.width, left};
        paint_fill(on, shade, 3, faded(FILL_WELL, 0.7F));
        paint_fill(on, (area){shade.x, shade.y, shade.width, on->layout.scale}, 0, INK_ICE);
    }
    if (is_pending || button.flags & BUTTON_ACTIVE) {
        paint_edge(on, cell, 4, 2, is_pending ? INK_GOLD : INK_GOOD);
    }
    if (button.flags & BUTTON_CAN_AUTOCAST) {
        draw_autocast(on, cell, button.flags & BUTTON_AUTOCASTS);
    }
    if (slot->look.hotkey) {
        draw_hotkey(on, cell, slot->look.hotkey, is_lit ? INK_GOLD : faded(INK_SOFT, 0.7F));
    }
}

void card_draw(const canvas *on, const open_card *card) {
    const card_slot *hovered = card_slot_at(on, card);
    for (uint32_t i = 0; i < CARD_SLOTS; i++) {
        const card_slot *slot = &card->slots[i];
        if (slot->button || slot->cancels) {
            draw_slot(on, cell_of(on, i), slot, slot == hovered);
        } else {
            paint_fill(on, cell_of(on, i), 4, faded(FILL_WELL, 0.7F));
        }
    }
}
