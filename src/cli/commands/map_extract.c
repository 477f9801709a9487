/* thaw map extract: from an archive to a folder. */
#include "cli/transfer.h"
#include "thaw/archive.h"

static exit_status run(const invocation *call) {
    return cli_transfer(call, thaw_archive_extract);
}

const command map_extract_command = {
    .name = "map extract",
    .usage = "SRC DEST",
    .summary = "Unpack a map or a mod into a folder",
    .least_arguments = 2,
    .most_arguments = 2,
    .run = run,
};
