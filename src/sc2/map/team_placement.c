#include "sc2/map/team_placement.h"

#include "base/limits.h"

enum {
    TEAM_MASK_BITS = 32,
};

static uint32_t read_count(reader *in) {
    const size_t at = reader_tell(in);
    const uint32_t count = read_u32(in);
    if (count > LIMIT_TEAM_ENTRIES) {
        reader_set_error(in, at, THAW_ERROR_LIMIT, "%u teams or starts are past the limit of %d",
                         count, LIMIT_TEAM_ENTRIES);
    }
    return reader_ok(in) ? count : 0;
}

static number_list read_numbers(reader *in, arena *memory) {
    const uint32_t count = read_count(in);
    return (number_list){read_array(in, memory, count, sizeof(uint32_t), "numbers"), count};
}

static size_t table_bytes(const pair_table *table) {
    return ((size_t)table->bit_count + 7) / 8;
}

static pair_table read_pairs(reader *in, arena *memory) {
    pair_table table = {.size = read_count(in)};
    table.bit_count = read_u32(in);
    table.bits = read_array(in, memory, table_bytes(&table), 1, "bytes of pairs");
    return table;
}

bool team_placement_read(reader *in, arena *memory, team_placement *out) {
    out->start_points = read_numbers(in, memory);
    out->allied_starts = read_pairs(in, memory);
    out->team_points = read_numbers(in, memory);
    out->teams = read_numbers(in, memory);
    out->enemy_teams = read_pairs(in, memory);
    return reader_ok(in);
}

static void write_numbers(writer *out, number_list list) {
    write_u32(out, list.count);
    write_bytes(out, list.items, list.count * sizeof *list.items);
}

static void write_pairs(writer *out, const pair_table *table) {
    write_u32(out, table->size);
    write_u32(out, table->bit_count);
    write_bytes(out, table->bits, table_bytes(table));
}

void team_placement_write(writer *out, const team_placement *placement) {
    write_numbers(out, placement->start_points);
    write_pairs(out, &placement->allied_starts);
    write_numbers(out, placement->team_points);
    write_numbers(out, placement->teams);
    write_pairs(out, &placement->enemy_teams);
}

/* The points whose bits are set in `mask`. */
static json_t *team_to_json(uint32_t mask, number_list points) {
    json_t *team = json_array();
    for (uint32_t i = 0; i < MIN_OF(points.count, (uint32_t)TEAM_MASK_BITS); i++) {
        if (mask >> i & 1) {
            team = json_add(team, json_integer(points.items[i]));
        }
    }
    return team;
}

/* The bits run (0, 1), (0, 2), (1, 2), (0, 3) and so on. */
static json_t *pairs_to_json(const pair_table *table) {
    json_t *pairs = json_array();
    uint32_t bit = 0;
    for (uint32_t second = 1; second < table->size; second++) {
        for (uint32_t first = 0; first < second && bit < table->bit_count; first++, bit++) {
            if (table->bits[bit / 8] >> bit % 8 & 1) {
                pairs = json_add(pairs, json_pack("[ii]", (int)first, (int)second));
            }
        }
    }
    return pairs;
}

static json_t *numbers_to_json(number_list list) {
    json_t *json = json_array();
    for (uint32_t i = 0; i < list.count; i++) {
        json = json_add(json, json_integer(list.items[i]));
    }
    return json;
}

json_t *team_placement_to_json(const team_placement *placement) {
    json_t *teams = json_array();
    for (uint32_t i = 0; i < placement->teams.count; i++) {
        teams = json_add(teams, team_to_json(placement->teams.items[i], placement->team_points));
    }
    return json_pack("{so so so so so}", "start_points", numbers_to_json(placement->start_points),
                     "allied_starts", pairs_to_json(&placement->allied_starts), "team_points",
                     numbers_to_json(placement->team_points), "teams", teams, "enemy_teams",
                     pairs_to_json(&placement->enemy_teams));
}
