#include "cli/script_job.h"

static const char **libraries;

struct poptOption script_options[] = {
    {"with", 0, POPT_ARG_ARGV, (void *)&libraries, 0,
     "JASS to read first, such as common.j and then Blizzard.j; repeatable", "FILE"},
    POPT_TABLEEND,
};

thaw_script_desc cli_script_desc(const invocation *call, const char *file,
                                 thaw_findings *findings) {
    thaw_script_desc desc = {.size = sizeof desc,
                             .path = file,
                             .libraries = libraries,
                             .data_folders = call->data_folders,
                             .data_folder_count = call->data_folder_count,
                             .mods = call->mods,
                             .mod_count = call->mod_count,
                             .findings = findings};
    while (libraries && libraries[desc.library_count]) {
        desc.library_count++;
    }
    return desc;
}
