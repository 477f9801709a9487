#include "base/spelling.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_EDITS = 3,
    SHORTEST_PART = 4, /* fewer letters than this are inside too many names */
};

#define FAR UINT32_MAX

/* Edits from one text to the other, a swap of neighbours being one; FAR when more than `most`. */
static uint32_t edit_distance(span a, span b, uint32_t most) {
    if (a.size > b.size + most || b.size > a.size + most) {
        return FAR;
    }
    uint32_t rows[3][SPELLING_LONGEST_NAME + 1] = {0};
    for (uint32_t j = 0; j <= b.size; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= a.size; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *last = rows[(i + 2) % 3], *before_last = rows[(i + 1) % 3];
        const char ours = ascii_lower(a.data[i - 1]);
        uint32_t least = row[0] = i;
        for (uint32_t j = 1; j <= b.size; j++) {
            const char theirs = ascii_lower(b.data[j - 1]);
            const uint32_t by_gap = MIN_OF(last[j], row[j - 1]) + 1;
            row[j] = MIN_OF(by_gap, last[j - 1] + (ours != theirs));
            if (i > 1 && j > 1 && ours == ascii_lower(b.data[j - 2]) &&
                theirs == ascii_lower(a.data[i - 2])) {
                row[j] = MIN_OF(row[j], before_last[j - 2] + 1);
            }
            least = MIN_OF(least, row[j]);
        }
        if (least > most) {
            return FAR;
        }
    }
    return rows[a.size % 3][b.size] <= most ? rows[a.size % 3][b.size] : FAR;
}

static uint32_t distance_to(span typed, span name) {
    if (name.size > SPELLING_LONGEST_NAME) {
        return FAR;
    }
    const uint32_t edits = edit_distance(typed, name, (uint32_t)MIN_OF(typed.size / 3, MOST_EDITS));
    if (edits == FAR && typed.size >= SHORTEST_PART &&
        text_contains_nocase(name.data, typed.data)) {
        return MOST_EDITS + (uint32_t)(name.size - typed.size);
    }
    return edits;
}

void spelling_consider(spelling *near, const char *name) {
    const uint32_t distance = distance_to(span_of(near->typed), span_of(name));
    if (distance == FAR || strcmp(name, near->typed) == 0 ||
        (near->count > 0 && distance > near->distance)) {
        return;
    }
    if (distance < near->distance) {
        near->count = 0;
    }
    near->distance = distance;
    for (uint32_t i = 0; i < near->count; i++) {
        if (strcmp(near->choices[i], name) == 0) {
            return;
        }
    }
    if (near->count < SPELLING_CHOICES) {
        near->choices[near->count++] = name;
    }
}

const char *spelling_hint(spelling *near) {
    near->hint[0] = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const bool is_last = i + 1 == near->count;
        const char *joint = is_last ? " or " : ", ";
        const size_t used = strlen(near->hint);
        snprintf(near->hint + used, sizeof near->hint - used, "%s\"%s\"%s",
                 i == 0 ? "; did you mean " : joint, near->choices[i], is_last ? "?" : "");
    }
    return near->hint;
}
