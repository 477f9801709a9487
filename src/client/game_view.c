#include "client/game_view.h"

#include <math.h>
#include <stdlib.h>

#include "client/model_shelf.h"
#include "client/order_marks.h"
#include "client/status_bars.h"
#include "client/team_colors.h"
#include "client/terrain/view.h"
#include "sc2/catalog/data.h"

struct game_view {
    bool plain_shadows; /* a blob under each figure, as the game draws at low quality */
    renderer *drawer;
    terrain_view *terrain;
    team_colors teams;
    model_shelf models;
    double now; /* in ms */
    double drawn_at;
    order_marks marks;
    fog_veil fog;
};

game_view *game_view_new(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
                         thaw_error *error) {
    game_view *view = calloc(1, sizeof *view);
    if (!view) {
        fail_memory(error);
        return NULL;
    }
    view->models = (model_shelf){data_assets(data), findings};
    view->plain_shadows = data_quality(data) == THAW_QUALITY_LOW;
    view->teams = team_colors_start(map);
    view->drawer = renderer_new(error);
    view->terrain =
        view->drawer ? terrain_view_new(view->drawer, map, data, findings, error) : NULL;
    if (!view->terrain) {
        game_view_free(view);
        return NULL;
    }
    render_set_assets(view->drawer, data_assets(data), findings);
    return view;
}

void game_view_free(game_view *view) {
    if (view) {
        terrain_view_free(view->terrain);
        renderer_free(view->drawer);
        fog_veil_free(&view->fog);
        model_shelf_free(&view->models);
        free(view);
    }
}

void game_view_mark(game_view *view, order_target target, bool attacks) {
    order_marks_flash(&view->marks, target, attacks);
}

void game_view_advance(game_view *view, float elapsed_ms) {
    view->now += elapsed_ms;
    order_marks_advance(&view->marks, elapsed_ms);
}

static void add_under(game_view *view, const figure *shown, render_decal decal) {
    decal.x = shown->world.m30;
    decal.y = shown->world.m31;
    render_add_decal(view->drawer, &decal);
}

/* Scenery fades with the ground: in the fog, in the depths and past the edge. Units never do. */
static rgba tint_of(const game_view *view, const figure *shown) {
    const rgba own = {shown->tint[0], shown->tint[1], shown->tint[2], 255 - shown->transparency};
    const vec3s spot = {{shown->world.m30, shown->world.m31, shown->world.m32}};
    return shown->is_scenery ? terrain_view_dim(view->terrain, spot, own) : own;
}

/* Its model is NULL on failure. */
static render_instance instance_of(game_view *view, const figure *shown, thaw_error *error) {
    static const uint8_t occlusions[] = {
        [OCCLUSION_SHOW] = RENDER_OCCLUSION_SHOW, [OCCLUSION_HIDE] = RENDER_OCCLUSION_HIDE};
    return (render_instance){
        .model = model_shelf_take(&view->models, view->drawer, shown->model, error),
        .world = shown->world,
        .pose = shown->pose,
        .still = shown->still,
        .trail = shown->trail,
        .team = view->teams.of[shown->owner],
        .tint = tint_of(view, shown),
        .occlusion = occlusions[shown->occlusion],
    };
}

static bool add_figures(game_view *view, const game_sight *sight, thaw_error *error) {
    for (uint32_t i = 0; i < sight->figures->count; i++) {
        const figure *shown = &sight->figures->items[i];
        if (shown->transparency == UINT8_MAX) {
            continue;
        }
        const render_instance instance = instance_of(view, shown, error);
        if (!instance.model) {
            return false;
        }
        render_add_instance(view->drawer, &instance);
        if (view->plain_shadows && shown->shadow_radius > 0) {
            add_under(view, shown,
                      (render_decal){RENDER_DECAL_BLOB, .radius = shown->shadow_radius,
                                     .color = {0, 0, 0, 120}});
        }
    }
    return true;
}

static void add_splats_and_lamps(game_view *view, const show *staged) {
    for (uint32_t i = 0; i < staged->splats.count; i++) {
        const splat *mark = &staged->splats.items[i];
        const float light = fog_veil_light(&view->fog, mark->x, mark->y);
        const rgba tint = {(uint8_t)((float)mark->tint.r * light),
                           (uint8_t)((float)mark->tint.g * light),
                           (uint8_t)((float)mark->tint.b * light), mark->tint.a};
        render_add_splat(view->drawer,
                         &(render_splat){mark->texture, mark->x, mark->y, mark->angle,
                                         mark->half_width, mark->half_length, tint, mark->glows});
    }
    for (uint32_t i = 0; i < staged->lamps.count; i++) {
        const lamp *light = &staged->lamps.items[i];
        render_add_lamp(view->drawer, &(render_lamp){light->position, light->direction,
                                                     light->color, light->range, light->cone});
    }
}

static bool follow_fog(game_view *view, const snapshot_fog *fog, thaw_error *error) {
    const float elapsed_ms = (float)(view->now - view->drawn_at);
    view->drawn_at = view->now;
    if (!fog_veil_follow(&view->fog, fog, elapsed_ms, error)) {
        return false;
    }
    terrain_view_set_fog(view->terrain, &view->fog);
    return true;
}

static void add_box(game_view *view, screen_box box) {
    const rgba own_color = relation_color(RELATION_OWN);
    render_rectangle shape = {box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y,
                              .color = {own_color.r, own_color.g, own_color.b, 36}};
    render_add_rectangle(view->drawer, &shape);
    shape.outline = 1;
    shape.color = own_color;
    render_add_rectangle(view->drawer, &shape);
}

bool game_view_draw(game_view *view, const game_sight *sight, const show *staged,
                    const controls *hands, thaw_error *error) {
    const render_view frame = {
        .width = (uint32_t)sight->camera->screen.x,
        .height = (uint32_t)sight->camera->screen.y,
        .view = camera_view(sight->camera),
        .projection = camera_projection(sight->camera),
        .light = terrain_view_light(view->terrain),
        .background = terrain_view_background(view->terrain),
        .time = view->now,
        .shadows = !view->plain_shadows,
    };
    team_colors_follow(&view->teams, &sight->history->later.shown);
    if (!follow_fog(view, &sight->history->later.fog, error)) {
        return false;
    }
    render_begin(view->drawer, &frame);
    terrain_view_draw(view->terrain);
    if (!add_figures(view, sight, error)) {
        return false;
    }
    screen_box box;
    const bool dragging = controls_box(hands, &box);
    const unit_id hovered = dragging ? NO_UNIT : controls_hovered(hands, sight);
    add_splats_and_lamps(view, staged);
    order_marks_draw(&view->marks, view->drawer, sight, hovered);
    status_bars_draw(view->drawer, sight, hovered);
    if (dragging) {
        add_box(view, box);
    }
    const hud_scene overlaid = controls_hud_scene(hands, sight);
    return (!sight->overlay || hud_draw(sight->overlay, view->drawer, &overlaid, error)) &&
           render_end(view->drawer, error);
}

bool game_view_save(const game_view *view, const char *path, thaw_error *error) {
    return render_save_png(view->drawer, path, error);
}
