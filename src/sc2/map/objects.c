#include "sc2/map/objects.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/findings.h"
#include "base/limits.h"
#include "base/table.h"
#include "base/xml.h"
#include "sc2/map/map_info.h"
#include "sc2/map/numbers.h"

typedef struct objects_parser {
    arena *memory; /* NULL when only counting: the lists then have counts and no items */
    map_objects *objects;
    text_table types;
    map_object *current; /* the open object; NULL inside any other child of the root */
    uint32_t count;
    thaw_findings *findings;
    thaw_error *error;
} objects_parser;

static const struct {
    const char *name;
    object_flag flag;
} flag_names[] = {
    {"HeightAbsolute", OBJECT_HEIGHT_ABSOLUTE},
    {"ForcePlacement", OBJECT_FORCE_PLACEMENT},
    {"HeightOffset", OBJECT_HEIGHT_OFFSET},
    {"NoDoodadFootprint", OBJECT_NO_FOOTPRINT},
    {"UnitHidden", OBJECT_HIDDEN},
    {"UnitNoCreate", OBJECT_NO_CREATE},
    {"CameraHidden", OBJECT_CAMERA_HIDDEN},
};

typedef enum attribute {
    ATTRIBUTE_ID,
    ATTRIBUTE_POSITION,
    ATTRIBUTE_ROTATION,
    ATTRIBUTE_SCALE,
    ATTRIBUTE_TYPE,
    ATTRIBUTE_UNIT_TYPE,
    ATTRIBUTE_VARIATION,
    ATTRIBUTE_TINT,
    ATTRIBUTE_PLAYER,
    ATTRIBUTE_NAME,
    ATTRIBUTE_PITCH,
    ATTRIBUTE_ROLL,
    ATTRIBUTE_RESOURCES,
    ATTRIBUTE_OTHER,
} attribute;

static const char *const attribute_names[ATTRIBUTE_OTHER] = {
    "id",        "position", "rotation", "scale", "type", "unittype",  "variation",
    "tintcolor", "player",   "name",     "pitch", "roll", "resources",
};

static attribute attribute_named(const char *name) {
    const char initial = ascii_lower(name[0]);
    attribute which = 0;
    while (which < ATTRIBUTE_OTHER && !(attribute_names[which][0] == initial &&
                                        text_equal_nocase(attribute_names[which], name))) {
        which++;
    }
    return which;
}

static bool parse_position(span text, map_object *object) {
    fixed numbers[3] = {0};
    if (parse_numbers(text, numbers, 3) < 2) {
        return false;
    }
    object->x = numbers[0];
    object->y = numbers[1];
    object->z = numbers[2];
    return true;
}

static bool parse_scale(span text, map_object *object) {
    fixed numbers[3];
    const size_t count = parse_numbers(text, numbers, 3);
    if (count != 1 && count != 3) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        object->scale[i] = numbers[i % count];
    }
    return true;
}

/* "red,green,blue" or "NULL", and then perhaps an intensity. */
static bool parse_tint(span text, map_object *object) {
    fixed intensity = FIXED_ONE;
    span color = span_trim(text);
    const char *blank = memrchr(color.data, ' ', color.size);
    if (blank) {
        const span before = span_trim((span){color.data, (size_t)(blank - color.data)});
        const span after = {blank, (size_t)(color.data + color.size - blank)};
        if (before.data[before.size - 1] != ',' && span_to_fixed(after, &intensity)) {
            color = before;
        }
    }
    if (!span_equal_nocase(color, "NULL")) {
        fixed channels[3];
        if (parse_numbers(color, channels, 3) != 3) {
            return false;
        }
        for (size_t i = 0; i < 3; i++) {
            object->tint[i] = (uint8_t)CLAMP(fixed_floor(channels[i]), 0, UINT8_MAX);
        }
    }
    object->tint_intensity = intensity;
    object->flags |= OBJECT_TINTED;
    return true;
}

static bool parse_attribute(objects_parser *parser, attribute which, span text,
                            map_object *object) {
    uint32_t number = 0;
    switch (which) {
    case ATTRIBUTE_ID:
        return parse_whole(text, UINT32_MAX, &object->id);
    case ATTRIBUTE_POSITION:
        return parse_position(text, object);
    case ATTRIBUTE_ROTATION:
        return span_to_fixed(text, &object->rotation);
    case ATTRIBUTE_PITCH:
        return span_to_fixed(text, &object->pitch);
    case ATTRIBUTE_ROLL:
        return span_to_fixed(text, &object->roll);
    case ATTRIBUTE_SCALE:
        return parse_scale(text, object);
    case ATTRIBUTE_VARIATION:
        return parse_whole(text, UINT32_MAX, &object->variation);
    case ATTRIBUTE_TINT:
        return parse_tint(text, object);
    case ATTRIBUTE_TYPE:
    case ATTRIBUTE_UNIT_TYPE:
        object->type_number = table_add(&parser->types, parser->memory, span_trim(text));
        break;
    case ATTRIBUTE_NAME:
        object->name = arena_text(parser->memory, text.data);
        break;
    case ATTRIBUTE_PLAYER:
        if (!parse_whole(text, MAP_PLAYER_SLOTS - 1, &number)) {
            return false;
        }
        object->player = (uint8_t)number;
        break;
    case ATTRIBUTE_RESOURCES:
        if (!parse_whole(text, INT32_MAX, &number)) {
            return false;
        }
        object->resources = (int32_t)number;
        break;
    case ATTRIBUTE_OTHER:
        break;
    }
    return true;
}

/* Older maps spell "ObjectUnit" as "Unit". */
static map_object_list *list_for_element(map_objects *objects, const char *name) {
    const char *kind = name + (text_starts_nocase(name, "Object") ? strlen("Object") : 0);
    return text_equal_nocase(kind, "Doodad")   ? &objects->doodads
           : text_equal_nocase(kind, "Unit")   ? &objects->units
           : text_equal_nocase(kind, "Point")  ? &objects->points
           : text_equal_nocase(kind, "Camera") ? &objects->cameras
                                               : NULL;
}

static void report_bad_value(objects_parser *parser, uint32_t line, const char *name,
                             const char *text) {
    report(parser->findings, THAW_SEVERITY_WARNING, "bad-object-value",
           AT_LINE(parser->objects->file, line), "%s=\"%s\" cannot be read, and is ignored", name,
           text);
}

static bool add_view(objects_parser *parser, const char **attributes) {
    map_object *camera = parser->current;
    camera->view = ARENA_NEW(parser->memory, camera_setup, 1);
    if (!camera->view) {
        return fail_memory(parser->error);
    }
    const char *text = xml_attribute(attributes, "CameraTarget");
    fixed target[3];
    const bool has_target = text && parse_numbers(span_of(text), target, COUNT_OF(target)) >= 2;
    if (text && !has_target) {
        report_bad_value(parser, camera->line, "CameraTarget", text);
    }
    camera->view->target[0] = has_target ? target[0] : camera->x;
    camera->view->target[1] = has_target ? target[1] : camera->y;
    return true;
}

static bool add_camera_value(objects_parser *parser, const xml_element *element) {
    const char *name = xml_attribute(element->attributes, "Index");
    const char *text = xml_attribute(element->attributes, "Value");
    camera_value value;
    if (!name || !text || !span_to_fixed(span_of(text), &value.value)) {
        report_bad_value(parser, xml_line(element->parser), name ? name : element->name,
                         text ? text : "");
        return true;
    }
    value.name = arena_text(parser->memory, name);
    return (value.name && ARRAY_PUSH(parser->memory, &parser->current->view->values, value)) ||
           fail_memory(parser->error);
}

static bool add_object(objects_parser *parser, const xml_element *element, map_object_list *list) {
    map_object object = {
        .name = "",
        .line = xml_line(element->parser),
        .scale = {FIXED_ONE, FIXED_ONE, FIXED_ONE},
        .resources = -1,
        .tint = {UINT8_MAX, UINT8_MAX, UINT8_MAX},
        .tint_intensity = FIXED_ONE,
    };
    for (const char **pair = element->attributes; *pair; pair += 2) {
        if (!parse_attribute(parser, attribute_named(pair[0]), span_of(pair[1]), &object)) {
            report_bad_value(parser, object.line, pair[0], pair[1]);
        }
    }
    if (object.type_number == NO_ENTRY || !object.name ||
        !ARRAY_PUSH(parser->memory, list, object)) {
        return fail_memory(parser->error);
    }
    parser->current = &list->items[list->count - 1];
    parser->current->type = table_text(&parser->types, object.type_number);
    parser->objects->type_count = parser->types.entries.count;
    return list != &parser->objects->cameras || add_view(parser, element->attributes);
}

static bool start_object(objects_parser *parser, const xml_element *element) {
    map_object_list *list = list_for_element(parser->objects, element->name);
    parser->current = NULL;
    if (!list) {
        return true;
    }
    if (++parser->count > LIMIT_MAP_OBJECTS) {
        return FAIL(parser->error, THAW_ERROR_LIMIT,
                    AT_LINE(parser->objects->file, xml_line(element->parser)),
                    "more than %d placed objects", LIMIT_MAP_OBJECTS);
    }
    if (!parser->memory) {
        list->count++;
        return true;
    }
    return add_object(parser, element, list);
}

static void read_flag(map_object *object, const char **attributes) {
    const char *name = xml_attribute(attributes, "Index");
    const char *value = xml_attribute(attributes, "Value");
    for (size_t i = 0; name && value && i < COUNT_OF(flag_names); i++) {
        if (text_equal_nocase(name, flag_names[i].name)) {
            const uint32_t flag = flag_names[i].flag;
            const bool is_off = span_equal(span_trim(span_of(value)), "0");
            object->flags = is_off ? object->flags & ~flag : object->flags | flag;
            return;
        }
    }
}

static bool start_element(void *context, const xml_element *element) {
    objects_parser *parser = context;
    if (element->depth == 0 && !text_equal_nocase(element->name, "PlacedObjects")) {
        return FAIL(parser->error, THAW_ERROR_FORMAT,
                    AT_LINE(parser->objects->file, xml_line(element->parser)),
                    "the root element is <%s>, not <PlacedObjects>", element->name);
    }
    if (element->depth == 1) {
        return start_object(parser, element);
    }
    if (element->depth != 2 || !parser->current) {
        return true;
    }
    if (text_equal_nocase(element->name, "Flag")) {
        read_flag(parser->current, element->attributes);
    } else if (parser->current->view && text_equal_nocase(element->name, "CameraValue")) {
        return add_camera_value(parser, element);
    }
    return true;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool index_ids(map_object_list *list, arena *memory) {
    list->by_id = ARENA_NEW(memory, uint64_t, list->count);
    if (!list->by_id) {
        return false;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        list->by_id[i] = (uint64_t)list->items[i].id << 32 | i;
    }
    qsort(list->by_id, list->count, sizeof *list->by_id, compare_keys);
    return true;
}

const map_object *objects_find(const map_object_list *list, uint32_t id) {
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (list->by_id[middle] >> 32 < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < list->count && list->by_id[low] >> 32 == id
               ? &list->items[(uint32_t)list->by_id[low]]
               : NULL;
}

bool objects_read(const loaded_file *file, arena *memory, map_objects *out, thaw_findings *findings,
                  thaw_error *error) {
    *out = (map_objects){.file = arena_text(memory, file->name)};
    objects_parser parser = {
        .memory = memory, .objects = out, .findings = findings, .error = error};
    /* Number 0 is the type of an object that names none. */
    if (!out->file || table_add(&parser.types, memory, span_of("")) == NO_ENTRY) {
        return fail_memory(error);
    }
    return xml_parse(file->name, file->contents, &(xml_handlers){.start = start_element}, &parser,
                     error) &&
           ((index_ids(&out->units, memory) && index_ids(&out->points, memory) &&
             index_ids(&out->cameras, memory)) ||
            fail_memory(error));
}

bool objects_count(const loaded_file *file, object_counts *out, thaw_error *error) {
    map_objects objects = {.file = file->name};
    objects_parser parser = {.objects = &objects, .error = error};
    const bool ok = xml_parse(file->name, file->contents, &(xml_handlers){.start = start_element},
                              &parser, error);
    *out = objects_counts(&objects);
    return ok;
}

object_counts objects_counts(const map_objects *objects) {
    return (object_counts){objects->units.count, objects->doodads.count, objects->points.count,
                           objects->cameras.count};
}

static json_t *add_view_to_json(json_t *camera, const camera_setup *view) {
    json_t *values = json_object();
    for (uint32_t i = 0; i < view->values.count; i++) {
        const camera_value *value = &view->values.items[i];
        values = json_put(values, value->name, json_fixed(value->value));
    }
    camera = json_put(camera, "target", json_fixed_list(view->target, COUNT_OF(view->target)));
    return json_put(camera, "values", values);
}

static json_t *object_to_json(const map_object *object) {
    json_t *flags = json_array();
    for (size_t i = 0; i < COUNT_OF(flag_names); i++) {
        if (object->flags & flag_names[i].flag) {
            json_array_append_new(flags, json_string(flag_names[i].name));
        }
    }
    json_t *json = json_pack(
        "{sI so sI so so so sI si so}", "id", (json_int_t)object->id, "type",
        json_text(object->type), "line", (json_int_t)object->line, "position",
        json_fixed_list((fixed[]){object->x, object->y, object->z}, 3), "rotation",
        json_fixed(object->rotation), "scale", json_fixed_list(object->scale, 3), "variation",
        (json_int_t)object->variation, "player", object->player, "flags", flags);
    if (object->name[0]) {
        json_object_set_new(json, "name", json_text(object->name));
    }
    if (object->pitch || object->roll) {
        json_object_set_new(json, "pitch", json_fixed(object->pitch));
        json_object_set_new(json, "roll", json_fixed(object->roll));
    }
    if (object->resources >= 0) {
        json_object_set_new(json, "resources", json_integer(object->resources));
    }
    if (object->flags & OBJECT_TINTED) {
        json_object_set_new(json, "tint",
                            json_pack("[iiio]", object->tint[0], object->tint[1], object->tint[2],
                                      json_fixed(object->tint_intensity)));
    }
    return object->view ? add_view_to_json(json, object->view) : json;
}

static json_t *list_to_json(const map_object_list *list) {
    json_t *json = json_array();
    for (uint32_t i = 0; i < list->count; i++) {
        json_array_append_new(json, object_to_json(&list->items[i]));
    }
    return json;
}

json_t *objects_to_json(const map_objects *objects) {
    return json_pack("{so so so so}", "units", list_to_json(&objects->units), "doodads",
                     list_to_json(&objects->doodads), "points", list_to_json(&objects->points),
                     "cameras", list_to_json(&objects->cameras));
}
