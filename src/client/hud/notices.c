/* Words that come and go: the script's messages, refusals and the link's status. */
#include <math.h>
#include <string.h>

#include "client/hud/parts.h"

#define MESSAGE_MS 9000.0F
#define REFUSAL_MS 2800.0F
#define FADE_MS 700.0F

void log_add(text_log *log, span text) {
    size_t size = MIN_OF(text.size, (size_t)LOG_LINE_SIZE - 1);
    while (size > 0 && size < text.size && (text.data[size] & 0xC0) == 0x80) {
        size--; /* not in the middle of a letter */
    }
    log->count = MIN_OF(log->count + 1, (uint32_t)LOG_LINES);
    memmove(&log->lines[1], &log->lines[0], (log->count - 1) * sizeof(log_line));
    log->lines[0] = (log_line){0};
    memcpy(log->lines[0].text, text.data, size);
}

void log_advance(text_log *log, float elapsed_ms) {
    for (uint32_t i = 0; i < log->count; i++) {
        log->lines[i].age += elapsed_ms;
    }
}

void messages_draw(const canvas *on, const text_log *messages) {
    const area room = on->layout.messages;
    const float padding = roundf(10 * on->layout.scale), rim = roundf(3 * on->layout.scale);
    float bottom = room.y + room.height;
    for (uint32_t i = 0; i < messages->count && messages->lines[i].age < MESSAGE_MS; i++) {
        const log_line *line = &messages->lines[i];
        const float opacity = (MESSAGE_MS - line->age) / FADE_MS, width = room.width - 2 * padding;
        const type_style style = {13, faded(INK, opacity), .lines = 5};
        const vec2s size = paint_measure(on, width, line->text, style);
        const area box = {room.x, bottom - size.y - 2 * rim, ceilf(size.x) + 2 * padding,
                          size.y + 2 * rim};
        if (box.y < room.y) {
            break;
        }
        paint_fill(on, box, 3, faded(FILL_GLASS, opacity));
        paint_fill(on, (area){box.x, box.y, rim, box.height}, 1, faded(INK_ICE, opacity));
        paint_text(on, (area){box.x + padding + rim / 2, box.y + rim, width, size.y}, line->text,
                   style);
        bottom = box.y - rim;
    }
}

/* One line, on a pane just as wide, in the middle of `room`. */
static void draw_plaque(const canvas *on, area room, const char *text, rgba color, float opacity) {
    const type_style style = {13, faded(color, opacity), TEXT_CENTER};
    const area inside = layout_inset(&on->layout, room, 14);
    const float width =
        ceilf(paint_measure(on, inside.width, text, style).x) + room.width - inside.width;
    const area box = {roundf(area_middle(room).x - width / 2), room.y, width, room.height};
    paint_fill(on, box, 6, faded(FILL_GLASS, opacity));
    paint_edge(on, box, 6, 1, faded(color, fminf(opacity, 1) / 2));
    paint_text(on, inside, text, style);
}

void refusal_draw(const canvas *on, const text_log *refusals) {
    const log_line *last = &refusals->lines[0];
    if (*last->text && last->age < REFUSAL_MS) {
        draw_plaque(on, on->layout.refusal, last->text, INK_BAD,
                    (REFUSAL_MS - last->age) / FADE_MS);
    } else if (on->scene->pending) {
        draw_plaque(on, on->layout.refusal, "Choose a target", INK_GOLD, 1);
    }
}

void status_draw(const canvas *on) {
    if (on->scene->status && *on->scene->status) {
        draw_plaque(on, on->layout.status, on->scene->status, INK_ICE, 1);
    }
}
