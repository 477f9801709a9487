#include "sc2/lint/diff_members.h"

#include <string.h>

#include "sc2/catalog/document.h"
#include "sc2/map/objects.h"
#include "sc2/map/terrain.h"

/* NOLINTNEXTLINE(misc-no-recursion): as deep as our own field tables */
static void take_json(facts *all, fact_item *item, const char *path, json_t *value) {
    const char *key;
    json_t *inner;
    if (!path) {
        return;
    }
    if (json_is_object(value)) {
        json_object_foreach(value, key, inner) {
            if (strcmp(key, "offset") != 0) { /* it moves with the length of earlier text */
                take_json(all, item, *path ? arena_format(all->memory, "%s.%s", path, key) : key,
                          inner);
            }
        }
    } else if (json_is_object(json_array_get(value, 0))) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            inner = json_array_get(value, i);
            const json_t *id = json_object_get(inner, "id");
            take_json(all, item,
                      arena_format(all->memory, "%s[%lld]", path,
                                   id ? json_integer_value(id) : (json_int_t)i),
                      inner);
        }
    } else if (json_is_string(value) || json_is_null(value)) {
        facts_set(all, item, path, span_of(json_is_null(value) ? "" : json_string_value(value)));
    } else {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
        all->memory->failed |= !text;
        facts_set(all, item, path, span_of(text ? text : ""));
        thaw_text_free(text);
    }
}

static bool read_map_info(facts *all, const member_side *side, thaw_error *error) {
    map_info info;
    if (!side->file.name) {
        return true;
    }
    if (!map_info_read(&side->file, all->memory, &info, NULL, error)) {
        return false;
    }
    /* These tell of the save, not of the map. */
    info.editor_build = info.unknown_after_build = 0;
    memset(info.unknown_times, 0, sizeof info.unknown_times);
    /* One layout for all, so that the unknown fields of two versions line up. */
    const uint32_t version = info.version;
    info.version = MAP_INFO_VERSION;
    json_t *json = json_put(map_info_to_json(&info), "version", json_integer(version));
    if (!json) {
        return fail_memory(error);
    }
    take_json(all, facts_item(all, ""), "", json);
    json_decref(json);
    return true;
}

static bool read_header(facts *all, const member_side *side, thaw_error *error) {
    document read;
    if (!side->file.name) {
        return true;
    }
    if (!document_read(side->source, all->memory, &read, error)) {
        return false;
    }
    fact_item *item = facts_item(all, "");
    for (uint32_t i = 0; i < read.dependencies.count; i++) {
        facts_set(all, item, arena_format(all->memory, "dependencies[%u]", i),
                  span_of(read.dependencies.items[i]));
    }
    for (uint32_t i = 0; i < read.header.texts.count; i++) {
        const document_text *text = &read.header.texts.items[i];
        const uint8_t *reversed = text->locale;
        facts_set(all, item,
                  arena_format(all->memory, "%s[%c%c%c%c]", text->key, reversed[3], reversed[2],
                               reversed[1], reversed[0]),
                  span_of(text->text));
    }
    return true;
}

/* An area has no id, so its template and place are its name. */
static bool read_water(facts *all, const member_side *side, thaw_error *error) {
    map_water water = {0};
    if (side->file.name && !water_read(&side->file, all->memory, &water, error)) {
        return false;
    }
    for (uint32_t i = 0; i < water.areas.count; i++) {
        const water_area *area = &water.areas.items[i];
        facts_item(all, arena_format(all->memory, "%.*s from %g,%g to %g,%g", WATER_NAME_SIZE,
                                     area->name, area->left, area->bottom, area->right, area->top));
    }
    return true;
}

static bool read_strings(facts *all, const member_side *side, thaw_error *error) {
    line_reader lines;
    if (!side->file.name) {
        return true;
    }
    if (!lines_open(&lines, side->file.name, side->file.contents, error)) {
        return false;
    }
    for (span line; lines_next(&lines, &line);) {
        const char *equals = memchr(line.data, '=', line.size);
        if (equals) {
            const size_t key_size = (size_t)(equals - line.data);
            const span key = span_trim((span){line.data, key_size});
            facts_set(all, facts_item(all, arena_text_n(all->memory, key.data, key.size)), "text",
                      (span){equals + 1, line.size - key_size - 1});
        }
    }
    return true;
}

static bool read_plain_xml(facts *all, const member_side *side, thaw_error *error) {
    return facts_from_xml(all, &side->file, DIALECT_PLAIN, error);
}

static bool read_xml_set(facts *all, const member_side *side, thaw_error *error) {
    return facts_from_xml(all, &side->file, DIALECT_SET, error);
}

static bool read_objects(facts *all, const member_side *side, thaw_error *error) {
    return facts_from_xml(all, &side->file, DIALECT_OBJECTS, error);
}

static bool read_catalog(facts *all, const member_side *side, thaw_error *error) {
    return facts_from_xml(all, &side->file, DIALECT_CATALOG, error);
}

const member_kind member_kind_catalog = {"catalogs", read_catalog};

static bool starts_with_tag(bytes contents) {
    const char *text = (const char *)contents.data;
    return text[strspn(text, "\xEF\xBB\xBF \t\r\n")] == '<';
}

const member_kind *member_kind_of(const char *member, bytes contents) {
    static const struct {
        const char *member;
        member_kind kind;
    } named[] = {
        {MAP_INFO_MEMBER, {"identity", read_map_info}},
        {"DocumentHeader", {"identity", read_header}},
        {"DocumentInfo", {"identity", read_plain_xml}},
        {OBJECTS_MEMBER, {"objects", read_objects}},
        {"Regions", {"objects", read_plain_xml}},
        {TERRAIN_XML_MEMBER, {"terrain", read_plain_xml}},
        {WATER_MEMBER, {"terrain", read_water}},
        {"ComponentList.SC2Components", {"members", read_xml_set}},
        {"Preload.xml", {"members", read_xml_set}},
    };
    static const member_kind strings = {"strings", read_strings}, xml = {"members", read_plain_xml};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (text_equal_nocase(member, named[i].member)) {
            return &named[i].kind;
        }
    }
    if (text_contains_nocase(member, ".SC2Data/LocalizedData/") &&
        text_ends_nocase(member, ".txt")) {
        return &strings;
    }
    if (text_contains_nocase(member, ".SC2Data/GameData/") && text_ends_nocase(member, ".xml")) {
        return &member_kind_catalog;
    }
    return starts_with_tag(contents) ? &xml : NULL;
}
