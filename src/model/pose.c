/* Where a model's bones are at one moment of a sequence. */
#include "model/model.h"

#include "base/findings.h"
#include "model/no_sequence.h"
#include "scene/pose.h"

/* No name chooses no sequence. */
static bool choose(const thaw_model *model, const scene *shown, const char *name,
                   thaw_findings *findings, uint32_t *out, thaw_error *error) {
    *out = name ? scene_find_sequence(shown, name, 0) : SCENE_NONE;
    if (*out == SCENE_NONE) {
        return !name || fail_no_sequence(model->path, shown, name, error);
    }
    if (!scene_sequence_is_named(&shown->sequences[*out], name)) {
        report(findings, THAW_SEVERITY_NOTE, "nearest-sequence", IN_FILE(model->path),
               "no sequence is named \"%s\"; \"%s\" is the nearest", name,
               shown->sequences[*out].name);
    }
    return true;
}

static json_t *bones_json(const scene *shown, const pose_request *request) {
    arena memory = {0};
    pose current;
    json_t *bones = pose_init(&current, shown, &memory) ? json_array() : NULL;
    if (bones) {
        pose_evaluate(shown, request, &current);
    }
    for (uint32_t i = 0; bones && i < shown->bone_count; i++) {
        bones = json_add(bones, json_pack("{so so}", "name", json_text(shown->bones[i].name),
                                          "position", json_floats(current.bones[i].raw[3], 3)));
    }
    arena_free(&memory);
    return bones;
}

char *thaw_model_pose_json(const thaw_model *model, const thaw_pose_desc *desc, thaw_error *error) {
    thaw_pose_desc ours;
    if (!desc_copy(&ours, sizeof ours, desc, error)) {
        return NULL;
    }
    /* What the scene had to repair moves bones; how it looks does not matter here. */
    thaw_findings *repairs = ours.findings ? thaw_findings_new() : NULL;
    scene *shown = model_make_scene(model, repairs, error);
    for (size_t i = 0; i < thaw_findings_count(repairs); i++) {
        const thaw_finding *found = thaw_findings_get(repairs, i);
        if (found->severity == THAW_SEVERITY_ERROR) {
            report(ours.findings, THAW_SEVERITY_WARNING, found->code, IN_FILE(found->file), "%s",
                   found->message);
        }
    }
    thaw_findings_free(repairs);
    pose_request request = {
        .time = ours.time,
        .has_companion = ours.companion != NULL,
        .companion_time = ours.time,
        .global_time = ours.time,
        /* An M3 lists its global loops among its sequences; an M2 has no other way to them. */
        .skip_global_loops = model->format == &m3_format || !ours.sequence,
    };
    char *text = NULL;
    if (shown && choose(model, shown, ours.sequence, ours.findings, &request.sequence, error) &&
        choose(model, shown, ours.companion, ours.findings, &request.companion, error)) {
        const char *name = ours.sequence ? shown->sequences[request.sequence].name : NULL;
        text = json_take_text(json_pack("{so so so so}", "file", json_text(model->path), "sequence",
                                        json_text(name), "time", json_float(ours.time), "bones",
                                        bones_json(shown, &request)),
                              error);
    }
    scene_free(shown);
    return text;
}
