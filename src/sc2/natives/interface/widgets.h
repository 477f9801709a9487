/* Objectives, timer windows, dialogs and controls are all widgets, with a face for each player. */
#ifndef SC2_NATIVES_INTERFACE_WIDGETS_H
#define SC2_NATIVES_INTERFACE_WIDGETS_H

#include "sc2/natives/values.h"

/* Each has ids of its own, from 1. That of a destroyed widget is used again. */
typedef enum widget_class {
    OBJECTIVES,
    TIMER_WINDOWS,
    DIALOGS,
    CONTROLS,
    WIDGET_CLASSES
} widget_class;

typedef enum face_member {
    FACE_VISIBLE,
    FACE_ENABLED,
    FACE_TEXT,
    FACE_DETAIL,
    FACE_VALUE, /* of a timer window: its timer */
    FACE_LEAST,
    FACE_MOST,
    FACE_WIDTH,
    FACE_HEIGHT,
    FACE_FILLS, /* all of its dialog, or of the screen; a timer window counts up */
    FACE_ANCHOR,
    FACE_RELATIVE, /* the control that it is placed by, or 0 */
    FACE_RELATIVE_ANCHOR,
    FACE_X,
    FACE_Y,
    FACE_MEMBERS
} face_member;

typedef struct script_widget {
    int32_t kind;   /* widget_kind */
    int32_t dialog; /* of a control */
    script_value faces[PLAYER_COUNT][FACE_MEMBERS];
} script_widget;

/* Enabled, and hidden from all. Gives its id, or 0 on failure. */
int32_t widget_create(script_vm *vm, widget_class which, widget_kind kind);
/* NULL for an id that names none. As in the game, changing such a widget does nothing. */
script_widget *widget_find(const script_vm *vm, widget_class which, int32_t id);
int32_t widget_last_id(const script_vm *vm, widget_class which); /* no id is higher */
void widget_destroy(script_vm *vm, widget_class which, int32_t id);
/* `players` has a bit for each. Text loses its markup. */
void widget_set(script_vm *vm, script_widget *target, uint32_t players, face_member member,
                script_value value);

/* Natives that several classes share. Their detail is WIDGET_DETAIL. */
#define WIDGET_DETAIL(which, member, count) ((which) | (member) << 8 | (count) << 16)

script_value widget_last_created(script_vm *vm, const script_value *args);
script_value widget_destroy_one(script_vm *vm, const script_value *args); /* (id) */
script_value widget_set_for_all(script_vm *vm, const script_value *args); /* (id, values...) */
script_value widget_set_for_group(script_vm *vm,
                                  const script_value *args);      /* (id, players, values...) */
script_value widget_get(script_vm *vm, const script_value *args); /* (id) */
script_value widget_get_for_player(script_vm *vm, const script_value *args); /* (id, player) */

/* Takes out tags such as <c val="ff0000">, and makes <n/> a line break. */
script_value without_markup(script_vm *vm, script_value text);

#endif
