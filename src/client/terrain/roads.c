#include "client/terrain/roads.h"

#include <cglm/struct.h>
#include <string.h>

#include "base/findings.h"
#include "base/limits.h"
#include "client/terrain/pattern.h"
#include "sc2/map/map.h"

enum {
    SECTIONS_PER_CURVE = 12,
    SHARPEST_ROAD_SIDE = 256,
};

static const float stand_in_length = 2;

static vec2s curve_at(const road_point *from, float part) {
    vec2s out;
    for (int axis = 0; axis < 2; axis++) {
        const float start = from[0].position[axis], end = from[1].position[axis];
        out.raw[axis] = glm_bezier(part, start, start + from[0].handle_after[axis],
                                   end + from[1].handle_before[axis], end);
    }
    return out;
}

/* The road has at least two points. */
static bool cut_into_sections(const road *source, arena *memory, ground_road *out) {
    const uint32_t count = (source->points.count - 1) * SECTIONS_PER_CURVE + 1;
    road_section *sections = ARENA_NEW(memory, road_section, count);
    if (!sections) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t curve = MIN_OF(i / SECTIONS_PER_CURVE, source->points.count - 2);
        const road_point *from = &source->points.items[curve];
        const float part = (float)(i - curve * SECTIONS_PER_CURVE) / SECTIONS_PER_CURVE;
        sections[i].middle = curve_at(from, part);
        sections[i].half_width =
            fminf(fmaxf(glm_lerp(from[0].width, from[1].width, part), 0), LIMIT_ROAD_HALF_WIDTH);
    }
    for (uint32_t i = 0; i < count; i++) {
        const road_section *before = &sections[i - (i > 0)],
                           *after = &sections[i + (i + 1 < count)];
        sections[i].forward = glms_vec2_normalize(glms_vec2_sub(after->middle, before->middle));
        sections[i].distance =
            before->distance + glms_vec2_distance(before->middle, sections[i].middle);
    }
    out->sections = sections;
    out->section_count = count;
    return true;
}

static bool dress(terrain_art *art, const struct thaw_data *data, const char *tile,
                  ground_road *out) {
    road_look look;
    if (!road_look_choose(tile, data, art->scratch, &look, art->error)) {
        return false;
    }
    if (terrain_art_material(art, look.material, SHARPEST_ROAD_SIDE, art->memory, &out->picture)) {
        out->repeat_length = look.repeat_length;
        return true;
    }
    art->omitted |= OMITTED_ROAD_TEXTURES;
    out->repeat_length = stand_in_length;
    return terrain_pattern_paint_road(&look, art->memory, &out->picture, art->error);
}

static const hard_tiles *load_within_limits(const terrain_art *art, thaw_error *error) {
    const hard_tiles *tiles = map_load_hard_tiles(art->map, NULL, error);
    size_t points = 0;
    for (uint32_t i = 0; tiles && i < tiles->roads.count; i++) {
        points += tiles->roads.items[i].points.count;
    }
    if (tiles && (tiles->roads.count > LIMIT_ROADS_DRAWN || points > LIMIT_ROAD_POINTS_DRAWN)) {
        error_set(error, THAW_ERROR_LIMIT, IN_FILE(HARD_TILES_MEMBER),
                  "more than %d roads or %d points", LIMIT_ROADS_DRAWN, LIMIT_ROAD_POINTS_DRAWN);
        return NULL;
    }
    return tiles;
}

bool terrain_roads_load(terrain_art *art, const struct thaw_data *data, render_terrain_desc *land) {
    thaw_error problem;
    const hard_tiles *tiles = load_within_limits(art, &problem);
    if (!tiles) {
        report_error(art->findings, THAW_SEVERITY_WARNING, "bad-roads", &problem);
        return true;
    }
    const road *sources = tiles->roads.items;
    ground_road *roads = ARENA_NEW(art->memory, ground_road, tiles->roads.count);
    if (!roads) {
        return fail_memory(art->error);
    }
    for (uint32_t i = 0; i < tiles->roads.count; i++) {
        uint32_t same = 0;
        while (strcmp(sources[same].tile, sources[i].tile) != 0) {
            same++;
        }
        if (same < i) {
            roads[i] = (ground_road){.picture = roads[same].picture,
                                     .repeat_length = roads[same].repeat_length};
        } else if (!dress(art, data, sources[i].tile, &roads[i])) {
            return false;
        }
        if (sources[i].points.count > 1 &&
            !cut_into_sections(&sources[i], art->memory, &roads[i])) {
            return fail_memory(art->error);
        }
    }
    land->roads = roads;
    land->road_count = tiles->roads.count;
    return true;
}
