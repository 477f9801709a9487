#include "sc2/scripting/loaded_script.h"

#include "base/file.h"
#include "base/findings.h"
#include "sc2/catalog/data.h"
#include "sc2/map/map_info.h"
#include "sc2/natives/mission.h"
#include "script/library/library.h"
#include "thaw/check.h"

static bool read_source(loaded_script *script, const char *path, script_source *out,
                        thaw_error *error) {
    out->name = path;
    return file_read(path, &script->memory, &out->text, error);
}

static bool compile_jass(loaded_script *script, thaw_findings *mistakes, thaw_error *error) {
    const thaw_script_desc *desc = &script->desc;
    const size_t count = desc->library_count + 1;
    script_source *sources = ARENA_NEW(&script->memory, script_source, count);
    if (!sources) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        const char *path = i < desc->library_count ? desc->libraries[i] : desc->path;
        if (!read_source(script, path, &sources[i], error)) {
            return false;
        }
    }
    const native_list natives[] = {jass_values, jass_tables, jass_triggers};
    const program_desc program = {.language = script->language,
                                  .sources = sources,
                                  .source_count = count,
                                  .natives = natives,
                                  .native_list_count = COUNT_OF(natives),
                                  .findings = mistakes};
    script->source_name = desc->path;
    script->program = script_compile(&program, error);
    return script->program;
}

static bool open_data(loaded_script *script, thaw_error *error) {
    const thaw_script_desc *desc = &script->desc;
    const thaw_data_desc data = {.size = sizeof data,
                                 .folders = desc->data_folders,
                                 .folder_count = desc->data_folder_count,
                                 .mods = desc->mods,
                                 .mod_count = desc->mod_count,
                                 .map = script->is_map ? desc->path : NULL};
    script->data = thaw_data_open_hosted(&data, error);
    return script->data;
}

static bool compile_map(loaded_script *script, thaw_findings *mistakes, thaw_error *error) {
    const place map_place = IN_FILE(script->desc.path);
    const archive *map = data_layer_at(script->data, data_layer_count(script->data) - 1)->source;
    if (!archive_has(map, MAP_SCRIPT_MEMBER)) {
        if (!archive_has(map, MAP_INFO_MEMBER)) {
            return FAIL(error, THAW_ERROR_FORMAT, map_place,
                        "not a map: it has no " MAP_INFO_MEMBER);
        }
        report(script->desc.findings, THAW_SEVERITY_NOTE, "no-script", map_place,
               "the map has no " MAP_SCRIPT_MEMBER);
        return true;
    }
    loaded_file file;
    if (!archive_read(map, MAP_SCRIPT_MEMBER, &script->memory, &file, error)) {
        return false;
    }
    script->source_name = file.name;
    script->program = mission_compile(&(script_source){file.name, file.contents}, script->data,
                                      NULL, mistakes, error);
    return script->program;
}

/* What does not open as a map, and is not named like one, was probably meant as a script. */
static bool suggest_extension(const char *path, thaw_error *error) {
    if (error && error->code == THAW_ERROR_FORMAT &&
        !text_starts_nocase(path_extension(path), ".SC2")) {
        error_set(error, error->code, error_place(error),
                  "%s; a script's name ends in .galaxy or .j", error->message);
    }
    return false;
}

static bool compile_galaxy(loaded_script *script, thaw_findings *mistakes, thaw_error *error) {
    const char *path = script->desc.path;
    if (script->desc.library_count) {
        return FAIL(error, THAW_ERROR_ARGUMENT, IN_FILE(path),
                    "only JASS takes files before it; Galaxy includes what it needs");
    }
    if (script->is_map) {
        return open_data(script, error) ? compile_map(script, mistakes, error)
                                        : suggest_extension(path, error);
    }
    script_source source;
    const span beside = path_folder(path);
    const char *folder = beside.size ? arena_text_n(&script->memory, beside.data, beside.size)
                                     : (*path == '/' ? "/" : ".");
    if (!read_source(script, path, &source, error) || !(folder || fail_memory(error)) ||
        !open_data(script, error)) {
        return false;
    }
    script->source_name = path;
    script->program = mission_compile(&source, script->data, folder, mistakes, error);
    return script->program;
}

bool script_load(const thaw_script_desc *desc, loaded_script *out, thaw_error *error) {
    *out = (loaded_script){0};
    if (!desc_copy(&out->desc, sizeof out->desc, desc, error)) {
        return false;
    }
    if (!out->desc.path) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "no script is given");
    }
    thaw_findings *mistakes = thaw_findings_new();
    if (!mistakes) {
        return fail_memory(error);
    }
    const script_language *language = script_language_of(out->desc.path);
    out->is_map = !language;
    out->language = language ? language : &galaxy_language;
    const bool loaded = language == &jass_language ? compile_jass(out, mistakes, error)
                                                   : compile_galaxy(out, mistakes, error);
    for (size_t i = 0; i < thaw_findings_count(mistakes); i++) {
        const thaw_finding *mistake = thaw_findings_get(mistakes, i);
        out->has_mistakes |= mistake->severity == THAW_SEVERITY_ERROR;
        report_again(out->desc.findings, mistake->severity, mistake);
    }
    thaw_findings_free(mistakes);
    return loaded;
}

void script_unload(loaded_script *script) {
    script_program_free(script->program);
    thaw_data_free(script->data);
    arena_free(&script->memory);
}

bool thaw_script_check(const thaw_script_desc *desc, thaw_error *error) {
    loaded_script script;
    const bool checked = script_load(desc, &script, error) || script.has_mistakes;
    script_unload(&script);
    return checked;
}
