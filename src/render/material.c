#include "render/material.h"

#include "base/writer.h"

/* The names in these tables are those of functions in model.glsl. */
static const char *const channel_functions[] = {
    [SCENE_CHANNELS_RGB] = "rgb",        [SCENE_CHANNELS_RGBA] = "rgba",
    [SCENE_CHANNELS_ALPHA] = "alpha",    [SCENE_CHANNELS_RED] = "red",
    [SCENE_CHANNELS_GREEN] = "green",    [SCENE_CHANNELS_BLUE] = "blue",
    [SCENE_CHANNELS_NORMAL_AG] = "rgba",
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

static const scene_layer_role drawn_roles[] = {
    SCENE_LAYER_DIFFUSE, SCENE_LAYER_EMISSIVE, SCENE_LAYER_EMISSIVE_2,
    SCENE_LAYER_ALPHA,   SCENE_LAYER_ALPHA_2,
};

static bool is_mask(scene_layer_role role) {
    return role == SCENE_LAYER_ALPHA || role == SCENE_LAYER_ALPHA_2;
}

bool material_init(material *out, const scene_material *source, texture_cache *textures,
                   const vfs *files, thaw_findings *findings, thaw_error *error) {
    *out = (material){.source = source};
    const bool blended = source->blend != SCENE_BLEND_OPAQUE;
    for (size_t i = 0; i < COUNT_OF(drawn_roles); i++) {
        material_layer layer = {source->layers[drawn_roles[i]], drawn_roles[i]};
        if (!layer.source || (is_mask(layer.role) && !blended && source->alpha_test == 0)) {
            continue;
        }
        const char *path = layer.source->texture;
        if (*path && layer.source->mapping == SCENE_MAPPING_UV &&
            !texture_get(textures, files, path, &layer.texture, findings, error)) {
            return false;
        }
        if (layer.texture || !*path) {
            out->layers[out->layer_count++] = layer;
        } else if (is_mask(layer.role)) {
            out->lacks_shape |= blended;
        } else if (layer.role == SCENE_LAYER_DIFFUSE || !source->layers[SCENE_LAYER_DIFFUSE]) {
            out->lacks_diffuse = true;
            out->lacks_shape |= blended;
        }
    }
    return true;
}

static const char *layer_use(const material *surface, const material_layer *layer) {
    if (layer->role == SCENE_LAYER_DIFFUSE) {
        return surface->source->team_color ? "diffuse_over_team" : "diffuse";
    }
    return is_mask(layer->role) ? "mask" : combine_functions[layer->source->combine];
}

static const char *base_color(const material *surface) {
    const scene_layer *const *layers = surface->source->layers;
    const bool only_glows = !layers[SCENE_LAYER_DIFFUSE] &&
                            (layers[SCENE_LAYER_EMISSIVE] || layers[SCENE_LAYER_EMISSIVE_2]);
    return surface->lacks_diffuse ? "stand_in" : only_glows ? "black" : "plain";
}

static void write_definitions(const material *surface, uint32_t influences, writer *out) {
    const scene_material *source = surface->source;
    write_format(out, "#define INFLUENCES %u\n#define LAYER_COUNT %u\n#define LAYERS(X)",
                 influences, surface->layer_count);
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        const material_layer *layer = &surface->layers[i];
        write_format(out, " X(%u, uv%u, %s, %s, %s)", i, layer->source->uv_set,
                     layer->source->fresnel.exponent != 0 ? "fresnel" : "even",
                     layer->texture ? channel_functions[layer->source->channels] : "white",
                     layer_use(surface, layer));
    }
    write_format(out, "\n#define BASE_COLOR %s\n#define FINISH %s\n", base_color(surface),
                 blends[source->blend].finish);
    write_format(out, "#define SHADED %d\n#define ALPHA_TEST %d\n",
                 !source->unshaded || surface->lacks_diffuse, source->alpha_test > 0);
    write_format(out, "#define VERTEX_COLOR %d\n#define VERTEX_ALPHA %d\n", source->vertex_color,
                 source->vertex_alpha);
}

GLuint material_program(const material *surface, uint32_t influences, program_cache *programs,
                        thaw_error *error) {
    writer out = {0};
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
    GLint units[SCENE_LAYER_ROLES];
    float fresnels[SCENE_LAYER_ROLES][3];
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        const scene_layer *layer = surface->layers[i].source;
        units[i] = (GLint)i + 1;
        fresnels[i][0] = layer->fresnel.exponent;
        fresnels[i][1] = layer->fresnel.facing;
        fresnels[i][2] = layer->fresnel.grazing;
        glActiveTexture(GL_TEXTURE1 + i);
        glBindTexture(GL_TEXTURE_2D, surface->layers[i].texture);
        glBindSampler(i + 1, textures->samplers[layer->wrap_u][layer->wrap_v]);
    }
    glActiveTexture(GL_TEXTURE0);
    if (surface->layer_count > 0) {
        const GLsizei count = (GLsizei)surface->layer_count;
        glUniform1iv(glGetUniformLocation(program, "textures"), count, units);
        glUniform3fv(glGetUniformLocation(program, "fresnels"), count, fresnels[0]);
    }
    set_float(program, "alpha_test", source->alpha_test);
    set_float(program, "emissive_scale", source->emissive_scale);

    (source->two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glDepthMask(source->blend == SCENE_BLEND_OPAQUE);
    if (fading || source->blend != SCENE_BLEND_OPAQUE) {
        set_blend(blends[source->blend].source, blends[source->blend].destination);
    } else {
        glDisable(GL_BLEND);
    }
}
