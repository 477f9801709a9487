/* Skins: how many there are, their sorting bounds, and what older clients can draw. */
#include <math.h>

#include "base/limits.h"
#include "m2/convert/conversion.h"

enum {
    MOST_OLD_SKINS = 4,
    MOST_SHADER_BONES = 75, /* what the vertex shaders of clients up to Wrath have room for */
};

/* The middle of the submesh's box, and the farthest vertex from there. */
static void find_sort_bounds(const m2_root *root, const m2_skin *skin, m2_submesh *submesh) {
    const uint32_t first = submesh->vertex_start;
    const uint32_t end = MIN_OF(first + submesh->vertex_count, skin->vertices.count);
    m2_vec3 low = {INFINITY, INFINITY, INFINITY};
    m2_vec3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = first; i < end; i++) {
        const m2_vec3 at = root->vertices.items[skin->vertices.items[i]].position;
        low = (m2_vec3){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
        high = (m2_vec3){fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)};
    }
    const m2_vec3 middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    submesh->sort_center = first < end ? middle : submesh->center;
    for (uint32_t i = first; i < end; i++) {
        const m2_vec3 at = root->vertices.items[skin->vertices.items[i]].position;
        const float reach = hypotf(hypotf(at.x - middle.x, at.y - middle.y), at.z - middle.z);
        submesh->sort_radius = fmaxf(submesh->sort_radius, reach);
    }
}

/* Such a submesh stays, empty, so that batches need no new numbers. */
static void drop_far_triangles(m2_conversion *job, m2_skin *skin) {
    uint32_t used = 0;
    bool dropped = false;
    for (uint32_t i = 0; i < skin->submeshes.count; i++) {
        m2_submesh *submesh = &skin->submeshes.items[i];
        if (submesh->index_start_high) {
            submesh->index_start_high = submesh->index_start = submesh->index_count = 0;
            dropped = true;
        }
        used = MAX_OF(used, (uint32_t)submesh->index_start + submesh->index_count);
    }
    if (dropped) {
        const char *reason = "before Cataclysm no submesh can start past index 65,535";
        m2_lose(job, "lost-triangles", "skins[].submeshes", reason);
        m2_lose(job, "lost-triangles", "skins[].indices", reason);
        skin->indices.count = MIN_OF(skin->indices.count, used);
    }
}

static bool fits_old_shaders(const m2_skin *skin) {
    for (uint32_t i = 0; i < skin->submeshes.count; i++) {
        if (skin->submeshes.items[i].bone_count > MOST_SHADER_BONES) {
            return false;
        }
    }
    return true;
}

/* Old clients' own first skins pass the limit too; they count on a later one that does not. */
static void fit_old_clients(m2_conversion *job) {
    m2_root *root = &job->model->root;
    if (root->skins.count > MOST_OLD_SKINS) {
        m2_lose(job, "lost-skins", "skins", "the target chooses among four skins at most");
        root->skins.count = MOST_OLD_SKINS;
    }
    bool one_fits = !root->skins.count;
    for (uint32_t i = 0; i < root->skins.count; i++) {
        drop_far_triangles(job, &root->skins.items[i]);
        one_fits = one_fits || fits_old_shaders(&root->skins.items[i]);
    }
    if (!one_fits) {
        m2_lose(job, "lost-skinning", "skins[].submeshes[].bone_count",
                "every skin has a submesh with more than the 75 bones of the target's shaders");
    }
}

void m2_convert_skins(m2_conversion *job) {
    m2_root *root = &job->model->root;
    if (job->to < job->from && job->to < M2_CATA) {
        fit_old_clients(job);
    }
    for (uint32_t i = 0; i < root->skins.count; i++) {
        const m2_skin *skin = &root->skins.items[i];
        int64_t left = (int64_t)skin->vertices.count * LIMIT_REGION_OVERLAP;
        for (uint32_t j = 0; j < skin->submeshes.count; j++) {
            m2_submesh *submesh = &skin->submeshes.items[j];
            left -= MIN_OF(submesh->vertex_count, skin->vertices.count);
            if (m2_rises_to(job, M2_TBC) && left < 0) {
                submesh->sort_center = submesh->center;
            } else if (m2_rises_to(job, M2_TBC)) {
                find_sort_bounds(root, skin, submesh);
            } else if (m2_falls_below(job, M2_TBC)) {
                M2_CLEAR(submesh->sort_center);
                submesh->sort_radius = 0;
            }
        }
    }
}
