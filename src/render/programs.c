#include "render/programs.h"

#include "base/writer.h"
#include "shader_sources.h"

static const struct {
    const char *name, *text;
} sources[] = {
    [SHADER_MODEL] = {"model.glsl", model_glsl},
    [SHADER_PARTICLE] = {"particle.glsl", particle_glsl},
    [SHADER_TERRAIN] = {"terrain.glsl", terrain_glsl},
    [SHADER_OVERLAY] = {"overlay.glsl", overlay_glsl},
    [SHADER_SCREEN] = {"screen.glsl", screen_glsl},
};

static bool attach_stage(GLuint program, GLenum stage, shader_source source,
                         const char *definitions, thaw_error *error) {
    const char *const parts[] = {
        "#version 330 core\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                  : "#define VARYING in\n",
        definitions,
        "\n",
        sunlight_glsl,
        lamplight_glsl,
        "\n#line 1\n",
        sources[source].text,
    };
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    char log[400] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader); /* it lasts as long as the program */
    return compiled || FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(sources[source].name),
                            "the graphics driver cannot compile it: %s", log);
}

static bool build(GLuint program, shader_source source, const char *definitions,
                  thaw_error *error) {
    if (!attach_stage(program, GL_VERTEX_SHADER, source, definitions, error) ||
        !attach_stage(program, GL_FRAGMENT_SHADER, source, definitions, error)) {
        return false;
    }
    glLinkProgram(program);
    GLint linked = 0;
    char log[400] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(sources[source].name),
                          "the graphics driver cannot link it: %s", log);
}

GLuint program_get(program_cache *cache, shader_source source, const char *definitions,
                   thaw_error *error) {
    writer key = {0};
    write_format(&key, "%d%s", source, definitions);
    uint32_t number = NO_ENTRY;
    if (!key.failed && ARRAY_RESERVE(&cache->memory, &cache->programs, cache->programs.count + 1)) {
        number = table_add(&cache->keys, &cache->memory, (span){(const char *)key.data, key.size});
    }
    writer_free(&key);
    if (number == NO_ENTRY) {
        fail_memory(error);
        return 0;
    }
    if (number == cache->programs.count) {
        cache->programs.items[cache->programs.count++] = 0;
    }
    if (!cache->programs.items[number]) {
        const GLuint program = glCreateProgram();
        if (build(program, source, definitions, error)) {
            cache->programs.items[number] = program;
        } else {
            glDeleteProgram(program);
        }
    }
    return cache->programs.items[number];
}

void program_cache_free(program_cache *cache) {
    for (uint32_t i = 0; i < cache->programs.count; i++) {
        glDeleteProgram(cache->programs.items[i]);
    }
    arena_free(&cache->memory);
}
