#include "sc2/catalog/resolve.h"

static json_t *probabilities_json(const appearance *look) {
    json_t *array = json_array();
    for (int32_t i = 0; i < (int32_t)look->variations.count; i++) {
        array = json_add(array, json_integer(model_variation_of(&look->settings, i).probability));
    }
    return array;
}

json_t *appearance_json(const appearance *look) {
    json_t *object = json_object();
    object = json_put(object, "unit", json_text(look->id));
    object = json_put(object, "actor", json_text(look->actor));
    object = json_put(object, "model", json_text(look->model));
    object = json_put(object, "path", json_text(look->path));
    object = json_put(object, "variations", json_texts(&look->variations));
    object = json_put(object, "guessed", json_boolean(look->guessed));
    object = json_put(object, "probabilities", probabilities_json(look));
    object = json_put(object, "role", json_string(role_name(look->role)));
    object = json_put(object, "footprint", json_text(look->footprint));
    object = json_put(object, "unit_radius", json_float(look->radius));
    object = json_put(object, "actor_scale", json_floats(look->scale, COUNT_OF(look->scale)));
    if (json_object_update_missing_new(object, model_type_json(&look->settings)) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}
