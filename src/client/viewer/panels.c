#include "client/viewer/panels.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "client/viewer/layout.h"
#include "render/text.h"

static const rgba panel = {27, 29, 35, 255}, raised = {46, 50, 60, 255}, groove = {66, 71, 84, 255};
static const rgba accent = {52, 118, 226, 255}, danger = {150, 44, 48, 245};
static const rgba bright = {244, 246, 250, 255}, plain = {204, 209, 219, 255};
static const rgba faint = {142, 150, 166, 255}, caution = {240, 180, 80, 255};

/* The sizes of text, in points. */
enum {
    SMALL = 11,
    BODY = 13,
    TITLE = 15,
    BANNER = 22
};

typedef struct painter {
    const viewer *state;
    renderer *drawer;
    viewer_layout layout;
    float point; /* in pixels */
} painter;

static area inset(const painter *paint, area box, float across, float down) {
    const float x = roundf(across * paint->point), y = roundf(down * paint->point);
    return (area){box.x + x, box.y + y, fmaxf(box.width - 2 * x, 1), fmaxf(box.height - 2 * y, 1)};
}

/* A strip of a box, so many points below its top. */
static area strip(const painter *paint, area box, float down, float height) {
    return (area){box.x, box.y + down * paint->point, box.width, height * paint->point};
}

static void fill(const painter *paint, area box, float corner, rgba color) {
    render_add_rectangle(paint->drawer, &(render_rectangle){box.x, box.y, box.width, box.height, 0,
                                                            color, corner * paint->point});
}

static void label(const painter *paint, area box, text_align align, float size, rgba color,
                  const char *text) {
    render_add_text(paint->drawer,
                    &(render_text){text, box.x + box.width * (float)align / TEXT_RIGHT,
                                   area_middle(box).y, size * paint->point, color, align,
                                   box.width});
}

static bool hovered(const painter *paint, area box) {
    return paint->state->drag == DRAG_NOTHING && area_holds(box, paint->state->cursor);
}

/* At the right end of `box`. */
static void add_key(const painter *paint, area box, const char *name, float width) {
    const area cap = {box.x + box.width - width * paint->point,
                      roundf(area_middle(box).y - 9 * paint->point), width * paint->point,
                      18 * paint->point};
    fill(paint, cap, 4, (rgba){255, 255, 255, 30});
    label(paint, cap, TEXT_CENTER, SMALL, plain, name);
}

static void add_heading(const painter *paint) {
    const subject *shown = paint->state->shown;
    const area box = paint->layout.heading;
    label(paint, strip(paint, box, 0, 24), TEXT_LEFT, TITLE, bright,
          shown ? path_name(shown->path) : "No model");
    if (shown) {
        const scene *shape = shown->shape;
        char line[96];
        snprintf(line, sizeof line, "Triangles %u  ·  Bones %u", shape->index_count / 3,
                 shape->bone_count);
        label(paint, strip(paint, box, 27, 16), TEXT_LEFT, SMALL, faint, line);
        snprintf(line, sizeof line, "Attachments %u  ·  Emitters %u", shape->attachment_count,
                 shape->emitter_count);
        label(paint, strip(paint, box, 44, 16), TEXT_LEFT, SMALL, faint, line);
    }
    if (shown && paint->state->lost_textures) {
        char line[64];
        snprintf(line, sizeof line, "Textures missing or damaged: %u", paint->state->lost_textures);
        label(paint, strip(paint, box, 61, 16), TEXT_LEFT, SMALL, caution, line);
    }
    label(paint, strip(paint, box, 84, 24), TEXT_LEFT, SMALL, faint, "SEQUENCES");
    add_key(paint, strip(paint, box, 84, 24), "↑ ↓", 34);
}

static void add_row(const painter *paint, area box, const scene_sequence *sequence) {
    const bool playing = sequence == viewer_sequence(paint->state);
    if (playing || hovered(paint, box)) {
        fill(paint, inset(paint, box, 0, 1), 5, playing ? accent : raised);
    }
    char length[32];
    snprintf(length, sizeof length, "%s%.2f s", sequence->loops ? "↻ " : "",
             sequence->duration / 1000.0);
    box = inset(paint, box, 8, 0);
    label(paint, box, TEXT_RIGHT, SMALL, playing ? bright : faint, length);
    box.width -= 56 * paint->point;
    char name[SEQUENCE_LABEL_SIZE];
    label(paint, box, TEXT_LEFT, BODY, playing ? bright : plain, sequence_label(sequence, name));
}

static void add_list(const painter *paint, const scene *shape) {
    const viewer_layout *layout = &paint->layout;
    const uint32_t first = (uint32_t)paint->state->scroll, count = shape->sequence_count;
    for (uint32_t row = 0; row < layout->rows && first + row < count; row++) {
        add_row(paint, layout_row(layout, row), &shape->sequences[first + row]);
    }
    if (count == 0) {
        label(paint, inset(paint, layout_row(layout, 0), 8, 0), TEXT_LEFT, BODY, plain,
              "None: drop an .m3a to add some");
    } else if (count > layout->rows) {
        area thumb = inset(paint, layout->scrollbar, 5, 0);
        fill(paint, thumb, 2, raised);
        thumb.y += thumb.height * (float)first / (float)count;
        thumb.height *= (float)layout->rows / (float)count;
        fill(paint, thumb, 2, faint);
    }
}

static void add_teams(const painter *paint) {
    label(paint, paint->layout.team_heading, TEXT_LEFT, SMALL, faint, "TEAM COLOUR");
    add_key(paint, paint->layout.team_heading, "T", 18);
    for (uint32_t i = 0; i < PLAYER_COLORS; i++) {
        const area box = paint->layout.teams[i];
        if (i == paint->state->team || hovered(paint, box)) {
            fill(paint, box, 8, i == paint->state->team ? bright : groove);
            fill(paint, inset(paint, box, 2, 2), 6, panel);
        }
        fill(paint, inset(paint, box, 4, 4), 4, lobby_color(i));
    }
}

static void add_play_button(const painter *paint) {
    const area box = paint->layout.play;
    fill(paint, box, 17, hovered(paint, box) ? groove : raised);
    if (paint->state->paused) {
        label(paint, (area){box.x + paint->point, box.y - paint->point, box.width, box.height},
              TEXT_CENTER, TITLE, bright, "▶");
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        area stroke = inset(paint, box, 15, 11);
        stroke.x += roundf((float)side * 4 * paint->point);
        fill(paint, stroke, 1, bright);
    }
}

static void add_scrubber(const painter *paint, uint32_t duration) {
    const float time = viewer_playhead(paint->state), radius = 7 * paint->point;
    area track = inset(paint, paint->layout.scrubber, 0, 15);
    fill(paint, track, 2, groove);
    if (duration == 0) {
        return;
    }
    track.width *= time / (float)duration;
    fill(paint, track, 2, accent);
    fill(paint,
         (area){track.x + track.width - radius, area_middle(track).y - radius, 2 * radius,
                2 * radius},
         7, bright);
    char clock[48];
    snprintf(clock, sizeof clock, "%.0f / %u ms", time, duration);
    label(paint, paint->layout.clock, TEXT_RIGHT, BODY, plain, clock);
}

static void add_buttons(const painter *paint) {
    for (int i = 0; i < BUTTON_COUNT; i++) {
        const area box = paint->layout.buttons[i];
        const bool on = i < MARK_KINDS && paint->state->marks[i];
        const rgba off = hovered(paint, box) ? raised : panel;
        fill(paint, box, 7, on ? accent : off);
        label(paint, inset(paint, box, 11, 0), TEXT_LEFT, BODY, on ? bright : plain,
              viewer_buttons[i].label);
        const char key[] = {(char)(viewer_buttons[i].key - 'a' + 'A'), '\0'};
        add_key(paint, inset(paint, box, 6, 0), key, 18);
    }
}

static void add_hints(const painter *paint) {
    static const char *const lines[] = {
        "Drag to turn  ·  Right drag to pan  ·  Wheel to zoom  ·  Drop a model or an .m3a",
        "Space to play or pause  ·  ← → to step  ·  Q to quit",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        label(paint, strip(paint, paint->layout.hints, 6 + 18 * (float)i, 18), TEXT_LEFT, SMALL,
              (rgba){230, 235, 245, 150}, lines[i]);
    }
}

static void add_invitation(const painter *paint) {
    const area box = paint->layout.model;
    const float middle = box.height / paint->point / 2;
    label(paint, strip(paint, box, middle - 30, 30), TEXT_CENTER, BANNER, bright,
          "Drop a model here");
    label(paint, strip(paint, box, middle + 6, 20), TEXT_CENTER, BODY, plain,
          "Its textures are found beside it and in the folders above it");
}

static void add_notice(const painter *paint) {
    const thaw_error *error = &paint->state->notice;
    place where = error_place(error);
    where.file = path_name(error->file);
    char start[320], message[sizeof start + sizeof error->message];
    snprintf(message, sizeof message, "%s%s", place_text(where, start, sizeof start),
             error->message);
    const float pad = 14 * paint->point;
    const area room = inset(paint, paint->layout.model, 16, 16);
    const render_text text = {message,
                              room.x + pad,
                              room.y + 1.5F * pad,
                              BODY * paint->point,
                              bright,
                              .width = fmaxf(room.width - 2 * pad, 1),
                              .lines = 8};
    const vec2s size = render_measure_text(paint->drawer, &text);
    fill(paint, (area){room.x, room.y, ceilf(size.x + 2 * pad), ceilf(size.y + 1.65F * pad)}, 7,
         danger);
    render_add_text(paint->drawer, &text);
}

void viewer_add_panels(const viewer *state, renderer *drawer) {
    const painter paint = {state, drawer, viewer_lay_out(state), state->density};
    const scene_sequence *playing = viewer_sequence(state);
    fill(&paint, paint.layout.side, 0, panel);
    fill(&paint, paint.layout.bar, 0, (rgba){33, 36, 43, 255});
    add_heading(&paint);
    add_teams(&paint);
    add_play_button(&paint);
    add_scrubber(&paint, playing ? playing->duration : 0);
    add_buttons(&paint);
    add_hints(&paint);
    if (state->shown) {
        add_list(&paint, state->shown->shape);
    } else {
        add_invitation(&paint);
    }
    if (state->notice.code != THAW_OK) {
        add_notice(&paint);
    }
}
