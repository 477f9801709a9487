/* m2_convert: runs the steps, then runs them back to learn what else would not return. */
#include "base/findings.h"
#include "m2/convert/conversion.h"

static bool run_steps(m2_conversion *job, const m2_model *source, thaw_error *error) {
    job->model = m2_copy(source);
    if (!job->model) {
        return fail_memory(error);
    }
    m2_convert_files(job);
    m2_convert_skins(job);
    m2_convert_shading(job);
    m2_convert_cameras(job);
    m2_convert_particles(job);
    if (!m2_convert_timelines(job, error)) {
        return false;
    }
    m2_convert_rotations(job);
    m2_convert_sequences(job);
    m2_settle_fields(job);
    return !job->model->memory.failed || fail_memory(error);
}

static bool audit(m2_conversion *job, const m2_model *source, thaw_error *error) {
    m2_conversion back = {
        .era = source->era, .from = job->to, .to = job->from, .files = job->files};
    const bool returned = run_steps(&back, job->model, error);
    if (returned) {
        m2_audit(job, source, &back);
    }
    m2_free(back.model);
    return returned && (!job->model->memory.failed || fail_memory(error));
}

m2_model *m2_convert(const m2_model *model, thaw_m2_era era, const gateway *files,
                     thaw_findings *findings, thaw_error *error) {
    if (!thaw_m2_era_name(era)) {
        error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "a conversion needs an era to convert to");
        return NULL;
    }
    if (!m2_validate(model, NULL, error)) {
        return NULL;
    }
    const uint32_t version = era == model->era ? model->version : m2_era_version(era);
    m2_conversion job = {.era = era, .from = model->version, .to = version, .files = files};
    if (!run_steps(&job, model, error) || !audit(&job, model, error)) {
        m2_free(job.model);
        return NULL;
    }
    for (uint32_t i = 0; i < job.losses.count; i++) {
        const m2_loss *loss = &job.losses.items[i];
        report(findings, loss->severity, loss->code, IN_FILE(model->file), "%s: %s", loss->path,
               loss->reason);
    }
    return job.model;
}
