/* lookup3's hashlittle2, with both seeds zero. */
#include "vfs/casc/storage.h"

static uint32_t rotate(uint32_t value, int by) {
    return value << by | value >> (32 - by);
}

static void mix(uint32_t state[3]) {
    static const int turns[] = {4, 6, 8, 16, 19, 4};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        uint32_t *changed = &state[i % 3], *by = &state[(i + 2) % 3];
        *changed = (*changed - *by) ^ rotate(*by, turns[i]);
        *by += state[(i + 1) % 3];
    }
}

static void finish(uint32_t state[3]) {
    static const int turns[] = {14, 11, 25, 16, 4, 14, 24};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        const uint32_t by = state[(i + 1) % 3];
        state[(i + 2) % 3] = (state[(i + 2) % 3] ^ by) - rotate(by, turns[i]);
    }
}

uint64_t casc_name_hash(const char *member) {
    const size_t size = strlen(member);
    const uint32_t seed = 0xDEADBEEFu + (uint32_t)size;
    uint32_t state[3] = {seed, seed, seed};
    for (size_t i = 0; i < size; i++) {
        uint32_t letter = (uint8_t)(member[i] == '/' ? '\\' : member[i]);
        letter -= letter >= 'a' && letter <= 'z' ? 'a' - 'A' : 0;
        if (i && i % sizeof state == 0) {
            mix(state);
        }
        state[i / 4 % 3] += letter << i % 4 * 8;
    }
    if (size) {
        finish(state);
    }
    return state[2] * (UINT64_C(1) << 32) + state[1];
}
