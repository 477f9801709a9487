/* The HUD's colours, and the few shapes that all its parts are made of. */
#ifndef CLIENT_HUD_PAINT_H
#define CLIENT_HUD_PAINT_H

#include "client/hud.h"
#include "client/hud/layout.h"
#include "render/text.h"

#define INK ((rgba){230, 239, 248, 255})
#define INK_SOFT ((rgba){148, 168, 192, 255})
#define INK_ICE ((rgba){112, 208, 255, 255})
#define INK_GOLD ((rgba){255, 208, 96, 255})
#define INK_GOOD ((rgba){104, 228, 128, 255})
#define INK_BAD ((rgba){255, 108, 92, 255})
#define INK_SHIELDS ((rgba){96, 160, 255, 255})
#define INK_ENERGY ((rgba){204, 132, 255, 255})
#define FILL_HULL ((rgba){22, 31, 45, 255})
#define FILL_WELL ((rgba){8, 13, 21, 255})
#define FILL_KEY ((rgba){30, 48, 72, 255})
#define FILL_GLASS ((rgba){10, 16, 26, 216})
#define EDGE ((rgba){66, 92, 124, 255})
#define EDGE_FAINT ((rgba){38, 54, 76, 255})

/* One frame of the HUD. Until it is drawn, it has no `drawer`. */
typedef struct canvas {
    renderer *drawer;
    const hud_scene *scene;
    const snapshot *latest;
    hud_layout layout;
    hud_hit hovered;
} canvas;

/* Sizes are in points. */
typedef struct type_style {
    float size;
    rgba color;
    text_align align;
    uint32_t lines; /* 0 for one line, in the middle of its box; more start at its top */
} type_style;

typedef enum stock_kind {
    STOCK_MINERALS,
    STOCK_VESPENE,
    STOCK_SUPPLY,
    STOCK_ENERGY,
} stock_kind;

/* With its opacity multiplied. */
rgba faded(rgba color, float opacity);
float share_of(fixed part, fixed whole);
rgba life_ink(float full);

void paint_fill(const canvas *on, area box, float corner, rgba color);
void paint_edge(const canvas *on, area box, float corner, float thickness, rgba color);
/* `color` at the top, and nothing at the bottom. */
void paint_sheen(const canvas *on, area box, rgba color);
/* A dark pane that floats over the world. */
void paint_glass(const canvas *on, area box);
/* Something to press. */
void paint_key(const canvas *on, area box, rgba fill, rgba edge);
void paint_bar(const canvas *on, area box, float full, rgba color);
void paint_tick(const canvas *on, area box, rgba color);
void paint_cross(const canvas *on, area box, rgba color);
void paint_stock_sign(const canvas *on, area box, stock_kind kind);
/* A snowflake, for a panel with nothing to show. */
void paint_emblem(const canvas *on, area box);
/* A square in the middle of `box`; false if there is no such picture. */
bool paint_picture(const canvas *on, area box, const char *path, rgba tint);
void paint_initials(const canvas *on, area box, const char *name, rgba color);
/* The picture, or else the initials. */
void paint_icon(const canvas *on, area box, const char *path, const char *name, rgba tint);

void paint_text(const canvas *on, area box, const char *text, type_style style);
/* In pixels, when it has `width` of them to fill. */
vec2s paint_measure(const canvas *on, float width, const char *text, type_style style);

#endif
