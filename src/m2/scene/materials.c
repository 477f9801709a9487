/* A material for each batch, from its blend mode, textures, shader, colour and weight. */
#include "m2/scene/stager.h"

#include <inttypes.h>

enum material_flag {
    UNLIT = 0x1,
    TWO_SIDED = 0x4,
};

enum texture_flag {
    WRAPS_U = 0x1,
    WRAPS_V = 0x2,
};

enum shader_bit {
    SECOND_OPERATION = 0x7,
    SECOND_REFLECTS = 0x8,
    FIRST_REFLECTS = 0x80,
    SECOND_HAS_OWN_UVS = 0x4000,
    LISTED = 0x8000, /* the rest is then a number in listed_shaders */
};

enum {
    BLEND_ALPHA_KEY = 1
};

typedef enum coordinates {
    FIRST_UVS,
    SECOND_UVS,
    REFLECTED
} coordinates;

/* How a second texture joins the first. */
typedef struct joint {
    scene_combine combine;
    coordinates source;
    bool masked; /* only where the first one's alpha is low */
    bool fades;  /* its alpha multiplies the opacity */
} joint;

static const joint operations[SECOND_OPERATION + 1] = {
    {SCENE_COMBINE_MULTIPLY},
    {SCENE_COMBINE_MULTIPLY, .fades = true},
    {SCENE_COMBINE_MIX},
    {SCENE_COMBINE_ADD_OPAQUE},
    {SCENE_COMBINE_MULTIPLY_2X, .fades = true},
    {SCENE_COMBINE_MIX},
    {SCENE_COMBINE_MULTIPLY_2X},
    {SCENE_COMBINE_ADD_OPAQUE},
};

static const joint listed_shaders[] = {
    {SCENE_COMBINE_MULTIPLY_2X, REFLECTED, .masked = true},
    {SCENE_COMBINE_ADD, REFLECTED},
    {SCENE_COMBINE_ADD, REFLECTED, .masked = true},
    {SCENE_COMBINE_MULTIPLY_2X, REFLECTED, .masked = true},
    {SCENE_COMBINE_ADD, REFLECTED},
    {SCENE_COMBINE_ADD, FIRST_UVS},
    {SCENE_COMBINE_ADD, FIRST_UVS},
    {SCENE_COMBINE_ADD, REFLECTED, .masked = true},
    {SCENE_COMBINE_MIX, REFLECTED, .masked = true},
    {SCENE_COMBINE_MULTIPLY_2X, REFLECTED, .masked = true},
    {SCENE_COMBINE_ADD, FIRST_UVS},
    {SCENE_COMBINE_ADD_OPAQUE, REFLECTED, .masked = true},
    {SCENE_COMBINE_MULTIPLY, REFLECTED, .masked = true},
    {SCENE_COMBINE_ADD, REFLECTED},
    {SCENE_COMBINE_ADD, FIRST_UVS},
    {SCENE_COMBINE_ADD, SECOND_UVS},
    {SCENE_COMBINE_MULTIPLY, REFLECTED},
    {SCENE_COMBINE_MULTIPLY_2X, REFLECTED, .masked = true},
};

static const scene_blend blends[] = {
    SCENE_BLEND_OPAQUE,    SCENE_BLEND_OPAQUE,   SCENE_BLEND_ALPHA,       SCENE_BLEND_ADD,
    SCENE_BLEND_ALPHA_ADD, SCENE_BLEND_MULTIPLY, SCENE_BLEND_MULTIPLY_2X, SCENE_BLEND_ALPHA,
};

typedef struct dresser {
    stager *owner;
    const m2_root *root;
    const m2_batch *batch;
    uint32_t number;
    scene_material *material;
} dresser;

scene_material *stager_add_material(stager *self, const char *name, m2_material from) {
    const scene_blend blend =
        from.blend < COUNT_OF(blends) ? blends[from.blend] : SCENE_BLEND_ALPHA;
    scene_material *out = &self->materials[self->build.out->material_count++];
    *out = (scene_material){
        .name = name,
        .blend = blend,
        .alpha_test = from.blend == BLEND_ALPHA_KEY ? 0.5f : 0,
        .emissive_scale = 1,
        .two_sided = from.flags & TWO_SIDED,
        .unshaded = from.flags & UNLIT || blend >= SCENE_BLEND_MULTIPLY,
        .casts_shadow = true,
    };
    return out;
}

static scene_layer *white_layer(stager *self) {
    scene_layer *out = BUILDER_NEW(&self->build, scene_layer, 1);
    if (out) {
        *out = (scene_layer){
            .texture = "",
            .channels = SCENE_CHANNELS_RGBA,
            .color.rest = ONES,
            .multiply.rest.x = 1,
            .uv_scale.rest = ONES,
        };
    }
    return out;
}

scene_layer *stager_layer(stager *self, uint32_t texture) {
    scene_layer *out = white_layer(self);
    if (out) {
        out->texture = stager_texture(self, texture);
        out->wrap_u = self->root->textures.items[texture].flags & WRAPS_U;
        out->wrap_v = self->root->textures.items[texture].flags & WRAPS_V;
    }
    return out;
}

static bool check(const dresser *self, uint32_t index, uint32_t count, const char *member) {
    return stager_check(self->owner, index, count, "batches", self->number, member);
}

/* Real files' lookups are sometimes too short. */
static coordinates looked_up_coordinates(const dresser *self, uint32_t unit) {
    const uint32_t at = self->batch->uv_lookup + unit;
    const int set = at < self->root->uv_lookup.count ? self->root->uv_lookup.items[at] : (int)unit;
    return set == 0 ? FIRST_UVS : set == 1 ? SECOND_UVS : REFLECTED;
}

static bool shader_is_stored(const dresser *self) {
    return self->owner->model->version >= M2_CATA;
}

static coordinates first_coordinates(const dresser *self) {
    const uint16_t shader = self->batch->shader;
    if (shader & LISTED) {
        return FIRST_UVS;
    }
    if (!shader_is_stored(self)) {
        return looked_up_coordinates(self, 0);
    }
    const bool has_second_uvs = self->batch->texture_count == 1 && shader & SECOND_HAS_OWN_UVS;
    return shader & FIRST_REFLECTS ? REFLECTED : has_second_uvs ? SECOND_UVS : FIRST_UVS;
}

static bool find_joint(const dresser *self, joint *out) {
    const uint32_t shader = self->batch->shader;
    if (shader & LISTED) {
        const bool known = shader - LISTED < COUNT_OF(listed_shaders);
        *out = listed_shaders[known ? shader - LISTED : 0];
        return known;
    }
    if (shader_is_stored(self)) {
        *out = operations[shader & SECOND_OPERATION];
        out->source = shader & SECOND_REFLECTS      ? REFLECTED
                      : shader & SECOND_HAS_OWN_UVS ? SECOND_UVS
                                                    : FIRST_UVS;
        return true;
    }
    const m2_root *root = self->root;
    const bool combines = root->flags & M2_FLAG_COMBINERS && shader + 1 < root->combiners.count;
    *out = operations[combines ? root->combiners.items[shader + 1] & SECOND_OPERATION : 1];
    out->source = looked_up_coordinates(self, 1);
    return true;
}

static void move_layer(const dresser *self, uint32_t unit, scene_layer *out) {
    const m2_root *root = self->root;
    const uint32_t at = self->batch->uv_transform_lookup + unit;
    const int index =
        at < root->uv_transform_lookup.count ? root->uv_transform_lookup.items[at] : -1;
    if (index >= 0 &&
        check(self, (uint32_t)index, root->uv_transforms.count, "uv_transform_lookup")) {
        const m2_uv_transform *from = &root->uv_transforms.items[index];
        const vec4s zero = {0};
        out->uv_offset = stager_value(self->owner, &from->translation,
                                      (key_reading){KEY_VECTOR, {{-1, -1}}}, zero);
        out->uv_angle = stager_value(self->owner, &from->rotation, NUMBER(KEY_ANGLE, 1), zero);
        out->uv_scale =
            stager_value(self->owner, &from->scale, (key_reading){KEY_VECTOR, ONES}, ONES);
    }
}

/* White if it leads to no texture; NULL without memory. */
static scene_layer *unit_layer(const dresser *self, uint32_t unit, coordinates source) {
    const m2_root *root = self->root;
    const uint32_t at = self->batch->texture_lookup + unit;
    const bool found =
        unit < self->batch->texture_count &&
        check(self, at, root->texture_lookup.count, "texture_lookup") &&
        check(self, root->texture_lookup.items[at], root->textures.count, "texture_lookup");
    scene_layer *out = found ? stager_layer(self->owner, root->texture_lookup.items[at])
                             : white_layer(self->owner);
    if (out && source == REFLECTED) {
        out->mapping = SCENE_MAPPING_SPHERE;
    } else if (out) {
        out->uv_set = source == SECOND_UVS;
        move_layer(self, unit, out);
    }
    return out;
}

static scene_layer *add_alpha_of(const dresser *self, const scene_layer *source,
                                 scene_layer_role role) {
    scene_layer *out = BUILDER_NEW(&self->owner->build, scene_layer, 1);
    if (out) {
        *out = *source;
        out->channels = SCENE_CHANNELS_ALPHA;
        out->color = (scene_value){ONES};
        out->invert = role == SCENE_LAYER_ENVIRONMENT_MASK;
    }
    self->material->layers[role] = out;
    return out;
}

static bool is_solid(const scene_material *material) {
    return material->blend == SCENE_BLEND_OPAQUE && material->alpha_test == 0;
}

static bool add_second_texture(const dresser *self, const scene_layer *first) {
    joint how;
    const bool known = find_joint(self, &how);
    if (!known || self->batch->texture_count > 2) {
        BUILDER_NOT_SHOWN(&self->owner->build,
                          "shader 0x%X is not implemented in full; batches[%" PRIu32
                          "] shows %d of its %d textures",
                          self->batch->shader, self->number, known ? 2 : 1,
                          self->batch->texture_count);
    }
    if (!known) {
        return true;
    }
    scene_layer *second = unit_layer(self, 1, how.source);
    if (!second || !second->texture[0] || (how.masked && !first->texture[0])) {
        return second;
    }
    second->combine = how.combine;
    const bool adds = how.combine == SCENE_COMBINE_ADD || how.combine == SCENE_COMBINE_ADD_OPAQUE;
    self->material->layers[how.source == REFLECTED ? SCENE_LAYER_ENVIRONMENT
                           : adds                  ? SCENE_LAYER_EMISSIVE
                                                   : SCENE_LAYER_DECAL] = second;
    return (!how.masked || add_alpha_of(self, first, SCENE_LAYER_ENVIRONMENT_MASK)) &&
           (!how.fades || is_solid(self->material) ||
            add_alpha_of(self, second, SCENE_LAYER_ALPHA_2));
}

/* A weight of 0 hides any batch, and a blended one also fades by it. */
static bool add_weight(const dresser *self, scene_batch *out) {
    const m2_root *root = self->root;
    const uint32_t at = self->batch->weight_lookup;
    const uint32_t index =
        at < root->weight_lookup.count ? root->weight_lookup.items[at] : UINT16_MAX;
    if (index == UINT16_MAX || !check(self, index, root->weights.count, "weight_lookup")) {
        return true;
    }
    out->visible =
        stager_value(self->owner, &root->weights.items[index].weight, NUMBER(KEY_FIXED, 1), ONES);
    if (self->material->blend == SCENE_BLEND_OPAQUE ||
        (!out->visible.property && out->visible.rest.x == 1)) {
        return true;
    }
    scene_layer *fade = white_layer(self->owner);
    if (fade) {
        fade->multiply = out->visible;
    }
    self->material->layers[SCENE_LAYER_ALPHA] = fade;
    return fade;
}

static void add_color(const dresser *self, scene_layer *diffuse, scene_batch *out) {
    const int index = self->batch->color;
    if (index >= 0 && check(self, (uint32_t)index, self->root->colors.count, "color")) {
        const m2_color *from = &self->root->colors.items[index];
        const key_reading rgb = {KEY_VECTOR, {{1, 1, 1}}, {{0, 0, 0, 1}}};
        diffuse->color = stager_value(self->owner, &from->color, rgb, ONES);
        out->opacity = stager_value(self->owner, &from->alpha, NUMBER(KEY_FIXED, 1), ONES);
    }
    if (!diffuse->texture[0] && self->batch->texture_count) {
        const float opacity = self->material->blend == SCENE_BLEND_OPAQUE ? 1 : 0.3f;
        diffuse->color = (scene_value){{{0.7f, 0.7f, 0.7f, opacity}}};
    }
}

bool stager_dress_batch(stager *self, const m2_batch *from, uint32_t number, scene_batch *out) {
    const m2_root *root = self->root;
    dresser state = {self, root, from, number};
    const m2_material settings = check(&state, from->material, root->materials.count, "material")
                                     ? root->materials.items[from->material]
                                     : (m2_material){0};
    out->material = self->build.out->material_count;
    out->visible.rest.x = out->opacity.rest.x = 1;
    state.material =
        stager_add_material(self, builder_format(&self->build, "Batch%" PRIu32, number), settings);
    state.material->priority = (int32_t)from->priority;
    scene_layer *diffuse = unit_layer(&state, 0, first_coordinates(&state));
    if (!diffuse) {
        return false;
    }
    diffuse->channels = is_solid(state.material) ? SCENE_CHANNELS_RGB : SCENE_CHANNELS_RGBA;
    state.material->layers[SCENE_LAYER_DIFFUSE] = diffuse;
    add_color(&state, diffuse, out);
    return add_weight(&state, out) &&
           (from->texture_count < 2 || add_second_texture(&state, diffuse));
}
