/* What the files on computer players share. */
#ifndef SC2_NATIVES_AI_AI_H
#define SC2_NATIVES_AI_AI_H

#include "sc2/natives/family.h"

/* A bit for each player whose AI has been started; none while the AI's clock is paused. */
uint32_t ai_running_players(const script_vm *vm);
/* An order such as "attack". False for a unit that cannot go there; one that is unarmed moves. */
bool ai_send_unit(script_vm *vm, unit_id id, const char *command, fixed2 to, bool queue);

#endif
