#include "client/hud/paint.h"

#include <cglm/struct.h>

#define SMALLEST_TEXT 8.0F /* in pixels */

enum {
    SHEEN_STEPS = 32,
    INITIALS_SIZE = 9, /* two letters of UTF-8 */
};

rgba faded(rgba color, float opacity) {
    color.a = (uint8_t)((float)color.a * glm_clamp_zo(opacity));
    return color;
}

float share_of(fixed part, fixed whole) {
    return whole > 0 ? glm_clamp_zo((float)part / (float)whole) : 1;
}

rgba life_ink(float full) {
    const rgba by_quarter[] = {INK_BAD, {255, 160, 72, 255}, {240, 224, 88, 255}, INK_GOOD};
    return by_quarter[MIN_OF((int)(full * 4), 3)];
}

static void add_box(const canvas *on, area box, float corner, float outline, rgba color) {
    render_add_rectangle(on->drawer,
                         &(render_rectangle){box.x, box.y, box.width, box.height, outline, color,
                                             corner * on->layout.scale});
}

void paint_fill(const canvas *on, area box, float corner, rgba color) {
    add_box(on, box, corner, 0, color);
}

void paint_edge(const canvas *on, area box, float corner, float thickness, rgba color) {
    add_box(on, box, corner, fmaxf(roundf(thickness * on->layout.scale), 1), color);
}

void paint_sheen(const canvas *on, area box, rgba color) {
    rgba steps[SHEEN_STEPS];
    for (int i = 0; i < SHEEN_STEPS; i++) {
        const float left = 1 - (float)i / (SHEEN_STEPS - 1);
        steps[i] = faded((rgba){255, 255, 255, 255}, left * left);
    }
    render_add_picture(on->drawer,
                       &(render_picture){"HUD sheen", box.x, box.y, box.width, box.height, color,
                                         &(image){1, SHEEN_STEPS, steps}});
}

void paint_glass(const canvas *on, area box) {
    paint_fill(on, box, 6, FILL_GLASS);
    paint_edge(on, box, 6, 1, faded(EDGE, 0.8F));
}

void paint_key(const canvas *on, area box, rgba fill, rgba edge) {
    paint_fill(on, box, 4, fill);
    area top = layout_inset(&on->layout, box, 1);
    top.height /= 2;
    paint_sheen(on, top, faded(INK_ICE, 0.16F));
    paint_edge(on, box, 4, 1, edge);
}

void paint_bar(const canvas *on, area box, float full, rgba color) {
    paint_fill(on, box, 2, EDGE_FAINT);
    box.width *= glm_clamp_zo(full);
    paint_fill(on, box, 2, color);
}

static void add_stroke(const canvas *on, area box, vec2s from, vec2s to, float width, rgba color) {
    const vec2s corner = {{box.x, box.y}}, size = area_size(box);
    render_add_stroke(on->drawer, glms_vec2_muladd(from, size, corner),
                      glms_vec2_muladd(to, size, corner), width * box.height, color);
}

/* Between two points of `box`, each from 0 to 1 across and down it. */
static void paint_stroke(const canvas *on, area box, vec2s from, vec2s to, rgba color) {
    add_stroke(on, box, from, to, 0.15F, color);
}

void paint_tick(const canvas *on, area box, rgba color) {
    paint_stroke(on, box, (vec2s){{0.18F, 0.54F}}, (vec2s){{0.41F, 0.76F}}, color);
    paint_stroke(on, box, (vec2s){{0.41F, 0.76F}}, (vec2s){{0.83F, 0.26F}}, color);
}

void paint_cross(const canvas *on, area box, rgba color) {
    paint_stroke(on, box, (vec2s){{0.24F, 0.24F}}, (vec2s){{0.76F, 0.76F}}, color);
    paint_stroke(on, box, (vec2s){{0.76F, 0.24F}}, (vec2s){{0.24F, 0.76F}}, color);
}

/* Three shards, three bubbles, a head and shoulders, and a bolt. */
void paint_stock_sign(const canvas *on, area box, stock_kind kind) {
    static const float strokes[][3][5] = {
        [STOCK_MINERALS] = {{0.5F, 0.84F, 0.5F, 0.14F, 0.26F},
                            {0.24F, 0.86F, 0.1F, 0.46F, 0.18F},
                            {0.76F, 0.86F, 0.9F, 0.38F, 0.18F}},
        [STOCK_VESPENE] = {{0.38F, 0.68F, 0.38F, 0.68F, 0.6F},
                           {0.78F, 0.3F, 0.78F, 0.3F, 0.36F},
                           {0.38F, 0.14F, 0.38F, 0.14F, 0.22F}},
        [STOCK_SUPPLY] = {{0.5F, 0.26F, 0.5F, 0.26F, 0.46F}, {0.28F, 0.77F, 0.72F, 0.77F, 0.4F}},
        [STOCK_ENERGY] = {{0.6F, 0.08F, 0.28F, 0.52F, 0.17F},
                          {0.28F, 0.52F, 0.72F, 0.48F, 0.17F},
                          {0.72F, 0.48F, 0.4F, 0.92F, 0.17F}},
    };
    const rgba colors[] = {INK_ICE, INK_GOOD, INK_GOLD, INK_ENERGY};
    for (size_t i = 0; i < COUNT_OF(strokes[0]); i++) {
        const float *line = strokes[kind][i];
        add_stroke(on, box, (vec2s){{line[0], line[1]}}, (vec2s){{line[2], line[3]}}, line[4],
                   colors[kind]);
    }
}

static const char *copy_letter(const char *from, char **to) {
    for (int i = 0; *from && (i == 0 || (i < 4 && (*from & 0xC0) == 0x80)); i++) {
        *(*to)++ = *from++;
    }
    return from;
}

/* The first letters of the last two words, or the first two of the only one. */
static void initials_of(const char *name, char out[INITIALS_SIZE]) {
    const char *first = name, *second = NULL;
    for (const char *at = name; *at; at++) {
        if (*at == ' ' && (uint8_t)at[1] >= 'A') {
            first = second ? second : first;
            second = at + 1;
        }
    }
    const char *next = copy_letter(first, &out);
    copy_letter(second ? second : next, &out);
    *out = 0;
}

bool paint_picture(const canvas *on, area box, const char *path, rgba tint) {
    const float side = fminf(box.width, box.height);
    const vec2s middle = area_middle(box);
    return render_add_picture(on->drawer, &(render_picture){path, middle.x - side / 2,
                                                            middle.y - side / 2, side, side, tint});
}

void paint_initials(const canvas *on, area box, const char *name, rgba color) {
    char initials[INITIALS_SIZE];
    initials_of(name, initials);
    const float size = 0.42F * fminf(box.width, box.height) / on->layout.scale;
    paint_text(on, box, initials, (type_style){size, color, TEXT_CENTER});
}

void paint_icon(const canvas *on, area box, const char *path, const char *name, rgba tint) {
    if (!paint_picture(on, box, path, tint)) {
        paint_initials(on, box, name, tint);
    }
}

void paint_emblem(const canvas *on, area box) {
    const vec2s middle = {{0.5F, 0.5F}};
    for (int arm = 0; arm < 6; arm++) {
        const vec2s along = glms_vec2_rotate((vec2s){{0, 1}}, (float)arm * GLM_PIf / 3);
        const vec2s fork = glms_vec2_muladds(along, 0.28F, middle);
        add_stroke(on, box, middle, glms_vec2_muladds(along, 0.48F, middle), 0.045F, FILL_HULL);
        for (int side = -1; side <= 1; side += 2) {
            const vec2s twig = glms_vec2_rotate(along, (float)side * GLM_PIf / 3);
            add_stroke(on, box, fork, glms_vec2_muladds(twig, 0.14F, fork), 0.045F, FILL_HULL);
        }
    }
}

static render_text set_type(const canvas *on, area box, const char *text, type_style style) {
    const float size = fmaxf(roundf(style.size * on->layout.scale), SMALLEST_TEXT);
    return (render_text){text,
                         box.x + box.width * (float)style.align / TEXT_RIGHT,
                         box.y + (style.lines ? 0.725F * size : box.height / 2),
                         size,
                         style.color,
                         style.align,
                         fmaxf(box.width, 1),
                         style.lines};
}

void paint_text(const canvas *on, area box, const char *text, type_style style) {
    const render_text set = set_type(on, box, text, style);
    render_add_text(on->drawer, &set);
}

vec2s paint_measure(const canvas *on, float width, const char *text, type_style style) {
    const render_text set = set_type(on, (area){.width = width}, text, style);
    return render_measure_text(on->drawer, &set);
}
