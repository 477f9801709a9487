#include "sc2/protocol/filter_words.h"

/* In the order of filter_word. */
static const char *const words[] = {
    "Self",
    "Player",
    "Ally",
    "Neutral",
    "Enemy",
    "Air",
    "Ground",
    "Light",
    "Armored",
    "Biological",
    "Robotic",
    "Mechanical",
    "Psionic",
    "Massive",
    "Structure",
    "Hover",
    "Heroic",
    "User1",
    "Worker",
    "RawResource",
    "HarvestableResource",
    "Missile",
    "Destructible",
    "Item",
    "Uncommandable",
    "CanHaveEnergy",
    "CanHaveShields",
    "PreventDefeat",
    "PreventReveal",
    "Buried",
    "Cloaked",
    "Visible",
    "Stasis",
    "UnderConstruction",
    "Dead",
    "Revivable",
    "Hidden",
    "Hallucination",
    "Invulnerable",
    "HasEnergy",
    "HasShields",
    "Benign",
    "Passive",
    "Detector",
    "Radar",
    "Stunned",
    "Summoned",
    "Unstoppable",
    "Outer",
    "Resistant",
    "Silenced",
    "Dazed",
    "MapBoss",
};
_Static_assert(COUNT_OF(words) == FILTER_WORD_COUNT, "each word has a name");

const char *filter_word_name(filter_word word) {
    return words[word];
}

uint64_t filter_bit_named(span word) {
    for (int i = 0; i < FILTER_WORD_COUNT; i++) {
        if (span_equal_nocase(word, words[i])) {
            return FILTER_BIT(i);
        }
    }
    return 0;
}
