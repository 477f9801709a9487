#include "sc2/server/view/view.h"

#include <stdlib.h>
#include <string.h>

#include "sc2/server/scripting.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/economy.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/units.h"
#include "sc2/sim/upgrades.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/weapons.h"

enum {
    TICKS_PER_FOG = 4 /* as often as a unit looks about */
};

bool server_reserve_view(game_server *server, uint32_t more, thaw_error *error) {
    const size_t wanted = MIN_OF((size_t)server->sim->units.count + more, LIMIT_UNITS);
    return (ARRAY_RESERVE(&server->memory, &server->view, wanted) && !server->memory.failed) ||
           fail_memory(error);
}

static bool is_attacking(const simulation *sim, const sim_unit *unit) {
    return weapon_target(sim, unit) != NO_UNIT && movement_status(sim, unit) != JOURNEY_UNDER_WAY;
}

static snapshot_unit view_of(const simulation *sim, const sim_unit *unit) {
    const unit_type *type = unit_type_of(sim, unit);
    const nav_agent *agent = unit_agent(sim, unit);
    return (snapshot_unit){
        .id = unit->id,
        .object = unit->object,
        .position = agent->position,
        .height = unit_height(sim, unit),
        .scale = {unit_scale(sim, unit, 0), unit_scale(sim, unit, 1), unit_scale(sim, unit, 2)},
        .facing = unit->facing,
        .radius = agent->radius,
        .speed = unit->speed,
        .life = unit->life,
        .life_max = vital_max(sim, unit, VITAL_LIFE),
        .shields = unit->shields,
        .shields_max = vital_max(sim, unit, VITAL_SHIELDS),
        .energy = unit->energy,
        .energy_max = vital_max(sim, unit, VITAL_ENERGY),
        .traits = filter_words_of(sim, unit),
        .flags = (unit->state & UNIT_UNSELECTABLE ? 0 : SNAPSHOT_SELECTABLE) |
                 (type->is_structure ? SNAPSHOT_STRUCTURE : 0) |
                 (type->is_resource ? SNAPSHOT_RESOURCE : 0) |
                 (type->plane == PLANE_AIR ? SNAPSHOT_FLYING : 0) |
                 (movement_status(sim, unit) == JOURNEY_UNDER_WAY ? SNAPSHOT_MOVING : 0) |
                 (is_attacking(sim, unit) ? SNAPSHOT_ATTACKING : 0) |
                 (cargo_count(sim, unit) > 0 ? SNAPSHOT_HAS_CARGO : 0) |
                 (unit->state & UNIT_UNFINISHED ? SNAPSHOT_UNDER_CONSTRUCTION : 0) |
                 (weapon_is_swinging(sim, unit) ? SNAPSHOT_SWINGING : 0) |
                 (type->known ? 0 : SNAPSHOT_UNKNOWN_TYPE),
        .owner = (player_id)unit->owner,
    };
}

static int compare_views(const void *a, const void *b) {
    return compare_unit_ids(&((const snapshot_unit *)a)->id, &((const snapshot_unit *)b)->id);
}

/* A host with no unit is only looking at the map, so fog hides nothing. */
static bool is_onlooker(const simulation *sim, player_id player) {
    for (uint32_t i = 0; player == LOCAL_PLAYER && i < sim->units.count; i++) {
        if (sim->units.items[i].owner == player && !(sim->units.items[i].state & UNIT_DEAD)) {
            return false;
        }
    }
    return player == LOCAL_PLAYER;
}

typedef struct marking {
    game_server *server;
    snapshot_unit *unit;
    bool is_seen; /* and not merely shown through the fog */
    uint32_t first;
    player_id player;
} marking;

static void mark_behavior(void *context, const behavior_report *report) {
    const marking *at = context;
    game_server *server = at->server;
    if (!at->is_seen && !report->is_own) {
        return;
    }
    at->unit->duration = MAX_OF(at->unit->duration, share_of(report->life_left, FIXED_ONE));
    const snapshot_name name = server_name(server, at->player, report->id);
    uint32_t nth = at->first;
    while (nth < server->marks.count && server->marks.items[nth].name < name) {
        nth++;
    }
    if (nth == server->marks.count || server->marks.items[nth].name != name) {
        if (!ARRAY_RESERVE(&server->memory, &server->marks, server->marks.count + 1)) {
            return;
        }
        snapshot_mark *gap = &server->marks.items[nth];
        memmove(gap + 1, gap, (server->marks.count++ - nth) * sizeof *gap);
        *gap = (snapshot_mark){at->unit->id, name, .is_disabled = true};
    }
    snapshot_mark *mark = &server->marks.items[nth];
    mark->count = (uint16_t)MIN_OF((uint64_t)mark->count + report->stacks, UINT16_MAX);
    mark->is_disabled &= !report->is_enabled;
}

/* What takes a look at the unit itself, or being its owner. */
static void add_details(game_server *server, player_id player, snapshot_unit *view) {
    const simulation *sim = server->sim;
    const sim_unit *unit = sim_recall_unit(sim, view->id);
    const bool is_seen = server->players[player].seen.items[unit_slot(sim, unit)] == unit->id;
    const bool is_own = unit->owner == player;
    behaviors_report(sim, unit, mark_behavior,
                     &(marking){server, view, is_seen, server->marks.count, player});
    const unit_id target = is_seen ? weapon_target(sim, unit) : NO_UNIT;
    view->target = server_shows_unit(server, player, target) ? target : NO_UNIT;
    if (is_own && view->flags & SNAPSHOT_HAS_CARGO) {
        const cargo_figures hold = cargo_figures_of(sim, unit);
        view->cargo = share_of(hold.used, hold.space);
    }
    if (is_own || (is_seen && unit->state & UNIT_CHANGING)) {
        view->progress = share_of(production_progress(sim, unit), FIXED_ONE);
    }
}

/* Where memory runs out, the simulation's own have to do. */
static text_list lasting_type_ids(game_server *server) {
    const text_list own = server->sim->type_ids;
    while (server->type_ids.count < own.count) {
        const char *copy = arena_text(&server->memory, own.items[server->type_ids.count]);
        if (!copy || !ARRAY_PUSH(&server->memory, &server->type_ids, copy)) {
            return own;
        }
    }
    return server->type_ids;
}

static uint32_t type_number(game_server *server, server_player *watcher, uint32_t type) {
    uint32_t *number = &watcher->type_numbers.items[type];
    if (!*number) {
        watcher->type_ids.items[watcher->type_ids.count++] = lasting_type_ids(server).items[type];
        *number = watcher->type_ids.count;
    }
    return *number - 1;
}

static void list_units(game_server *server, player_id player) {
    const simulation *sim = server->sim;
    server_player *watcher = &server->players[player];
    server->view.count = 0;
    if (!ARRAY_RESERVE(&server->memory, &watcher->seen, sim->units.count) ||
        !ARRAY_RESERVE(&server->memory, &server->seen_owners, sim->types.count) ||
        !ARRAY_RESERVE(&server->memory, &watcher->type_numbers, sim->types.count) ||
        !ARRAY_RESERVE(&server->memory, &watcher->type_ids, sim->types.count)) {
        return;
    }
    while (watcher->type_numbers.count < sim->types.count) {
        watcher->type_numbers.items[watcher->type_numbers.count++] = 0;
    }
    watcher->seen.count = sim->units.count;
    for (server->seen_owners.count = 0; server->seen_owners.count < sim->types.count;) {
        server->seen_owners.items[server->seen_owners.count++] = 0;
    }
    bool reuses_slots = false;
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        const bool is_known =
            watcher->sees_all ? !(unit->state & UNIT_ABSENT) : player_knows_unit(sim, player, unit);
        const bool is_seen = is_known && (watcher->sees_all || player_sees_unit(sim, player, unit));
        watcher->seen.items[i] = is_seen ? unit->id : NO_UNIT;
        server->seen_owners.items[unit->type] |= (uint16_t)(is_seen << unit->owner);
        if (is_known) {
            snapshot_unit *view = &server->view.items[server->view.count++];
            *view = view_of(sim, unit);
            view->type = type_number(server, watcher, unit->type);
            reuses_slots |= unit->id > LIMIT_UNITS;
        }
    }
    if (reuses_slots) {
        qsort(server->view.items, server->view.count, sizeof *server->view.items, compare_views);
    }
}

static int compare_upgrades(const void *a, const void *b) {
    const snapshot_mark *first = a, *second = b;
    return first->player != second->player
               ? first->player - second->player
               : (first->name > second->name) - (first->name < second->name);
}

/* Another player's upgrade is known while a unit that it shows on is in sight. */
static void mark_upgrades(game_server *server, player_id player) {
    const simulation *sim = server->sim;
    upgrade_report report;
    for (uint32_t i = 0; upgrade_report_at(sim, i, &report); i++) {
        uint32_t owners = 1U << player;
        for (uint32_t n = 0; n < report.affected.count; n++) {
            const uint32_t type = table_find(&sim->type_numbers, span_of(report.affected.items[n]));
            owners |= type < server->seen_owners.count ? server->seen_owners.items[type] : 0;
        }
        for (player_id owner = 0; owners >> owner; owner++) {
            if (owners >> owner & 1 && report.levels[owner]) {
                (void)ARRAY_PUSH(&server->memory, &server->marks,
                                 (snapshot_mark){NO_UNIT, server_name(server, player, report.id),
                                                 report.levels[owner], owner});
            }
        }
    }
    if (server->marks.count) {
        qsort(server->marks.items, server->marks.count, sizeof(snapshot_mark), compare_upgrades);
    }
}

/* An end that is out of sight is given as the place where the effect is now. */
static void list_effects(game_server *server, player_id player) {
    server->missiles.count = server->lasting.count = 0;
    effect_report report;
    for (uint32_t i = 0; effect_report_at(server->sim, i, &report); i++) {
        const bool sees_caster = server_shows_unit(server, player, report.caster);
        const bool sees_target = server_shows_unit(server, player, report.target);
        const bool hides_target = report.target && !sees_target;
        if (!(sees_caster && sees_target) &&
            ((hides_target && !report.is_missile) ||
             !server_shows_point(server, player, report.position))) {
            continue;
        }
        const bool sees_aim =
            sees_target || (!hides_target && server_shows_point(server, player, report.to));
        const snapshot_missile seen = {report.number,
                                       server_name(server, player, report.ammo),
                                       server_name(server, player, report.effect),
                                       sees_caster ? report.caster : NO_UNIT,
                                       sees_target ? report.target : NO_UNIT,
                                       report.position,
                                       sees_caster ? report.from : report.position,
                                       sees_aim ? report.to : report.position,
                                       (player_id)report.player};
        (void)(report.is_missile ? ARRAY_PUSH(&server->memory, &server->missiles, seen)
                                 : ARRAY_PUSH(&server->memory, &server->lasting, seen));
    }
}

static snapshot_fog fog_of(game_server *server, player_id player) {
    const simulation *sim = server->sim;
    server_player *watcher = &server->players[player];
    const uint16_t width = (uint16_t)((sim->grid.width + FOG_TILE - 1) / FOG_TILE),
                   height = (uint16_t)((sim->grid.height + FOG_TILE - 1) / FOG_TILE);
    if (!watcher->fog) {
        watcher->fog = ARENA_NEW(&server->memory, uint8_t, ((size_t)width * height + 7) / 8);
    }
    if (watcher->sees_all || !watcher->fog) {
        return (snapshot_fog){0};
    }
    if (sim->tick >= watcher->fog_until) {
        player_visible_tiles(sim, player, FOG_TILE, watcher->fog);
        watcher->fog_until = sim->tick + TICKS_PER_FOG;
    }
    return (snapshot_fog){watcher->fog, width, height};
}

static uint16_t players_held_as(const simulation *sim, player_id player, relation wanted) {
    uint32_t players = 0;
    for (uint32_t other = 0; other < PLAYER_COUNT; other++) {
        players |= (uint32_t)(player_relation(sim, player, other) == wanted) << other;
    }
    return (uint16_t)players;
}

snapshot server_snapshot(game_server *server, player_id player) {
    simulation *sim = server->sim;
    server_player *watcher = &server->players[player];
    static const char *const only_the_empty_name[] = {""}; /* where memory has run out */
    server_name(server, player, "");
    server_witness(server);
    server->watchers |= 1U << player;
    sim->heard_kinds |= SHOWN_KINDS;
    watcher->sees_all = !server->no_onlooker && is_onlooker(sim, player);
    watcher->looked_at = sim->tick;

    list_units(server, player);
    server->marks.count = 0;
    mark_upgrades(server, player);
    for (uint32_t i = 0; i < server->view.count; i++) {
        add_details(server, player, &server->view.items[i]);
    }
    list_effects(server, player);
    const selection_view selected = server_view_selection(server, player);
    const uint32_t happening_count = watcher->witnessed.count;
    watcher->witnessed.count = 0;
    return (snapshot){.tick = server_tick(server),
                      .units = server->view.items,
                      .unit_count = server->view.count,
                      .type_ids = watcher->type_ids.items,
                      .type_count = watcher->type_ids.count,
                      .names = watcher->names.count ? watcher->names.items : only_the_empty_name,
                      .name_count = MAX_OF(watcher->names.count, 1),
                      .missiles = server->missiles.items,
                      .missile_count = server->missiles.count,
                      .lasting = server->lasting.items,
                      .lasting_count = server->lasting.count,
                      .marks = server->marks.items,
                      .mark_count = server->marks.count,
                      .happenings = watcher->witnessed.items,
                      .happening_count = happening_count,
                      .selection = ids_of(&watcher->selection),
                      .shown = server_display(server, player),
                      .selected = selected,
                      .fog = fog_of(server, player),
                      .allies = players_held_as(sim, player, RELATION_ALLY),
                      .enemies = players_held_as(sim, player, RELATION_ENEMY),
                      .began_at = server->earlier_ticks};
}
