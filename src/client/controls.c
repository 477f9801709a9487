#include "client/controls.h"

#include <cglm/struct.h>

#define DRAG_PIXELS 5.0F /* a press that moves less is a click */
#define EDGE_PIXELS 6.0F
#define SCROLL_SPEED 1.1F /* camera distances in a second */
#define ZOOM_PER_NOTCH 0.85F

bool controls_box(const controls *hands, screen_box *out) {
    *out = (screen_box){glms_vec2_minv(hands->pressed_at, hands->cursor),
                        glms_vec2_maxv(hands->pressed_at, hands->cursor)};
    return hands->held[KEY_MOUSE_LEFT] && glms_vec2_distance(out->min, out->max) >= DRAG_PIXELS;
}

unit_id controls_hovered(const controls *hands, const game_sight *sight) {
    const figure *found =
        hands->cursor_inside ? pick_at(sight->figures, camera_segment(sight->camera, hands->cursor))
                             : NULL;
    return found ? found->unit : NO_UNIT;
}

static bool select_units(const controls *hands, bool adding, const game_sight *sight, arena *memory,
                         game_command *out) {
    const timeline *history = sight->history;
    unit_id *ids =
        ARENA_NEW(memory, unit_id, sight->figures->count + history->later.selection.count + 1);
    if (!ids) {
        return false;
    }
    screen_box box;
    uint32_t count = 0;
    unit_id dropped = NO_UNIT;
    if (controls_box(hands, &box)) {
        count = pick_in_box(sight->figures, sight->camera, box, sight->player, ids);
    } else {
        ids[0] = controls_hovered(hands, sight);
        dropped = adding && timeline_is_selected(history, ids[0]) ? ids[0] : NO_UNIT;
        count = ids[0] != NO_UNIT && !dropped;
    }
    for (uint32_t i = 0; adding && i < history->later.selection.count; i++) {
        ids[count] = history->later.selection.items[i];
        count += ids[count] != dropped;
    }
    *out = (game_command){COMMAND_SELECT, .units = {ids, count}};
    return true;
}

static game_command right_click(const controls *hands, bool queue, const game_sight *sight) {
    game_command order = {COMMAND_SMART, .queue = queue};
    const unit_id unit = controls_hovered(hands, sight);
    /* A click into the selected crowd means the ground there. */
    if (unit != NO_UNIT && !timeline_is_selected(sight->history, unit)) {
        order.target = (order_target){TARGET_UNIT, .unit = unit};
        return order;
    }
    const vec3s ground = camera_ground_point(sight->camera, hands->cursor);
    const map_terrain *terrain = sight->camera->terrain;
    const float x = glm_clamp(ground.x, 0, (float)terrain->width - 0.5F);
    const float y = glm_clamp(ground.y, 0, (float)terrain->height - 0.5F);
    order.target = (order_target){TARGET_POINT, {(fixed)(x * FIXED_ONE), (fixed)(y * FIXED_ONE)}};
    return order;
}

static game_command press(controls *hands, const input_event *event, const game_sight *sight) {
    const bool has_selection = sight->history->later.selection.count > 0;
    if (event->key == KEY_MOUSE_LEFT) {
        hands->pressed_at = hands->cursor;
    } else if (event->key == KEY_MOUSE_RIGHT && has_selection) {
        return right_click(hands, event->shift, sight);
    } else if (event->key == 's' && has_selection) {
        return (game_command){COMMAND_ORDER, .name = "stop", .queue = event->shift};
    } else if (event->key >= '0' && event->key <= '9') {
        const command_kind otherwise = event->shift ? COMMAND_GROUP_ADD : COMMAND_GROUP_RECALL;
        return (game_command){event->control ? COMMAND_GROUP_SET : otherwise,
                              .group = (uint8_t)(event->key - '0')};
    }
    return (game_command){COMMAND_NOTHING};
}

bool controls_handle(controls *hands, const input_event *event, const game_sight *sight,
                     arena *memory, game_command *out, thaw_error *error) {
    *out = (game_command){COMMAND_NOTHING};
    if (hands->held[KEY_MOUSE_MIDDLE]) {
        camera_drag(sight->camera, hands->cursor, event->cursor);
    }
    hands->cursor = event->cursor;
    const bool is_button = event->key >= KEY_MOUSE_LEFT && event->key <= KEY_MOUSE_RIGHT;
    if (event->kind == INPUT_MOVE || event->kind == INPUT_LEAVE || is_button) {
        hands->cursor_inside = event->kind != INPUT_LEAVE;
    }
    bool handled = true;
    if (event->kind == INPUT_WHEEL) {
        camera_zoom(sight->camera, powf(ZOOM_PER_NOTCH, event->wheel), hands->cursor);
    } else if (event->kind == INPUT_PRESS) {
        hands->held[event->key] = true;
        *out = press(hands, event, sight);
    } else if (event->kind == INPUT_RELEASE) {
        if (event->key == KEY_MOUSE_LEFT && hands->held[KEY_MOUSE_LEFT]) {
            handled = select_units(hands, event->shift, sight, memory, out);
        }
        hands->held[event->key] = false;
    }
    return handled || fail_memory(error);
}

/* -1 at the low edge, 1 at the high one, and 0 between. */
static float edge_push(float position, float size) {
    return (float)((position >= size - EDGE_PIXELS) - (position < EDGE_PIXELS));
}

void controls_scroll(const controls *hands, game_camera *camera, float seconds) {
    const bool *held = hands->held;
    vec2s push = {
        {(float)(held[KEY_RIGHT] - held[KEY_LEFT]), (float)(held[KEY_UP] - held[KEY_DOWN])}};
    if (hands->cursor_inside && !held[KEY_MOUSE_LEFT] && !held[KEY_MOUSE_MIDDLE]) {
        push.x += edge_push(hands->cursor.x, camera->screen.x);
        push.y -= edge_push(hands->cursor.y, camera->screen.y);
    }
    const float cells = SCROLL_SPEED * camera->distance * seconds;
    camera_pan(camera, glms_vec2_scale(glms_vec2_clamp(push, -1, 1), cells));
}
