#include "render/shadows.h"

#include "render/frame.h"

enum {
    MAP_SIDE = 2048,
    SOFTWARE_MAP_SIDE = 1024,
    MAP_UNIT = 15, /* the last that every driver has, clear of a material's layers */
    SIZES_PER_DOUBLING = 4,
};

static const float lowest_sun = 0.25F;
/* Moving limbs stray outside the bounds that models claim. */
static const float caster_margin = 0.15F;

void shadows_begin(shadow_map *map, vec3s toward_sun) {
    map->to_sun = glms_look_anyup(glms_vec3_zero(), glms_vec3_negate(toward_sun));
    map->in_use = false;
    glms_aabb_invalidate(map->box);
}

void shadows_free(shadow_map *map) {
    glDeleteFramebuffers(1, &map->framebuffer);
    glDeleteTextures(1, &map->depths);
}

void shadows_widen(vec3s box[2], vec3s toward_sun) {
    const float length = (box[1].z - box[0].z) / fmaxf(toward_sun.z, lowest_sun);
    const vec3s reach = {{-toward_sun.x * length, -toward_sun.y * length, 0}};
    box[0] = glms_vec3_minv(box[0], glms_vec3_add(box[0], reach));
    box[1] = glms_vec3_maxv(box[1], glms_vec3_add(box[1], reach));
}

void shadows_cover(shadow_map *map, vec3s box[2], mat4s world) {
    vec3s turned[2];
    glms_aabb_transform(box, glms_mat4_mul(map->to_sun, world), turned);
    const float margin = glms_aabb_radius(turned) * caster_margin;
    if (isnormal(margin)) {
        map->box[0] = glms_vec3_minv(map->box[0], glms_vec3_subs(turned[0], margin));
        map->box[1] = glms_vec3_maxv(map->box[1], glms_vec3_adds(turned[1], margin));
        map->in_use = true;
    }
}

/* The map grows in steps and moves by whole texels, so that edges hold still as casters move. */
static void fit_to_casters(shadow_map *map, GLsizei texels) {
    const vec3s size = glms_vec3_sub(map->box[1], map->box[0]);
    const float steps = ceilf(log2f(fmaxf(size.x, size.y)) * SIZES_PER_DOUBLING);
    const float side = exp2f(steps / SIZES_PER_DOUBLING);
    map->texel_side = side / (float)texels;
    const float left = floorf(map->box[0].x / map->texel_side) * map->texel_side;
    const float bottom = floorf(map->box[0].y / map->texel_side) * map->texel_side;
    map->to_clip = glms_mat4_mul(
        glms_ortho(left, left + side, bottom, bottom + side, -map->box[1].z, -map->box[0].z),
        map->to_sun);
}

/* Leaves the texture on its unit for good. */
static void create(shadow_map *map, GLsizei texels) {
    glGenTextures(1, &map->depths);
    glActiveTexture(GL_TEXTURE0 + MAP_UNIT);
    glBindTexture(GL_TEXTURE_2D, map->depths);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, texels, texels, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
    glGenFramebuffers(1, &map->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, map->framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, map->depths, 0);
    glDrawBuffer(GL_NONE);
}

bool shadows_draw(renderer *drawer, thaw_error *error) {
    shadow_map *map = &drawer->shadows;
    if (!map->in_use) {
        return true;
    }
    const GLsizei texels = drawer->textures.software ? SOFTWARE_MAP_SIDE : MAP_SIDE;
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    if (!map->framebuffer) {
        create(map, texels);
    }
    fit_to_casters(map, texels);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, map->framebuffer);
    /* The rim stays clear, since whatever lies outside the map reads it. */
    glViewport(0, 0, texels, texels);
    glScissor(1, 1, texels - 2, texels - 2);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 4);
    const bool drawn = instances_draw_casters(drawer, error);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
    return drawn;
}

const char *shadows_definition(const renderer *drawer) {
    if (!drawer->shadows.in_use) {
        return "";
    }
    return drawer->textures.software ? "#define SHADOW_TAPS 1\n" : "#define SHADOW_TAPS 4\n";
}

void shadows_set_uniforms(const renderer *drawer, GLuint program, shadow_receiver receiver) {
    const render_light *light = &drawer->view.light;
    if (!drawer->shadows.in_use) {
        return;
    }
    const vec3s sky = glms_vec3_adds(light->sky, FLT_EPSILON);
    const vec3s lit = glms_vec3_muladds(light->sun, fmaxf(light->toward_sun.z, 0), sky);
    set_vec3(program, "level_shade", glms_vec3_div(sky, lit).raw);
    set_matrix(program, "to_shadow_clip", drawer->shadows.to_clip.raw[0]);
    set_float(program, "shadow_texel_side", drawer->shadows.texel_side);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), MAP_UNIT);
    glActiveTexture(GL_TEXTURE0 + MAP_UNIT);
    set_filter(drawer->textures.software && receiver == SHADOWS_ON_GROUND ? GL_NEAREST : GL_LINEAR);
    glActiveTexture(GL_TEXTURE0);
}
