/* Regions: the map's own, and those that scripts put together. */
#include "sc2/natives/places/regions.h"

#include "sc2/map/map.h"
#include "sc2/natives/results.h"
#include "sc2/sim/saturate.h"
#include "sc2/sim/units.h"

enum {
    RANDOM_POINT_TRIES = 1000
};

typedef struct script_region {
    script_value shapes; /* a list of region_shape */
    fixed2 offset;       /* of the shapes; with a unit, from that unit's position */
    unit_id unit;
} script_region;

typedef struct region_state {
    script_value placed; /* a region for each of the map's, made at first use */
} region_state;

static script_region *need_region(script_vm *vm, script_value region) {
    script_region *found = script_object(vm, region, OBJECT_REGION);
    if (!found) {
        fail_native(vm, "the region is null");
    }
    return found;
}

static fixed2 sum_of(fixed2 a, fixed2 b) {
    return (fixed2){saturated_sum(a.x, b.x), saturated_sum(a.y, b.y)};
}

static fixed2 difference_of(fixed2 a, fixed2 b) {
    return (fixed2){saturate((int64_t)a.x - b.x), saturate((int64_t)a.y - b.y)};
}

static fixed2 shift_of(const script_vm *vm, const script_region *region) {
    const sim_unit *unit = region->unit ? script_unit(vm, region->unit) : NULL;
    return unit ? sum_of(region->offset, unit_position(sim_of(vm), unit)) : region->offset;
}

/* A view of its shapes, before they are shifted. */
static map_region shapes_of(const script_vm *vm, const script_region *region) {
    return (map_region){.shapes = {script_object(vm, region->shapes, OBJECT_RECORDS),
                                   (uint32_t)SCRIPT_LIST_COUNT(vm, region->shapes, region_shape)}};
}

bool region_holds(script_vm *vm, script_value region, fixed2 point) {
    const script_region *found = script_object(vm, region, OBJECT_REGION);
    if (!found) {
        return true;
    }
    const map_region shapes = shapes_of(vm, found);
    script_spend(vm, (size_t)shapes.shapes.count * STEPS_PER_SHAPE);
    return region_contains(&shapes, difference_of(point, shift_of(vm, found)));
}

static region_box whole_map(const script_vm *vm) {
    const nav_grid *grid = &sim_of(vm)->grid;
    return (region_box){.high = {fixed_from_int(grid->width), fixed_from_int(grid->height)}};
}

static region_box shape_bounds(const region_shape *shape) {
    const fixed *quad = shape->quad;
    if (shape->kind == REGION_RECT) {
        return (region_box){{MIN_OF(quad[0], quad[2]), MIN_OF(quad[1], quad[3])},
                            {MAX_OF(quad[0], quad[2]), MAX_OF(quad[1], quad[3])}};
    }
    const fixed half_of_root_half = 1449; /* rounded up */
    const fixed reach =
        shape->kind == REGION_CIRCLE
            ? shape->radius
            : fixed_mul(saturated_sum(shape->width, shape->height), half_of_root_half);
    const fixed2 centre = {shape->center[0], shape->center[1]}, corner = {reach, reach};
    return (region_box){difference_of(centre, corner), sum_of(centre, corner)};
}

region_box region_bounds(script_vm *vm, script_value region) {
    const script_region *found = script_object(vm, region, OBJECT_REGION);
    if (!found) {
        return whole_map(vm);
    }
    const map_region shapes = shapes_of(vm, found);
    script_spend(vm, (size_t)shapes.shapes.count * STEPS_PER_SHAPE);
    region_box all = {0};
    bool is_first = true;
    for (uint32_t i = 0; i < shapes.shapes.count; i++) {
        if (!shapes.shapes.items[i].negative) {
            const region_box one = shape_bounds(&shapes.shapes.items[i]);
            all = is_first ? one
                           : (region_box){
                                 {MIN_OF(all.low.x, one.low.x), MIN_OF(all.low.y, one.low.y)},
                                 {MAX_OF(all.high.x, one.high.x), MAX_OF(all.high.y, one.high.y)}};
            is_first = false;
        }
    }
    const fixed2 shift = shift_of(vm, found);
    return (region_box){sum_of(all.low, shift), sum_of(all.high, shift)};
}

static fixed2 centre_of(region_box box) {
    return (fixed2){(fixed)(((int64_t)box.low.x + box.high.x) / 2),
                    (fixed)(((int64_t)box.low.y + box.high.y) / 2)};
}

static script_value new_region(script_vm *vm) {
    return script_new_object(vm, OBJECT_REGION, sizeof(script_region));
}

/* Member by member, since a shape has padding and the heap is hashed. */
static script_value add_shape(script_vm *vm, script_value region, region_shape shape,
                              fixed2 shift) {
    script_region *target = need_region(vm, region);
    region_shape *added =
        target ? script_append(vm, &target->shapes, OBJECT_RECORDS, sizeof shape) : NULL;
    if (!added) {
        return 0;
    }
    const fixed2 by = difference_of(shift, shift_of(vm, target));
    added->kind = shape.kind;
    added->negative = shape.negative;
    for (int i = 0; i < 4; i++) {
        added->quad[i] = saturated_sum(shape.quad[i], i % 2 ? by.y : by.x);
    }
    added->center[0] = saturated_sum(shape.center[0], by.x);
    added->center[1] = saturated_sum(shape.center[1], by.y);
    added->radius = shape.radius;
    added->width = shape.width;
    added->height = shape.height;
    return region;
}

static script_value add_box(script_vm *vm, script_value region, region_box box, bool negative) {
    const region_shape shape = {
        REGION_RECT, negative, {box.low.x, box.low.y, box.high.x, box.high.y}};
    return add_shape(vm, region, shape, (fixed2){0});
}

/* `args` are a point and a radius. */
static script_value add_disc(script_vm *vm, script_value region, const script_value *args,
                             bool negative) {
    const script_point *centre = need_point(vm, args[0]);
    const region_shape shape = {REGION_CIRCLE, negative, .radius = args[1]};
    return centre ? add_shape(vm, region, shape, centre->at) : 0;
}

static script_value add_all(script_vm *vm, script_value region, script_value more) {
    const script_region *source = need_region(vm, more);
    const uint32_t count = source && more != region ? shapes_of(vm, source).shapes.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        add_shape(vm, region, shapes_of(vm, source).shapes.items[i], shift_of(vm, source));
    }
    return region;
}

script_value region_copy(script_vm *vm, script_value region) {
    return region ? add_all(vm, new_region(vm), region) : 0;
}

static script_value region_empty(script_vm *vm, const script_value *args) {
    (void)args;
    return new_region(vm);
}

static script_value region_rect(script_vm *vm, const script_value *args) {
    return add_box(vm, new_region(vm), (region_box){{args[0], args[1]}, {args[2], args[3]}}, false);
}

static script_value region_circle(script_vm *vm, const script_value *args) {
    return add_disc(vm, new_region(vm), args, false);
}

static script_value add_rect(script_vm *vm, const script_value *args) {
    return add_box(vm, args[0], (region_box){{args[2], args[3]}, {args[4], args[5]}}, !args[1]);
}

static script_value add_circle(script_vm *vm, const script_value *args) {
    return add_disc(vm, args[0], args + 2, !args[1]);
}

static script_value add_region(script_vm *vm, const script_value *args) {
    return add_all(vm, args[0], args[1]);
}

static script_value entire_map(script_vm *vm, const script_value *args) {
    (void)args;
    return add_box(vm, new_region(vm), whole_map(vm), false);
}

static script_value playable_map(script_vm *vm, const script_value *args) {
    (void)args;
    const simulation *sim = sim_of(vm);
    return add_box(vm, new_region(vm), (region_box){sim->playable_low, sim->playable_high}, false);
}

static script_value set_playable_map(script_vm *vm, const script_value *args) {
    simulation *sim = sim_of(vm);
    const region_box box = region_bounds(vm, args[0]);
    const fixed2 end = whole_map(vm).high;
    sim->playable_low = nav_clamp(&sim->grid, box.low);
    sim->playable_high = (fixed2){CLAMP(box.high.x, sim->playable_low.x + 1, end.x),
                                  CLAMP(box.high.y, sim->playable_low.y + 1, end.y)};
    return 0;
}

/* The same object each time, since a script may move it. */
static script_value keep_placed(script_vm *vm, const map_regions *regions, uint32_t number) {
    region_state *state = family_state(vm, FAMILY_REGIONS);
    if (!state->placed) {
        state->placed =
            script_new_object(vm, OBJECT_RECORDS, regions->count * sizeof(script_value));
    }
    script_value *kept = script_object(vm, state->placed, OBJECT_RECORDS);
    if (kept && !kept[number]) {
        kept[number] = new_region(vm);
        for (uint32_t i = 0; i < regions->items[number].shapes.count; i++) {
            add_shape(vm, kept[number], regions->items[number].shapes.items[i], (fixed2){0});
        }
    }
    return kept ? kept[number] : 0;
}

static script_value placed_region(script_vm *vm, const script_value *args) {
    thaw_error error;
    const map_regions *regions = map_load_regions(sim_of(vm)->map, sim_of(vm)->findings, &error);
    const bool by_name = native_detail(vm);
    for (uint32_t i = 0; regions && i < regions->count; i++) {
        script_spend(vm, STEPS_PER_COMPARISON);
        if (by_name ? span_equal(script_string(vm, args[0]), regions->items[i].name)
                    : regions->items[i].id == (uint32_t)args[0]) {
            return keep_placed(vm, regions, i);
        }
    }
    return regions ? 0 : fail_as(vm, &error);
}

static script_value contains_point(script_vm *vm, const script_value *args) {
    const script_point *point = need_point(vm, args[1]);
    return point && need_region(vm, args[0]) && region_holds(vm, args[0], point->at);
}

static fixed random_along(simulation *sim, fixed low, fixed high) {
    const uint64_t choices = (uint64_t)MAX_OF((int64_t)high - low, 1);
    return (fixed)(low + (int64_t)(random_next(&sim->random) % choices));
}

static fixed2 random_point(script_vm *vm, script_value region, region_box box) {
    for (int i = 0; i < RANDOM_POINT_TRIES; i++) {
        const fixed x = random_along(sim_of(vm), box.low.x, box.high.x);
        const fixed2 point = {x, random_along(sim_of(vm), box.low.y, box.high.y)};
        if (region_holds(vm, region, point)) {
            return point;
        }
    }
    return centre_of(box);
}

typedef enum region_point {
    POINT_CENTRE,
    POINT_LOWEST,
    POINT_HIGHEST,
    POINT_RANDOM,
    POINT_OFFSET,
} region_point;

static script_value get_point(script_vm *vm, const script_value *args) {
    const script_region *region = need_region(vm, args[0]);
    if (!region) {
        return 0;
    }
    const region_box box = region_bounds(vm, args[0]);
    switch ((region_point)native_detail(vm)) {
    case POINT_LOWEST:
        return new_point(vm, box.low);
    case POINT_HIGHEST:
        return new_point(vm, box.high);
    case POINT_RANDOM:
        return new_point(vm, random_point(vm, args[0], box));
    case POINT_OFFSET:
        return new_point(vm, region->offset);
    default:
        return new_point(vm, centre_of(box));
    }
}

static void centre_on(script_vm *vm, script_value handle, script_region *region, fixed2 centre) {
    region->unit = NO_UNIT;
    region->offset = (fixed2){0};
    region->offset = difference_of(centre, centre_of(region_bounds(vm, handle)));
}

static script_value set_point(script_vm *vm, const script_value *args) {
    script_region *region = need_region(vm, args[0]);
    const script_point *point = region ? need_point(vm, args[1]) : NULL;
    if (point && native_detail(vm) == POINT_CENTRE) {
        centre_on(vm, args[0], region, point->at);
    } else if (point) {
        region->offset = point->at;
    }
    return 0;
}

/* With no unit, it stays where it is. */
static script_value attach_to_unit(script_vm *vm, const script_value *args) {
    script_region *region = need_region(vm, args[0]);
    const script_point *offset = script_object(vm, args[2], OBJECT_POINT);
    if (region && args[1]) {
        centre_on(vm, args[0], region, offset ? offset->at : (fixed2){0});
        region->unit = (unit_id)args[1];
    } else if (region) {
        centre_on(vm, args[0], region, centre_of(region_bounds(vm, args[0])));
    }
    return 0;
}

static script_value attached_unit(script_vm *vm, const script_value *args) {
    const script_region *region = need_region(vm, args[0]);
    return region ? (script_value)region->unit : 0;
}

static const script_native natives[] = {
    {"region RegionEmpty()", region_empty},
    {"region RegionRect(fixed, fixed, fixed, fixed)", region_rect},
    {"region RegionCircle(point, fixed)", region_circle},
    {"region RegionEntireMap()", entire_map},
    {"region RegionPlayableMap()", playable_map},
    {"void RegionPlayableMapSet(region)", set_playable_map},
    {"region RegionFromId(int)", placed_region, false},
    {"region RegionFromName(string)", placed_region, true},
    {"void RegionAddRect(region, bool, fixed, fixed, fixed, fixed)", add_rect},
    {"void RegionAddCircle(region, bool, point, fixed)", add_circle},
    {"void RegionAddRegion(region, region)", add_region},
    {"bool RegionContainsPoint(region, point)", contains_point},
    {"point RegionGetCenter(region)", get_point, POINT_CENTRE},
    {"point RegionGetBoundsMin(region)", get_point, POINT_LOWEST},
    {"point RegionGetBoundsMax(region)", get_point, POINT_HIGHEST},
    {"point RegionRandomPoint(region)", get_point, POINT_RANDOM},
    {"point RegionGetOffset(region)", get_point, POINT_OFFSET},
    {"void RegionSetCenter(region, point)", set_point, POINT_CENTRE},
    {"void RegionSetOffset(region, point)", set_point, POINT_OFFSET},
    {"void RegionAttachToUnit(region, unit, point)", attach_to_unit},
    {"unit RegionGetAttachUnit(region)", attached_unit},
};

const native_family region_natives = {NATIVES(natives), sizeof(region_state)};
