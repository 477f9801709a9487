#include "sc2/actor/body/shop.h"

#include "sc2/actor/body/inside.h"

static const char *const spellings[BODY_WORDS] = {
    [WORD_STAND] = "Stand",
    [WORD_DEFAULT] = "Default",
    [WORD_IGNORE] = "IGNORE",
    [WORD_INNATE] = "Innate",
    [WORD_ONE_SHOT] = "OneShot",
    [WORD_AS_DURATION] = "AsDuration",
    [WORD_ANIM_PLAY] = "AnimPlay",
    [WORD_ANIM_CLEAR] = "AnimClear",
    [WORD_ANIM_DONE] = "AnimDone",
    [WORD_COMPLETE] = "Complete",
    [WORD_MISSING] = "Missing",
    [WORD_BRACKET_START] = "AnimBracketStart",
    [WORD_BRACKET_STOP] = "AnimBracketStop",
    [WORD_BRACKET_STATE] = "AnimBracketState",
    [WORD_BEFORE_OPENING] = "BeforeOpening",
    [WORD_AFTER_OPENING] = "AfterOpening",
    [WORD_BEFORE_CLOSING] = "BeforeClosing",
    [WORD_AFTER_CLOSING] = "AfterClosing",
    [WORD_MODEL_EVENT] = "ModelEvent",
    [WORD_MODEL_SWAP] = "ModelSwap",
};

bool shop_open(stage *actors) {
    if (actors->bodies) {
        return true;
    }
    body_shop *shop = actors->bodies = ARENA_NEW(&actors->memory, body_shop, 1);
    if (!stage_check(actors, shop != NULL)) {
        return false;
    }
    shop->bodies.size = sizeof(body);
    for (int i = 0; i < BODY_WORDS; i++) {
        shop->words[i] = word_of(actors, span_of(spellings[i]));
    }
    return true;
}

void *shop_answer(stage *actors, const question *asked, size_t size, bool *is_new) {
    body_shop *shop = actors->bodies;
    const span key = {(const char *)asked, sizeof *asked};
    const uint32_t number = table_find(&shop->questions, key);
    *is_new = false;
    if (number != NO_ENTRY) {
        return shop->answers.items[number];
    }
    arena *memory = &actors->memory;
    void *answer = arena_alloc(memory, 1, size);
    *is_new = answer && ARRAY_RESERVE(memory, &shop->answers, shop->answers.count + 1) &&
              table_add(&shop->questions, memory, key) != NO_ENTRY;
    if (!stage_check(actors, *is_new)) {
        return NULL;
    }
    shop->answers.items[shop->answers.count++] = answer;
    return answer;
}
