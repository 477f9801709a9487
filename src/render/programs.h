/* Shader programs, each compiled once for a source file and a set of definitions. */
#ifndef RENDER_PROGRAMS_H
#define RENDER_PROGRAMS_H

#include <epoxy/gl.h>

#include "base/table.h"

typedef enum shader_source {
    SHADER_MODEL,
    SHADER_PARTICLE,
    SHADER_TERRAIN,
    SHADER_OVERLAY,
    SHADER_SCREEN,
} shader_source;

/* A zeroed cache is empty. */
typedef struct program_cache {
    arena memory;
    text_table keys;
    ARRAY(GLuint) programs;
} program_cache;

/* `definitions` are lines of GLSL to put before the source. Gives 0 on failure. */
GLuint program_get(program_cache *cache, shader_source source, const char *definitions,
                   thaw_error *error);
void program_cache_free(program_cache *cache);

/* These set a uniform of the program in use, if it has one of that name. */
static inline void set_vec3(GLuint program, const char *name, const float *value) {
    glUniform3fv(glGetUniformLocation(program, name), 1, value);
}

static inline void set_float(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

static inline void set_matrix(GLuint program, const char *name, const float *value) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value);
}

/* OpenGL takes an offset into a buffer as a pointer. */
static inline const void *buffer_offset(size_t offset) {
    return (const void *)offset;
}

/* Feeds an input from the bound array buffer. Bytes arrive as 0 to 1. */
static inline void set_attribute(GLuint location, GLint count, GLenum type, size_t stride,
                                 size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                          buffer_offset(offset));
}

/* Of the bound texture, which has no mip levels. */
static inline void set_filter(GLint filter) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

/* Turns blending on, and leaves the framebuffer's own alpha alone. */
static inline void set_blend(GLenum source, GLenum destination) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(source, destination, GL_ZERO, GL_ONE);
}

#endif
