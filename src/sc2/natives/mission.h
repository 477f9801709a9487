/* A map's script, running on a simulation. It runs between ticks, and is part of the game's state.
 */
#ifndef SC2_NATIVES_MISSION_H
#define SC2_NATIVES_MISSION_H

#include "base/json.h"
#include "sc2/natives/banks/keeper.h"
#include "sc2/protocol/display.h"
#include "sc2/protocol/event.h"
#include "sc2/sim/simulation.h"
#include "script/vm.h"

#define MAP_SCRIPT_MEMBER "MapScript.galaxy"
#define SCRIPT_ERROR_CODE "script-error" /* of a finding: a thread has failed */
#define SCRIPT_NOT_RUN_CODE "script-not-run"

/* Compiles Galaxy with the game's natives. Includes come from `data`, whose layers end in the map,
 * and first from `folder` if that is not NULL. */
script_program *mission_compile(const script_source *source, const thaw_data *data,
                                const char *folder, thaw_findings *findings, thaw_error *error);

/* What the script needs of the server. */
typedef struct mission_server {
    void *context;
    void (*tell)(void *context, player_id player, game_event event);
    unit_ids (*selection)(void *context, player_id player);
    void (*select)(void *context, player_id player, unit_ids units);
} mission_server;

typedef struct mission_desc {
    simulation *sim;
    const script_program *program; /* borrowed, as the simulation is */
    const char *entry;             /* default "InitMap" */
    bank_keeper banks;
    mission_server server;
} mission_desc;

typedef struct mission mission;

/* Runs the entry and then the map-init event. A script's errors are findings, never failures. */
mission *mission_new(const mission_desc *desc, thaw_error *error);
/* The same script from here on, on a copy of its simulation. It only reads `from`. */
mission *mission_copy(const mission *from, const mission_desc *desc, thaw_error *error);
void mission_free(mission *script);

/* Whether the script has called RestartGame. */
bool mission_wants_restart(const mission *script);
/* Starts the script afresh on another simulation. Its summary goes on from where it is. */
bool mission_restart(mission *script, simulation *sim, thaw_error *error);

/* After each tick: fires triggers for what has happened, and runs the threads that are due. */
bool mission_step(mission *script, thaw_error *error);
/* The same after a command, where no time has passed. */
bool mission_hear(mission *script, thaw_error *error);
/* Its triggers run in the next mission_hear. */
void mission_chat(mission *script, player_id player, const char *text);
/* So many have been taken off the front of the simulation's list. */
void mission_forget(mission *script, uint32_t happenings);
script_vm *mission_vm(const mission *script);

game_outcome mission_outcome(const mission *script, player_id player);

typedef ARRAY(widget) widget_list;

/* Fills the script's part of a display, which lasts until the script next runs. Its widgets are put
 * in `widgets`, which grows in `memory`; false when that runs out. */
bool mission_display(const mission *script, player_id player, arena *memory, widget_list *widgets,
                     display *out);
/* False unless the player sees that dialog control, and it is enabled. */
bool mission_click(mission *script, player_id player, int32_t id);

/* Tells `each` of every trigger, by its function's name, and how often its actions ran. */
void mission_list_triggers(const mission *script,
                           void (*each)(void *context, const char *name, uint32_t runs),
                           void *context);

/* {errors, unsupported, recorded}; NULL when memory runs out. */
json_t *mission_summary(const mission *script);

#endif
