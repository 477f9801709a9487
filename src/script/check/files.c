/* Reads the sources and what they include, each file once, and checks them in that order. */
#include "base/limits.h"
#include "script/check/checker.h"

static void check_file(checker *check, script_source source);

static bool should_stop(const checker *check) {
    return check->memory->failed || compilation_gave_up(check->unit);
}

static bool is_first_reading(checker *check, const char *path) {
    const uint32_t known = check->paths.entries.count;
    return table_add(&check->paths, check->memory, span_of(path)) == known;
}

static bool read_include(checker *check, const tree_node *node, const char *path,
                         script_source *source) {
    const program_desc *desc = check->unit->desc;
    if (check->include_depth >= LIMIT_SCRIPT_INCLUDE_DEPTH) {
        MISTAKE(check, node, "limit", "includes are nested more than %d deep",
                LIMIT_SCRIPT_INCLUDE_DEPTH);
        return false;
    }
    if (check->unit->files.count >= LIMIT_INCLUDES) {
        MISTAKE(check, node, "limit", "a script may have at most %d files", LIMIT_INCLUDES);
        return false;
    }
    thaw_error error = {.code = THAW_ERROR_NOT_FOUND};
    if (desc->include &&
        desc->include(desc->include_context, path, check->memory, source, &error)) {
        return true;
    }
    if (error.code == THAW_ERROR_NOT_FOUND) {
        MISTAKE(check, node, "missing-include",
                "there is no \"%s\" to include; unknown names after this are not reported", path);
    } else {
        MISTAKE(check, node, "missing-include", "cannot include \"%s\": %s", path, error.message);
    }
    return false;
}

static void check_include(checker *check, const tree_node *node) {
    const char *path = name_text(check, node->name);
    const char *extension = check->language->extensions[0];
    if (!text_ends_nocase(path, extension)) {
        path = arena_format(check->memory, "%s%s", path, extension);
    }
    if (!path || !is_first_reading(check, path)) {
        return;
    }
    script_source source = {.name = path};
    if (!read_include(check, node, path, &source)) {
        check->names_lost = true;
        return;
    }
    check->include_depth++;
    check_file(check, source);
    check->include_depth--;
}

static void check_file(checker *check, script_source source) {
    compilation *unit = check->unit;
    if (!ARRAY_PUSH(check->memory, &unit->files, source)) {
        return;
    }
    const uint32_t mistakes_before = unit->mistakes;
    tree_node *declarations = check->language->parse(unit, unit->files.count - 1);
    const bool syntax_mistakes = unit->mistakes != mistakes_before;
    if (!cover_names(check)) {
        return;
    }
    for (tree_node *node = declarations; node && !should_stop(check); node = node->next) {
        check->declaration = node;
        check->syntax_mistakes = syntax_mistakes;
        if (node->kind == TREE_INCLUDE) {
            check_include(check, node);
        } else {
            check_declaration(check, node);
        }
    }
}

bool check_program(compilation *unit) {
    const program_desc *desc = unit->desc;
    checker check = {
        .unit = unit, .memory = &unit->memory, .language = desc->language, .paths.loose = true};
    if (declare_basic_types(&check) && index_host(&check)) {
        for (size_t i = 0; i < desc->source_count && !should_stop(&check); i++) {
            if (is_first_reading(&check, desc->sources[i].name)) {
                check_file(&check, desc->sources[i]);
            }
        }
    }
    if (!should_stop(&check)) {
        check_called_functions_have_bodies(&check);
    }
    if (unit->memory.failed) {
        return fail_memory(unit->error);
    }
    return unit->mistakes == 0;
}
