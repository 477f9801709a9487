#include "render/portrait.h"

#include <string.h>

#include "render/frame.h"

/* In radians. */
static const float field_of_view = 0.45F, camera_aside = 0.4F, camera_above = 0.25F;
static const float sun_aside = -0.5F, sun_above = 0.6F;
static const float bust_share = 0.55F; /* of the model's radius */

static vec3s direction(float turn, float rise) {
    return (vec3s){{cosf(turn) * cosf(rise), sinf(turn) * cosf(rise), sinf(rise)}};
}

/* The sphere to show. It is found in the still pose, so that the camera does not bob. */
static vec4s subject_of(const render_model *model) {
    const scene *source = model->source;
    vec3s box[2] = {source->bounds.min, source->bounds.max};
    const float radius = fmaxf(glms_aabb_radius(box), 0.01F);
    for (uint32_t i = 0; i < source->attachment_count; i++) {
        const scene_attachment *point = &source->attachments[i];
        if (!strcasecmp(point->name, "Ref_Head") || !strcasecmp(point->name, "Head")) {
            const mat4s bone = glms_mat4_mul(model->still.skin[point->bone],
                                             glms_mat4_inv(source->inverse_bind[point->bone]));
            return glms_vec4(glms_mat4_mulv3(bone, point->offset, 1), radius * bust_share);
        }
    }
    return glms_vec4(glms_aabb_center(box), radius * 0.85F);
}

static render_view view_of(const render_portrait *portrait) {
    const vec4s subject = subject_of(portrait->instance.model);
    const float forward = portrait->instance.model->source->forward;
    const float aspect = portrait->width / portrait->height;
    const float distance = subject.w / tanf(field_of_view / 2) / fminf(aspect, 1);
    const vec3s eye = glms_vec3_muladds(direction(forward + camera_aside, camera_above), distance,
                                        glms_vec3(subject));
    render_view view = {
        .width = (uint32_t)portrait->width,
        .height = (uint32_t)portrait->height,
        .view = glms_lookat(eye, glms_vec3(subject), GLMS_ZUP),
        .projection = glms_perspective(field_of_view, aspect, distance / 16, distance * 16),
        .light = render_daylight(),
    };
    view.light.toward_sun = direction(forward + sun_aside, sun_above);
    return view;
}

bool portrait_draw(renderer *drawer, const render_portrait *portrait, thaw_error *error) {
    const render_view outer = drawer->view, inner = view_of(portrait);
    const GLint left = (GLint)portrait->x;
    const GLint bottom = (GLint)outer.height - (GLint)portrait->y - (GLint)inner.height;
    render_instance sitter = portrait->instance;
    sitter.world = glms_mat4_identity();
    sitter.trail = NULL;
    sitter.occlusion = RENDER_OCCLUSION_NONE;
    frame_start_world(drawer, &inner);
    render_add_instance(drawer, &sitter);

    glViewport(left, bottom, (GLsizei)inner.width, (GLsizei)inner.height);
    glScissor(left, bottom, (GLsizei)inner.width, (GLsizei)inner.height);
    glEnable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    const bool drawn = instances_upload(drawer, error) &&
                       instances_draw(drawer, PASS_OPAQUE, error) &&
                       instances_draw(drawer, PASS_BLENDED, error) && particles_draw(drawer, error);
    glDisable(GL_SCISSOR_TEST);
    glViewport(0, 0, (GLsizei)outer.width, (GLsizei)outer.height);
    frame_start_world(drawer, &outer);
    return drawn;
}
