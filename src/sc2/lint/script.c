/* The mistakes in a map's script. */
#include <string.h>

#include "base/findings.h"
#include "sc2/lint/lint.h"
#include "sc2/natives/mission.h"

static bool has_real_libraries(const thaw_data *data) {
    const data_layer *bottom = data_layer_at(data, 0);
    return bottom->origin == LAYER_BASE &&
           archive_has(bottom->source, "Base.SC2Data/TriggerLibs/NativeLib.galaxy");
}

/* Every player has Blizzard's libraries, so that one is absent here is no fault of the map. */
static bool may_be_in_absent_library(const linter *lint, const thaw_finding *mistake) {
    if (!strcmp(mistake->code, "missing-include")) {
        return data_absent_dependency(lint->data, 0) ||
               text_contains_nocase(mistake->message, "\"TriggerLibs");
    }
    return !strcmp(mistake->code, "unknown-name") &&
           (strstr(mistake->message, " \"libNtve_") || strstr(mistake->message, " \"c_")) &&
           !has_real_libraries(lint->data);
}

bool lint_script(linter *lint, const loaded_file *script) {
    thaw_findings *mistakes = thaw_findings_new();
    if (!mistakes) {
        return fail_memory(lint->error);
    }
    script_program *program = mission_compile(&(script_source){script->name, script->contents},
                                              lint->data, NULL, mistakes, lint->error);
    const bool checked = program || thaw_findings_count(mistakes);
    for (size_t i = 0; i < thaw_findings_count(mistakes); i++) {
        const thaw_finding *mistake = thaw_findings_get(mistakes, i);
        report_again(lint->findings,
                     may_be_in_absent_library(lint, mistake) ? THAW_SEVERITY_WARNING
                                                             : mistake->severity,
                     mistake);
    }
    script_program_free(program);
    thaw_findings_free(mistakes);
    return checked;
}
