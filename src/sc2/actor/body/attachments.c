/* A model's attachment points and turrets, by the names that the game's data has for them. */
#include <cglm/struct.h>
#include <string.h>

#include "sc2/actor/body/inside.h"

/* A name with no "Ref_", spaces or punctuation, so that "WeaponLeft" is "Ref_Weapon Left". */
typedef struct bare_name {
    char text[64];
} bare_name;

static bare_name bare(const char *name) {
    bare_name out = {""};
    size_t size = 0;
    name += text_starts_nocase(name, "Ref_") ? strlen("Ref_") : 0;
    for (; *name && size + 1 < sizeof out.text; name++) {
        if (!strchr(" _,", *name)) {
            out.text[size++] = ascii_lower(*name);
        }
    }
    return out;
}

typedef enum name_fit {
    FIT_NONE,
    FIT_START,   /* "Weapon Left" for "Weapon" */
    FIT_NUMBERED /* "Weapon" or "Weapon 01" */
} name_fit;

static name_fit fit_of(const char *name, const bare_name *wanted) {
    const bare_name found = bare(name);
    if (!wanted->text[0] || !text_starts_nocase(found.text, wanted->text)) {
        return FIT_NONE;
    }
    const char *rest = found.text + strlen(wanted->text);
    return rest[strspn(rest, "0123456789")] ? FIT_START : FIT_NUMBERED;
}

typedef ARRAY(const scene_attachment *) attachment_list;

static const attachment_list *find_attachments(stage *actors, const scene *model, word name) {
    bool is_new;
    attachment_list *found =
        shop_answer(actors, &(question){model, ASK_ATTACHMENTS, {name}}, sizeof *found, &is_new);
    if (!is_new) {
        return found;
    }
    const bare_name wanted = bare(word_text(actors, name));
    for (name_fit fit = FIT_NUMBERED; fit != FIT_NONE; fit--) {
        for (uint32_t i = 0; i < model->attachment_count; i++) {
            if (fit_of(model->attachments[i].name, &wanted) == fit) {
                stage_check(actors, ARRAY_PUSH(&actors->memory, found, &model->attachments[i]));
            }
        }
    }
    return found;
}

static const pose *present_pose(stage *actors, const actor *self) {
    const body *own = self->body;
    rig *frame = own->frame;
    if (!frame->posed.skin &&
        !stage_check(actors, pose_init(&frame->posed, frame->model.source, &actors->memory))) {
        frame->posed.skin = NULL;
        return NULL;
    }
    if (frame->posed_actor != self->id || frame->posed_revision != own->revision) {
        pose_evaluate(frame->model.source, &own->motion.pose, &frame->posed);
        frame->posed_actor = self->id;
        frame->posed_revision = own->revision;
    }
    return &frame->posed;
}

bool body_attachment(stage *actors, const actor *self, word name, uint32_t index, mat4s *out) {
    const attachment_list *found =
        body_scene(self) ? find_attachments(actors, self->body->frame->model.source, name) : NULL;
    const pose *posed = found && index < found->count ? present_pose(actors, self) : NULL;
    if (!posed) {
        return false;
    }
    const scene_attachment *point = found->items[index];
    *out =
        glms_translate(glms_mat4_mul(body_world(self), posed->bones[point->bone]), point->offset);
    for (int axis = 0; axis < 3; axis++) {
        const float length = glms_vec4_norm(out->col[axis]);
        out->col[axis] =
            length > 0 ? glms_vec4_divs(out->col[axis], length) : self->bearings.col[axis];
    }
    return true;
}

/* The turret of that name, or the bone, or else the model's first turret. */
static uint32_t find_turret_bone(const scene *model, const char *name) {
    const bare_name wanted = bare(name[0] ? name : "Turret");
    for (uint32_t i = 0; i < model->turret_count; i++) {
        if (fit_of(model->turrets[i].name, &wanted) == FIT_NUMBERED) {
            return model->turrets[i].bone;
        }
    }
    for (uint32_t i = 0; i < model->bone_count; i++) {
        if (fit_of(model->bones[i].name, &wanted) == FIT_NUMBERED) {
            return i;
        }
    }
    return model->turret_count ? model->turrets->bone : SCENE_NONE;
}

void body_turn_turret(stage *actors, actor *self, word turret, float radians) {
    if (!body_scene(self)) {
        return;
    }
    const scene *model = self->body->frame->model.source;
    bool is_new;
    uint32_t *bone =
        shop_answer(actors, &(question){model, ASK_TURRET, {turret}}, sizeof *bone, &is_new);
    if (is_new) {
        *bone = find_turret_bone(model, word_text(actors, turret));
    }
    if (!bone || *bone == SCENE_NONE) {
        return;
    }
    struct pose_turn *turns = self->body->motion.pose.turns, *slot = NULL;
    for (int i = 0; i < POSE_TURNS; i++) {
        slot = turns[i].bone == *bone || (!slot && turns[i].radians == 0) ? &turns[i] : slot;
    }
    if (slot) {
        *slot = (struct pose_turn){*bone, radians};
        self->body->revision++;
    } else {
        stage_meet_gap(actors, "more than two turrets on a model");
    }
}
