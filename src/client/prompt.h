/* The line that is being typed into the console, and those before it. A zeroed one is closed. */
#ifndef CLIENT_PROMPT_H
#define CLIENT_PROMPT_H

#include <stdint.h>

#include "client/input.h"

enum {
    PROMPT_BYTES = 512,
    PROMPT_HISTORY = 32,
};

typedef struct prompt {
    bool is_open;
    char line[PROMPT_BYTES];
    char draft[PROMPT_BYTES];                   /* the line, while an earlier one is shown */
    char history[PROMPT_HISTORY][PROMPT_BYTES]; /* the newest first */
    uint32_t history_count, steps_back;
} prompt;

/* Whether the event was for the prompt. `entered` gets a finished line, which lasts until the next
 * call, or else NULL. */
bool prompt_handle(prompt *typing, const input_event *event, const char **entered);

#endif
