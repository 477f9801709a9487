#include "client/hud.h"

#include <stdlib.h>

#include "client/camera.h"
#include "client/hud/minimap.h"
#include "client/hud/parts.h"

struct hud {
    face_book faces;
    portrait_studio studio;
    minimap *chart;
    text_log messages, refusals, answers;
    float outcome_age; /* in ms */
};

hud *hud_new(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
             thaw_error *error) {
    hud *overlay = calloc(1, sizeof *overlay);
    if (!overlay) {
        fail_memory(error);
        return NULL;
    }
    overlay->studio = (portrait_studio){{data_assets(data), findings}, team_colors_start(map)};
    overlay->chart = minimap_new(map, data, findings, error);
    if (!overlay->chart || !faces_open(&overlay->faces, data, findings, error)) {
        hud_free(overlay);
        return NULL;
    }
    return overlay;
}

void hud_free(hud *overlay) {
    if (overlay) {
        minimap_free(overlay->chart);
        faces_close(&overlay->faces);
        model_shelf_free(&overlay->studio.models);
        free(overlay);
    }
}

void hud_take_event(hud *overlay, const game_event *event) {
    span text = span_of(event->text ? event->text : "");
    if (event->kind == EVENT_MESSAGE && !text.size) {
        overlay->messages.count = 0;
    } else if (event->kind == EVENT_MESSAGE) {
        log_add(&overlay->messages, text);
    } else if (event->kind == EVENT_ORDER_REFUSED) {
        log_add(&overlay->refusals, text);
        char *first = overlay->refusals.lines[0].text;
        *first = ascii_capital(*first);
        log_add(&overlay->answers, text);
    } else if (event->kind == EVENT_TEXT) {
        for (span line; span_split(&text, '\n', &line);) {
            log_add(&overlay->answers, line);
        }
    }
}

void hud_advance(hud *overlay, float elapsed_ms) {
    log_advance(&overlay->messages, elapsed_ms);
    log_advance(&overlay->refusals, elapsed_ms);
    overlay->outcome_age += elapsed_ms;
}

static canvas canvas_of(const hud_scene *sight) {
    return (canvas){.scene = sight,
                    .latest = &sight->history->later,
                    .layout = layout_of(sight->camera->screen)};
}

/* From the top down. Objectives, messages and the like let clicks through to the world. */
static hud_hit hit_test(const hud *overlay, const canvas *on, const open_card *card) {
    const hud_layout *layout = &on->layout;
    const vec2s cursor = on->scene->cursor;
    hud_hit hit = {HUD_PANEL};
    if ((on->scene->typed && area_holds(layout->console, cursor)) || dialogs_hit(on, &hit) ||
        tabs_hit(on, &hit) || grid_hit(on, &hit)) {
        return hit;
    }
    const card_slot *slot = card_slot_at(on, card);
    if (slot) {
        return (hud_hit){slot->cancels ? HUD_CANCEL : HUD_BUTTON, slot->button};
    }
    if (area_holds(layout->minimap, cursor)) {
        return (hud_hit){HUD_MINIMAP,
                         .point = minimap_point(overlay->chart, layout->minimap, cursor)};
    }
    const bool is_covered = area_holds(layout->left_wing, cursor) ||
                            area_holds(layout->deck, cursor) ||
                            area_holds(layout->right_wing, cursor);
    return (hud_hit){is_covered ? HUD_PANEL : HUD_WORLD};
}

hud_hit hud_hit_test(hud *overlay, const hud_scene *sight) {
    const canvas on = canvas_of(sight);
    const open_card card = card_open(&overlay->faces, sight);
    return hit_test(overlay, &on, &card);
}

const snapshot_button *hud_button_for_key(hud *overlay, const hud_scene *sight, int key) {
    const open_card card = card_open(&overlay->faces, sight);
    for (size_t i = 0; key && i < COUNT_OF(card.slots); i++) {
        if (card.slots[i].look.hotkey == key) {
            return card.slots[i].button;
        }
    }
    return NULL;
}

static bool draw_bottom(hud *overlay, const canvas *on, const open_card *card, thaw_error *error) {
    const snapshot_unit *focus = focused_unit(on);
    hull_draw(on);
    card_draw(on, card);
    tabs_draw(on);
    if (on->latest->selection.count > 1) {
        grid_draw(on, &overlay->faces);
    } else if (focus) {
        unit_panel_draw(on, &overlay->faces, focus);
    } else {
        paint_text(on, on->layout.details, "Click a unit, or drag a box around several",
                   (type_style){13, EDGE, TEXT_CENTER});
    }
    return minimap_draw(overlay->chart, on->drawer, on->scene, on->layout.minimap, error) &&
           portrait_panel_draw(on, &overlay->studio, error);
}

bool hud_draw(hud *overlay, renderer *drawer, const hud_scene *sight, thaw_error *error) {
    canvas on = canvas_of(sight);
    const open_card card = card_open(&overlay->faces, sight);
    on.drawer = drawer;
    on.hovered = hit_test(overlay, &on, &card);
    if (!draw_bottom(overlay, &on, &card, error)) {
        return false;
    }
    stock_draw(&on);
    objectives_draw(&on);
    timers_draw(&on);
    messages_draw(&on, &overlay->messages);
    refusal_draw(&on, &overlay->refusals);
    status_draw(&on);
    if (on.latest->shown.outcome == OUTCOME_NONE) {
        overlay->outcome_age = 0;
    } else {
        outcome_draw(&on, overlay->outcome_age);
    }
    dialogs_draw(&on);
    if (on.hovered.part == HUD_BUTTON || on.hovered.part == HUD_CANCEL) {
        tooltip_draw(&on, card_slot_at(&on, &card));
    }
    if (sight->typed) {
        console_draw(&on, &overlay->answers);
    }
    if (overlay->faces.failed && error) {
        *error = overlay->faces.fault;
    }
    return !overlay->faces.failed;
}
