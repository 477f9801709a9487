#include "client/viewer/viewer.h"

#include <cglm/struct.h>

#include "base/text.h"
#include "client/viewer/layout.h"

#define SHORTEST_FADE_MS 150.0F
#define REPLAY_PAUSE_MS 600.0F /* a sequence that plays once holds its end for so long */
#define STEP_MS (1000.0F / 30)
#define ROWS_PER_NOTCH 3

enum {
    FRAMED_MOMENTS = 8
};

const scene_sequence *viewer_sequence(const viewer *state) {
    const uint32_t sequence = state->moment.sequence;
    return state->shown && sequence != SCENE_NONE ? &state->shown->shape->sequences[sequence]
                                                  : NULL;
}

static uint32_t sequence_count(const viewer *state) {
    return state->shown ? state->shown->shape->sequence_count : 0;
}

static float duration(const viewer *state) {
    return viewer_sequence(state) ? (float)viewer_sequence(state)->duration : 0;
}

/* A loop's time runs on past its end, so that its particles outlive each turn. */
float viewer_playhead(const viewer *state) {
    const float time = state->moment.time, length = duration(state);
    return time > length && length > 0 && viewer_sequence(state)->loops ? fmodf(time, length)
                                                                        : fminf(time, length);
}

static void seek(viewer *state, float time) {
    state->paused = true;
    state->moment = moment_of(state->moment.sequence, glm_clamp(time, 0, duration(state)));
}

static void scroll_to(viewer *state, float row) {
    const float hidden = (float)sequence_count(state) - (float)viewer_lay_out(state).rows;
    state->scroll = glm_clamp(row, 0, fmaxf(hidden, 0));
}

static void reveal_sequence(viewer *state) {
    const float row = (float)state->moment.sequence, rows = (float)viewer_lay_out(state).rows;
    scroll_to(state, glm_clamp(state->scroll, row - rows + 1, row));
}

static void choose_sequence(viewer *state, uint32_t sequence) {
    if (sequence >= sequence_count(state)) {
        return;
    }
    state->moment.previous_sequence = state->moment.sequence;
    state->moment.previous_time = state->moment.time;
    state->moment.previous_weight = 1;
    state->moment.sequence = sequence;
    state->moment.time = 0;
    state->fade_time = fmaxf((float)viewer_sequence(state)->blend_time, SHORTEST_FADE_MS);
    reveal_sequence(state);
}

/* Around the whole sequence, so that the model stays in view as it plays. */
static void reset_view(viewer *state) {
    float times[FRAMED_MOMENTS];
    for (int i = 0; i < FRAMED_MOMENTS; i++) {
        times[i] = duration(state) * (float)i / (FRAMED_MOMENTS - 1);
    }
    arena scratch = {0};
    point_list points = {0};
    if (subject_outline(state->shown, state->moment.sequence, times, FRAMED_MOMENTS, &scratch,
                        &points, &state->notice)) {
        state->camera =
            orbit_facing(state->shown->shape->forward, ORBIT_USUAL_YAW, ORBIT_USUAL_PITCH);
        orbit_frame(&state->camera, &points, area_size(viewer_lay_out(state).model));
    }
    arena_free(&scratch);
}

void viewer_show(viewer *state, subject *shown, uint32_t sequence) {
    subject_free(state->shown);
    state->shown = shown;
    state->openings++;
    state->moment = moment_of(sequence, 0);
    state->scroll = 0;
    state->marks[MARK_BONES] |= !shown->shape->batch_count && !shown->shape->emitter_count;
    reveal_sequence(state);
    reset_view(state);
}

void viewer_close(viewer *state) {
    subject_free(state->shown);
    state->shown = NULL;
}

static void open_model(viewer *state, const char *path) {
    const thaw_model_desc desc = {sizeof desc, path, state->findings, .data = state->data,
                                  .files = state->files};
    subject *shown = subject_open(&desc, &state->notice);
    if (shown) {
        viewer_show(state, shown, subject_usual_sequence(shown));
    }
}

/* What was playing plays on, unless the file brings the model's first sequences. */
static void add_animations(viewer *state, const char *path) {
    subject *layered = subject_layer(state->shown, path, state->findings, &state->notice);
    if (layered) {
        const scene_sequence *playing = viewer_sequence(state);
        const uint32_t same =
            playing ? scene_find_sequence(layered->shape, playing->name, 0) : SCENE_NONE;
        viewer_show(state, layered, same == SCENE_NONE ? subject_usual_sequence(layered) : same);
    }
}

static void press_key(viewer *state, const input_event *event) {
    for (int i = 0; i < MARK_KINDS; i++) {
        state->marks[i] ^= event->key == viewer_buttons[i].key;
    }
    if (event->key == viewer_buttons[BUTTON_RESET].key && state->shown) {
        reset_view(state);
    } else if (event->key == ' ') {
        state->paused = !state->paused;
    } else if (event->key == 't') {
        state->team = (state->team + (event->shift ? PLAYER_COLORS - 1 : 1)) % PLAYER_COLORS;
    } else if (event->key == 'q') {
        state->quit = true;
    }
}

/* These keys repeat while they are held. */
static void press_arrow(viewer *state, int key) {
    if (key == KEY_UP || key == KEY_DOWN) {
        choose_sequence(state, state->moment.sequence + (key == KEY_UP ? -1 : 1));
    } else if (key == KEY_LEFT || key == KEY_RIGHT) {
        const float step = roundf(viewer_playhead(state) / STEP_MS) + (key == KEY_LEFT ? -1.F : 1);
        seek(state, step * STEP_MS);
    }
}

/* A button does what its key does. Returns the drag that the click begins. */
static viewer_drag click(viewer *state, const viewer_layout *layout, const input_event *event) {
    const vec2s at = event->cursor;
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if (area_holds(layout->buttons[i], at)) {
            press_key(state, &(input_event){.key = viewer_buttons[i].key});
            return DRAG_NOTHING;
        }
    }
    for (uint32_t i = 0; i < PLAYER_COLORS; i++) {
        state->team = area_holds(layout->teams[i], at) ? i : state->team;
    }
    state->paused ^= area_holds(layout->play, at);
    if (area_holds(layout->list, at)) {
        const uint32_t row = (uint32_t)((at.y - layout->list.y) / layout->row_height);
        choose_sequence(state, (uint32_t)state->scroll + row);
    } else if (area_holds(layout->scrollbar, at)) {
        return DRAG_LIST;
    } else if (area_holds(layout->scrubber, at)) {
        return DRAG_TIME;
    } else if (area_holds(layout->stage, at)) {
        return event->shift ? DRAG_PAN : DRAG_TURN;
    }
    return DRAG_NOTHING;
}

static void drag_to(viewer *state, const viewer_layout *layout, vec2s cursor) {
    const vec2s moved = glms_vec2_sub(cursor, state->cursor);
    state->cursor = cursor;
    if (state->drag == DRAG_TURN) {
        orbit_turn(&state->camera, glms_vec2_divs(moved, state->density));
    } else if (state->drag == DRAG_PAN) {
        orbit_pan(&state->camera, moved, area_size(layout->model));
    } else if (state->drag == DRAG_TIME) {
        seek(state, (cursor.x - layout->scrubber.x) / layout->scrubber.width * duration(state));
    } else if (state->drag == DRAG_LIST) {
        const float share = (cursor.y - layout->scrollbar.y) / layout->scrollbar.height;
        scroll_to(state, share * (float)sequence_count(state) - (float)layout->rows / 2);
    }
}

static void press(viewer *state, const viewer_layout *layout, const input_event *event) {
    if (!is_mouse_button(event->key)) {
        press_key(state, event);
        press_arrow(state, event->key);
        return;
    }
    if (event->key == KEY_MOUSE_LEFT) {
        state->drag = click(state, layout, event);
    } else if (area_holds(layout->stage, event->cursor)) {
        state->drag = DRAG_PAN;
    }
    state->cursor = event->cursor;
    drag_to(state, layout, event->cursor);
}

void viewer_handle(viewer *state, const input_event *event) {
    const viewer_layout layout = viewer_lay_out(state);
    if (event->kind == INPUT_DROP || (event->kind == INPUT_PRESS && event->key != KEY_OTHER)) {
        state->notice.code = THAW_OK;
    }
    switch (event->kind) {
    case INPUT_MOVE:
        drag_to(state, &layout, event->cursor);
        break;
    case INPUT_LEAVE:
        state->cursor = state->drag ? state->cursor : (vec2s){{-1, -1}};
        break;
    case INPUT_PRESS:
        press(state, &layout, event);
        break;
    case INPUT_REPEAT:
        press_arrow(state, event->key);
        break;
    case INPUT_RELEASE:
        state->drag = is_mouse_button(event->key) ? DRAG_NOTHING : state->drag;
        break;
    case INPUT_WHEEL:
        if (area_holds(layout.side, event->cursor)) {
            scroll_to(state, state->scroll - ROWS_PER_NOTCH * event->wheel);
        } else {
            orbit_zoom(&state->camera, event->wheel);
        }
        break;
    case INPUT_DROP:
        if (state->shown && text_ends_nocase(event->path, ".m3a")) {
            add_animations(state, event->path);
        } else {
            open_model(state, event->path);
        }
        break;
    case INPUT_TEXT:
        break;
    case INPUT_QUIT:
        state->quit = true;
        break;
    }
}

void viewer_advance(viewer *state, float elapsed_ms) {
    pose_request *moment = &state->moment;
    scroll_to(state, state->scroll); /* the window may have grown */
    if (moment->previous_weight > 0) {
        moment->previous_weight = fmaxf(moment->previous_weight - elapsed_ms / state->fade_time, 0);
    }
    if (state->paused) {
        return;
    }
    moment->global_time += elapsed_ms;
    moment->previous_time += elapsed_ms;
    moment->time += elapsed_ms;
    const scene_sequence *playing = viewer_sequence(state);
    if (playing && !playing->loops && moment->time > duration(state) + REPLAY_PAUSE_MS) {
        moment->time = 0;
    }
}
