#include "sc2/map/summary.h"

static json_t *players_to_json(const map_info *info) {
    json_t *players = json_array();
    for (uint32_t i = 0; i < info->players.count; i++) {
        const map_player *player = &info->players.items[i];
        json_array_append_new(players, json_pack("{si sI so}", "id", player->id, "control",
                                                 (json_int_t)player->control, "race",
                                                 json_text(player->race)));
    }
    return players;
}

json_t *map_summary_to_json(const thaw_map *map, object_counts objects) {
    const map_info *info = map_get_info(map);
    json_t *playable = json_array();
    for (size_t i = 0; i < COUNT_OF(info->playable); i++) {
        json_array_append_new(playable, json_integer(info->playable[i]));
    }
    json_t *dependencies = json_texts(&map_get_document(map)->dependencies);
    json_t *counts =
        json_pack("{si si si si}", "units", (int)objects.units, "doodads", (int)objects.doodads,
                  "points", (int)objects.points, "cameras", (int)objects.cameras);
    return json_pack("{so so sI si si so so so so so so}", "file", json_text(thaw_map_path(map)),
                     "name", json_text(thaw_map_name(map)), "version", (json_int_t)info->version,
                     "width", (int)info->width, "height", (int)info->height, "playable", playable,
                     "theme", json_text(info->theme), "planet", json_text(info->planet), "players",
                     players_to_json(info), "dependencies", dependencies, "objects", counts);
}

char *thaw_map_info_json(const thaw_map *map, thaw_findings *findings, thaw_error *error) {
    object_counts objects;
    return map_count_objects(map, &objects, findings, error)
               ? json_take_text(map_summary_to_json(map, objects), error)
               : NULL;
}
