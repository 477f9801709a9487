#include "sc2/sim/filter.h"

#include "base/findings.h"
#include "base/spelling.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/vision/state.h"

static bool is_unknown(span word) {
    return word.size > 0 && !span_equal(word, "-") && !filter_bit_named(word);
}

span filter_unknown_word(span text) {
    for (span list; span_split(&text, ';', &list);) {
        for (span word; span_split(&list, ',', &word);) {
            if (is_unknown(word)) {
                return word;
            }
        }
    }
    return (span){0};
}

static uint64_t parse_word(simulation *sim, const char *text, span word) {
    if (is_unknown(word)) {
        report(sim->findings, THAW_SEVERITY_WARNING, "unknown-filter-word", NOWHERE,
               "the filter \"%s\" has the unknown word \"%.*s\", which is left out", text,
               SPAN_ARGS(word));
    }
    return filter_bit_named(word);
}

static uint64_t parse_words(simulation *sim, const char *text, span list) {
    uint64_t bits = 0;
    for (span word; span_split(&list, ',', &word);) {
        bits |= parse_word(sim, text, word);
    }
    return bits;
}

unit_filter filter_parse(simulation *sim, const char *text) {
    unit_filter filter = {0};
    span rest = span_of(text ? text : ""), required;
    if (span_split(&rest, ';', &required)) {
        filter.required = parse_words(sim, text, required);
        filter.excluded = parse_words(sim, text, rest);
    }
    return filter;
}

static uint64_t bit_if(bool holds, filter_word word) {
    return (uint64_t)holds << word;
}

_Static_assert(FILTER_PLAYER + RELATION_ENEMY == FILTER_ENEMY, "the two orders are the same");

/* All but Visible. */
static uint64_t unit_traits(const simulation *sim, uint32_t player, const sim_unit *viewer,
                            const sim_unit *unit) {
    const unit_stats *stats = unit_stats_of(sim, unit);
    uint64_t traits = VISION_TYPE(sim, unit->type)->traits | bit_if(unit == viewer, FILTER_SELF) |
                      FILTER_BIT(FILTER_PLAYER + player_relation(sim, player, unit->owner)) |
                      bit_if(unit->state & UNIT_DEAD, FILTER_DEAD) |
                      bit_if(unit->state & UNIT_UNFINISHED, FILTER_UNDER_CONSTRUCTION) |
                      bit_if(unit->state & (UNIT_HIDDEN | UNIT_CARRIED), FILTER_HIDDEN) |
                      bit_if(stats->detection > 0, FILTER_DETECTOR) |
                      bit_if(unit->energy > 0, FILTER_HAS_ENERGY) |
                      bit_if(unit->shields > 0, FILTER_HAS_SHIELDS);
    if (stats->conditions) {
        traits |= bit_if(stats->conditions & CONDITION_STUNNED, FILTER_STUNNED) |
                  bit_if(stats->conditions & CONDITION_SILENCED, FILTER_SILENCED) |
                  bit_if(stats->conditions & CONDITION_UNCOMMANDABLE, FILTER_UNCOMMANDABLE) |
                  bit_if(stats->conditions & CONDITION_IN_STASIS, FILTER_STASIS) |
                  bit_if(stats->conditions & CONDITION_INVULNERABLE, FILTER_INVULNERABLE) |
                  bit_if(stats->conditions & CONDITION_CLOAKED, FILTER_CLOAKED);
    }
    return traits;
}

bool filter_passes(const simulation *sim, unit_filter filter, uint32_t player,
                   const sim_unit *viewer, const sim_unit *unit) {
    const uint64_t visible = FILTER_BIT(FILTER_VISIBLE);
    const uint64_t traits = unit_traits(sim, player, viewer, unit);
    if ((filter.required & ~visible & ~traits) | (filter.excluded & traits)) {
        return false;
    }
    if (!((filter.required | filter.excluded) & visible)) {
        return true;
    }
    return !((player_sees_unit(sim, player, unit) ? filter.excluded : filter.required) & visible);
}

uint64_t filter_words_of(const simulation *sim, const sim_unit *unit) {
    return unit_traits(sim, unit->owner, NULL, unit);
}
