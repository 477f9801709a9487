#include "render/textures.h"

#include <string.h>

#include "base/findings.h"
#include "image/image.h"

enum {
    /* On the CPU, larger levels cost time and memory, and rarely show. */
    SOFTWARE_TEXTURE_SIDE = 512
};

void texture_cache_init(texture_cache *cache) {
    const char *driver = (const char *)glGetString(GL_RENDERER);
    *cache = (texture_cache){.flat.paths.loose = true,
                             .cubes.paths.loose = true,
                             .software = driver && strstr(driver, "llvmpipe")};
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    for (int i = 0; i < 4; i++) {
        GLuint *sampler = &cache->samplers[i / 2][i % 2];
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, i / 2 ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, i % 2 ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                            cache->software ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    }
}

void texture_cache_free(texture_cache *cache) {
    glDeleteSamplers(2, cache->samplers[0]);
    glDeleteSamplers(2, cache->samplers[1]);
    glDeleteTextures((GLsizei)cache->flat.textures.count, cache->flat.textures.items);
    glDeleteTextures((GLsizei)cache->cubes.textures.count, cache->cubes.textures.items);
    arena_free(&cache->memory);
}

/* The format in which the driver takes the blocks as they are, or 0. A CPU would unpack them
 * again at every sample, and mip levels cannot be generated for them. */
static GLenum block_format(const texture_cache *cache, const image_levels *stored) {
    static const struct {
        GLenum format;
        const char *extension;
    } formats[] = {
        [IMAGE_BC1] = {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, "GL_EXT_texture_compression_s3tc"},
        [IMAGE_BC2] = {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, "GL_EXT_texture_compression_s3tc"},
        [IMAGE_BC3] = {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, "GL_EXT_texture_compression_s3tc"},
        [IMAGE_BC4] = {GL_COMPRESSED_RED_RGTC1},
        [IMAGE_BC5] = {GL_COMPRESSED_RG_RGTC2},
        [IMAGE_BC7] = {GL_COMPRESSED_RGBA_BPTC_UNORM, "GL_ARB_texture_compression_bptc"},
    };
    const char *extension = formats[stored->format].extension;
    const bool usable =
        !cache->software && stored->count > 1 && (!extension || epoxy_has_gl_extension(extension));
    return usable ? formats[stored->format].format : 0;
}

/* A picture that has no smaller level is shrunk. */
static bool decode_to_fit(const image_levels *stored, uint32_t level, uint32_t largest,
                          arena *scratch, image *out, thaw_error *error) {
    image whole;
    if (!image_decode_level(stored, level, scratch, &whole, error)) {
        return false;
    }
    *out = whole;
    return MAX_OF(whole.width, whole.height) <= largest ||
           image_resize(&whole, MIN_OF(whole.width, largest), MIN_OF(whole.height, largest),
                        scratch, out, error);
}

/* Sets `count` to the number of levels that it keeps. */
static bool upload_face(const texture_cache *cache, GLenum face, const image_levels *stored,
                        arena *scratch, GLint *count, thaw_error *error) {
    GLint largest = SOFTWARE_TEXTURE_SIDE;
    if (!cache->software) {
        glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    }
    uint32_t first = 0;
    while (first + 1 < stored->count &&
           MAX_OF(stored->width, stored->height) >> first > (uint32_t)largest) {
        first++;
    }
    const GLenum blocks = block_format(cache, stored);
    for (uint32_t level = first; level < stored->count; level++) {
        const GLsizei width = (GLsizei)image_level_side(stored->width, level);
        const GLsizei height = (GLsizei)image_level_side(stored->height, level);
        image decoded;
        if (blocks) {
            glCompressedTexImage2D(face, (GLint)(level - first), blocks, width, height, 0,
                                   (GLsizei)stored->levels[level].size, stored->levels[level].data);
        } else if (decode_to_fit(stored, level, (uint32_t)largest, scratch, &decoded, error)) {
            glTexImage2D(face, (GLint)(level - first), GL_RGBA8, (GLsizei)decoded.width,
                         (GLsizei)decoded.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, decoded.pixels);
        } else {
            return false;
        }
    }
    *count = (GLint)(stored->count - first);
    return true;
}

static bool upload(const texture_cache *cache, GLenum target, const loaded_file *file,
                   arena *scratch, thaw_error *error) {
    const bool is_cube = target == GL_TEXTURE_CUBE_MAP;
    image_levels faces[IMAGE_CUBE_FACES];
    if (!(is_cube ? image_read_cube : image_read_levels)(file->name, file->contents, scratch, faces,
                                                         error)) {
        return false;
    }
    GLint count = 0;
    for (GLenum i = 0; i < (is_cube ? IMAGE_CUBE_FACES : 1); i++) {
        const GLenum face = is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + i : target;
        if (!upload_face(cache, face, &faces[i], scratch, &count, error)) {
            return false;
        }
    }
    if (faces[0].count == 1) {
        glGenerateMipmap(target);
    } else {
        glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, count - 1);
    }
    return true;
}

bool texture_exists(const vfs *files, const char *path, thaw_findings *findings) {
    const bool found = files && vfs_has(files, path);
    if (!found) {
        report(findings, THAW_SEVERITY_WARNING, "missing-texture", IN_FILE(path),
               "the texture was not found");
    }
    return found;
}

static GLuint load(const texture_cache *cache, const vfs *files, const char *path, GLenum target,
                   thaw_findings *findings) {
    if (!texture_exists(files, path, findings)) {
        return 0;
    }
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);

    arena scratch = {0};
    thaw_error error;
    loaded_file file;
    if (!vfs_read(files, path, &scratch, &file, &error) ||
        !upload(cache, target, &file, &scratch, &error)) {
        report_error(findings, THAW_SEVERITY_WARNING, "bad-texture", &error);
        glDeleteTextures(1, &texture);
        texture = 0;
    }
    arena_free(&scratch);
    return texture;
}

bool texture_get(texture_cache *cache, const vfs *files, const char *path, GLenum target,
                 GLuint *out, thaw_findings *findings, thaw_error *error) {
    texture_shelf *shelf = target == GL_TEXTURE_CUBE_MAP ? &cache->cubes : &cache->flat;
    if (!ARRAY_RESERVE(&cache->memory, &shelf->textures, shelf->textures.count + 1)) {
        return fail_memory(error);
    }
    const uint32_t number = table_add(&shelf->paths, &cache->memory, span_of(path));
    if (number == NO_ENTRY) {
        return fail_memory(error);
    }
    if (number == shelf->textures.count) {
        shelf->textures.items[shelf->textures.count++] = load(cache, files, path, target, findings);
    }
    *out = shelf->textures.items[number];
    return true;
}
