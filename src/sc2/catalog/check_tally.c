#include "sc2/catalog/check_tally.h"

#include <inttypes.h>
#include <string.h>

#include "base/findings.h"

#define DAMAGED_MEMBER "damaged-member"

typedef struct tally_entry {
    check_fault first;
    const char *message;
    uint32_t count;
} tally_entry;

bool tally_count(check_tally *tally, check_fault fault) {
    arena *memory = &tally->memory;
    const char *key =
        fault.cause ? arena_format(memory, "%s %d %s", fault.code, fault.severity, fault.cause)
                    : NULL;
    const uint32_t at = key ? table_add(&tally->causes, memory, span_of(key)) : NO_ENTRY;
    if (at < tally->entries.count) {
        tally->entries.items[at].count++;
        return false;
    }
    fault.where.file = fault.where.file ? arena_text(memory, fault.where.file) : NULL;
    return at != NO_ENTRY && ARRAY_PUSH(memory, &tally->entries, (tally_entry){fault, "", 1});
}

void tally_describe(check_tally *tally, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tally->entries.items[tally->entries.count - 1].message =
        arena_format_v(&tally->memory, format, arguments);
    va_end(arguments);
}

const char *tally_series(check_tally *tally, const char *id) {
    size_t size = strlen(id);
    while (size > 0 && id[size - 1] >= '0' && id[size - 1] <= '9') {
        size--;
    }
    return arena_text_n(&tally->memory, id, size);
}

void tally_skip(check_tally *tally, check_topic topic, check_gap gap, const char *name) {
    tally->gaps[gap] = true;
    table_add(&tally->skipped[topic], &tally->memory, span_of(name ? name : ""));
}

bool tally_survive(check_tally *tally, bool succeeded) {
    const thaw_error *error = tally->error;
    if (succeeded || !tally->survives_damage || error->code == THAW_ERROR_MEMORY) {
        return succeeded;
    }
    /* Several steps run into one file, and may spell its name in different letter cases. */
    for (uint32_t i = 0; i < tally->entries.count; i++) {
        const check_fault *known = &tally->entries.items[i].first;
        if (strcmp(known->code, DAMAGED_MEMBER) == 0 && known->where.file &&
            text_equal_nocase(known->where.file, error->file)) {
            return true;
        }
    }
    TALLY(tally, FAULT(THAW_SEVERITY_ERROR, DAMAGED_MEMBER, error_place(error), error->file), "%s",
          error->message);
    return true;
}

static const char *joined(arena *memory, const char *list, const char *separator,
                          const char *item) {
    return list && item ? arena_format(memory, "%s%s%s", list, *list ? separator : "", item) : NULL;
}

static void report_skipped(check_tally *tally, thaw_findings *findings) {
    static const char *const gap_texts[GAP_COUNT] = {
        [GAP_BASE_DATA] = "the base data is absent",
        [GAP_DEPENDENCY] = "a dependency is absent",
        [GAP_BASE_ART] = "the base data has no models or textures",
        [GAP_BASE_STRINGS] = "the base data has no strings",
        [GAP_DAMAGE] = "a member is damaged",
    };
    static const char *const topic_texts[TOPIC_COUNT] = {
        [TOPIC_LINKS] = "links and parents",
        [TOPIC_ACTORS] = "units' actors",
        [TOPIC_TYPES] = "placed types",
        [TOPIC_TERRAIN_TEXTURES] = "terrain textures",
        [TOPIC_FILES] = "model and texture files",
        [TOPIC_STRINGS] = "strings",
        [TOPIC_BOUNDS] = "objects' bounds",
        [TOPIC_ROUTES] = "routes from start locations",
    };
    arena *memory = &tally->memory;
    const char *gaps = "", *topics = "";
    for (int gap = 0; gap < GAP_COUNT; gap++) {
        gaps = tally->gaps[gap] ? joined(memory, gaps, " and ", gap_texts[gap]) : gaps;
    }
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        const uint32_t count = tally->skipped[topic].entries.count;
        if (count > 0) {
            topics = joined(memory, topics, ", ",
                            arena_format(memory, "%s (%" PRIu32 ")", topic_texts[topic], count));
        }
    }
    if (gaps && topics && *topics) {
        report(findings, THAW_SEVERITY_NOTE, "not-checked", NOWHERE,
               "%s, so some things could not be checked: %s", gaps, topics);
    }
}

bool tally_close(check_tally *tally, thaw_findings *findings) {
    for (uint32_t i = 0; !tally->memory.failed && i < tally->entries.count; i++) {
        const tally_entry *entry = &tally->entries.items[i];
        const check_fault *first = &entry->first;
        if (entry->count == 1) {
            report(findings, first->severity, first->code, first->where, "%s", entry->message);
        } else {
            report(findings, first->severity, first->code, first->where,
                   "%s (and %" PRIu32 " more like it)", entry->message, entry->count - 1);
        }
    }
    report_skipped(tally, findings);
    const bool is_whole = !tally->memory.failed || fail_memory(tally->error);
    arena_free(&tally->memory);
    return is_whole;
}
