/* The keys of localised text that a map's script and catalogs use. */
#include <string.h>

#include "sc2/lint/lint.h"
#include "script/galaxy/line_search.h"

/* `may_be_inherited` is false for a key that only the map itself would define. */
static bool lint_key(linter *lint, const char *key, bool may_be_inherited, check_fault fault) {
    const char *text = NULL;
    if (!lint->has_damaged_strings && !data_find_text(lint->data, key, &text, lint->error)) {
        lint->has_damaged_strings = true;
        if (!tally_survive(lint->tally, false)) {
            return false;
        }
    }
    if (lint->has_damaged_strings) {
        tally_skip(lint->tally, TOPIC_STRINGS, GAP_DAMAGE, key);
    } else if (!text && may_be_inherited && lint->lacks_strings) {
        tally_skip(lint->tally, TOPIC_STRINGS, lint->strings_gap, key);
    } else if (!text) {
        TALLY(lint->tally, fault, "no GameStrings.txt has the key \"%s\"", key);
    }
    return true;
}

static bool lint_script_line(linter *lint, const char *line, place where) {
    static const char call[] = "StringExternal(\"";
    const char *end = line + strlen(line);
    for (const char *at = line; (at = galaxy_line_find(at, (size_t)(end - at), call));) {
        at += strlen(call);
        const size_t size = strcspn(at, "\"");
        const char *key = arena_text_n(lint->memory, at, size);
        /* The editor makes such keys for the text in a map's own triggers. */
        const bool is_own =
            text_starts_nocase(at, "Param/") && !data_absent_dependency(lint->data, 0);
        if (key && strncmp(at + size, "\")", 2) == 0 &&
            !lint_key(lint, key, !is_own,
                      FAULT(THAW_SEVERITY_ERROR, "missing-string", where, key))) {
            return false;
        }
        at--; /* back to the quote, so that the search knows that it is in a string */
    }
    return true;
}

bool lint_script_strings(linter *lint, const loaded_file *script) {
    line_reader lines;
    bool going = lines_open(&lines, script->name, script->contents, lint->error);
    for (span line; going && lines_next(&lines, &line);) {
        const char *text = arena_text_n(lint->memory, line.data, line.size);
        going = text ? lint_script_line(lint, text, AT_LINE(script->name, lines.number))
                     : fail_memory(lint->error);
    }
    return going;
}

/* A default key, such as Unit/Name/##id##, is left alone: records that no player sees have none. */
bool lint_record_strings(linter *lint, const catalog_record *record) {
    static const char *const fields[] = {"Name", "Tooltip", "Description"};
    catalog_reader in = {.error = lint->error};
    const catalog_node *root = record->is_template ? NULL : catalog_read(&in, record);
    bool going = true;
    for (size_t i = 0; going && i < COUNT_OF(fields); i++) {
        const catalog_node *node = catalog_member(root, fields[i]);
        const char *key = catalog_text(node);
        const catalog_step *last = key ? &node->steps.items[node->steps.count - 1] : NULL;
        if (last && layer_is_own(last->entry->layer) && strchr(key, '/') && last->edit->value &&
            !strstr(last->edit->value, "##")) {
            going = lint_key(lint, key, true,
                             FAULT(THAW_SEVERITY_WARNING, "missing-string", catalog_place(node),
                                   tally_series(lint->tally, key)));
        }
    }
    return catalog_reader_close(&in) && going;
}
