/* thaw map dump: every decoded member of a map. The text form has a line or two for each. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "cli/game_data.h"
#include "thaw/map.h"

/* Each is printed where the dump has `member`, and for a list, once for each item.
 * In the text, {key} is that member's value, {/key}
 * the dump's own, {#key} a list's length, and {*key} a list as key[00]=... key[01]=... */
static const struct {
    const char *member, *text;
} lines[] = {
    {"archive", "sc2map: file={/file}"},
    {"archive", "sc2map: archive files={files}"},
    {"archive", "sc2map: name={/name}"},
    {"MapInfo", "MapInfo: version={version} size={width}x{height} bounds={playable} "
                "theme={theme} planet={planet}"},
    {"MapInfo", "MapInfo: players={#players}"},
    {"MapInfo", "MapInfo: startPoints={start_points} teams={#teams}"},
    {"DocumentHeader", "DocumentHeader: version={version} texts={#texts}"},
    {"DocumentInfo", "DocumentInfo: dependencies={#dependencies} screenshots={#screenshots} "
                     "patches={#patchVersions}"},
    {"GameStrings", "GameStrings: locale={locale} strings={#strings} locales={locales}"},
    {"pictures", "Picture: role={role} state={state} size={width}x{height} path={path}"},
    {"t3Terrain.xml", "t3Terrain.xml: version={version} tileSet={tileSet} cliffSets={cliffSets} "
                      "cliffTiles={cliffTiles} ramps={#ramps} textures={textures}"},
    {"t3CellFlags", "t3CellFlags: version={version} size={width}x{height} {*counts}"},
    {"t3HeightMap", "t3HeightMap: version={version} size={width}x{height} min={min} max={max} "
                    "masks[0..3]={masks}"},
    {"t3SyncHeightMap",
     "t3SyncHeightMap: version={version} size={width}x{height} min={min} max={max}"},
    {"t3SyncCliffLevel", "t3SyncCliffLevel: version={version} size={width}x{height} "
                         "levels={levels} rampCells={rampCells}"},
    {"t3TextureMasks",
     "t3TextureMasks: version={version} size={width}x{height} coverage={coverage}"},
    {"t3Water", "t3Water: version={version} areas={#areas}"},
    {"t3HardTile", "t3HardTile: version={version} roads={#roads}"},
    {"t3FluffDoodad", "t3FluffDoodad: version={version} count={count} kinds={kinds}"},
    {"t3SyncPathingInfo", "t3SyncPathingInfo: bytes={bytes} (not decoded)"},
    {"Regions", "Regions: regions={#regions}"},
    {"paintedPathing", "Painted: noPathing={noPathing} noBuilding={noBuilding} ground={ground}"},
    {"objects", "Objects: units={units} doodads={doodads} points={points} cameras={cameras}"},
    {"catalog", "Catalog: units={units} actors={actors} models={models} "
                "unresolvedModels={unresolvedModels}"},
};

static void print_value(FILE *to, const json_t *value) {
    if (json_is_integer(value)) {
        fprintf(to, "%lld", json_integer_value(value));
    } else if (json_is_real(value)) {
        /* Never "-0.000". */
        fprintf(to, "%.3f", fabs(json_real_value(value)) < 0.0005 ? 0 : json_real_value(value));
    } else if (json_is_string(value)) {
        fputs(json_string_value(value), to);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fputs(i ? "," : "", to);
        print_value(to, json_array_get(value, i));
    }
}

static void print_placeholder(FILE *to, const json_t *dump, const json_t *member, span key) {
    const char mark = strchr("/#*", key.data[0]) ? key.data[0] : '\0';
    if (mark) {
        key = (span){key.data + 1, key.size - 1};
    }
    const json_t *value = json_object_getn(mark == '/' ? dump : member, key.data, key.size);
    if (mark == '#') {
        fprintf(to, "%zu", json_array_size(value));
    } else if (mark == '*') {
        for (size_t i = 0; i < json_array_size(value); i++) {
            fprintf(to, "%s%.*s[%02zx]=", i ? " " : "", SPAN_ARGS(key), i);
            print_value(to, json_array_get(value, i));
        }
    } else {
        print_value(to, value);
    }
}

static void print_line(FILE *to, const json_t *dump, const json_t *member, const char *text) {
    for (; *text; text++) {
        if (*text == '{') {
            const span key = {text + 1, strcspn(text + 1, "}")};
            print_placeholder(to, dump, member, key);
            text = key.data + key.size;
        } else {
            fputc(*text, to);
        }
    }
    fputc('\n', to);
}

static void print_unknown_fields(FILE *to, const char *name, const json_t *fields) {
    fprintf(to, "%s: unknown", name);
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *unknown = json_array_get(fields, i);
        fprintf(to, " @%lld=", json_integer_at(unknown, "offset"));
        print_value(to, json_object_get(unknown, "value"));
    }
    fputc('\n', to);
}

static bool print_text(FILE *to, const char *line, thaw_error *error) {
    json_t *dump = json_loads(line, 0, NULL);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const json_t *member = json_object_get(dump, lines[i].member);
        const json_t *unknown = json_object_get(member, "unknown");
        if (json_is_object(member)) {
            print_line(to, dump, member, lines[i].text);
        }
        for (size_t item = 0; item < json_array_size(member); item++) {
            print_line(to, dump, json_array_get(member, item), lines[i].text);
        }
        const bool is_members_last =
            i + 1 == COUNT_OF(lines) || strcmp(lines[i].member, lines[i + 1].member) != 0;
        if (is_members_last && json_array_size(unknown) > 0) {
            print_unknown_fields(to, lines[i].member, unknown);
        }
    }
    const bool ok = dump || fail_memory(error);
    json_decref(dump);
    return ok;
}

static exit_status dump_map(const invocation *call, const char *file, const output *out,
                            thaw_findings *findings) {
    const thaw_map_desc map_desc = {
        .size = sizeof map_desc, .path = file, .locale = call->locale, .findings = findings};
    const thaw_data_desc data_desc = cli_data_desc(call, file, findings);
    thaw_error error;
    thaw_map *map = thaw_map_open(&map_desc, &error);
    thaw_data *data = map ? thaw_data_open(&data_desc, &error) : NULL;
    char *line = data ? thaw_map_dump_json(map, data, findings, &error) : NULL;
    if (line && out->json) {
        fprintf(out->results, "%s\n", line);
    }
    const bool ok = line && (out->json || print_text(out->results, line, &error));
    thaw_text_free(line);
    thaw_data_free(data);
    thaw_map_free(map);
    return ok ? EXIT_DONE : cli_fail(out, file, &error);
}

static exit_status run(const invocation *call) {
    return cli_for_each_file(call, dump_map);
}

const command map_dump_command = {
    .name = "map dump",
    .usage = "MAP...",
    .summary = "Show what each member of a map holds; --json adds every object and string",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_DATA | TAKES_MODS | TAKES_LOCALE,
    .run = run,
};
