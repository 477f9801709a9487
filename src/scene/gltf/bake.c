/* Colours are joined as the renderer joins them, in the textures' own gamma. */
#include "scene/gltf/bake.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "scene/gltf/texture.h"

typedef float color __attribute__((vector_size(16)));

static const color WHITE = {1, 1, 1, 1};
static const float STAND_IN_GREY = 0.7f;
/* A blended surface without its texture would be a solid card. */
static const float STAND_IN_OPACITY = 0.15f;
static const uv_transform UNMOVED = {{{1, 0, 0}, {0, 1, 0}}};

typedef struct ingredient {
    const scene_layer *layer;
    scene_layer_role role;
    image picture; /* no pixels for a solid colour */
    uv_transform transform;
    color gain, bias;
    bool aligned; /* pixel for pixel with the result */
} ingredient;

typedef struct recipe {
    const scene_material *material;
    bake_kind kind;
    ingredient items[SCENE_LAYER_ROLES];
    uint32_t count;
    color team, surface; /* before any layer; the surface's alpha is its opacity */
} recipe;

static bool only_adds_light(scene_combine combine) {
    return combine == SCENE_COMBINE_ADD || combine == SCENE_COMBINE_ADD_OPAQUE ||
           combine == SCENE_COMBINE_TEAM_EMISSIVE;
}

static bool takes_part(const scene_material *material, bake_kind kind, scene_layer_role role) {
    const bool has_opacity = material->blend != SCENE_BLEND_OPAQUE || material->alpha_test > 0;
    const bool shapes = role == SCENE_LAYER_DIFFUSE || role == SCENE_LAYER_DECAL ||
                        (role_is_mask(role) && has_opacity);
    switch (kind) {
    case BAKE_BASE:
        return shapes ||
               (role_is_emissive(role) && !only_adds_light(material->layers[role]->combine));
    case BAKE_GLOW:
        return role_is_emissive(role);
    case BAKE_UNLIT:
        return shapes || role_is_emissive(role);
    case BAKE_NORMAL:
        return role == SCENE_LAYER_NORMAL;
    case BAKE_SPECULAR:
        return role == SCENE_LAYER_SPECULAR;
    case BAKE_OCCLUSION:
        return role == SCENE_LAYER_OCCLUSION;
    }
    return false;
}

static ingredient prepare(exporter *self, const scene_layer *layer, scene_layer_role role) {
    const pose *still = &self->still;
    const vec4s tint = pose_value(still, &layer->color);
    const float multiply = pose_value(still, &layer->multiply).x;
    ingredient out = {layer, role, .transform = pose_uv_transform(still, layer)};
    out.gain = (color){tint.x, tint.y, tint.z, tint.w} * (layer->invert ? -multiply : multiply);
    out.bias = WHITE * (pose_value(still, &layer->add).x + (layer->invert ? multiply : 0));
    const float exponent = layer->fresnel.exponent;
    if (exponent > 0) {
        /* Its mean over the picture of a sphere. */
        const float share = 2 / ((exponent + 1) * (exponent + 2));
        const float fade = layer->fresnel.facing * (1 - share) + layer->fresnel.grazing * share;
        out.gain *= fade;
        out.bias *= fade;
        gltf_leave_out(self, "fading by the angle of view");
    }
    return out;
}

/* Finds the layer's texture, unless it cannot lie in one picture with `lead`. */
static bool fetch(exporter *self, ingredient *item, const scene_layer *lead) {
    const scene_layer *layer = item->layer;
    if (!*layer->texture) {
        return true;
    }
    if (layer->mapping != SCENE_MAPPING_UV) {
        gltf_leave_out(self, "reflections");
    } else if (lead && lead->uv_set != layer->uv_set) {
        gltf_leave_out(self, "layers on another UV set than the layer that they modify");
    } else {
        item->picture = gltf_read_texture(self, layer->texture);
    }
    return item->picture.pixels != NULL;
}

/* Returns the first layer that has a texture. */
static const scene_layer *gather(exporter *self, recipe *plan) {
    const scene_material *material = plan->material;
    const scene_layer *const *layers = material->layers, *lead = NULL;
    const bool only_glows = !layers[SCENE_LAYER_DIFFUSE] &&
                            (layers[SCENE_LAYER_EMISSIVE] || layers[SCENE_LAYER_EMISSIVE_2]);
    plan->surface = only_glows ? (color){0, 0, 0, 1} : WHITE;
    for (int role = 0; role < SCENE_LAYER_ROLES; role++) {
        if (!layers[role] || !takes_part(material, plan->kind, role)) {
            continue;
        }
        ingredient item = prepare(self, layers[role], role);
        if (fetch(self, &item, lead)) {
            plan->items[plan->count++] = item;
            lead = lead || !item.picture.pixels ? lead : item.layer;
            continue;
        }
        const bool gives_color =
            role == SCENE_LAYER_DIFFUSE || (only_glows && role_is_emissive(role));
        if (gives_color) {
            plan->surface = (color){STAND_IN_GREY, STAND_IN_GREY, STAND_IN_GREY, plan->surface[3]};
        }
        if ((gives_color || role_is_mask(role)) && material->blend != SCENE_BLEND_OPAQUE) {
            plan->surface[3] = STAND_IN_OPACITY;
        }
    }
    return lead;
}

static color from_pixel(rgba pixel) {
    return (color){pixel.r, pixel.g, pixel.b, pixel.a} * (1.0f / UINT8_MAX);
}

static rgba to_pixel(color value) {
    uint8_t out[4];
    for (int i = 0; i < 4; i++) {
        out[i] = channel_of(value[i]);
    }
    return (rgba){out[0], out[1], out[2], out[3]};
}

static color mix(color from, color to, float share) {
    return from + (to - from) * share;
}

/* Finds the two pixels around a coordinate, and returns the second one's share. */
static float locate(const float row[3], float u, float v, bool wraps, uint32_t side,
                    uint32_t out[2]) {
    const float coordinate = row[0] * u + row[1] * v + row[2];
    const float at = saturate(wraps ? coordinate - floorf(coordinate) : coordinate) * side + 0.5f;
    const uint32_t next = (uint32_t)at;
    out[0] = next > 0 ? next - 1 : wraps ? side - 1 : 0;
    out[1] = next < side ? next : wraps ? 0 : side - 1;
    return at - next;
}

static color sample(const ingredient *item, float u, float v) {
    const image *picture = &item->picture;
    uint32_t x[2], y[2];
    const float across =
        locate(item->transform.rows[0], u, v, item->layer->wrap_u, picture->width, x);
    const float down =
        locate(item->transform.rows[1], u, v, item->layer->wrap_v, picture->height, y);
    color rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = mix(from_pixel(*image_pixel(picture, x[0], y[i])),
                      from_pixel(*image_pixel(picture, x[1], y[i])), across);
    }
    return mix(rows[0], rows[1], down);
}

static color pick_channels(color texel, scene_channels channels) {
    switch (channels) {
    case SCENE_CHANNELS_RGB:
        return (color){texel[0], texel[1], texel[2], 1};
    case SCENE_CHANNELS_ALPHA:
        return WHITE * texel[3];
    case SCENE_CHANNELS_RED:
    case SCENE_CHANNELS_GREEN:
    case SCENE_CHANNELS_BLUE:
        return WHITE * texel[channels - SCENE_CHANNELS_RED];
    case SCENE_CHANNELS_NORMAL_AG:
        return (color){texel[3], texel[1], 0, 1};
    default:
        return texel;
    }
}

static color read_layer(const ingredient *item, const image *result, uint32_t x, uint32_t y) {
    if (!item->picture.pixels) {
        return WHITE;
    }
    return pick_channels(
        item->aligned ? from_pixel(*image_pixel(&item->picture, x, y))
                      : sample(item, (x + 0.5f) / result->width, (y + 0.5f) / result->height),
        item->layer->channels);
}

static void combine(const recipe *plan, const ingredient *item, color layer, color *surface,
                    color *glow) {
    const bool emits = role_is_emissive(item->role);
    const float scale = emits ? plan->material->emissive_scale : 1;
    color *lit_or_not = emits ? glow : surface;
    switch (item->layer->combine) {
    case SCENE_COMBINE_MULTIPLY_2X:
        layer *= 2;
        /* fall through */
    case SCENE_COMBINE_MULTIPLY:
        *surface *= layer;
        *glow *= layer;
        break;
    case SCENE_COMBINE_ADD:
        *lit_or_not += layer * layer[3] * scale;
        break;
    case SCENE_COMBINE_ADD_OPAQUE:
        *lit_or_not += layer * scale;
        break;
    case SCENE_COMBINE_MIX:
        *surface *= 1 - layer[3];
        *glow *= 1 - layer[3];
        *lit_or_not += layer * layer[3];
        break;
    case SCENE_COMBINE_TEAM_EMISSIVE:
        *lit_or_not += plan->team * layer[3] * scale;
        break;
    case SCENE_COMBINE_TEAM_DIFFUSE:
        *surface += plan->team * layer[3];
        break;
    }
}

/* glTF blends by alpha alone. Added light becomes its hue, as opaque as it is bright, and a
 * multiplying surface becomes black, as opaque as it is dark. */
static color as_alpha_blended(const scene_material *material, color value, float opacity) {
    if (material->blend != SCENE_BLEND_OPAQUE && opacity < material->alpha_test) {
        return (color){0};
    }
    const float mean = (value[0] + value[1] + value[2]) / 3;
    switch (material->blend) {
    case SCENE_BLEND_ADD:
    case SCENE_BLEND_ALPHA_ADD: {
        const float brightest = MAX_OF(MAX_OF(value[0], value[1]), value[2]);
        value = brightest > 0 ? value / MIN_OF(brightest, 1) : WHITE;
        value[3] = brightest * opacity;
        return value;
    }
    case SCENE_BLEND_MULTIPLY:
        return (color){0, 0, 0, (1 - mean) * opacity};
    case SCENE_BLEND_MULTIPLY_2X:
        return mean < 0.5f ? (color){0, 0, 0, (1 - 2 * mean) * opacity}
                           : (color){1, 1, 1, (mean - 0.5f) * opacity};
    default:
        value[3] = material->blend == SCENE_BLEND_OPAQUE && material->alpha_test == 0 ? 1 : opacity;
        return value;
    }
}

/* glTF's green points up the picture, against V. */
static color unpack_normal(color texel) {
    const float x = texel[0] * 2 - 1, y = 1 - texel[1] * 2;
    const float z = sqrtf(saturate(1 - x * x - y * y));
    return (color){x, y, z, 1} * 0.5f + 0.5f;
}

static color bake_pixel(const recipe *plan, const image *result, uint32_t x, uint32_t y) {
    const scene_material *material = plan->material;
    color surface = plan->surface, glow = {0};
    float opacity = 1;
    for (const ingredient *item = plan->items; item < plan->items + plan->count; item++) {
        const color texel = read_layer(item, result, x, y), layer = texel * item->gain + item->bias;
        if (plan->kind == BAKE_NORMAL) {
            return unpack_normal(texel);
        }
        if (plan->kind == BAKE_SPECULAR || plan->kind == BAKE_OCCLUSION) {
            return (color){layer[0], layer[1], layer[2], 1};
        }
        if (item->role == SCENE_LAYER_DIFFUSE) {
            surface *= material->team_color ? mix(plan->team, layer, saturate(layer[3])) : layer;
            opacity *= material->team_color ? 1 : layer[3];
        } else if (role_is_mask(item->role)) {
            opacity *= layer[3];
        } else {
            combine(plan, item, layer, &surface, &glow);
        }
    }
    if (plan->kind == BAKE_GLOW) {
        return (color){glow[0], glow[1], glow[2], 1};
    }
    const bool ignores_opacity =
        material->blend == SCENE_BLEND_ADD && opacity >= material->alpha_test;
    color out = as_alpha_blended(material, plan->kind == BAKE_UNLIT ? surface + glow : surface,
                                 ignores_opacity ? 1 : opacity);
    out[3] *= plan->surface[3];
    return out;
}

static bool same_transform(const uv_transform *a, const uv_transform *b) {
    bool same = true;
    for (int i = 0; i < 6; i++) {
        same &= a->rows[i / 3][i % 3] == b->rows[i / 3][i % 3];
    }
    return same;
}

/* Layers that move as one leave the moving to glTF. Others are moved here, over one tile. */
static uv_transform share_transform(recipe *plan) {
    const uv_transform *first = NULL;
    for (const ingredient *item = plan->items; item < plan->items + plan->count; item++) {
        if (item->picture.pixels) {
            first = first ? first : &item->transform;
            if (!same_transform(first, &item->transform)) {
                return UNMOVED;
            }
        }
    }
    const uv_transform shared = first ? *first : UNMOVED;
    const float(*rows)[3] = shared.rows;
    const float shear = rows[0][0] * rows[0][1] + rows[1][0] * rows[1][1];
    if (!(fabsf(shear) < 1e-4f) || !isfinite(rows[0][2] + rows[1][2])) {
        return UNMOVED;
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        plan->items[i].transform = UNMOVED;
    }
    return shared;
}

bool bake_material(exporter *self, const scene_material *material, bake_kind kind, arena *memory,
                   baked *out) {
    recipe plan = {material, kind, .team = from_pixel(self->desc->team_color)};
    out->lead = gather(self, &plan);
    if (plan.count == 0 && kind != BAKE_BASE && kind != BAKE_UNLIT) {
        return false;
    }
    out->transform = share_transform(&plan);
    uint32_t width = 1, height = 1;
    for (uint32_t i = 0; i < plan.count; i++) {
        width = MAX_OF(width, plan.items[i].picture.width);
        height = MAX_OF(height, plan.items[i].picture.height);
    }
    while (width * height > LIMIT_DECODED_PIXELS) { /* a wide picture with a tall one */
        *(width > height ? &width : &height) /= 2;
    }
    self->pixels_baked += (uint64_t)width * height;
    self->too_large |= self->pixels_baked > LIMIT_FILE_BYTES;
    if (self->too_large) {
        return false;
    }
    for (ingredient *item = plan.items; item < plan.items + plan.count; item++) {
        item->aligned = item->picture.width == width && item->picture.height == height &&
                        same_transform(&item->transform, &UNMOVED);
    }
    if (!image_new(&out->picture, width, height, memory, NULL)) {
        self->failed = true;
        return false;
    }
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            *image_pixel(&out->picture, x, y) = to_pixel(bake_pixel(&plan, &out->picture, x, y));
        }
    }
    return true;
}
