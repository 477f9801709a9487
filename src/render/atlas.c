#include "render/atlas.h"

#include "base/findings.h"
#include "render/frame.h"

enum {
    ATLAS_SIDE = 2048,
    ATLAS_UNIT = 14, /* beside the shadow map's */
    LEVELS = 4,
    MARGIN = 1 << (LEVELS - 1), /* one texel of the last level, so that neighbours never bleed */
    LARGEST_FILE_SIDE = 256,
    LARGEST_PIXELS_SIDE = 1024,
};

void render_set_assets(renderer *drawer, const vfs *files, thaw_findings *findings) {
    drawer->atlas.files = files;
    drawer->atlas.findings = findings;
}

void atlas_free(picture_atlas *atlas) {
    glDeleteTextures(1, &atlas->texture);
    arena_free(&atlas->scratch);
    arena_free(&atlas->memory);
}

void atlas_make_room(picture_atlas *atlas) {
    if (atlas->full) {
        for (uint32_t i = 0; i < atlas->cells.count; i++) {
            atlas->cells.items[i].width = 0;
        }
        atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
        atlas->full = false;
    }
}

void atlas_set_uniform(GLuint program) {
    glUniform1i(glGetUniformLocation(program, "pictures"), ATLAS_UNIT);
}

/* Leaves the texture on its unit for good. */
static void create(picture_atlas *atlas, bool software) {
    glGenTextures(1, &atlas->texture);
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    for (GLint level = 0; level < LEVELS; level++) {
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, ATLAS_SIDE >> level, ATLAS_SIDE >> level, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, LEVELS - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    software ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
}

static uint32_t with_margins(uint32_t side) {
    return (side + 3 * MARGIN - 1) / MARGIN * MARGIN;
}

static bool find_room(picture_atlas *atlas, const image *picture, atlas_cell *cell) {
    const uint32_t width = with_margins(picture->width), height = with_margins(picture->height);
    if (atlas->shelf_x + width > ATLAS_SIDE) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    if (atlas->shelf_y + height > ATLAS_SIDE) {
        atlas->full = true;
        return false;
    }
    *cell = (atlas_cell){atlas->shelf_x + MARGIN, atlas->shelf_y + MARGIN, picture->width,
                         picture->height};
    atlas->shelf_x += width;
    atlas->shelf_height = MAX_OF(atlas->shelf_height, height);
    return true;
}

static uint32_t within(uint32_t padded, uint32_t side) {
    return padded < MARGIN ? 0 : MIN_OF(padded - MARGIN, side - 1);
}

/* The margins repeat the picture's edge. */
static void pad(const image *picture, const image *out) {
    for (uint32_t y = 0; y < out->height; y++) {
        for (uint32_t x = 0; x < out->width; x++) {
            const rgba from =
                *image_pixel(picture, within(x, picture->width), within(y, picture->height));
            *image_pixel(out, x, y) =
                (rgba){from.r * from.a / 255, from.g * from.a / 255, from.b * from.a / 255, from.a};
        }
    }
}

static void halve_in_place(image *picture) {
    const image whole = *picture;
    picture->width /= 2;
    picture->height /= 2;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            const rgba *a = image_pixel(&whole, 2 * x, 2 * y), *b = a + whole.width;
            *image_pixel(picture, x, y) = (rgba){
                (a[0].r + a[1].r + b[0].r + b[1].r) / 4, (a[0].g + a[1].g + b[0].g + b[1].g) / 4,
                (a[0].b + a[1].b + b[0].b + b[1].b) / 4, (a[0].a + a[1].a + b[0].a + b[1].a) / 4};
        }
    }
}

static bool upload(renderer *drawer, const image *picture, const atlas_cell *cell,
                   thaw_error *error) {
    picture_atlas *atlas = &drawer->atlas;
    image padded;
    if (!image_new(&padded, with_margins(cell->width), with_margins(cell->height), &atlas->scratch,
                   error)) {
        return false;
    }
    pad(picture, &padded);
    glActiveTexture(GL_TEXTURE0 + ATLAS_UNIT);
    if (!atlas->texture) {
        create(atlas, drawer->textures.software);
    }
    for (GLint level = 0; level < LEVELS; level++) {
        glTexSubImage2D(GL_TEXTURE_2D, level, (GLint)(cell->x - MARGIN) >> level,
                        (GLint)(cell->y - MARGIN) >> level, (GLsizei)padded.width,
                        (GLsizei)padded.height, GL_RGBA, GL_UNSIGNED_BYTE, padded.pixels);
        halve_in_place(&padded);
    }
    glActiveTexture(GL_TEXTURE0);
    return true;
}

static bool shrink(image *picture, uint32_t largest, arena *memory, thaw_error *error) {
    const image whole = *picture;
    return MAX_OF(whole.width, whole.height) <= largest ||
           image_resize(&whole, MIN_OF(whole.width, largest), MIN_OF(whole.height, largest), memory,
                        picture, error);
}

static bool fetch(picture_atlas *atlas, const render_picture *wanted, image *out,
                  thaw_error *error) {
    arena *scratch = &atlas->scratch;
    if (wanted->pixels) {
        *out = *wanted->pixels;
        return image_check_size(wanted->name, out->width, out->height, error) &&
               shrink(out, LARGEST_PIXELS_SIDE, scratch, error);
    }
    loaded_file file;
    return vfs_read(atlas->files, wanted->name, scratch, &file, error) &&
           image_read(file.name, file.contents, scratch, out, error) &&
           shrink(out, LARGEST_FILE_SIDE, scratch, error);
}

static void fill(renderer *drawer, const render_picture *wanted, atlas_cell *cell) {
    picture_atlas *atlas = &drawer->atlas;
    if (!wanted->pixels && !texture_exists(atlas->files, wanted->name, atlas->findings)) {
        cell->missing = true;
        return;
    }
    thaw_error error;
    image picture;
    bool sound = fetch(atlas, wanted, &picture, &error);
    if (sound && ((picture.width == cell->width && picture.height == cell->height) ||
                  find_room(atlas, &picture, cell))) {
        cell->revision = wanted->revision;
        sound = upload(drawer, &picture, cell, &error);
    }
    if (!sound) {
        report_error(atlas->findings, THAW_SEVERITY_WARNING, "bad-texture", &error);
        *cell = (atlas_cell){.missing = true};
    }
    arena_reset(&atlas->scratch);
}

bool atlas_find(renderer *drawer, const render_picture *picture, vec2s corners[2]) {
    picture_atlas *atlas = &drawer->atlas;
    if (!picture->name || !*picture->name) {
        return false;
    }
    atlas->names.loose = true;
    const uint32_t number = ARRAY_RESERVE(&atlas->memory, &atlas->cells, atlas->cells.count + 1)
                                ? table_add(&atlas->names, &atlas->memory, span_of(picture->name))
                                : NO_ENTRY;
    if (number == NO_ENTRY) {
        drawer->memory.failed = true;
        return false;
    }
    if (number == atlas->cells.count) {
        atlas->cells.items[atlas->cells.count++] = (atlas_cell){0};
    }
    atlas_cell *cell = &atlas->cells.items[number];
    if (cell->width ? cell->revision != picture->revision : !cell->missing && !atlas->full) {
        fill(drawer, picture, cell);
    }
    corners[0] = glms_vec2_divs((vec2s){{cell->x, cell->y}}, ATLAS_SIDE);
    corners[1] =
        glms_vec2_divs((vec2s){{cell->x + cell->width, cell->y + cell->height}}, ATLAS_SIDE);
    return cell->width > 0;
}
