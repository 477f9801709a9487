#include "client/viewer/still.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "client/viewer/studio.h"
#include "render/hidden.h"
#include "render/text.h"

enum {
    SAMPLES = 3,              /* along each side of a pixel */
    MOST_SAMPLED_SIDE = 4096, /* larger cells take fewer samples */
    GAP = 2,                  /* between cells */
};

static const rgba gap_color = {30, 32, 38, 255}, label_color = {214, 219, 229, 255};

typedef struct sheet {
    const subject *shown;
    const still_desc *desc;
    thaw_error *error;
    uint32_t columns, cell_width, cell_height, samples;
    float times[LIMIT_SHEET_FRAMES];
    orbit camera;
    image picture;
} sheet;

static uint32_t cell_side(uint32_t side, uint32_t cells) {
    return MAX_OF((side + GAP) / cells, (uint32_t)GAP) - GAP;
}

/* The grid whose cells hold the largest square. */
static bool lay_out(sheet *page) {
    const still_desc *desc = page->desc;
    for (uint32_t columns = 1; columns <= desc->frames; columns++) {
        const uint32_t width = cell_side(desc->width, columns);
        const uint32_t height = cell_side(desc->height, (desc->frames + columns - 1) / columns);
        if (MIN_OF(width, height) > MIN_OF(page->cell_width, page->cell_height)) {
            page->columns = columns;
            page->cell_width = width;
            page->cell_height = height;
        }
    }
    if (page->columns == 0) {
        return FAIL(page->error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "%u frames do not fit in %u by %u pixels", desc->frames, desc->width,
                    desc->height);
    }
    const uint32_t longer = MAX_OF(page->cell_width, page->cell_height);
    page->samples = CLAMP(MOST_SAMPLED_SIDE / longer, 1U, (uint32_t)SAMPLES);
    return true;
}

/* A loop's end is its start again, so only a sequence that plays once shows its last moment. */
static void choose_times(sheet *page) {
    const still_desc *desc = page->desc;
    const scene_sequence sequence = desc->sequence == SCENE_NONE
                                        ? (scene_sequence){.duration = 1000, .loops = true}
                                        : page->shown->shape->sequences[desc->sequence];
    const float length =
        sequence.loops ? (float)sequence.duration : fmaxf((float)sequence.duration - desc->time, 0);
    const uint32_t steps = sequence.loops ? desc->frames : MAX_OF(desc->frames - 1, 1U);
    for (uint32_t i = 0; i < desc->frames; i++) {
        page->times[i] = desc->time + roundf(length * (float)i / (float)steps);
    }
    if (desc->frames == 1 && !desc->time_given && subject_is_effect(page->shown)) {
        page->times[0] = roundf(length / 3);
    }
}

static bool aim(sheet *page) {
    const still_desc *desc = page->desc;
    arena scratch = {0};
    point_list points = {0};
    const bool measured = subject_outline(page->shown, desc->sequence, page->times, desc->frames,
                                          &scratch, &points, page->error);
    page->camera = orbit_facing(page->shown->shape->forward, desc->yaw, desc->pitch);
    orbit_frame(&page->camera, &points, (vec2s){{page->cell_width, page->cell_height}});
    arena_free(&scratch);
    return measured;
}

static const char *sequence_name(const sheet *page) {
    const uint32_t sequence = page->desc->sequence;
    return sequence == SCENE_NONE ? NULL : page->shown->shape->sequences[sequence].name;
}

/* The time in each cell, and the sequence's name in the first. */
static void add_labels(const sheet *page, renderer *drawer, vec2s screen, uint32_t frame) {
    const float size =
        (float)page->samples * CLAMP(fminf(page->cell_width, page->cell_height) / 22, 9, 20);
    char time[32];
    snprintf(time, sizeof time, "%.0f ms", page->times[frame]);
    render_text label = {time, 0.7F * size, screen.y - size,
                         size, label_color, .width = screen.x - size};
    render_add_text(drawer, &label);
    if (frame == 0 && sequence_name(page)) {
        char name[SEQUENCE_LABEL_SIZE];
        label.text = sequence_label(&page->shown->shape->sequences[page->desc->sequence], name);
        label.y = size;
        render_add_text(drawer, &label);
    }
}

static bool draw_cell(sheet *page, const studio *room, uint32_t frame) {
    const uint32_t width = page->cell_width, height = page->cell_height;
    const vec2s screen = {{width * page->samples, height * page->samples}};
    const studio_shot shot = {screen,
                              {0, 0, screen.x, screen.y},
                              &page->camera,
                              moment_of(page->desc->sequence, page->times[frame]),
                              page->desc->team};
    studio_begin(room, &shot);
    if (page->desc->frames > 1) {
        add_labels(page, room->drawer, screen, frame);
    }
    arena scratch = {0};
    image sampled, cell;
    const bool drawn = render_end(room->drawer, page->error) &&
                       render_read_pixels(room->drawer, &scratch, &sampled, page->error) &&
                       image_resize(&sampled, width, height, &scratch, &cell, page->error);
    const uint32_t left = frame % page->columns * (width + GAP);
    const uint32_t top = frame / page->columns * (height + GAP);
    for (uint32_t y = 0; drawn && y < height; y++) {
        memcpy(image_pixel(&page->picture, left, top + y), image_pixel(&cell, 0, y),
               width * sizeof(rgba));
    }
    arena_free(&scratch);
    return drawn;
}

static bool draw(sheet *page) {
    for (size_t i = 0; i < (size_t)page->picture.width * page->picture.height; i++) {
        page->picture.pixels[i] = gap_color;
    }
    hidden_context *context = hidden_context_open(page->cell_width * page->samples,
                                                  page->cell_height * page->samples, page->error);
    studio room = {0};
    bool drawn = context && studio_open(page->shown, page->desc->findings, &room, page->error);
    for (uint32_t frame = 0; drawn && frame < page->desc->frames; frame++) {
        drawn = draw_cell(page, &room, frame);
    }
    studio_close(&room);
    hidden_context_free(context);
    return drawn;
}

static json_t *summarise(const sheet *page) {
    const still_desc *desc = page->desc;
    json_t *times = json_array();
    for (uint32_t i = 0; i < desc->frames; i++) {
        times = json_add(times, json_integer((json_int_t)page->times[i]));
    }
    json_t *summary = json_pack(
        "{so so si si so so si}", "file", json_text(page->shown->path), "output",
        json_text(desc->output), "width", (int)desc->width, "height", (int)desc->height, "sequence",
        json_text(sequence_name(page)), "times", times, "columns", (int)page->columns);
    if (!summary) {
        fail_memory(page->error);
    }
    return summary;
}

json_t *still_save(const subject *shown, const still_desc *desc, thaw_error *error) {
    arena memory = {0};
    sheet page = {shown, desc, error};
    choose_times(&page);
    const bool saved = lay_out(&page) && aim(&page) &&
                       image_new(&page.picture, desc->width, desc->height, &memory, error) &&
                       draw(&page) && file_make_parents(desc->output, error) &&
                       image_save_png(&page.picture, desc->output, error);
    arena_free(&memory);
    return saved ? summarise(&page) : NULL;
}
