#include "net/delta_bits.h"

#include <inttypes.h>

enum {
    WORD_BITS = 32, /* the most that move at once */
    USUAL_SIZE_BITS = 4,
};

static uint64_t low_bits(uint64_t value, uint32_t count) {
    return value & ((UINT64_C(1) << count) - 1);
}

static void write_word(bit_writer *to, uint64_t value, uint32_t count) {
    to->pending |= low_bits(value, count) << to->pending_count;
    to->pending_count += count;
    if (to->pending_count >= WORD_BITS) {
        write_u32(&to->out, (uint32_t)to->pending);
        to->pending >>= WORD_BITS;
        to->pending_count -= WORD_BITS;
    }
}

static void write_bits(bit_writer *to, uint64_t value, uint32_t count) {
    for (; count > WORD_BITS; count -= WORD_BITS, value >>= WORD_BITS) {
        write_word(to, value, WORD_BITS);
    }
    write_word(to, value, count);
}

void bits_write_number(bit_writer *to, uint64_t value, uint32_t usual) {
    const uint32_t further = value >> usual ? 64 - (uint32_t)__builtin_clzll(value) - usual : 0;
    write_bits(to, 0, further);
    write_word(to, 1, 1);
    write_bits(to, value, further ? usual + further - 1 : usual);
}

void bits_flush(bit_writer *to) {
    write_bytes(&to->out, &to->pending, (to->pending_count + 7) / 8);
    to->pending = 0;
    to->pending_count = 0;
}

void bits_write_bytes(bit_writer *to, bytes data) {
    bits_write_number(to, data.size, USUAL_SIZE_BITS);
    bits_flush(to);
    write_bytes(&to->out, data.data, data.size);
}

static uint64_t read_word(bit_reader *from, uint32_t count) {
    for (; from->pending_count < count; from->pending_count += 8) {
        from->pending |= (uint64_t)read_u8(&from->in) << from->pending_count;
    }
    const uint64_t value = low_bits(from->pending, count);
    from->pending >>= count;
    from->pending_count -= count;
    return value;
}

uint64_t bits_read_number(bit_reader *from, uint32_t usual) {
    uint32_t further = 0;
    while (!read_word(from, 1)) {
        if (usual + ++further > 64) {
            return BITS_FAIL(from, "a number has more than 64 bits");
        }
    }
    const uint32_t count = further ? usual + further - 1 : usual;
    uint64_t value = read_word(from, MIN_OF(count, WORD_BITS));
    if (count > WORD_BITS) {
        value |= read_word(from, count - WORD_BITS) << WORD_BITS;
    }
    return reader_ok(&from->in) ? value | (uint64_t)(further > 0) << count : 0;
}

uint32_t bits_read_up_to(bit_reader *from, uint32_t usual, uint32_t most, const char *what) {
    const uint64_t value = bits_read_number(from, usual);
    if (value > most) {
        return BITS_FAIL(from, "%s: %" PRIu64 " is more than %" PRIu32, what, value, most);
    }
    return (uint32_t)value;
}

bytes bits_read_bytes(bit_reader *from) {
    const uint32_t size = bits_read_up_to(from, USUAL_SIZE_BITS, UINT32_MAX, "a size");
    from->pending = 0;
    from->pending_count = 0;
    const uint8_t *data = read_view(&from->in, size);
    return (bytes){data, data ? size : 0};
}

bool bits_expect_end(bit_reader *from) {
    return reader_ok(&from->in) && ((!from->pending && !reader_left(&from->in)) ||
                                    BITS_FAIL(from, "the message goes on after its end"));
}
