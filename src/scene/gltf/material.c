/* A layered material as one of glTF's, which is never metal. */
#include <math.h>

#include "scene/gltf/bake.h"

enum {
    WRAP_CLAMP = 33071,
    WRAP_REPEAT = 10497,
    FILTER_LINEAR = 9729,
    FILTER_TRILINEAR = 9987
};

/* Where a baked picture goes: in a texture or, if it is one colour, in a factor. */
typedef struct slot {
    const char *name, *texture, *factor;
    size_t factor_width;
} slot;

static const slot slots[] = {
    [BAKE_BASE] = {"color", "baseColorTexture", "baseColorFactor", 4},
    [BAKE_UNLIT] = {"color", "baseColorTexture", "baseColorFactor", 4},
    [BAKE_GLOW] = {"emissive", "emissiveTexture", "emissiveFactor", 3},
    [BAKE_NORMAL] = {"normal", "normalTexture"},
    [BAKE_SPECULAR] = {"specular", "specularColorTexture", "specularColorFactor", 3},
    [BAKE_OCCLUSION] = {"occlusion", "occlusionTexture"},
};

float gltf_linear(float srgb) {
    return srgb <= 0.04045f ? srgb / 12.92f : fminf(powf((srgb + 0.055f) / 1.055f, 2.4f), 1);
}

/* glTF scales, then turns, then moves. */
static void add_transform(exporter *self, json_t *reference, const uv_transform *transform) {
    const float *u = transform->rows[0], *v = transform->rows[1];
    const float angle = atan2f(-v[0], u[0]), cosine = cosf(angle), sine = sinf(angle);
    const float scale[2] = {u[0] * cosine - v[0] * sine, u[1] * sine + v[1] * cosine};
    const float offset[2] = {u[2], v[2]};
    if (angle != 0 || scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0) {
        gltf_extend(self, reference, "KHR_texture_transform",
                    json_pack("{so so so}", "offset", json_floats(offset, 2), "rotation",
                              json_float(angle), "scale", json_floats(scale, 2)));
    }
}

static json_t *add_texture(exporter *self, const baked *result, const char *use) {
    const scene_layer *lead = result->lead;
    const char *file = path_name(lead->texture);
    const char *name =
        arena_format(&self->memory, "%.*s_%s",
                     (int)(span_of(file).size - span_of(path_extension(file)).size), file, use);
    const uint32_t sampler = gltf_append_once(
        self, "samplers",
        json_pack("{si si si si}", "magFilter", FILTER_LINEAR, "minFilter", FILTER_TRILINEAR,
                  "wrapS", lead->wrap_u ? WRAP_REPEAT : WRAP_CLAMP, "wrapT",
                  lead->wrap_v ? WRAP_REPEAT : WRAP_CLAMP));
    const uint32_t texture =
        gltf_append_once(self, "textures",
                         json_pack("{si si}", "sampler", sampler, "source",
                                   gltf_add_image(self, name, &result->picture)));
    json_t *reference = json_pack("{si si}", "index", texture, "texCoord", lead->uv_set);
    add_transform(self, reference, &result->transform);
    return reference;
}

static bool fill_slot(exporter *self, json_t *object, const scene_material *source,
                      bake_kind kind) {
    const slot *to = &slots[kind];
    arena scratch = {0};
    baked result;
    const bool filled = gltf_ok(self) && bake_material(self, source, kind, &scratch, &result);
    if (filled && result.lead) {
        gltf_set(self, object, to->texture, add_texture(self, &result, to->name));
    }
    if (filled && to->factor) {
        const rgba pixel = result.lead ? (rgba){255, 255, 255, 255} : *result.picture.pixels;
        const float factor[4] = {gltf_linear(pixel.r / 255.0f), gltf_linear(pixel.g / 255.0f),
                                 gltf_linear(pixel.b / 255.0f), pixel.a / 255.0f};
        gltf_set(self, object, to->factor, json_floats(factor, to->factor_width));
    }
    arena_free(&scratch);
    return filled;
}

static void add_lit_slots(exporter *self, json_t *material, json_t *surface,
                          const scene_material *source) {
    fill_slot(self, surface, source, BAKE_BASE);
    fill_slot(self, material, source, BAKE_GLOW);
    fill_slot(self, material, source, BAKE_NORMAL);
    fill_slot(self, material, source, BAKE_OCCLUSION);
    json_t *specular = json_object();
    if (fill_slot(self, specular, source, BAKE_SPECULAR)) {
        gltf_extend(self, material, "KHR_materials_specular", json_incref(specular));
        /* The roughness whose highlight is as wide as that of the specular exponent. */
        gltf_set(self, surface, "roughnessFactor",
                 json_float(powf(2 / (fmaxf(source->shininess, 0) + 2), 0.25f)));
    }
    json_decref(specular);
    if (source->layers[SCENE_LAYER_GLOSS]) {
        gltf_leave_out(self, "gloss maps");
    }
}

/* So that whoever has the textures that were missing can tell where they go. */
static json_t *authored_textures(const scene_material *source) {
    json_t *paths = json_array();
    for (int role = 0; role < SCENE_LAYER_ROLES; role++) {
        if (source->layers[role] && *source->layers[role]->texture) {
            paths = json_add(paths, json_text(source->layers[role]->texture));
        }
    }
    return paths;
}

json_t *gltf_make_material(exporter *self, const scene_material *source) {
    json_t *material =
        json_pack("{so sb s{so}}", "name", json_text(source->name), "doubleSided",
                  source->two_sided, "extras", "textures", authored_textures(source));
    json_t *surface = json_pack("{si}", "metallicFactor", 0);
    const bool approximated =
        source->blend != SCENE_BLEND_OPAQUE && source->blend != SCENE_BLEND_ALPHA;
    if (source->unshaded || approximated) {
        fill_slot(self, surface, source, BAKE_UNLIT);
        gltf_extend(self, material, "KHR_materials_unlit", json_object());
    } else {
        add_lit_slots(self, material, surface, source);
    }
    gltf_set(self, material, "pbrMetallicRoughness", surface);
    if (source->blend != SCENE_BLEND_OPAQUE) {
        gltf_set(self, material, "alphaMode", json_string("BLEND"));
    } else if (source->alpha_test > 0) {
        gltf_set(self, material, "alphaMode", json_string("MASK"));
        gltf_set(self, material, "alphaCutoff", json_float(source->alpha_test));
    }
    if (approximated) {
        gltf_leave_out(self, "adding and multiplying blends, which alpha blending stands in for");
    }
    if (source->layers[SCENE_LAYER_ENVIRONMENT]) {
        gltf_leave_out(self, "reflections");
    }
    return material;
}

/* glTF cannot hide a mesh, so a hidden one is kept, wholly clear. */
json_t *gltf_fade_material(exporter *self, const json_t *material, float opacity) {
    json_t *faded = json_deep_copy(material);
    if (opacity < 1) {
        json_t *surface = json_object_get(faded, "pbrMetallicRoughness");
        json_t *alpha = json_array_get(json_object_get(surface, "baseColorFactor"), 3);
        json_real_set(alpha, json_real_value(alpha) * fmaxf(opacity, 0));
        json_object_del(faded, "alphaCutoff");
        gltf_set(self, faded, "alphaMode", json_string(opacity > 0 ? "BLEND" : "MASK"));
    }
    return faded;
}
