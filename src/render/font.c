#include "render/font.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"

enum {
    ATLAS_WIDTH = 1024,
    ATLAS_MOST_ROWS = 4096
};

static const char *find_font(thaw_error *error) {
    static const char *const places[] = {
        THAW_FONT,
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",   /* Debian */
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", /* Fedora */
        "/usr/share/fonts/TTF/DejaVuSans.ttf",               /* Arch */
        "/usr/share/fonts/truetype/DejaVuSans.ttf",          /* openSUSE */
        "/usr/share/fonts/dejavu/DejaVuSans.ttf",            /* Gentoo */
        "/usr/local/share/fonts/DejaVuSans.ttf",
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (access(places[i], R_OK) == 0) {
            return places[i];
        }
    }
    error_set(error, THAW_ERROR_NOT_FOUND, IN_FILE("DejaVuSans.ttf"),
              "this font is not installed; Debian has it in fonts-dejavu-core");
    return NULL;
}

bool font_load(font *letters) {
    const char *path =
        letters->face.data || letters->fault.code ? NULL : find_font(&letters->fault);
    bytes contents;
    if (path && file_read(path, &letters->file, &contents, &letters->fault) &&
        (stbtt_GetFontOffsetForIndex(contents.data, 0) != 0 ||
         !stbtt_InitFont(&letters->face, contents.data, 0))) {
        error_set(&letters->fault, THAW_ERROR_FORMAT, IN_FILE(path), "not a TrueType font");
    }
    return !letters->fault.code;
}

bool font_ok(const font *letters, thaw_error *error) {
    if (letters->fault.code && error) {
        *error = letters->fault;
    }
    return !letters->fault.code;
}

void font_free(font *letters) {
    glDeleteTextures(1, &letters->texture);
    arena_free(&letters->atlas);
    arena_free(&letters->file);
}

float font_advance(const font *letters, int letter, int next, int size) {
    int advance;
    stbtt_GetCodepointHMetrics(&letters->face, letter, &advance, NULL);
    advance += next ? stbtt_GetCodepointKernAdvance(&letters->face, letter, next) : 0;
    return (float)advance * stbtt_ScaleForMappingEmToPixels(&letters->face, (float)size);
}

static int atlas_rows(const font *letters) {
    return (int)(letters->texels.count / ATLAS_WIDTH);
}

/* Letters stand side by side on shelves. The atlas grows downwards, so none ever moves. */
static bool shelve(font *letters, glyph *shape) {
    if (letters->shelf_x + shape->width > ATLAS_WIDTH) {
        letters->shelf_x = 0;
        letters->shelf_y = atlas_rows(letters);
    }
    const int rows = MAX_OF(atlas_rows(letters), letters->shelf_y + shape->height);
    const uint32_t had = letters->texels.count, wanted = (uint32_t)rows * ATLAS_WIDTH;
    if (rows > ATLAS_MOST_ROWS || !ARRAY_RESERVE(&letters->atlas, &letters->texels, wanted)) {
        return false;
    }
    memset(letters->texels.items + had, 0, wanted - had);
    letters->texels.count = wanted;
    shape->x = letters->shelf_x;
    shape->y = letters->shelf_y;
    letters->shelf_x += shape->width;
    return true;
}

static glyph paint(font *letters, int letter, int size, int phase) {
    const float scale = stbtt_ScaleForMappingEmToPixels(&letters->face, (float)size);
    const float shift = (float)phase / FONT_PHASES;
    glyph shape = {0};
    int right, bottom;
    stbtt_GetCodepointBitmapBoxSubpixel(&letters->face, letter, scale, scale, shift, 0, &shape.left,
                                        &shape.top, &right, &bottom);
    shape.width = right - shape.left;
    shape.height = bottom - shape.top;
    if (shape.width <= 0 || shape.height <= 0 || !shelve(letters, &shape)) {
        return (glyph){0};
    }
    stbtt_MakeCodepointBitmapSubpixel(
        &letters->face, letters->texels.items + (size_t)shape.y * ATLAS_WIDTH + shape.x,
        shape.width, shape.height, ATLAS_WIDTH, scale, scale, shift, 0, letter);
    letters->changed = true;
    return shape;
}

glyph font_glyph(font *letters, int letter, int size, int phase) {
    const int key[] = {letter, size, phase};
    const uint32_t number =
        table_add(&letters->keys, &letters->atlas, (span){(const char *)key, sizeof key});
    if (number == letters->glyphs.count) {
        letters->atlas.failed |=
            !ARRAY_PUSH(&letters->atlas, &letters->glyphs, paint(letters, letter, size, phase));
    }
    if (letters->atlas.failed || number >= letters->glyphs.count) {
        fail_memory(&letters->fault);
        return (glyph){0};
    }
    return letters->glyphs.items[number];
}

void font_make_room(font *letters) {
    if (atlas_rows(letters) > ATLAS_MOST_ROWS / 2) {
        arena_free(&letters->atlas);
        *letters = (font){letters->file, letters->face, .texture = letters->texture};
    }
}

void font_bind(font *letters) {
    if (!letters->texture) {
        glGenTextures(1, &letters->texture);
    }
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, letters->texture);
    if (letters->changed) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_WIDTH, atlas_rows(letters), 0, GL_RED,
                     GL_UNSIGNED_BYTE, letters->texels.items);
        letters->changed = false;
    }
}
