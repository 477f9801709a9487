#include "sc2/server/replay/format.h"

#include <string.h>

#include "base/findings.h"
#include "base/limits.h"
#include "sc2/protocol/ids.h"

enum {
    HASH_DIGITS = 16,
    QUOTED_BYTES = 40, /* of a word, in a message */
};

const char *const replay_errand_words[ERRAND_KINDS] = {"find", "read", "write", "remove"};
const char *const replay_answer_words[ERRAND_ANSWERS] = {"done", "missing", "failed"};

typedef struct parser {
    replay_file *file;
    arena *memory;
    span rest; /* of the line */
    uint32_t line;
    thaw_error *error;
} parser;

static bool expected(const parser *in, const char *what) {
    return FAIL(in->error, THAW_ERROR_FORMAT, AT_LINE(in->file->name, in->line), "expected %s",
                what);
}

static span take_word(parser *in) {
    span word;
    return span_next_word(&in->rest, &word) ? word : span_of("");
}

/* 16 where it is none. */
static unsigned digit_value(char letter) {
    const char lower = ascii_lower(letter);
    return lower >= '0' && lower <= '9'   ? (unsigned)(lower - '0')
           : lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10)
                                          : 16;
}

static bool to_number(span word, unsigned base, uint64_t *out) {
    *out = 0;
    for (size_t i = 0; i < word.size; i++) {
        const unsigned digit = digit_value(word.data[i]);
        if (digit >= base || *out > (UINT64_MAX - digit) / base) {
            return false;
        }
        *out = (*out * base) + digit;
    }
    return word.size > 0;
}

static bool take_number(parser *in, uint32_t most, const char *what, uint32_t *out) {
    uint64_t number;
    if (!to_number(take_word(in), 10, &number) || number > most) {
        return expected(in, what);
    }
    *out = (uint32_t)number;
    return true;
}

static bool take_hash(parser *in, uint64_t *out) {
    const span word = take_word(in);
    return (word.size == HASH_DIGITS && to_number(word, 16, out)) ||
           expected(in, "a hash of 16 hexadecimal digits");
}

/* A zero byte follows the result. An absent word is an empty text. */
static bool take_bytes(parser *in, bytes *out) {
    const span word = take_word(in);
    uint8_t *plain = arena_alloc(in->memory, word.size + 1, 1);
    if (!plain) {
        return fail_memory(in->error);
    }
    size_t size = 0;
    for (size_t i = 0; i < word.size; i++) {
        uint64_t value = (uint8_t)word.data[i];
        if (value == '%') {
            if (word.size - i < 3 || !to_number((span){word.data + i + 1, 2}, 16, &value)) {
                return expected(in, "two hexadecimal digits after %");
            }
            i += 2;
        }
        plain[size++] = (uint8_t)value;
    }
    *out = (bytes){plain, size};
    return true;
}

static bool take_text(parser *in, const char **out) {
    bytes text = {0};
    const bool is_taken = take_bytes(in, &text);
    *out = (const char *)text.data;
    return is_taken;
}

static bool take_choice(parser *in, const char *const *words, unsigned count, const char *what,
                        unsigned *out) {
    const span word = take_word(in);
    for (*out = 0; *out < count; ++*out) {
        if (span_equal_nocase(word, words[*out])) {
            return true;
        }
    }
    return expected(in, what);
}

static bool take_last_tick(parser *in, uint32_t *out) {
    return take_number(in, UINT32_MAX, "a tick", out) &&
           ((in->file->tick_count > 0 && *out == replay_last_tick(in->file)) ||
            expected(in, "the number of the last `tick` above"));
}

static bool read_simulation(parser *in) {
    return take_number(in, UINT32_MAX, "a version", &in->file->simulation);
}

static bool read_map(parser *in) {
    return take_hash(in, &in->file->identity.map) && take_text(in, &in->file->map_path) &&
           take_text(in, &in->file->map_name);
}

static bool read_builtin_map(parser *in) {
    in->file->is_builtin_map = true;
    return read_map(in);
}

static bool read_data(parser *in) {
    return take_hash(in, &in->file->identity.data) && take_text(in, &in->file->locale);
}

static bool read_mod(parser *in) {
    const char *mod;
    return take_text(in, &mod) &&
           (ARRAY_PUSH(in->memory, &in->file->mods, mod) || fail_memory(in->error));
}

static bool read_seed(parser *in) {
    return to_number(take_word(in), 10, &in->file->seed) || expected(in, "a seed");
}

static bool read_no_script(parser *in) {
    in->file->no_script = true;
    return true;
}

static bool read_no_onlooker(parser *in) {
    in->file->no_onlooker = true;
    return true;
}

static bool read_banks(parser *in) {
    in->file->has_banks = true;
    return true;
}

static bool read_bank(parser *in) {
    unsigned kind, answer;
    recorded_errand errand = {0};
    if (!take_choice(in, replay_errand_words, ERRAND_KINDS, "find, read, write or remove", &kind) ||
        !take_text(in, &errand.name) ||
        !take_choice(in, replay_answer_words, ERRAND_ANSWERS, "done, missing or failed", &answer) ||
        !take_bytes(in, &errand.contents)) {
        return false;
    }
    errand.kind = (errand_kind)kind;
    errand.answer = (errand_answer)answer;
    return ARRAY_PUSH(in->memory, &in->file->errands, errand) || fail_memory(in->error);
}

static bool read_tick(parser *in) {
    uint32_t tick;
    uint64_t hash;
    if (!take_number(in, UINT32_MAX, "a tick", &tick) || !take_hash(in, &hash)) {
        return false;
    }
    if (tick != in->file->tick_count) {
        return FAIL(in->error, THAW_ERROR_FORMAT, AT_LINE(in->file->name, in->line),
                    "expected tick %u, not %u", in->file->tick_count, tick);
    }
    in->file->tick_count++;
    return ARRAY_PUSH(in->memory, &in->file->hashes, (recorded_hash){hash, tick}) ||
           fail_memory(in->error);
}

static bool read_ticks(parser *in) {
    uint32_t last;
    if (!take_number(in, LIMIT_TICKS, "a tick", &last)) {
        return false;
    }
    if (last < in->file->tick_count) {
        return expected(in, "a tick after the last one above");
    }
    in->file->tick_count = last + 1;
    return true;
}

static bool take_command(parser *in, bool was_done) {
    uint32_t tick, sender;
    if (!take_last_tick(in, &tick) || !take_number(in, PLAYER_COUNT - 1, "a player", &sender)) {
        return false;
    }
    const recorded_command given = {span_trim(in->rest), tick, in->line, (uint8_t)sender, was_done};
    return ARRAY_PUSH(in->memory, &in->file->commands, given) || fail_memory(in->error);
}

static bool read_command(parser *in) {
    return take_command(in, true);
}

static bool read_refused(parser *in) {
    return take_command(in, false);
}

static bool read_end(parser *in) {
    uint32_t tick;
    in->file->is_whole = take_last_tick(in, &tick) && take_hash(in, &in->file->final_hash);
    return in->file->is_whole;
}

static const struct record_kind {
    const char *word;
    bool (*read)(parser *in);
} record_kinds[] = {
    {"tick", read_tick},
    {"ticks", read_ticks},
    {"command", read_command},
    {"refused", read_refused},
    {"bank", read_bank},
    {"end", read_end},
    {"simulation", read_simulation},
    {"map", read_map},
    {"builtin-map", read_builtin_map},
    {"data", read_data},
    {"mod", read_mod},
    {"seed", read_seed},
    {"no-script", read_no_script},
    {"no-onlooker", read_no_onlooker},
    {"banks", read_banks},
};

static bool read_format(parser *in, span word) {
    const place where = IN_FILE(in->file->name);
    if (!span_equal_nocase(word, REPLAY_MAGIC)) {
        return FAIL(in->error, THAW_ERROR_FORMAT, where,
                    "this is not a replay of thaw's, which starts with \"" REPLAY_MAGIC "\"");
    }
    return take_number(in, UINT32_MAX, "a format version", &in->file->format) &&
           (in->file->format > 0 || expected(in, "a format version")) &&
           (in->file->format <= REPLAY_FORMAT ||
            FAIL(in->error, THAW_ERROR_UNSUPPORTED, where,
                 "this replay has format %u, and thaw %s reads only up to %d; use a newer thaw",
                 in->file->format, thaw_version(), REPLAY_FORMAT));
}

/* `unknown` takes the first word of a record that is skipped. */
static bool read_record(parser *in, span *unknown) {
    const span word = take_word(in);
    if (word.size == 0 || word.data[0] == '#') {
        return true;
    }
    if (in->file->format == 0) {
        return read_format(in, word);
    }
    if (in->file->is_whole) {
        return expected(in, "nothing after the `end`");
    }
    for (size_t i = 0; i < COUNT_OF(record_kinds); i++) {
        if (span_equal_nocase(word, record_kinds[i].word)) {
            return record_kinds[i].read(in);
        }
    }
    *unknown = word;
    return true;
}

static bool read_records(parser *in, bytes text, thaw_findings *findings) {
    line_reader lines;
    if (!lines_open(&lines, in->file->name, text, in->error)) {
        return false;
    }
    bool has_warned = false;
    for (span line; lines_next(&lines, &line);) {
        const bool is_torn = line.data + line.size == (const char *)text.data + text.size &&
                             in->file->tick_count > 0 && !in->file->is_whole;
        span unknown = {0};
        in->rest = line;
        in->line = lines.number;
        if (!read_record(in, &unknown) && !is_torn) {
            return false;
        }
        if (unknown.size > 0 && !is_torn && !has_warned) {
            has_warned = true;
            report(findings, THAW_SEVERITY_WARNING, "replay-unknown-record",
                   AT_LINE(in->file->name, in->line),
                   "\"%.*s\" is skipped, as are any other unknown records",
                   (int)MIN_OF(unknown.size, (size_t)QUOTED_BYTES), unknown.data);
        }
    }
    return true;
}

bool replay_read(const char *name, bytes text, arena *memory, replay_file *out,
                 thaw_findings *findings, thaw_error *error) {
    *out = (replay_file){.name = name};
    parser in = {out, memory, .error = error};
    if (text.size >= 4 && memcmp(text.data, "MPQ", 3) == 0) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(name),
                    "this is an archive, such as a map or one of StarCraft II's own replays; "
                    "thaw plays only what --record wrote");
    }
    if (!read_records(&in, text, findings)) {
        return false;
    }
    if (out->tick_count == 0) {
        return FAIL(error, THAW_ERROR_TRUNCATED, IN_FILE(name),
                    "the replay ends before its game has started");
    }
    if (!out->is_whole &&
        (out->hashes.count == 0 ||
         out->hashes.items[out->hashes.count - 1].tick != replay_last_tick(out))) {
        return FAIL(error, THAW_ERROR_TRUNCATED, IN_FILE(name),
                    "the saved game is cut short: it has no `end`");
    }
    if (!out->simulation || !out->map_path || !out->locale) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(name), "the replay has no `%s` record",
                    !out->simulation ? "simulation"
                    : out->map_path  ? "data"
                                     : "map");
    }
    while (!out->is_whole && out->commands.count > 0 &&
           out->commands.items[out->commands.count - 1].tick == replay_last_tick(out)) {
        out->commands.count--; /* no hash vouches for it, and it may be torn */
    }
    return true;
}
