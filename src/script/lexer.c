#include "script/lexer.h"

#include <string.h>

#include "base/fixed.h"

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_word_letter(char letter) {
    /* A bit for each of 0-9, A-Z, _ and a-z. */
    static const uint64_t letters[4] = {0x03FF000000000000, 0x07FFFFFE87FFFFFE};
    return letters[(uint8_t)letter >> 6] >> (letter & 63) & 1;
}

/* 16 or more for what is no digit. */
static uint32_t digit_value(char letter) {
    const char lower = ascii_lower(letter);
    if (lower >= 'a' && lower <= 'f') {
        return (uint32_t)(lower - 'a' + 10);
    }
    return is_digit(letter) ? (uint32_t)(letter - '0') : 16;
}

static void make_wrong(token *out, const char *problem) {
    out->kind = TOKEN_WRONG;
    out->problem = problem;
}

static void make_literal(token *out, value_kind kind, uint32_t bits) {
    out->kind = TOKEN_LITERAL;
    out->literal_kind = (uint8_t)kind;
    out->value = (script_value)bits;
}

static name_id intern(lexer *words, span text) {
    return table_add(&words->unit->names, &words->unit->memory, text);
}

static const char *scan_word(lexer *words, const char *start, token *out) {
    const char *at = start + 1;
    while (is_word_letter(*at)) {
        at++;
    }
    const name_id name = intern(words, (span){start, (size_t)(at - start)});
    out->kind = name == NO_ENTRY ? TOKEN_END : TOKEN_NAME;
    out->value = (script_value)name;
    if (name < words->keyword_names && words->keyword_of[name]) {
        const keyword *word = &words->rules->keywords[words->keyword_of[name] - 1];
        out->kind = word->kind;
        out->operation = word->operation;
        if (word->kind == TOKEN_LITERAL) {
            make_literal(out, word->literal_kind, (uint32_t)word->value);
        }
    } else if (!words->rules->bare_underscores && (*start == '_' || at[-1] == '_')) {
        make_wrong(out, "a name cannot start or end with an underscore");
    }
    return at;
}

static void read_fraction(const lexer *words, span digits, token *out) {
    uint32_t bits = 0;
    if (words->rules->fraction_kind == KIND_FIXED) {
        fixed value = 0;
        (void)span_to_fixed(digits, &value);
        bits = (uint32_t)value;
    } else {
        float value = 0;
        if (!span_to_float(digits, &value)) {
            make_wrong(out, "this number is too long");
            return;
        }
        memcpy(&bits, &value, sizeof bits);
    }
    make_literal(out, words->rules->fraction_kind, bits);
}

static void read_integer(const lexer *words, span digits, uint32_t base, token *out) {
    /* In decimal, 2147483648 passes so that it can be negated. */
    const uint64_t most = base == 10 ? 1U << 31 : UINT32_MAX;
    uint64_t value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        const uint32_t digit = digit_value(digits.data[i]);
        if (digit >= base) {
            make_wrong(out, base == 8 && digit < 10
                                ? "a number that starts with 0 is octal, and has no 8 or 9"
                                : "this is neither a number nor a name");
            return;
        }
        value = value * base + digit;
        if (value > most && !words->rules->codes) {
            make_wrong(out, "this number does not fit in 32 bits");
            return;
        }
    }
    make_literal(out, KIND_INT, (uint32_t)value);
    if (!digits.size) {
        make_wrong(out, "a hexadecimal number needs digits");
    }
}

static const char *scan_number(const lexer *words, const char *start, token *out) {
    const char *at = start;
    while (is_digit(*at)) {
        at++;
    }
    if (*at == '.') {
        do {
            at++;
        } while (is_digit(*at));
        read_fraction(words, (span){start, (size_t)(at - start)}, out);
        return at;
    }
    uint32_t base = *start == '0' ? 8 : 10;
    if (*start == '$' || (*start == '0' && ascii_lower(start[1]) == 'x')) {
        base = 16;
        start += *start == '$' ? 1 : 2;
        at = start;
    }
    /* Where operators are words, "1or" is two tokens. */
    while (words->rules->codes ? base == 16 && digit_value(*at) < 16 : is_word_letter(*at)) {
        at++;
    }
    read_integer(words, (span){start, (size_t)(at - start)}, base, out);
    return at;
}

/* Reads the escape whose backslash is at `*at`. Negative if there is no such escape. */
static int read_escape(const lexer *words, const char **at) {
    static const char written[] = "ntrbf\\\"'av", meant[] = "\n\t\r\b\f\\\"'\a\v";
    const char *letter = *at + 1;
    const char *found = *letter ? strchr(written, *letter) : NULL;
    if (found) {
        *at += 2;
        return meant[found - written];
    }
    if (!words->rules->codes && *letter == 'x' && digit_value(letter[1]) < 16 &&
        digit_value(letter[2]) < 16) {
        *at += 4;
        return (int)(digit_value(letter[1]) * 16 + digit_value(letter[2]));
    }
    *at += 1;
    return -1;
}

/* Reads up to the closing quote, and leaves `out` wrong if the contents are. */
static const char *scan_quoted(lexer *words, const char *start, span *contents, token *out) {
    const char *end = start + 1;
    bool escaped = false;
    while (*end != *start) {
        if (!*end || ((*end == '\n' || *end == '\r') && !words->rules->line_breaks)) {
            make_wrong(out, "the closing quote is missing");
            return end;
        }
        const bool escape = *end == '\\' && (uint8_t)end[1] >= ' ';
        escaped |= *end == '\\' || *end == '\r';
        end += 1 + escape;
    }
    *contents = (span){start + 1, (size_t)(end - start - 1)};
    if (!escaped || !ARRAY_RESERVE(&words->unit->memory, &words->unescaped, contents->size)) {
        return end + 1;
    }
    size_t size = 0;
    for (const char *at = start + 1; at < end;) {
        int letter = (uint8_t)*at;
        if (letter == '\\') {
            out->start = (uint32_t)(at - words->text);
            letter = read_escape(words, &at);
        } else if (*at++ == '\r') { /* however the file was saved, a line break is one byte */
            letter = '\n';
            at += *at == '\n';
        }
        if (letter < 0) {
            make_wrong(out, "there is no such escape; write \\\\ for a backslash");
            return end + 1;
        }
        words->unescaped.items[size++] = (char)letter;
    }
    out->start = (uint32_t)(start - words->text);
    *contents = (span){words->unescaped.items, size};
    return end + 1;
}

static const char *scan_string(lexer *words, const char *start, token *out) {
    span contents = {0};
    const char *end = scan_quoted(words, start, &contents, out);
    if (out->kind != TOKEN_WRONG) {
        const name_id name = intern(words, contents);
        if (name != NO_ENTRY) {
            make_literal(out, KIND_STRING, name);
        }
    }
    return end;
}

static const char *scan_code(lexer *words, const char *start, token *out) {
    span contents = {0};
    const char *end = scan_quoted(words, start, &contents, out);
    if (out->kind == TOKEN_WRONG) {
        return end;
    }
    uint32_t value = 0;
    for (size_t i = 0; i < contents.size; i++) {
        value = value << 8 | (uint8_t)contents.data[i];
    }
    make_literal(out, KIND_INT, value);
    if (!words->rules->codes) {
        make_wrong(out, "a string takes double quotes");
    } else if (contents.size != 1 && contents.size != 4) {
        make_wrong(out, "single quotes hold one character or four");
    } else if (contents.size == 4 && end - start != 6) {
        make_wrong(out, "a code of four characters takes no escape");
    }
    return end;
}

static const char *make_operator(token *out, operation meaning, const char *end) {
    out->kind = TOKEN_OPERATOR;
    out->operation = (uint8_t)meaning;
    return end;
}

/* An operator that an = after it makes an assignment. */
static const char *make_arithmetic(token *out, operation meaning, const char *end) {
    make_operator(out, meaning, end);
    if (*end == '=') {
        out->kind = TOKEN_ASSIGN;
        return end + 1;
    }
    return end;
}

static const char *scan_angle(const char *at, operation plain, operation or_equal, operation shift,
                              token *out) {
    if (at[1] == at[0]) {
        return make_arithmetic(out, shift, at + 2);
    }
    return at[1] == '=' ? make_operator(out, or_equal, at + 2) : make_operator(out, plain, at + 1);
}

static const char *scan_operator(const char *at, token *out) {
    switch (*at) {
    case '+':
        return make_arithmetic(out, OPERATION_ADD, at + 1);
    case '-':
        return make_arithmetic(out, OPERATION_SUBTRACT, at + 1);
    case '*':
        return make_arithmetic(out, OPERATION_MULTIPLY, at + 1);
    case '/':
        if (at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            make_wrong(out, "a comment starts with //; there is no other kind");
            return end ? end + 2 : at + strlen(at);
        }
        return make_arithmetic(out, OPERATION_DIVIDE, at + 1);
    case '%':
        return make_arithmetic(out, OPERATION_REMAINDER, at + 1);
    case '^':
        return make_arithmetic(out, OPERATION_BIT_XOR, at + 1);
    case '~':
        return make_operator(out, OPERATION_COMPLEMENT, at + 1);
    case '&':
        return at[1] == '&' ? make_operator(out, OPERATION_AND, at + 2)
                            : make_arithmetic(out, OPERATION_BIT_AND, at + 1);
    case '|':
        return at[1] == '|' ? make_operator(out, OPERATION_OR, at + 2)
                            : make_arithmetic(out, OPERATION_BIT_OR, at + 1);
    case '<':
        return scan_angle(at, OPERATION_LESS, OPERATION_LESS_OR_EQUAL, OPERATION_SHIFT_LEFT, out);
    case '>':
        return scan_angle(at, OPERATION_GREATER, OPERATION_GREATER_OR_EQUAL, OPERATION_SHIFT_RIGHT,
                          out);
    case '!':
        return at[1] == '=' ? make_operator(out, OPERATION_NOT_EQUAL, at + 2)
                            : make_operator(out, OPERATION_NOT, at + 1);
    case '=':
        out->kind = TOKEN_ASSIGN;
        return at[1] == '=' ? make_operator(out, OPERATION_EQUAL, at + 2) : at + 1;
    default:
        make_wrong(out, (uint8_t)*at < 0x80
                            ? "this character has no meaning here"
                            : "only strings and comments may hold characters outside ASCII");
        return at + 1;
    }
}

static const char *skip_blanks(const char *at, bool line_breaks) {
    for (;;) {
        while (*at == ' ' || *at == '\t' || (!line_breaks && (*at == '\n' || *at == '\r'))) {
            at++;
        }
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '\xEF' && at[1] == '\xBB' && at[2] == '\xBF') {
            at += 3; /* a byte order mark, which files that were joined have inside */
        } else {
            return at;
        }
    }
}

static const char *scan(lexer *words, const char *at, token *out) {
    static const uint8_t marks[256] = {
        ['('] = TOKEN_OPEN_ROUND,   [')'] = TOKEN_CLOSE_ROUND, ['['] = TOKEN_OPEN_SQUARE,
        [']'] = TOKEN_CLOSE_SQUARE, ['{'] = TOKEN_OPEN_CURLY,  ['}'] = TOKEN_CLOSE_CURLY,
        [','] = TOKEN_COMMA,        ['.'] = TOKEN_DOT,         [';'] = TOKEN_SEMICOLON,
        ['\n'] = TOKEN_LINE_BREAK,  ['\r'] = TOKEN_LINE_BREAK,
    };
    if (is_word_letter(*at)) {
        return is_digit(*at) ? scan_number(words, at, out) : scan_word(words, at, out);
    }
    if ((*at == '.' && is_digit(at[1])) || (*at == '$' && words->rules->codes)) {
        return scan_number(words, at, out);
    }
    if (marks[(uint8_t)*at]) {
        out->kind = marks[(uint8_t)*at];
        return at + 1;
    }
    if (*at == '"') {
        return scan_string(words, at, out);
    }
    if (*at == '\'') {
        return scan_code(words, at, out);
    }
    return *at ? scan_operator(at, out) : at;
}

void lexer_next(lexer *words, token *out) {
    const char *start = skip_blanks(words->at, words->rules->line_breaks);
    *out = (token){.kind = TOKEN_END, .start = (uint32_t)(start - words->text)};
    words->at = scan(words, start, out);
    out->end = (uint32_t)(words->at - words->text);
}

static bool learn_keywords(lexer *words) {
    const lexer_rules *rules = words->rules;
    name_id names[UINT8_MAX];
    for (uint8_t i = 0; i < rules->keyword_count; i++) {
        names[i] = intern(words, span_of(rules->keywords[i].word));
        if (names[i] == NO_ENTRY) {
            return false;
        }
        words->keyword_names = MAX_OF(words->keyword_names, names[i] + 1);
    }
    words->keyword_of = ARENA_NEW(&words->unit->memory, uint8_t, words->keyword_names);
    for (uint8_t i = 0; words->keyword_of && i < rules->keyword_count; i++) {
        words->keyword_of[names[i]] = i + 1;
    }
    return words->keyword_of;
}

bool lexer_open(lexer *words, compilation *unit, uint32_t file, const lexer_rules *rules) {
    const bytes text = unit->files.items[file].text;
    *words = (lexer){.unit = unit, .rules = rules};
    line_reader lines;
    thaw_error problem;
    if (!lines_open(&lines, NULL, text, &problem)) {
        report_mistake(unit, (source_spot){file, (uint32_t)problem.offset}, "syntax-encoding", "%s",
                       problem.message);
        return false;
    }
    /* A final zero spares every loop a second test. */
    words->text = arena_text_n(&unit->memory, (const char *)text.data, text.size);
    if (!words->text || !learn_keywords(words)) {
        report_no_memory(unit);
        return false;
    }
    words->at = words->text;
    return true;
}
