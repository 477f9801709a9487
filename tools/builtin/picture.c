#include "picture.h"

#include <cglm/struct.h>

enum {
    SIDE = 96,
    SAMPLES = 2, /* along a pixel's side */
    GRID = SIDE * SAMPLES,
    MOST_BLUR = 4, /* samples */
};

static const float filled_share = 0.82F;
static const vec3s team_color = {{56, 126, 240}};
static const vec3s to_light = {{-0.36F, 0.48F, 0.8F}};

typedef struct sample {
    bool covered;
    float height;
    vec3s normal, rgb;
} sample;

/* Turns the model as its first line asks, and fits it to the grid, whose rows run downwards. */
static mesh fitted(const model *source, arena *memory) {
    mesh seen = {0};
    const vec3s turn = source->heading.turn;
    const mat4s tipped = glms_rotate_x(GLMS_MAT4_IDENTITY, glm_rad(turn.x));
    mesh_add_copy(&seen, memory, source->triangles, glms_rotate_z(tipped, glm_rad(turn.z)));
    vec3s low = glms_vec3_broadcast(FLT_MAX);
    vec3s high = glms_vec3_broadcast(-FLT_MAX);
    for (uint32_t i = 0; i < seen.count * 3; i++) {
        low = glms_vec3_minv(low, seen.items[i / 3].corners[i % 3]);
        high = glms_vec3_maxv(high, seen.items[i / 3].corners[i % 3]);
    }
    const vec3s middle = glms_vec3_center(low, high);
    const float scale = GRID * filled_share / fmaxf(high.x - low.x, high.y - low.y);
    for (uint32_t i = 0; i < seen.count * 3; i++) {
        vec3s *corner = &seen.items[i / 3].corners[i % 3];
        *corner =
            glms_vec3_adds(glms_vec3_scale(glms_vec3_sub(*corner, middle), scale), GRID / 2.0F);
    }
    return seen;
}

/* Twice the area of the triangle from an edge to a point. */
static float edge_weight(const vec3s *from, const vec3s *to, float x, float y) {
    return (to->x - from->x) * (y - from->y) - (to->y - from->y) * (x - from->x);
}

static void draw_triangle(sample *grid, const triangle *face, const paint *color) {
    const vec3s *a = &face->corners[0];
    const vec3s *b = &face->corners[1];
    const vec3s *c = &face->corners[2];
    const float area = edge_weight(a, b, c->x, c->y);
    if (area <= 0) {
        return;
    }
    const vec3s normal = glms_normalize(glms_cross(glms_vec3_sub(*b, *a), glms_vec3_sub(*c, *a)));
    const float light = 0.5F + 0.6F * fmaxf(glms_dot(normal, to_light), 0) + color->glow / 5;
    const vec3s rgb = glms_vec3_scale(glms_vec3_lerp(color->rgb, team_color, color->team), light);
    const vec3s low = glms_vec3_minv(*a, glms_vec3_minv(*b, *c));
    const vec3s high = glms_vec3_maxv(*a, glms_vec3_maxv(*b, *c));
    for (int y = (int)low.y; y <= (int)high.y; y++) {
        for (int x = (int)low.x; x <= (int)high.x; x++) {
            const float of_a = edge_weight(b, c, x + 0.5F, y + 0.5F);
            const float of_b = edge_weight(c, a, x + 0.5F, y + 0.5F);
            const float of_c = edge_weight(a, b, x + 0.5F, y + 0.5F);
            const float height = (of_a * a->z + of_b * b->z + of_c * c->z) / area;
            sample *at = &grid[(GRID - 1 - y) * GRID + x];
            if (of_a >= 0 && of_b >= 0 && of_c >= 0 && (!at->covered || height > at->height)) {
                *at = (sample){true, height, normal, rgb};
            }
        }
    }
}

/* Leaves dark grey faces between white edges, for the interface to tint. */
static void keep_outlines(sample *grid) {
    for (int i = GRID; i < GRID * (GRID - 1); i++) {
        if (!grid[i].covered) {
            continue;
        }
        const int neighbours[] = {i - 1, i + 1, i - GRID, i + GRID};
        float grey = 40 + 50 * grid[i].normal.z;
        for (size_t n = 0; n < COUNT_OF(neighbours); n++) {
            if (glm_dot(grid[i].normal.raw, grid[neighbours[n]].normal.raw) < 0.9F) {
                grey = 255;
            }
        }
        grid[i].rgb = glms_vec3_broadcast(grey);
    }
}

/* A plate behind the model, darker towards its foot. */
static void fill_backdrop(sample *grid, const paint *color) {
    for (int y = 0; y < GRID; y++) {
        const sample plate = {true, .rgb = glms_vec3_scale(color->rgb, 0.5F - 0.3F * y / GRID)};
        for (int i = y * GRID; i < (y + 1) * GRID; i++) {
            grid[i] = grid[i].covered ? grid[i] : plate;
        }
    }
}

/* The mean of a pixel's samples, and of those up to `blur` further out. */
static rgba pixel_at(const sample *grid, int column, int row, int blur) {
    const int window = SAMPLES + 2 * blur;
    vec3s sum = {0};
    int covered = 0;
    for (int i = 0; i < window * window; i++) {
        const int x = column * SAMPLES - blur + i % window;
        const int y = row * SAMPLES - blur + i / window;
        const sample *at = &grid[CLAMP(y, 0, GRID - 1) * GRID + CLAMP(x, 0, GRID - 1)];
        if (at->covered) {
            sum = (vec3s){{sum.r + at->rgb.r, sum.g + at->rgb.g, sum.b + at->rgb.b}};
            covered++;
        }
    }
    return covered == 0 ? (rgba){0}
                        : palette_pixel(glms_vec3_divs(sum, (float)covered),
                                        (float)covered / (float)(window * window));
}

bool picture_save(const model *source, const palette *colors, const output *assets) {
    const statement *heading = &source->heading;
    const int backdrop = FIND_IN_ARRAY(colors->paints, heading->words[2]);
    if (*heading->words[2] && backdrop < 0) {
        return REFUSE(heading, assets->error, "there is no colour \"%s\"", heading->words[2]);
    }
    if (source->triangles.count == 0) {
        return REFUSE(heading, assets->error, "the picture has nothing to show");
    }
    image picture;
    if (!image_new(&picture, SIDE, SIDE, assets->memory, assets->error)) {
        return false;
    }
    arena scratch = {0};
    const mesh seen = fitted(source, &scratch);
    sample *grid = ARENA_NEW(&scratch, sample, (size_t)GRID * GRID);
    const bool drawn = !scratch.failed;
    if (drawn) {
        for (uint32_t i = 0; i < seen.count; i++) {
            draw_triangle(grid, &seen.items[i], &colors->paints.items[seen.items[i].color]);
        }
        if (heading->outline > 0) {
            keep_outlines(grid);
        }
        if (backdrop >= 0) {
            fill_backdrop(grid, &colors->paints.items[backdrop]);
        }
        for (int i = 0; i < SIDE * SIDE; i++) {
            picture.pixels[i] =
                pixel_at(grid, i % SIDE, i / SIDE, (int)(heading->soft * MOST_BLUR));
        }
    }
    arena_free(&scratch);
    return drawn ? output_save_texture(assets, &picture, source->folder, source->name)
                 : fail_memory(assets->error);
}
