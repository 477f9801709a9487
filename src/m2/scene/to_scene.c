/* The order of the conversion's steps, and the skeleton.
 *
 * An M2 bone turns about its pivot in model space. Here the pivot is the bone's origin, and in the
 * bind pose its axes are the model's. */
#include "m2/scene/stager.h"

#include <cglm/struct.h>
#include <inttypes.h>

#include "m2/scene/names.h"

enum bone_flag {
    IGNORES_TRANSLATION = 0x1,
    IGNORES_SCALE = 0x2,
    IGNORES_ROTATION = 0x4,
    FACES_VIEWER = 0x8,
    TURNS_ABOUT_X = 0x10,
    TURNS_ABOUT_Y = 0x20,
    TURNS_ABOUT_Z = 0x40,
};

bool stager_check(stager *self, uint32_t index, uint32_t count, const char *owner, uint32_t number,
                  const char *member) {
    if (index >= count) {
        BUILDER_BAD_INDEX(&self->build, "%s[%" PRIu32 "].%s leads to %" PRIu32 ", of %" PRIu32,
                          owner, number, member, index, count);
    }
    return index < count;
}

vec3s stager_offset(stager *self, uint32_t bone, m2_vec3 point) {
    const vec3s moved = glms_vec3_add(BUILDER_POINT(&self->build, point),
                                      glms_vec3(self->build.out->inverse_bind[bone].col[3]));
    return BUILDER_POINT(&self->build, moved);
}

static const char *name_of(stager *self, const char *known, const char *kind, uint32_t number) {
    return known ? known : builder_format(&self->build, "%s%" PRIu32, kind, number);
}

static scene_bone convert_bone(stager *self, const m2_bone *from, uint32_t index) {
    scene_bone out = {name_of(self, m2_key_bone_name((uint32_t)from->key_bone), "Bone", index),
                      SCENE_NONE};
    vec3s offset = BUILDER_POINT(&self->build, from->pivot);
    if (from->parent >= (int32_t)index) {
        BUILDER_BAD_INDEX(&self->build,
                          "bones[%" PRIu32 "].parent is %d, which is not an earlier bone", index,
                          from->parent);
    } else if (from->parent >= 0) {
        out.parent = (uint32_t)from->parent;
        out.ignores = (from->flags & IGNORES_TRANSLATION ? SCENE_IGNORES_TRANSLATION : 0) |
                      (from->flags & IGNORES_ROTATION ? SCENE_IGNORES_ROTATION : 0) |
                      (from->flags & IGNORES_SCALE ? SCENE_IGNORES_SCALE : 0);
        offset = stager_offset(self, out.parent, from->pivot);
    }
    const vec4s resting = glms_vec4(offset, 0), size = {{1, 1, 1}};
    stager_add_property(self, &from->translation, (key_reading){KEY_VECTOR, size, resting},
                        resting);
    stager_add_property(self, &from->rotation, (key_reading){KEY_ROTATION, ONES},
                        (vec4s){{0, 0, 0, 1}});
    stager_add_property(self, &from->scale, (key_reading){KEY_VECTOR, size}, size);
    return out;
}

static bool add_skeleton(stager *self) {
    static const m2_bone lone_bone = {.key_bone = -1, .parent = -1};
    static const vec4s x_to_viewer = {{0, 0, -GLM_SQRT1_2f, GLM_SQRT1_2f}};
    scene *out = self->build.out;
    const uint32_t count = MAX_OF(self->root->bones.count, 1);
    scene_bone *bones = BUILDER_NEW(&self->build, scene_bone, count);
    mat4s *inverse_bind = BUILDER_NEW(&self->build, mat4s, count);
    scene_billboard *billboards = BUILDER_NEW(&self->build, scene_billboard, count);
    if (!bones || !inverse_bind || !billboards) {
        return false;
    }
    out->bones = bones;
    out->inverse_bind = inverse_bind;
    out->billboards = billboards;
    out->bone_count = count;
    for (uint32_t i = 0; i < count; i++) {
        const m2_bone *bone = self->root->bones.count ? &self->root->bones.items[i] : &lone_bone;
        inverse_bind[i] =
            glms_translate_make(glms_vec3_negate(BUILDER_POINT(&self->build, bone->pivot)));
        bones[i] = convert_bone(self, bone, i);
        if (bone->flags & (FACES_VIEWER | TURNS_ABOUT_X | TURNS_ABOUT_Y | TURNS_ABOUT_Z)) {
            const uint32_t axis = bone->flags & FACES_VIEWER    ? SCENE_NONE
                                  : bone->flags & TURNS_ABOUT_X ? 0
                                  : bone->flags & TURNS_ABOUT_Y ? 1
                                                                : 2;
            billboards[out->billboard_count++] = (scene_billboard){x_to_viewer, i, axis};
        }
    }
    return true;
}

static bool add_attachments(stager *self) {
    const m2_root *root = self->root;
    scene *out = self->build.out;
    scene_attachment *points = BUILDER_NEW(&self->build, scene_attachment, root->attachments.count);
    for (uint32_t i = 0; points && i < root->attachments.count; i++) {
        const m2_attachment *from = &root->attachments.items[i];
        if (stager_check(self, from->bone, root->bones.count, "attachments", i, "bone")) {
            points[out->attachment_count++] = (scene_attachment){
                name_of(self, m2_attachment_name(from->id), "Attachment", from->id), from->bone,
                stager_offset(self, from->bone, from->position)};
        }
    }
    out->attachments = points;
    return points;
}

/* The most detailed one that has anything to draw. */
static const m2_skin *first_skin(const m2_model *model) {
    static const m2_skin none = {0};
    const uint32_t full = model->root.skins.count;
    for (uint32_t i = 0; i < full + model->lod_skins.count; i++) {
        const m2_skin *skin =
            i < full ? &model->root.skins.items[i] : &model->lod_skins.items[i - full];
        if (skin->batches.count) {
            return skin;
        }
    }
    return &none;
}

static bool stage(stager *self) {
    const m2_root *root = self->root;
    const m2_skin *skin = first_skin(self->model);
    scene *out = self->build.out;
    out->name = builder_format(&self->build, "%.*s", (int)root->name.count,
                               root->name.count ? root->name.items : "");
    self->textures = ARENA_NEW(&self->build.scratch, const char *, root->textures.count);
    out->materials = self->materials =
        BUILDER_NEW(&self->build, scene_material,
                    (size_t)skin->batches.count + root->particles.count + root->ribbons.count);
    if (!self->textures || !self->materials || !add_skeleton(self) || !add_attachments(self) ||
        !stager_add_mesh(self, skin) || !stager_add_effects(self)) {
        return false;
    }
    if (!BUILDER_BOUNDS(&self->build, root->bounds, &out->bounds)) {
        out->bounds = scene_measure(out);
    }
    return stager_add_animation(self);
}

scene *m2_to_scene(const m2_model *model, const m2_scene_options *options, thaw_findings *findings,
                   thaw_error *error) {
    static const m2_scene_options usual = {0};
    stager self = {.model = model, .root = &model->root, .options = options ? options : &usual};
    return builder_begin(&self.build, model->file, &model->memory, model->root.bones.count,
                         findings, error)
               ? builder_finish(&self.build, stage(&self), error)
               : NULL;
}
