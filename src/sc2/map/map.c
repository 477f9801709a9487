#include "sc2/map/map.h"

#include <inttypes.h>
#include <pthread.h>

#include "base/build_info.h"
#include "base/findings.h"
#include "base/limits.h"
#include "sc2/catalog/game_strings.h"
#include "sc2/map/document_info.h"

#define DEMO_MAP "Maps/Demo.SC2Map"

/* Something read on demand. Each has its own lock, so different parts load side by side. */
typedef struct map_part {
    pthread_mutex_t lock;
    arena memory;
    const void *contents;
} map_part;

typedef enum part_kind {
    PART_OBJECTS,
    PART_TERRAIN,
    PART_MASKS,
    PART_HARD_TILES,
    PART_FOLIAGE,
    PART_REGIONS,
    PART_KINDS,
} part_kind;

struct thaw_map {
    arena memory;
    archive *source;
    const char *name, *locale;
    map_info info;
    document document;
    map_part *parts; /* by part_kind; all that changes after opening */
};

/* A small archive can unpack to any size, and several of these are in memory at once. */
static bool is_within_size(const archive *source, thaw_error *error) {
    static const char *const members[] = {
        MAP_INFO_MEMBER,      "DocumentHeader",   DOCUMENT_INFO_MEMBER, OBJECTS_MEMBER,
        REGIONS_MEMBER,       TERRAIN_XML_MEMBER, HEIGHT_MAP_MEMBER,    SYNC_HEIGHT_MAP_MEMBER,
        CLIFF_LEVELS_MEMBER,  CELL_FLAGS_MEMBER,  WATER_MEMBER,         TEXTURE_MASKS_MEMBER,
        HARD_TILES_MEMBER,    FOLIAGE_MEMBER,     NO_PATHING_MEMBER,    NO_BUILDING_MEMBER,
        PAINTED_LAYER_MEMBER, SYNC_PATHING_MEMBER};
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        uint64_t size = 0;
        total += archive_size(source, members[i], &size, NULL) ? size : 0;
        if (total > LIMIT_MAP_BYTES) {
            return FAIL(error, THAW_ERROR_LIMIT, IN_FILE(archive_name(source)),
                        "%s, of %" PRIu64 " bytes, takes the map past the limit of %d MiB",
                        members[i], size, LIMIT_MAP_BYTES >> 20);
        }
    }
    return true;
}

static bool read_info(thaw_map *map, thaw_findings *findings, thaw_error *error) {
    if (!archive_has(map->source, MAP_INFO_MEMBER)) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(thaw_map_path(map)),
                    "not a map: it has no " MAP_INFO_MEMBER);
    }
    loaded_file file;
    return archive_read(map->source, MAP_INFO_MEMBER, &map->memory, &file, error) &&
           map_info_read(&file, &map->memory, &map->info, findings, error);
}

static bool read_document(thaw_map *map, thaw_findings *findings, thaw_error *error) {
    if (!document_read(map->source, &map->memory, &map->document, error)) {
        return false;
    }
    if (!map->document.has_header && !map->document.has_info) {
        report(findings, THAW_SEVERITY_WARNING, "missing-member", IN_FILE(thaw_map_path(map)),
               "the map has no DocumentHeader or DocumentInfo, so it has no dependencies");
    }
    return true;
}

static const char *name_from_path(const char *path, arena *memory) {
    size_t size = strlen(path);
    while (size > 1 && path[size - 1] == '/') {
        size--;
    }
    const char *whole = arena_text_n(memory, path, size);
    if (!whole) {
        return NULL;
    }
    const char *name = path_name(whole);
    return arena_text_n(memory, name, strlen(name) - strlen(path_extension(name)));
}

/* The header repeats the name from the strings, which can be large: they are the second choice. */
static bool read_name(thaw_map *map, thaw_findings *findings, thaw_error *error) {
    map->name = document_find_text(&map->document, MAP_NAME_KEY,
                                   map->locale ? map->locale : DEFAULT_LOCALE);
    if (!map->name || map->locale) {
        game_strings strings = {0};
        if (!game_strings_read(map->source, map->locale, &map->memory, &strings, error)) {
            return false;
        }
        if (map->locale && strings.locale && !text_equal_nocase(strings.locale, map->locale)) {
            report(findings, THAW_SEVERITY_NOTE, "missing-locale", IN_FILE(thaw_map_path(map)),
                   "the map has no strings in %s, so those in %s are used", map->locale,
                   strings.locale);
        }
        const game_string *name = game_strings_find(&strings, MAP_NAME_KEY);
        if (name && (!map->name || text_equal_nocase(strings.locale, map->locale))) {
            map->name = name->text;
        }
    }
    if (!map->name) {
        map->name = name_from_path(thaw_map_path(map), &map->memory);
    }
    return map->name || fail_memory(error);
}

thaw_map *thaw_map_open(const thaw_map_desc *desc, thaw_error *error) {
    thaw_map_desc options = {0};
    if (!desc_copy(&options, sizeof options, desc, error) ||
        (!options.path && !builtin_present(error))) {
        return NULL;
    }
    arena memory = {0};
    thaw_map *map = ARENA_NEW(&memory, thaw_map, 1);
    map_part *parts = ARENA_NEW(&memory, map_part, PART_KINDS);
    const char *locale = options.locale ? arena_text(&memory, options.locale) : NULL;
    const char *path =
        options.path ? options.path : arena_format(&memory, "%s/" DEMO_MAP, builtin_folder());
    if (!map || !parts || memory.failed) {
        arena_free(&memory);
        fail_memory(error);
        return NULL;
    }
    for (int kind = 0; kind < PART_KINDS; kind++) {
        parts[kind].lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    }
    *map = (thaw_map){.memory = memory, .locale = locale, .parts = parts};
    map->source = archive_open_fenced(path, error);
    if (!map->source || !is_within_size(map->source, error) ||
        !read_info(map, options.findings, error) || !read_document(map, options.findings, error) ||
        !read_name(map, options.findings, error)) {
        thaw_map_free(map);
        return NULL;
    }
    return map;
}

void thaw_map_free(thaw_map *map) {
    if (!map) {
        return;
    }
    for (int kind = 0; kind < PART_KINDS; kind++) {
        pthread_mutex_destroy(&map->parts[kind].lock);
        arena_free(&map->parts[kind].memory);
    }
    archive_free(map->source);
    arena_free(&map->memory);
}

const char *thaw_map_path(const thaw_map *map) {
    return archive_name(map->source);
}

const char *thaw_map_name(const thaw_map *map) {
    return map->name;
}

const char *thaw_map_theme(const thaw_map *map) {
    return map->info.theme;
}

const char *thaw_map_planet(const thaw_map *map) {
    return map->info.planet;
}

uint32_t thaw_map_width(const thaw_map *map) {
    return map->info.width;
}

uint32_t thaw_map_height(const thaw_map *map) {
    return map->info.height;
}

thaw_map_area thaw_map_playable(const thaw_map *map) {
    return map_info_playable(&map->info);
}

const archive *map_archive(const thaw_map *map) {
    return map->source;
}

const map_info *map_get_info(const thaw_map *map) {
    return &map->info;
}

const document *map_get_document(const thaw_map *map) {
    return &map->document;
}

const char *map_locale(const thaw_map *map) {
    return map->locale;
}

/* The editor leaves the member out when nothing is placed. */
static bool has_objects(const thaw_map *map, thaw_findings *findings) {
    const bool has = archive_has(map->source, OBJECTS_MEMBER);
    if (!has) {
        report(findings, THAW_SEVERITY_NOTE, "missing-member", IN_FILE(thaw_map_path(map)),
               "the map has no " OBJECTS_MEMBER ", so nothing is placed on it");
    }
    return has;
}

bool map_count_objects(const thaw_map *map, object_counts *out, thaw_findings *findings,
                       thaw_error *error) {
    *out = (object_counts){0};
    arena text = {0};
    loaded_file file;
    const bool ok = !has_objects(map, findings) ||
                    (archive_read(map->source, OBJECTS_MEMBER, &text, &file, error) &&
                     objects_count(&file, out, error));
    arena_free(&text);
    return ok;
}

static bool read_objects(const thaw_map *map, arena *memory, void *out, thaw_findings *findings,
                         thaw_error *error) {
    if (!has_objects(map, findings)) {
        *(map_objects *)out = (map_objects){.file = thaw_map_path(map)};
        return true;
    }
    arena text = {0};
    loaded_file file;
    const bool ok = archive_read(map->source, OBJECTS_MEMBER, &text, &file, error) &&
                    objects_read(&file, memory, out, findings, error);
    arena_free(&text);
    return ok;
}

static bool read_terrain(const thaw_map *map, arena *memory, void *out, thaw_findings *findings,
                         thaw_error *error) {
    return terrain_read(map->source, &map->info, memory, out, findings, error);
}

static bool read_masks(const thaw_map *map, arena *memory, void *out, thaw_findings *findings,
                       thaw_error *error) {
    texture_masks *masks = out;
    if (!archive_has(map->source, TEXTURE_MASKS_MEMBER)) {
        report(findings, THAW_SEVERITY_WARNING, "missing-member", IN_FILE(thaw_map_path(map)),
               "the map has no " TEXTURE_MASKS_MEMBER ", so the first texture covers the ground");
        masks->header.width = map->info.width * MASK_TEXELS_PER_CELL;
        masks->header.height = map->info.height * MASK_TEXELS_PER_CELL;
        return true;
    }
    loaded_file file;
    return archive_read(map->source, TEXTURE_MASKS_MEMBER, memory, &file, error) &&
           texture_masks_read(&file, masks, error);
}

static bool read_hard_tiles(const thaw_map *map, arena *memory, void *out, thaw_findings *findings,
                            thaw_error *error) {
    (void)findings;
    loaded_file file;
    return !archive_has(map->source, HARD_TILES_MEMBER) ||
           (archive_read(map->source, HARD_TILES_MEMBER, memory, &file, error) &&
            hard_tiles_read(&file, memory, out, error));
}

static bool read_foliage(const thaw_map *map, arena *memory, void *out, thaw_findings *findings,
                         thaw_error *error) {
    (void)findings;
    loaded_file file;
    return !archive_has(map->source, FOLIAGE_MEMBER) ||
           (archive_read(map->source, FOLIAGE_MEMBER, memory, &file, error) &&
            foliage_read(&file, memory, out, error));
}

static bool read_regions(const thaw_map *map, arena *memory, void *out, thaw_findings *findings,
                         thaw_error *error) {
    loaded_file file;
    return !archive_has(map->source, REGIONS_MEMBER) ||
           (archive_read(map->source, REGIONS_MEMBER, memory, &file, error) &&
            regions_read(&file, memory, out, findings, error));
}

/* A failure keeps nothing, so the next caller tries again and gets the error too. */
static const void *load_part(const thaw_map *map, part_kind kind, thaw_findings *findings,
                             thaw_error *error) {
    static const struct {
        size_t size;
        bool (*read)(const thaw_map *, arena *, void *, thaw_findings *, thaw_error *);
    } readers[PART_KINDS] = {
        [PART_OBJECTS] = {sizeof(map_objects), read_objects},
        [PART_TERRAIN] = {sizeof(map_terrain), read_terrain},
        [PART_MASKS] = {sizeof(texture_masks), read_masks},
        [PART_HARD_TILES] = {sizeof(hard_tiles), read_hard_tiles},
        [PART_FOLIAGE] = {sizeof(map_foliage), read_foliage},
        [PART_REGIONS] = {sizeof(map_regions), read_regions},
    };
    map_part *part = &map->parts[kind];
    pthread_mutex_lock(&part->lock);
    if (!part->contents) {
        arena memory = {0};
        void *read = arena_alloc(&memory, 1, readers[kind].size);
        if (read ? readers[kind].read(map, &memory, read, findings, error) : fail_memory(error)) {
            part->memory = memory;
            part->contents = read;
        } else {
            arena_free(&memory);
        }
    }
    const void *contents = part->contents;
    pthread_mutex_unlock(&part->lock);
    return contents;
}

const map_objects *map_load_objects(const thaw_map *map, thaw_findings *findings,
                                    thaw_error *error) {
    return load_part(map, PART_OBJECTS, findings, error);
}

const map_terrain *map_load_terrain(const thaw_map *map, thaw_findings *findings,
                                    thaw_error *error) {
    return load_part(map, PART_TERRAIN, findings, error);
}

const texture_masks *map_load_texture_masks(const thaw_map *map, thaw_findings *findings,
                                            thaw_error *error) {
    return load_part(map, PART_MASKS, findings, error);
}

const hard_tiles *map_load_hard_tiles(const thaw_map *map, thaw_findings *findings,
                                      thaw_error *error) {
    return load_part(map, PART_HARD_TILES, findings, error);
}

const map_foliage *map_load_foliage(const thaw_map *map, thaw_findings *findings,
                                    thaw_error *error) {
    return load_part(map, PART_FOLIAGE, findings, error);
}

const map_regions *map_load_regions(const thaw_map *map, thaw_findings *findings,
                                    thaw_error *error) {
    return load_part(map, PART_REGIONS, findings, error);
}
