#include "m2/convert/stages.h"

#include <math.h>
#include <stdlib.h>

enum {
    STAGES = 3,
    CELL_KEYS = 4, /* a run of cells before the middle, and another after it */
    LIFE = INT16_MAX,
    MOST_PARTS = 3,
};

/* Places in `stage_cells`. After each of the head's runs comes how often it plays. */
static const uint8_t head_places[CELL_KEYS] = {0, 1, 3, 4};
static const uint8_t tail_places[CELL_KEYS] = {6, 7, 8, 9};
static const uint8_t repeat_places[] = {2, 5};

/* The values of a new curve, or NULL without memory. */
static void *new_curve(m2_conversion *job, m2_curve *curve, uint32_t count, size_t size,
                       uint16_t middle) {
    if (!M2_NEW_LIST(job, &curve->times, count) || !m2_new_list(job, &curve->values, count, size)) {
        return NULL;
    }
    curve->times.items[1] = curve->times.items[count - 2] = middle;
    curve->times.items[count - 1] = LIFE;
    return curve->values.items;
}

static long rounded(float value, float most) {
    return lroundf(fminf(fmaxf(value, 0), most));
}

void m2_stages_to_curves(m2_conversion *job, m2_particle *particle) {
    const uint16_t middle = (uint16_t)rounded(particle->middle * LIFE, LIFE);
    m2_vec3 *colors = new_curve(job, &particle->colors, STAGES, sizeof *colors, middle);
    int16_t *alphas = new_curve(job, &particle->alphas, STAGES, sizeof *alphas, middle);
    m2_vec2 *sizes = new_curve(job, &particle->sizes, STAGES, sizeof *sizes, middle);
    uint16_t *head = new_curve(job, &particle->head_cells, CELL_KEYS, sizeof *head, middle);
    uint16_t *tail = new_curve(job, &particle->tail_cells, CELL_KEYS, sizeof *tail, middle);
    if (!colors || !alphas || !sizes || !head || !tail) {
        return;
    }
    for (size_t i = 0; i < STAGES; i++) {
        const uint8_t *bgra = &particle->stage_colors[4 * i];
        colors[i] = (m2_vec3){bgra[2], bgra[1], bgra[0]};
        alphas[i] = (int16_t)(bgra[3] * LIFE / UINT8_MAX);
        sizes[i] = (m2_vec2){particle->stage_sizes[i], particle->stage_sizes[i]};
    }
    for (size_t i = 0; i < CELL_KEYS; i++) {
        head[i] = particle->stage_cells[head_places[i]];
        tail[i] = particle->stage_cells[tail_places[i]];
    }
    for (size_t i = 0; i < COUNT_OF(repeat_places); i++) {
        const uint16_t repeats = particle->stage_cells[repeat_places[i]];
        if (repeats != 1) {
            (repeats && head[2 * i] != head[2 * i + 1] ? m2_lose : m2_restate)(
                job, "lost-cell-repeats", "particles[].stage_cells",
                "from Wrath, a run of cells plays once");
        }
    }
    particle->middle = 0;
    M2_CLEAR(particle->stage_colors);
    M2_CLEAR(particle->stage_sizes);
    M2_CLEAR(particle->stage_cells);
}

/* One number out of each of a curve's values. */
typedef struct channel {
    const m2_curve *curve;
    const record_type *type;
    size_t part;
    float rest;      /* with no keys */
    float tolerance; /* what counts as rounding */
    const char *path;
} channel;

static uint32_t key_count(const m2_curve *curve) {
    return MIN_OF(curve->times.count, curve->values.count);
}

static float key_value(const channel *source, uint32_t key) {
    const void *value = list_item(&source->curve->values, source->type, key);
    if (source->type == &i16_record) {
        return *(const int16_t *)value;
    }
    return source->type == &u16_record ? (float)*(const uint16_t *)value
                                       : ((const float *)value)[source->part];
}

/* Where keys share a time, `after` chooses the last of them over the first. */
static float value_at(const channel *source, uint32_t time, bool after) {
    const uint16_t *times = source->curve->times.items;
    const uint32_t count = key_count(source->curve);
    uint32_t next = 0;
    while (next < count && times[next] < time + after) {
        next++;
    }
    if (!next || next == count) {
        return count ? key_value(source, next ? next - 1 : 0) : source->rest;
    }
    if (times[next] == time) {
        return key_value(source, next);
    }
    const float share = (float)(time - times[next - 1]) / (float)(times[next] - times[next - 1]);
    const float from = key_value(source, next - 1);
    return from + (key_value(source, next) - from) * share;
}

/* Fills the ends of the two lines that meet at `middle`, and reports a key that lies off them. */
static void fit(m2_conversion *job, const channel *source, uint16_t middle, float ends[CELL_KEYS]) {
    const bool can_jump = source->type == &u16_record;
    ends[0] = value_at(source, 0, false);
    ends[1] = value_at(source, middle, false);
    ends[2] = can_jump ? value_at(source, middle, true) : ends[1];
    ends[3] = value_at(source, LIFE, true);
    for (uint32_t key = 0; key < key_count(source->curve); key++) {
        const int time = MIN_OF(source->curve->times.items[key], LIFE);
        const float value = key_value(source, key);
        float line = value == ends[2] ? ends[2] : ends[1];
        if (time < middle) {
            line = ends[0] + (ends[1] - ends[0]) * (float)time / (float)middle;
        } else if (time > middle) {
            line = ends[2] + (ends[3] - ends[2]) * (float)(time - middle) / (float)(LIFE - middle);
        }
        if (fabsf(line - value) > source->tolerance) {
            m2_lose(job, "lost-curve", source->path, "before Wrath a life has only three stages");
        }
    }
}

/* The time of the first curve's inner key that is nearest to half a life. */
static uint16_t choose_middle(const m2_particle *particle) {
    const m2_curve *curves[] = {&particle->alphas, &particle->sizes, &particle->colors,
                                &particle->head_cells, &particle->tail_cells};
    const uint16_t half = (LIFE + 1) / 2;
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        const uint16_t *times = curves[i]->times.items;
        uint32_t best = 0;
        for (uint32_t key = 1; key + 1 < key_count(curves[i]); key++) {
            best = !best || abs(times[key] - half) < abs(times[best] - half) ? key : best;
        }
        if (best) {
            return MIN_OF(times[best], LIFE);
        }
    }
    return half;
}

static void fit_colors(m2_conversion *job, m2_particle *particle, uint16_t middle) {
    for (size_t part = 0; part <= MOST_PARTS; part++) {
        const channel color = {
            &particle->colors,   &m2_vec3_record, MOST_PARTS - 1 - part, UINT8_MAX, 1,
            "particles[].colors"};
        const channel alpha = {&particle->alphas, &i16_record, 0, LIFE, 128, "particles[].alphas"};
        const channel *source = part < MOST_PARTS ? &color : &alpha;
        float ends[CELL_KEYS];
        fit(job, source, middle, ends);
        for (size_t stage = 0; stage < STAGES; stage++) {
            const float value = ends[stage + stage / 2] * UINT8_MAX / source->rest;
            particle->stage_colors[4 * stage + part] = (uint8_t)rounded(value, UINT8_MAX);
            if (value < -1 || value > UINT8_MAX + 1) {
                m2_lose(job, "lost-curve", source->path, "before Wrath a colour is four bytes");
            }
        }
    }
}

static void fit_sizes(m2_conversion *job, m2_particle *particle, uint16_t middle) {
    channel size = {&particle->sizes, &m2_vec2_record, 0, 1, 1e-4F, "particles[].sizes"};
    float widths[CELL_KEYS];
    float heights[CELL_KEYS];
    fit(job, &size, middle, widths);
    size.part = 1;
    fit(job, &size, middle, heights);
    for (size_t stage = 0; stage < STAGES; stage++) {
        const size_t end = stage + stage / 2;
        particle->stage_sizes[stage] = (widths[end] + heights[end]) / 2;
        if (widths[end] != heights[end]) {
            m2_lose(job, "lost-curve", size.path, "before Wrath a particle is square");
        }
    }
}

static void fit_cells(m2_conversion *job, const m2_curve *curve, const char *path, uint16_t middle,
                      const uint8_t places[CELL_KEYS], uint16_t *cells) {
    float ends[CELL_KEYS];
    fit(job, &(channel){curve, &u16_record, 0, 0, 0.5F, path}, middle, ends);
    for (size_t i = 0; i < CELL_KEYS; i++) {
        cells[places[i]] = (uint16_t)rounded(ends[i], UINT16_MAX);
    }
}

void m2_curves_to_stages(m2_conversion *job, m2_particle *particle) {
    const uint16_t middle = choose_middle(particle);
    /* Artists chose round shares, so take the round one that gives this time, if there is one. */
    const float round_share = roundf((float)middle * 1000 / LIFE) / 1000;
    particle->middle =
        rounded(round_share * LIFE, LIFE) == middle ? round_share : (float)middle / LIFE;
    fit_colors(job, particle, middle);
    fit_sizes(job, particle, middle);
    uint16_t *cells = particle->stage_cells;
    fit_cells(job, &particle->head_cells, "particles[].head_cells", middle, head_places, cells);
    fit_cells(job, &particle->tail_cells, "particles[].tail_cells", middle, tail_places, cells);
    cells[repeat_places[0]] = cells[repeat_places[1]] = 1;
    M2_CLEAR(particle->colors);
    M2_CLEAR(particle->alphas);
    M2_CLEAR(particle->sizes);
    M2_CLEAR(particle->head_cells);
    M2_CLEAR(particle->tail_cells);
}
