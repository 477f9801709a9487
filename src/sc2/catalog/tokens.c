/* Replaces ##token## and $constant in a value. One that nothing defines stays as it is written. */
#include <string.h>

#include "base/limits.h"
#include "base/writer.h"
#include "sc2/catalog/layered.h"

typedef struct expansion {
    const catalog_scope *scope;
    writer out;
    substitution_list *made;
    /* The definitions being expanded. None may use itself, so a circle ends as an unknown name. */
    const void *active[LIMIT_TOKEN_DEPTH];
    uint32_t depth, replacements;
} expansion;

/* A token or a constant where a value names it. */
typedef struct reference {
    size_t size;
    const void *definition;
    const char *value; /* NULL when nothing defines it */
    const catalog_entry *entry;
} reference;

bool scope_declares_token(const catalog_scope *scope, const char *name) {
    for (uint32_t i = 0; i < scope->root.steps.count; i++) {
        const catalog_entry *entry = scope->root.steps.items[i].entry;
        for (uint32_t j = 0; j < entry->token_count; j++) {
            if (entry->tokens[j].declared && text_equal_nocase(entry->tokens[j].name, name)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_active(const expansion *state, const void *definition) {
    for (uint32_t i = 0; i < state->depth; i++) {
        if (state->active[i] == definition) {
            return true;
        }
    }
    return false;
}

static span name_at(const char *text) {
    size_t size = 0;
    for (char letter; (letter = ascii_lower(text[size])); size++) {
        if (letter != '_' && (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9')) {
            break;
        }
    }
    return (span){text, size};
}

static reference find_token(const expansion *state, span name) {
    const catalog_scope *scope = state->scope;
    reference found = {.size = name.size + strlen("####")};
    for (uint32_t i = scope->root.steps.count; i-- > 0;) {
        const catalog_entry *entry = scope->root.steps.items[i].entry;
        for (uint32_t j = entry->token_count; j-- > 0;) {
            const catalog_token *token = &entry->tokens[j];
            if (!span_equal_nocase(name, token->name) || is_active(state, token)) {
                continue;
            }
            if (token->value) {
                return (reference){found.size, token, token->value, entry};
            }
            found.value = "";
            found.entry = entry;
        }
    }
    if (!is_active(state, scope->record)) {
        found.definition = scope->record;
        if (span_equal_nocase(name, "id")) {
            found.value = scope->record->id;
            found.entry = NULL;
        } else if (span_equal_nocase(name, "parent") && scope->record->parent) {
            found.value = scope->record->parent;
            found.entry = NULL;
        }
    }
    return found;
}

static reference find_constant(const expansion *state, span name) {
    const catalog_record *constant = record_map_find(&state->scope->record->owner->constants, name);
    if (!constant || is_active(state, constant)) {
        return (reference){0};
    }
    const catalog_entry *last = constant->entries.items[constant->entries.count - 1];
    return (reference){name.size + 1, constant, last->root->value, last};
}

static reference reference_at(const expansion *state, const char *text) {
    if (text[0] == '$') {
        return find_constant(state, name_at(text + 1));
    }
    if (text[1] != '#') {
        return (reference){0};
    }
    const span name = name_at(text + 2);
    const bool is_closed = name.size > 0 && strncmp(name.data + name.size, "##", 2) == 0;
    return is_closed ? find_token(state, name) : (reference){0};
}

static void note_substitution(expansion *state, substitution next) {
    for (uint32_t i = 0; i < state->made->count; i++) {
        const substitution *known = &state->made->items[i];
        if (known->value == next.value && known->name.size == next.name.size &&
            memcmp(known->name.data, next.name.data, next.name.size) == 0) {
            return;
        }
    }
    if (!ARRAY_PUSH(&state->scope->reader->memory, state->made, next)) {
        scope_fail_memory(state->scope);
    }
}

/* False past a limit. */
static bool expand(expansion *state, const char *text) {
    for (const char *mark; (mark = strpbrk(text, "#$"));) {
        const reference found = reference_at(state, mark);
        write_bytes(&state->out, text, (size_t)(mark - text) + !found.value);
        text = mark + (found.value ? found.size : 1);
        if (!found.value) {
            continue;
        }
        if (state->depth == LIMIT_TOKEN_DEPTH || ++state->replacements > LIMIT_VALUE_BYTES) {
            return false;
        }
        if (state->made) {
            note_substitution(state, (substitution){{mark, found.size}, found.value, found.entry});
        }
        state->active[state->depth++] = found.definition;
        if (!expand(state, found.value)) {
            return false;
        }
        state->depth--;
    }
    write_text(&state->out, text);
    return state->out.size <= LIMIT_VALUE_BYTES;
}

const char *scope_expand(const catalog_scope *scope, const catalog_step *step,
                         substitution_list *made) {
    if (!strpbrk(step->edit->value, "#$")) {
        return step->edit->value;
    }
    expansion state = {.scope = scope, .made = made};
    const char *text = NULL;
    if (expand(&state, step->edit->value)) {
        write_u8(&state.out, 0);
        text = state.out.failed
                   ? NULL
                   : arena_copy(&scope->reader->memory, state.out.data, state.out.size);
    } else {
        scope_fail(scope, THAW_ERROR_LIMIT, step_place(step),
                   "in %s, the tokens and constants of %s nest deeper than %d or pass %d bytes",
                   scope->record->id, step->edit->name, LIMIT_TOKEN_DEPTH, LIMIT_VALUE_BYTES);
    }
    if (!text) {
        scope_fail_memory(scope);
    }
    writer_free(&state.out);
    return text;
}
