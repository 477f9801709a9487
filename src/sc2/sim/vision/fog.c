/* Fog of war: keeps each unit's eye up to date, and says who sees whom. */
#include <string.h>

#include "sc2/map/map.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/vision/state.h"
#include "sc2/sim/vitals.h"

enum {
    TICKS_PER_LOOK = 4,   /* the units take turns */
    TICKS_PER_ROUND = 64, /* a map has hundreds of neutral units, which look only once in this */
    REVEAL_TICKS = TICKS_PER_SECOND, /* after its victim has forgotten it */
};

static uint32_t borrowers_of(const simulation *sim, const sim_unit *unit) {
    return unit->state & UNIT_DEAD
               ? 0
               : unit_stats_of(sim, unit)->conditions / CONDITION_SEEN_THROUGH & UINT16_MAX;
}

static bool ask(const simulation *sim, uint32_t players, eye_question question, eye_cell cell) {
    const vision_world *world = VISION_WORLD(sim);
    if (world->revealed.count && question != DETECTS &&
        world->revealed.items[cell.y * sim->grid.width + cell.x] & players) {
        return true;
    }
    for (uint32_t i = 0; i < world->lenders.count; i++) {
        const sim_unit *lender = &sim->units.items[world->lenders.items[i]];
        if (borrowers_of(sim, lender) & players &&
            eye_answers(&world->eyes, &VISION_UNIT(sim, lender)->eye, question, cell)) {
            return true;
        }
    }
    return eyes_answer(&VISION_WORLD(sim)->eyes, sim->parts[SYSTEM_VISION].units, players, question,
                       cell);
}

static uint32_t eyes_of(const simulation *sim, uint32_t player) {
    return VISION_WORLD(sim)->alliances.sees_through[player];
}

/* A wide unit also shows by its rim, but not where that hangs over lower ground. */
static bool covers(const simulation *sim, uint32_t players, eye_question question,
                   const sim_unit *unit) {
    const eye_index *index = &VISION_WORLD(sim)->eyes;
    const nav_agent *body = unit_agent(sim, unit);
    const eye_cell centre = eyes_cell_at(index, body->position);
    if (ask(sim, players, question, centre)) {
        return true;
    }
    if (body->radius < FIXED_ONE) {
        return false;
    }
    const fixed2 sides[] = {
        {body->radius, 0}, {-body->radius, 0}, {0, body->radius}, {0, -body->radius}};
    const uint16_t level = question == SEES_GROUND ? eyes_level_at(index, centre.x, centre.y) : 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const eye_cell rim = eyes_cell_at(index, fixed2_add(body->position, sides[i]));
        if (eyes_level_at(index, rim.x, rim.y) >= level && ask(sim, players, question, rim)) {
            return true;
        }
    }
    return false;
}

static bool is_concealed(const simulation *sim, const sim_unit *unit) {
    return VISION_TYPE(sim, unit->type)->traits &
               (FILTER_BIT(FILTER_CLOAKED) | FILTER_BIT(FILTER_BURIED)) ||
           unit_stats_of(sim, unit)->conditions & CONDITION_CLOAKED;
}

bool player_sees_unit(const simulation *sim, uint32_t player, const sim_unit *unit) {
    if (unit->state & UNIT_ABSENT) {
        return false;
    }
    const uint32_t players = eyes_of(sim, player);
    if (players >> unit->owner & 1) {
        return true;
    }
    const vision_type *type = VISION_TYPE(sim, unit->type);
    if (is_concealed(sim, unit) &&
        (type->is_undetectable || !covers(sim, players, DETECTS, unit))) {
        return false;
    }
    return VISION_UNIT(sim, unit)->revealed_to & players ||
           covers(sim, players, type->traits & FILTER_BIT(FILTER_AIR) ? SEES_AIR : SEES_GROUND,
                  unit);
}

bool player_sees_point(const simulation *sim, uint32_t player, fixed2 point) {
    return ask(sim, eyes_of(sim, player), SEES_GROUND,
               eyes_cell_at(&VISION_WORLD(sim)->eyes, point));
}

bool player_knows_unit(const simulation *sim, uint32_t player, const sim_unit *unit) {
    const fog_visibility in_fog = VISION_TYPE(sim, unit->type)->in_fog;
    const bool shows_in_fog =
        in_fog == FOG_SNAPSHOT ? unit->owner == NEUTRAL_PLAYER : in_fog != FOG_HIDDEN;
    return (shows_in_fog && !(unit->state & UNIT_ABSENT) && !is_concealed(sim, unit)) ||
           player_sees_unit(sim, player, unit);
}

void player_visible_tiles(const simulation *sim, uint32_t player, int32_t side, uint8_t *bits) {
    const vision_world *world = VISION_WORLD(sim);
    const uint32_t players = eyes_of(sim, player);
    const tile_bits tiles = {bits, side, (sim->grid.width + side - 1) / side,
                             (sim->grid.height + side - 1) / side};
    memset(bits, 0, ((size_t)tiles.width * tiles.height + 7) / 8);
    for (int32_t bit = 0; world->revealed.count && bit < tiles.width * tiles.height; bit++) {
        const int32_t cell = (bit / tiles.width * sim->grid.width + bit % tiles.width) * side;
        bits[bit / 8] |= (uint8_t)(((world->revealed.items[cell] & players) != 0) << bit % 8);
    }
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const eye *viewer = &VISION_UNIT(sim, &sim->units.items[slot])->eye;
        if (viewer->sight > 0 &&
            players & (1U << viewer->owner | borrowers_of(sim, &sim->units.items[slot]))) {
            eyes_stamp(&world->eyes, viewer, tiles);
        }
    }
}

uint16_t *vision_revealed_cells(simulation *sim) {
    vision_world *world = VISION_WORLD(sim);
    const uint32_t cells = (uint32_t)(sim->grid.width * sim->grid.height);
    if (!world->revealed.count && ARRAY_RESERVE(&sim->state, &world->revealed, cells)) {
        memset(world->revealed.items, 0, cells * sizeof *world->revealed.items);
        world->revealed.count = cells;
    }
    return world->revealed.items;
}

void vision_hide_revealed(simulation *sim) {
    VISION_WORLD(sim)->revealed.count = 0;
}

static void look(simulation *sim, sim_unit *unit) {
    eye_index *index = &VISION_WORLD(sim)->eyes;
    eye now = {0};
    if (!(unit->state & UNIT_ABSENT)) {
        const unit_stats *stats = unit_stats_of(sim, unit);
        const bool is_aloft = VISION_TYPE(sim, unit->type)->traits & FILTER_BIT(FILTER_AIR);
        now.cell = eyes_cell_at(index, unit_position(sim, unit));
        now.owner = (uint16_t)unit->owner;
        now.level = is_aloft ? EYE_ALOFT : eyes_level_at(index, now.cell.x, now.cell.y);
        now.sight = stats->sight;
        now.detection = stats->detection;
    }
    if (!eye_equal(VISION_UNIT(sim, unit)->eye, now)) {
        eyes_replace(index, sim->parts[SYSTEM_VISION].units, unit_slot(sim, unit), &now);
    }
}

static void reveal_attacker(simulation *sim, const sim_unit *victim) {
    const sim_unit *attacker = sim_find_unit(sim, unit_attacker(sim, victim));
    if (attacker) {
        VISION_UNIT(sim, attacker)->revealed_to |= 1U << victim->owner;
        VISION_UNIT(sim, attacker)->revealed_until = sim->tick + REVEAL_TICKS;
    }
}

static void remove_unit(simulation *sim, sim_unit *unit) {
    reveal_attacker(sim, unit);
    look(sim, unit);
}

static void list_if_lender(simulation *sim, const sim_unit *unit) {
    vision_world *world = VISION_WORLD(sim);
    if (borrowers_of(sim, unit) && world->lenders.count < world->lenders.capacity) {
        world->lenders.items[world->lenders.count++] = unit_slot(sim, unit);
    }
}

/* Those whose turn it is to look are listed afresh. */
static void drop_lenders(simulation *sim) {
    vision_world *world = VISION_WORLD(sim);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->lenders.count; i++) {
        if (world->lenders.items[i] % TICKS_PER_LOOK != sim->tick % TICKS_PER_LOOK) {
            world->lenders.items[kept++] = world->lenders.items[i];
        }
    }
    world->lenders.count = kept;
}

static bool prepare(simulation *sim, thaw_error *error) {
    return ARRAY_RESERVE(&sim->state, &VISION_WORLD(sim)->lenders, sim->units.capacity) ||
           fail_memory(error);
}

static void step(simulation *sim) {
    const bool neutrals_look = sim->tick % TICKS_PER_ROUND < TICKS_PER_LOOK;
    drop_lenders(sim);
    for (uint32_t i = sim->tick % TICKS_PER_LOOK; i < sim->units.count; i += TICKS_PER_LOOK) {
        sim_unit *unit = &sim->units.items[i];
        list_if_lender(sim, unit);
        if (unit->state & UNIT_DEAD || (unit->owner == NEUTRAL_PLAYER && !neutrals_look)) {
            continue;
        }
        if (sim->tick >= VISION_UNIT(sim, unit)->revealed_until) {
            VISION_UNIT(sim, unit)->revealed_to = 0;
        }
        reveal_attacker(sim, unit);
        look(sim, unit);
    }
}

static bool start(simulation *sim, thaw_error *error) {
    alliances_start(sim);
    const map_terrain *terrain = map_load_terrain(sim->map, sim->findings, error);
    return terrain &&
           (eyes_init(&VISION_WORLD(sim)->eyes, &sim->state, terrain) || fail_memory(error));
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    so_far = HASH_ARRAY(so_far, VISION_WORLD(sim)->revealed);
    return hash_bytes(so_far, &VISION_WORLD(sim)->alliances, sizeof(alliance_table));
}

static void relocate_world(simulation *sim, arena *memory) {
    vision_world *world = VISION_WORLD(sim);
    eyes_relocate(&world->eyes, memory);
    RELOCATE_ARRAY(memory, world->revealed);
    RELOCATE_ARRAY(memory, world->lenders);
}

const sim_system vision_system = {
    .world_size = sizeof(vision_world),
    .type_size = sizeof(vision_type),
    .unit_size = sizeof(eye_socket),
    .start = start,
    .prepare = prepare,
    .add_type = vision_type_load,
    .add_unit = look,
    .change_state = look,
    .remove_unit = remove_unit,
    .step = step,
    .hash = hash,
    .relocate = relocate_world,
};
