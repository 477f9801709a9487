/* Checking and running scripts: Galaxy or JASS files, and the script of a StarCraft II map. */
#ifndef THAW_SCRIPT_H
#define THAW_SCRIPT_H

#include "thaw/base.h"

/* A script and its surroundings. */
typedef struct thaw_script_desc {
    size_t size;      /* sizeof(thaw_script_desc) */
    const char *path; /* Galaxy (.galaxy), JASS (.j, .ai, .jass), or else a map */
    /* Files read before it as part of one program, such as common.j and Blizzard.j. JASS only. */
    const char *const *libraries;
    size_t library_count;
    const char *const *data_folders; /* where Galaxy finds includes and unit types */
    size_t data_folder_count;
    const char *const *mods;
    size_t mod_count;
    thaw_findings *findings; /* mistakes in the source, and errors at run time */

    /* Only thaw_script_run reads the rest. */
    const char *entry; /* default: InitMap in a map; in a file main, or else InitMap or config */
    /* The final tick, at 16 a game second. Default: until no thread waits, or for a game day. */
    uint32_t ticks;
    /* Gets each line that the script prints; default: they are dropped. */
    void (*print)(void *context, const char *line);
    void *print_context;
} thaw_script_desc;

/* Mistakes are findings and no failure: false means that an input could not be read. */
THAW_API bool thaw_script_check(const thaw_script_desc *desc, thaw_error *error);

/* What `thaw script natives --json` prints, for thaw_text_free. A script with a mistake fails. */
THAW_API char *thaw_script_natives_json(const thaw_script_desc *desc, thaw_error *error);

/* Runs as fast as it goes. Errors at run time are findings; a script with a mistake fails. */
THAW_API bool thaw_script_run(const thaw_script_desc *desc, thaw_error *error);

#endif
