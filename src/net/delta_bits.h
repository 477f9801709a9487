/* Bits, from the lowest of each byte on, and numbers that take fewer of them when they are small.
 *
 * A number is written for a `usual` count of bits. One that fits them costs one bit more; beyond
 * that, each further bit costs two. Zeros tell how many further bits there are, and a one ends
 * them; the number follows, less its top bit where the zeros imply it. */
#ifndef NET_DELTA_BITS_H
#define NET_DELTA_BITS_H

#include "base/reader.h"
#include "base/writer.h"

/* A zeroed one is ready for use. `out` is whole only after bits_flush. */
typedef struct bit_writer {
    writer out;
    uint64_t pending;
    uint32_t pending_count;
} bit_writer;

void bits_write_number(bit_writer *to, uint64_t value, uint32_t usual);
/* The size, and from the next whole byte on the bytes. */
void bits_write_bytes(bit_writer *to, bytes data);
/* Fills up the last byte with zeros. */
void bits_flush(bit_writer *to);

/* Like the reader in it, it keeps its first error and from then on yields zeros. */
typedef struct bit_reader {
    reader in;
    uint64_t pending;
    uint32_t pending_count;
} bit_reader;

uint64_t bits_read_number(bit_reader *from, uint32_t usual);
/* Fails, and gives 0, for a number above `most`. */
uint32_t bits_read_up_to(bit_reader *from, uint32_t usual, uint32_t most, const char *what);
/* In place; empty on failure. */
bytes bits_read_bytes(bit_reader *from);
/* Fails unless only the filling of the last byte is left. */
bool bits_expect_end(bit_reader *from);

/* BITS_FAIL(from, format, ...) is false. */
#define BITS_FAIL(from, ...)                                                                       \
    READER_FAIL(&(from)->in, reader_tell(&(from)->in), THAW_ERROR_FORMAT, __VA_ARGS__)

#endif
