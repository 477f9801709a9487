#include "client/controls.h"

#include <cglm/struct.h>

#include "client/selecting.h"

#define DRAG_PIXELS 5.0F /* a press that moves less is a click */
#define EDGE_PIXELS 6.0F
#define SCROLL_SPEED 1.1F /* camera distances in a second */
#define ZOOM_PER_NOTCH 0.85F
#define DOUBLE_CLICK_MS 500
#define CENTRING_TICKS 6 /* a distant server's answer to a recall may take this long */

static const game_command nothing = {COMMAND_NOTHING};

bool controls_box(const controls *hands, screen_box *out) {
    *out = (screen_box){glms_vec2_minv(hands->pressed_at, hands->cursor),
                        glms_vec2_maxv(hands->pressed_at, hands->cursor)};
    return hands->drag == DRAG_BOX && glms_vec2_distance(out->min, out->max) >= DRAG_PIXELS;
}

unit_id controls_hovered(const controls *hands, const game_sight *sight) {
    const figure *found =
        hands->cursor_inside && !hands->cursor_on_hud
            ? pick_at(sight->figures, camera_segment(sight->camera, hands->cursor))
            : NULL;
    return found ? found->unit : NO_UNIT;
}

hud_scene controls_hud_scene(const controls *hands, const game_sight *sight) {
    return (hud_scene){
        .history = sight->history,
        .shown = sight->staged,
        .camera = sight->camera,
        .player = sight->player,
        .cursor = hands->cursor_inside ? hands->cursor : (vec2s){{-1, -1}},
        .card = hands->orders.card,
        .pending = hands->orders.pending.command,
        .typed = hands->console.is_open ? hands->console.line : NULL,
        .status = sight->status,
    };
}

static vec2s place_of(const snapshot_unit *unit) {
    return (vec2s){{fixed_to_float(unit->position.x), fixed_to_float(unit->position.y)}};
}

/* On the unit nearest to their middle, which itself may be empty ground between two armies. */
static void centre_on_selection(const game_sight *sight) {
    const snapshot *world = &sight->history->later;
    vec2s middle = GLMS_VEC2_ZERO_INIT;
    for (uint32_t i = 0; i < world->selection.count; i++) {
        const snapshot_unit *unit = timeline_find(sight->history, world->selection.items[i]);
        middle = unit ? glms_vec2_add(middle, place_of(unit)) : middle;
    }
    middle = glms_vec2_divs(middle, (float)MAX_OF(world->selection.count, 1));
    float least = INFINITY;
    for (uint32_t i = 0; i < world->selection.count; i++) {
        const snapshot_unit *unit = timeline_find(sight->history, world->selection.items[i]);
        if (unit && glms_vec2_distance(place_of(unit), middle) < least) {
            least = glms_vec2_distance(place_of(unit), middle);
            camera_look_at(sight->camera, place_of(unit), sight->camera->distance);
        }
    }
}

void controls_follow(controls *hands, const game_sight *sight) {
    const snapshot *world = &sight->history->later;
    commanding_follow(&hands->orders, world);
    if (world->tick < hands->centres_until && !world->shown.camera.is_locked &&
        world->selected.focus != hands->centred_on) {
        hands->centres_until = 0;
        centre_on_selection(sight);
    }
}

/* One event, and all that its meaning depends on. */
typedef struct gesture {
    controls *hands;
    const input_event *event;
    const game_sight *sight;
    const snapshot *world;
    arena *memory;
    hud_hit hit;
    last_press before;
} gesture;

static game_command recall_group(const gesture *now, uint8_t group) {
    const vec2s view = glms_vec2(now->sight->camera->target);
    if (now->world->selected.group_sizes[group] == 0) {
        return nothing;
    }
    now->hands->last = (last_press){.recalled = true, .group = group, .view = view};
    if (now->before.recalled && now->before.group == group &&
        glms_vec2_eqv(now->before.view, view)) {
        centre_on_selection(now->sight);
        now->hands->centres_until = now->world->tick + CENTRING_TICKS;
        now->hands->centred_on = now->world->selected.focus;
    }
    return (game_command){COMMAND_GROUP_RECALL, .group = group};
}

static game_command use_group(const gesture *now, int number, bool sets) {
    if (sets || now->event->shift) {
        return (game_command){now->event->shift ? COMMAND_GROUP_ADD : COMMAND_GROUP_SET,
                              .group = (uint8_t)number};
    }
    return recall_group(now, (uint8_t)number);
}

/* The point of the map that the cursor means, in the world or on the minimap. */
static fixed2 pointed_at(const gesture *now) {
    const game_camera *camera = now->sight->camera;
    const vec2s at = now->hit.part == HUD_MINIMAP
                         ? now->hit.point
                         : glms_vec2(camera_ground_point(camera, now->hands->cursor));
    const float x = glm_clamp(at.x, 0, (float)camera->terrain->width - 0.5F);
    const float y = glm_clamp(at.y, 0, (float)camera->terrain->height - 0.5F);
    return (fixed2){(fixed)(x * FIXED_ONE), (fixed)(y * FIXED_ONE)};
}

static game_command aim(const gesture *now) {
    const bool in_grid = now->hit.part == HUD_UNIT;
    const fixed2 point = pointed_at(now);
    return commanding_aim(&now->hands->orders, now->world,
                          in_grid ? now->hit.unit : controls_hovered(now->hands, now->sight),
                          in_grid ? NULL : &point, now->event->shift);
}

static game_command press_button(const gesture *now, const snapshot_button *button) {
    return button ? commanding_press(&now->hands->orders, now->world, button, now->event->shift)
                  : nothing;
}

static game_command press_left(const gesture *now) {
    controls *hands = now->hands;
    const hud_part part = now->hit.part;
    if (hands->orders.pending.command &&
        (part == HUD_WORLD || part == HUD_MINIMAP || part == HUD_UNIT)) {
        return aim(now);
    }
    switch (part) {
    case HUD_WORLD:
        hands->drag = DRAG_BOX;
        hands->pressed_at = hands->cursor;
        hands->last = (last_press){now->before.unit, now->before.time_ms}; /* for the release */
        break;
    case HUD_MINIMAP:
        hands->drag = DRAG_MINIMAP;
        break;
    case HUD_BUTTON:
        return press_button(now, now->hit.button);
    case HUD_CANCEL:
        commanding_cancel(&hands->orders);
        break;
    case HUD_UNIT:
        return select_in_grid(
            &(selecting){now->sight, now->memory, now->event->shift, now->event->control},
            now->hit.unit);
    case HUD_GROUP:
        return use_group(now, now->hit.number, now->event->control);
    case HUD_CONTROL:
        return (game_command){COMMAND_CLICK, .count = (uint32_t)now->hit.number};
    case HUD_PANEL:
        break;
    }
    return nothing;
}

static game_command release_left(const gesture *now) {
    const input_event *event = now->event;
    selecting how = {now->sight, now->memory, event->shift, event->control};
    screen_box box;
    if (controls_box(now->hands, &box)) {
        return select_in_box(&how, box);
    }
    const unit_id unit = controls_hovered(now->hands, now->sight);
    how.whole_type |=
        unit == now->before.unit && event->time_ms - now->before.time_ms < DOUBLE_CLICK_MS;
    now->hands->last = (last_press){unit, event->time_ms};
    return select_in_world(&how, unit);
}

static game_command press_right(const gesture *now) {
    const hud_part part = now->hit.part;
    if (now->hands->orders.pending.command) {
        commanding_cancel(&now->hands->orders);
        return nothing;
    }
    if (part == HUD_BUTTON) {
        return commanding_switch_autocast(now->world, now->hit.button);
    }
    if (part == HUD_GROUP) {
        return use_group(now, now->hit.number, true);
    }
    if (now->world->selection.count == 0 || (part != HUD_WORLD && part != HUD_MINIMAP)) {
        return nothing;
    }
    game_command order = {COMMAND_SMART, .queue = now->event->shift};
    const unit_id unit = controls_hovered(now->hands, now->sight);
    /* A click into the selected crowd means the ground there. */
    order.target = unit != NO_UNIT && !timeline_is_selected(now->sight->history, unit)
                       ? (order_target){TARGET_UNIT, .unit = unit}
                       : (order_target){TARGET_POINT, pointed_at(now)};
    return order;
}

static game_command press_key(const gesture *now) {
    const input_event *event = now->event;
    if (event->key >= '0' && event->key <= '9') {
        return use_group(now, event->key - '0', event->control);
    }
    if (event->key == KEY_TAB) {
        return (game_command){event->shift ? COMMAND_FOCUS_PREVIOUS : COMMAND_FOCUS_NEXT};
    }
    if (event->key < KEY_BACKSPACE || event->control ||
        (event->key == KEY_ESCAPE && commanding_cancel(&now->hands->orders))) {
        return nothing;
    }
    const hud_scene seen = controls_hud_scene(now->hands, now->sight);
    return press_button(now, hud_button_for_key(now->sight->overlay, &seen, event->key));
}

static game_command press(const gesture *now) {
    controls *hands = now->hands;
    hands->held[now->event->key] = true;
    hands->last = (last_press){0};
    hands->centres_until = 0;
    hands->orders.sent.command = 0;
    switch (now->event->key) {
    case KEY_MOUSE_LEFT:
        return press_left(now);
    case KEY_MOUSE_RIGHT:
        return press_right(now);
    default:
        return press_key(now);
    }
}

static game_command release(const gesture *now) {
    controls *hands = now->hands;
    const int key = now->event->key;
    const game_command request =
        key == KEY_MOUSE_LEFT && hands->drag == DRAG_BOX ? release_left(now) : nothing;
    hands->held[key] = false;
    hands->drag = key == KEY_MOUSE_LEFT ? DRAG_NONE : hands->drag;
    if (key == KEY_SHIFT && hands->orders.has_queued) {
        hands->orders = (commanding){0};
    }
    return request;
}

static hud_hit move_cursor(controls *hands, const input_event *event, const game_sight *sight) {
    if (hands->held[KEY_MOUSE_MIDDLE]) {
        camera_drag(sight->camera, hands->cursor, event->cursor);
    }
    hands->cursor = event->cursor;
    if (event->kind == INPUT_MOVE || event->kind == INPUT_LEAVE || is_mouse_button(event->key)) {
        hands->cursor_inside = event->kind != INPUT_LEAVE;
    }
    const hud_scene seen = controls_hud_scene(hands, sight);
    const hud_hit hit = hud_hit_test(sight->overlay, &seen);
    hands->cursor_on_hud = hit.part != HUD_WORLD;
    return hit;
}

static bool changes_card(command_kind kind) {
    return kind == COMMAND_SELECT || kind == COMMAND_GROUP_RECALL || kind == COMMAND_FOCUS_NEXT ||
           kind == COMMAND_FOCUS_PREVIOUS;
}

bool controls_handle(controls *hands, const input_event *event, const game_sight *sight,
                     arena *memory, game_command *out, thaw_error *error) {
    const hud_hit hit = move_cursor(hands, event, sight);
    const gesture now = {hands, event, sight, &sight->history->later, memory, hit, hands->last};
    *out = nothing;
    if (event->kind == INPUT_WHEEL && hit.part == HUD_WORLD) {
        camera_zoom(sight->camera, powf(ZOOM_PER_NOTCH, event->wheel), hands->cursor);
    } else if (event->kind == INPUT_PRESS) {
        *out = press(&now);
    } else if (event->kind == INPUT_RELEASE) {
        *out = release(&now);
    }
    if (hands->drag == DRAG_MINIMAP && hit.part == HUD_MINIMAP) {
        camera_look_at(sight->camera, hit.point, sight->camera->distance);
    }
    if (changes_card(out->kind)) {
        hands->orders = (commanding){0};
    }
    return !memory->failed || fail_memory(error);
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
