/* Chooses a sequence by the words of its name. */
#include "scene/scene.h"

#include <string.h>

#include "base/text.h"

enum {
    NO_VARIATION = -1,
    MOST_WORDS = 16 /* later ones are ignored */
};

typedef struct parsed_name {
    span words[MOST_WORDS];
    int word_count;
    int64_t variation;
} parsed_name;

static parsed_name parse_name(const char *text) {
    parsed_name name = {.variation = NO_VARIATION};
    span rest = span_of(text), word;
    while (name.word_count < MOST_WORDS && span_next_word(&rest, &word)) {
        int64_t number;
        if (name.word_count > 0 && span_to_int(word, &number) && number >= 0) {
            name.variation = number;
        } else {
            name.words[name.word_count++] = word;
        }
    }
    return name;
}

static bool same_word(span a, span b) {
    if (a.size != b.size) {
        return false;
    }
    size_t at = 0;
    while (at < a.size && ascii_lower(a.data[at]) == ascii_lower(b.data[at])) {
        at++;
    }
    return at == a.size;
}

static bool has_word(const parsed_name *name, span word) {
    for (int i = 0; i < name->word_count; i++) {
        if (same_word(name->words[i], word)) {
            return true;
        }
    }
    return false;
}

/* Higher is better, and 0 is no fit. From the weightiest: wanted words, the same first word, few
 * other words, and the wanted variation. */
static int fit(const parsed_name *wanted, const scene_sequence *sequence) {
    const parsed_name name = parse_name(scene_sequence_words(sequence));
    if (!has_word(&name, wanted->words[0])) {
        return 0;
    }
    int shared = 0;
    for (int i = 0; i < name.word_count; i++) {
        shared += has_word(wanted, name.words[i]);
    }
    const int leads = same_word(name.words[0], wanted->words[0]);
    const int brevity = MOST_WORDS - (name.word_count - shared);
    const int variation = wanted->variation == MAX_OF(name.variation, 0);
    return shared << 24 | leads << 16 | brevity << 8 | variation;
}

int scene_sequence_fit(const scene_sequence *sequence, const char *name) {
    const parsed_name wanted = parse_name(name);
    return wanted.word_count > 0 ? fit(&wanted, sequence) : 0;
}

bool scene_sequence_is_named(const scene_sequence *sequence, const char *name) {
    if (text_starts_nocase(name, sequence->name)) {
        const char *rest = name + strlen(sequence->name);
        if (!rest[0] || strcmp(rest, ".0") == 0) {
            return true;
        }
    }
    return sequence->title && text_equal_nocase(sequence->title, name);
}

/* The same letter case is better still. */
static uint32_t find_exact(const scene *model, const char *name) {
    uint32_t found = SCENE_NONE;
    for (uint32_t i = 0; name[0] && i < model->sequence_count; i++) {
        if (strcmp(model->sequences[i].name, name) == 0) {
            return i;
        }
        if (found == SCENE_NONE && scene_sequence_is_named(&model->sequences[i], name)) {
            found = i;
        }
    }
    return found;
}

uint32_t scene_find_sequence(const scene *model, const char *name, uint32_t random) {
    const uint32_t exact = random ? SCENE_NONE : find_exact(model, name);
    if (exact != SCENE_NONE) {
        return exact;
    }
    const parsed_name wanted = parse_name(name);
    uint32_t first = SCENE_NONE;
    uint64_t total_frequency = 0;
    int best = 0;
    for (uint32_t i = 0; wanted.word_count > 0 && i < model->sequence_count; i++) {
        const int score = fit(&wanted, &model->sequences[i]);
        if (score > best) {
            best = score;
            first = i;
            total_frequency = 0;
        }
        if (score == best && best > 0) {
            total_frequency += model->sequences[i].frequency;
        }
    }
    if (random == 0 || total_frequency == 0) {
        return first;
    }
    uint64_t draw = random % total_frequency;
    for (uint32_t i = first;; i++) {
        const scene_sequence *sequence = &model->sequences[i];
        const uint32_t share = fit(&wanted, sequence) == best ? sequence->frequency : 0;
        if (draw < share) {
            return i;
        }
        draw -= share;
    }
}
