#include "sc2/server/identity.h"

#include <stdio.h>
#include <xxhash.h>

#include "base/limits.h"
#include "base/table.h"
#include "sc2/catalog/classes.h"
#include "sc2/catalog/data.h"
#include "sc2/map/map.h"

#define DATA_FOLDER "Base.SC2Data"

/* Replays keep these hashes, so to change what is counted makes every one of them warn. */
static const char *const map_members[] = {
    "MapInfo",
    "Objects",
    "Regions",
    "MapScript.galaxy",
    "t3Terrain.xml",
    "t3HeightMap",
    "t3SyncHeightMap",
    "t3SyncCliffLevel",
    "t3CellFlags",
    "t3Water",
    "PaintedPathingLayer",
    "CellAttribute_Pnp",
    "CellAttribute_Pnb",
    "t3SyncPathingInfo",
    "Attributes",
};

typedef struct tally {
    const archive *source;
    arena memory, scratch;
    text_table counted;
    uint64_t sum; /* so that the order of a listing does not matter */
} tally;

static bool count_member(tally *total, const char *member, thaw_error *error) {
    if (table_find(&total->counted, span_of(member)) != NO_ENTRY ||
        !archive_has(total->source, member)) {
        return true;
    }
    if (table_add(&total->counted, &total->memory, span_of(member)) == NO_ENTRY) {
        return fail_memory(error);
    }
    loaded_file file;
    arena_reset(&total->scratch);
    if (!archive_read(total->source, member, &total->scratch, &file, error)) {
        return false;
    }
    char name[LIMIT_PATH_BYTES] = "";
    size_t length = 0;
    for (; member[length] && length < sizeof name; length++) {
        name[length] = ascii_lower(member[length]);
    }
    total->sum +=
        XXH3_64bits_withSeed(file.contents.data, file.contents.size, XXH3_64bits(name, length));
    return true;
}

static bool holds_rules(const char *member) {
    return text_ends_nocase(member, ".galaxy") ||
           (text_ends_nocase(member, ".xml") && text_starts_nocase(member, DATA_FOLDER "/") &&
            !text_starts_nocase(member, DATA_FOLDER "/UI/"));
}

static bool count_listed(tally *total, const char *folder, thaw_error *error) {
    text_list listed = {0};
    bool counted = archive_list(total->source, folder, &total->memory, &listed, error);
    for (uint32_t i = 0; counted && i < listed.count; i++) {
        counted = !holds_rules(listed.items[i]) || count_member(total, listed.items[i], error);
    }
    return counted;
}

/* A mapmaker's MPQ may leave files out of its list. */
static bool count_standard_catalogs(tally *total, thaw_error *error) {
    bool counted = count_member(total, DATA_FOLDER "/GameData.xml", error);
    for (int kind = 0; counted && kind < CATALOG_KIND_COUNT; kind++) {
        char member[LIMIT_PATH_BYTES];
        (void)snprintf(member, sizeof member, DATA_FOLDER "/GameData/%sData.xml",
                       catalog_kind_name(kind));
        counted = count_member(total, member, error);
    }
    return counted;
}

static bool hash_archive(const archive *source, layer_origin origin, uint64_t *out,
                         thaw_error *error) {
    tally total = {source, .counted.loose = true};
    const bool is_mapmakers = origin == LAYER_MAP || origin == LAYER_MOD;
    bool counted = count_listed(&total, is_mapmakers ? "" : DATA_FOLDER, error) &&
                   (!is_mapmakers || count_standard_catalogs(&total, error));
    for (size_t i = 0; counted && origin == LAYER_MAP && i < COUNT_OF(map_members); i++) {
        counted = count_member(&total, map_members[i], error);
    }
    arena_free(&total.memory);
    arena_free(&total.scratch);
    *out = total.sum;
    return counted;
}

bool game_identify(const thaw_map *map, const thaw_data *data, game_identity *out,
                   thaw_error *error) {
    *out = (game_identity){0};
    for (size_t i = 0; i < data_layer_count(data); i++) {
        const data_layer *layer = data_layer_at(data, i);
        uint64_t hash = 0;
        if (layer->origin == LAYER_MAP) {
            continue;
        }
        if (!hash_archive(layer->source, layer->origin, &hash, error)) {
            return false;
        }
        out->data = XXH3_64bits_withSeed(&hash, sizeof hash, out->data);
    }
    return hash_archive(map_archive(map), LAYER_MAP, &out->map, error);
}
