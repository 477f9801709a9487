/* Checks a skin against itself and against its model. */
#include "base/limits.h"
#include "m2/validate/checker.h"

enum {
    MOST_BATCH_TEXTURES = 4,
    SHADER_IS_LISTED = 0x8000, /* one of the client's own, not a place among the combiners */
};

/* The first weighted bone, if any, that lies outside the submesh's part of the bone lookup. */
static void check_palette(m2_checker *check, const m2_spot *spot, const m2_skin *skin,
                          const m2_submesh *submesh) {
    const uint32_t end = (uint32_t)submesh->vertex_start + submesh->vertex_count;
    for (uint32_t at = submesh->vertex_start; at < end && at < skin->bones.count; at++) {
        const uint16_t vertex = skin->vertices.items[at];
        for (int slot = 0; slot < 4 && vertex < check->root->vertices.count; slot++) {
            if (check->root->vertices.items[vertex].weights[slot] &&
                !m2_check_index(check, THAW_SEVERITY_WARNING,
                                ITEM(ITEM(spot, "bones", at), "bones", slot),
                                skin->bones.items[at].bones[slot],
                                (m2_target){"its submesh's bones", submesh->bone_count})) {
                return;
            }
        }
    }
}

static void check_submeshes(m2_checker *check, const m2_spot *skin_spot, const m2_skin *skin) {
    int64_t budget = (int64_t)skin->vertices.count * LIMIT_REGION_OVERLAP;
    for (uint32_t at = 0; at < skin->submeshes.count; at++) {
        const m2_submesh *submesh = &skin->submeshes.items[at];
        const m2_spot *spot = ITEM(skin_spot, "submeshes", at);
        m2_check_run(check, THAW_SEVERITY_ERROR, MEMBER(spot, "index_start"),
                     (uint32_t)submesh->index_start_high << 16 | submesh->index_start,
                     submesh->index_count, TARGET(skin, indices));
        m2_check_triangles(check, MEMBER(spot, "index_count"), submesh->index_count);
        m2_check_run(check, THAW_SEVERITY_ERROR, MEMBER(spot, "bone_lookup"), submesh->bone_lookup,
                     submesh->bone_count, TARGET(check->root, bone_lookup));
        if (submesh->center_bone) {
            m2_check_link(check, THAW_SEVERITY_WARNING, MEMBER(spot, "center_bone"),
                          (int16_t)submesh->center_bone, TARGET(check->root, bones));
        }
        budget -= submesh->vertex_count;
        if (m2_check_run(check, THAW_SEVERITY_ERROR, MEMBER(spot, "vertex_start"),
                         submesh->vertex_start, submesh->vertex_count, TARGET(skin, vertices)) &&
            budget >= 0) {
            check_palette(check, skin_spot, skin, submesh);
        }
    }
}

/* A stale entry of a lookup does no harm until a batch uses it. */
static void check_through(m2_checker *check, const m2_spot *spot, const int16_t *lookup,
                          uint32_t first, uint32_t count, m2_target entries, m2_target target) {
    if (!m2_check_run(check, THAW_SEVERITY_ERROR, spot, first, count, entries)) {
        return;
    }
    for (uint32_t at = first; at < first + count; at++) {
        if (lookup[at] != -1 && (uint16_t)lookup[at] >= target.count) {
            m2_fault(check, THAW_SEVERITY_ERROR, "bad-index", spot,
                     "leads through %s[%" PRIu32 "] to %s[%d], of %" PRIu32, entries.name, at,
                     target.name, lookup[at], target.count);
        }
    }
}

static void check_batch_textures(m2_checker *check, const m2_spot *spot, const m2_batch *batch) {
    const m2_root *root = check->root;
    const uint32_t count = batch->texture_count;
    check_through(check, MEMBER(spot, "texture_lookup"),
                  (const int16_t *)root->texture_lookup.items, batch->texture_lookup, count,
                  TARGET(root, texture_lookup), TARGET(root, textures));
    /* From Cataclysm the shader says where coordinates come from, and the lookup is empty. */
    if (check->model->version < M2_CATA && batch->uv_lookup != UINT16_MAX) {
        m2_check_run(check, THAW_SEVERITY_WARNING, MEMBER(spot, "uv_lookup"), batch->uv_lookup,
                     count, TARGET(root, uv_lookup));
    }
    /* Only a batch's first weight counts. */
    if (count && batch->weight_lookup != UINT16_MAX) {
        check_through(check, MEMBER(spot, "weight_lookup"),
                      (const int16_t *)root->weight_lookup.items, batch->weight_lookup, 1,
                      TARGET(root, weight_lookup), TARGET(root, weights));
    }
    /* Clients take a transform that is not there for none. */
    if (batch->uv_transform_lookup != UINT16_MAX) {
        m2_check_run(check, THAW_SEVERITY_WARNING, MEMBER(spot, "uv_transform_lookup"),
                     batch->uv_transform_lookup, count, TARGET(root, uv_transform_lookup));
    }
    if (root->flags & M2_FLAG_COMBINERS && check->model->version >= M2_TBC &&
        check->model->version < M2_CATA && !(batch->shader & SHADER_IS_LISTED)) {
        m2_check_run(check, THAW_SEVERITY_WARNING, MEMBER(spot, "shader"), batch->shader, count,
                     TARGET(root, combiners));
    }
}

static void check_batch(m2_checker *check, const m2_spot *spot, const m2_skin *skin,
                        const m2_batch *batch) {
    m2_check_index(check, THAW_SEVERITY_ERROR, MEMBER(spot, "submesh"), batch->submesh,
                   TARGET(skin, submeshes));
    m2_check_index(check, THAW_SEVERITY_ERROR, MEMBER(spot, "material"), batch->material,
                   TARGET(check->root, materials));
    m2_check_link(check, THAW_SEVERITY_ERROR, MEMBER(spot, "color"), batch->color,
                  TARGET(check->root, colors));
    if (batch->texture_count > MOST_BATCH_TEXTURES) {
        m2_fault(check, THAW_SEVERITY_ERROR, "bad-value", MEMBER(spot, "texture_count"),
                 "is %d, but a batch takes at most %d", batch->texture_count, MOST_BATCH_TEXTURES);
    } else {
        check_batch_textures(check, spot, batch);
    }
}

void m2_check_skin(m2_checker *check, const m2_spot *spot, const m2_skin *skin) {
    m2_check_indices(check, MEMBER(spot, "vertices"), skin->vertices.items, skin->vertices.count,
                     TARGET(check->root, vertices));
    m2_check_indices(check, MEMBER(spot, "indices"), skin->indices.items, skin->indices.count,
                     TARGET(skin, vertices));
    m2_check_triangles(check, MEMBER(spot, "indices"), skin->indices.count);
    m2_check_count(check,
                   skin->bones.count < skin->vertices.count ? THAW_SEVERITY_ERROR
                                                            : THAW_SEVERITY_WARNING,
                   MEMBER(spot, "bones"), skin->bones.count, TARGET(skin, vertices));
    check_submeshes(check, spot, skin);
    for (uint32_t at = 0; at < skin->batches.count; at++) {
        check_batch(check, ITEM(spot, "batches", at), skin, &skin->batches.items[at]);
    }
    for (uint32_t at = 0; at < skin->shadow_batches.count; at++) {
        m2_check_index(check, THAW_SEVERITY_ERROR,
                       MEMBER(ITEM(spot, "shadow_batches", at), "submesh"),
                       skin->shadow_batches.items[at].submesh, TARGET(skin, submeshes));
    }
}
