/* Objectives, timer windows and messages. */
#include "sc2/natives/interface/widgets.h"
#include "sc2/natives/results.h"

enum {
    OBJECTIVE_UNKNOWN = -1
};

/* The detail is true where a player group follows. */
static script_value create_objective(script_vm *vm, const script_value *args) {
    const int32_t id = widget_create(vm, OBJECTIVES, WIDGET_OBJECTIVE);
    script_widget *made = widget_find(vm, OBJECTIVES, id);
    static const face_member members[] = {FACE_TEXT, FACE_DETAIL, FACE_VALUE, FACE_ENABLED};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        widget_set(vm, made, EVERY_PLAYER, members[i], args[i]);
    }
    widget_set(vm, made, native_detail(vm) ? player_group_bits(vm, args[4]) : EVERY_PLAYER,
               FACE_VISIBLE, true);
    return id;
}

static script_value get_state(script_vm *vm, const script_value *args) {
    const script_widget *objective = widget_find(vm, OBJECTIVES, args[0]);
    return objective ? objective->faces[0][FACE_VALUE] : OBJECTIVE_UNKNOWN;
}

static script_value destroy_objectives(script_vm *vm, const script_value *args) {
    for (int32_t id = 1; id <= widget_last_id(vm, OBJECTIVES); id++) {
        script_widget *objective = widget_find(vm, OBJECTIVES, id);
        widget_set(vm, objective, player_group_bits(vm, args[0]), FACE_VISIBLE, false);
        if (objective && player_group_bits(vm, args[0]) == EVERY_PLAYER) {
            widget_destroy(vm, OBJECTIVES, id);
        }
    }
    return 0;
}

static script_value create_timer_window(script_vm *vm, const script_value *args) {
    const int32_t id = widget_create(vm, TIMER_WINDOWS, WIDGET_TIMER);
    static const face_member members[] = {FACE_VALUE, FACE_TEXT, FACE_VISIBLE, FACE_FILLS};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        widget_set(vm, widget_find(vm, TIMER_WINDOWS, id), EVERY_PLAYER, members[i], args[i]);
    }
    return id;
}

/* The detail is false for the native that clears them, which an empty message does. */
static script_value display_message(script_vm *vm, const script_value *args) {
    const script_value text = native_detail(vm) ? without_markup(vm, args[2]) : 0;
    const uint32_t players =
        *text_of(vm, text) || !native_detail(vm) ? player_group_bits(vm, args[0]) : 0;
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        if (players >> player & 1) {
            tell_player(vm, (player_id)player, EVENT_MESSAGE, text);
        }
    }
    return 0;
}

#define OBJECTIVE(member) WIDGET_DETAIL(OBJECTIVES, member, 1)
#define WINDOW(member) WIDGET_DETAIL(TIMER_WINDOWS, member, 1)

static const script_native natives[] = {
    {"int ObjectiveCreate(text, text, int, bool)", create_objective, false},
    {"int ObjectiveCreateForPlayers(text, text, int, bool, playergroup)", create_objective, true},
    {"int ObjectiveLastCreated()", widget_last_created, OBJECTIVES},
    {"void ObjectiveDestroy(int)", widget_destroy_one, OBJECTIVES},
    {"void ObjectiveDestroyAll(playergroup)", destroy_objectives},
    {"void ObjectiveShow(int, playergroup, bool)", widget_set_for_group, OBJECTIVE(FACE_VISIBLE)},
    {"bool ObjectiveVisible(int, int)", widget_get_for_player, OBJECTIVE(FACE_VISIBLE)},
    {"void ObjectiveSetName(int, text)", widget_set_for_all, OBJECTIVE(FACE_TEXT)},
    {"text ObjectiveGetName(int)", widget_get, OBJECTIVE(FACE_TEXT)},
    {"void ObjectiveSetDescription(int, text)", widget_set_for_all, OBJECTIVE(FACE_DETAIL)},
    {"text ObjectiveGetDescription(int)", widget_get, OBJECTIVE(FACE_DETAIL)},
    {"void ObjectiveSetState(int, int)", widget_set_for_all, OBJECTIVE(FACE_VALUE)},
    {"int ObjectiveGetState(int)", get_state},
    {"void ObjectiveSetPrimary(int, bool)", widget_set_for_all, OBJECTIVE(FACE_ENABLED)},
    {"bool ObjectiveGetPrimary(int)", widget_get, OBJECTIVE(FACE_ENABLED)},

    {"int TimerWindowCreate(timer, text, bool, bool)", create_timer_window},
    {"int TimerWindowLastCreated()", widget_last_created, TIMER_WINDOWS},
    {"void TimerWindowDestroy(int)", widget_destroy_one, TIMER_WINDOWS},
    {"void TimerWindowShow(int, playergroup, bool)", widget_set_for_group, WINDOW(FACE_VISIBLE)},
    {"bool TimerWindowVisible(int, int)", widget_get_for_player, WINDOW(FACE_VISIBLE)},
    {"void TimerWindowSetTimer(int, timer)", widget_set_for_all, WINDOW(FACE_VALUE)},
    {"void TimerWindowSetTitle(int, text)", widget_set_for_all, WINDOW(FACE_TEXT)},

    {"void UIDisplayMessage(playergroup, int, text)", display_message, true},
    {"void UIClearMessages(playergroup, int)", display_message, false},
};

const native_family objective_natives = {NATIVES(natives)};
