#include "vfs/mpq.h"

#include <pthread.h>

/* Five rows from one fixed generator: one for each kind of hash, and one for the cipher. */
static uint32_t noise[5][256];
static pthread_once_t noise_once = PTHREAD_ONCE_INIT;

static uint32_t next_half(uint32_t *seed) {
    *seed = (*seed * 125 + 3) % 0x2AAAAB;
    return *seed & 0xFFFF;
}

static void fill_noise(void) {
    uint32_t seed = 0x100001;
    for (size_t column = 0; column < COUNT_OF(noise[0]); column++) {
        for (size_t row = 0; row < COUNT_OF(noise); row++) {
            const uint32_t high = next_half(&seed);
            noise[row][column] = high << 16 | next_half(&seed);
        }
    }
}

uint32_t mpq_hash(const char *name, mpq_hash_kind kind) {
    pthread_once(&noise_once, fill_noise);
    uint32_t hash = 0x7FED7FED, carry = 0xEEEEEEEE;
    for (; *name; name++) {
        uint8_t letter = *name == '/' ? '\\' : (uint8_t)*name;
        letter -= letter >= 'a' && letter <= 'z' ? 'a' - 'A' : 0;
        hash = noise[kind][letter] ^ (hash + carry);
        carry = letter + hash + carry * 33 + 3;
    }
    return hash;
}

void mpq_decrypt(uint8_t *data, size_t size, uint32_t key) {
    pthread_once(&noise_once, fill_noise);
    uint32_t carry = 0xEEEEEEEE;
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, data + at, sizeof word);
        carry += noise[4][key & 0xFF];
        word ^= key + carry;
        key = ((~key << 21) + 0x11111111) | key >> 11;
        carry = word + carry * 33 + 3;
        memcpy(data + at, &word, sizeof word);
    }
}
