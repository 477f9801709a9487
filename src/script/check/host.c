/* The host's natives: finding them by name, and reading their signatures. */
#include <string.h>

#include "script/check/checker.h"

typedef struct host_entry {
    const script_native *native;
    symbol *parsed;
    struct host_entry *next; /* of the same name */
} host_entry;

/* "Count" of "int Count(group, bool)". */
static span name_in(const char *signature) {
    const char *end = signature + strcspn(signature, "("), *start = end;
    while (start > signature && start[-1] != ' ') {
        start--;
    }
    return (span){start, (size_t)(end - start)};
}

static bool add_entry(checker *check, host_entry *entry) {
    host_index *host = &check->host;
    const uint32_t number =
        table_add(&host->names, check->memory, name_in(entry->native->signature));
    if (number == NO_ENTRY) {
        return false;
    }
    if (number == host->entries.count) {
        return ARRAY_PUSH(check->memory, &host->entries, entry);
    }
    host_entry *last = host->entries.items[number];
    while (last->next) {
        last = last->next;
    }
    last->next = entry;
    return true;
}

bool index_host(checker *check) {
    const program_desc *desc = check->unit->desc;
    for (size_t list = 0; list < desc->native_list_count; list++) {
        const native_list natives = desc->natives[list];
        host_entry *entries = ARENA_NEW(check->memory, host_entry, natives.count);
        if (!entries) {
            return false;
        }
        for (size_t i = 0; i < natives.count; i++) {
            entries[i].native = &natives.items[i];
            if (!add_entry(check, &entries[i])) {
                return false;
            }
        }
    }
    return true;
}

static host_entry *first_entry(const checker *check, span name) {
    const uint32_t number = table_find(&check->host.names, name);
    return number == NO_ENTRY ? NULL : check->host.entries.items[number];
}

static const script_type *type_named(const checker *check, span text) {
    const name_id name = table_find(&check->unit->names, span_trim(text));
    const symbol *found = name == NO_ENTRY ? NULL : find_global(check, name, NO_ENTRY);
    return found && found->kind == SYMBOL_TYPE ? found->type : NULL;
}

/* NULL while the script has not declared all of its types. */
static symbol *parse_signature(checker *check, const script_native *native) {
    const char *text = native->signature;
    const span name = name_in(text);
    symbol function = {.kind = SYMBOL_NATIVE,
                       .flags = DECLARED_NATIVE | DECLARED_CONSTANT,
                       .type = type_named(check, (span){text, (size_t)(name.data - text)}),
                       .number = -1,
                       .native = native};
    const char *bracket = name.data + name.size;
    if (!function.type || !*bracket) {
        return NULL;
    }
    span rest = span_trim((span){bracket + 1, strcspn(bracket + 1, ")")}), piece;
    symbol **link = &function.parameters;
    while (rest.size && span_split(&rest, ',', &piece)) {
        const symbol parameter = {
            .kind = SYMBOL_LOCAL, .name = NO_ENTRY, .type = type_named(check, piece)};
        *link = parameter.type ? arena_copy(check->memory, &parameter, sizeof parameter) : NULL;
        if (!*link) {
            return NULL;
        }
        link = &(*link)->next;
        function.parameter_count++;
    }
    function.name = table_add(&check->unit->names, check->memory, name);
    if (function.name == NO_ENTRY || !cover_names(check)) {
        return NULL;
    }
    return arena_copy(check->memory, &function, sizeof function);
}

static symbol *symbol_of(checker *check, host_entry *entry) {
    if (!entry->parsed) {
        entry->parsed = parse_signature(check, entry->native);
    }
    return entry->parsed;
}

static symbol *first_available(checker *check, name_id name) {
    host_entry *entry = first_entry(check, check->unit->names.entries.items[name]);
    while (entry && !symbol_of(check, entry)) {
        entry = entry->next;
    }
    return entry ? entry->parsed : NULL;
}

symbol *find_undeclared_native(checker *check, name_id name) {
    if (!meaning_of(check, name)->undeclared) {
        symbol *found = first_available(check, name);
        meaning_of(check, name)->undeclared = found;
    }
    return meaning_of(check, name)->undeclared;
}

/* A host may speak of a plain handle where the script has a type that extends it. */
static bool type_fits(const script_type *declared, const script_type *hosts) {
    return same_type(declared, hosts) || extends(declared, hosts);
}

static bool signature_fits(const symbol *declared, const symbol *hosts) {
    if (declared->parameter_count != hosts->parameter_count ||
        !type_fits(declared->type, hosts->type)) {
        return false;
    }
    const symbol *ours = declared->parameters, *theirs = hosts->parameters;
    while (ours && type_fits(ours->type, theirs->type)) {
        ours = ours->next;
        theirs = theirs->next;
    }
    return !ours;
}

void bind_native(checker *check, symbol *declared) {
    const symbol *hosts = first_available(check, declared->name);
    if (!hosts) {
        return;
    }
    if (signature_fits(declared, hosts)) {
        declared->native = hosts->native;
    } else {
        MISTAKE(check, declared, "native-mismatch", "this declares %s, but the native is %s",
                signature_text(check, declared), hosts->native->signature);
    }
}

symbol *find_host_operator(checker *check, operation wanted, const script_type *type) {
    const char *name = wanted == OPERATION_ADD        ? "+"
                       : wanted == OPERATION_SUBTRACT ? "-"
                       : wanted == OPERATION_EQUAL    ? "=="
                                                      : "";
    for (host_entry *entry = first_entry(check, span_of(name)); entry; entry = entry->next) {
        symbol *found = symbol_of(check, entry);
        if (found && found->parameter_count == 2 && found->parameters->type == type &&
            found->parameters->next->type == type) {
            use_native(check, found);
            return found;
        }
    }
    return NULL;
}

void use_native(checker *check, symbol *native) {
    if (native->number < 0) {
        native->number = (int32_t)check->unit->natives.count;
        (void)ARRAY_PUSH(check->memory, &check->unit->natives, native);
    }
}
