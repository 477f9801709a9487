#include "nav/grid.h"

#include "base/relocate.h"

enum {
    /* Even a point has some width, so it cannot slip between two cells that meet at a corner. */
    SMALLEST_HALF = 4,
    /* A body exactly as wide as a gap could never be steered into it, so it gives a little. */
    SQUEEZE = FIXED_ONE / 16,
    SLOPE_BITS = 24,
    SAME_CHANGE_WITHIN = 4, /* cells */
};

nav_body nav_body_of(fixed radius) {
    radius = CLAMP(radius, SMALLEST_HALF, NAV_LARGEST_SIZE * FIXED_HALF);
    const int32_t size = (radius + FIXED_HALF - 1) / FIXED_HALF;
    const fixed half = MIN_OF(radius, size * FIXED_HALF - SQUEEZE);
    if (size == 1) {
        return (nav_body){half, half == SMALLEST_HALF ? 2 * half : half * 17 / 12, size};
    }
    const fixed reach = fixed_from_int(size - 1) - 2 * SQUEEZE;
    return (nav_body){MIN_OF(half, reach), reach, size};
}

bool nav_grid_init(nav_grid *grid, arena *memory, int32_t width, int32_t height,
                   thaw_error *error) {
    if (width < 1 || height < 1 || width > LIMIT_NAV_SIDE || height > LIMIT_NAV_SIDE) {
        return FAIL(error, THAW_ERROR_LIMIT, NOWHERE,
                    "a grid of %d by %d cells cannot be routed: each side must be 1 to %d", width,
                    height, LIMIT_NAV_SIDE);
    }
    *grid = (nav_grid){.width = width, .height = height, .row_words = (width + 63) / 64};
    grid->blocked = ARENA_NEW(memory, uint64_t, (size_t)grid->row_words * height);
    grid->covers = ARENA_NEW(memory, uint32_t, (size_t)width * height);
    grid->changes = ARENA_NEW(memory, int32_t, NAV_REMEMBERED_CHANGES);
    return (grid->blocked && grid->covers && grid->changes) || fail_memory(error);
}

void nav_grid_relocate(nav_grid *grid, arena *memory) {
    RELOCATE(memory, grid->blocked, (size_t)grid->row_words * grid->height);
    RELOCATE(memory, grid->covers, (size_t)grid->width * grid->height);
    RELOCATE(memory, grid->changes, NAV_REMEMBERED_CHANGES);
}

static bool inside(const nav_grid *grid, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

static void toggle(nav_grid *grid, int32_t x, int32_t y) {
    grid->blocked[y * grid->row_words + x / 64] ^= UINT64_C(1) << (x % 64);
    grid->changes[grid->revision++ % NAV_REMEMBERED_CHANGES] = y * grid->width + x;
}

void nav_block(nav_grid *grid, int32_t x, int32_t y) {
    if (inside(grid, x, y) && grid->covers[y * grid->width + x]++ == 0) {
        toggle(grid, x, y);
    }
}

void nav_unblock(nav_grid *grid, int32_t x, int32_t y) {
    if (inside(grid, x, y) && --grid->covers[y * grid->width + x] == 0) {
        toggle(grid, x, y);
    }
}

bool nav_next_change(const nav_grid *grid, uint32_t *revision, nav_change *out) {
    const uint32_t first = *revision;
    for (; *revision != grid->revision; ++*revision) {
        const int32_t cell = grid->changes[*revision % NAV_REMEMBERED_CHANGES];
        const int32_t x = cell % grid->width, y = cell / grid->width;
        const nav_area spot = {x, y, x, y};
        if (*revision == first) {
            *out = (nav_change){.area = spot};
        } else if (!nav_areas_meet(nav_area_grown(spot, SAME_CHANGE_WITHIN), out->area)) {
            break;
        }
        out->area = (nav_area){MIN_OF(out->area.left, x), MIN_OF(out->area.bottom, y),
                               MAX_OF(out->area.right, x), MAX_OF(out->area.top, y)};
        out->opens |= grid->covers[cell] == 0;
    }
    return *revision != first;
}

static inline bool row_open(const nav_grid *grid, int32_t y, int32_t left, int32_t right) {
    const uint64_t *row = grid->blocked + y * grid->row_words;
    uint64_t mask = UINT64_MAX << (left & 63);
    for (int32_t word = left >> 6; word < right >> 6; word++) {
        if (row[word] & mask) {
            return false;
        }
        mask = UINT64_MAX;
    }
    return !(row[right >> 6] & mask & (UINT64_MAX >> (63 - (right & 63))));
}

bool nav_cells_open(const nav_grid *grid, int32_t left, int32_t bottom, int32_t right,
                    int32_t top) {
    if (!inside(grid, left, bottom) || !inside(grid, right, top)) {
        return false;
    }
    for (int32_t y = bottom; y <= top; y++) {
        if (!row_open(grid, y, left, right)) {
            return false;
        }
    }
    return true;
}

static int32_t first_cell(fixed centre, fixed half) {
    return (int32_t)(((int64_t)centre - half) >> FIXED_BITS);
}

static int32_t last_cell(fixed centre, fixed half) {
    return (int32_t)(((int64_t)centre + half - 1) >> FIXED_BITS);
}

bool nav_fits(const nav_grid *grid, nav_body body, fixed2 at) {
    return nav_cells_open(grid, first_cell(at.x, body.half), first_cell(at.y, body.half),
                          last_cell(at.x, body.half), last_cell(at.y, body.half));
}

/* A body's centre, climbing from `low` to `high`. */
typedef struct sweep {
    nav_body body;
    fixed2 low, high;
    int64_t slope;
} sweep;

typedef struct extent {
    fixed left, right;
} extent;

static inline fixed sweep_x(const sweep *path, fixed y) {
    if (y <= path->low.y) {
        return path->low.x;
    }
    return y >= path->high.y ? path->high.x
                             : path->low.x + (fixed)(path->slope * (y - path->low.y) >> SLOPE_BITS);
}

/* What the body covers of the row that starts at `bottom`, when its centre is nearest to `y`. */
static inline extent cover_at(const sweep *path, fixed bottom, fixed y) {
    const fixed x = sweep_x(path, y), centre = CLAMP(y, path->low.y, path->high.y);
    const fixed apart = MAX_OF(bottom - centre, centre - bottom - FIXED_ONE);
    const fixed half = MIN_OF(path->body.half, path->body.reach - apart);
    return (extent){x - half, x + half};
}

static inline extent joined(extent a, extent b) {
    return (extent){MIN_OF(a.left, b.left), MAX_OF(a.right, b.right)};
}

/* The widest moments are those when one of the body's vertices crosses an edge of the row. */
static inline extent cover_of_row(const sweep *path, int32_t row) {
    const fixed bottom = fixed_from_int(row), top = bottom + FIXED_ONE;
    const fixed half = path->body.half, shoulder = path->body.reach - half;
    if (shoulder == half) {
        const fixed a = sweep_x(path, bottom - half), b = sweep_x(path, top + half);
        return (extent){MIN_OF(a, b) - half, MAX_OF(a, b) + half};
    }
    return joined(
        joined(cover_at(path, bottom, bottom - half), cover_at(path, bottom, top + half)),
        joined(cover_at(path, bottom, bottom - shoulder), cover_at(path, bottom, top + shoulder)));
}

bool nav_line_clear(const nav_grid *grid, nav_body body, fixed2 from, fixed2 to) {
    sweep path = {body, from.y <= to.y ? from : to, from.y <= to.y ? to : from, 0};
    const int32_t left = first_cell(MIN_OF(from.x, to.x), body.half);
    const int32_t right = last_cell(MAX_OF(from.x, to.x), body.half);
    const int32_t bottom = first_cell(path.low.y, body.half);
    const int32_t top = last_cell(path.high.y, body.half);
    if (!inside(grid, left, bottom) || !inside(grid, right, top)) {
        return false;
    }
    const fixed rise = path.high.y - path.low.y;
    if (rise < FIXED_ONE && nav_cells_open(grid, left, bottom, right, top)) {
        return true;
    }
    path.slope = rise ? (path.high.x - path.low.x) * (INT64_C(1) << SLOPE_BITS) / rise : 0;
    for (int32_t row = bottom; row <= top; row++) {
        const extent cover = cover_of_row(&path, row);
        if (!row_open(grid, row, fixed_floor(cover.left), fixed_floor(cover.right - 1))) {
            return false;
        }
    }
    return true;
}

fixed2 nav_slide(const nav_grid *grid, nav_body body, fixed2 from, fixed2 step) {
    if (nav_line_clear(grid, body, from, fixed2_add(from, step))) {
        return step;
    }
    for (fixed turn = DEGREES(15); turn < DEGREES(90); turn += DEGREES(15)) {
        const fixed cosine = fixed2_rotate((fixed2){FIXED_ONE, 0}, turn).x;
        const fixed2 share = fixed2_scale(step, cosine, FIXED_ONE);
        for (int side = -1; side <= 1; side += 2) {
            const fixed2 turned = fixed2_rotate(share, side * turn);
            if (nav_line_clear(grid, body, from, fixed2_add(from, turned))) {
                return turned;
            }
        }
    }
    return (fixed2){0, 0};
}

fixed2 nav_clamp(const nav_grid *grid, fixed2 at) {
    return (fixed2){CLAMP(at.x, 0, fixed_from_int(grid->width) - 1),
                    CLAMP(at.y, 0, fixed_from_int(grid->height) - 1)};
}
