#include "render/text.h"

#include "render/frame.h"

#define LINE_SPACING 1.45F    /* in ems */
#define CAPITAL_HEIGHT 0.729F /* likewise */

enum {
    REPLACEMENT = 0xFFFD,
    ELLIPSIS = 0x2026
};

/* Takes a code point off text that ends in a zero; 0 at its end. */
static int take_letter(const char **text) {
    static const int least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t) * *text;
    *text += lead != 0;
    if (lead < 0x80) {
        return lead == '\t' || lead == '\r' ? ' ' : lead;
    }
    if (lead < 0xC0 || lead > 0xF4) {
        return REPLACEMENT;
    }
    const int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    int letter = lead & 0x3F >> more;
    for (int i = 0; i < more; i++) {
        if ((**text & 0xC0) != 0x80) {
            return REPLACEMENT;
        }
        letter = letter << 6 | (*(*text)++ & 0x3F);
    }
    const bool is_surrogate = letter >= 0xD800 && letter <= 0xDFFF;
    return letter < least[more] || letter > 0x10FFFF || is_surrogate ? REPLACEMENT : letter;
}

static int peek_letter(const char *text) {
    return take_letter(&text);
}

typedef struct text_line {
    const char *start, *end, *next;
    float width;
    bool cut; /* an ellipsis follows, within `width` */
} text_line;

/* As much as fits, and at least one letter. */
static text_line fit_line(const font *letters, const char *start, int size, float room,
                          bool by_words) {
    text_line line = {start, start, start}, at_blank = line;
    for (int letter; (letter = take_letter(&line.next)) && letter != '\n';) {
        if (letter == ' ' && by_words) {
            at_blank = line;
        }
        const float width =
            line.width + font_advance(letters, letter, peek_letter(line.next), size);
        if (width > room && line.end != start) {
            line.next = line.end;
            return at_blank.end != start ? at_blank : line;
        }
        line.width = width;
        line.end = line.next;
    }
    return line;
}

static text_line next_line(const font *letters, const char *start, int size, float room,
                           bool is_last) {
    text_line line = fit_line(letters, start, size, room, !is_last);
    if (is_last && *line.next) {
        const float ellipsis = font_advance(letters, ELLIPSIS, 0, size);
        line = fit_line(letters, start, size, room - ellipsis, false);
        line.width += ellipsis;
        line.cut = true;
    }
    return line;
}

static void add_letter(renderer *drawer, int letter, int size, vec2s pen, rgba color) {
    const float x = floorf(pen.x);
    const int phase = MIN_OF((int)((pen.x - x) * FONT_PHASES), FONT_PHASES - 1);
    const glyph shape = font_glyph(&drawer->screen.letters, letter, size, phase);
    if (shape.width == 0) {
        return;
    }
    screen_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const int right = i % 2 * shape.width, down = i / 2 * shape.height;
        corners[i] = (screen_vertex){
            {{x + shape.left + right, pen.y + shape.top + down, drawer->screen.front}},
            color,
            {{shape.x + right, shape.y + down}}};
    }
    screen_add_quad(drawer, corners);
}

static void add_line(renderer *drawer, const render_text *text, const text_line *line, int size,
                     float down) {
    vec2s pen = {{text->x - line->width * (float)text->align / TEXT_RIGHT,
                  roundf(text->y + down + CAPITAL_HEIGHT / 2 * (float)size)}};
    for (const char *at = line->start; at < line->end;) {
        const int letter = take_letter(&at);
        add_letter(drawer, letter, size, pen, text->color);
        pen.x += font_advance(&drawer->screen.letters, letter, peek_letter(at), size);
    }
    if (line->cut) {
        add_letter(drawer, ELLIPSIS, size, pen, text->color);
    }
}

static vec2s lay_out(renderer *drawer, const render_text *text, bool drawing) {
    const int size = (int)glm_clamp(roundf(text->size), 1, FONT_LARGEST);
    const float room = text->width > 0 ? text->width : INFINITY;
    const uint32_t lines = font_load(&drawer->screen.letters) ? MAX_OF(text->lines, 1U) : 0;
    vec2s extent = {0};
    const char *rest = text->text;
    for (uint32_t i = 0; i < lines && *rest; i++) {
        const text_line line = next_line(&drawer->screen.letters, rest, size, room, i + 1 == lines);
        if (drawing) {
            add_line(drawer, text, &line, size, extent.y);
        }
        extent =
            (vec2s){{fmaxf(extent.x, line.width), extent.y + roundf(LINE_SPACING * (float)size)}};
        rest = line.next;
    }
    return extent;
}

void render_add_text(renderer *drawer, const render_text *text) {
    lay_out(drawer, text, true);
}

vec2s render_measure_text(renderer *drawer, const render_text *text) {
    return lay_out(drawer, text, false);
}
