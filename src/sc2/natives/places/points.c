/* Points, the ground under them, and chance. */
#include "sc2/map/map.h"
#include "sc2/natives/results.h"
#include "sc2/natives/values.h"
#include "sc2/sim/saturate.h"

static script_value make_point(script_vm *vm, script_point value) {
    const script_value point = script_new_object(vm, OBJECT_POINT, sizeof value);
    if (point) {
        *(script_point *)script_object(vm, point, OBJECT_POINT) = value;
    }
    return point;
}

/* Far off any map, yet near enough that a difference of two, and its square, stay in range. */
static fixed within_reach(int64_t coordinate) {
    const int64_t farthest = INT32_MAX / 4;
    return (fixed)CLAMP(coordinate, -farthest, farthest);
}

script_value new_point(script_vm *vm, fixed2 at) {
    return make_point(vm, (script_point){.at = {within_reach(at.x), within_reach(at.y)}});
}

static script_point *need_own_point(script_vm *vm, script_value point) {
    script_point *found = script_object(vm, point, OBJECT_POINT);
    if (!found) {
        fail_native(vm, "the point is null");
    }
    return found;
}

const script_point *need_point(script_vm *vm, script_value point) {
    return need_own_point(vm, point);
}

static script_value offset_point(script_vm *vm, const script_point *from, int64_t x, int64_t y) {
    script_point moved = *from;
    moved.at = (fixed2){within_reach(from->at.x + x), within_reach(from->at.y + y)};
    return make_point(vm, moved);
}

static script_value point(script_vm *vm, const script_value *args) {
    return new_point(vm, (fixed2){args[0], args[1]});
}

static const map_object *point_named(script_vm *vm, const map_object_list *points, span name) {
    for (uint32_t i = 0; i < points->count; i++) {
        script_spend(vm, STEPS_PER_COMPARISON);
        if (span_equal(name, points->items[i].name)) {
            return &points->items[i];
        }
    }
    return NULL;
}

static script_value placed_point(script_vm *vm, const script_value *args) {
    thaw_error error;
    const map_objects *objects = map_load_objects(sim_of(vm)->map, NULL, &error);
    if (!objects) {
        return fail_as(vm, &error);
    }
    const map_object *placed = native_detail(vm)
                                   ? point_named(vm, &objects->points, script_string(vm, args[0]))
                                   : objects_find(&objects->points, (uint32_t)args[0]);
    if (!placed) {
        return 0;
    }
    const fixed facing = angle_wrap(angle_from_radians(placed->rotation) - DEGREES(90));
    const fixed2 at = {within_reach(placed->x), within_reach(placed->y)};
    return make_point(vm, (script_point){at, facing, placed->z});
}

#define MEMBER(name) .detail = offsetof(script_point, name)

static script_value get_member(script_vm *vm, const script_value *args) {
    const script_point *from = need_point(vm, args[0]);
    return from ? *(const fixed *)((const char *)from + native_detail(vm)) : 0;
}

static script_value set_member(script_vm *vm, const script_value *args) {
    script_point *target = need_own_point(vm, args[0]);
    if (target) {
        *(fixed *)((char *)target + native_detail(vm)) = args[1];
    }
    return 0;
}

static script_value with_offset(script_vm *vm, const script_value *args) {
    const script_point *from = need_point(vm, args[0]);
    return from ? offset_point(vm, from, args[1], args[2]) : 0;
}

static script_value with_polar_offset(script_vm *vm, const script_value *args) {
    const script_point *from = need_point(vm, args[0]);
    const fixed2 by = fixed2_rotate((fixed2){within_reach(args[1]), 0}, angle_wrap(args[2]));
    return from ? offset_point(vm, from, by.x, by.y) : 0;
}

static bool are_connected(script_vm *vm, fixed2 from, fixed2 to) {
    simulation *sim = sim_of(vm);
    const nav_body body = nav_body_of(0);
    thaw_error error;
    if (!nav_router_prepare(&sim->router, body, &error)) {
        return fail_as(vm, &error);
    }
    from = nav_clamp(&sim->grid, from);
    return !nav_in_wall(&sim->grid, body, from) &&
           nav_connected(&sim->router, body, from, nav_clamp(&sim->grid, to));
}

typedef enum pair_question {
    PAIR_SUM,
    PAIR_DIFFERENCE,
    PAIR_COPY,
    PAIR_DISTANCE,
    PAIR_ANGLE,
    PAIR_IN_RANGE,
    PAIR_BETWEEN,
    PAIR_CONNECTED,
} pair_question;

static script_value of_pair(script_vm *vm, const script_value *args) {
    script_point *first = need_own_point(vm, args[0]);
    const script_point *second = first ? need_point(vm, args[1]) : NULL;
    if (!second) {
        return 0;
    }
    const fixed2 way = fixed2_sub(second->at, first->at);
    switch ((pair_question)native_detail(vm)) {
    case PAIR_SUM:
        return offset_point(vm, first, second->at.x, second->at.y);
    case PAIR_DIFFERENCE:
        return offset_point(vm, first, -second->at.x, -second->at.y);
    case PAIR_COPY:
        *first = *second;
        return 0;
    case PAIR_DISTANCE:
        return fixed2_length(way);
    case PAIR_ANGLE:
        return angle_between(0, fixed2_angle(way));
    case PAIR_IN_RANGE:
        return fixed2_length(way) <= args[2];
    case PAIR_BETWEEN:
        return offset_point(vm, first, saturated_product(way.x, args[2]),
                            saturated_product(way.y, args[2]));
    case PAIR_CONNECTED:
        return are_connected(vm, first->at, second->at);
    }
    return 0;
}

static script_value are_equal(script_vm *vm, const script_value *args) {
    const script_point *first = script_object(vm, args[0], OBJECT_POINT);
    const script_point *second = script_object(vm, args[1], OBJECT_POINT);
    return first && second ? fixed2_equal(first->at, second->at) : first == second;
}

static script_value is_passable(script_vm *vm, const script_value *args) {
    const script_point *where = need_point(vm, args[0]);
    const int32_t x = where ? fixed_floor(where->at.x) : 0,
                  y = where ? fixed_floor(where->at.y) : 0;
    return nav_cells_open(&sim_of(vm)->grid, x, y, x, y);
}

/* The detail is what one level comes to. */
static script_value cliff_level(script_vm *vm, const script_value *args) {
    const script_point *where = need_point(vm, args[0]);
    const map_terrain *terrain = map_load_terrain(sim_of(vm)->map, NULL, NULL);
    if (!where || !terrain) {
        return 0;
    }
    const fixed2 at = nav_clamp(&sim_of(vm)->grid, where->at);
    const uint32_t cell =
        (uint32_t)fixed_floor(at.y) * terrain->width + (uint32_t)fixed_floor(at.x);
    return terrain->cliffs.cells[cell] * native_detail(vm) / CLIFF_LEVEL_ONE;
}

/* Both ends are included, for an int and for a fixed alike. */
static script_value random_between(script_vm *vm, const script_value *args) {
    const int64_t low = MIN_OF(args[0], args[1]), high = MAX_OF(args[0], args[1]);
    const uint64_t choices = (uint64_t)(high - low + 1);
    return (script_value)(low + (int64_t)(random_next(&sim_of(vm)->random) % choices));
}

static const script_native natives[] = {
    {"point Point(fixed, fixed)", point},
    {"point PointFromId(int)", placed_point, false},
    {"point PointFromName(string)", placed_point, true},
    {"fixed PointGetX(point)", get_member, MEMBER(at.x)},
    {"fixed PointGetY(point)", get_member, MEMBER(at.y)},
    {"fixed PointGetFacing(point)", get_member, MEMBER(facing)},
    {"fixed PointGetHeight(point)", get_member, MEMBER(height)},
    {"void PointSetFacing(point, fixed)", set_member, MEMBER(facing)},
    {"void PointSetHeight(point, fixed)", set_member, MEMBER(height)},
    {"point PointWithOffset(point, fixed, fixed)", with_offset},
    {"point PointWithOffsetPolar(point, fixed, fixed)", with_polar_offset},
    {"point +(point, point)", of_pair, PAIR_SUM},
    {"point -(point, point)", of_pair, PAIR_DIFFERENCE},
    {"bool ==(point, point)", are_equal},
    {"void PointSet(point, point)", of_pair, PAIR_COPY},
    {"fixed DistanceBetweenPoints(point, point)", of_pair, PAIR_DISTANCE},
    {"fixed AngleBetweenPoints(point, point)", of_pair, PAIR_ANGLE},
    {"bool PointsInRange(point, point, fixed)", of_pair, PAIR_IN_RANGE},
    {"point PointInterpolate(point, point, fixed)", of_pair, PAIR_BETWEEN},
    {"bool PointPathingIsConnected(point, point)", of_pair, PAIR_CONNECTED},
    {"bool PointPathingPassable(point)", is_passable},
    {"int CliffLevel(point)", cliff_level, 1},
    {"fixed PointPathingCliffLevel(point)", cliff_level, FIXED_ONE},
    {"int RandomInt(int, int)", random_between},
    {"fixed RandomFixed(fixed, fixed)", random_between},
};

const native_family point_natives = {NATIVES(natives)};
