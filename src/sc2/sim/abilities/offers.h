/* What each button of a card has to offer now. Asking never changes the game. */
#ifndef SC2_SIM_ABILITIES_OFFERS_H
#define SC2_SIM_ABILITIES_OFFERS_H

#include "sc2/sim/abilities/rules.h"

typedef enum offer_level {
    OFFER_HIDDEN,
    OFFER_DISABLED,
    OFFER_ENABLED,
} offer_level;

typedef struct button_offer {
    offer_level level;
    const char *refusal; /* of a disabled one, in words that follow "unit 7" */
    const char *lacks;   /* the unit type or upgrade that it waits for; may be NULL */
    bool is_for_type;    /* no other unit of that type and owner has more to offer */
} button_offer;

/* As in the game, a price that the player cannot pay disables nothing: the order is refused. */
button_offer button_offer_of(const simulation *sim, const sim_unit *unit,
                             const card_button *button);
/* What a requirement alone makes of a button. */
button_offer requirement_offer(const simulation *sim, const sim_unit *unit,
                               const requirement *needs);

#endif
