/* The size of snapshots on the wire, and the time to write and read them, in the large battle.
 *
 * A size is that of whole messages, with their fog and happenings, less what a message about
 * nothing takes. */
#include "armies.h"
#include "sc2/protocol/wire.h"

enum {
    UNITS = 2000,
    SCOUTS = 100,
    SETTLING_TICKS = 64,
    MARCH_TICKS = 48,
    FIGHT_TICKS = 64,
    DELAYED_AGE = 4, /* of the baseline, with 100 ms of delay each way */
    MOST_BYTES = 12,
};

typedef struct connection {
    uint32_t age; /* of the baselines */
    wire_encoder *encoder;
    wire_decoder *decoder;
    uint32_t sent;
    double bytes, units, moving_units;
} connection;

static connection connect_ends(uint32_t age) {
    const connection line = {age, wire_encoder_new(), wire_decoder_new()};
    require_that(line.encoder && line.decoder, "out of memory");
    return line;
}

static void disconnect(const connection *line) {
    wire_encoder_free(line->encoder);
    wire_decoder_free(line->decoder);
}

static bytes encode(connection *line, const snapshot *view) {
    thaw_error error;
    bytes message;
    if (++line->sent > line->age) {
        wire_acknowledge(line->encoder, line->sent - line->age);
    }
    bench_require(wire_encode(line->encoder, view, (game_events){0}, &message, &error), &error);
    return message;
}

static snapshot decode(const connection *line, bytes message) {
    thaw_error error;
    snapshot view;
    game_events events;
    bench_require(wire_decode(line->decoder, message, &view, &events, &error) == WIRE_DECODED,
                  &error);
    return view;
}

typedef struct audience {
    connection lines[2], blanks[2]; /* a blank one is told only the tick */
} audience;

static audience gather_audience(void) {
    return (audience){{connect_ends(1), connect_ends(DELAYED_AGE)},
                      {connect_ends(1), connect_ends(DELAYED_AGE)}};
}

static void dismiss(const audience *all) {
    for (size_t i = 0; i < COUNT_OF(all->lines); i++) {
        disconnect(&all->lines[i]);
        disconnect(&all->blanks[i]);
    }
}

static void watch(audience *all, game_server *server, uint32_t ticks) {
    if (!all) {
        step(server, ticks);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(all->lines); i++) {
        all->lines[i].bytes = all->lines[i].units = all->lines[i].moving_units = 0;
    }
    for (; ticks > 0; ticks--) {
        step(server, 1);
        const snapshot view = server_snapshot(server, 1);
        for (size_t i = 0; i < COUNT_OF(all->lines); i++) {
            connection *line = &all->lines[i];
            const bytes message = encode(line, &view);
            const snapshot got = decode(line, message);
            require_that(snapshot_equal(&view, &got), "a snapshot changed on its way");
            line->bytes +=
                (double)(message.size - encode(&all->blanks[i], &(snapshot){view.tick}).size);
            line->units += view.unit_count;
            for (uint32_t n = 0; n < view.unit_count; n++) {
                line->moving_units += (view.units[n].flags & SNAPSHOT_MOVING) != 0;
            }
        }
    }
}

static void report(const audience *all, const char *who, bool only_moving, double most) {
    for (size_t i = 0; all && i < COUNT_OF(all->lines); i++) {
        const connection *line = &all->lines[i];
        const double units = only_moving ? line->moving_units : line->units;
        require_that(units > UNITS, "too few units took part");
        bench_amount(arena_format(bench_memory(), "snapshots: %s, %u back", who, line->age),
                     line->bytes / units, "B", most);
    }
}

/* The messages of a stretch of the battle; decoded, they are its snapshots. */
typedef struct recording {
    bytes messages[FIGHT_TICKS];
} recording;

static void replay(const recording *tape, connection *onward) {
    const connection line = connect_ends(DELAYED_AGE);
    for (size_t i = 0; i < COUNT_OF(tape->messages); i++) {
        const snapshot view = decode(&line, tape->messages[i]);
        if (onward) {
            encode(onward, &view);
        }
    }
    disconnect(&line);
}

static void decode_all(void *context) {
    replay(context, NULL);
}

static void decode_and_encode_all(void *context) {
    connection onward = connect_ends(DELAYED_AGE);
    replay(context, &onward);
    disconnect(&onward);
}

static void time_coding(const battle *war, uint32_t units) {
    recording tape;
    connection line = connect_ends(DELAYED_AGE);
    order_armies(war, "move", -12);
    for (size_t i = 0; i < COUNT_OF(tape.messages); i++) {
        step(war->server, 1);
        const snapshot view = server_snapshot(war->server, 1);
        const bytes message = encode(&line, &view);
        require_that(view.unit_count >= units * 9 / 10, "the armies do not see each other");
        tape.messages[i] =
            (bytes){arena_copy(bench_memory(), message.data, message.size), message.size};
        require_that(tape.messages[i].data, "out of memory");
    }
    disconnect(&line);
    bench_discount_memory();
    bench_time(&(bench_figure){"snapshots: decoding 64 of 2,000 units", decode_all,
                               .context = &tape, .target_ms = FIGHT_TICKS});
    bench_time(&(bench_figure){"snapshots: and encoding them again", decode_and_encode_all,
                               .context = &tape, .target_ms = 2 * FIGHT_TICKS});
}

/* The worst for fog: each unit has the whole edge of its sight to itself. */
static void measure_scouts(const battleground *ground) {
    game_server *server = open_server(ground);
    audience all = gather_audience();
    for (int scout = 0; scout < SCOUTS; scout++) {
        command(server, 1, "spawn Marine 1 %s", spot(scout, 1, 0));
    }
    watch(&all, server, SETTLING_TICKS);
    for (int scout = 0; scout < SCOUTS; scout++) {
        command(server, 1, "select %d", scout + 1);
        command(server, 1, "order move %s", spot(scout + FIELDS_ACROSS, 1, scout % 31 - 15));
    }
    watch(&all, server, MARCH_TICKS);
    report(&all, "a lone scout", true, MOST_BYTES);
    dismiss(&all);
    server_free(server);
}

/* The armies stand, march and fight. With no audience, nothing is measured. */
static void play_battle(const battle *war, audience *all) {
    command(war->server, 1, "alliance 1 2 neutral");
    watch(all, war->server, SETTLING_TICKS);
    watch(all, war->server, SETTLING_TICKS);
    report(all, "an idle unit", false, 0);

    order_armies(war, "move", 14);
    watch(all, war->server, MARCH_TICKS);
    report(all, "a marching unit", true, MOST_BYTES);

    command(war->server, 1, "alliance 1 2 enemy");
    order_armies(war, "attack", -12);
    watch(all, war->server, FIGHT_TICKS);
    report(all, "a unit in a fight", false, MOST_BYTES);
}

static void measure(int scale) {
    const battleground ground = open_ground(FIELDS_ACROSS * FIELD_SIDE, lasting_units, NULL);
    const battle war = raise_armies(&ground, UNITS * scale);
    if (scale == 1) {
        audience all = gather_audience();
        play_battle(&war, &all);
        dismiss(&all);
        measure_scouts(&ground);
    } else {
        play_battle(&war, NULL);
    }
    time_coding(&war, UNITS * (uint32_t)scale);
    server_free(war.server);
    close_ground(&ground);
}

int main(void) {
    return bench_main(measure);
}
