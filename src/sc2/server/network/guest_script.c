/* A guest that a file of console commands drives. */
#include "base/findings.h"
#include "sc2/server/exec.h"
#include "sc2/server/network/guest.h"
#include "sc2/server/network/host.h"

#define NAP_SECONDS 0.02

typedef struct scripted_guest {
    guest *me;
    exec_script *script; /* may be NULL */
    thaw_findings *findings;
    line_printer printer;
    bool traces_views;
    thaw_error *error;
} scripted_guest;

static bool take(void *context, const snapshot *latest, game_events events, UNUSED bytes delta,
                 UNUSED thaw_error *error) {
    const scripted_guest *run = context;
    if (run->traces_views) {
        print_view_hash(run->printer, guest_status_of(run->me)->player, latest);
    }
    for (uint32_t i = 0; i < events.count; i++) {
        const game_event *event = &events.items[i];
        if (event->kind == EVENT_ORDER_REFUSED) {
            report(run->findings, THAW_SEVERITY_WARNING, "order-refused", NOWHERE,
                   "order refused: %s", event->text);
        } else if (event->kind != EVENT_ORDER_CONFIRMED && *event->text && run->printer.print) {
            run->printer.print(run->printer.context, event->text);
        }
    }
    return true;
}

/* Also until there is a view, and it shows what came of every command so far. */
static bool wait_for_tick(scripted_guest *run, uint64_t tick) {
    const guest_status *status = guest_status_of(run->me);
    while (!status->has_ended &&
           (status->views == 0 || status->commands_out > 0 || status->latest.tick < tick)) {
        if (!guest_poll(run->me, NAP_SECONDS, (guest_listener){take, run}, run->error)) {
            return false;
        }
    }
    return true;
}

static bool run_script(scripted_guest *run, uint32_t last_tick) {
    const guest_status *status = guest_status_of(run->me);
    for (game_command line; (line = exec_next(run->script)).kind != COMMAND_NOTHING;) {
        thaw_error cause;
        if (line.kind == COMMAND_WAIT) {
            if (!wait_for_tick(run, 0)) {
                return false;
            }
            const uint64_t until = (uint64_t)status->latest.tick + line.count;
            if (!wait_for_tick(run, MIN_OF(until, last_tick))) {
                return false;
            }
            if (status->has_ended || until > last_tick) {
                exec_report_unfinished(run->script, run->findings);
                break;
            }
        } else if (line.kind == COMMAND_EXPECT || line.kind == COMMAND_SCREENSHOT) {
            return FAIL(run->error, THAW_ERROR_UNSUPPORTED, exec_place(run->script),
                        "a client with no window can neither `expect` nor take a `screenshot`");
        } else if (!guest_command(run->me, &line, &cause)) {
            return FAIL(run->error, cause.code, exec_place(run->script), "%s", cause.message);
        }
    }
    return true;
}

char *thaw_join(const thaw_world_desc *game, const thaw_join_desc *desc, const char *path,
                uint32_t last_tick, thaw_error *error) {
    thaw_world_desc ours;
    thaw_join_desc joining;
    if (!desc_copy(&ours, sizeof ours, game, error) ||
        !desc_copy(&joining, sizeof joining, desc, error)) {
        return NULL;
    }
    const thaw_data_desc files = {.size = sizeof files,
                                  .folders = ours.data_folders,
                                  .folder_count = ours.data_folder_count,
                                  .mods = ours.mods,
                                  .mod_count = ours.mod_count,
                                  .map = ours.map,
                                  .findings = ours.findings};
    scripted_guest run = {.script = path ? exec_open(path, error) : NULL,
                          .findings = ours.findings,
                          .printer = {ours.print, ours.print_context},
                          .traces_views = joining.trace_views,
                          .error = error};
    run.me = run.script || !path ? guest_join(&files, desc, error) : NULL;
    const bool played = run.me && wait_for_tick(&run, 0) &&
                        (!run.script || run_script(&run, last_tick)) &&
                        wait_for_tick(&run, last_tick == THAW_NO_LAST_TICK ? 0 : last_tick);
    char *summary = played ? json_take_text(guest_summary(run.me), error) : NULL;
    guest_leave(run.me);
    exec_free(run.script);
    return summary;
}
