#include "client/terrain/cliffs.h"

#include "base/findings.h"
#include "base/limits.h"

_Static_assert((int)CLIFF_TILE_SIDE == CLIFF_PIECE_CELLS, "a piece covers a tile");

/* A cliff tile's flags. */
enum {
    TILE_CLIFF = 1 << 0,
    TILE_RAMP = 1 << 1,
    TILE_OBJECT = 1 << 2,
};

enum {
    HIGHEST_LEVEL = 3,
    ONE_LEVEL_EACH = 0x55,
    EACH_AT_LEAST_TWO = 0xaa,
    SWATCH_SIDE = 16,
};

typedef struct cliff_loader {
    terrain_art *art;
    bool absent[TERRAIN_CLIFF_SETS][UINT8_MAX + 1]; /* by levels; spares looking for each tile */
    bool used[TERRAIN_CLIFF_SETS];
    text_table oversized; /* paths, so that each is reported once */
} cliff_loader;

uint8_t terrain_tile_levels(const map_terrain *terrain, uint32_t column, uint32_t row) {
    uint32_t levels = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t level =
            terrain_level(terrain, (column + (i == 1 || i == 2)) * CLIFF_TILE_SIDE,
                          (row + i / 2) * CLIFF_TILE_SIDE);
        levels |= MIN_OF(level, (uint32_t)HIGHEST_LEVEL) << 2 * i;
    }
    return (uint8_t)levels;
}

static bool check_size(cliff_loader *loader, const char *path, const scene *shape) {
    if (shape->vertex_count <= LIMIT_CLIFF_PIECE_VERTICES &&
        shape->index_count / 3 <= LIMIT_CLIFF_PIECE_TRIANGLES) {
        return true;
    }
    const uint32_t reported = loader->oversized.entries.count;
    if (table_add(&loader->oversized, loader->art->scratch, span_of(path)) == reported) {
        report(loader->art->findings, THAW_SEVERITY_WARNING, "bad-model", IN_FILE(path),
               "a cliff piece has more than %d vertices or %d triangles",
               LIMIT_CLIFF_PIECE_VERTICES, LIMIT_CLIFF_PIECE_TRIANGLES);
    }
    return false;
}

/* A set has one file for a shape's four turns, named by a letter for each corner's level. */
static bool find_turn(cliff_loader *loader, const char *prefix, uint8_t levels, uint32_t variation,
                      cliff_piece *out) {
    terrain_art *art = loader->art;
    for (uint8_t turns = 0; turns < 4 && !out->shape; turns++) {
        char letters[5] = {0};
        for (int i = 0; i < 4; i++) {
            letters[i] = (char)('A' + (levels >> 2 * ((i + turns) % 4) & HIGHEST_LEVEL));
        }
        const char *path = arena_format(art->scratch, "%s%s_%02u.m3", prefix, letters, variation);
        cached_model found;
        if (!path || !model_cache_get(art->models, path, &found, art->error)) {
            return fail_memory(art->error);
        }
        const scene *shape = found.source;
        if (shape && shape->index_count > 0 && check_size(loader, path, shape)) {
            *out = (cliff_piece){shape, turns};
        }
    }
    return true;
}

/* Failing the tile's own variation, the first; and failing that, the same step a level lower. */
static bool find_piece(cliff_loader *loader, const cliff_tile *tile, uint8_t levels,
                       cliff_piece *out) {
    terrain_art *art = loader->art;
    const char *prefix = art->look.cliffs[tile->cliff_set].piece_prefix;
    if (!prefix || loader->absent[tile->cliff_set][levels]) {
        return true;
    }
    const bool high = (levels & EACH_AT_LEAST_TWO) == EACH_AT_LEAST_TWO;
    const uint8_t choices[] = {levels, high ? levels - ONE_LEVEL_EACH : levels};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (!find_turn(loader, prefix, choices[i], tile->variation, out) ||
            !find_turn(loader, prefix, choices[i], 0, out)) {
            return false;
        }
    }
    loader->absent[tile->cliff_set][levels] = !out->shape;
    art->omitted |= out->shape ? OMITTED_CLIFF_TEXTURES : OMITTED_CLIFF_MODELS;
    return true;
}

static bool place_pieces(cliff_loader *loader, render_terrain_desc *land) {
    terrain_art *art = loader->art;
    const uint32_t listed_across = (land->width + CLIFF_TILE_SIDE - 1) / CLIFF_TILE_SIDE;
    const uint32_t across = land->width / CLIFF_TILE_SIDE, rows = land->height / CLIFF_TILE_SIDE;
    cliff_piece *pieces = ARENA_NEW(art->memory, cliff_piece, (size_t)across * rows);
    if (!pieces) {
        return fail_memory(art->error);
    }
    for (uint32_t i = 0; i < art->terrain->description.cliff_tiles.count; i++) {
        const cliff_tile *tile = &art->terrain->description.cliff_tiles.items[i];
        const uint32_t column = tile->index % listed_across, row = tile->index / listed_across;
        const bool named = art->look.cliffs[tile->cliff_set].piece_prefix;
        art->omitted |= (tile->flags & TILE_OBJECT ? OMITTED_TERRAIN_OBJECTS : 0) |
                        (tile->flags & TILE_RAMP && named ? OMITTED_RAMP_MODELS : 0);
        if (tile->flags != TILE_CLIFF || column >= across || row >= rows ||
            land->cells[((size_t)row * land->width + column) * CLIFF_TILE_SIDE].hole) {
            continue;
        }
        loader->used[tile->cliff_set] = true;
        cliff_piece *piece = &pieces[(size_t)row * across + column];
        if (!find_piece(loader, tile, terrain_tile_levels(art->terrain, column, row), piece)) {
            return false;
        }
        land->pieces = piece->shape ? pieces : land->pieces;
    }
    return true;
}

bool terrain_cliffs_load(terrain_art *art, render_terrain_desc *land) {
    cliff_loader loader = {art};
    wall_style *styles = ARENA_NEW(art->memory, wall_style, TERRAIN_CLIFF_SETS);
    if (!styles) {
        return fail_memory(art->error);
    }
    land->wall_styles = styles;
    if (!place_pieces(&loader, land)) {
        return false;
    }
    for (int i = 0; i < TERRAIN_CLIFF_SETS; i++) {
        const cliff_look *look = &art->look.cliffs[i];
        styles[i] = (wall_style){look->color, look->built ? 0 : 1};
        image texture, mean;
        if (loader.used[i] &&
            terrain_art_material(art, look->material, SWATCH_SIDE, art->scratch, &texture)) {
            if (!image_resize(&texture, 1, 1, art->scratch, &mean, art->error)) {
                return false;
            }
            styles[i].color = *mean.pixels;
        }
    }
    return true;
}
