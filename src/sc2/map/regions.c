#include "sc2/map/regions.h"

#include <stdlib.h>

#include "base/findings.h"
#include "base/xml.h"
#include "sc2/map/numbers.h"

static const char *const kind_names[REGION_SHAPE_KINDS] = {"rect", "circle", "diamond"};

/* The child elements that each kind of shape needs. */
static const struct measure {
    region_shape_kind kind;
    const char *name;
    size_t offset, count;
} measures[] = {
    {REGION_RECT, "quad", offsetof(region_shape, quad), 4},
    {REGION_CIRCLE, "center", offsetof(region_shape, center), 2},
    {REGION_CIRCLE, "radius", offsetof(region_shape, radius), 1},
    {REGION_DIAMOND, "center", offsetof(region_shape, center), 2},
    {REGION_DIAMOND, "width", offsetof(region_shape, width), 1},
    {REGION_DIAMOND, "height", offsetof(region_shape, height), 1},
};

static fixed *measure_in(region_shape *shape, const struct measure *measure) {
    return (fixed *)shape + measure->offset / sizeof(fixed);
}

static span attribute_of(const xml_node *node, const char *name) {
    const char *text = node ? xml_attribute(node->attributes, name) : NULL;
    return span_of(text ? text : "");
}

static bool read_shape(const xml_node *node, const char *file, region_shape *out,
                       thaw_findings *findings) {
    const span type = span_trim(attribute_of(node, "type"));
    *out = (region_shape){.negative = xml_child(node, "negative") != NULL};
    while (out->kind < REGION_SHAPE_KINDS && !span_equal_nocase(type, kind_names[out->kind])) {
        out->kind++;
    }
    if (out->kind == REGION_SHAPE_KINDS) {
        report(findings, THAW_SEVERITY_WARNING, "bad-region-value", AT_LINE(file, node->line),
               "a shape of type \"%.*s\" is not known, and is left out", SPAN_ARGS(type));
        return false;
    }
    for (const struct measure *next = measures; next < measures + COUNT_OF(measures); next++) {
        if (next->kind != out->kind) {
            continue;
        }
        const span text = attribute_of(xml_child(node, next->name), "value");
        if (parse_numbers(text, measure_in(out, next), next->count) != next->count) {
            report(findings, THAW_SEVERITY_WARNING, "bad-region-value", AT_LINE(file, node->line),
                   "the %s \"%.*s\" cannot be read, so the shape is left out", next->name,
                   SPAN_ARGS(text));
            return false;
        }
    }
    return true;
}

/* False when memory runs out. */
static bool add_region(const xml_node *node, const char *file, arena *memory, map_regions *out,
                       thaw_findings *findings) {
    const xml_node *color = xml_child(node, "color");
    map_region region = {
        .line = node->line,
        .name = attribute_of(xml_child(node, "name"), "value").data,
        .color = color ? attribute_of(color, "value").data : NULL,
        .invisible = xml_child(node, "invisible") != NULL,
    };
    const span id = attribute_of(node, "id");
    if (!parse_whole(id, UINT32_MAX, &region.id)) {
        report(findings, THAW_SEVERITY_WARNING, "bad-region-value", AT_LINE(file, node->line),
               "the id \"%.*s\" cannot be read, and is taken as 0", SPAN_ARGS(id));
    }
    for (const xml_node *next = xml_child(node, "shape"); next; next = xml_next(next)) {
        region_shape shape;
        if (read_shape(next, file, &shape, findings) &&
            !ARRAY_PUSH(memory, &region.shapes, shape)) {
            return false;
        }
    }
    return ARRAY_PUSH(memory, out, region);
}

bool regions_read(const loaded_file *file, arena *memory, map_regions *out, thaw_findings *findings,
                  thaw_error *error) {
    *out = (map_regions){0};
    const xml_node *root = xml_read_tree(file->name, file->contents, memory, error);
    if (!root) {
        return false;
    }
    if (!text_equal_nocase(root->name, "Regions")) {
        return FAIL(error, THAW_ERROR_FORMAT, AT_LINE(file->name, root->line),
                    "the root element is <%s>, not <Regions>", root->name);
    }
    for (const xml_node *next = xml_child(root, "region"); next; next = xml_next(next)) {
        if (!add_region(next, file->name, memory, out, findings)) {
            return fail_memory(error);
        }
    }
    return true;
}

static json_t *shape_to_json(region_shape shape) {
    json_t *json = json_pack("{ss sb}", "type", kind_names[shape.kind], "negative", shape.negative);
    for (const struct measure *next = measures; next < measures + COUNT_OF(measures); next++) {
        if (next->kind == shape.kind) {
            const fixed *numbers = measure_in(&shape, next);
            json = json_put(json, next->name,
                            next->count == 1 ? json_fixed(*numbers)
                                             : json_fixed_list(numbers, next->count));
        }
    }
    return json;
}

json_t *regions_to_json(const map_regions *regions) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < regions->count; i++) {
        const map_region *region = &regions->items[i];
        json_t *shapes = json_array();
        for (uint32_t k = 0; k < region->shapes.count; k++) {
            shapes = json_add(shapes, shape_to_json(region->shapes.items[k]));
        }
        list = json_add(list, json_pack("{sI so sI so sb so}", "id", (json_int_t)region->id, "name",
                                        json_text(region->name), "line", (json_int_t)region->line,
                                        "color", json_text(region->color), "invisible",
                                        region->invisible, "shapes", shapes));
    }
    return json_pack("{so}", "regions", list);
}

static bool is_between(fixed value, fixed a, fixed b) {
    return value >= MIN_OF(a, b) && value <= MAX_OF(a, b);
}

/* Whether `diagonal` / sqrt(2), a distance along a diagonal, is within half of `side`. The first
 * test keeps the squares in range. */
static bool is_within_side(int64_t diagonal, int64_t side) {
    return llabs(diagonal) <= side && 2 * diagonal * diagonal <= side * side;
}

static bool shape_contains(const region_shape *shape, fixed2 point) {
    const int64_t x = (int64_t)point.x - shape->center[0];
    const int64_t y = (int64_t)point.y - shape->center[1];
    if (shape->kind == REGION_CIRCLE) {
        return MAX_OF(llabs(x), llabs(y)) <= shape->radius &&
               x * x + y * y <= fixed_square(shape->radius);
    }
    if (shape->kind == REGION_DIAMOND) {
        return is_within_side(x + y, shape->width) && is_within_side(y - x, shape->height);
    }
    return is_between(point.x, shape->quad[0], shape->quad[2]) &&
           is_between(point.y, shape->quad[1], shape->quad[3]);
}

bool region_contains(const map_region *region, fixed2 point) {
    bool inside = false;
    for (uint32_t i = 0; i < region->shapes.count; i++) {
        if (shape_contains(&region->shapes.items[i], point)) {
            if (region->shapes.items[i].negative) {
                return false;
            }
            inside = true;
        }
    }
    return inside;
}
