/* The font, read when first needed, and an atlas of the letters that have been drawn from it. */
#ifndef RENDER_FONT_H
#define RENDER_FONT_H

#include <epoxy/gl.h>
#include <stb/stb_truetype.h>

#include "base/table.h"

enum {
    FONT_PHASES = 4, /* a letter is drawn at so many places within a pixel */
    FONT_LARGEST = 256
};

typedef struct glyph {
    int x, y, width, height; /* in the atlas */
    int left, top;           /* from the pen on the baseline */
} glyph;

/* A zeroed font is ready for use. */
typedef struct font {
    arena file;
    stbtt_fontinfo face;
    thaw_error fault; /* the first, for font_ok */

    arena atlas;
    text_table keys;
    ARRAY(glyph) glyphs;
    ARRAY(uint8_t) texels;
    int shelf_x, shelf_y; /* where the next letter goes */
    bool changed;
    GLuint texture;
} font;

/* Whether there is a face; only then may font_advance and font_glyph be called. */
bool font_load(font *letters);
bool font_ok(const font *letters, thaw_error *error);
void font_free(font *letters);

/* How far the pen moves between two code points; `next` is 0 at the end. Sizes are pixels to an em.
 */
float font_advance(const font *letters, int letter, int next, int size);
/* Empty for a blank, and for a letter that a full atlas has no room for. */
glyph font_glyph(font *letters, int letter, int size, int phase);

/* Between frames: starts the atlas again once it is more than half full. */
void font_make_room(font *letters);
/* To texture unit 0. */
void font_bind(font *letters);

#endif
