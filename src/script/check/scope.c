/* What names mean, and what to say of one that means nothing. */
#include <string.h>

#include "base/spelling.h"
#include "script/check/checker.h"

bool cover_names(checker *check) {
    const uint32_t count = check->unit->names.entries.count, known = check->meanings.count;
    if (!ARRAY_RESERVE(check->memory, &check->meanings, (size_t)count + 1)) {
        return false;
    }
    memset(check->meanings.items + known, 0, (count - known) * sizeof(meaning));
    check->meanings.count = count;
    return true;
}

symbol *new_symbol(checker *check, symbol_kind kind, const tree_node *declaration,
                   const script_type *type) {
    symbol *made = ARENA_NEW(check->memory, symbol, 1);
    if (made) {
        made->kind = kind;
        made->name = declaration->name;
        made->flags = declaration->flags;
        made->spot = declaration->spot;
        made->type = type;
    }
    return made;
}

static bool is_static(const symbol *declared) {
    return declared->flags & DECLARED_STATIC;
}

symbol *find_global(const checker *check, name_id name, uint32_t file) {
    symbol *shared = NULL;
    for (symbol *found = meaning_of(check, name)->global; found; found = found->next) {
        if (!is_static(found)) {
            shared = found;
        } else if (found->spot.file == file) {
            return found;
        }
    }
    return shared;
}

static const char *file_name(const checker *check, source_spot spot) {
    return check->unit->files.items[spot.file].name;
}

static uint32_t line_of(const checker *check, source_spot spot) {
    const bytes text = check->unit->files.items[spot.file].text;
    uint32_t line = 1;
    for (uint32_t at = 0; at < spot.offset && at + 1 < text.size; at++) {
        line += text.data[at] == '\n' || (text.data[at] == '\r' && text.data[at + 1] != '\n');
    }
    return line;
}

static const char *role_text(const symbol *declared) {
    static const char *const texts[] = {
        [SYMBOL_TYPE] = "a type",       [SYMBOL_CONSTANT] = "a constant",
        [SYMBOL_GLOBAL] = "a variable", [SYMBOL_LOCAL] = "a variable",
        [SYMBOL_FIELD] = "a field",     [SYMBOL_FUNCTION] = "a function",
        [SYMBOL_NATIVE] = "a native",
    };
    return texts[declared->kind];
}

static void report_duplicate(checker *check, const symbol *again, const symbol *first) {
    const char *name = name_text(check, again->name);
    if (first->spot.file == NO_ENTRY) {
        MISTAKE(check, again, "duplicate-name", "\"%s\" is a type of the language", name);
        return;
    }
    const source_spot spot = first->definition ? first->definition->spot : first->spot;
    MISTAKE(check, again, "duplicate-name", "\"%s\" is already %s, declared at %s:%u", name,
            role_text(first), file_name(check, spot), line_of(check, spot));
}

bool declare_global(checker *check, symbol *declared) {
    const symbol *rival = find_global(check, declared->name, declared->spot.file);
    if (rival) {
        report_duplicate(check, declared, rival);
        return false;
    }
    meaning *meant = meaning_of(check, declared->name);
    declared->next = meant->global;
    meant->global = declared;
    return true;
}

bool declare_local(checker *check, symbol *declared) {
    meaning *meant = meaning_of(check, declared->name);
    if (meant->local) {
        report_duplicate(check, declared, meant->local);
        return false;
    }
    const symbol *hidden = find_global(check, declared->name, declared->spot.file);
    if (hidden && (hidden->kind == SYMBOL_TYPE || is_function(hidden)) &&
        (check->language->names_are_reserved || hidden->spot.file == NO_ENTRY)) {
        report_duplicate(check, declared, hidden);
    }
    meant->local = declared;
    return ARRAY_PUSH(check->memory, &check->locals, declared->name);
}

void forget_locals(checker *check) {
    while (check->locals.count) {
        meaning_of(check, check->locals.items[--check->locals.count])->local = NULL;
    }
    check->local_slots = 0;
}

static name_role role_of(const symbol *declared) {
    if (declared->kind == SYMBOL_TYPE) {
        return ROLE_TYPE;
    }
    return is_function(declared) ? ROLE_FUNCTION : ROLE_VARIABLE;
}

static const char *suggest(const checker *check, const tree_node *use, name_role role,
                           spelling *near) {
    for (name_id name = 0; name < check->meanings.count; name++) {
        const symbol *local = meaning_of(check, name)->local;
        const symbol *found = local ? local : find_global(check, name, use->spot.file);
        /* The host's natives come below, declared or not. */
        if (found && role_of(found) == role && !found->native) {
            spelling_consider(near, name_text(check, name));
        }
    }
    for (uint32_t i = 0; role == ROLE_FUNCTION && i < check->host.names.entries.count; i++) {
        if (strcmp(table_text(&check->host.names, i), near->typed) != 0) {
            spelling_consider(near, table_text(&check->host.names, i));
        }
    }
    return spelling_hint(near);
}

static const tree_node *find_later_declaration(const checker *check, name_id name) {
    const tree_node *node = check->declaration->next;
    while (node && (node->kind == TREE_INCLUDE || node->name != name)) {
        node = node->next;
    }
    return node;
}

void report_unknown(checker *check, const tree_node *use, name_role role) {
    static const char *const roles[] = {"type", "variable", "function"};
    const char *name = name_text(check, use->name);
    meaning *meant = meaning_of(check, use->name);
    const symbol *other =
        meant->local ? meant->local : find_global(check, use->name, use->spot.file);
    if (other) {
        if (other->type->kind != KIND_WRONG) {
            MISTAKE(check, use, "misused-name", "\"%s\" is %s, not a %s", name, role_text(other),
                    roles[role]);
        }
        return;
    }
    if (meant->reported || check->names_lost || compilation_gave_up(check->unit)) {
        return;
    }
    meant->reported = true;
    const tree_node *later = find_later_declaration(check, use->name);
    if (later) {
        MISTAKE(check, use, "unknown-name",
                "\"%s\" must be declared before it is used, but that is only done on line %u", name,
                line_of(check, later->spot));
    } else if (meant->global) {
        MISTAKE(check, use, "unknown-name", "\"%s\" is static, so only %s can use it", name,
                file_name(check, meant->global->spot));
    } else {
        spelling near = {.typed = name};
        MISTAKE(check, use, "unknown-name", "there is no %s \"%s\"%s", roles[role], name,
                suggest(check, use, role, &near));
    }
}
