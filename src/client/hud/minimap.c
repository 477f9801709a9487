#include "client/hud/minimap.h"

#include <cglm/struct.h>
#include <stdlib.h>

#include "client/camera.h"
#include "client/fog_veil.h"
#include "client/team_colors.h"
#include "sc2/map/overview/overview.h"

enum {
    WANTED_GROUND_SIDE = 300, /* in pixels */
    MOST_GROUND_SCALE = 6,
};

/* In shares of the minimap's longer side. */
#define LEAST_DOT 0.016F
#define ICON_SIDE 0.07F
#define FRAME_WIDTH 0.007F

static const rgba white = {255, 255, 255, 255};
static const rgba ink = {6, 8, 12, 210};
static const rgba resource_color = {126, 200, 245, 255};
static const rgba neutral_color = {190, 180, 160, 255};

struct minimap {
    arena memory;
    thaw_overview_desc source;
    area cells;   /* the playable area, with its y at the bottom */
    image ground; /* painted when it is first drawn */
    team_colors teams;
    fog_veil veil;
    image fog; /* the veil over the playable area alone, a pixel to a cell */
    uint32_t fog_revision;
};

minimap *minimap_new(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
                     thaw_error *error) {
    minimap *chart = calloc(1, sizeof *chart);
    if (!chart) {
        fail_memory(error);
        return NULL;
    }
    const thaw_map_area playable = thaw_map_playable(map);
    const uint32_t width = MAX_OF(playable.right - playable.left, 1U);
    const uint32_t height = MAX_OF(playable.top - playable.bottom, 1U);
    chart->cells =
        (area){(float)playable.left, (float)playable.bottom, (float)width, (float)height};
    chart->source = (thaw_overview_desc){
        .map = map,
        .data = data,
        .findings = findings,
        .scale = CLAMP(WANTED_GROUND_SIDE / MAX_OF(width, height), 1U, MOST_GROUND_SCALE)};
    chart->teams = team_colors_start(map);
    return chart;
}

void minimap_free(minimap *chart) {
    if (chart) {
        fog_veil_free(&chart->veil);
        arena_free(&chart->memory);
        free(chart);
    }
}

/* The map keeps its shape, in the middle of the rectangle. */
static area fit(const minimap *chart, area rectangle) {
    const float scale =
        fminf(rectangle.width / chart->cells.width, rectangle.height / chart->cells.height);
    const float width = fmaxf(roundf(chart->cells.width * scale), 1);
    const float height = fmaxf(roundf(chart->cells.height * scale), 1);
    return (area){roundf(rectangle.x + (rectangle.width - width) / 2),
                  roundf(rectangle.y + (rectangle.height - height) / 2), width, height};
}

vec2s minimap_point(const minimap *chart, area rectangle, vec2s pixel) {
    const area face = fit(chart, rectangle), cells = chart->cells;
    return (vec2s){{cells.x + glm_clamp_zo((pixel.x - face.x) / face.width) * cells.width,
                    cells.y + glm_clamp_zo(1 - (pixel.y - face.y) / face.height) * cells.height}};
}

/* What lies outside the playable area comes to its edge. */
static vec2s to_pixel(const minimap *chart, area face, float x, float y) {
    const area cells = chart->cells;
    return (vec2s){{face.x + glm_clamp_zo((x - cells.x) / cells.width) * face.width,
                    face.y + glm_clamp_zo(1 - (y - cells.y) / cells.height) * face.height}};
}

static void cut_fog(minimap *chart) {
    const image *whole = &chart->veil.picture;
    const uint32_t left = (uint32_t)chart->cells.x;
    const uint32_t last = (uint32_t)chart->cells.y + chart->fog.height - 1;
    for (uint32_t y = 0; y < chart->fog.height; y++) {
        const uint32_t row = whole->height - 1 - MIN_OF((last - y) / FOG_TILE, whole->height - 1);
        for (uint32_t x = 0; x < chart->fog.width; x++) {
            *image_pixel(&chart->fog, x, y) =
                *image_pixel(whole, MIN_OF((left + x) / FOG_TILE, whole->width - 1), row);
        }
    }
    chart->fog_revision = chart->veil.revision;
}

static bool add_ground(minimap *chart, renderer *drawer, const snapshot_fog *fog, area face,
                       thaw_error *error) {
    if (!chart->fog.pixels &&
        (!overview_paint_ground(&chart->source, &chart->memory, &chart->ground, error) ||
         !image_new(&chart->fog, (uint32_t)chart->cells.width, (uint32_t)chart->cells.height,
                    &chart->memory, error))) {
        return false;
    }
    render_add_picture(drawer, &(render_picture){"minimap:ground", face.x, face.y, face.width,
                                                 face.height, .pixels = &chart->ground});
    if (!fog_veil_follow(&chart->veil, fog, INFINITY, error)) {
        return false;
    }
    if (chart->veil.picture.width > 0) {
        if (chart->fog_revision != chart->veil.revision) {
            cut_fog(chart);
        }
        render_add_picture(drawer,
                           &(render_picture){"minimap:fog", face.x, face.y, face.width, face.height,
                                             .pixels = &chart->fog, chart->fog_revision});
    }
    return true;
}

static rgba dot_color(const minimap *chart, const figure *unit) {
    if (unit->owner != NEUTRAL_PLAYER) {
        return chart->teams.of[unit->owner];
    }
    return unit->flags & SNAPSHOT_RESOURCE ? resource_color : neutral_color;
}

static bool add_icon(renderer *drawer, const insignia *style, vec2s at, float side, rgba tint) {
    if (!style || !style->minimap_icon) {
        return false;
    }
    side *= style->minimap_icon_scale;
    return render_add_picture(drawer, &(render_picture){style->minimap_icon, at.x - side / 2,
                                                        at.y - side / 2, side, side, tint});
}

static void add_unit(const minimap *chart, renderer *drawer, const figure *shown, area face,
                     bool selected) {
    const vec2s at = to_pixel(chart, face, shown->world.m30, shown->world.m31);
    const float longer = fmaxf(face.width, face.height);
    const rgba color = dot_color(chart, shown);
    if (add_icon(drawer, shown->insignia, at, longer * ICON_SIDE, selected ? white : color)) {
        return;
    }
    const float across = 2 * shown->ring_radius * face.width / chart->cells.width;
    const float side = roundf(glm_clamp(across, fmaxf(longer * LEAST_DOT, 2), longer / 4));
    const float x = roundf(at.x - side / 2), y = roundf(at.y - side / 2);
    /* Dark edges would break an army up into specks. */
    if (selected || shown->flags & (SNAPSHOT_STRUCTURE | SNAPSHOT_RESOURCE)) {
        render_add_rectangle(drawer, &(render_rectangle){x - 1, y - 1, side + 2, side + 2, 0,
                                                         selected ? white : ink});
    }
    render_add_rectangle(drawer, &(render_rectangle){x, y, side, side, 0, color});
}

/* The selection comes last, so that no crowd hides it. */
static void add_units(const minimap *chart, renderer *drawer, const hud_scene *sight, area face) {
    const figure_list *figures = &sight->shown->figures;
    for (int selected = 0; selected < 2; selected++) {
        for (uint32_t i = 0; i < figures->count; i++) {
            const figure *shown = &figures->items[i];
            if (shown->unit != NO_UNIT && shown->flags & SNAPSHOT_SELECTABLE &&
                area_holds(chart->cells, (vec2s){{shown->world.m30, shown->world.m31}}) &&
                timeline_is_selected(sight->history, shown->unit) == selected) {
                add_unit(chart, drawer, shown, face, selected);
            }
        }
    }
}

/* Its corners are at the height of the camera's target, so that cliffs do not make it twitch. */
static void add_frame(const minimap *chart, renderer *drawer, const game_camera *camera,
                      area face) {
    static const vec2s shares[4] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}};
    vec2s corners[4];
    for (int i = 0; i < 4; i++) {
        const segment ray = camera_segment(camera, glms_vec2_mul(shares[i], camera->screen));
        const vec3s point = glms_vec3_lerp(
            ray.from, ray.to, (ray.from.z - camera->target.z) / (ray.from.z - ray.to.z));
        corners[i] = to_pixel(chart, face, point.x, point.y);
    }
    const float width = fmaxf(fmaxf(face.width, face.height) * FRAME_WIDTH, 1);
    for (int i = 0; i < 4; i++) {
        render_add_stroke(drawer, corners[i], corners[(i + 1) % 4], width, white);
    }
}

bool minimap_draw(minimap *chart, renderer *drawer, const hud_scene *sight, area rectangle,
                  thaw_error *error) {
    const area face = fit(chart, rectangle);
    team_colors_follow(&chart->teams, &sight->history->later.shown);
    if (!add_ground(chart, drawer, &sight->history->later.fog, face, error)) {
        return false;
    }
    add_units(chart, drawer, sight, face);
    add_frame(chart, drawer, sight->camera, face);
    return true;
}
