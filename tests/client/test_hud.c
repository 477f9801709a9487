#include <string.h>

#include "client/hud/parts.h"
#include "client/hud_fixture.h"
#include "sc2/catalog/markup.h"

static const vec2s screens[] = {{{640, 360}},   {{1280, 720}}, {{2560, 1440}}, {{1024, 768}},
                                {{3440, 1440}}, {{701, 1203}}, {{1919, 361}},  {{1366, 768}}};

static const snapshot_button buttons[] = {
    {NAME_MOVE, NAME_MOVE, .flags = BUTTON_ENABLED},
    {NAME_STOP, NAME_STOP, .column = 1, .flags = BUTTON_ENABLED},
    {NAME_FLARE, NAME_FLARE, .row = 2, .column = 4, .flags = BUTTON_ENABLED},
    {NAME_SCAN, NAME_SCAN, .row = 1, .flags = BUTTON_ENABLED},
    {NAME_MARINE, NAME_MARINE, .card = NAME_BUILD_CARD, .flags = BUTTON_ENABLED},
    {NAME_STOP, NAME_STOP, .row = 1, .column = 1, .flags = BUTTON_ENABLED},
    {NAME_MARINE, .row = 2, .flags = BUTTON_PASSIVE},
    {NAME_STOP, .card = NAME_BUILD_CARD, .row = 1, .flags = BUTTON_ENABLED}, /* it leads back */
    {NAME_MARINE, .row = 200, .column = 200},
};

static void give_buttons(hud_rig *rig) {
    hud_rig_select(rig, 1);
    rig->history.later.selected.buttons = buttons;
    rig->history.later.selected.button_count = COUNT_OF(buttons);
}

static hud_hit hit_at(hud_rig *rig, area box) {
    rig->sight.cursor = area_middle(box);
    return hud_hit_test(rig->overlay, &rig->sight);
}

static void assert_apart_inside(const area *boxes, size_t count, area frame) {
    for (size_t i = 0; i < count; i++) {
        const area a = boxes[i];
        assert_true(a.width > 0 && a.height > 0 && a.x >= frame.x && a.y >= frame.y);
        assert_true(a.x + a.width <= frame.x + frame.width);
        assert_true(a.y + a.height <= frame.y + frame.height);
        for (const area *b = boxes; b < boxes + i; b++) {
            assert_true(a.x >= b->x + b->width || b->x >= a.x + a.width ||
                        a.y >= b->y + b->height || b->y >= a.y + a.height);
        }
    }
}

static void parts_lie_apart_inside_any_window(UNUSED void **state) {
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        const hud_layout all = layout_of(screens[i]);
        const area parts[] = {all.left_wing, all.deck,   all.right_wing, all.tabs,     all.stock,
                              all.status,    all.timers, all.objectives, all.messages, all.refusal};
        assert_apart_inside(parts, COUNT_OF(parts), all.screen);
        assert_apart_inside((area[]){all.details, all.portrait}, 2, all.deck);
        area cells[GRID_CELLS];
        for (uint32_t used = 2; used <= GRID_CELLS; used++) {
            assert_in_range(layout_grid_size(used), used, GRID_CELLS);
            for (uint32_t cell = 0; cell < layout_grid_size(used); cell++) {
                cells[cell] = layout_grid_cell(&all, used, cell);
            }
            assert_apart_inside(cells, layout_grid_size(used), all.details);
        }
        const uint32_t slots = CARD_ROWS * CARD_COLUMNS;
        for (uint32_t cell = 0; cell < slots; cell++) {
            cells[cell] = layout_card_cell(&all, cell / CARD_COLUMNS, cell % CARD_COLUMNS);
        }
        assert_apart_inside(cells, slots, all.right_wing);
        for (uint32_t group = 0; group < CONTROL_GROUP_COUNT; group++) {
            cells[group] = layout_tab(&all, group);
        }
        assert_apart_inside(cells, CONTROL_GROUP_COUNT, all.tabs);
        assert_true(all.left_wing.height < all.screen.height / 3);
    }
}

static void the_cursor_finds_each_part_at_any_size(void **state) {
    hud_rig *rig = *state;
    give_buttons(rig);
    rig->history.later.selected.group_sizes[0] = 3;
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        rig->camera.screen = screens[i];
        const hud_layout all = hud_rig_layout(rig);
        assert_int_equal(hit_at(rig, all.screen).part, HUD_WORLD);
        assert_int_equal(hit_at(rig, all.portrait).part, HUD_PANEL);
        assert_int_equal(hit_at(rig, all.minimap).part, HUD_MINIMAP);
        assert_ptr_equal(hit_at(rig, layout_card_cell(&all, 0, 1)).button, &buttons[1]);
        assert_int_equal(hit_at(rig, layout_card_cell(&all, 0, 2)).part, HUD_PANEL);
        assert_int_equal(hit_at(rig, layout_tab(&all, 0)).part, HUD_GROUP);
        assert_int_equal(hit_at(rig, layout_tab(&all, 1)).part, HUD_WORLD);
    }
}

static void cancel_takes_the_last_slot_while_there_is_something_to_cancel(void **state) {
    hud_rig *rig = *state;
    give_buttons(rig);
    const hud_layout all = hud_rig_layout(rig);
    const area last = layout_card_cell(&all, 2, 4);
    assert_int_equal(hit_at(rig, last).part, HUD_BUTTON);
    rig->sight.pending = NAME_MOVE;
    assert_int_equal(hit_at(rig, last).part, HUD_CANCEL);
    rig->sight.pending = 0;
    rig->sight.card = NAME_BUILD_CARD;
    assert_int_equal(hit_at(rig, last).part, HUD_CANCEL);
    assert_ptr_equal(hit_at(rig, layout_card_cell(&all, 0, 0)).button, &buttons[4]);
    assert_int_equal(hit_at(rig, layout_card_cell(&all, 1, 0)).part, HUD_PANEL); /* one is enough */
}

static void every_button_of_the_open_card_has_a_key_of_its_own(void **state) {
    hud_rig *rig = *state;
    give_buttons(rig);
    const struct {
        int key;
        const snapshot_button *button;
    } keys[] = {
        {'v', &buttons[0]}, /* the map's key, over the built-in one */
        {'m', NULL},        {'s', &buttons[1]},
        {'f', &buttons[2]}, {'c', &buttons[3]}, /* these two take the first free letter */
        {'t', &buttons[5]}, {'a', NULL},        /* it is passive here */
        {0, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_ptr_equal(hud_button_for_key(rig->overlay, &rig->sight, keys[i].key),
                         keys[i].button);
    }
    rig->sight.card = NAME_BUILD_CARD;
    assert_ptr_equal(hud_button_for_key(rig->overlay, &rig->sight, 'a'), &buttons[4]);
    assert_null(hud_button_for_key(rig->overlay, &rig->sight, 's'));
}

static void the_grid_goes_by_type_and_counts_a_crowd(void **state) {
    hud_rig *rig = *state;
    const hud_layout all = hud_rig_layout(rig);
    hud_rig_select(rig, GRID_CELLS);
    assert_int_equal(hit_at(rig, layout_grid_cell(&all, GRID_CELLS, 1)).unit, 3);
    assert_int_equal(hit_at(rig, layout_grid_cell(&all, GRID_CELLS, GRID_CELLS / 2)).unit, 2);
    assert_int_equal(hit_at(rig, layout_grid_cell(&all, GRID_CELLS, GRID_CELLS - 1)).unit,
                     GRID_CELLS);
    hud_rig_select(rig, GRID_CELLS + 1);
    assert_int_equal(hit_at(rig, layout_grid_cell(&all, 2, 1)).unit, 2);
    assert_int_equal(hit_at(rig, layout_grid_cell(&all, 2, 2)).part, HUD_PANEL);
    hud_rig_select(rig, 1);
    assert_int_equal(hit_at(rig, layout_grid_cell(&all, 2, 0)).part, HUD_PANEL);
}

static void only_an_enabled_control_on_top_takes_a_click(void **state) {
    hud_rig *rig = *state;
    const widget widgets[] = {
        {WIDGET_DIALOG, ANCHOR_CENTRE, true, 1, 0, 0, 0, 600, 400, "", ""},
        {WIDGET_BUTTON, 0, true, 7, 0, 20, 20, 200, 60, "Go", ""},
        {WIDGET_CHECK_BOX, 0, false, 8, 0, 20, 100, 60, 60, "", ""},
        {WIDGET_DIALOG, ANCHOR_CENTRE, true, 2, 0, 0, 0, 600, 400, "", ""},
    };
    const hud_layout all = hud_rig_layout(rig);
    const area button = layout_control(&all, widgets, &widgets[1]);
    assert_memory_equal(&button, (&(area){236, 126, 60, 18}), sizeof button);
    rig->history.later.shown = (display){.widgets = widgets, .widget_count = 3};
    assert_int_equal(hit_at(rig, button).part, HUD_CONTROL);
    assert_int_equal(hit_at(rig, button).number, 7);
    assert_int_equal(hit_at(rig, layout_control(&all, widgets, &widgets[2])).part, HUD_PANEL);
    rig->history.later.shown.widget_count = 4;
    assert_int_equal(hit_at(rig, button).part, HUD_PANEL);
}

static void words_lose_their_markup_and_keep_their_letters(void **state) {
    const hud_rig *rig = *state;
    thaw_error error;
    face_book book = {0};
    assert_ok(faces_open(&book, rig->data, rig->findings, &error), &error);
    assert_string_equal(face_of_button(&book, "Flare").name, "Éclair ярко");
    assert_string_equal(face_of_button(&book, "Flare").tooltip, "Lights up.\nFor 4 s.");
    assert_string_equal(face_of_button(&book, "Scan").name, "Scan");
    assert_string_equal(face_of_unit(&book, "SupplyDepot").name, "Supply Depot");
    assert_string_equal(face_of_button(&book, "Child").name, "Éclair ярко");
    assert_int_equal(face_of_button(&book, "Child").hotkey, 'f');
    assert_int_equal(face_of_button(&book, "Twin").hotkey, 's');
    assert_false(book.failed);
    faces_close(&book);

    const char *const cases[][2] = {
        {"<d ref=\"Unit,Drone,LifeMax\"/> life", "40 life"},
        {"<d ref=\"Unit,Drone,LifeMax*2\"/><d ref=\"No,Such,Thing\"/><d ref=\",,\"/><d />", "????"},
        {"1 < 2 > 0 <b", "1 < 2 > 0 <b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(markup_to_plain(cases[i][0], rig->data, test_memory()), cases[i][1]);
    }
}

static void a_long_line_is_cut_between_letters(UNUSED void **state) {
    char text[2 * LOG_LINE_SIZE];
    for (size_t i = 0; i < sizeof text; i++) {
        text[i] = "я"[i % 2];
    }
    text_log *log = ARENA_NEW(test_memory(), text_log, 1);
    for (int i = 0; i < 2 * LOG_LINES; i++) {
        log_add(log, (span){text, sizeof text});
    }
    assert_int_equal(log->count, LOG_LINES);
    assert_int_equal(strlen(log->lines[0].text), LOG_LINE_SIZE - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_lie_apart_inside_any_window),
        hud_test(the_cursor_finds_each_part_at_any_size),
        hud_test(cancel_takes_the_last_slot_while_there_is_something_to_cancel),
        hud_test(every_button_of_the_open_card_has_a_key_of_its_own),
        hud_test(the_grid_goes_by_type_and_counts_a_crowd),
        hud_test(only_an_enabled_control_on_top_takes_a_click),
        hud_test(words_lose_their_markup_and_keep_their_letters),
        cmocka_unit_test(a_long_line_is_cut_between_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
