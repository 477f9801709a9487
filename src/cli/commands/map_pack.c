/* thaw map pack: from a folder to an MPQ. */
#include "cli/transfer.h"
#include "thaw/archive.h"

static exit_status run(const invocation *call) {
    return cli_transfer(call, thaw_archive_pack);
}

const command map_pack_command = {
    .name = "map pack",
    .usage = "SRC DEST",
    .summary = "Pack a folder into a map or a mod, the same bytes every time",
    .least_arguments = 2,
    .most_arguments = 2,
    .run = run,
};
