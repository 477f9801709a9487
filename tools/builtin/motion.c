#include "motion.h"

#include <cglm/struct.h>

enum {
    KEYS_PER_CYCLE = 12
};

static float hold(float time) {
    (void)time;
    return 1;
}

static float swing(float time) {
    return sinf(2 * GLM_PIf * time);
}

static float hop(float time) {
    return fabsf(sinf(GLM_PIf * time));
}

static float spin(float time) {
    return time;
}

static float kick(float time) {
    const float peak = 1.0F / 6;
    return time < peak ? time / peak : glm_smooth((1 - time) / (1 - peak));
}

static float fall(float time) {
    return glm_ease_bounce_out(time);
}

static float rush(float time) {
    return glm_ease_cubic_out(time);
}

static float creep(float time) {
    return glm_ease_cubic_in(time);
}

motion_curve *motion_find_curve(const char *name) {
    static const struct {
        const char *name;
        motion_curve *curve;
    } curves[] = {
        {"hold", hold}, {"swing", swing}, {"hop", hop},   {"spin", spin},
        {"kick", kick}, {"fall", fall},   {"rush", rush}, {"creep", creep},
    };
    const int found = FIND_IN_TABLE(curves, name);
    return found < 0 ? NULL : curves[found].curve;
}

uint32_t sequence_key_count(const motion_sequence *played, int bone) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < played->motions.count; i++) {
        const motion *one = &played->motions.items[i];
        if (one->bone == bone) {
            count = MAX_OF(count, (uint32_t)one->cycles * KEYS_PER_CYCLE + 1);
        }
    }
    return count;
}

bone_pose sequence_pose(const motion_sequence *played, int bone, float time) {
    bone_pose sum = {0};
    for (uint32_t i = 0; i < played->motions.count; i++) {
        const motion *one = &played->motions.items[i];
        if (one->bone == bone) {
            const float passed = time * one->cycles + one->phase;
            /* The end of a cycle counts as 1, not as the next one's 0, so that a fall stays down.
             */
            const float amount = one->curve(passed > 0 ? passed + 1 - ceilf(passed) : 0);
            sum.move = glms_vec3_muladds(one->pose.move, amount, sum.move);
            sum.turn = glms_vec3_muladds(one->pose.turn, amount, sum.turn);
            sum.grow = glms_vec3_muladds(one->pose.grow, amount, sum.grow);
        }
    }
    return sum;
}
