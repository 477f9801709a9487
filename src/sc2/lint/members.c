/* Reads every member, each apart from the others, so that all damaged ones are found. */
#include "sc2/catalog/lobby.h"
#include "sc2/lint/lint.h"
#include "sc2/map/inventory.h"

/* Reading the terrain stops at its first damaged member. This gives it one at a time. */
static bool read_alone(linter *lint, const char *member) {
    if (!archive_has(lint->source, member)) {
        return true;
    }
    arena scratch = {0};
    loaded_file file;
    map_terrain terrain;
    archive *alone = archive_new(archive_name(lint->source), lint->error);
    const bool is_read =
        alone && archive_read(lint->source, member, &scratch, &file, lint->error) &&
        archive_put(alone, member, file.contents, lint->error) &&
        terrain_read(alone, map_get_info(lint->map), &scratch, &terrain, NULL, lint->error);
    archive_free(alone);
    arena_free(&scratch);
    return is_read;
}

static bool lint_terrain(linter *lint) {
    static const char *const members[] = {
        TERRAIN_XML_MEMBER,  HEIGHT_MAP_MEMBER,  SYNC_HEIGHT_MAP_MEMBER,
        CLIFF_LEVELS_MEMBER, CELL_FLAGS_MEMBER,  WATER_MEMBER,
        NO_PATHING_MEMBER,   NO_BUILDING_MEMBER, PAINTED_LAYER_MEMBER,
    };
    const bool is_sound = map_load_terrain(lint->map, lint->findings, lint->error) != NULL;
    bool going = tally_survive(lint->tally, is_sound);
    for (size_t i = 0; going && !is_sound && i < COUNT_OF(members); i++) {
        going = tally_survive(lint->tally, read_alone(lint, members[i]));
    }
    return going &&
           tally_survive(lint->tally,
                         map_load_texture_masks(lint->map, lint->findings, lint->error) != NULL) &&
           tally_survive(lint->tally,
                         map_load_regions(lint->map, lint->findings, lint->error) != NULL) &&
           tally_survive(lint->tally,
                         map_load_hard_tiles(lint->map, lint->findings, lint->error) != NULL) &&
           tally_survive(lint->tally,
                         map_load_foliage(lint->map, lint->findings, lint->error) != NULL);
}

static bool lint_member(linter *lint, const char *member, arena *scratch) {
    loaded_file file;
    if (!archive_read(lint->source, member, scratch, &file, lint->error)) {
        return false;
    }
    if (text_equal_nocase(member, MAP_SCRIPT_MEMBER)) {
        return lint_script(lint, &file) && lint_script_strings(lint, &file);
    }
    return !text_ends_nocase(member, ".m3") || lint_model(lint, &file);
}

bool lint_members(linter *lint) {
    inventory members = {0};
    bool going = (!lint->map || lint_terrain(lint)) &&
                 tally_survive(lint->tally, inventory_take(lint->source, lint->memory, &members,
                                                           lint->findings, lint->error));
    arena scratch = {0};
    for (uint32_t i = 0; going && i < members.names.count; i++) {
        arena_reset(&scratch);
        going = tally_survive(lint->tally, lint_member(lint, members.names.items[i], &scratch));
    }
    arena_free(&scratch);
    return going;
}
