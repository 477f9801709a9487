#include "net/password.h"

#include <string.h>
#include <unistd.h>
#include <xxhash.h>

bool password_challenge(uint64_t *out, thaw_error *error) {
    return getentropy(out, sizeof *out) == 0 || FAIL_SYSTEM(error, NULL, "get random bytes");
}

static uint64_t rotate(uint64_t value, int bits) {
    return value << bits | value >> (64 - bits);
}

static void stir(uint64_t v[4], int rounds) {
    for (int i = 0; i < rounds; i++) {
        v[0] += v[1];
        v[2] += v[3];
        v[1] = rotate(v[1], 13) ^ v[0];
        v[3] = rotate(v[3], 16) ^ v[2];
        v[0] = rotate(v[0], 32) + v[3];
        v[2] += v[1];
        v[1] = rotate(v[1], 17) ^ v[2];
        v[3] = rotate(v[3], 21) ^ v[0];
        v[2] = rotate(v[2], 32);
    }
}

uint64_t siphash_word(const uint64_t key[2], uint64_t word) {
    uint64_t v[4] = {key[0] ^ 0x736F6D6570736575, key[1] ^ 0x646F72616E646F6D,
                     key[0] ^ 0x6C7967656E657261, key[1] ^ 0x7465646279746573};
    const uint64_t blocks[] = {word, (uint64_t)sizeof word << 56};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        v[3] ^= blocks[i];
        stir(v, 2);
        v[0] ^= blocks[i];
    }
    v[2] ^= 0xFF;
    stir(v, 4);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}

/* xxHash only folds the password into a key; it is SipHash that keeps the key secret. */
uint64_t password_proof(const char *password, uint64_t challenge) {
    const char *text = password ? password : "";
    const XXH128_hash_t key = XXH3_128bits(text, strlen(text));
    return siphash_word((const uint64_t[]){key.low64, key.high64}, challenge);
}
