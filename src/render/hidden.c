#include "render/hidden.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/limits.h"

struct hidden_context {
    EGLDisplay display;
    EGLContext context;
};

static bool fail_egl(const char *action, thaw_error *error) {
    return FAIL(error, THAW_ERROR_UNSUPPORTED, NOWHERE,
                "cannot draw off screen: EGL did not %s (error 0x%x)", action,
                (unsigned)eglGetError());
}

static bool make_context(hidden_context *hidden, thaw_error *error) {
    if (!epoxy_has_egl() ||
        !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, NOWHERE,
                    "cannot draw off screen without Mesa's EGL (libegl-mesa0 on Debian)");
    }
    hidden->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(hidden->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return fail_egl("start", error);
    }
    const EGLint wanted[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 3},
        {EGL_CONTEXT_MINOR_VERSION, 3},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_NONE},
    };
    hidden->context = eglCreateContext(hidden->display, EGL_NO_CONFIG_KHR, NULL, wanted[0]);
    return (hidden->context &&
            eglMakeCurrent(hidden->display, EGL_NO_SURFACE, EGL_NO_SURFACE, hidden->context)) ||
           fail_egl("give an OpenGL 3.3 context", error);
}

static void attach(GLenum attachment, GLenum format, uint32_t width, uint32_t height) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, (GLsizei)width, (GLsizei)height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/* The context owns these objects, and frees them when it ends. */
static bool make_framebuffer(uint32_t width, uint32_t height, thaw_error *error) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           FAIL(error, THAW_ERROR_UNSUPPORTED, NOWHERE,
                "the graphics driver cannot draw %" PRIu32 " by %" PRIu32 " pixels", width, height);
}

hidden_context *hidden_context_open(uint32_t width, uint32_t height, thaw_error *error) {
    if (width == 0 || height == 0 || MAX_OF(width, height) > LIMIT_WINDOW_SIDE) {
        error_set(error, THAW_ERROR_LIMIT, NOWHERE,
                  "cannot draw %" PRIu32 " by %" PRIu32 " pixels: a side must be 1 to %d", width,
                  height, LIMIT_WINDOW_SIDE);
        return NULL;
    }
    hidden_context *hidden = calloc(1, sizeof *hidden);
    if (!hidden) {
        fail_memory(error);
    } else if (!make_context(hidden, error) || !make_framebuffer(width, height, error)) {
        hidden_context_free(hidden);
        return NULL;
    }
    return hidden;
}

/* The display stays: every context in the process shares it. */
void hidden_context_free(hidden_context *context) {
    if (context && context->context) {
        if (eglGetCurrentContext() == context->context) {
            eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(context->display, context->context);
    }
    free(context);
}
