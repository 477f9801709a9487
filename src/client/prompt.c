#include "client/prompt.h"

#include <string.h>

#include "base/text.h"

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* As many whole characters as fit, up to the first line's end. */
static void append(char *line, const char *text) {
    const size_t used = strlen(line);
    size_t size = MIN_OF(strcspn(text, "\r\n"), PROMPT_BYTES - 1 - used);
    while (size > 0 && continues_character(text[size])) {
        size--;
    }
    memcpy(line + used, text, size);
    line[used + size] = '\0';
}

static void erase_character(char *line) {
    size_t size = strlen(line);
    while (size > 0 && continues_character(line[size - 1])) {
        size--;
    }
    line[size > 0 ? size - 1 : 0] = '\0';
}

static void erase_word(char *line) {
    size_t size = strlen(line);
    while (size > 0 && line[size - 1] == ' ') {
        size--;
    }
    while (size > 0 && line[size - 1] != ' ') {
        size--;
    }
    line[size] = '\0';
}

static void recall(prompt *typing, uint32_t steps_back) {
    if (typing->steps_back == 0) {
        memcpy(typing->draft, typing->line, PROMPT_BYTES);
    }
    typing->steps_back = steps_back;
    memcpy(typing->line, steps_back ? typing->history[steps_back - 1] : typing->draft,
           PROMPT_BYTES);
}

static const char *enter(prompt *typing) {
    const bool is_blank = span_trim(span_of(typing->line)).size == 0;
    if (!is_blank && strcmp(typing->line, typing->history[0]) != 0) {
        memmove(typing->history + 1, typing->history, sizeof typing->history - PROMPT_BYTES);
        memcpy(typing->history[0], typing->line, PROMPT_BYTES);
        typing->history_count = MIN_OF(typing->history_count + 1, PROMPT_HISTORY);
    }
    typing->line[0] = '\0';
    typing->steps_back = 0;
    return is_blank ? NULL : typing->history[0];
}

static const char *press(prompt *typing, int key, bool control) {
    if (key == KEY_ESCAPE) {
        typing->is_open = false;
    } else if (control && (key == KEY_BACKSPACE || key == 'w')) {
        erase_word(typing->line);
    } else if (control && key == 'u') {
        typing->line[0] = '\0';
    } else if (key == KEY_BACKSPACE) {
        erase_character(typing->line);
    } else if (key == KEY_UP && typing->steps_back < typing->history_count) {
        recall(typing, typing->steps_back + 1);
    } else if (key == KEY_DOWN && typing->steps_back > 0) {
        recall(typing, typing->steps_back - 1);
    }
    return key == KEY_ENTER ? enter(typing) : NULL;
}

bool prompt_handle(prompt *typing, const input_event *event, const char **entered) {
    *entered = NULL;
    if (event->key == KEY_CONSOLE) {
        typing->is_open ^= event->kind == INPUT_PRESS;
        return true;
    }
    const bool is_stroke =
        (event->kind == INPUT_PRESS || event->kind == INPUT_REPEAT) && !is_mouse_button(event->key);
    if (typing->is_open && event->kind == INPUT_TEXT) {
        append(typing->line, event->text);
    } else if (typing->is_open && is_stroke) {
        *entered = press(typing, event->key, event->control);
        return true;
    }
    return event->kind == INPUT_TEXT;
}
