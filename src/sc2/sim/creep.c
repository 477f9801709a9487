#include "sc2/sim/creep.h"

typedef enum creep_mark {
    MARK_PAINTED = 1 << 0,
    MARK_BARRED = 1 << 1,
    MARK_FED = 1 << 2, /* by a source */
} creep_mark;

typedef struct creep_world {
    uint8_t *cells; /* creep_mark */
    bool has_painting;
    bool is_stale; /* a source has come or gone since MARK_FED was worked out */
} creep_world;

static creep_world *world_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_CREEP, creep_world);
}

static creep_type *type_of(const simulation *sim, uint32_t type) {
    return TYPE_PART(sim, SYSTEM_CREEP, creep_type, type);
}

static size_t cell_count(const simulation *sim) {
    return (size_t)sim->grid.width * sim->grid.height;
}

static void mark_disc(const simulation *sim, fixed2 centre, fixed radius, uint8_t kept,
                      uint8_t added) {
    radius = CLAMP(radius, 0, fixed_from_int(2 * LIMIT_MAP_SIDE));
    centre = nav_clamp(&sim->grid, centre);
    const fixed2 low = nav_clamp(&sim->grid, fixed2_sub(centre, (fixed2){radius, radius}));
    const fixed2 high = nav_clamp(&sim->grid, fixed2_add(centre, (fixed2){radius, radius}));
    for (int32_t y = fixed_floor(low.y); y <= fixed_floor(high.y); y++) {
        for (int32_t x = fixed_floor(low.x); x <= fixed_floor(high.x); x++) {
            const fixed2 middle = {fixed_from_int(x) + FIXED_HALF, fixed_from_int(y) + FIXED_HALF};
            uint8_t *cell = &world_of(sim)->cells[y * sim->grid.width + x];
            if (fixed2_distance_squared(middle, centre) <= fixed_square(radius)) {
                *cell = (*cell & kept) | added;
            }
        }
    }
}

void creep_paint(simulation *sim, fixed2 centre, fixed radius, bool present, bool permanent) {
    mark_disc(sim, centre, radius, MARK_FED, present ? MARK_PAINTED : permanent ? MARK_BARRED : 0);
    world_of(sim)->has_painting = true;
}

static void feed(const simulation *sim) {
    for (size_t i = 0; i < cell_count(sim); i++) {
        world_of(sim)->cells[i] &= ~MARK_FED;
    }
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        const fixed reach = type_of(sim, unit->type)->reach;
        if (reach > 0 && !type_moves(unit_type_of(sim, unit)) &&
            !(unit->state & (UNIT_ABSENT | UNIT_UNFINISHED))) {
            mark_disc(sim, unit_position(sim, unit), reach, UINT8_MAX, MARK_FED);
        }
    }
    world_of(sim)->is_stale = false;
}

bool creep_is_present(const simulation *sim, fixed2 point) {
    if (world_of(sim)->is_stale) {
        feed(sim);
    }
    point = nav_clamp(&sim->grid, point);
    const uint8_t cell =
        world_of(sim)->cells[fixed_floor(point.y) * sim->grid.width + fixed_floor(point.x)];
    return cell && !(cell & MARK_BARRED);
}

static bool start(simulation *sim, thaw_error *error) {
    world_of(sim)->cells = arena_alloc(&sim->state, cell_count(sim), 1);
    return world_of(sim)->cells || fail_memory(error);
}

typedef struct source_record {
    const char *grown;
} source_record;

static const catalog_field source_fields[] = {
    CATALOG_FIELD(source_record, "Grown", grown, CATALOG_LINK, .catalog = "Footprint"),
};

static const catalog_field type_fields[] = {
    CATALOG_FIELD(creep_type, "SpeedMultiplierCreep", speed_multiplier, CATALOG_FIXED),
    CATALOG_FIELD(creep_type, "BehaviorArray", behaviors, CATALOG_LIST, .item = "Link"),
};

/* A source's creep is the disc that spans its Grown footprint. */
static bool add_type(simulation *sim, uint32_t number, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    creep_type *type = type_of(sim, number);
    type->speed_multiplier = FIXED_ONE;
    bool loaded = catalog_decode(&decoder, "Unit", sim->types.items[number].id,
                                 CATALOG_TABLE(type_fields), type, NULL);
    for (uint32_t i = 0; loaded && i < type->behaviors.count; i++) {
        source_record source = {0};
        footprint shape = {0};
        loaded = catalog_decode(&decoder, "Behavior", type->behaviors.items[i],
                                CATALOG_TABLE(source_fields), &source, NULL) &&
                 (!source.grown || footprint_load(&decoder, source.grown, &shape));
        type->reach = MAX_OF(type->reach, shape.turns[0].width * FIXED_HALF);
    }
    return loaded;
}

static void note_source(simulation *sim, sim_unit *unit) {
    world_of(sim)->is_stale |= type_of(sim, unit->type)->reach > 0;
}

/* What sources feed follows from the units, and is worked out only when it is asked for. */
static uint64_t hash(const simulation *sim, uint64_t so_far) {
    if (world_of(sim)->is_stale) {
        feed(sim);
    }
    return world_of(sim)->has_painting ? hash_bytes(so_far, world_of(sim)->cells, cell_count(sim))
                                       : so_far;
}

static void relocate_world(simulation *sim, arena *memory) {
    RELOCATE(memory, world_of(sim)->cells, cell_count(sim));
}

const sim_system creep_system = {.world_size = sizeof(creep_world),
                                 .type_size = sizeof(creep_type),
                                 .start = start,
                                 .add_type = add_type,
                                 .add_unit = note_source,
                                 .change_state = note_source,
                                 .hash = hash,
                                 .relocate = relocate_world};
