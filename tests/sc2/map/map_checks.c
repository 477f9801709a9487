#include "sc2/map/map_checks.h"

#include <string.h>

thaw_map *open_map(const char *path, thaw_findings *findings) {
    thaw_error error;
    const thaw_map_desc desc = {.size = sizeof desc, .path = path, .findings = findings};
    thaw_map *map = thaw_map_open(&desc, &error);
    assert_ok(map, &error);
    return map;
}

map_grids derive_grids(const thaw_map *map, const struct thaw_data *data, thaw_findings *findings) {
    thaw_error error;
    map_grids grids;
    assert_ok(map_derive_grids(map, data, test_memory(), &grids, findings, &error), &error);
    return grids;
}

const uint8_t *reachable_cells(const map_grids *grids, uint32_t x, uint32_t y) {
    const uint32_t cells = grids->width * grids->height;
    uint8_t *reached = ARENA_NEW(test_memory(), uint8_t, cells);
    struct step {
        uint32_t x, y;
    } *waiting = ARENA_NEW(test_memory(), struct step, 4 * cells + 1);
    size_t count = 0;
    waiting[count++] = (struct step){x, y};
    while (count > 0) {
        const struct step at = waiting[--count];
        uint32_t cell;
        if (grids_find_cell(grids, (int32_t)at.x, (int32_t)at.y, &cell) && grids->pathing[cell] &&
            !reached[cell]) {
            reached[cell] = 1;
            waiting[count++] = (struct step){at.x - 1, at.y};
            waiting[count++] = (struct step){at.x + 1, at.y};
            waiting[count++] = (struct step){at.x, at.y - 1};
            waiting[count++] = (struct step){at.x, at.y + 1};
        }
    }
    return reached;
}
