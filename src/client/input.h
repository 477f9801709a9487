/* What the user does, in terms that no window library is needed for. */
#ifndef CLIENT_INPUT_H
#define CLIENT_INPUT_H

#include <cglm/types-struct.h>
#include <stdbool.h>

typedef enum input_kind {
    INPUT_MOVE,
    INPUT_LEAVE, /* the cursor left the window */
    INPUT_PRESS,
    INPUT_REPEAT, /* of a key that is held */
    INPUT_RELEASE,
    INPUT_WHEEL,
    INPUT_DROP,
    INPUT_QUIT,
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
    KEY_COUNT = 128
} input_key;

typedef struct input_event {
    input_kind kind;
    int key;      /* an input_key, for a press or a release */
    vec2s cursor; /* in pixels from the top left corner */
    float wheel;  /* notches away from the user */
    bool shift, control;
    const char *path; /* of a dropped file; it lasts until the next event */
} input_event;

#endif
