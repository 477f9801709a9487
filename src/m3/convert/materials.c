/* Standard materials and their layers. */
#include "m3/convert/converter.h"

/* An unknown value reads as the table's first. */
#define TRANSLATE(table, value) (table)[(value) < COUNT_OF(table) ? (value) : 0]

static const scene_blend blends[] = {
    [M3_BLEND_OPAQUE] = SCENE_BLEND_OPAQUE,     [M3_BLEND_ALPHA] = SCENE_BLEND_ALPHA,
    [M3_BLEND_ADD] = SCENE_BLEND_ADD,           [M3_BLEND_ALPHA_ADD] = SCENE_BLEND_ALPHA_ADD,
    [M3_BLEND_MULTIPLY] = SCENE_BLEND_MULTIPLY, [M3_BLEND_MULTIPLY_2X] = SCENE_BLEND_MULTIPLY_2X,
};

static const scene_combine combines[] = {
    [M3_COMBINE_MULTIPLY] = SCENE_COMBINE_MULTIPLY,
    [M3_COMBINE_MULTIPLY_2X] = SCENE_COMBINE_MULTIPLY_2X,
    [M3_COMBINE_ADD] = SCENE_COMBINE_ADD,
    [M3_COMBINE_MIX] = SCENE_COMBINE_MIX,
    [M3_COMBINE_TEAM_EMISSIVE] = SCENE_COMBINE_TEAM_EMISSIVE,
    [M3_COMBINE_TEAM_DIFFUSE] = SCENE_COMBINE_TEAM_DIFFUSE,
    [M3_COMBINE_ADD_OPAQUE] = SCENE_COMBINE_ADD_OPAQUE,
};

static const struct {
    scene_channels of_texture;
    reading of_color;
} channels[] = {
    [M3_CHANNELS_RGB] = {SCENE_CHANNELS_RGB, {{0, 1, 2}, {1, 1, 1, 0}, {0, 0, 0, 1}}},
    [M3_CHANNELS_RGBA] = {SCENE_CHANNELS_RGBA, {{0, 1, 2, 3}, {1, 1, 1, 1}}},
    [M3_CHANNELS_ALPHA] = {SCENE_CHANNELS_ALPHA, {{3, 3, 3, 3}, {1, 1, 1, 1}}},
    [M3_CHANNELS_RED] = {SCENE_CHANNELS_RED, {{0, 0, 0, 0}, {1, 1, 1, 1}}},
    [M3_CHANNELS_GREEN] = {SCENE_CHANNELS_GREEN, {{1, 1, 1, 1}, {1, 1, 1, 1}}},
    [M3_CHANNELS_BLUE] = {SCENE_CHANNELS_BLUE, {{2, 2, 2, 2}, {1, 1, 1, 1}}},
};

static void convert_mapping(converter *self, const m3_layer *from, scene_layer *out) {
    switch (from->uv_source) {
    case M3_UV_SET_0:
    case M3_UV_FLIPBOOK: /* only particles have one */
        break;
    case M3_UV_SET_1:
        out->uv_set = 1;
        break;
    case M3_UV_SET_2:
    case M3_UV_SET_3:
        out->uv_set = from->uv_source - M3_UV_SET_2 + 2;
        break;
    case M3_UV_REFLECTED_CUBE:
    case M3_UV_CUBE:
        out->mapping = SCENE_MAPPING_CUBE;
        break;
    case M3_UV_REFLECTED_SPHERE:
    case M3_UV_SPHERE:
        out->mapping = SCENE_MAPPING_SPHERE;
        break;
    default:
        NOT_SHOWN(self, "projected textures are not implemented; %s takes the first UV set",
                  out->texture);
    }
    if (out->uv_set >= self->build.out->uv_set_count) {
        out->uv_set = 0;
    }
    out->flipbook = from->uv_source == M3_UV_FLIPBOOK;
    out->wrap_u = from->flags & M3_LAYER_WRAP_U;
    out->wrap_v = from->flags & M3_LAYER_WRAP_V;
    bind_value(self, &out->uv_offset, &from->uv_offset.link, M3_TRACK_VEC2, AS_STORED);
    bind_value(self, &out->uv_scale, &from->uv_scale.link, M3_TRACK_VEC2, AS_STORED);
    bind_value(self, &out->uv_angle, &from->uv_angles.link, M3_TRACK_VEC3, (reading){{2}, {1}});
}

/* The scene's one colour stands for the layer's solid colour and its strength. A track of either
 * drives it, with the other at rest. */
static void convert_color(converter *self, const m3_layer *from, scene_layer_role role,
                          scene_layer *out) {
    /* A diffuse or normal layer's alpha means something else, and old converters write zeros. */
    const bool fades = role != SCENE_LAYER_DIFFUSE && role != SCENE_LAYER_NORMAL &&
                       (from->strength.value != 0 || from->strength.neutral != 0);
    vec4s full = {{1, 1, 1, 1}};
    if (from->flags & M3_LAYER_SOLID) {
        reading how = TRANSLATE(channels, from->channels).of_color;
        full = convert_value(self, &from->color.value, 0, M3_TRACK_COLOR, &how);
        how.scale[3] *= fades ? from->strength.value : 1;
        how.bias[3] *= fades ? from->strength.value : 1;
        bind_value(self, &out->color, &from->color.link, M3_TRACK_COLOR, how);
    } else {
        out->color.rest = full;
    }
    if (fades) {
        bind_value(self, &out->color, &from->strength.link, M3_TRACK_FLOAT,
                   (reading){.scale[3] = full.w, .bias = {full.x, full.y, full.z}});
    }
}

static void convert_fresnel(converter *self, const m3_layer *from, scene_layer *out) {
    if (from->fresnel == M3_FRESNEL_EDGES || from->fresnel == M3_FRESNEL_MIDDLE) {
        const float least = convert_number(self, from->fresnel_least);
        const float most = convert_number(self, least + from->fresnel_range);
        out->fresnel.exponent = fmaxf(convert_number(self, from->fresnel_exponent), 0);
        out->fresnel.facing = from->fresnel == M3_FRESNEL_EDGES ? least : most;
        out->fresnel.grazing = from->fresnel == M3_FRESNEL_EDGES ? most : least;
    }
}

static bool add_layer(converter *self, const m3_layer_list *list, scene_layer_role role,
                      uint32_t combine, scene_material *material) {
    const m3_layer *from = list->items;
    if (list->count == 0 || !(from->flags & M3_LAYER_SOLID || m3_string(from->texture)[0])) {
        return true;
    }
    scene_layer *out = CONVERT_NEW(self, scene_layer, 1);
    if (!out) {
        return false;
    }
    out->texture = from->flags & M3_LAYER_SOLID ? "" : convert_text(self, from->texture);
    out->channels = role == SCENE_LAYER_NORMAL ? SCENE_CHANNELS_NORMAL_AG
                                               : TRANSLATE(channels, from->channels).of_texture;
    out->combine = TRANSLATE(combines, combine);
    out->invert = from->flags & M3_LAYER_INVERT;
    convert_mapping(self, from, out);
    convert_color(self, from, role, out);
    convert_fresnel(self, from, out);
    bind_value(self, &out->multiply, &from->multiply.link, M3_TRACK_FLOAT, AS_STORED);
    bind_value(self, &out->add, &from->add.link, M3_TRACK_FLOAT, AS_STORED);
    material->layers[role] = out;
    return true;
}

static bool add_layers(converter *self, const m3_standard_material *from, scene_material *out) {
    const struct {
        const m3_layer_list *list;
        uint32_t combine;
    } sources[SCENE_LAYER_ROLES] = {
        [SCENE_LAYER_DIFFUSE] = {&from->diffuse},
        [SCENE_LAYER_DECAL] = {&from->decal, from->decal_combine},
        [SCENE_LAYER_NORMAL] = {&from->normal},
        [SCENE_LAYER_SPECULAR] = {&from->specular},
        [SCENE_LAYER_GLOSS] = {&from->gloss},
        [SCENE_LAYER_EMISSIVE] = {&from->emissive, from->emissive_combine},
        [SCENE_LAYER_EMISSIVE_2] = {&from->emissive_2, from->emissive_2_combine},
        [SCENE_LAYER_ALPHA] = {&from->alpha},
        [SCENE_LAYER_ALPHA_2] = {&from->alpha_2},
        [SCENE_LAYER_ENVIRONMENT] = {&from->environment, from->decal_combine},
        [SCENE_LAYER_ENVIRONMENT_MASK] = {&from->environment_mask},
        [SCENE_LAYER_OCCLUSION] = {&from->occlusion},
    };
    for (int role = 0; role < SCENE_LAYER_ROLES; role++) {
        if (!add_layer(self, sources[role].list, role, sources[role].combine, out)) {
            return false;
        }
    }
    return true;
}

uint32_t convert_material(converter *self, uint32_t standard_index) {
    uint32_t *number = &self->standard_materials[standard_index];
    if (*number != SCENE_NONE) {
        return *number;
    }
    const m3_standard_material *from = &self->root->standard_materials.items[standard_index];
    scene_material *out = &self->materials[self->build.out->material_count];
    *out = (scene_material){
        .name = convert_text(self, from->name),
        .blend = TRANSLATE(blends, from->blend),
        .priority = from->priority,
        .alpha_test = (float)(from->alpha_test & UINT8_MAX) / UINT8_MAX,
        .shininess = convert_number(self, from->shininess),
        .specular_scale = convert_number(self, from->specular_scale),
        .emissive_scale = convert_number(self, from->emissive_scale),
        .two_sided = from->flags & M3_STANDARD_TWO_SIDED,
        .unshaded = from->flags & M3_STANDARD_UNSHADED,
        .casts_shadow = !(from->flags & M3_STANDARD_NO_SHADOW),
        .vertex_color =
            from->flags & M3_STANDARD_VERTEX_COLOR || from->needs & M3_NEEDS_VERTEX_COLOR,
        .vertex_alpha =
            from->flags & M3_STANDARD_VERTEX_ALPHA || from->needs & M3_NEEDS_VERTEX_ALPHA,
    };
    if (!add_layers(self, from, out)) {
        return SCENE_NONE;
    }
    const scene_layer *diffuse = out->layers[SCENE_LAYER_DIFFUSE];
    out->team_color = diffuse && diffuse->channels == SCENE_CHANNELS_RGBA;
    *number = self->build.out->material_count++;
    return *number;
}
