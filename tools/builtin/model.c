#include "model.h"

#include <cglm/struct.h>
#include <string.h>
#include <xxhash.h>

enum {
    LIMIT_MODEL_TRIANGLES = 4096,
    LIMIT_MODEL_BONES = 64,
};

typedef struct model_reader {
    const palette *colors;
    arena *memory;
    model_list *models;
    model *current;
    int bone; /* the one that new parts belong to */
} model_reader;

static vec3s mirrored(vec3s point) {
    return (vec3s){{-point.x, point.y, point.z}};
}

static bool begin_model(model_reader *in, const statement *line, thaw_error *error) {
    const bool is_piece = text_equal_nocase(line->keyword, "piece");
    model made = {line->words[0], is_piece ? NULL : line->words[1],
                  text_equal_nocase(line->keyword, "picture"), *line};
    if (!is_piece &&
        (!*made.folder || strpbrk(made.folder, "./\\") || strpbrk(made.name, "./\\"))) {
        return REFUSE(line, error, "a model needs a name and a folder, each a plain word");
    }
    if (!made.is_picture && FIND_IN_ARRAY(*in->models, made.name) >= 0) {
        return REFUSE(line, error, "there is already a model \"%s\"", made.name);
    }
    if (!ARRAY_PUSH(in->memory, &made.bones, (model_bone){"Root", -1}) ||
        !ARRAY_PUSH(in->memory, in->models, made)) {
        return fail_memory(error);
    }
    in->current = &in->models->items[in->models->count - 1];
    in->bone = 0;
    return true;
}

/* A pair of bones answers to the name of its first. */
static bool find_bone(const model_reader *in, const statement *line, const char *name, int *bone,
                      thaw_error *error) {
    *bone = FIND_IN_ARRAY(in->current->bones, name);
    return *bone >= 0 || REFUSE(line, error, "there is no bone \"%s\"", name);
}

static bool add_bone(model_reader *in, const statement *line, thaw_error *error) {
    model *owner = in->current;
    model_bone made = {line->words[0], in->bone, line->at, line->mirror > 0,
                       text_equal_nocase(line->keyword, "attach")};
    if (owner->bones.count >= LIMIT_MODEL_BONES) {
        return REFUSE(line, error, "a model has at most %d bones", LIMIT_MODEL_BONES);
    }
    if (!made.attachment) {
        if (!find_bone(in, line, line->words[1], &made.parent, error)) {
            return false;
        }
        in->bone = (int)owner->bones.count;
    }
    (void)ARRAY_PUSH(in->memory, &owner->bones, made);
    if (made.paired) {
        const model_bone twin = {arena_format(in->memory, "%s_Right", made.name),
                                 made.parent + owner->bones.items[made.parent].paired,
                                 mirrored(made.pivot), false, made.attachment};
        (void)ARRAY_PUSH(in->memory, &owner->bones, twin);
    }
    return true;
}

static bool find_color(const model_reader *in, const statement *line, const char *name,
                       uint32_t *color, thaw_error *error) {
    const int found = FIND_IN_ARRAY(in->colors->paints, name);
    *color = (uint32_t)found;
    return found >= 0 || REFUSE(line, error, "there is no colour \"%s\"", name);
}

static bool make_shape(model_reader *in, const statement *line, mesh *part, thaw_error *error) {
    uint32_t color;
    if (!find_color(in, line, line->words[0], &color, error)) {
        return false;
    }
    const model *owner = in->current;
    mesh_add_shape(part, in->memory, line,
                   owner->is_picture || owner->heading.aloft > 0 ? -INFINITY : 0,
                   XXH32(owner->name, strlen(owner->name), owner->triangles.count));
    for (uint32_t i = 0; i < part->count; i++) {
        part->items[i].color = color;
    }
    return true;
}

static bool make_copy(model_reader *in, const statement *line, mesh *part, thaw_error *error) {
    const int source = FIND_IN_ARRAY(*in->models, line->words[0]);
    uint32_t old_color = 0;
    uint32_t new_color = 0;
    if (source < 0) {
        return REFUSE(line, error, "there is no model \"%s\" yet", line->words[0]);
    }
    if (*line->words[1] && (!find_color(in, line, line->words[1], &old_color, error) ||
                            !find_color(in, line, line->words[2], &new_color, error))) {
        return false;
    }
    mesh_add_copy(part, in->memory, in->models->items[source].triangles, mesh_placement(line));
    for (uint32_t i = 0; i < part->count; i++) {
        if (part->items[i].color == old_color) {
            part->items[i].color = new_color;
        }
    }
    return true;
}

/* Repeats a part around the Z axis and across X = 0, as the line and the bone ask. */
static bool add_part(model_reader *in, const statement *line, thaw_error *error) {
    mesh part = {0};
    if (!(mesh_is_shape(line->keyword) ? make_shape : make_copy)(in, line, &part, error)) {
        return false;
    }
    mesh *whole = &in->current->triangles;
    const bool paired = in->current->bones.items[in->bone].paired;
    for (int side = 0; side < (paired || line->mirror > 0 ? 2 : 1); side++) {
        for (uint32_t i = 0; i < part.count; i++) {
            part.items[i].bone = (uint32_t)(in->bone + (paired ? side : 0));
        }
        const mat4s flip = glms_scale_make((vec3s){{side ? -1 : 1, 1, 1}});
        for (int i = 0; i < (int)line->ring; i++) {
            mesh_add_copy(whole, in->memory, part,
                          glms_rotate_z(flip, 2 * GLM_PIf * i / floorf(line->ring)));
        }
    }
    return whole->count <= LIMIT_MODEL_TRIANGLES ||
           REFUSE(line, error, "a model has at most %d triangles", LIMIT_MODEL_TRIANGLES);
}

static bool add_sequence(model_reader *in, const statement *line, thaw_error *error) {
    if (!*line->words[0] || line->lasts == 0) {
        return REFUSE(line, error, "a sequence needs a name and how long it lasts");
    }
    (void)ARRAY_PUSH(
        in->memory, &in->current->sequences,
        (motion_sequence){line->words[0], (uint32_t)line->lasts, line->speed, line->once > 0});
    return true;
}

static bool add_motion(model_reader *in, const statement *line, thaw_error *error) {
    model *owner = in->current;
    motion made = {0,
                   motion_find_curve(line->keyword),
                   {line->move, line->turn, line->grow},
                   line->cycles,
                   line->phase};
    if (owner->sequences.count == 0) {
        return REFUSE(line, error, "a motion belongs under a sequence");
    }
    if (!find_bone(in, line, line->words[0], &made.bone, error)) {
        return false;
    }
    motion_sequence *latest = &owner->sequences.items[owner->sequences.count - 1];
    (void)ARRAY_PUSH(in->memory, &latest->motions, made);
    if (owner->bones.items[made.bone].paired) {
        made.bone++;
        made.pose.move = mirrored(made.pose.move);
        made.pose.turn = glms_vec3_negate(mirrored(made.pose.turn));
        made.phase += line->alternate / 2;
        (void)ARRAY_PUSH(in->memory, &latest->motions, made);
    }
    return true;
}

typedef struct action {
    const char *keyword;
    bool (*apply)(model_reader *in, const statement *line, thaw_error *error);
    size_t words;
} action;

static action action_for(const char *keyword) {
    static const action actions[] = {
        {"model", begin_model, 2},     {"piece", begin_model, 1}, {"picture", begin_model, 3},
        {"bone", add_bone, 2},         {"attach", add_bone, 1},   {"use", add_part, 3},
        {"sequence", add_sequence, 1},
    };
    const int found = FIND_IN_TABLE(actions, keyword);
    if (found >= 0) {
        return actions[found];
    }
    if (mesh_is_shape(keyword)) {
        return (action){keyword, add_part, 1};
    }
    return (action){keyword, motion_find_curve(keyword) ? add_motion : NULL, 1};
}

static bool handle_line(void *context, const statement *line, thaw_error *error) {
    model_reader *in = context;
    const action wanted = action_for(line->keyword);
    if (!wanted.apply) {
        return REFUSE(line, error, "\"%s\" is not a keyword", line->keyword);
    }
    if (!in->current && wanted.apply != begin_model) {
        return REFUSE(line, error, "\"%s\" belongs under a model", line->keyword);
    }
    return statement_limit_words(line, wanted.words, error) && wanted.apply(in, line, error) &&
           (!in->memory->failed || fail_memory(error));
}

bool models_read(const char *path, const palette *colors, arena *memory, model_list *models,
                 thaw_error *error) {
    model_reader in = {colors, memory, models};
    return statements_read(path, memory, handle_line, &in, error);
}
