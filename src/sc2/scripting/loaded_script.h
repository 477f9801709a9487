/* A script file or a map's script, compiled with the natives that it will run on. */
#ifndef SC2_SCRIPTING_LOADED_SCRIPT_H
#define SC2_SCRIPTING_LOADED_SCRIPT_H

#include "script/program.h"
#include "thaw/data.h"
#include "thaw/script.h"

typedef struct loaded_script {
    thaw_script_desc desc;
    arena memory;
    const script_language *language;
    bool is_map;
    thaw_data *data;         /* NULL for a script that runs with no game */
    const char *source_name; /* NULL for a map that has no script */
    script_program *program;
    bool has_mistakes; /* which are why loading failed */
} loaded_script;

/* Free `out` whatever the result. */
bool script_load(const thaw_script_desc *desc, loaded_script *out, thaw_error *error);
void script_unload(loaded_script *script);

#endif
