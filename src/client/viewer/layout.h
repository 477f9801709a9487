/* Where the viewer's controls are: the one answer for drawing them and for clicking on them. */
#ifndef CLIENT_VIEWER_LAYOUT_H
#define CLIENT_VIEWER_LAYOUT_H

#include "client/viewer/viewer.h"

/* The marks' buttons come first. */
enum {
    BUTTON_RESET = MARK_KINDS,
    BUTTON_COUNT
};

typedef struct viewer_button {
    const char *label;
    char key;
    float width; /* in points */
} viewer_button;

extern const viewer_button viewer_buttons[BUTTON_COUNT];

typedef struct viewer_layout {
    area side, heading, list, scrollbar, team_heading, teams[PLAYER_COLORS];
    area bar, play, scrubber, clock;
    area stage, buttons[BUTTON_COUNT], hints;
    area model; /* the part of the stage that nothing covers */
    float row_height;
    uint32_t rows; /* that the list has room for */
} viewer_layout;

viewer_layout viewer_lay_out(const viewer *state);

/* Row 0 is the one at the top of the list, however it is scrolled. */
static inline area layout_row(const viewer_layout *layout, uint32_t row) {
    return (area){layout->list.x, layout->list.y + (float)row * layout->row_height,
                  layout->list.width, layout->row_height};
}

#endif
