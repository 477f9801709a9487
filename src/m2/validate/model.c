/* m2_validate, and its checks of the root's lookups, surfaces, effects and companions. */
#include "base/limits.h"
#include "m2/validate/checker.h"

enum {
    LAST_BLEND = 6,
    LAST_CATA_BLEND = 7,
};

static void check_most(m2_checker *check, m2_target list, uint32_t most) {
    if (list.count > most) {
        m2_fault(check, THAW_SEVERITY_ERROR, "bad-count", MEMBER(NULL, list.name),
                 "has %" PRIu32 ", but the limit is %" PRIu32, list.count, most);
    }
}

static void check_text(m2_checker *check, const m2_spot *spot, const char *text, uint32_t count) {
    if (count && text[count - 1]) {
        m2_fault(check, THAW_SEVERITY_WARNING, "bad-text", spot, "does not end in a zero");
    }
}

static void check_name(m2_checker *check) {
    const char *name = check->root->name.items;
    uint32_t length = check->root->name.count;
    check_text(check, MEMBER(NULL, "name"), name, length);
    while (length && !name[length - 1]) {
        length--;
    }
    if (length && memchr(name, 0, length)) {
        m2_fault(check, THAW_SEVERITY_WARNING, "bad-text", MEMBER(NULL, "name"),
                 "has zeros inside it, as when other data was written over it");
    }
}

static void check_lookup(m2_checker *check, thaw_severity severity, const void *entries,
                         m2_target lookup, m2_target target) {
    for (uint32_t at = 0; at < lookup.count; at++) {
        m2_check_link(check, severity, ITEM(NULL, lookup.name, at), ((const int16_t *)entries)[at],
                      target);
    }
}

static void check_lookups(m2_checker *check) {
    const m2_root *root = check->root;
#define CHECK_LOOKUP(severity, lookup, target)                                                     \
    check_lookup(check, severity, root->lookup.items, TARGET(root, lookup), TARGET(root, target))
    CHECK_LOOKUP(THAW_SEVERITY_ERROR, sequence_lookup, sequences);
    CHECK_LOOKUP(THAW_SEVERITY_ERROR, key_bone_lookup, bones);
    CHECK_LOOKUP(THAW_SEVERITY_ERROR, bone_lookup, bones);
    CHECK_LOOKUP(THAW_SEVERITY_ERROR, attachment_lookup, attachments);
    CHECK_LOOKUP(THAW_SEVERITY_ERROR, camera_lookup, cameras);
    CHECK_LOOKUP(THAW_SEVERITY_WARNING, replaceable_lookup, textures);
    CHECK_LOOKUP(THAW_SEVERITY_WARNING, texture_lookup, textures);
    CHECK_LOOKUP(THAW_SEVERITY_WARNING, weight_lookup, weights);
    CHECK_LOOKUP(THAW_SEVERITY_WARNING, uv_transform_lookup, uv_transforms);
#undef CHECK_LOOKUP
}

static void check_vertices(m2_checker *check) {
    const m2_root *root = check->root;
    for (uint32_t at = 0; at < root->vertices.count; at++) {
        const m2_vertex *vertex = &root->vertices.items[at];
        for (int slot = 0; slot < 4; slot++) {
            if (vertex->weights[slot] && vertex->bones[slot] >= root->bones.count) {
                m2_check_index(check, THAW_SEVERITY_ERROR,
                               ITEM(ITEM(NULL, "vertices", at), "bones", slot), vertex->bones[slot],
                               TARGET(root, bones));
            }
        }
    }
}

static void check_surfaces(m2_checker *check) {
    const m2_root *root = check->root;
    for (uint32_t at = 0; at < root->textures.count; at++) {
        const m2_texture *texture = &root->textures.items[at];
        check_text(check, MEMBER(ITEM(NULL, "textures", at), "path"), texture->path.items,
                   texture->path.count);
    }
    const int last_blend = check->model->version < M2_CATA ? LAST_BLEND : LAST_CATA_BLEND;
    for (uint32_t at = 0; at < root->materials.count; at++) {
        if (root->materials.items[at].blend > last_blend) {
            m2_fault(check, THAW_SEVERITY_WARNING, "bad-value",
                     MEMBER(ITEM(NULL, "materials", at), "blend"),
                     "is %d, but this era's last is %d", root->materials.items[at].blend,
                     last_blend);
        }
    }
}

static void check_collision(m2_checker *check) {
    const m2_root *root = check->root;
    const uint32_t count = root->collision_indices.count;
    const m2_spot *spot = MEMBER(NULL, "collision_indices");
    /* Some working creatures have rubbish all through this list, so the first fault will do. */
    for (uint32_t at = 0; at < count; at++) {
        if (!m2_check_index(check, THAW_SEVERITY_WARNING, ITEM(NULL, spot->name, at),
                            root->collision_indices.items[at], TARGET(root, collision_vertices))) {
            break;
        }
    }
    m2_check_triangles(check, spot, count);
    m2_check_count(check,
                   root->collision_normals.count < count / 3 ? THAW_SEVERITY_ERROR
                                                             : THAW_SEVERITY_WARNING,
                   MEMBER(NULL, "collision_normals"), root->collision_normals.count,
                   (m2_target){"triangles", count / 3});
}

/* All ones, in a member of either width, is no bone. */
static void check_bone(m2_checker *check, const char *family, uint32_t index, uint32_t bone) {
    if (bone != UINT32_MAX && bone != UINT16_MAX) {
        m2_check_index(check, THAW_SEVERITY_ERROR, MEMBER(ITEM(NULL, family, index), "bone"), bone,
                       TARGET(check->root, bones));
    }
}

static void check_curve(m2_checker *check, const m2_spot *spot, const m2_curve *curve) {
    m2_check_count(check, THAW_SEVERITY_ERROR, MEMBER(spot, "values"), curve->values.count,
                   TARGET(curve, times));
}

static void check_particle(m2_checker *check, uint32_t index) {
    const m2_particle *particle = &check->root->particles.items[index];
    const m2_spot *spot = ITEM(NULL, "particles", index);
    const m2_target textures = TARGET(check->root, textures);
    check_bone(check, "particles", index, particle->bone);
    if (check->model->version >= M2_MULTI_TEXTURE && particle->flags & M2_PARTICLE_MULTI_TEXTURE) {
        for (int shift = 0; shift < 15; shift += 5) {
            m2_check_index(check, THAW_SEVERITY_ERROR, MEMBER(spot, "texture"),
                           particle->texture >> shift & 31, textures);
        }
    } else {
        m2_check_link(check, THAW_SEVERITY_ERROR, MEMBER(spot, "texture"),
                      (int16_t)particle->texture, textures);
    }
    check_text(check, MEMBER(spot, "model_path"), particle->model_path.items,
               particle->model_path.count);
    check_text(check, MEMBER(spot, "child_emitter_path"), particle->child_emitter_path.items,
               particle->child_emitter_path.count);
    check_curve(check, MEMBER(spot, "colors"), &particle->colors);
    check_curve(check, MEMBER(spot, "alphas"), &particle->alphas);
    check_curve(check, MEMBER(spot, "sizes"), &particle->sizes);
    check_curve(check, MEMBER(spot, "head_cells"), &particle->head_cells);
    check_curve(check, MEMBER(spot, "tail_cells"), &particle->tail_cells);
}

static void check_effects(m2_checker *check) {
    const m2_root *root = check->root;
    for (uint32_t at = 0; at < root->attachments.count; at++) {
        check_bone(check, "attachments", at, root->attachments.items[at].bone);
    }
    for (uint32_t at = 0; at < root->events.count; at++) {
        check_bone(check, "events", at, root->events.items[at].bone);
    }
    for (uint32_t at = 0; at < root->lights.count; at++) {
        check_bone(check, "lights", at, (uint16_t)root->lights.items[at].bone);
    }
    for (uint32_t at = 0; at < root->ribbons.count; at++) {
        const m2_ribbon *ribbon = &root->ribbons.items[at];
        const m2_spot *spot = ITEM(NULL, "ribbons", at);
        check_bone(check, "ribbons", at, ribbon->bone);
        m2_check_indices(check, MEMBER(spot, "textures"), ribbon->textures.items,
                         ribbon->textures.count, TARGET(root, textures));
        m2_check_indices(check, MEMBER(spot, "materials"), ribbon->materials.items,
                         ribbon->materials.count, TARGET(root, materials));
    }
    for (uint32_t at = 0; at < root->particles.count; at++) {
        check_particle(check, at);
    }
}

static void check_skins(m2_checker *check) {
    const m2_model *model = check->model;
    const m2_root *root = check->root;
    if (model->version >= M2_WRATH) {
        m2_check_count(check, THAW_SEVERITY_ERROR, MEMBER(NULL, "skins"), root->skins.count,
                       (m2_target){"in skin_count", root->skin_count});
    }
    for (uint32_t at = 0; at < root->skins.count; at++) {
        m2_check_skin(check, ITEM(NULL, "skins", at), &root->skins.items[at]);
    }
    for (uint32_t at = 0; at < model->lod_skins.count; at++) {
        m2_check_skin(check, ITEM(NULL, "lod_skins", at), &model->lod_skins.items[at]);
    }
}

/* A list of ids may be empty, and the files then go by their names. */
static void check_ids(m2_checker *check, m2_target ids, m2_target files) {
    if (ids.count) {
        m2_check_count(check, THAW_SEVERITY_ERROR, MEMBER(NULL, ids.name), ids.count, files);
    }
}

static void check_companions(m2_checker *check) {
    const m2_model *model = check->model;
    check_ids(check, TARGET(model, texture_ids), TARGET(check->root, textures));
    check_ids(check, TARGET(model, bone_file_ids), TARGET(model, bone_files));
    check_ids(
        check, TARGET(model, skin_ids),
        (m2_target){"skins and LOD skins", check->root->skins.count + model->lod_skins.count});
    for (uint32_t at = 0; at < model->bone_files.count; at++) {
        const m2_bone_file *file = &model->bone_files.items[at];
        const m2_spot *spot = ITEM(NULL, "bone_files", at);
        m2_check_indices(check, MEMBER(spot, "bones"), file->bones.items, file->bones.count,
                         TARGET(check->root, bones));
        m2_check_count(check, THAW_SEVERITY_ERROR, MEMBER(spot, "matrices"), file->matrices.count,
                       (m2_target){"numbers that its bones need", file->bones.count * 16});
    }
}

bool m2_validate(const m2_model *model, thaw_findings *findings, thaw_error *error) {
    m2_checker check = {model, &model->root, findings, error};
    check_most(&check, TARGET(&model->root, sequences), LIMIT_M2_SEQUENCES);
    check_most(&check, TARGET(&model->root, bones), LIMIT_MODEL_BONES);
    check_most(&check, TARGET(&model->root, skins), LIMIT_M2_SKINS);
    check_most(&check, TARGET(model, lod_skins), LIMIT_M2_SKINS);
    check_most(&check, TARGET(model, bone_files), LIMIT_M2_SKINS);
    check_name(&check);
    m2_check_animation(&check);
    check_lookups(&check);
    check_vertices(&check);
    check_surfaces(&check);
    check_collision(&check);
    check_effects(&check);
    check_skins(&check);
    check_companions(&check);
    return !check.failed;
}
