/* The order of the conversion's steps, and the skeleton. */
#include "m3/convert/converter.h"

#include <inttypes.h>

static const mat4s IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

static mat4s convert_matrix(converter *self, const m3_matrix *matrix) {
    mat4s out;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            out.raw[column][row] = convert_number(self, matrix->columns[column][row]);
        }
    }
    return out;
}

static bool convert_skeleton(converter *self) {
    static const m3_bone lone_bone = {
        .parent = -1, .rotation.value.w = 1, .scale.value = {1, 1, 1}};
    const m3_root *root = self->root;
    const uint32_t count = MAX_OF(root->bones.count, 1);
    scene_bone *bones = CONVERT_NEW(self, scene_bone, count);
    mat4s *inverse_bind = CONVERT_NEW(self, mat4s, count);
    if (!bones || !inverse_bind) {
        return false;
    }
    if (root->inverse_bind.count < root->bones.count && root->vertices.count > 0) {
        BAD_INDEX(self, "%" PRIu32 " bones have only %" PRIu32 " inverse bind matrices",
                  root->bones.count, root->inverse_bind.count);
    }
    for (uint32_t i = 0; i < count; i++) {
        const m3_bone *bone = root->bones.count ? &root->bones.items[i] : &lone_bone;
        bones[i] = (scene_bone){convert_text(self, bone->name), SCENE_NONE};
        if (bone->parent >= (int32_t)i) {
            BAD_INDEX(self, "bones[%" PRIu32 "].parent is %d, which is not an earlier bone", i,
                      bone->parent);
        } else if (bone->parent >= 0) {
            bones[i].parent = (uint32_t)bone->parent;
        }
        inverse_bind[i] = i < root->inverse_bind.count
                              ? convert_matrix(self, &root->inverse_bind.items[i])
                              : IDENTITY;
        bind_bone_property(self, &bone->translation.link, M3_TRACK_VEC3);
        bind_bone_property(self, &bone->rotation.link, M3_TRACK_QUAT);
        bind_bone_property(self, &bone->scale.link, M3_TRACK_VEC3);
    }
    self->build.out->bones = bones;
    self->build.out->inverse_bind = inverse_bind;
    self->build.out->bone_count = count;
    return true;
}

static bool convert_attachments(converter *self) {
    const m3_root *root = self->root;
    scene_attachment *attachments = CONVERT_NEW(self, scene_attachment, root->attachments.count);
    for (uint32_t i = 0; attachments && i < root->attachments.count; i++) {
        const m3_attachment *point = &root->attachments.items[i];
        if (point->bone < root->bones.count) {
            attachments[self->build.out->attachment_count++] =
                (scene_attachment){convert_text(self, point->name), point->bone};
        } else {
            BAD_INDEX(self, "attachments[%" PRIu32 "].bone is %" PRIu32 ", of %" PRIu32, i,
                      point->bone, root->bones.count);
        }
    }
    self->build.out->attachments = attachments;
    return attachments;
}

/* Of a turret's parts, the one that takes most of its yaw. */
static const m3_turret_part *yawing_part(const m3_root *root, const m3_turret *turret) {
    const m3_turret_part *best = NULL;
    for (uint32_t i = 0; i < turret->parts.count; i++) {
        const uint32_t number = turret->parts.items[i];
        const m3_turret_part *part =
            number < root->turret_parts.count ? &root->turret_parts.items[number] : NULL;
        if (part && part->bone < root->bones.count &&
            (!best || part->yaw_weight > best->yaw_weight)) {
            best = part;
        }
    }
    return best;
}

static bool convert_turrets(converter *self) {
    const m3_root *root = self->root;
    scene_turret *turrets = CONVERT_NEW(self, scene_turret, root->turrets.count);
    for (uint32_t i = 0; turrets && i < root->turrets.count; i++) {
        const m3_turret_part *part = yawing_part(root, &root->turrets.items[i]);
        if (part) {
            turrets[self->build.out->turret_count++] =
                (scene_turret){convert_text(self, root->turrets.items[i].name), part->bone};
        }
    }
    self->build.out->turrets = turrets;
    return turrets;
}

/* Room for the materials, which the mesh and the effects convert as they meet them. */
static bool prepare_materials(converter *self) {
    const uint32_t count = self->root->standard_materials.count;
    self->standard_materials = ARENA_NEW(&self->build.scratch, uint32_t, count);
    self->build.out->materials = self->materials = CONVERT_NEW(self, scene_material, count);
    for (uint32_t i = 0; self->standard_materials && i < count; i++) {
        self->standard_materials[i] = SCENE_NONE;
    }
    return self->standard_materials && self->materials;
}

/* Names a list that no scene can do without, if the reader could only keep it. */
static const char *unread_part(const m3_root *root) {
    const m3_division *division = root->divisions.count ? root->divisions.items : &(m3_division){0};
    const struct {
        const char *name;
        uint32_t kept;
    } parts[] = {
        {"bones", root->bones.kept},         {"vertices", root->vertices.kept},
        {"divisions", root->divisions.kept}, {"indices", division->indices.kept},
        {"regions", division->regions.kept}, {"batches", division->batches.kept},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].kept) {
            return parts[i].name;
        }
    }
    return NULL;
}

static bool convert(converter *self) {
    scene *out = self->build.out;
    out->name = convert_text(self, self->root->name);
    out->forward = (float)-M_PI_2;
    const bool done = convert_skeleton(self) && convert_attachments(self) &&
                      convert_turrets(self) && prepare_materials(self) && convert_mesh(self) &&
                      convert_effects(self);
    if (!BUILDER_BOUNDS(&self->build, self->root->bounds, &out->bounds)) {
        out->bounds = scene_measure(out);
    }
    return done && convert_animation(self);
}

scene *m3_to_scene(const m3_model *model, thaw_findings *findings, thaw_error *error) {
    converter self = {.root = &model->root};
    if (unread_part(self.root)) {
        error_set(error, THAW_ERROR_UNSUPPORTED, IN_FILE(model->file),
                  "the model's %s are in a version that is not implemented",
                  unread_part(self.root));
        return NULL;
    }
    return builder_begin(&self.build, model->file, &model->memory, self.root->bones.count, findings,
                         error)
               ? builder_finish(&self.build, convert(&self), error)
               : NULL;
}

scene *m3_read_scene(const char *file, bytes contents, thaw_findings *findings, thaw_error *error) {
    m3_model *model = m3_read(file, contents, findings, error);
    scene *out = model ? m3_to_scene(model, findings, error) : NULL;
    m3_free(model);
    return out;
}
