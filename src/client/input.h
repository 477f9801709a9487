/* What the user does, in terms that no window library is needed for. */
#ifndef CLIENT_INPUT_H
#define CLIENT_INPUT_H

#include <cglm/types-struct.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum input_kind {
    INPUT_MOVE,
    INPUT_LEAVE, /* the cursor left the window */
    INPUT_PRESS,
    INPUT_REPEAT, /* of a key that is held */
    INPUT_RELEASE,
    INPUT_WHEEL,
    INPUT_DROP,
    INPUT_QUIT,
    INPUT_TEXT,
} input_kind;

/* Mouse buttons and keys alike. A letter or a digit is its lower-case ASCII code. */
typedef enum input_key {
    KEY_OTHER,
    KEY_MOUSE_LEFT,
    KEY_MOUSE_MIDDLE,
    KEY_MOUSE_RIGHT,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_SHIFT,
    KEY_ESCAPE = 27,
    KEY_CONSOLE = '`',
    KEY_COUNT = 128
} input_key;

typedef struct input_event {
    input_kind kind;
    int key;      /* an input_key, for a press or a release */
    vec2s cursor; /* in pixels from the top left corner */
    float wheel;  /* notches away from the user */
    bool shift, control;
    const char *path; /* of a dropped file; it lasts until the next event */
    const char *text; /* typed or pasted, in UTF-8; likewise */
    uint32_t time_ms; /* from any start */
} input_event;

static inline bool is_mouse_button(int key) {
    return key >= KEY_MOUSE_LEFT && key <= KEY_MOUSE_RIGHT;
}

#endif
