/* Opens a map and its data as far as they can be read, and runs the steps. */
#include "sc2/lint/lint.h"

#include <string.h>

#include "base/findings.h"
#include "sc2/catalog/game_strings.h"
#include "sc2/catalog/lobby.h"
#include "thaw/check.h"

/* The header is what counts, but DocumentInfo repeats the list in lines that a person can edit. */
static place dependency_place(linter *lint, const absent_dependency *absent) {
    loaded_file info;
    line_reader lines;
    if (absent->asker && archive_read(absent->asker, "DocumentInfo", lint->memory, &info, NULL) &&
        lines_open(&lines, info.name, info.contents, NULL)) {
        for (span line; lines_next(&lines, &line);) {
            const char *text = arena_text_n(lint->memory, line.data, line.size);
            if (text && text_contains_nocase(text, path_name(absent->name))) {
                return AT_LINE(info.name, lines.number);
            }
        }
    }
    return IN_FILE(archive_name(absent->asker ? absent->asker : lint->source));
}

/* Every player has Blizzard's mods, so that one is absent here is no fault of the map. */
static void lint_dependencies(linter *lint, const thaw_findings *of_opening) {
    const absent_dependency *absent;
    for (size_t i = 0; (absent = data_absent_dependency(lint->data, i)); i++) {
        report(lint->findings, absent->is_blizzards ? THAW_SEVERITY_WARNING : THAW_SEVERITY_ERROR,
               "missing-dependency", dependency_place(lint, absent),
               "the dependency %s is neither in the map nor in a data folder", absent->name);
    }
    for (size_t i = 0; i < thaw_findings_count(of_opening); i++) {
        const thaw_finding *found = thaw_findings_get(of_opening, i);
        if (strcmp(found->code, "missing-dependency") != 0 &&
            strcmp(found->code, "no-base-data") != 0) {
            report(lint->findings, found->severity, found->code,
                   (place){found->file, found->line, found->offset}, "%s", found->message);
        }
    }
}

static bool has_art(const archive *mod) {
    archive *assets = archive_open_member(mod, "Base.SC2Assets", NULL);
    const bool found = assets != NULL;
    archive_free(assets);
    return found;
}

/* A dump of the game's data often has its catalogs alone. Core, the bottom layer, speaks for all.
 */
static void survey_base(linter *lint) {
    const data_layer *bottom = data_layer_at(lint->data, 0);
    const bool is_blizzards = bottom->origin == LAYER_BASE;
    const bool is_partial = data_is_partial(lint->data, &lint->records_gap);
    lint->lacks_records = is_partial;
    lint->lacks_art = is_partial || (is_blizzards && !has_art(bottom->source));
    lint->art_gap = is_partial ? lint->records_gap : GAP_BASE_ART;
    lint->lacks_strings =
        is_partial || (is_blizzards && !game_strings_pick_locale(bottom->source, NULL));
    lint->strings_gap = is_partial ? lint->records_gap : GAP_BASE_STRINGS;
}

/* They need nothing else, so they are read even where the map does not open. */
static bool load_objects(linter *lint) {
    if (lint->map) {
        lint->objects = map_load_objects(lint->map, lint->findings, lint->error);
        return lint->objects != NULL;
    }
    if (!archive_has(lint->source, OBJECTS_MEMBER)) {
        return true;
    }
    loaded_file file;
    map_objects *objects = ARENA_NEW(lint->memory, map_objects, 1);
    const bool is_read =
        (objects || fail_memory(lint->error)) &&
        archive_read(lint->source, OBJECTS_MEMBER, lint->memory, &file, lint->error) &&
        objects_read(&file, lint->memory, objects, lint->findings, lint->error);
    lint->objects = is_read ? objects : NULL;
    return is_read;
}

static bool lint_record(void *context, const catalog_record *record) {
    return lint_record_files(context, record) && lint_record_strings(context, record);
}

static bool run_steps(linter *lint, const thaw_data_desc *desc) {
    const thaw_map_desc map_desc = {sizeof map_desc, desc->map, desc->locale, lint->findings};
    thaw_map *map = thaw_map_open(&map_desc, lint->error);
    lint->map = map;
    /* A script that sets up no melee game may well keep players apart, or give them no base. */
    const bool is_scenario =
        archive_has(lint->source, MAP_SCRIPT_MEMBER) && !lobby_is_melee(lint->source);
    lint->start_severity = is_scenario ? THAW_SEVERITY_WARNING : THAW_SEVERITY_ERROR;
    lint->excused_files.loose = true;
    survey_base(lint);
    const bool finished =
        tally_survive(lint->tally, map != NULL) && tally_survive(lint->tally, load_objects(lint)) &&
        lint_members(lint) && lint_objects(lint) && lint_routes(lint) &&
        lint_terrain_textures(lint) &&
        check_catalogs(lint->data, lint->tally, lint->findings, lint_record, lint) &&
        (!lint->memory->failed || fail_memory(lint->error));
    thaw_map_free(map);
    return finished;
}

bool thaw_map_check(const thaw_data_desc *desc, thaw_error *error) {
    thaw_data_desc options = {0};
    if (!desc_copy(&options, sizeof options, desc, error)) {
        return false;
    }
    if (!options.map) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "no map is given");
    }
    thaw_error unwanted;
    arena memory = {0};
    check_tally tally = {.error = error ? error : &unwanted, .survives_damage = true};
    linter lint = {
        .tally = &tally, .findings = options.findings, .error = tally.error, .memory = &memory};
    options.size = sizeof options;
    options.findings = thaw_findings_new();
    thaw_data *data =
        options.findings || fail_memory(error) ? thaw_data_open_hosted(&options, error) : NULL;
    lint.data = data;
    lint.source = data ? data_layer_at(data, data_layer_count(data) - 1)->source : NULL;
    bool finished = data && (archive_has(lint.source, MAP_INFO_MEMBER) ||
                             FAIL(error, THAW_ERROR_FORMAT, IN_FILE(options.map),
                                  "not a map: it has no " MAP_INFO_MEMBER));
    if (finished) {
        lint_dependencies(&lint, options.findings);
        finished = run_steps(&lint, &options);
    }
    finished = tally_close(&tally, lint.findings) && finished;
    thaw_findings_free(options.findings);
    thaw_data_free(data);
    arena_free(&memory);
    return finished;
}
