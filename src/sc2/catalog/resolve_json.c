#include "sc2/catalog/resolve.h"

json_t *appearance_json(const appearance *look) {
    json_t *variations = json_array();
    for (uint32_t i = 0; i < look->variations.count; i++) {
        json_array_append_new(variations, json_text(look->variations.items[i]));
    }
    // clang-format off
    return json_pack("{so so so so so sb ss so so so so so so so so}",
                     "unit", json_text(look->id),
                     "actor", json_text(look->actor),
                     "model", json_text(look->model),
                     "path", json_text(look->path),
                     "variations", variations,
                     "guessed", look->guessed,
                     "role", role_name(look->role),
                     "footprint", json_text(look->footprint),
                     "radius", json_float(look->radius),
                     "selection_radius", json_float(look->selection_radius),
                     "scale", json_floats(look->scale, COUNT_OF(look->scale)),
                     "scale_min", json_floats(look->scale_min, COUNT_OF(look->scale_min)),
                     "scale_max", json_floats(look->scale_max, COUNT_OF(look->scale_max)),
                     "animation_speed", json_float(look->animation_speed),
                     "walk_speed", json_float(look->walk_speed));
    // clang-format on
}
