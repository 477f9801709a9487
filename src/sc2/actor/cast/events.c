#include <string.h>

#include "sc2/actor/cast/cast.h"

static bool next_argument(span *rest, span *piece) {
    *rest = span_trim(*rest);
    if (!rest->size || rest->data[0] != '{') {
        return span_next_word(rest, piece);
    }
    *rest = (span){rest->data + 1, rest->size - 1};
    const char *end = memchr(rest->data, '}', rest->size);
    const size_t size = end ? (size_t)(end - rest->data) : rest->size;
    const size_t taken = end ? size + 1 : size;
    *piece = span_trim((span){rest->data, size});
    *rest = (span){rest->data + taken, rest->size - taken};
    return true;
}

static argument argument_compile(stage *actors, span text) {
    argument made = {word_of(actors, text)};
    span number;
    while (made.number_count < COUNT_OF(made.numbers) && span_split(&text, ',', &number) &&
           span_to_float(number, &made.numbers[made.number_count])) {
        made.number_count++;
    }
    return made;
}

static arguments arguments_compile(stage *actors, span text) {
    uint32_t count = 0;
    span piece;
    for (span rest = text; next_argument(&rest, &piece);) {
        count++;
    }
    argument *items = ARENA_NEW(&actors->memory, argument, count);
    if (!stage_check(actors, items)) {
        return (arguments){0};
    }
    for (uint32_t i = 0; next_argument(&text, &piece); i++) {
        items[i] = argument_compile(actors, piece);
    }
    return (arguments){items, count};
}

static word take_name(stage *actors, span *rest) {
    span name;
    return span_next_word(rest, &name) ? word_of(actors, name) : 0;
}

const order *order_compile(stage *actors, span text) {
    static const order nothing;
    const word whole = word_of(actors, span_trim(text));
    if (meaning_of(actors, whole)->as_send) {
        return meaning_of(actors, whole)->as_send;
    }
    order *made = ARENA_NEW(&actors->memory, order, 1);
    if (!stage_check(actors, made)) {
        return &nothing;
    }
    made->text = whole;
    made->name = take_name(actors, &text);
    made->given = arguments_compile(actors, text);
    made->kind = meaning_of(actors, made->name)->instruction;
    meaning_of(actors, whole)->as_send = made;
    return made;
}

static term term_compile(stage *actors, span text) {
    term made = {.text = word_of(actors, text), .is_negated = text.data[0] == '!'};
    if (made.is_negated) {
        text = (span){text.data + 1, text.size - 1};
    }
    made.name = take_name(actors, &text);
    made.given = arguments_compile(actors, text);
    made.kind = meaning_of(actors, made.name)->term;
    return made;
}

term_list terms_compile(stage *actors, span text) {
    term_list terms = {0};
    for (span piece; span_split(&text, ';', &piece);) {
        if (piece.size) {
            const term made = term_compile(actors, piece);
            stage_check(actors, ARRAY_PUSH(&actors->memory, &terms, made));
        }
    }
    return terms;
}

static word take_pattern(stage *actors, span *rest) {
    span piece;
    const word part = span_split(rest, '.', &piece) ? word_of(actors, piece) : 0;
    return part == WORD_ANY ? 0 : part;
}

bool creates_itself(const actor_event *written) {
    return span_equal_nocase(span_trim(span_of(written->send)), "Create") &&
           !span_trim(span_of(written->target)).size;
}

event event_compile(stage *actors, const actor_event *written) {
    event made = {.creates_itself = creates_itself(written),
                  .file = written->where.file,
                  .line = written->where.line};
    span rest = span_of(written->terms), first = {0};
    (void)span_split(&rest, ';', &first);
    made.name = take_pattern(actors, &first);
    made.source = take_pattern(actors, &first);
    made.moment = take_pattern(actors, &first);
    made.terms = terms_compile(actors, rest);
    made.send = order_compile(actors, span_of(written->send));
    made.target = word_of(actors, span_trim(span_of(written->target)));
    for (uint32_t i = 0; i < made.terms.count; i++) {
        made.says_where |= made.terms.items[i].name == WORD_AT;
    }
    return made;
}

const term *terms_test(stage *actors, term_list terms, const actor_scope *scope, const actor *self,
                       const message *cause) {
    for (uint32_t i = 0; i < terms.count; i++) {
        const term *test = &terms.items[i];
        if (!test->kind) {
            meet_gap(actors, test->name);
            return test;
        }
        if (test->kind->holds(actors, scope, self, test->given, cause) == test->is_negated) {
            return test;
        }
    }
    return NULL;
}
