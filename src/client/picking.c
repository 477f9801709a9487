#include "client/picking.h"

#include <cglm/struct.h>

static vec3s middle_of(const figure *shown) {
    const scene_bounds *bounds = &shown->model.source->bounds;
    return glms_mat4_mulv3(shown->world, glms_vec3_center(bounds->min, bounds->max), 1);
}

static bool crosses_bounds(const figure *shown, segment sight) {
    const scene_bounds *bounds = &shown->model.source->bounds;
    const mat4s to_model = glms_mat4_inv(shown->world);
    const vec3s from = glms_mat4_mulv3(to_model, sight.from, 1);
    const vec3s along = glms_vec3_sub(glms_mat4_mulv3(to_model, sight.to, 1), from);
    if (!glms_vec3_isvalid(along)) {
        return false; /* scaled to nothing */
    }
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float low = (bounds->min.raw[axis] - from.raw[axis]) / along.raw[axis];
        const float high = (bounds->max.raw[axis] - from.raw[axis]) / along.raw[axis];
        enter = fmaxf(enter, fminf(low, high));
        leave = fminf(leave, fmaxf(low, high));
    }
    return enter <= leave;
}

/* The lowest is picked first. */
static int64_t depth_of(const figure *shown) {
    return 2 * (int64_t)shown->selection_layer + ((shown->flags & SNAPSHOT_STRUCTURE) != 0);
}

const figure *pick_at(const figure_list *figures, segment sight) {
    const vec3s direction = glms_vec3_normalize(glms_vec3_sub(sight.to, sight.from));
    const figure *best = NULL;
    float least_miss = INFINITY;
    for (uint32_t i = 0; i < figures->count; i++) {
        const figure *shown = &figures->items[i];
        if (!(shown->flags & SNAPSHOT_SELECTABLE)) {
            continue;
        }
        const vec3s to_middle = glms_vec3_sub(middle_of(shown), sight.from);
        const float miss = glms_vec3_norm2(glms_vec3_cross(to_middle, direction));
        const int64_t deeper = best ? depth_of(shown) - depth_of(best) : -1;
        if ((deeper < 0 || (deeper == 0 && miss < least_miss)) && crosses_bounds(shown, sight)) {
            best = shown;
            least_miss = miss;
        }
    }
    return best;
}

typedef enum box_rank {
    RANK_NONE,
    RANK_FOREIGN,
    RANK_OWN_STRUCTURE,
    RANK_OWN_UNIT,
} box_rank;

bool pick_touches(const figure *shown, const game_camera *camera, screen_box box) {
    if (!(shown->flags & SNAPSHOT_SELECTABLE)) {
        return false;
    }
    const vec3s middle = middle_of(shown);
    const vec2s at = camera_to_screen(camera, middle);
    const vec3s side = glms_vec3_add(middle, (vec3s){{shown->ring_radius / 2, 0, 0}});
    const float reach = camera_to_screen(camera, side).x - at.x;
    return at.x + reach >= box.min.x && at.x - reach <= box.max.x && at.y + reach >= box.min.y &&
           at.y - reach <= box.max.y;
}

static box_rank rank_of(const figure *shown, player_id player) {
    if (shown->owner != player) {
        return RANK_FOREIGN;
    }
    return shown->flags & SNAPSHOT_STRUCTURE ? RANK_OWN_STRUCTURE : RANK_OWN_UNIT;
}

uint32_t pick_in_box(const figure_list *figures, const game_camera *camera, screen_box box,
                     player_id player, unit_id *out) {
    box_rank best = RANK_NONE;
    uint32_t count = 0;
    for (uint32_t i = 0; i < figures->count; i++) {
        const figure *shown = &figures->items[i];
        const box_rank rank = rank_of(shown, player);
        if (rank >= best && pick_touches(shown, camera, box)) {
            count = rank > best ? 0 : count;
            best = rank;
            out[count++] = shown->unit;
        }
    }
    return best == RANK_FOREIGN ? 1 : count;
}
