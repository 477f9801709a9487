/* thaw path: the way between two points of a map, or the score on a file of queries. */
#include "thaw/path.h"
#include "base/text.h"
#include "cli/map_job.h"
#include "thaw/grid.h"

static char *radius_text, *scenario_path;
static float ends[4], radius;

static const struct poptOption options[] = {
    {"radius", 0, POPT_ARG_STRING, &radius_text, 0, "of the unit, from 0 (default) to 4", "R"},
    {"scen", 0, POPT_ARG_STRING, &scenario_path, 0,
     "answer every query of a grid benchmark, whose .map lies beside it", "FILE.scen"},
    POPT_TABLEEND,
};

static exit_status print_score(const output *out) {
    thaw_path_score score;
    thaw_error error;
    if (!thaw_path_score_file(scenario_path, &score, &error)) {
        return cli_fail(out, scenario_path, &error);
    }
    exit_status status = EXIT_DONE;
    if (out->json) {
        status =
            cli_print_json(out, json_pack("{sI sI so so}", "queries", (json_int_t)score.queries,
                                          "found", (json_int_t)score.found, "mean_length_ratio",
                                          json_float((float)score.mean_length_ratio),
                                          "us_per_query", json_float((float)score.us_per_query)));
    } else {
        fprintf(out->results, "found %zu of %zu, at %.4f of the listed length, in %.1f us each\n",
                score.found, score.queries, score.mean_length_ratio, score.us_per_query);
    }
    return status == EXIT_DONE && score.found < score.queries ? EXIT_FINDING : status;
}

static exit_status print_path(const output *out, const thaw_path *path) {
    if (!path->found) {
        fputs(path->point_count ? "thaw: the goal cannot be reached; this is the nearest place\n"
                                : "thaw: the start is blocked, or too tight for the radius\n",
              out->diagnostics);
    }
    if (!out->json) {
        fprintf(out->results, "%s, length %g\n", path->found ? "found" : "not found", path->length);
        for (size_t i = 0; i < path->point_count; i++) {
            fprintf(out->results, "%.7g %.7g\n", path->points[i].x, path->points[i].y);
        }
        return EXIT_DONE;
    }
    json_t *points = json_array();
    for (size_t i = 0; i < path->point_count; i++) {
        const float point[] = {(float)path->points[i].x, (float)path->points[i].y};
        points = json_add(points, json_floats(point, 2));
    }
    return cli_print_json(out, json_pack("{sb so so}", "found", path->found, "length",
                                         json_float((float)path->length), "points", points));
}

static exit_status find_path(const thaw_router_desc *desc, const char *file, const output *out) {
    thaw_error error;
    thaw_path path = {0};
    thaw_router *router = thaw_router_open(desc, &error);
    const bool answered =
        router && thaw_router_find(router, (thaw_point){ends[0], ends[1]},
                                   (thaw_point){ends[2], ends[3]}, radius, &path, &error);
    const exit_status status = answered ? print_path(out, &path) : cli_fail(out, file, &error);
    thaw_router_free(router);
    return status == EXIT_DONE && !path.found ? EXIT_FINDING : status;
}

static exit_status find_on_map(const thaw_map *map, const thaw_data *data, const output *out,
                               thaw_findings *findings) {
    const thaw_grids_desc grids_desc = {sizeof grids_desc, map, data, findings, .units = true};
    thaw_error error;
    thaw_grids *grids = thaw_grids_derive(&grids_desc, &error);
    if (!grids) {
        return cli_fail(out, thaw_map_path(map), &error);
    }
    const thaw_router_desc desc = {sizeof desc, thaw_grids_width(grids), thaw_grids_height(grids),
                                   .cells = thaw_grids_cells(grids, THAW_GRID_PATHING)};
    const exit_status status = find_path(&desc, thaw_map_path(map), out);
    thaw_grids_free(grids);
    return status;
}

static exit_status run(const invocation *call) {
    const output out = cli_output(call);
    if (scenario_path) {
        return call->argument_count > 0 || radius_text
                   ? cli_usage_error(call, "--scen takes no map, points or radius")
                   : print_score(&out);
    }
    if (call->argument_count != 1 + COUNT_OF(ends)) {
        return cli_usage_error(call, "give a map and two points, or --scen");
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (!span_to_float(span_of(call->arguments[i + 1]), &ends[i])) {
            return cli_usage_error(call, "\"%s\" is not a number", call->arguments[i + 1]);
        }
    }
    if (radius_text && !span_to_float(span_of(radius_text), &radius)) {
        return cli_usage_error(call, "--radius is a number, not \"%s\"", radius_text);
    }
    const char *file = call->arguments[0];
    return text_ends_nocase(file, ".map")
               ? find_path(&(thaw_router_desc){sizeof(thaw_router_desc), .file = file}, file, &out)
               : cli_with_map(call, find_on_map);
}

const command path_command = {
    .name = "path",
    .usage = "MAP X1 Y1 X2 Y2 [--radius R] | --scen FILE.scen",
    .summary = "Find the way between two points of a map, or score the router on a benchmark",
    .most_arguments = 5,
    .shared_options = TAKES_DATA | TAKES_MODS,
    .options = options,
    .run = run,
};
