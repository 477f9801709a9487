#include <stdlib.h>

#include "base/limits.h"
#include "sc2/protocol/wire_tables.h"

struct wire_encoder {
    wire_frame window[WIRE_WINDOW];
    uint32_t made, acknowledged;
    bit_writer message;
};

wire_encoder *wire_encoder_new(void) {
    return calloc(1, sizeof(wire_encoder));
}

void wire_encoder_free(wire_encoder *encoder) {
    if (encoder) {
        wire_forget_before(encoder->window, UINT64_MAX);
        writer_free(&encoder->message.out);
        free(encoder);
    }
}

/* News are written once, however often they are sent. */
static bool add_frame(wire_encoder *encoder, const snapshot *latest, game_events events) {
    wire_frame frame = {encoder->made + 1, .view = *latest};
    if (latest->happening_count || events.count) {
        bit_writer *to = &encoder->message;
        to->out.size = 0;
        delta_write(to, &wire_news_record, NULL,
                    &(wire_news){latest->happenings, latest->happening_count, events});
        bits_flush(to);
        frame.news = (bytes){arena_copy(&frame.memory, to->out.data, to->out.size), to->out.size};
    }
    if (!delta_own(&wire_snapshot_record, &frame.view, &frame.memory, SIZE_MAX) ||
        frame.memory.failed) {
        arena_free(&frame.memory);
        return false;
    }
    wire_remember(encoder->window, &frame);
    encoder->made++;
    return true;
}

static const wire_frame *frame_of_age(const wire_encoder *encoder, uint32_t age) {
    return &encoder->window[(encoder->made - age) % WIRE_WINDOW];
}

static void write_news(wire_encoder *encoder) {
    const uint32_t waiting = MIN_OF(wire_unacknowledged(encoder), WIRE_WINDOW);
    uint32_t count = 1;
    for (size_t repeated = 0; count < waiting; count++) {
        repeated += frame_of_age(encoder, count)->news.size;
        if (repeated > LIMIT_RESENT_BYTES) {
            break;
        }
    }
    for (; count > 0; count--) {
        const bytes news = frame_of_age(encoder, count - 1)->news;
        if (news.size) {
            bits_write_number(&encoder->message, count, USUAL_AGE_BITS);
            bits_write_bytes(&encoder->message, news);
        }
    }
    bits_write_number(&encoder->message, 0, USUAL_AGE_BITS);
}

bool wire_encode(wire_encoder *encoder, const snapshot *latest, game_events events, bytes *message,
                 thaw_error *error) {
    if (!add_frame(encoder, latest, events)) {
        return fail_memory(error);
    }
    const uint32_t waiting = wire_unacknowledged(encoder);
    const uint32_t age = encoder->acknowledged && waiting < WIRE_WINDOW ? waiting : 0;
    bit_writer *to = &encoder->message;
    to->out.size = 0;
    bits_write_number(to, encoder->made, USUAL_NUMBER_BITS);
    bits_write_number(to, age, USUAL_AGE_BITS);
    delta_write(to, &wire_snapshot_record, age ? &frame_of_age(encoder, age)->view : NULL, latest);
    write_news(encoder);
    bits_flush(to);
    *message = writer_bytes(&to->out);
    return writer_ok(&to->out, error) &&
           (message->size <= LIMIT_SERVER_MESSAGE_BYTES ||
            FAIL(error, THAW_ERROR_LIMIT, NOWHERE, "a snapshot takes %zu bytes; the limit is %d",
                 message->size, LIMIT_SERVER_MESSAGE_BYTES));
}

bool wire_acknowledge(wire_encoder *encoder, uint32_t number) {
    if (number > encoder->acknowledged && number <= encoder->made) {
        encoder->acknowledged = number;
        wire_forget_before(encoder->window, number);
    }
    return number <= encoder->made;
}

uint32_t wire_unacknowledged(const wire_encoder *encoder) {
    return encoder->made - encoder->acknowledged;
}
