#include "render/lamps.h"

#include "render/frame.h"

static const float all_round = -2; /* below any cosine */

static uint32_t farthest(const lamp_set *lamps) {
    uint32_t found = 0;
    for (uint32_t i = 1; i < lamps->count; i++) {
        found = lamps->distances[i] > lamps->distances[found] ? i : found;
    }
    return found;
}

uint32_t lamps_most(const renderer *drawer) {
    return drawer->textures.software ? MOST_SOFTWARE_LAMPS : MOST_LAMPS;
}

void render_add_lamp(renderer *drawer, const render_lamp *lamp) {
    lamp_set *lamps = &drawer->lamps;
    vec3s box[2] = {glms_vec3_subs(lamp->position, lamp->range),
                    glms_vec3_adds(lamp->position, lamp->range)};
    const float distance = glms_vec3_distance(drawer->eye, lamp->position) - lamp->range;
    if (!(lamp->range > 0 && isfinite(distance) && glms_vec3_max(lamp->color) > 0) ||
        !frame_sees(drawer, box)) {
        return;
    }
    const uint32_t slot = lamps->count < lamps_most(drawer) ? lamps->count : farthest(lamps);
    if (slot == lamps->count) {
        lamps->count++;
    } else if (distance >= lamps->distances[slot]) {
        return;
    }
    lamps->distances[slot] = distance;
    lamps->places[slot] = glms_vec4(lamp->position, lamp->range);
    lamps->aims[slot] = glms_vec4(glms_vec3_normalize(lamp->direction),
                                  lamp->cone > 0 ? cosf(lamp->cone) : all_round);
    lamps->colors[slot] = lamp->color;
}

void lamps_set_uniforms(const lamp_set *lamps, GLuint program) {
    const GLsizei count = (GLsizei)lamps->count;
    glUniform1i(glGetUniformLocation(program, "lamp_count"), count);
    if (count) {
        glUniform4fv(glGetUniformLocation(program, "lamp_places"), count, lamps->places[0].raw);
        glUniform4fv(glGetUniformLocation(program, "lamp_aims"), count, lamps->aims[0].raw);
        glUniform3fv(glGetUniformLocation(program, "lamp_colors"), count, lamps->colors[0].raw);
    }
}
