#include "sc2/catalog/lobby.h"

#include <string.h>

#include "sc2/catalog/handle.h"
#include "script/galaxy/line_search.h"
#include "thaw/check.h"

static bool calls(const char *script, const char *function) {
    for (const char *line = script; *line; line += *line != 0) {
        const size_t size = strcspn(line, "\r\n");
        if (galaxy_line_find(line, size, function)) {
            return true;
        }
        line += size;
    }
    return false;
}

bool lobby_is_melee(const archive *map) {
    arena scratch = {0};
    loaded_file script;
    const bool is_melee = archive_read(map, MAP_SCRIPT_MEMBER, &scratch, &script, NULL) &&
                          calls((const char *)script.contents.data, "MeleeInitUnits");
    arena_free(&scratch);
    return is_melee;
}

/* That of the newest expansion among the layers; NULL if they have a multiplayer mod already. */
static const char *multiplayer_mod(const thaw_data *data) {
    static const char *const expansions[][2] = {
        {"Mods/Liberty.SC2Mod", "Mods/LibertyMulti.SC2Mod"},
        {"Mods/Swarm.SC2Mod", "Mods/SwarmMulti.SC2Mod"},
        {"Mods/Void.SC2Mod", "Mods/VoidMulti.SC2Mod"},
    };
    const char *wanted = NULL;
    for (const data_layer *layer = data->layers.items;
         layer < data->layers.items + data->layers.count; layer++) {
        if (layer->origin == LAYER_BASE && text_ends_nocase(layer->name, "Multi.SC2Mod")) {
            return NULL;
        }
        for (size_t i = 0; i < COUNT_OF(expansions); i++) {
            wanted = text_equal_nocase(layer->name, expansions[i][0]) ? expansions[i][1] : wanted;
        }
    }
    return wanted;
}

thaw_data *thaw_data_open_hosted(const thaw_data_desc *desc, thaw_error *error) {
    thaw_data_desc hosted = {0};
    if (!desc_copy(&hosted, sizeof hosted, desc, error)) {
        return NULL;
    }
    hosted.size = sizeof hosted;
    thaw_data_desc quiet = hosted;
    quiet.findings = NULL;
    thaw_data *plain = hosted.map ? thaw_data_open(&quiet, NULL) : NULL;
    const char *added = plain ? multiplayer_mod(plain) : NULL;
    const bool adds = added && lobby_is_melee(plain->layers.items[plain->layers.count - 1].source);
    thaw_data_free(plain);
    if (!adds) {
        return thaw_data_open(&hosted, error);
    }
    arena scratch = {0};
    const char **mods = ARENA_NEW(&scratch, const char *, hosted.mod_count + 1);
    if (!mods) {
        fail_memory(error);
        return NULL;
    }
    mods[0] = added;
    for (size_t i = 0; i < hosted.mod_count; i++) {
        mods[i + 1] = hosted.mods[i];
    }
    hosted.mods = mods;
    hosted.mod_count++;
    thaw_data *data = thaw_data_open(&hosted, error);
    arena_free(&scratch);
    return data;
}
