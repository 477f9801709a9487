#include "noise.h"

#include <cglm/util.h>
#include <xxhash.h>

float noise_at(uint32_t seed, int32_t x, int32_t y) {
    const int32_t point[] = {x, y};
    return (float)(XXH32(point, sizeof point, seed) >> 8) / (1 << 23) - 1;
}

float noise_smooth(uint32_t seed, float x, float y, int32_t period) {
    const int32_t left = (int32_t)x;
    const int32_t bottom = (int32_t)y;
    float rows[2];
    for (int32_t i = 0; i < 2; i++) {
        const int32_t row = (bottom + i) % period;
        rows[i] = glm_lerp(noise_at(seed, left % period, row),
                           noise_at(seed, (left + 1) % period, row), glm_smooth(x - left));
    }
    return glm_lerp(rows[0], rows[1], glm_smooth(y - bottom));
}
