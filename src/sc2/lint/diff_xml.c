/* XML as facts. A field is a path such as "CostResource[Minerals]", in which an attribute and a
 * child element with a `value` are the same thing, as they are in catalogs. */
#include "sc2/lint/diff_facts.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/writer.h"
#include "base/xml.h"
#include "sc2/catalog/classes.h"
#include "vfs/backend.h"

typedef struct open_element {
    fact_item *item;
    const char *path;
    bool said_something;
} open_element;

typedef struct flattening {
    facts *all;
    xml_dialect dialect;
    const char *file;
    open_element open[LIMIT_XML_DEPTH + 1];
    uint32_t depth; /* how many are open */
    writer text;
    thaw_error *error;
} flattening;

static const char *join(const flattening *work, const char *path, const char *name) {
    return *path ? arena_format(work->all->memory, "%s.%s", path, name) : name;
}

/* The first of several with one name keeps it, and the next are "name#2" and so on. */
static const char *number_repeats(const flattening *work, fact_item *item, const char *name) {
    arena *memory = work->all->memory;
    const uint32_t at = name ? table_add(&item->repeated, memory, span_of(name)) : NO_ENTRY;
    if (at < item->repeats.count) {
        return arena_format(memory, "%s#%u", name, ++item->repeats.items[at]);
    }
    return at != NO_ENTRY && ARRAY_PUSH(memory, &item->repeats, 1) ? name : NULL;
}

/* Names an element that has no id by all that its attributes say. */
static const char *describe(const flattening *work, const char *name, const char **attributes) {
    arena *memory = work->all->memory;
    text_list pairs = {0};
    for (; *attributes; attributes += 2) {
        (void)ARRAY_PUSH(memory, &pairs,
                         arena_format(memory, "%s=%s", attributes[0], attributes[1]));
    }
    if (memory->failed) {
        return NULL;
    }
    if (pairs.count) {
        qsort(pairs.items, pairs.count, sizeof *pairs.items, member_compare);
    }
    writer text = {0};
    write_text(&text, name);
    for (uint32_t i = 0; i < pairs.count; i++) {
        write_format(&text, " %s", pairs.items[i]);
    }
    name = text.failed ? NULL : arena_text_n(memory, (const char *)text.data, text.size);
    writer_free(&text);
    return name;
}

/* The item that a child of the root is. A catalog record may be given again, to add to it. */
static fact_item *open_item(const flattening *work, const xml_element *element, const char *id) {
    facts *all = work->all;
    const char *name = element->name;
    if (work->dialect == DIALECT_CATALOG) {
        const int kind = id ? catalog_kind_of_class(span_of(name)) : NO_KIND;
        const char *group = kind == NO_KIND ? name : catalog_kind_name(kind);
        fact_item *item =
            facts_item(all, id ? arena_format(all->memory, "%s %s", group, id) : name);
        facts_set(all, item, "class", span_of(name));
        return item;
    }
    if (work->dialect == DIALECT_OBJECTS && text_starts_nocase(name, "Object")) {
        name += strlen("Object");
    }
    name = id ? arena_format(all->memory, "%s %s", name, id)
              : describe(work, name, element->attributes);
    return facts_item(all, number_repeats(work, work->open[0].item, name));
}

/* The editor writes some defaults and leaves others out. */
static bool is_object_default(const char *name, const char *value) {
    static const char *const defaults[][2] = {
        {"Scale", "1,1,1"}, {"Rotation", "0"}, {"Pitch", "0"}, {"Roll", "0"}, {"Player", "0"}};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        if (text_equal_nocase(name, defaults[i][0])) {
            return facts_same_numbers(value, defaults[i][1]);
        }
    }
    return false;
}

/* The attribute that tells an element from its siblings, or NULL. */
static const char *find_key(const flattening *work, const xml_element *element) {
    const char *key = xml_attribute(element->attributes, "index");
    if (key || work->dialect == DIALECT_CATALOG) {
        return key;
    }
    key = xml_attribute(element->attributes, "i");
    return key || work->dialect != DIALECT_OBJECTS ? key : xml_attribute(element->attributes, "id");
}

static void take_attributes(const flattening *work, open_element *self, const char **attributes,
                            const char *key) {
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0], *value = attributes[1];
        if (value == key || (work->dialect == DIALECT_OBJECTS && is_object_default(name, value))) {
            continue;
        }
        const bool is_own_value = *self->path && text_equal_nocase(name, "value");
        facts_set(work->all, self->item, is_own_value ? self->path : join(work, self->path, name),
                  span_of(value));
        self->said_something = true;
    }
}

static span text_so_far(const flattening *work) {
    return work->text.size ? span_trim((span){(const char *)work->text.data, work->text.size})
                           : span_of("");
}

static bool start_element(void *context, const xml_element *element) {
    flattening *work = context;
    open_element *self = &work->open[element->depth];
    work->depth = element->depth + 1;
    const span before = element->depth ? text_so_far(work) : span_of("");
    if (before.size) {
        facts_set(work->all, self[-1].item,
                  number_repeats(work, self[-1].item, join(work, self[-1].path, "leading-text")),
                  before);
    }
    work->text.size = 0;
    const char *key = xml_attribute(element->attributes, "id");
    if (!element->depth) {
        *self = (open_element){facts_item(work->all, ""), ""};
        if (work->dialect == DIALECT_OBJECTS) {
            return self->item || fail_memory(work->error); /* its version is the editor's */
        }
        key = NULL;
    } else if (element->depth == 1 && (key || work->dialect != DIALECT_PLAIN)) {
        *self = (open_element){open_item(work, element, key), ""};
    } else {
        open_element *parent = self - 1;
        const char *path = join(work, parent->path, element->name);
        key = find_key(work, element);
        parent->said_something = true;
        *self = (open_element){parent->item,
                               key && path ? arena_format(work->all->memory, "%s[%s]", path, key)
                                           : number_repeats(work, parent->item, path)};
    }
    if (!self->item || !self->path) {
        return fail_memory(work->error);
    }
    if (strlen(self->path) > LIMIT_PATH_BYTES) {
        return FAIL(work->error, THAW_ERROR_LIMIT, AT_LINE(work->file, xml_line(element->parser)),
                    "a field's name is longer than the limit of %d bytes", LIMIT_PATH_BYTES);
    }
    if (work->all->memory->reserved > LIMIT_CATALOG_BYTES) {
        return FAIL(work->error, THAW_ERROR_LIMIT, AT_LINE(work->file, xml_line(element->parser)),
                    "comparing it takes more than the limit of %d MiB", LIMIT_CATALOG_BYTES >> 20);
    }
    take_attributes(work, self, element->attributes, key);
    return true;
}

static bool end_element(void *context, uint32_t depth) {
    flattening *work = context;
    const open_element *self = &work->open[depth];
    const span text = text_so_far(work);
    if (text.size || (!self->said_something && *self->path)) {
        const bool is_own_value = *self->path && !self->said_something;
        facts_set(work->all, self->item, is_own_value ? self->path : join(work, self->path, "text"),
                  text);
    }
    work->text.size = 0;
    work->depth = depth;
    return writer_ok(&work->text, work->error);
}

static bool take_text(void *context, span piece) {
    write_bytes(&((flattening *)context)->text, piece.data, piece.size);
    return true;
}

/* Catalogs declare their tokens this way. */
static bool take_instruction(void *context, xml_parser *parser, const char *target,
                             const char *data) {
    (void)parser;
    flattening *work = context;
    if (work->depth) {
        const open_element *self = &work->open[work->depth - 1];
        facts_set(work->all, self->item,
                  number_repeats(work, self->item, join(work, self->path, target)), span_of(data));
    }
    return true;
}

bool facts_from_xml(facts *all, const loaded_file *file, xml_dialect dialect, thaw_error *error) {
    static const xml_handlers handlers = {start_element, end_element, take_instruction, take_text};
    flattening work = {all, dialect, file->name, .error = error};
    all->has_numbers = true;
    facts_item(all, ""); /* the root's, also for a member that is absent */
    const bool ok =
        !file->contents.size || xml_parse(file->name, file->contents, &handlers, &work, error);
    writer_free(&work.text);
    return ok;
}
