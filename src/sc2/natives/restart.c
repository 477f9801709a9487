/* RestartGame only asks. The server starts the map afresh once the tick has ended. */
#include "sc2/natives/family.h"

static uint32_t *request_of(const script_vm *vm) {
    return family_state(vm, FAMILY_RESTART);
}

/* There is one game, so it restarts for everyone, whichever players are named. */
static script_value restart(script_vm *vm, const script_value *args) {
    (void)args;
    *request_of(vm) = true;
    return 0;
}

bool mission_wants_restart(const mission *script) {
    return *request_of(mission_vm(script));
}

static const script_native natives[] = {
    {"void RestartGame(playergroup)", restart},
};

const native_family restart_natives = {NATIVES(natives), sizeof(uint32_t)};
