#include "sc2/catalog/entries.h"

#include <string.h>

#include "base/limits.h"
#include "base/xml.h"

typedef struct entry_parser {
    arena *memory;
    arena scratch;
    entry_list *out;
    thaw_error *error;

    catalog_entry entry; /* the open one; `file` and `layer` stay from one to the next */
    bool in_entry;
    ARRAY(catalog_edit) edits;
    ARRAY(catalog_token) tokens;
    uint32_t open[LIMIT_XML_DEPTH + 1]; /* by depth, the edit that is not closed yet */

    const char *recent_names[1024]; /* by key */
    const char *last_class;         /* entries of one class come in runs */
    int last_kind;
} entry_parser;

/* Expat has just written these a byte at a time, which stalls the wide loads of strcmp. */
static bool same_name(const char *a, const char *b) {
    while (*a == *b && *b) {
        a++, b++;
    }
    return *a == *b;
}

/* Names and indices repeat all through a file, so one that was seen lately is shared. */
static const char *intern(entry_parser *parser, const char *name, uint32_t key) {
    const char **recent = &parser->recent_names[key % COUNT_OF(parser->recent_names)];
    if (!*recent || !same_name(*recent, name)) {
        *recent = arena_text(parser->memory, name);
    }
    return *recent ? *recent : "";
}

static const char *keep_value(entry_parser *parser, const char *value) {
    return strcmp(value, "1") == 0 ? "1" : arena_text(parser->memory, value);
}

static catalog_edit new_edit(entry_parser *parser, const char *name, uint32_t line) {
    const uint32_t key = catalog_key(name);
    return (catalog_edit){.name = intern(parser, name, key), .key = key, .line = line};
}

/* Where an attribute of an entry goes if it is not a field. */
static const char **entry_property(catalog_entry *entry, const char *name) {
    if (text_equal_nocase(name, "id")) {
        return &entry->id;
    }
    if (text_equal_nocase(name, "parent")) {
        return &entry->parent;
    }
    return text_equal_nocase(name, "default") ? &entry->default_value : NULL;
}

/* "value" and "index" are exact here, because some structs have fields named Value and Index. */
static void add_attribute(entry_parser *parser, uint32_t owner, const char *name,
                          const char *value) {
    catalog_edit *edit = &parser->edits.items[owner];
    const char **property = owner == 0 ? entry_property(&parser->entry, name) : NULL;
    if (property) {
        *property = keep_value(parser, value);
    } else if (same_name(name, "value")) {
        edit->value = keep_value(parser, value);
    } else if (same_name(name, "index")) {
        edit->index = *value ? intern(parser, value, catalog_key(value)) : NULL;
    } else if (same_name(name, "removed")) {
        edit->removed = strcmp(value, "0") != 0;
    } else {
        catalog_edit member = new_edit(parser, name, edit->line);
        member.value = keep_value(parser, value);
        member.may_be_token = owner == 0;
        parser->edits.items[parser->edits.count++] = member;
        if (member.may_be_token) {
            (void)ARRAY_PUSH(&parser->scratch, &parser->tokens,
                             (catalog_token){member.name, member.value, false});
        }
    }
}

static bool memory_held(const entry_parser *parser) {
    if (parser->memory->reserved > LIMIT_CATALOG_BYTES) {
        return FAIL(parser->error, THAW_ERROR_LIMIT, IN_FILE(parser->entry.file),
                    "with this file, the catalogs take more than the limit of %d MiB",
                    LIMIT_CATALOG_BYTES >> 20);
    }
    return (!parser->memory->failed && !parser->scratch.failed) || fail_memory(parser->error);
}

static bool start_element(void *context, const xml_element *element) {
    entry_parser *parser = context;
    if (element->depth == 0) {
        return text_equal_nocase(element->name, "Catalog") ||
               FAIL(parser->error, THAW_ERROR_FORMAT,
                    AT_LINE(parser->entry.file, xml_line(element->parser)),
                    "not a catalog: the root element is <%s>, not <Catalog>", element->name);
    }
    if (element->depth == 1) {
        parser->entry.id = parser->entry.parent = parser->entry.default_value = NULL;
        parser->edits.count = parser->tokens.count = 0;
        parser->in_entry = true;
    }
    size_t attribute_count = 0;
    while (element->attributes[2 * attribute_count]) {
        attribute_count++;
    }
    if (attribute_count > LIMIT_STRUCT_FIELDS) {
        return FAIL(
            parser->error, THAW_ERROR_LIMIT, AT_LINE(parser->entry.file, xml_line(element->parser)),
            "<%s> has more attributes than the limit of %d", element->name, LIMIT_STRUCT_FIELDS);
    }
    const uint32_t at = parser->edits.count;
    if (!ARRAY_RESERVE(&parser->scratch, &parser->edits, at + 1 + attribute_count)) {
        return fail_memory(parser->error);
    }
    parser->open[element->depth] = at;
    parser->edits.items[parser->edits.count++] =
        new_edit(parser, element->name, xml_line(element->parser));
    for (const char **pair = element->attributes; *pair; pair += 2) {
        add_attribute(parser, at, pair[0], pair[1]);
    }
    return memory_held(parser);
}

static void classify(entry_parser *parser, const catalog_edit *root) {
    catalog_entry *entry = &parser->entry;
    if (root->name != parser->last_class) {
        parser->last_class = root->name;
        parser->last_kind = catalog_kind_of_class(span_of(root->name));
    }
    const bool has_id = entry->id && *entry->id;
    const bool is_default = entry->default_value && strcmp(entry->default_value, "0") != 0;
    entry->kind = has_id || is_default ? parser->last_kind : NO_KIND;
    if (entry->kind != NO_KIND) {
        entry->type = has_id ? ENTRY_RECORD : ENTRY_CLASS_DEFAULT;
    } else if (has_id && root->value && text_equal_nocase(root->name, "const")) {
        entry->type = ENTRY_CONSTANT;
    } else {
        entry->type = root->name[0] == 'S' && !has_id ? ENTRY_STRUCT_DEFAULT : ENTRY_RECORD;
    }
}

static bool end_element(void *context, uint32_t depth) {
    entry_parser *parser = context;
    if (depth == 0) {
        return true;
    }
    const uint32_t at = parser->open[depth];
    parser->edits.items[at].descendants = parser->edits.count - at - 1;
    if (depth > 1) {
        return true;
    }
    parser->in_entry = false;
    classify(parser, parser->edits.items);
    catalog_entry entry = parser->entry;
    entry.root =
        arena_copy(parser->memory, parser->edits.items, parser->edits.count * sizeof(catalog_edit));
    entry.token_count = parser->tokens.count;
    if (entry.token_count > 0) {
        entry.tokens = arena_copy(parser->memory, parser->tokens.items,
                                  entry.token_count * sizeof(catalog_token));
    }
    return (ARRAY_PUSH(parser->memory, parser->out, entry) || fail_memory(parser->error)) &&
           memory_held(parser);
}

/* Takes `name="value"` off the text of a processing instruction, which XML leaves unparsed. */
static bool next_setting(span *rest, span *name, span *value) {
    if (!span_split(rest, '=', name)) {
        return false;
    }
    *rest = span_trim(*rest);
    if (rest->size < 2 || (rest->data[0] != '"' && rest->data[0] != '\'')) {
        return false;
    }
    const char *end = memchr(rest->data + 1, rest->data[0], rest->size - 1);
    if (!end) {
        return false;
    }
    *value = (span){rest->data + 1, (size_t)(end - rest->data) - 1};
    *rest = (span){end + 1, rest->size - value->size - 2};
    return true;
}

static bool add_token(void *context, xml_parser *xml, const char *target, const char *data) {
    (void)xml;
    entry_parser *parser = context;
    if (!parser->in_entry || !text_equal_nocase(target, "token")) {
        return true;
    }
    catalog_token token = {.declared = true};
    for (span rest = span_of(data), name, value; next_setting(&rest, &name, &value);) {
        if (span_equal_nocase(name, "id")) {
            token.name = arena_text_n(parser->memory, value.data, value.size);
        } else if (span_equal_nocase(name, "value")) {
            token.value = arena_text_n(parser->memory, value.data, value.size);
        }
    }
    if (token.name && !ARRAY_PUSH(&parser->scratch, &parser->tokens, token)) {
        return fail_memory(parser->error);
    }
    return memory_held(parser);
}

bool entries_parse(const loaded_file *file, const data_layer *layer, arena *memory, entry_list *out,
                   thaw_error *error) {
    static const xml_handlers handlers = {start_element, end_element, add_token};
    entry_parser parser = {
        .memory = memory,
        .out = out,
        .error = error,
        .entry = {.file = arena_text(memory, file->name), .layer = layer},
    };
    const bool parsed =
        memory_held(&parser) && xml_parse(file->name, file->contents, &handlers, &parser, error);
    arena_free(&parser.scratch);
    return parsed;
}

static bool opens_class(const char *at) {
    return (at[0] == '<') & ((at[1] | 0x20) == 'c');
}

/* The next "<C" or "<c" before `end`, which may be read, or else `end`. */
static const char *find_class(const char *at, const char *end) {
    enum {
        BLOCK = 32
    };
    for (uint8_t found = 0; end - at >= BLOCK; at += BLOCK) {
#pragma GCC unroll 1 /* unrolled, it would not be vectorised */
        for (int i = 0; i < BLOCK; i++) {
            found |= opens_class(at + i);
        }
        if (found) {
            break;
        }
    }
    while (at < end && !opens_class(at)) {
        at++;
    }
    return at;
}

void entries_skim(bytes text, bool shares_constants, bool may_hold[CATALOG_KIND_COUNT]) {
    const char *at = (const char *)text.data;
    const char *end = at + text.size;
    bool holds_any = memchr(at, 0, MIN_OF(text.size, 4)) != NULL; /* UTF-16 cannot be searched */
    for (span last = {at, 0}; !holds_any && (at = find_class(at, end)) < end;) {
        at++;
        const span name = {at, strcspn(at, " \t\r\n/<>")};
        if (name.size == last.size && memcmp(name.data, last.data, name.size) == 0) {
            continue;
        }
        const int kind = catalog_kind_of_class(name);
        if (kind != NO_KIND) {
            may_hold[kind] = true;
            last = name;
        }
        holds_any = shares_constants && span_equal_nocase(name, "const");
    }
    for (int kind = 0; holds_any && kind < CATALOG_KIND_COUNT; kind++) {
        may_hold[kind] = true;
    }
}
