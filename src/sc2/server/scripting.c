#include "sc2/server/scripting.h"

#include "base/findings.h"
#include "sc2/map/map.h"
#include "sc2/server/selection.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/units.h"

enum {
    UNREAD_EVENTS = 1024, /* past these, a player with no client loses the older ones */
    NAMED_RUNS = 12,      /* of units, in the note on those that the script created */
};

/* Where memory runs out, a line or a selection is lost and the game goes on. */
static void tell(void *context, player_id player, game_event event) {
    game_server *server = context;
    const server_player *listener = &server->players[player];
    const bool has_client = player == LOCAL_PLAYER || server->watchers >> player & 1;
    if (!has_client && listener->events.count >= UNREAD_EVENTS) {
        server_take_events(server, player);
    }
    const size_t unread = listener->events_taken ? 0 : listener->event_memory.reserved;
    if (unread + strlen(event.text) > LIMIT_UNREAD_BYTES) {
        char notice[80];
        snprintf(notice, sizeof notice,
                 "unread messages passed the limit of %d MiB, and were dropped",
                 LIMIT_UNREAD_BYTES >> 20);
        server_take_events(server, player);
        (void)server_tell(server, player, (game_event){EVENT_TEXT, .text = notice}, NULL);
        return;
    }
    (void)server_tell(server, player, event, NULL);
}

static unit_ids selection(void *context, player_id player) {
    return ids_of(&((game_server *)context)->players[player].selection);
}

static void select_units(void *context, player_id player, unit_ids units) {
    (void)server_select(context, player, &(game_command){COMMAND_SELECT, units}, NULL);
}

static bool is_created(const sim_unit *unit) {
    return unit->object == NOT_PLACED && !(unit->state & UNIT_DEAD);
}

/* Console commands need their ids, which the map's objects do not give. */
static void note_created_units(const simulation *sim) {
    writer list = {0};
    uint32_t runs = 0;
    for (uint32_t slot = 0; slot < sim->units.count && runs <= NAMED_RUNS; slot++) {
        const sim_unit *first = &sim->units.items[slot], *last = first;
        if (!is_created(first)) {
            continue;
        }
        for (; slot + 1 < sim->units.count && is_created(last + 1) && last[1].id == last->id + 1 &&
               last[1].type == first->type && last[1].owner == first->owner;
             slot++) {
            last++;
        }
        if (runs++ == NAMED_RUNS) {
            write_text(&list, " and more");
            break;
        }
        write_format(&list, "%s%u", runs > 1 ? ", " : "", first->id);
        if (last != first) {
            write_format(&list, "-%u", last->id);
        }
        write_format(&list, " (%s, player %u)", unit_type_of(sim, first)->id, first->owner);
    }
    char *text = writer_take_text(&list, NULL);
    if (text && runs > 0) {
        report(sim->findings, THAW_SEVERITY_NOTE, "created-units", IN_FILE(thaw_map_path(sim->map)),
               "the script created the units %s", text);
    }
    thaw_text_free(text);
}

static script_program *compile(const server_desc *desc, thaw_findings *mistakes) {
    arena scratch = {0};
    loaded_file file;
    thaw_error error;
    script_program *program =
        archive_read(map_archive(desc->map), MAP_SCRIPT_MEMBER, &scratch, &file, &error)
            ? mission_compile(&(script_source){file.name, file.contents}, desc->data, NULL,
                              mistakes, &error)
            : NULL;
    arena_free(&scratch);
    if (!program && thaw_findings_count(mistakes) == 0) {
        report_error(mistakes, THAW_SEVERITY_ERROR, SCRIPT_ERROR_CODE, &error);
    }
    return program;
}

static mission_desc describe(game_server *server) {
    return (mission_desc){server->sim, server->origin->program, .banks = server->banks,
                          .server = {server, tell, selection, select_units}};
}

bool server_start_script(game_server *server, const server_desc *desc, thaw_error *error) {
    if (desc->no_script || !archive_has(map_archive(desc->map), MAP_SCRIPT_MEMBER)) {
        return true;
    }
    server->origin->mistakes = thaw_findings_new();
    if (!server->origin->mistakes) {
        return fail_memory(error);
    }
    server->origin->program = compile(desc, server->origin->mistakes);
    for (size_t i = 0; i < thaw_findings_count(server->origin->mistakes); i++) {
        const thaw_finding *mistake = thaw_findings_get(server->origin->mistakes, i);
        report_again(desc->findings, mistake->severity, mistake);
    }
    if (!server->origin->program) {
        report(desc->findings, THAW_SEVERITY_ERROR, SCRIPT_NOT_RUN_CODE,
               IN_FILE(thaw_map_path(desc->map)),
               MAP_SCRIPT_MEMBER " does not compile, so the game runs without it");
        return true;
    }
    const mission_desc game = describe(server);
    server->script = mission_new(&game, error);
    if (server->script) {
        note_created_units(server->sim);
    }
    return server->script != NULL;
}

bool server_copy_script(game_server *server, const game_server *from, thaw_error *error) {
    const mission_desc game = describe(server);
    server->script = from->script ? mission_copy(from->script, &game, error) : NULL;
    return server->script || !from->script;
}

mission *server_mission(const game_server *server) {
    return server->script;
}

display server_display(game_server *server, player_id player) {
    const player_ledger *ledger = ledger_of(server->sim, player);
    display shown = {.minerals = ledger->stock[RESOURCE_MINERALS],
                     .vespene = ledger->stock[RESOURCE_VESPENE],
                     .supply_used = ledger->supply_used,
                     .supply_made = MIN_OF(ledger->supply_made, ledger->supply_limit)};
    for (uint32_t other = 0; other < PLAYER_COUNT; other++) {
        shown.colors[other] = (uint8_t)other;
    }
    if (server->script) {
        (void)mission_display(server->script, player, &server->memory, &server->widgets, &shown);
    }
    return shown;
}

json_t *server_script_summary(const game_server *server) {
    return server->script
               ? mission_summary(server->script)
               : json_pack("{so s[] s[]}", "errors", json_findings(server->origin->mistakes),
                           "unsupported", "recorded");
}
