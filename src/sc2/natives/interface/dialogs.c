/* Dialogs and their controls. */
#include "sc2/natives/events/events.h"
#include "sc2/natives/interface/widgets.h"
#include "sc2/natives/results.h"

enum {
    CONTROL_EVENT_CLICK = 0, /* the game's numbers */
    CONTROL_EVENT_CHECKED = 1,
    USUAL_CONTROL_WIDTH = 200,
    USUAL_CONTROL_HEIGHT = 50,
};

/* By the game's number for each type of control. */
static widget_kind kind_of_type(int32_t type) {
    return type == 1   ? WIDGET_LABEL
           : type == 3 ? WIDGET_BUTTON
           : type == 4 ? WIDGET_CHECK_BOX
           : type == 7 ? WIDGET_BAR
                       : WIDGET_OTHER;
}

/* By the game's number for each property; FACE_MEMBERS for one that only changes its looks. */
static face_member member_of_property(int32_t property) {
    static const face_member from_checked[] = {FACE_VALUE,   FACE_LEAST,  FACE_MOST,
                                               FACE_VALUE,   FACE_DETAIL, FACE_VISIBLE,
                                               FACE_ENABLED, FACE_WIDTH,  FACE_HEIGHT};
    enum {
        TEXT = 1,
        CHECKED = 7,
        EDIT_TEXT = 21
    };
    const uint32_t index = (uint32_t)property - CHECKED;
    return property == TEXT || property == EDIT_TEXT ? FACE_TEXT
           : index < COUNT_OF(from_checked)          ? from_checked[index]
                                                     : FACE_MEMBERS;
}

static void place_widget(script_vm *vm, script_widget *target, uint32_t players,
                         const script_value *anchor_and_offset) {
    widget_set(vm, target, players, FACE_ANCHOR, anchor_and_offset[0]);
    widget_set(vm, target, players, FACE_RELATIVE, 0);
    widget_set(vm, target, players, FACE_X, anchor_and_offset[1]);
    widget_set(vm, target, players, FACE_Y, anchor_and_offset[2]);
}

static script_value create_dialog(script_vm *vm, const script_value *args) {
    const int32_t id = widget_create(vm, DIALOGS, WIDGET_DIALOG);
    script_widget *made = widget_find(vm, DIALOGS, id);
    widget_set(vm, made, EVERY_PLAYER, FACE_WIDTH, args[0]);
    widget_set(vm, made, EVERY_PLAYER, FACE_HEIGHT, args[1]);
    place_widget(vm, made, EVERY_PLAYER, args + 2);
    return id;
}

static script_value destroy_dialogs(script_vm *vm, const script_value *args) {
    (void)args;
    for (int32_t id = 1; id <= widget_last_id(vm, DIALOGS); id++) {
        widget_destroy(vm, DIALOGS, id);
    }
    return 0;
}

static script_value place_dialog(script_vm *vm, const script_value *args) {
    place_widget(vm, widget_find(vm, DIALOGS, args[0]), EVERY_PLAYER, args + 1);
    return 0;
}

/* The detail is true where the first argument is a panel, whose dialog the control then joins. */
static script_value create_control(script_vm *vm, const script_value *args) {
    const script_widget *panel = native_detail(vm) ? widget_find(vm, CONTROLS, args[0]) : NULL;
    const int32_t id = widget_create(vm, CONTROLS, kind_of_type(args[1]));
    script_widget *made = widget_find(vm, CONTROLS, id);
    if (made) {
        made->dialog = panel ? panel->dialog : native_detail(vm) ? 0 : args[0];
    }
    widget_set(vm, made, EVERY_PLAYER, FACE_VISIBLE, true);
    widget_set(vm, made, EVERY_PLAYER, FACE_WIDTH, USUAL_CONTROL_WIDTH);
    widget_set(vm, made, EVERY_PLAYER, FACE_HEIGHT, USUAL_CONTROL_HEIGHT);
    return id;
}

static script_value dialog_of_control(script_vm *vm, const script_value *args) {
    const script_widget *control = widget_find(vm, CONTROLS, args[0]);
    return control ? control->dialog : 0;
}

static script_value place_control(script_vm *vm, const script_value *args) {
    place_widget(vm, widget_find(vm, CONTROLS, args[0]), player_group_bits(vm, args[1]), args + 2);
    return 0;
}

/* The detail is true for a text or a string, which must not be mixed up with a number. */
static face_member member_for(const script_vm *vm, int32_t property) {
    const face_member member = member_of_property(property);
    return (member == FACE_TEXT || member == FACE_DETAIL) == native_detail(vm) ? member
                                                                               : FACE_MEMBERS;
}

static script_value set_property(script_vm *vm, const script_value *args) {
    const face_member member = member_for(vm, args[1]);
    if (member != FACE_MEMBERS) {
        widget_set(vm, widget_find(vm, CONTROLS, args[0]), player_group_bits(vm, args[2]), member,
                   args[3]);
    }
    return 0;
}

static script_value get_property(script_vm *vm, const script_value *args) {
    const face_member member = member_for(vm, args[1]);
    const script_widget *control = widget_find(vm, CONTROLS, args[0]);
    if (member == FACE_MEMBERS) {
        return fail_native(vm, "control property %d is not kept", args[1]);
    }
    return control && need_player(vm, args[2]) ? control->faces[args[2]][member] : 0;
}

static script_value listen(script_vm *vm, const script_value *args) {
    return listen_for(vm, ON_DIALOG_CONTROL,
                      (event_listener){args[0], args[1], .subject = args[2], .stage = args[3]});
}

bool mission_click(mission *script, player_id player, int32_t id) {
    script_vm *vm = mission_vm(script);
    script_widget *control = widget_find(vm, CONTROLS, id);
    const script_widget *dialog = control ? widget_find(vm, DIALOGS, control->dialog) : NULL;
    if (!dialog || !dialog->faces[player][FACE_VISIBLE] || !control->faces[player][FACE_VISIBLE] ||
        !control->faces[player][FACE_ENABLED]) {
        return false;
    }
    const bool toggles = control->kind == WIDGET_CHECK_BOX;
    if (toggles) {
        control->faces[player][FACE_VALUE] = !control->faces[player][FACE_VALUE];
    }
    fire_event(vm, &(script_event){ON_DIALOG_CONTROL, player, .subject = id,
                                   .stage = toggles ? CONTROL_EVENT_CHECKED : CONTROL_EVENT_CLICK});
    return true;
}

#define DIALOG(member, count) WIDGET_DETAIL(DIALOGS, member, count)
#define CONTROL(member, count) WIDGET_DETAIL(CONTROLS, member, count)

// clang-format off
#define PROPERTY(word, type_name, is_text)                                                         \
    {"void DialogControlSetPropertyAs" word "(int, int, playergroup, " type_name ")",              \
     set_property, is_text},                                                                       \
    {type_name " DialogControlGetPropertyAs" word "(int, int, int)", get_property, is_text}
// clang-format on

static const script_native natives[] = {
    {"int DialogCreate(int, int, int, int, int, bool)", create_dialog},
    {"int DialogLastCreated()", widget_last_created, DIALOGS},
    {"void DialogDestroy(int)", widget_destroy_one, DIALOGS},
    {"void DialogDestroyAll()", destroy_dialogs},
    {"void DialogSetVisible(int, playergroup, bool)", widget_set_for_group,
     DIALOG(FACE_VISIBLE, 1)},
    {"bool DialogIsVisible(int, int)", widget_get_for_player, DIALOG(FACE_VISIBLE, 1)},
    {"void DialogSetTitle(int, text)", widget_set_for_all, DIALOG(FACE_TEXT, 1)},
    {"void DialogSetSize(int, int, int)", widget_set_for_all, DIALOG(FACE_WIDTH, 2)},
    {"void DialogSetFullscreen(int, bool)", widget_set_for_all, DIALOG(FACE_FILLS, 1)},
    {"void DialogSetImageVisible(int, bool)", widget_set_for_all, DIALOG(FACE_ENABLED, 1)},
    {"void DialogSetPosition(int, int, int, int)", place_dialog},
    {"int DialogGetWidth(int)", widget_get, DIALOG(FACE_WIDTH, 1)},
    {"int DialogGetHeight(int)", widget_get, DIALOG(FACE_HEIGHT, 1)},
    {"int DialogGetAnchor(int)", widget_get, DIALOG(FACE_ANCHOR, 1)},
    {"int DialogGetOffsetX(int)", widget_get, DIALOG(FACE_X, 1)},
    {"int DialogGetOffsetY(int)", widget_get, DIALOG(FACE_Y, 1)},

    {"int DialogControlCreate(int, int)", create_control, false},
    {"int DialogControlCreateFromTemplate(int, int, string)", create_control, false},
    {"int DialogControlCreateInPanel(int, int)", create_control, true},
    {"int DialogControlCreateInPanelFromTemplate(int, int, string)", create_control, true},
    {"int DialogControlHookup(int, int, string)", create_control, true},
    {"int DialogControlLastCreated()", widget_last_created, CONTROLS},
    {"void DialogControlDestroy(int)", widget_destroy_one, CONTROLS},
    {"int DialogControlGetDialog(int)", dialog_of_control},
    {"void DialogControlSetVisible(int, playergroup, bool)", widget_set_for_group,
     CONTROL(FACE_VISIBLE, 1)},
    {"bool DialogControlIsVisible(int, int)", widget_get_for_player, CONTROL(FACE_VISIBLE, 1)},
    {"void DialogControlSetEnabled(int, playergroup, bool)", widget_set_for_group,
     CONTROL(FACE_ENABLED, 1)},
    {"bool DialogControlIsEnabled(int, int)", widget_get_for_player, CONTROL(FACE_ENABLED, 1)},
    {"void DialogControlSetSize(int, playergroup, int, int)", widget_set_for_group,
     CONTROL(FACE_WIDTH, 2)},
    {"void DialogControlSetFullDialog(int, playergroup, bool)", widget_set_for_group,
     CONTROL(FACE_FILLS, 1)},
    {"void DialogControlSetPosition(int, playergroup, int, int, int)", place_control},
    {"void DialogControlSetPositionRelative(int, playergroup, int, int, int, int, int)",
     widget_set_for_group, CONTROL(FACE_ANCHOR, 5)},
    {"int DialogControlGetWidth(int, int)", widget_get_for_player, CONTROL(FACE_WIDTH, 1)},
    {"int DialogControlGetHeight(int, int)", widget_get_for_player, CONTROL(FACE_HEIGHT, 1)},
    {"int DialogControlGetAnchor(int, int)", widget_get_for_player, CONTROL(FACE_ANCHOR, 1)},
    {"int DialogControlGetOffsetX(int, int)", widget_get_for_player, CONTROL(FACE_X, 1)},
    {"int DialogControlGetOffsetY(int, int)", widget_get_for_player, CONTROL(FACE_Y, 1)},
    PROPERTY("Text", "text", true),
    PROPERTY("String", "string", true),
    PROPERTY("Bool", "bool", false),
    PROPERTY("Int", "int", false),
    PROPERTY("Fixed", "fixed", false),

    {"void TriggerAddEventDialogControl(trigger, int, int, int)", listen},
    {"int EventDialogControl()", EVENT_MEMBER(subject)},
    {"int EventDialogControlEventType()", EVENT_MEMBER(stage)},
};

const native_family dialog_natives = {NATIVES(natives)};
