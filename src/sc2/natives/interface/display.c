/* What the script shows to one player, laid out for a client. */
#include "sc2/natives/interface/cameras.h"
#include "sc2/natives/interface/widgets.h"
#include "sc2/natives/players/players.h"
#include "sc2/natives/results.h"

enum {
    LARGEST_MEASURE = 1 << 16, /* far past any screen; it keeps sums in range */
    LONGEST_CHAIN = 64,        /* of controls that are placed by one another */
    WIDE_DISPLAY_WIDTH = DISPLAY_HEIGHT * 16 / 9,
};

typedef struct display_builder {
    const script_vm *vm;
    player_id player;
    arena *memory;
    widget_list *out;
} display_builder;

static int32_t measure(script_value value) {
    return CLAMP(value, -LARGEST_MEASURE, LARGEST_MEASURE);
}

static int32_t value_of(const display_builder *to, const script_widget *source) {
    const script_value *face = source->faces[to->player];
    if (source->kind == WIDGET_TIMER) {
        return fixed_floor(timer_seconds(to->vm, face[FACE_VALUE], face[FACE_FILLS]));
    }
    const int64_t range = (int64_t)face[FACE_MOST] - face[FACE_LEAST];
    if (source->kind == WIDGET_BAR && range > 0) {
        return (int32_t)(CLAMP((int64_t)face[FACE_VALUE] - face[FACE_LEAST], 0, range) * FIXED_ONE /
                         range);
    }
    return source->kind == WIDGET_BAR ? 0 : face[FACE_VALUE];
}

static widget view_of(const display_builder *to, const script_widget *source, int32_t id) {
    const script_value *face = source->faces[to->player];
    return (widget){.kind = (uint8_t)source->kind,
                    .anchor = (uint8_t)CLAMP(face[FACE_ANCHOR], 0, 8),
                    .is_enabled = face[FACE_ENABLED],
                    .id = id,
                    .value = value_of(to, source),
                    .x = measure(face[FACE_X]),
                    .y = measure(face[FACE_Y]),
                    .width = measure(face[FACE_WIDTH]),
                    .height = measure(face[FACE_HEIGHT]),
                    .text = text_of(to->vm, face[FACE_TEXT]),
                    .detail = text_of(to->vm, face[FACE_DETAIL])};
}

static widget lay_out(const display_builder *to, const widget *dialog, int32_t id, int depth) {
    const script_widget *control = widget_find(to->vm, CONTROLS, id);
    const script_value *face = control->faces[to->player];
    widget view = view_of(to, control, id);
    const int32_t across = view.anchor % 3, down = view.anchor / 3;
    if (face[FACE_FILLS]) {
        view.x = view.y = 0;
        view.width = dialog->width;
        view.height = dialog->height;
    } else if (depth < LONGEST_CHAIN && widget_find(to->vm, CONTROLS, face[FACE_RELATIVE])) {
        const widget other = lay_out(to, dialog, face[FACE_RELATIVE], depth + 1);
        const int32_t side = CLAMP(face[FACE_RELATIVE_ANCHOR], 0, 8);
        view.x = other.x + side % 3 * other.width / 2 + widget_start(across, view.x, view.width, 0);
        view.y = other.y + side / 3 * other.height / 2 + widget_start(down, view.y, view.height, 0);
    } else {
        view.x = widget_start(across, view.x, view.width, dialog->width);
        view.y = widget_start(down, view.y, view.height, dialog->height);
    }
    return view;
}

static bool add_dialog(const display_builder *to, const script_widget *source, widget dialog) {
    if (source->faces[to->player][FACE_FILLS]) {
        dialog.anchor = ANCHOR_CENTRE;
        dialog.x = dialog.y = 0;
        dialog.width = WIDE_DISPLAY_WIDTH;
        dialog.height = DISPLAY_HEIGHT;
    }
    bool added = ARRAY_PUSH(to->memory, to->out, dialog);
    for (int32_t id = 1; added && id <= widget_last_id(to->vm, CONTROLS); id++) {
        const script_widget *control = widget_find(to->vm, CONTROLS, id);
        if (control && control->dialog == dialog.id && control->faces[to->player][FACE_VISIBLE]) {
            added = ARRAY_PUSH(to->memory, to->out, lay_out(to, &dialog, id, 0));
        }
    }
    return added;
}

bool mission_display(const mission *script, player_id player, arena *memory, widget_list *widgets,
                     display *out) {
    const display_builder to = {mission_vm(script), player, memory, widgets};
    bool added = true;
    widgets->count = 0;
    for (widget_class which = 0; which < CONTROLS; which++) {
        for (int32_t id = 1; added && id <= widget_last_id(to.vm, which); id++) {
            const script_widget *source = widget_find(to.vm, which, id);
            if (!source || !source->faces[player][FACE_VISIBLE]) {
                continue;
            }
            const widget view = view_of(&to, source, id);
            if (which == DIALOGS) {
                added = add_dialog(&to, source, view);
            } else if (which != OBJECTIVES ||
                       (view.value > OBJECTIVE_HIDDEN && view.value <= OBJECTIVE_FAILED)) {
                added = ARRAY_PUSH(memory, widgets, view);
            }
        }
    }
    for (uint32_t other = 0; other < PLAYER_COUNT; other++) {
        out->colors[other] = (uint8_t)player_color(to.vm, other) % PLAYER_COUNT;
    }
    out->outcome = mission_outcome(script, player);
    out->camera = camera_cue_of(to.vm, player);
    out->widgets = widgets->items;
    out->widget_count = widgets->count;
    return added;
}
