/* A camera's field of view: one number up to Wrath, and a track after it. */
#include "m2/convert/conversion.h"
#include "m2/timeline.h"

static const float usual_field_of_view = 0.7853982F;

static void animate(m2_conversion *job, m2_camera *camera) {
    m2_track *track = &camera->animated_field_of_view;
    *track = (m2_track){M2_STEP, -1};
    if (M2_NEW_LIST(job, &track->time_lists, 1) && M2_NEW_LIST(job, &track->value_lists, 1) &&
        M2_NEW_LIST(job, track->time_lists.items, 1) &&
        m2_new_list(job, track->value_lists.items, 1, sizeof(m2_float_spline))) {
        m2_float_spline *key = track->value_lists.items->items;
        key->value = camera->field_of_view;
    }
    camera->field_of_view = 0;
}

static void freeze(m2_conversion *job, m2_camera *camera) {
    const m2_track *track = &camera->animated_field_of_view;
    const m2_float_spline *first = NULL;
    for (uint32_t timeline = 0; timeline < m2_timeline_count(job->model, track); timeline++) {
        const m2_keys keys = m2_timeline(job->model, track, &m2_float_spline_track, timeline);
        const m2_float_spline *values = keys.values;
        for (uint32_t i = 0; i < keys.count; i++) {
            first = first ? first : values;
            if (values[i].value != first->value) {
                m2_lose(job, "lost-zoom", "cameras[].animated_field_of_view",
                        "before Cataclysm a field of view is fixed; the first key is kept");
            }
        }
    }
    camera->field_of_view = first ? first->value : usual_field_of_view;
    M2_CLEAR(camera->animated_field_of_view);
}

void m2_convert_cameras(m2_conversion *job) {
    for (uint32_t i = 0; i < job->model->root.cameras.count; i++) {
        if (m2_rises_to(job, M2_CATA)) {
            animate(job, &job->model->root.cameras.items[i]);
        } else if (m2_falls_below(job, M2_CATA)) {
            freeze(job, &job->model->root.cameras.items[i]);
        }
    }
}
