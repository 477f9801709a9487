#include "sc2/map/terrain.h"

#include "base/findings.h"
#include "base/prefetch.h"

typedef struct terrain_loader {
    const archive *source;
    arena *memory;
    arena scratch; /* the member being read */
    map_terrain *terrain;
    thaw_findings *findings;
    thaw_error *error;
} terrain_loader;

/* `extra` is 1 for a member with a sample for each vertex, and 0 for each cell. */
static bool check_size(const terrain_loader *loader, const loaded_file *file,
                       const layer_header *header, uint32_t extra) {
    const uint32_t width = loader->terrain->width + extra;
    const uint32_t height = loader->terrain->height + extra;
    return (header->width == width && header->height == height) ||
           FAIL(loader->error, THAW_ERROR_FORMAT, IN_FILE(file->name),
                "it is %ux%u, but the size in " MAP_INFO_MEMBER " calls for %ux%u", header->width,
                header->height, width, height);
}

static bool read_description(terrain_loader *loader, const loaded_file *file) {
    return terrain_xml_read(file, loader->memory, &loader->terrain->description, loader->error);
}

static bool read_heights(terrain_loader *loader, const loaded_file *file) {
    height_map *map = &loader->terrain->height_map;
    return height_map_read(file, loader->memory, map, loader->error) &&
           check_size(loader, file, &map->header, 1);
}

static bool read_sync_heights(terrain_loader *loader, const loaded_file *file) {
    sync_height_map *map = &loader->terrain->sync_heights;
    return sync_height_map_read(file, loader->memory, map, loader->error) &&
           check_size(loader, file, &map->header, 1);
}

static bool read_cliffs(terrain_loader *loader, const loaded_file *file) {
    cliff_levels *levels = &loader->terrain->cliffs;
    return cliff_levels_read(file, loader->memory, levels, loader->error) &&
           check_size(loader, file, &levels->header, 0);
}

static bool read_flags(terrain_loader *loader, const loaded_file *file) {
    cell_flags *flags = &loader->terrain->flags;
    return cell_flags_read(file, loader->memory, flags, loader->error) &&
           check_size(loader, file, &flags->header, 0);
}

static bool read_water(terrain_loader *loader, const loaded_file *file) {
    return water_read(file, loader->memory, &loader->terrain->water, loader->error);
}

static bool read_no_pathing(terrain_loader *loader, const loaded_file *file) {
    return cell_attribute_read(file, PAINT_NO_PATHING, &loader->terrain->paint, loader->error);
}

static bool read_no_building(terrain_loader *loader, const loaded_file *file) {
    return cell_attribute_read(file, PAINT_NO_BUILDING, &loader->terrain->paint, loader->error);
}

static bool read_painted_layer(terrain_loader *loader, const loaded_file *file) {
    return painted_layer_read(file, &loader->terrain->paint, loader->error);
}

static const struct terrain_member {
    const char *name;
    bool (*read)(terrain_loader *loader, const loaded_file *file);
    const char *if_missing; /* NULL where it is usual to have none */
} members[] = {
    {TERRAIN_XML_MEMBER, read_description, "the ground has no textures or cliff sets"},
    {HEIGHT_MAP_MEMBER, read_heights, "the ground follows " SYNC_HEIGHT_MAP_MEMBER ", or is flat"},
    {SYNC_HEIGHT_MAP_MEMBER, read_sync_heights, "it is made from " HEIGHT_MAP_MEMBER},
    {CLIFF_LEVELS_MEMBER, read_cliffs, "cliff levels are taken from the heights"},
    {CELL_FLAGS_MEMBER, read_flags, "no cell has a flag"},
    {WATER_MEMBER, read_water},
    {NO_PATHING_MEMBER, read_no_pathing},
    {NO_BUILDING_MEMBER, read_no_building},
    {PAINTED_LAYER_MEMBER, read_painted_layer},
};

static bool read_member(terrain_loader *loader, const struct terrain_member *member) {
    if (!archive_has(loader->source, member->name)) {
        if (member->if_missing) {
            report(loader->findings, THAW_SEVERITY_WARNING, "missing-member",
                   IN_FILE(archive_name(loader->source)), "the map has no %s, so %s", member->name,
                   member->if_missing);
        }
        return true;
    }
    loaded_file file;
    arena_reset(&loader->scratch);
    return archive_read(loader->source, member->name, &loader->scratch, &file, loader->error) &&
           member->read(loader, &file);
}

/* Makes the drawn heights, and whichever of the two height members is missing. */
static bool complete_vertices(map_terrain *terrain, fixed base_height, arena *memory) {
    const layer_header size = {.width = terrain->width + 1, .height = terrain->height + 1};
    const size_t count = layer_samples(&size);
    const bool has_drawn = terrain->height_map.samples != NULL;
    const bool has_sync = terrain->sync_heights.samples != NULL;
    if (!has_drawn) {
        terrain->height_map = (height_map){size, ARENA_NEW(memory, height_sample, count)};
    }
    if (!has_sync) {
        terrain->sync_heights =
            (sync_height_map){size, ARENA_NEW(memory, sync_height_sample, count)};
    }
    float *heights = ARENA_NEW(memory, float, count);
    height_sample *drawn = terrain->height_map.samples;
    sync_height_sample *sync = terrain->sync_heights.samples;
    if (!heights || !drawn || !sync) {
        return false;
    }
    const height_quantization quantization = terrain->description.quantization;
    for (size_t i = 0; i < count; i++) {
        if (!has_drawn) {
            drawn[i].level = has_sync ? sync[i].level : 1;
        }
        heights[i] = has_drawn && quantization.scale != 0 ? height_of_sample(drawn[i], quantization)
                     : has_sync                           ? (float)sync[i].height / SYNC_HEIGHT_ONE
                                                          : fixed_to_float(base_height);
        if (!has_sync) {
            const float steps = heights[i] * SYNC_HEIGHT_ONE;
            sync[i].height = (int16_t)CLAMP(steps, INT16_MIN, INT16_MAX);
            sync[i].level = drawn[i].level;
        }
    }
    terrain->heights = heights;
    return true;
}

static bool complete_cells(map_terrain *terrain, arena *memory) {
    const layer_header size = {.width = terrain->width, .height = terrain->height};
    if (!terrain->flags.cells) {
        terrain->flags = (cell_flags){size, ARENA_NEW(memory, uint8_t, layer_samples(&size))};
    }
    if (!terrain->cliffs.cells) {
        uint16_t *cell = ARENA_NEW(memory, uint16_t, layer_samples(&size));
        terrain->cliffs = (cliff_levels){size, cell};
        for (uint32_t y = 0; cell && y < size.height; y++) {
            for (uint32_t x = 0; x < size.width; x++) {
                const uint32_t level = terrain_level(terrain, near_corner(x), near_corner(y));
                *cell++ = (uint16_t)(level * CLIFF_LEVEL_ONE);
            }
        }
    }
    return terrain->flags.cells && terrain->cliffs.cells;
}

bool terrain_read(const archive *source, const map_info *info, arena *memory, map_terrain *out,
                  thaw_findings *findings, thaw_error *error) {
    *out = (map_terrain){
        .width = info->width,
        .height = info->height,
        .paint = {info->width, info->height, arena_alloc(memory, info->width, info->height),
                  arena_alloc(memory, info->width, info->height)},
    };
    terrain_xml_init(&out->description);
    terrain_loader loader = {
        .source = source, .memory = memory, .terrain = out, .findings = findings, .error = error};
    bool ok = (out->paint.cells && out->paint.no_pathing_parts) || fail_memory(error);
    for (size_t i = 0; ok && i < COUNT_OF(members); i++) {
        ok = read_member(&loader, &members[i]);
    }
    arena_free(&loader.scratch);
    if (ok && archive_has(source, SYNC_PATHING_MEMBER)) {
        report(findings, THAW_SEVERITY_NOTE, "unsupported-member", IN_FILE(archive_name(source)),
               SYNC_PATHING_MEMBER " is not read; pathing is derived from the other members");
    }
    return ok &&
           ((complete_vertices(out, info->base_height, memory) && complete_cells(out, memory)) ||
            fail_memory(error));
}

/* Splits a coordinate into a cell and the part of the way across it. Not-a-number is 0. */
static uint32_t locate(float coordinate, uint32_t cells, float *across) {
    const float inside = coordinate > 0 ? MIN_OF(coordinate, (float)cells) : 0;
    const uint32_t cell = MIN_OF((uint32_t)inside, cells - 1);
    *across = inside - (float)cell;
    return cell;
}

float terrain_height_at(const map_terrain *terrain, float x, float y) {
    float across;
    float up;
    const uint32_t column = locate(x, terrain->width, &across);
    const uint32_t row = locate(y, terrain->height, &up);
    const float *below = terrain->heights + row * (terrain->width + 1) + column;
    const float *above = below + terrain->width + 1;
    const float low = below[0] + (below[1] - below[0]) * across;
    const float high = above[0] + (above[1] - above[0]) * across;
    return low + (high - low) * up;
}

void terrain_prefetch_height(const map_terrain *terrain, float x, float y) {
    float unused;
    const float *below = terrain->heights + locate(x, terrain->width, &unused) +
                         locate(y, terrain->height, &unused) * (terrain->width + 1);
    prefetch(below, 1);
    prefetch(below + terrain->width + 1, 1);
}

uint32_t terrain_texture_set(const map_terrain *terrain, uint32_t x, uint32_t y) {
    const uint32_t blocks_across = (terrain->width + TERRAIN_BLOCK_SIDE - 1) / TERRAIN_BLOCK_SIDE;
    const uint32_t block = y / TERRAIN_BLOCK_SIDE * blocks_across + x / TERRAIN_BLOCK_SIDE;
    const terrain_xml *description = &terrain->description;
    return block < description->block_texture_sets.count
               ? description->block_texture_sets.items[block]
               : 0;
}
