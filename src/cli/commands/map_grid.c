/* thaw map grid: a map's pathing, placement or height grid, as a file. */
#include "base/text.h"
#include "cli/map_job.h"
#include "thaw/grid.h"

static char *layer_name, *output_path;
static int with_units;
static thaw_grid_layer layer;

static const struct poptOption options[] = {
    {"layer", 0, POPT_ARG_STRING, &layer_name, 0, "pathing (default), placement or height", "NAME"},
    {"output", 'o', POPT_ARG_STRING, &output_path, 0,
     "a .pgm or .npy, whose row 0 is y = 0, or a .png, with y upward", "FILE"},
    {"units", 0, POPT_ARG_NONE, &with_units, 0, "close the footprints of placed units too", NULL},
    POPT_TABLEEND,
};

/* In the order of thaw_grid_layer. */
static const char *const layer_names[] = {"pathing", "placement", "height"};

static exit_status save_grid(const thaw_map *map, const thaw_data *data, const output *out,
                             thaw_findings *findings) {
    const thaw_grids_desc desc = {
        .size = sizeof desc, .map = map, .data = data, .findings = findings, .units = with_units};
    thaw_error error;
    thaw_grids *grids = thaw_grids_derive(&desc, &error);
    const bool saved = grids && thaw_grids_save(grids, layer, output_path, &error);
    thaw_grids_free(grids);
    if (!saved) {
        return cli_fail(out, thaw_map_path(map), &error);
    }
    return out->json ? cli_print_json(
                           out, json_pack("{so so ss si si}", "file", json_text(thaw_map_path(map)),
                                          "output", json_text(output_path), "layer",
                                          layer_names[layer], "width", (int)thaw_map_width(map),
                                          "height", (int)thaw_map_height(map)))
                     : EXIT_DONE;
}

static exit_status run(const invocation *call) {
    while (layer_name && !text_equal_nocase(layer_name, layer_names[layer])) {
        if (++layer == COUNT_OF(layer_names)) {
            return cli_usage_error(call, "--layer is pathing, placement or height, not \"%s\"",
                                   layer_name);
        }
    }
    if (!output_path ||
        !(text_ends_nocase(output_path, ".pgm") || text_ends_nocase(output_path, ".png") ||
          text_ends_nocase(output_path, ".npy"))) {
        return cli_usage_error(call, "-o must name a .pgm, .png or .npy file");
    }
    return cli_with_map(call, save_grid);
}

const command map_grid_command = {
    .name = "map grid",
    .usage = "MAP --layer pathing|placement|height -o FILE.pgm|.png|.npy",
    .summary = "Write a map's pathing, placement or height grid, as the game derives it",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared_options = TAKES_DATA | TAKES_MODS,
    .options = options,
    .run = run,
};
