#include "client/status_bars.h"

#include <cglm/struct.h>

/* In pixels of a screen DISPLAY_HEIGHT high, seen from the camera's usual distance. */
#define BAR_HEIGHT 6.0F
#define USUAL_OFFSET 12.0F
#define WIDTH_PER_RADIUS 100.0F
#define SEGMENT_WIDTH 12.0F
#define MOST_SEGMENTS 32.0F
#define LEAST_SEGMENT_PIXELS 4.0F /* closer ticks would only darken the bar */

static const rgba backing = {0, 0, 0, 200};

static float share(fixed part, fixed whole) {
    return whole > 0 ? glm_clamp_zo((float)part / (float)whole) : 0;
}

static rgba life_color(float full) {
    static const rgba by_quarter[] = {
        {230, 40, 30, 255}, {240, 140, 30, 255}, {230, 220, 40, 255}, {50, 220, 60, 255}};
    return by_quarter[MIN_OF((int)(full * 4), 3)];
}

uint32_t status_bars_read(const snapshot_unit *unit, uint32_t allowed, bool singled_out,
                          bar_reading out[BAR_KINDS]) {
    if (!singled_out && unit->life >= unit->life_max && unit->shields >= unit->shields_max) {
        return 0;
    }
    const float life = share(unit->life, unit->life_max);
    const struct {
        bool applies;
        bar_reading reading;
    } bars[BAR_KINDS] = {
        [BAR_SHIELDS] = {unit->shields_max > 0,
                         {share(unit->shields, unit->shields_max), {50, 120, 255, 255}}},
        [BAR_LIFE] = {unit->life_max > 0 && !(unit->flags & SNAPSHOT_RESOURCE),
                      {life, life_color(life)}},
        [BAR_ENERGY] = {unit->energy_max > 0,
                        {share(unit->energy, unit->energy_max), {190, 80, 230, 255}}},
        [BAR_CARGO] = {unit->cargo > 0, {share(unit->cargo, UINT8_MAX), {235, 235, 235, 255}}},
        [BAR_PROGRESS] = {unit->progress > 0,
                          {share(unit->progress, UINT8_MAX), {40, 210, 210, 255}}},
        [BAR_DURATION] = {unit->duration > 0,
                          {share(unit->duration, UINT8_MAX), {150, 170, 200, 255}}},
    };
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < BAR_KINDS; kind++) {
        if (allowed >> kind & 1 && bars[kind].applies) {
            out[count++] = bars[kind].reading;
        }
    }
    return count;
}

static void add_stack(renderer *drawer, const bar_reading *bars, uint32_t count, vec2s foot,
                      float nominal_width, float scale) {
    const float width = roundf(nominal_width * scale), left = roundf(foot.x - width / 2);
    const float height = fmaxf(roundf(BAR_HEIGHT * scale), 2), stack = (height + 1) * count;
    const float top = roundf(foot.y) - stack;
    render_add_rectangle(drawer,
                         &(render_rectangle){left - 1, top - 1, width + 2, stack + 1, 0, backing});
    for (uint32_t i = 0; i < count; i++) {
        render_add_rectangle(drawer, &(render_rectangle){left, top + (height + 1) * i,
                                                         ceilf(width * bars[i].full), height, 0,
                                                         bars[i].color});
    }
    const int segments = SEGMENT_WIDTH * scale < LEAST_SEGMENT_PIXELS
                             ? 1
                             : (int)fminf(nominal_width / SEGMENT_WIDTH, MOST_SEGMENTS);
    for (int i = 1; i < segments; i++) {
        render_add_rectangle(
            drawer, &(render_rectangle){
                        left + roundf(width * i / segments), top, 1, stack - 1, 0, {0, 0, 0, 110}});
    }
}

void status_bars_draw(renderer *drawer, const game_sight *sight, unit_id hovered) {
    static const insignia every_bar = {.status_bars = UINT32_MAX};
    const float zoom = glm_clamp(CAMERA_USUAL_DISTANCE / sight->camera->distance, 0.5F, 1.5F);
    const float scale = sight->camera->screen.y / DISPLAY_HEIGHT * zoom;
    for (uint32_t i = 0; i < sight->figures->count; i++) {
        const figure *shown = &sight->figures->items[i];
        vec2s foot;
        if (shown->unit == NO_UNIT || !(shown->flags & SNAPSHOT_SELECTABLE)) {
            continue;
        }
        const vec3s head = {{0, 0, shown->model.source->bounds.max.z}};
        const snapshot_unit *unit =
            render_project(drawer, glms_mat4_mulv3(shown->world, head, 1), &foot)
                ? timeline_find(sight->history, shown->unit)
                : NULL;
        if (!unit) {
            continue;
        }
        const insignia *style = shown->insignia ? shown->insignia : &every_bar;
        const bool singled_out =
            unit->id == hovered || timeline_is_selected(sight->history, unit->id);
        bar_reading bars[BAR_KINDS];
        const uint32_t count = status_bars_read(unit, style->status_bars, singled_out, bars);
        if (count) {
            const float width =
                style->bar_width > 0 ? style->bar_width : shown->ring_radius * WIDTH_PER_RADIUS;
            /* An actor's own offset counts from the unit's origin. */
            if (style->bar_offset > 0) {
                foot = camera_to_screen(sight->camera, glms_vec3(shown->world.col[3]));
            }
            foot.y -= (style->bar_offset > 0 ? style->bar_offset : USUAL_OFFSET) * scale;
            add_stack(drawer, bars, count, foot, width, scale);
        }
    }
}
