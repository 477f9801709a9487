#include "client/viewer/window.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "client/viewer/layout.h"
#include "client/viewer/marks.h"
#include "client/viewer/panels.h"
#include "client/viewer/studio.h"
#include "client/window.h"

#define LONGEST_FRAME_SECONDS 0.25F /* so that opening a file skips none of its sequence */

typedef struct session {
    const viewer_desc *desc;
    thaw_error *error;
    window *screen;
    viewer state;
    studio room;
} session;

/* A model that the renderer refuses is one more bad file: the viewer says why, and goes on. */
static bool furnish(session *run) {
    viewer *state = &run->state;
    const size_t earlier = thaw_findings_count(state->findings);
    studio_close(&run->room);
    if (!studio_open(state->shown, state->findings, &run->room, &state->notice)) {
        studio_close(&run->room);
        viewer_close(state);
        return studio_open(NULL, NULL, &run->room, run->error);
    }
    state->lost_textures = (uint32_t)(thaw_findings_count(state->findings) - earlier);
    run->desc->show_findings(run->desc->context);
    return true;
}

static void measure(session *run) {
    run->state.screen = window_size(run->screen);
    run->state.density = window_density(run->screen);
}

static bool draw(session *run) {
    const viewer *state = &run->state;
    const rgba team = state->team < PLAYER_COLORS ? lobby_color(state->team) : run->desc->team;
    const studio_shot shot = {state->screen, viewer_lay_out(state).model, &state->camera,
                              state->moment, team};
    studio_begin(&run->room, &shot);
    if (state->shown) {
        viewer_add_marks(state, run->room.drawer);
    }
    viewer_add_panels(state, run->room.drawer);
    return render_end(run->room.drawer, run->error);
}

static void update_title(session *run) {
    const viewer *state = &run->state;
    const scene_sequence *playing = viewer_sequence(state);
    char title[512] = "thaw";
    if (state->shown) {
        snprintf(title, sizeof title, "%.256s - %.200s%s - thaw", path_name(state->shown->path),
                 playing ? scene_sequence_words(playing) : "rest pose",
                 state->paused ? ", paused" : "");
    }
    window_set_title(run->screen, title);
}

static bool take_input(session *run) {
    const uint32_t openings = run->state.openings;
    for (input_event event; window_poll(run->screen, &event);) {
        viewer_handle(&run->state, &event);
    }
    return run->state.openings == openings || furnish(run);
}

static bool loop(session *run) {
    for (float seconds = 0;;) {
        measure(run);
        viewer_advance(&run->state, MIN_OF(seconds, LONGEST_FRAME_SECONDS) * 1000);
        if (!draw(run)) {
            return false;
        }
        if (run->state.quit) {
            return !run->desc->screenshot ||
                   render_save_png(run->room.drawer, run->desc->screenshot, run->error);
        }
        seconds = window_present(run->screen);
        update_title(run);
        if (!take_input(run)) {
            return false;
        }
    }
}

static json_t *summarise(const session *run) {
    const viewer *state = &run->state;
    const scene_sequence *playing = viewer_sequence(state);
    json_t *summary = json_pack(
        "{so so si so}", "file", json_text(state->shown ? state->shown->path : NULL), "sequence",
        json_text(playing ? playing->name : NULL), "time", (int)roundf(viewer_playhead(state)),
        "team", state->team < PLAYER_COLORS ? json_integer(state->team) : json_null());
    if (!summary) {
        fail_memory(run->error);
    }
    return summary;
}

/* PLAYER_COLORS for a colour that the lobby does not have. */
static uint32_t lobby_number(rgba color) {
    uint32_t number = 0;
    for (; number < PLAYER_COLORS; number++) {
        const rgba lobby = lobby_color(number);
        if (lobby.r == color.r && lobby.g == color.g && lobby.b == color.b) {
            break;
        }
    }
    return number;
}

json_t *viewer_run(const viewer_desc *desc, thaw_error *error) {
    const window_desc frame = {"thaw", desc->width, desc->height, "`thaw model render`",
                               .smooth = true};
    session run = {desc,
                   error,
                   window_open(&frame, error),
                   {desc->data, desc->findings, .files = desc->files,
                    .team = lobby_number(desc->team), .camera = orbit_facing(0, 0, 0)}};
    if (!run.screen) {
        subject_free(desc->shown);
        return NULL;
    }
    measure(&run);
    if (desc->shown) {
        viewer_show(&run.state, desc->shown, desc->sequence);
    }
    json_t *summary = furnish(&run) && loop(&run) ? summarise(&run) : NULL;
    studio_close(&run.room);
    viewer_close(&run.state);
    window_close(run.screen);
    return summary;
}
