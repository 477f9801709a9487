/* Finds what a conversion and its reverse leave changed, so that a report can omit nothing.
 *
 * Only tracks and the places in the table pass as notes. Any other is a warning. */
#include "m2/convert/conversion.h"

static const struct {
    const char *path, *code, *reason;
} restated[] = {
    {"flags", "lost-flags", "bits that describe the layout follow the target's"},
    {"sequences[].start", "lost-windows", "only durations are kept"},
    {"sequences[].end", "lost-windows", "only durations are kept"},
    {"sequences[].flags", "lost-flags", "every sequence's keys now lie in the model"},
    {"sequences[].blend_out", "lost-blend-out", "one time serves for blending in and out"},
    {"skin_count", "lost-skins", "it follows the skins"},
    {"sequence_lookup", "lost-lookup", "rebuilt in the target's form"},
    {"fallbacks", "lost-lookup", "later clients work these out for themselves"},
    {"uv_lookup", "lost-lookup", "rebuilt from the shader ids"},
    {"combiners", "lost-lookup", "folded into the shader ids"},
    {"bones[].name_hash", "lost-name-hash", "the target does not name its bones"},
    {"textures[].path", "lost-texture-name", "the listfile has given ids their paths"},
    {"particles[].model_path", "lost-particle-model", "the listfile has given ids their paths"},
    {"particles[].child_emitter_path", "lost-particle-model",
     "the listfile has given ids their paths"},
    {"skins[].batches[].shader", "lost-shader-id", "restated in the target's terms"},
    {"skins[].batches[].uv_lookup", "lost-lookup", "rebuilt from the shader ids"},
    {"skins[].submeshes[].sort_center", "lost-sort-bounds", "the target sorts by centres alone"},
    {"skins[].submeshes[].sort_radius", "lost-sort-bounds", "the target sorts by centres alone"},
    {"cameras[].field_of_view", "lost-key-layout", "it has become a track"},
    {"particles[].flags", "lost-flags", "bits that describe the layout follow the target's"},
    {"particles[].kind", "lost-particle-style", "restated as flags"},
    {"particles[].head_or_tail", "lost-particle-style", "restated as flags"},
    {"particles[].extra_texture_scales", "lost-unused", "the particle has one texture"},
    {"particles[].extra_texture_scrolls", "lost-unused", "the particle has one texture"},
    {"particles[].middle", "lost-curve-keys", "rounded to a curve's time"},
    {"particles[].colors", "lost-curve-keys", "restated as three stages"},
    {"particles[].alphas", "lost-curve-keys", "restated as three stages"},
    {"particles[].sizes", "lost-curve-keys", "restated as three stages"},
    {"particles[].head_cells", "lost-curve-keys", "restated as three stages"},
    {"particles[].tail_cells", "lost-curve-keys", "restated as three stages"},
};

typedef struct auditor {
    m2_conversion *job;
    const m2_conversion *back;
    writer scratch;
} auditor;

static bool is_listed(const m2_conversion *job, const char *path) {
    for (uint32_t i = 0; i < job->losses.count; i++) {
        const char *listed = job->losses.items[i].path;
        const size_t size = strlen(listed);
        if (strncmp(path, listed, size) == 0 && (!path[size] || path[size] == '[')) {
            return true;
        }
    }
    return false;
}

static void list_change(const auditor *state, const field *member, const char *path) {
    m2_conversion *job = state->job;
    if (is_listed(job, path)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(restated); i++) {
        if (strcmp(path, restated[i].path) == 0) {
            m2_restate(job, restated[i].code, path, restated[i].reason);
            return;
        }
    }
    if (member->record == &m2_quat_track || member->record == &m2_packed_quat_track) {
        m2_restate(job, "lost-key-layout", path, "keys are laid out or rounded anew");
    } else if (member->record && m2_is_track(member->record)) {
        m2_restate(job, "lost-key-layout", path, "keys are laid out anew, and play the same");
    } else if (is_listed(state->back, path)) {
        m2_restate(job, "lost-on-return", path, "kept, but not by a conversion back");
    } else {
        m2_lose(job, "lost-value", path, "the target cannot hold it as it is");
    }
}

static bool member_equal(auditor *state, const field *member, const void *a, const void *b) {
    field always = *member;
    always.before = 0;
    state->scratch.size = 0;
    const record_type alone = {"", &always, 1};
    return record_equal(&alone, state->job->from, a, b, &state->scratch);
}

static void audit_record(auditor *state, const record_type *type, const uint8_t *a,
                         const uint8_t *b, const m2_trail *outer);

/* False unless they are lists of as many records, with members to name. */
static bool audit_items(auditor *state, const field *member, const uint8_t *a, const uint8_t *b,
                        const m2_trail *trail) {
    if (member->type != FIELD_REFERENCE || record_is_bare(member->record)) {
        return false;
    }
    const record_list ours = member_list(member, 0, a + member->offset);
    const record_list theirs = member_list(member, 0, b + member->offset);
    if (ours.count != theirs.count || strcmp(member->name, "fallbacks") == 0) {
        return false;
    }
    for (uint32_t i = 0; i < ours.count; i++) {
        audit_record(state, member->record, list_item(&ours, member->record, i),
                     list_item(&theirs, member->record, i), trail);
    }
    return true;
}

static void audit_record(auditor *state, const record_type *type, const uint8_t *a,
                         const uint8_t *b, const m2_trail *outer) {
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        const m2_trail trail = {outer, at->name};
        if (m2_has_field(at, state->job->from) && !member_equal(state, at, a, b) &&
            !audit_items(state, at, a, b, &trail)) {
            list_change(state, at, m2_trail_path(state->job, &trail));
        }
    }
}

void m2_audit(m2_conversion *job, const m2_model *source, const m2_conversion *back) {
    auditor state = {job, back};
    audit_record(&state, &m2_root_record, (const uint8_t *)&source->root,
                 (const uint8_t *)&back->model->root, NULL);
    writer_free(&state.scratch);
    if (job->to != job->from && job->from != m2_era_version(source->era)) {
        m2_restate(job, "lost-version", "version", "a conversion back gives its era's usual one");
    }
}
