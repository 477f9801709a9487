/* thaw map render: a picture of a map from above, with no OpenGL. */
#include "base/text.h"
#include "cli/map_job.h"
#include "thaw/overview.h"

static char *output_path, *scale_text, *overlay_list;
static int64_t scale = THAW_OVERVIEW_DEFAULT_SCALE;
static uint32_t overlays;

static const struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output_path, 0, "the picture to write", "FILE.png"},
    {"scale", 0, POPT_ARG_STRING, &scale_text, 0, "pixels along a cell, 1 to 32 (default: 8)", "N"},
    {"overlay", 0, POPT_ARG_STRING, &overlay_list, 0,
     "any of pathing, cliffs, resources and starts, with commas between", "LIST"},
    POPT_TABLEEND,
};

static uint32_t find_overlay(span name) {
    /* In the order of thaw_overlay's bits. */
    static const char *const names[] = {"pathing", "cliffs", "resources", "starts"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (span_equal_nocase(name, names[i])) {
            return 1U << i;
        }
    }
    return 0;
}

static exit_status save_picture(const thaw_map *map, const thaw_data *data, const output *out,
                                thaw_findings *findings) {
    const thaw_overview_desc desc = {sizeof desc, map, data, findings, (uint32_t)scale, overlays};
    thaw_error error;
    if (!thaw_overview_save(&desc, output_path, &error)) {
        return cli_fail(out, thaw_map_path(map), &error);
    }
    if (!out->json) {
        return EXIT_DONE;
    }
    const thaw_map_area area = thaw_map_playable(map);
    return cli_print_json(out,
                          json_pack("{so so si s[iiii]}", "file", json_text(thaw_map_path(map)),
                                    "output", json_text(output_path), "scale", (int)scale,
                                    "playable", area.left, area.bottom, area.right, area.top));
}

static exit_status run(const invocation *call) {
    if (!output_path || !text_ends_nocase(output_path, ".png")) {
        return cli_usage_error(call, "-o must name a .png file");
    }
    if (!cli_parse_number(call, "--scale", scale_text, 1, THAW_OVERVIEW_MAX_SCALE, &scale)) {
        return EXIT_USAGE;
    }
    span rest = span_of(overlay_list ? overlay_list : ""), name;
    while (span_split(&rest, ',', &name)) {
        if (name.size > 0 && !find_overlay(name)) {
            return cli_usage_error(
                call, "--overlay takes pathing, cliffs, resources and starts, not \"%.*s\"",
                SPAN_ARGS(name));
        }
        overlays |= find_overlay(name);
    }
    return cli_with_map(call, save_picture);
}

const command map_render_command = {
    .name = "map render",
    .usage = "MAP -o FILE.png",
    .summary = "Draw a map from above, with no OpenGL",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared_options = TAKES_DATA | TAKES_MODS,
    .options = options,
    .run = run,
};
