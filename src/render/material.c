#include "render/material.h"

#include <stdio.h>

#include "base/writer.h"

/* The names in these tables are those of functions in model.glsl. */
static const char *const channel_functions[] = {
    [SCENE_CHANNELS_RGB] = "rgb",
    [SCENE_CHANNELS_RGBA] = "rgba",
    [SCENE_CHANNELS_ALPHA] = "alpha",
    [SCENE_CHANNELS_RED] = "red",
    [SCENE_CHANNELS_GREEN] = "green",
    [SCENE_CHANNELS_BLUE] = "blue",
    [SCENE_CHANNELS_NORMAL_AG] = "normal_ag",
};

static const char *const mapping_functions[] = {
    [SCENE_MAPPING_UV] = "by_uv",
    [SCENE_MAPPING_SPHERE] = "by_sphere",
    [SCENE_MAPPING_CUBE] = "by_cube",
};

static const char *const combine_functions[] = {
    [SCENE_COMBINE_MULTIPLY] = "multiply",
    [SCENE_COMBINE_MULTIPLY_2X] = "multiply_twice",
    [SCENE_COMBINE_ADD] = "add",
    [SCENE_COMBINE_ADD_OPAQUE] = "add_opaque",
    [SCENE_COMBINE_MIX] = "cover",
    [SCENE_COMBINE_TEAM_EMISSIVE] = "add_team",
    [SCENE_COMBINE_TEAM_DIFFUSE] = "add_lit_team",
};

static const struct {
    const char *finish;
    GLenum source, destination;
} blends[] = {
    [SCENE_BLEND_OPAQUE] = {"solid", GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
    [SCENE_BLEND_ALPHA] = {"translucent", GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
    [SCENE_BLEND_ADD] = {"solid", GL_SRC_ALPHA, GL_ONE},
    [SCENE_BLEND_ALPHA_ADD] = {"translucent", GL_SRC_ALPHA, GL_ONE},
    [SCENE_BLEND_MULTIPLY] = {"darkening", GL_DST_COLOR, GL_ZERO},
    [SCENE_BLEND_MULTIPLY_2X] = {"modulating", GL_DST_COLOR, GL_SRC_COLOR},
};

/* In the order that they apply. A layer with no `use` goes by its own `combine`. */
typedef struct layer_step {
    scene_layer_role role;
    bool after_light;
    const char *use;
} layer_step;

static const layer_step steps[] = {
    {SCENE_LAYER_NORMAL, false, "bend"},
    {SCENE_LAYER_DIFFUSE, false, "diffuse"},
    {SCENE_LAYER_DECAL},
    {SCENE_LAYER_OCCLUSION, false, "occlude"},
    {SCENE_LAYER_GLOSS, false, "polish"},
    {SCENE_LAYER_ENVIRONMENT_MASK, false, "mask_environment"},
    {SCENE_LAYER_SPECULAR, true, "highlight"},
    {SCENE_LAYER_ENVIRONMENT, true},
    {SCENE_LAYER_EMISSIVE, true},
    {SCENE_LAYER_EMISSIVE_2, true},
    {SCENE_LAYER_ALPHA, true, "mask"},
    {SCENE_LAYER_ALPHA_2, true, "mask"},
};

/* A mask that fades out where the surface faces the eye gives a shape even without its texture. */
static bool is_rim(const material_layer *layer) {
    return role_is_mask(layer->role) && layer->source->fresnel.exponent != 0 &&
           layer->source->fresnel.facing == 0;
}

static bool has_layer(const material *surface, scene_layer_role role) {
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        if (surface->layers[i].role == role) {
            return true;
        }
    }
    return false;
}

/* Whether a layer can make a difference, given those before it. */
static bool is_needed(const material *surface, scene_layer_role role) {
    const scene_material *source = surface->source;
    switch (role) {
    case SCENE_LAYER_ALPHA:
    case SCENE_LAYER_ALPHA_2:
        return source->blend != SCENE_BLEND_OPAQUE || source->alpha_test > 0;
    case SCENE_LAYER_NORMAL:
    case SCENE_LAYER_OCCLUSION:
        return !source->unshaded;
    case SCENE_LAYER_GLOSS:
    case SCENE_LAYER_SPECULAR:
        return !source->unshaded && source->specular_scale > 0;
    case SCENE_LAYER_ENVIRONMENT: /* without its mask it would cover everything */
        return !source->layers[SCENE_LAYER_ENVIRONMENT_MASK] ||
               has_layer(surface, SCENE_LAYER_ENVIRONMENT_MASK);
    default:
        return true;
    }
}

static GLenum target_of(const scene_layer *layer) {
    return layer->mapping == SCENE_MAPPING_CUBE ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

bool material_init(material *out, const scene_material *source, texture_cache *textures,
                   const vfs *files, thaw_findings *findings, thaw_error *error) {
    *out = (material){.source = source};
    const bool blended = source->blend != SCENE_BLEND_OPAQUE;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        material_layer layer = {source->layers[steps[i].role], steps[i].role, &steps[i]};
        if (!layer.source || !is_needed(out, layer.role)) {
            continue;
        }
        const char *path = layer.source->texture;
        if (*path && !texture_get(textures, files, path, target_of(layer.source), &layer.texture,
                                  findings, error)) {
            return false;
        }
        if (layer.texture || !*path || is_rim(&layer)) {
            out->layers[out->layer_count++] = layer;
        } else if (role_is_mask(layer.role)) {
            out->lacks_shape |= blended;
        } else if (layer.role == SCENE_LAYER_DIFFUSE ||
                   (role_is_emissive(layer.role) && !source->layers[SCENE_LAYER_DIFFUSE])) {
            out->lacks_diffuse = true;
            out->lacks_shape |= blended;
        }
    }
    return true;
}

static const char *layer_use(const material *surface, const material_layer *layer) {
    if (layer->role == SCENE_LAYER_DIFFUSE && surface->source->team_color) {
        return "diffuse_over_team";
    }
    return layer->step->use ? layer->step->use : combine_functions[layer->source->combine];
}

static const char *layer_channels(const material_layer *layer) {
    return layer->texture ? channel_functions[layer->source->channels] : "white";
}

/* What scales the layer's contribution. */
static const char *layer_strength(const material_layer *layer) {
    if (layer->role == SCENE_LAYER_ENVIRONMENT) {
        return "reflected";
    }
    return role_is_emissive(layer->role) ? "glowing" : "whole";
}

static const char *base_color(const material *surface) {
    const scene_layer *const *layers = surface->source->layers;
    const bool only_glows = !layers[SCENE_LAYER_DIFFUSE] &&
                            (layers[SCENE_LAYER_EMISSIVE] || layers[SCENE_LAYER_EMISSIVE_2]);
    return surface->lacks_diffuse ? "stand_in" : only_glows ? "black" : "plain";
}

static bool is_lit_per_pixel(const material *surface) {
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        const material_layer *layer = &surface->layers[i];
        if (layer->source->mapping != SCENE_MAPPING_UV || layer->role == SCENE_LAYER_NORMAL ||
            layer->role == SCENE_LAYER_SPECULAR) {
            return true;
        }
    }
    return false;
}

bool material_is_simple(const material *surface) {
    const scene_material *source = surface->source;
    return source->blend == SCENE_BLEND_OPAQUE && !source->two_sided && !(source->alpha_test > 0) &&
           !is_lit_per_pixel(surface);
}

static void write_definitions(const material *surface, uint32_t influences, writer *out) {
    const scene_material *source = surface->source;
    write_format(out, "#define INFLUENCES %u\n#define LAYER_COUNT %u\n#define LAYERS(X)",
                 influences, surface->layer_count);
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        const material_layer *layer = &surface->layers[i];
        const scene_mapping mapping = layer->source->mapping;
        write_format(out, " X(%u, uv%u, %s, %s, %s, %s, %s, %s)", i, layer->source->uv_set,
                     layer->source->fresnel.exponent != 0 ? "fresnel" : "even",
                     mapping_functions[mapping], layer_channels(layer), layer_use(surface, layer),
                     layer_strength(layer), layer->step->after_light ? "true" : "false");
    }
    write_format(out, "\n#define PER_PIXEL %d\n#define TWO_SIDED %d", is_lit_per_pixel(surface),
                 source->two_sided);
    write_format(out, "\n#define BASE_COLOR %s\n#define FINISH %s\n", base_color(surface),
                 blends[source->blend].finish);
    write_format(out, "#define SHADED %d\n#define ALPHA_TEST %d\n",
                 !source->unshaded || surface->lacks_diffuse, source->alpha_test > 0);
    write_format(out, "#define VERTEX_COLOR %d\n#define VERTEX_ALPHA %d\n", source->vertex_color,
                 source->vertex_alpha);
}

GLuint material_program(const material *surface, uint32_t influences, const char *extra,
                        program_cache *programs, thaw_error *error) {
    writer out = {0};
    write_format(&out, "%s", extra);
    write_definitions(surface, influences, &out);
    char *definitions = writer_take_text(&out, error);
    const GLuint program =
        definitions ? program_get(programs, SHADER_MODEL, definitions, error) : 0;
    thaw_text_free(definitions);
    return program;
}

void material_bind(const material *surface, GLuint program, const texture_cache *textures,
                   bool fading) {
    const scene_material *source = surface->source;
    float fresnels[SCENE_LAYER_ROLES][3];
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        const scene_layer *layer = surface->layers[i].source;
        char name[sizeof "texture4294967295"];
        snprintf(name, sizeof name, "texture%u", i);
        glUniform1i(glGetUniformLocation(program, name), (GLint)i + 1);
        fresnels[i][0] = layer->fresnel.exponent;
        fresnels[i][1] = layer->fresnel.facing;
        fresnels[i][2] = layer->fresnel.grazing;
        glActiveTexture(GL_TEXTURE1 + i);
        glBindTexture(target_of(layer), surface->layers[i].texture);
        glBindSampler(i + 1, textures->samplers[layer->wrap_u][layer->wrap_v]);
    }
    glActiveTexture(GL_TEXTURE0);
    if (surface->layer_count > 0) {
        const GLsizei count = (GLsizei)surface->layer_count;
        glUniform3fv(glGetUniformLocation(program, "fresnels"), count, fresnels[0]);
    }
    set_float(program, "alpha_test", source->alpha_test);
    set_float(program, "shininess", source->shininess);
    set_float(program, "specular_scale", source->specular_scale);
    set_float(program, "emissive_scale", source->emissive_scale);

    (source->two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glDepthMask(source->blend == SCENE_BLEND_OPAQUE);
    if (fading || source->blend != SCENE_BLEND_OPAQUE) {
        set_blend(blends[source->blend].source, blends[source->blend].destination);
    } else {
        glDisable(GL_BLEND);
    }
}
