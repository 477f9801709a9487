/* Cameras. A client follows the target and the distance; it looks from the game's usual angle. */
#include "sc2/natives/interface/cameras.h"

#include "sc2/map/map.h"
#include "sc2/natives/players/players.h"
#include "sc2/natives/results.h"
#include "sc2/sim/units.h"

#define TENTHS(tenths) ((tenths)*FIXED_ONE / 10)

/* In the order of the game's numbers. */
static const struct camera_setting {
    const char *name;
    fixed usual;
} settings[] = {
    {"FieldOfView", TENTHS(278)},
    {"NearClip", TENTHS(1)},
    {"FarClip", TENTHS(6000)},
    {"ShadowClip", TENTHS(750)},
    {"Distance", TENTHS(340)},
    {"Pitch", TENTHS(560)},
    {"Yaw", TENTHS(1800)},
    {"Roll", 0},
    {"HeightOffset", 0},
    {"DepthOfField", 0},
    {"FocalDepth", TENTHS(340)},
    {"FalloffStart", 0},
    {"FalloffEnd", 0},
    {"FalloffStartNear", 0},
    {"FalloffEndNear", 0},
};

enum {
    SETTING_DISTANCE = 4,
    SETTING_PITCH = 5,
    SETTING_YAW = 6,
};

typedef struct camera_info {
    fixed2 target;
    fixed values[COUNT_OF(settings)];
} camera_info;

typedef struct player_camera {
    camera_info now, saved;
    camera_cue cue;
    script_value followed; /* a unit group */
} player_camera;

static player_camera *cameras_of(const script_vm *vm) {
    return family_state(vm, FAMILY_CAMERAS);
}

camera_cue camera_cue_of(const script_vm *vm, player_id player) {
    return cameras_of(vm)[player].cue;
}

static player_camera *need_camera(script_vm *vm, script_value player) {
    return need_player(vm, player) ? &cameras_of(vm)[player] : NULL;
}

static camera_info *need_info(script_vm *vm, script_value info) {
    camera_info *found = script_object(vm, info, OBJECT_CAMERA);
    if (!found) {
        fail_native(vm, "the camera is null");
    }
    return found;
}

static fixed *need_setting(script_vm *vm, camera_info *info, script_value setting) {
    if (info && (size_t)setting >= COUNT_OF(settings)) {
        fail_native(vm, "there is no camera value %d", setting);
        return NULL;
    }
    return info ? &info->values[setting] : NULL;
}

static camera_info usual_info(void) {
    camera_info info = {0};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        info.values[i] = settings[i].usual;
    }
    return info;
}

static script_value new_info(script_vm *vm, camera_info value) {
    const script_value info = script_new_object(vm, OBJECT_CAMERA, sizeof value);
    if (info) {
        *need_info(vm, info) = value;
    }
    return info;
}

static void cue(player_camera *camera, bool moves_target, fixed seconds) {
    camera->cue.number++;
    camera->cue.has_target |= moves_target;
    camera->cue.target = camera->now.target;
    camera->cue.zoom =
        camera->now.values[SETTING_DISTANCE] / fixed_floor(settings[SETTING_DISTANCE].usual);
    camera->cue.seconds = MAX_OF(seconds, 0);
}

static void start(script_vm *vm) {
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        player_camera *camera = &cameras_of(vm)[player];
        camera->now = usual_info();
        player_start(vm, player, &camera->now.target);
        camera->saved = camera->now;
    }
}

static void step(script_vm *vm) {
    player_camera *cameras = cameras_of(vm);
    for (player_camera *camera = cameras; camera < cameras + PLAYER_COUNT; camera++) {
        const unit_ids group =
            camera->followed ? unit_group_ids(vm, camera->followed) : (unit_ids){0};
        const sim_unit *leader = group.count ? sim_find_unit(sim_of(vm), group.items[0]) : NULL;
        if (leader && !fixed2_equal(camera->now.target, unit_position(sim_of(vm), leader))) {
            camera->now.target = unit_position(sim_of(vm), leader);
            cue(camera, true, FIXED_ONE / TICKS_PER_SECOND);
        }
    }
}

static script_value default_info(script_vm *vm, const script_value *args) {
    (void)args;
    return new_info(vm, usual_info());
}

static script_value placed_info(script_vm *vm, const script_value *args) {
    const map_objects *objects = map_load_objects(sim_of(vm)->map, NULL, NULL);
    const map_object *placed = objects ? objects_find(&objects->cameras, (uint32_t)args[0]) : NULL;
    const camera_setup *view = placed ? placed->view : NULL;
    if (!view) {
        return 0;
    }
    camera_info info = usual_info();
    info.target = (fixed2){view->target[0], view->target[1]};
    script_spend(vm, view->values.count * COUNT_OF(settings) * STEPS_PER_COMPARISON);
    for (size_t k = 0; k < view->values.count * COUNT_OF(settings); k++) {
        const camera_value *authored = &view->values.items[k / COUNT_OF(settings)];
        if (text_equal_nocase(authored->name, settings[k % COUNT_OF(settings)].name)) {
            info.values[k % COUNT_OF(settings)] = authored->value;
        }
    }
    return new_info(vm, info);
}

/* In these two, the detail is true for the native that sets it. */
static script_value info_value(script_vm *vm, const script_value *args) {
    fixed *value = need_setting(vm, need_info(vm, args[0]), args[1]);
    return !value ? 0 : native_detail(vm) ? (*value = args[2]) : *value;
}

static script_value info_target(script_vm *vm, const script_value *args) {
    camera_info *info = need_info(vm, args[0]);
    const script_point *point = info && native_detail(vm) ? need_point(vm, args[1]) : NULL;
    if (point) {
        info->target = point->at;
    }
    return info && !native_detail(vm) ? new_point(vm, info->target) : 0;
}

typedef enum camera_action {
    CAMERA_APPLY,
    CAMERA_PAN,
    CAMERA_SET_VALUE,
    CAMERA_SAVE,
    CAMERA_RESTORE,
    CAMERA_LOCK,
    CAMERA_FOLLOW,
    CAMERA_TARGET,
} camera_action;

static void apply(player_camera *camera, const camera_info *info, bool moves_target,
                  fixed seconds) {
    if (info) {
        const fixed2 target = moves_target ? info->target : camera->now.target;
        camera->now = *info;
        camera->now.target = target;
        cue(camera, moves_target, seconds);
    }
}

static script_value act(script_vm *vm, const script_value *args) {
    player_camera *camera = need_camera(vm, args[0]);
    if (!camera) {
        return 0;
    }
    camera_info changed = camera->now;
    const camera_action action = (camera_action)native_detail(vm);
    const script_point *point = action == CAMERA_PAN ? need_point(vm, args[1]) : NULL;
    fixed *value = action == CAMERA_SET_VALUE ? need_setting(vm, &changed, args[1]) : NULL;
    if (point) {
        changed.target = point->at;
        apply(camera, &changed, true, args[2]);
    } else if (value) {
        *value = args[2];
        apply(camera, &changed, false, args[3]);
    } else if (action == CAMERA_APPLY) {
        apply(camera, need_info(vm, args[1]), args[5], args[2]);
    } else if (action == CAMERA_RESTORE) {
        apply(camera, &camera->saved, true, args[1]);
    } else if (action == CAMERA_SAVE) {
        camera->saved = camera->now;
    } else if (action == CAMERA_LOCK) {
        camera->cue.is_locked = args[1] != 0;
    } else if (action == CAMERA_FOLLOW) {
        camera->followed = args[2] ? args[1] : 0;
    }
    return action == CAMERA_TARGET ? new_point(vm, camera->now.target) : 0;
}

static script_value current_value(script_vm *vm, const script_value *args) {
    const player_camera *camera = need_camera(vm, args[0]);
    return camera ? camera->now.values[native_detail(vm)] : 0;
}

static const script_native natives[] = {
    {"camerainfo CameraInfoDefault()", default_info},
    {"camerainfo CameraInfoFromId(int)", placed_info},
    {"fixed CameraInfoGetValue(camerainfo, int)", info_value, false},
    {"void CameraInfoSetValue(camerainfo, int, fixed)", info_value, true},
    {"point CameraInfoGetTarget(camerainfo)", info_target, false},
    {"void CameraInfoSetTarget(camerainfo, point)", info_target, true},
    {"void CameraApplyInfo(int, camerainfo, fixed, fixed, fixed, bool)", act, CAMERA_APPLY},
    {"void CameraPan(int, point, fixed, fixed, fixed, bool)", act, CAMERA_PAN},
    {"void CameraSetValue(int, int, fixed, fixed, fixed, fixed)", act, CAMERA_SET_VALUE},
    {"void CameraSave(int)", act, CAMERA_SAVE},
    {"void CameraRestore(int, fixed, fixed, fixed)", act, CAMERA_RESTORE},
    {"void CameraLockInput(int, bool)", act, CAMERA_LOCK},
    {"void CameraFollowUnitGroup(int, unitgroup, bool, bool)", act, CAMERA_FOLLOW},
    {"point CameraGetTarget(int)", act, CAMERA_TARGET},
    {"fixed CameraGetDistance(int)", current_value, SETTING_DISTANCE},
    {"fixed CameraGetPitch(int)", current_value, SETTING_PITCH},
    {"fixed CameraGetYaw(int)", current_value, SETTING_YAW},
};

const native_family camera_natives = {NATIVES(natives), PLAYER_COUNT * sizeof(player_camera), start,
                                      step};
