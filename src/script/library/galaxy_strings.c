/* Galaxy's strings and text. Positions count characters of UTF-8 from 1; a range includes its end.
 */
#include <string.h>

#include "base/limits.h"
#include "script/library/library.h"
#include "script/library/results.h"

#define NOT_FOUND SIZE_MAX

enum {
    ASCII_BYTES_PER_STEP = 8,
    STEPS_PER_MATCH = 32,
};

enum {
    AT_BEGINNING,
    AT_END,
};

static bool starts_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

/* Most text is ASCII, which is passed eight bytes at a time. */
static size_t ascii_start(const char *text, size_t most) {
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= most; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        if (word & UINT64_C(0x8080808080808080)) {
            break;
        }
    }
    return at;
}

static int32_t count_characters(const char *text, size_t size) {
    size_t count = ascii_start(text, size);
    for (size_t at = count; at < size; at++) {
        count += starts_character(text[at]);
    }
    return (int32_t)count;
}

/* What is left after so many characters. */
static span skip_characters(span text, int64_t count) {
    size_t at = ascii_start(text.data, (size_t)CLAMP(count, 0, (int64_t)text.size));
    for (count -= (int64_t)at; at < text.size; at++) {
        if (starts_character(text.data[at]) && count-- <= 0) {
            break;
        }
    }
    return (span){text.data + at, text.size - at};
}

static span character_range(span text, int64_t first, int64_t last) {
    first = MAX_OF(first, 1);
    const span from = skip_characters(text, first - 1);
    return (span){from.data, from.size - skip_characters(from, last - first + 1).size};
}

/* For counting the characters in so much of the start of a text. */
static void spend_on_counting(script_vm *vm, span text, size_t size) {
    const size_t plain = ascii_start(text.data, size);
    script_spend(vm, plain / ASCII_BYTES_PER_STEP * 2 + size - plain);
}

/* What is compared or searched. Changing case moves no byte, so offsets carry over. */
static span comparable(script_vm *vm, script_value string, bool mind_case) {
    return script_string(vm, mind_case ? string : string_in_case(vm, string, false));
}

static size_t find_part(span text, size_t from, span part) {
    const char *found = memmem(text.data + from, text.size - from, part.data, part.size);
    return found ? (size_t)(found - text.data) : NOT_FOUND;
}

static script_value length_of(script_vm *vm, const script_value *args) {
    const span text = script_string_unpaid(vm, args[0]);
    spend_on_counting(vm, text, text.size);
    return count_characters(text.data, text.size);
}

static script_value change_case(script_vm *vm, const script_value *args) {
    return string_in_case(vm, args[0], args[1]);
}

static script_value substring(script_vm *vm, const script_value *args) {
    const span text = script_string_unpaid(vm, args[0]),
               range = character_range(text, args[1], args[2]);
    spend_on_counting(vm, text, (size_t)(range.data - text.data) + range.size);
    return script_new_string(vm, range);
}

static script_value compare(script_vm *vm, const script_value *args) {
    const span a = comparable(vm, args[0], args[2]), b = comparable(vm, args[1], args[2]);
    const int order = strcmp(a.data, b.data);
    return (order > 0) - (order < 0);
}

static script_value equal(script_vm *vm, const script_value *args) {
    return compare(vm, args) == 0;
}

static script_value find(script_vm *vm, const script_value *args) {
    const span text = comparable(vm, args[0], args[2]);
    const size_t at = find_part(text, 0, comparable(vm, args[1], args[2]));
    return at == NOT_FOUND ? -1 : count_characters(text.data, at) + 1;
}

static script_value contains(script_vm *vm, const script_value *args) {
    span text = script_string_unpaid(vm, args[3] ? args[0] : string_in_case(vm, args[0], false));
    const span part = comparable(vm, args[1], args[3]);
    if (part.size < text.size && (args[2] == AT_BEGINNING || args[2] == AT_END)) {
        text = (span){text.data + (args[2] == AT_END ? text.size - part.size : 0), part.size};
    }
    script_spend(vm, text.size);
    return find_part(text, 0, part) != NOT_FOUND;
}

/* Null past the last, which is how scripts end a loop over words. */
static script_value word_at(script_vm *vm, const script_value *args) {
    const span text = script_string_unpaid(vm, args[0]);
    span rest = text, word = {0};
    bool is_found = args[1] > 0;
    for (int32_t number = 0; is_found && number < args[1]; number++) {
        is_found = span_next_word(&rest, &word);
    }
    script_spend(vm, text.size - rest.size);
    return is_found ? script_new_string(vm, word) : 0;
}

static script_value replace_range(script_vm *vm, const script_value *args) {
    const span text = script_string(vm, args[0]), with = script_string(vm, args[1]);
    const span range = character_range(text, args[2], args[3]);
    const size_t before = (size_t)(range.data - text.data);
    writer out = {0};
    write_bytes(&out, text.data, before);
    write_bytes(&out, with.data, with.size);
    write_bytes(&out, range.data + range.size, text.size - before - range.size);
    return string_from_writer(vm, &out);
}

/* A count of zero or less replaces all. */
static script_value replace_word(script_vm *vm, const script_value *args) {
    const span text = script_string(vm, args[0]), with = script_string(vm, args[2]);
    const span searched = comparable(vm, args[0], args[4]), word = comparable(vm, args[1], args[4]);
    writer out = {0};
    size_t done = 0;
    for (int32_t left = args[3] > 0 ? args[3] : INT32_MAX;
         left > 0 && word.size && out.size <= LIMIT_SCRIPT_STRING_BYTES; left--) {
        const size_t at = find_part(searched, done, word);
        if (at == NOT_FOUND) {
            break;
        }
        write_bytes(&out, text.data + done, at - done);
        write_bytes(&out, with.data, with.size);
        done = at + word.size;
        script_spend(vm, STEPS_PER_MATCH);
    }
    write_bytes(&out, text.data + done, text.size - done);
    return string_from_writer(vm, &out);
}

static const script_native natives[] = {
    {"int StringLength(string)", length_of},
    {"string StringCase(string, bool)", change_case},
    {"text TextCase(text, bool)", change_case},
    {"string StringSub(string, int, int)", substring},
    {"bool StringEqual(string, string, bool)", equal},
    {"int StringCompare(string, string, bool)", compare},
    {"int StringFind(string, string, bool)", find},
    {"bool StringContains(string, string, int, bool)", contains},
    {"string StringWord(string, int)", word_at},
    {"string StringReplace(string, string, int, int)", replace_range},
    {"string StringReplaceWord(string, string, string, int, bool)", replace_word},
    {"text TextReplaceWord(text, text, text, int, bool)", replace_word},
};

const native_list galaxy_strings = {natives, COUNT_OF(natives)};
