#include <inttypes.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/limits.h"
#include "sc2/protocol/wire_tables.h"

struct wire_decoder {
    wire_frame window[WIRE_WINDOW];
    uint32_t newest, tick;
    arena lasting; /* holds the two tables */
    text_list type_ids, names;
    arena scratch; /* for one message, with its news */
};

typedef struct gathered_news {
    ARRAY(snapshot_happening) happenings;
    ARRAY(game_event) events;
} gathered_news;

wire_decoder *wire_decoder_new(void) {
    return calloc(1, sizeof(wire_decoder));
}

void wire_decoder_free(wire_decoder *decoder) {
    if (decoder) {
        wire_forget_before(decoder->window, UINT64_MAX);
        arena_free(&decoder->lasting);
        arena_free(&decoder->scratch);
        free(decoder);
    }
}

static bool check_memory(delta_reader *from, const arena *memory) {
    if (memory->reserved > LIMIT_SNAPSHOT_BYTES) {
        return READER_FAIL(&from->bits.in, 0, THAW_ERROR_LIMIT,
                           "a snapshot needs more than %d bytes", LIMIT_SNAPSHOT_BYTES);
    }
    return !memory->failed || reader_fail_memory(&from->bits.in);
}

static bool gather(delta_reader *from, bytes batch, gathered_news *all) {
    reader *in = &from->bits.in;
    /* It is read in place, so that an error has its offset in the whole message. */
    delta_reader part = {{*in}, from->memory, from->root};
    part.bits.in.input.size = in->at;
    part.bits.in.at -= batch.size;
    wire_news news = {0};
    if (!delta_read(&part, &wire_news_record, &news) || !bits_expect_end(&part.bits)) {
        in->failed = true;
        return false;
    }
    for (uint32_t i = 0; i < news.happening_count; i++) {
        (void)ARRAY_PUSH(from->memory, &all->happenings, news.happenings[i]);
    }
    for (uint32_t i = 0; i < news.events.count; i++) {
        (void)ARRAY_PUSH(from->memory, &all->events, news.events.items[i]);
    }
    return check_memory(from, from->memory);
}

/* Takes the news of the last `unheard` messages. */
static bool read_news(delta_reader *from, uint32_t unheard, gathered_news *all) {
    for (uint32_t most = WIRE_WINDOW, back;
         (back = bits_read_up_to(&from->bits, USUAL_AGE_BITS, most, "the age of news")) != 0;
         most = back - 1) {
        const bytes batch = bits_read_bytes(&from->bits);
        if (!reader_ok(&from->bits.in) || (back <= unheard && !gather(from, batch, all))) {
            return false;
        }
    }
    return bits_expect_end(&from->bits);
}

static bool read_view_of(const wire_decoder *decoder, delta_reader *from, wire_frame *frame,
                         uint32_t age) {
    if (age) {
        const wire_frame *baseline = &decoder->window[(frame->number - age) % WIRE_WINDOW];
        if (age >= frame->number || baseline->number != frame->number - age) {
            return BITS_FAIL(&from->bits, "message %" PRIu32 " builds on one that is not here",
                             frame->number);
        }
        frame->view = baseline->view;
    }
    snapshot *view = &frame->view;
    if (!delta_read(from, &wire_snapshot_record, view)) {
        return false;
    }
    if (view->tick < decoder->tick || view->type_count < decoder->type_ids.count ||
        view->name_count < decoder->names.count) {
        return BITS_FAIL(&from->bits,
                         "a snapshot has an earlier tick or fewer names than the last");
    }
    return delta_own(&wire_snapshot_record, view, &frame->memory, LIMIT_SNAPSHOT_BYTES) ||
           check_memory(from, &frame->memory);
}

static void extend_table(arena *memory, text_list *table, const char *const *texts,
                         uint32_t count) {
    for (uint32_t i = table->count; i < count; i++) {
        (void)ARRAY_PUSH(memory, table, arena_text(memory, texts[i]));
    }
}

static bool keep_names(wire_decoder *decoder, delta_reader *from, snapshot *view) {
    text_list type_ids = decoder->type_ids, names = decoder->names;
    extend_table(&decoder->lasting, &type_ids, view->type_ids, view->type_count);
    extend_table(&decoder->lasting, &names, view->names, view->name_count);
    if (!check_memory(from, &decoder->lasting)) {
        return false;
    }
    decoder->type_ids = type_ids;
    decoder->names = names;
    view->type_ids = type_ids.items;
    view->names = names.items;
    return true;
}

wire_result wire_decode(wire_decoder *decoder, bytes message, snapshot *latest, game_events *events,
                        thaw_error *error) {
    wire_frame frame = {0};
    delta_reader from = {{reader_open("snapshot", message, error)}, &decoder->scratch, &frame.view};
    frame.number = bits_read_up_to(&from.bits, USUAL_NUMBER_BITS, UINT32_MAX, "its number");
    const uint32_t age =
        bits_read_up_to(&from.bits, USUAL_AGE_BITS, WIRE_WINDOW - 1, "the age of its baseline");
    if (!reader_ok(&from.bits.in)) {
        return WIRE_FAILED;
    }
    if (frame.number <= decoder->newest) {
        return WIRE_STALE;
    }
    arena_reset(&decoder->scratch);
    gathered_news news = {0};
    if (!read_view_of(decoder, &from, &frame, age) ||
        !read_news(&from, frame.number - decoder->newest, &news) ||
        !keep_names(decoder, &from, &frame.view)) {
        arena_free(&frame.memory);
        return WIRE_FAILED;
    }
    /* The encoder never goes back to an older baseline. */
    wire_forget_before(decoder->window, age ? frame.number - age : 0);
    wire_remember(decoder->window, &frame);
    decoder->newest = frame.number;
    decoder->tick = frame.view.tick;
    *latest = frame.view;
    latest->happenings = news.happenings.items;
    latest->happening_count = news.happenings.count;
    *events = (game_events){news.events.items, news.events.count};
    return WIRE_DECODED;
}

uint32_t wire_acknowledgement(const wire_decoder *decoder) {
    return decoder->newest;
}
