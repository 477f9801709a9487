/* The MapInfo member: size, playable area, tile set, loading screen, player slots and teams. */
#ifndef SC2_MAP_MAP_INFO_H
#define SC2_MAP_MAP_INFO_H

#include "base/fixed.h"
#include "base/record.h"
#include "sc2/map/team_placement.h"
#include "thaw/map.h"
#include "vfs/archive.h"

#define MAP_INFO_MEMBER "MapInfo"

enum {
    MAP_INFO_VERSION = 39, /* the latest known */
    MAP_PLAYER_NEUTRAL = 0,
    MAP_PLAYER_HOSTILE = 15,
    MAP_PLAYER_SLOTS = 16,
};

typedef enum map_control {
    MAP_CONTROL_NONE,
    MAP_CONTROL_USER,
    MAP_CONTROL_COMPUTER,
    MAP_CONTROL_NEUTRAL,
    MAP_CONTROL_HOSTILE,
} map_control;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in file order, and there are few */
typedef struct map_player {
    uint8_t id;       /* below MAP_PLAYER_SLOTS */
    uint32_t control; /* a map_control */
    int32_t color;    /* -1 when unset */
    const char *race; /* such as "Terr"; empty when unset */
    uint32_t unknown_after_race;
    uint32_t start_point; /* the id of a StartLoc point; 0 when unset */
    uint32_t ai;
    const char *decal;
} map_player;

/* No real file with one has been seen. */
typedef struct map_attribute {
    const char *name;
    uint32_t value, value_b, value_c;
} map_attribute;

/* How much of the member was understood. What was not is zero, and its bytes are in `rest`. */
typedef enum map_info_extent {
    MAP_INFO_WHOLE,
    MAP_INFO_WITHOUT_TEAMS,
    MAP_INFO_IDENTITY_ONLY, /* up to base_height */
} map_info_extent;

/* In file order. Text that a version lacks is NULL. */
typedef struct map_info {
    uint32_t version;
    uint32_t editor_build, unknown_after_build;
    uint32_t width, height; /* in cells, from 1 to LIMIT_MAP_SIDE */
    uint32_t small_preview_kind;
    const char *small_preview;
    uint32_t large_preview_kind;
    const char *large_preview;
    const char *minimap_image, *hover_image;
    uint32_t unknown_before_theme_a, unknown_before_theme_b;
    const char *theme, *planet;
    uint32_t playable[4]; /* left, bottom, right, top, as stored; see map_info_playable */
    fixed base_height;
    uint32_t loading_kind;
    const char *loading_image, *loading_bar;
    uint32_t loading_scaling, loading_text_anchor;
    int32_t loading_text_offset[2];
    uint32_t loading_text_size[2];
    const char *loading_layout, *loading_frame, *unknown_text;
    uint32_t flags, unknown_after_flags;
    uint32_t unknown_word_a, unknown_word_b, unknown_times[2];
    uint8_t unknown_byte;
    LIST_OF(map_attribute) attributes;
    const char *loading_music;
    LIST_OF(map_player) players;
    team_placement placement;
    bytes rest; /* kept as read */
    map_info_extent extent;
} map_info;

/* Teams that cannot be read are a finding; so are the players, in a version that is not confirmed.
 */
bool map_info_read(const loaded_file *file, arena *memory, map_info *out, thaw_findings *findings,
                   thaw_error *error);
/* Writes in `info->version`, and NULL text as empty. */
void map_info_write(writer *out, const map_info *info);
/* The named fields, and under "unknown" the others with their offsets. */
json_t *map_info_to_json(const map_info *info);

/* The playable area, cut to the map. */
thaw_map_area map_info_playable(const map_info *info);

#endif
