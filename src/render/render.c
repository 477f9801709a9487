#include "render/render.h"

#include "base/file.h"
#include "render/frame.h"

enum {
    OPENGL_3_3 = 33
};

renderer *renderer_new(thaw_error *error) {
    const int version = epoxy_gl_version();
    if (version < OPENGL_3_3) {
        error_set(error, THAW_ERROR_UNSUPPORTED, NOWHERE,
                  "drawing needs OpenGL 3.3, but the graphics driver has %d.%d", version / 10,
                  version % 10);
        return NULL;
    }
    arena memory = {0};
    renderer *drawer = ARENA_NEW(&memory, renderer, 1);
    if (!drawer) {
        fail_memory(error);
        return NULL;
    }
    drawer->memory = memory;
    texture_cache_init(&drawer->textures);
    instances_init(&drawer->instances);
    particles_init(&drawer->particles);
    overlays_init(&drawer->overlays);
    screen_init(&drawer->screen);
    return drawer;
}

void renderer_free(renderer *drawer) {
    if (!drawer) {
        return;
    }
    for (uint32_t i = 0; i < drawer->models.count; i++) {
        model_free(drawer->models.items[i]);
    }
    screen_free(&drawer->screen);
    shadows_free(&drawer->shadows);
    overlays_free(&drawer->overlays);
    particles_free(&drawer->particles);
    instances_free(&drawer->instances);
    atlas_free(&drawer->atlas);
    texture_cache_free(&drawer->textures);
    program_cache_free(&drawer->programs);
    arena_free(&drawer->memory);
}

render_light render_daylight(void) {
    return (render_light){
        .toward_sun = glms_vec3_normalize((vec3s){{-0.62F, -0.36F, 0.70F}}),
        .sun = {{0.76F, 0.68F, 0.54F}},
        .sky = {{0.50F, 0.55F, 0.64F}},
        .ground = {{0.36F, 0.33F, 0.33F}},
    };
}

void frame_start_world(renderer *drawer, const render_view *view) {
    drawer->view = *view;
    drawer->to_clip = glms_mat4_mul(view->projection, view->view);
    drawer->eye = glms_vec3(glms_mat4_inv(view->view).col[3]);
    glms_frustum_planes(drawer->to_clip, drawer->frustum);
    drawer->lamps.count = 0;
    drawer->terrain = NULL;
    drawer->particles.quads.count = drawer->particles.vertices.count = 0;
    drawer->particles.looks.count = 0;
    drawer->floor.radius = 0;
    shadows_begin(&drawer->shadows, view->light.toward_sun);
    drawer->instances.texels.count = drawer->instances.draws.count = 0;
    drawer->instances.hiding.count = drawer->instances.showing.count = 0;
    drawer->overlays.decals.count = drawer->overlays.splats.count = 0;
}

void render_begin(renderer *drawer, const render_view *view) {
    frame_start_world(drawer, view);
    drawer->counts = (render_counts){0};
    drawer->memory.failed = false;
    atlas_make_room(&drawer->atlas);
    screen_begin(&drawer->screen);
}

static void clear(const render_view *view) {
    const vec4s color = color_to_vec4(view->background);
    glViewport(0, 0, (GLsizei)view->width, (GLsizei)view->height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL); /* a model's later batches may lie exactly on its earlier ones */
    glDepthMask(GL_TRUE);
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* Models that hide come first, so that a silhouette's depth is compared with theirs alone. Decals
 * come straight after the land, so that they never paint over a unit's feet. */
bool render_end(renderer *drawer, thaw_error *error) {
    render_terrain *terrain = drawer->terrain;
    if (!instances_upload(drawer, error) || !shadows_draw(drawer, error)) {
        return false;
    }
    clear(&drawer->view);
    if (!instances_draw(drawer, PASS_HIDING, error) || !instances_draw_silhouettes(drawer, error) ||
        !screen_draw_covers(drawer, error) || !overlays_draw_floor(drawer, error) ||
        (terrain && !terrain_draw_land(terrain, error)) ||
        !overlays_draw_on_ground(drawer, error) || !instances_draw(drawer, PASS_OPAQUE, error) ||
        (terrain && !terrain_draw_water(terrain, error)) ||
        !instances_draw(drawer, PASS_BLENDED, error) || !particles_draw(drawer, error) ||
        !screen_draw(drawer, error)) {
        return false;
    }
    const GLenum fault = glGetError();
    if (drawer->memory.failed || fault == GL_OUT_OF_MEMORY) {
        return fail_memory(error);
    }
    return fault == GL_NO_ERROR || FAIL(error, THAW_ERROR_UNSUPPORTED, NOWHERE,
                                        "the graphics driver reports error 0x%x", fault);
}

render_counts render_get_counts(const renderer *drawer) {
    return drawer->counts;
}

bool render_read_pixels(const renderer *drawer, arena *memory, image *out, thaw_error *error) {
    if (!image_new(out, drawer->view.width, drawer->view.height, memory, error)) {
        return false;
    }
    glReadPixels(0, 0, (GLsizei)out->width, (GLsizei)out->height, GL_RGBA, GL_UNSIGNED_BYTE,
                 out->pixels);
    for (uint32_t y = 0; y < out->height / 2; y++) { /* OpenGL's rows run upwards */
        rgba *upper = image_pixel(out, 0, y), *lower = image_pixel(out, 0, out->height - 1 - y);
        for (uint32_t x = 0; x < out->width; x++) {
            const rgba swapped = upper[x];
            upper[x] = lower[x];
            lower[x] = swapped;
        }
    }
    return true;
}

bool render_save_png(const renderer *drawer, const char *path, thaw_error *error) {
    arena scratch = {0};
    image picture;
    const bool saved = render_read_pixels(drawer, &scratch, &picture, error) &&
                       file_make_parents(path, error) && image_save_png(&picture, path, error);
    arena_free(&scratch);
    return saved;
}
