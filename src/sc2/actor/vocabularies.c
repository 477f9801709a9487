#include "sc2/actor/vocabularies.h"

#include "sc2/actor/body.h"
#include "sc2/actor/cast/cast.h"
#include "sc2/actor/messenger.h"
#include "sc2/actor/sites.h"
#include "sc2/actor/types/types.h"

const actor_vocabulary *const actor_vocabularies[] = {
    &general_vocabulary,
    &state_monitor_vocabulary,
    &messenger_vocabulary,
    &body_vocabulary,
    &site_vocabulary,
    &type_vocabulary,
    NULL,
};
