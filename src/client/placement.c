#include "client/placement.h"

#include <math.h>

#include "sc2/catalog/unit_type.h"

static bool measure(placement *site, snapshot_name name, const char *id, const thaw_data *data,
                    thaw_error *error) {
    arena scratch = {0};
    unit_type type;
    const bool loaded = unit_type_load(&(catalog_decoder){data, &scratch, NULL, error}, id, &type);
    if (loaded) {
        *site = (placement){name, type.footprint.turns[0].width, type.footprint.turns[0].height};
    }
    arena_free(&scratch);
    return loaded;
}

/* As the server will place it: on whole cells. */
static float snapped(float middle, int32_t cells) {
    return cells % 2 ? floorf(middle) + 0.5F : roundf(middle);
}

bool placement_show(placement *site, const controls *hands, const game_sight *sight,
                    const thaw_data *data, stage *actors, thaw_error *error) {
    const snapshot *world = &sight->history->later;
    for (uint32_t i = 0; i < world->selected.waypoint_count; i++) {
        const snapshot_waypoint *stop = &world->selected.waypoints[i];
        const vec2s at = {{fixed_to_float(stop->point.x), fixed_to_float(stop->point.y)}};
        if (stop->builds &&
            !stage_preview(actors, world->names[stop->builds], PREVIEW_PLACEHOLDER, at, error)) {
            return false;
        }
    }
    const snapshot_name type = hands->orders.pending.builds;
    if (!type || !hands->cursor_inside || hands->cursor_on_hud) {
        return true;
    }
    if (type != site->type && !measure(site, type, world->names[type], data, error)) {
        return false;
    }
    const vec3s ground = camera_ground_point(sight->camera, hands->cursor);
    const vec2s at = {{snapped(ground.x, site->width), snapped(ground.y, site->height)}};
    return stage_preview(actors, world->names[type], PREVIEW_PLACEMENT, at, error);
}
