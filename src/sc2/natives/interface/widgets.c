#include "sc2/natives/interface/widgets.h"

#include <string.h>

#include "sc2/catalog/markup.h"
#include "sc2/natives/results.h"

typedef struct widget_state {
    script_value lists[WIDGET_CLASSES]; /* of handles, by id less 1 */
    int32_t last_created[WIDGET_CLASSES];
    int32_t taken[WIDGET_CLASSES]; /* no id up to this is free */
} widget_state;

static widget_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_WIDGETS);
}

static script_value *handles_of(const script_vm *vm, widget_class which) {
    return script_object(vm, state_of(vm)->lists[which], OBJECT_RECORDS);
}

int32_t widget_last_id(const script_vm *vm, widget_class which) {
    return (int32_t)SCRIPT_LIST_COUNT(vm, state_of(vm)->lists[which], script_value);
}

script_widget *widget_find(const script_vm *vm, widget_class which, int32_t id) {
    return id > 0 && id <= widget_last_id(vm, which)
               ? script_object(vm, handles_of(vm, which)[id - 1], OBJECT_RECORDS)
               : NULL;
}

int32_t widget_create(script_vm *vm, widget_class which, widget_kind kind) {
    int32_t id = state_of(vm)->taken[which] + 1;
    while (widget_find(vm, which, id)) {
        id++;
    }
    const script_value handle = script_new_object(vm, OBJECT_RECORDS, sizeof(script_widget));
    if (!handle ||
        (id > widget_last_id(vm, which) &&
         !script_append(vm, &state_of(vm)->lists[which], OBJECT_RECORDS, sizeof handle))) {
        return 0;
    }
    handles_of(vm, which)[id - 1] = handle;
    state_of(vm)->taken[which] = id;
    script_widget *made = widget_find(vm, which, id);
    made->kind = (int32_t)kind;
    widget_set(vm, made, EVERY_PLAYER, FACE_ENABLED, true);
    return state_of(vm)->last_created[which] = id;
}

static void release_id(script_vm *vm, widget_class which, int32_t id) {
    int32_t *taken = &state_of(vm)->taken[which];
    *taken = MIN_OF(*taken, id - 1);
    handles_of(vm, which)[id - 1] = 0;
}

void widget_destroy(script_vm *vm, widget_class which, int32_t id) {
    if (!widget_find(vm, which, id)) {
        return;
    }
    release_id(vm, which, id);
    for (int32_t control = 1; which == DIALOGS && control <= widget_last_id(vm, CONTROLS);
         control++) {
        const script_widget *inside = widget_find(vm, CONTROLS, control);
        if (inside && inside->dialog == id) {
            release_id(vm, CONTROLS, control);
        }
    }
}

script_value without_markup(script_vm *vm, script_value text) {
    const char *marked = text_of(vm, text);
    if (!strchr(marked, '<')) {
        return text;
    }
    writer out = {0};
    markup_write_plain(&out, marked, NULL);
    return take_string(vm, &out);
}

void widget_set(script_vm *vm, script_widget *target, uint32_t players, face_member member,
                script_value value) {
    value = member == FACE_TEXT || member == FACE_DETAIL ? without_markup(vm, value) : value;
    for (uint32_t player = 0; target && player < PLAYER_COUNT; player++) {
        if (players >> player & 1) {
            target->faces[player][member] = value;
        }
    }
}

static widget_class class_of(const script_vm *vm) {
    return (widget_class)(native_detail(vm) & 0xFF);
}

static face_member member_of(const script_vm *vm) {
    return (face_member)(native_detail(vm) >> 8 & 0xFF);
}

script_value widget_last_created(script_vm *vm, const script_value *args) {
    (void)args;
    return state_of(vm)->last_created[class_of(vm)];
}

script_value widget_destroy_one(script_vm *vm, const script_value *args) {
    widget_destroy(vm, class_of(vm), args[0]);
    return 0;
}

static script_value set_members(script_vm *vm, int32_t id, uint32_t players,
                                const script_value *values) {
    for (int32_t i = 0; i < native_detail(vm) >> 16; i++) {
        widget_set(vm, widget_find(vm, class_of(vm), id), players, member_of(vm) + i, values[i]);
    }
    return 0;
}

script_value widget_set_for_all(script_vm *vm, const script_value *args) {
    return set_members(vm, args[0], EVERY_PLAYER, args + 1);
}

script_value widget_set_for_group(script_vm *vm, const script_value *args) {
    return set_members(vm, args[0], player_group_bits(vm, args[1]), args + 2);
}

script_value widget_get_for_player(script_vm *vm, const script_value *args) {
    const script_widget *source = widget_find(vm, class_of(vm), args[0]);
    return source && need_player(vm, args[1]) ? source->faces[args[1]][member_of(vm)] : 0;
}

script_value widget_get(script_vm *vm, const script_value *args) {
    return widget_get_for_player(vm, (const script_value[]){args[0], LOCAL_PLAYER});
}

/* It has only state: the natives are those of objectives.c and dialogs.c. */
const native_family widget_natives = {.state_size = sizeof(widget_state)};
