/* Placed objects: their types, their models and their positions. */
#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/lookup.h"
#include "sc2/catalog/resolve.h"
#include "sc2/lint/lint.h"

enum {
    DOODAD_OVERHANG = 4, /* cells past the map's edge from which scenery still reaches into it */
};

typedef struct object_kind {
    const char *name, *catalog_name, *unknown_code;
    bool (*resolve)(const catalog_decoder *decoder, const char *id, appearance *out);
} object_kind;

static const object_kind unit_kind = {"unit", "Unit", "unknown-unit-type", resolve_unit};
static const object_kind doodad_kind = {"doodad", "Actor", "unknown-doodad-type", resolve_doodad};

static void report_unresolved(linter *lint, const object_kind *kind, const appearance *look,
                              place where) {
    const check_fault fault = {THAW_SEVERITY_ERROR, "unresolved-model", where, look->id};
    if (!look->actor) {
        TALLY(lint->tally, fault, "the %s %s has no actor, and so no model", kind->name, look->id);
    } else {
        TALLY(lint->tally, fault, "the %s %s has no model: its actor %s leads to no file by \"%s\"",
              kind->name, look->id, look->actor, look->model ? look->model : "");
    }
}

static void lint_look(linter *lint, const object_kind *kind, const catalog *types,
                      const appearance *look, const map_object *object) {
    const place where = AT_LINE(lint->objects->file, object->line);
    const bool needs_model = look->guessed && look->role != ROLE_INVISIBLE;
    spelling near;
    if (lint->lacks_records && (!look->known || needs_model)) {
        tally_skip(lint->tally, TOPIC_TYPES, lint->records_gap, object->type);
    } else if (!look->known) {
        TALLY(lint->tally, FAULT(THAW_SEVERITY_ERROR, kind->unknown_code, where, object->type),
              "there is no %s type \"%s\"%s", kind->name, object->type,
              object->type_number < LIMIT_SUGGESTIONS ? catalog_id_hint(types, object->type, &near)
                                                      : "");
    } else if (needs_model) {
        report_unresolved(lint, kind, look, where);
    } else if (look->path && !look->guessed) {
        lint_file(lint, appearance_file(look, object->variation), where, object->type);
    }
}

static bool lint_types(linter *lint, const object_kind *kind, const map_object_list *list) {
    if (list->count == 0) {
        return true;
    }
    appearance *looks = ARENA_NEW(lint->memory, appearance, lint->objects->type_count);
    if (!looks) {
        return fail_memory(lint->error);
    }
    const catalog_decoder decoder = lint_decoder(lint);
    const catalog *types = catalog_load(lint->data, kind->catalog_name, lint->error);
    bool resolves = types != NULL;
    bool going = tally_survive(lint->tally, resolves);
    for (const map_object *object = list->items; going && object < list->items + list->count;
         object++) {
        appearance *look = &looks[object->type_number];
        if (resolves && !look->id) {
            resolves = kind->resolve(&decoder, object->type, look);
            going = tally_survive(lint->tally, resolves);
        }
        if (resolves) {
            lint_look(lint, kind, types, look, object);
        } else if (types && !catalog_find(types, object->type)) {
            lint_look(lint, kind, types, &(appearance){.known = false}, object);
        } else {
            tally_skip(lint->tally, TOPIC_TYPES, GAP_DAMAGE, object->type);
        }
    }
    return going;
}

static bool is_inside(const map_object *object, thaw_map_area area, int32_t margin) {
    return object->x >= fixed_from_int((int32_t)area.left - margin) &&
           object->x <= fixed_from_int((int32_t)area.right + margin) &&
           object->y >= fixed_from_int((int32_t)area.bottom - margin) &&
           object->y <= fixed_from_int((int32_t)area.top + margin);
}

static void report_outside(linter *lint, thaw_severity severity, const char *noun,
                           const map_object *object, const char *area_name, thaw_map_area area) {
    const place where = AT_LINE(lint->objects->file, object->line);
    const char *cause = arena_format(lint->memory, "%s %s", noun, area_name);
    TALLY(lint->tally, FAULT(severity, "object-out-of-bounds", where, cause),
          "the %s %s at %g,%g is outside the %s, %u,%u to %u,%u", noun, object->type,
          fixed_to_double(object->x), fixed_to_double(object->y), area_name, area.left, area.bottom,
          area.right, area.top);
}

/* Scenery belongs in the border around the playable area; units and players do not. */
static void lint_bounds(linter *lint, const char *noun, const map_object_list *list) {
    const bool are_units = list == &lint->objects->units;
    for (uint32_t i = 0; i < list->count; i++) {
        const map_object *object = &list->items[i];
        if (!lint->map) {
            tally_skip(lint->tally, TOPIC_BOUNDS, GAP_DAMAGE,
                       arena_format(lint->memory, "%s %u", noun, i));
            continue;
        }
        const thaw_map_area whole = {0, 0, thaw_map_width(lint->map), thaw_map_height(lint->map)};
        const thaw_map_area playable = thaw_map_playable(lint->map);
        const bool is_start =
            list == &lint->objects->points && text_equal_nocase(object->type, POINT_START_LOCATION);
        if (!is_inside(object, whole, list == &lint->objects->doodads ? DOODAD_OVERHANG : 0)) {
            report_outside(lint, THAW_SEVERITY_ERROR, noun, object, "map", whole);
        } else if ((are_units || is_start) && !is_inside(object, playable, 0)) {
            report_outside(lint, is_start ? lint->start_severity : THAW_SEVERITY_WARNING, noun,
                           object, "playable area", playable);
        }
    }
}

bool lint_objects(linter *lint) {
    const map_objects *objects = lint->objects;
    if (!objects) {
        return true;
    }
    lint_bounds(lint, "unit", &objects->units);
    lint_bounds(lint, "doodad", &objects->doodads);
    lint_bounds(lint, "point", &objects->points);
    return lint_types(lint, &unit_kind, &objects->units) &&
           lint_types(lint, &doodad_kind, &objects->doodads);
}
