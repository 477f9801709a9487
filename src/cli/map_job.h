/* For commands that make one file out of one map and its game data. */
#ifndef CLI_MAP_JOB_H
#define CLI_MAP_JOB_H

#include "cli/cli.h"
#include "thaw/data.h"
#include "thaw/map.h"

typedef exit_status (*map_job)(const thaw_map *map, const thaw_data *data, const output *out,
                               thaw_findings *findings);

/* Runs `job` on the map that the first argument names, and prints all findings. */
exit_status cli_with_map(const invocation *call, map_job job);

#endif
