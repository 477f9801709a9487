#include "render/occlusion.h"

#include <cglm/struct.h>

void occlusion_project(occlusion_list *boxes, mat4s to_clip) {
    for (uint32_t i = 0; i < boxes->count; i++) {
        vec3s *corners = boxes->items[i].corners;
        const vec3s world[2] = {corners[0], corners[1]};
        corners[0] = glms_vec3_broadcast(FLT_MAX);
        corners[1] = glms_vec3_broadcast(-FLT_MAX);
        for (int n = 0; n < 8; n++) {
            const vec4s clip = glms_mat4_mulv(
                to_clip, (vec4s){{world[n % 2].x, world[n / 2 % 2].y, world[n / 4].z, 1}});
            const vec3s spot = glms_vec3_divs(glms_vec3(clip), fmaxf(clip.w, FLT_EPSILON));
            corners[0] = glms_vec3_minv(corners[0], spot);
            corners[1] = glms_vec3_maxv(corners[1], spot);
        }
    }
}

bool occlusion_may_hide(const occlusion_list *hiding, const occlusion_box *box) {
    const vec3s low = box->corners[0], high = box->corners[1];
    for (uint32_t i = 0; i < hiding->count; i++) {
        const vec3s *other = hiding->items[i].corners;
        if (other[0].x < high.x && low.x < other[1].x && other[0].y < high.y &&
            low.y < other[1].y && other[0].z < high.z) {
            return true;
        }
    }
    return false;
}
