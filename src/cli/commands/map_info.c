/* thaw map info: what a map is, from its cheapest members. */
#include "cli/cli.h"
#include "thaw/map.h"

static void print_players(FILE *to, const json_t *players) {
    static const char *const controls[] = {"none", "user", "computer", "neutral", "hostile"};
    fputs("  players   ", to);
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        const size_t control = (size_t)json_integer_at(player, "control");
        const char *race = json_text_at(player, "race");
        fprintf(to, "%s %lld %s%s%s", i ? "," : "", json_integer_at(player, "id"),
                control < COUNT_OF(controls) ? controls[control] : "other", race[0] ? " " : "",
                race);
    }
    fputc('\n', to);
}

static void print_summary(FILE *to, const thaw_map *map, const json_t *info) {
    const thaw_map_area playable = thaw_map_playable(map);
    const json_t *objects = json_object_get(info, "objects");
    const json_t *dependencies = json_object_get(info, "dependencies");
    fprintf(to, "%s\n  name       %s\n  version    %lld\n", json_text_at(info, "file"),
            json_text_at(info, "name"), json_integer_at(info, "version"));
    fprintf(to, "  size       %ux%u, playable from %u,%u to %u,%u\n", thaw_map_width(map),
            thaw_map_height(map), playable.left, playable.bottom, playable.right, playable.top);
    fprintf(to, "  theme      %s\n  planet     %s\n", json_text_at(info, "theme"),
            json_text_at(info, "planet"));
    print_players(to, json_object_get(info, "players"));
    fprintf(to, "  objects    %lld units, %lld doodads, %lld points, %lld cameras\n",
            json_integer_at(objects, "units"), json_integer_at(objects, "doodads"),
            json_integer_at(objects, "points"), json_integer_at(objects, "cameras"));
    for (size_t i = 0; i < json_array_size(dependencies); i++) {
        fprintf(to, "  depends on %s\n", json_string_value(json_array_get(dependencies, i)));
    }
}

static exit_status describe(const invocation *call, const char *file, const output *out,
                            thaw_findings *findings) {
    const thaw_map_desc desc = {
        .size = sizeof desc, .path = file, .locale = call->locale, .findings = findings};
    thaw_error error;
    thaw_map *map = thaw_map_open(&desc, &error);
    char *line = map ? thaw_map_info_json(map, findings, &error) : NULL;
    json_t *info = line && !out->json ? json_loads(line, 0, NULL) : NULL;
    exit_status status = EXIT_DONE;
    if (line && out->json) {
        fprintf(out->results, "%s\n", line);
    } else if (info) {
        print_summary(out->results, map, info);
    } else {
        if (line) {
            fail_memory(&error);
        }
        status = cli_fail(out, file, &error);
    }
    json_decref(info);
    thaw_text_free(line);
    thaw_map_free(map);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_for_each_file(call, describe);
}

const command map_info_command = {
    .name = "map info",
    .usage = "MAP...",
    .summary = "Show a map's name, size, players, dependencies and object counts",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_LOCALE,
    .run = run,
};
