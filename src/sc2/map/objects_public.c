/* A map's placed objects, as the public API gives them. */
#include <string.h>

#include "sc2/map/map.h"

static thaw_map_object describe(const map_object *object) {
    return (thaw_map_object){
        .type = object->type,
        .name = object->name,
        .id = object->id,
        .owner = object->player,
        .x = fixed_to_double(object->x),
        .y = fixed_to_double(object->y),
        .z = fixed_to_double(object->z),
        .rotation = fixed_to_double(object->rotation),
        .scale = {fixed_to_double(object->scale[0]), fixed_to_double(object->scale[1]),
                  fixed_to_double(object->scale[2])},
        .variation = object->variation,
        .resources = object->resources,
    };
}

bool thaw_map_objects(const thaw_map *map, thaw_object_kind kind, thaw_map_object *objects,
                      size_t capacity, size_t object_size, size_t *count, thaw_findings *findings,
                      thaw_error *error) {
    *count = 0;
    if ((unsigned)kind > THAW_OBJECT_CAMERA) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no kind of object %d",
                    (int)kind);
    }
    const map_objects *all = map_load_objects(map, findings, error);
    if (!all) {
        return false;
    }
    const map_object_list *const lists[] = {&all->units, &all->doodads, &all->points,
                                            &all->cameras};
    *count = lists[kind]->count;
    for (size_t i = 0; i < MIN_OF(capacity, *count); i++) {
        const thaw_map_object object = describe(&lists[kind]->items[i]);
        char *out = (char *)objects + i * object_size;
        memset(out, 0, object_size);
        memcpy(out, &object, MIN_OF(object_size, sizeof object));
    }
    return true;
}
