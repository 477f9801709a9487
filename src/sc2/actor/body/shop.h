/* What all of a stage's bodies share: words, memory, and answers that took text to find. */
#ifndef SC2_ACTOR_BODY_SHOP_H
#define SC2_ACTOR_BODY_SHOP_H

#include "base/pool.h"
#include "sc2/actor/actor.h"

typedef enum body_word {
    WORD_STAND,
    WORD_DEFAULT,
    WORD_IGNORE,
    WORD_INNATE,
    WORD_ONE_SHOT,
    WORD_AS_DURATION,
    WORD_ANIM_PLAY,
    WORD_ANIM_CLEAR,
    WORD_ANIM_DONE,
    WORD_COMPLETE,
    WORD_MISSING,
    WORD_BRACKET_START,
    WORD_BRACKET_STOP,
    WORD_BRACKET_STATE,
    WORD_BEFORE_OPENING,
    WORD_AFTER_OPENING,
    WORD_BEFORE_CLOSING,
    WORD_AFTER_CLOSING,
    WORD_MODEL_EVENT,
    WORD_MODEL_SWAP,
    BODY_WORDS
} body_word;

typedef struct body_shop {
    word words[BODY_WORDS];
    pool bodies;
    text_table questions;
    ARRAY(void *) answers; /* by the questions' numbers */
} body_shop;

/* Makes `actors->bodies`, unless it is there. */
bool shop_open(stage *actors);

static inline word shop_word(const stage *actors, body_word which) {
    return actors->bodies->words[which];
}

typedef enum question_kind {
    ASK_RIGS,
    ASK_SEQUENCES,
    ASK_FLAGS,
    ASK_WALK_SPEED,
    ASK_ATTACHMENTS,
    ASK_TURRET,
    ASK_COLOR,
    ASK_TEXTURE,
    ASK_SLOT,
    ASK_RETEXTURED,
} question_kind;

/* Its bytes are compared, so it has no padding. */
typedef struct question {
    const void *about;
    uint32_t kind;
    uint32_t numbers[5];
} question;

/* The answer's memory. The first time it is zeroed and `is_new`, for the caller to fill.
 * NULL when memory runs out, which has then failed the stage. */
void *shop_answer(stage *actors, const question *asked, size_t size, bool *is_new);

#endif
