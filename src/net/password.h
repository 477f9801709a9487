/* Showing that one knows a password without sending it. */
#ifndef NET_PASSWORD_H
#define NET_PASSWORD_H

#include "base/error.h"

/* A number that nobody can foresee, from the system. */
bool password_challenge(uint64_t *out, thaw_error *error);
/* No password is the same as an empty one. */
uint64_t password_proof(const char *password, uint64_t challenge);

/* SipHash-2-4 of eight bytes. */
uint64_t siphash_word(const uint64_t key[2], uint64_t word);

#endif
