#include "base/random.h"

uint64_t random_next(random_source *source) {
    source->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = source->state;
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

uint32_t random_below(random_source *source, uint32_t bound) {
    return (uint32_t)(((random_next(source) >> 32) * bound) >> 32);
}
