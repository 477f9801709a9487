/* The part of MapInfo that says which start locations teams may take. Most maps leave it empty. */
#ifndef SC2_MAP_TEAM_PLACEMENT_H
#define SC2_MAP_TEAM_PLACEMENT_H

#include "base/record.h"

/* A yes or no for each pair out of `size` things. */
typedef struct pair_table {
    uint32_t size, bit_count;
    const uint8_t *bits;
} pair_table;

typedef struct number_list {
    const uint32_t *items;
    uint32_t count;
} number_list;

/* Points are the ids of StartLoc points in Objects. */
typedef struct team_placement {
    number_list start_points; /* the editor's basic placement */
    pair_table allied_starts; /* over start_points */
    number_list team_points;  /* its advanced placement */
    number_list teams;        /* each has bit n set if it starts at team_points[n] */
    pair_table enemy_teams;   /* over teams */
} team_placement;

bool team_placement_read(reader *in, arena *memory, team_placement *out);
void team_placement_write(writer *out, const team_placement *placement);
json_t *team_placement_to_json(const team_placement *placement);

#endif
