/* Models' textures, each uploaded once. */
#ifndef RENDER_TEXTURES_H
#define RENDER_TEXTURES_H

#include <epoxy/gl.h>

#include "base/table.h"
#include "vfs/vfs.h"

typedef struct texture_shelf {
    text_table paths;
    ARRAY(GLuint) textures;
} texture_shelf;

typedef struct texture_cache {
    arena memory;
    texture_shelf flat, cubes;
    GLuint samplers[2][2]; /* by whether U wraps, and whether V does */
    bool software;         /* the driver draws on the CPU */
} texture_cache;

void texture_cache_init(texture_cache *cache);
void texture_cache_free(texture_cache *cache);

/* Reports "missing-texture" if not. `files` may be NULL. */
bool texture_exists(const vfs *files, const char *path, thaw_findings *findings);

/* `target` is GL_TEXTURE_2D or GL_TEXTURE_CUBE_MAP. Sets `out` to 0 for a texture that is missing
 * or damaged, which is a finding the first time. */
bool texture_get(texture_cache *cache, const vfs *files, const char *path, GLenum target,
                 GLuint *out, thaw_findings *findings, thaw_error *error);

#endif
