/* Each cell is two triangles between corners that are nudged off the grid. A steep edge is bent
 * into a cliff's profile, and a triangle with such edges is filled from top to bottom with facets.
 * An edge's bend depends on that edge alone, so the surface has no cracks. */
#include "render/terrain_mesh.h"

static const float wall_normal_z = 0.66F;
static const float corner_nudge = 0.27F;
static const float glow_reach = 2.5F;

/* Points of a cliff from its brink to its foot: how far along the edge, and how far down. */
static const struct {
    float along, down, looseness;
} profile[] = {{0.22F, 0.02F, 0.3F}, {0.40F, 0.17F, 0.6F}, {0.52F, 0.58F, 1}, {0.86F, 0.98F, 0.2F}};

enum {
    MOST_PATH_POINTS = 2 * (COUNT_OF(profile) + 1) + 1
};

typedef struct corner {
    vec3s spot;
    int x, y;
} corner;

typedef struct path {
    vec3s points[MOST_PATH_POINTS];
    uint32_t count;
} path;

typedef struct builder {
    const render_terrain_desc *land;
    arena *memory;
    terrain_mesh *mesh;
    int x, y;                 /* the cell in hand */
    float top, bottom;        /* the heights of the triangle in hand */
    const water_plane *water; /* over the cell, or NULL */
    uint32_t facet;           /* counts those of the cell, to vary their tone */
} builder;

static const wall_style *style_at(const render_terrain_desc *land, int x, int y) {
    return &land->wall_styles[cell_at(land, x, y)->wall_style];
}

static corner corner_at(const render_terrain_desc *land, int x, int y) {
    corner result = {{{(float)x, (float)y, corner_height(land, x, y)}}, x, y};
    if (x == 0 || y == 0 || x == (int)land->width || y == (int)land->height) {
        return result;
    }
    bool by_cliff = false, on_grid = false;
    for (int i = 0; i < 9; i++) {
        const int near_x = x + i % 3 - 1, near_y = y + i / 3 - 1;
        by_cliff |= fabsf(corner_height(land, near_x, near_y) - result.spot.z) > STEEP_DROP;
        const int cell_x = MIN_OF(near_x, x), cell_y = MIN_OF(near_y, y);
        const ground_cell *cell = cell_at(land, cell_x, cell_y);
        on_grid |= cell->ramp || cell->hole || piece_at(land, cell_x, cell_y);
    }
    const float roughness = on_grid ? 0 : by_cliff ? style_at(land, x, y)->roughness : 1;
    result.spot.x += noise_at(x, y, 1) * corner_nudge * roughness;
    result.spot.y += noise_at(x, y, 2) * corner_nudge * roughness;
    if (!by_cliff) {
        result.spot.z = surface_height(land, result.spot.x, result.spot.y);
    }
    return result;
}

static rgba half_strength(vec3s color, float opacity) {
    return (rgba){(uint8_t)(saturate(color.x / 2) * 255), (uint8_t)(saturate(color.y / 2) * 255),
                  (uint8_t)(saturate(color.z / 2) * 255), (uint8_t)(saturate(opacity) * 255)};
}

static vec3s shaded(const render_terrain_desc *land, vec3s color, vec3s spot) {
    const shade here = shade_of_place(land, spot);
    return glms_vec3_lerp(glms_vec3_mul(color, here.light), color_to_vec3(land->haze), here.haze);
}

/* The light that glowing water casts on its shore. */
static vec3s glow_at(const builder *build, vec3s spot) {
    const water_plane *water = build->water;
    if (!water || !water->glows) {
        return GLMS_VEC3_ZERO;
    }
    return glms_vec3_scale(color_to_vec3(water->color),
                           0.6F * ease(glow_reach, 0, spot.z - water->height));
}

static void add_vertex(builder *build, terrain_part part, vec3s spot, rgba color) {
    build->memory->failed |=
        !ARRAY_PUSH(build->memory, &build->mesh->parts[part], (terrain_vertex){spot, color});
}

static void add_facet(builder *build, vec3s a, vec3s b, vec3s c) {
    const render_terrain_desc *land = build->land;
    const vec3s points[] = {a, b, c};
    const vec3s normal = glms_vec3_crossn(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    const float variation = noise_at(build->x, build->y, 3 + build->facet++);
    const vec3s light = light_on_facet(&land->light, normal);
    if (normal.z > wall_normal_z) {
        const rgba color =
            half_strength(glms_vec3_muladds(light, 1 + 0.026F * variation, glow_at(build, a)), 1);
        for (int i = 0; i < 3; i++) {
            add_vertex(build, PART_GROUND, points[i], color);
        }
        return;
    }
    const wall_style *style = style_at(land, build->x, build->y);
    /* Masonry varies block by block, and rock facet by facet. */
    const float middle = (a.z + b.z + c.z) / 3 - build->bottom;
    const float block = noise_at(build->x, build->y, 2 * middle > build->top - build->bottom);
    const vec3s lit = glms_vec3_scale(glms_vec3_mul(color_to_vec3(style->color), light),
                                      1 + 0.09F * blend(block, variation, style->roughness));
    for (int i = 0; i < 3; i++) {
        const float down = (build->top - points[i].z) / (build->top - build->bottom + FLT_EPSILON);
        const vec3s color =
            glms_vec3_muladds(lit, blend(1.2F, 0.68F, saturate(down)), glow_at(build, points[i]));
        add_vertex(build, PART_WALL, points[i], half_strength(shaded(land, color, points[i]), 1));
    }
}

/* Continues a path that ends at `high` down to `low`. */
static void descend(const render_terrain_desc *land, const corner *high, const corner *low,
                    path *out) {
    const float drop = corner_height(land, high->x, high->y) - corner_height(land, low->x, low->y);
    const bool diagonal = high->x != low->x && high->y != low->y;
    if (drop > STEEP_DROP * (diagonal ? 1.3F : 1)) {
        const float roughness = style_at(land, high->x, high->y)->roughness;
        const uint32_t x = high->x + low->x, y = high->y + low->y; /* these name the edge */
        for (uint32_t i = 0; i < COUNT_OF(profile); i++) {
            const float looseness = profile[i].looseness * roughness;
            const float along = profile[i].along + 0.14F * looseness * noise_at(x, y, 20 + i);
            const float down = profile[i].down * (1 + 0.3F * looseness * noise_at(x, y, 30 + i) *
                                                          (i + 1 < COUNT_OF(profile)));
            vec3s point = glms_vec3_lerp(high->spot, low->spot, along);
            point.z = blend(high->spot.z, low->spot.z, down);
            out->points[out->count++] = point;
        }
    }
    out->points[out->count++] = low->spot;
}

/* Fills the space between two paths that share both ends. Seen from above and walking down them,
 * `right` is on the right. */
static void stitch(builder *build, const path *right, const path *left) {
    const vec3s *r = right->points + 1, *l = left->points + 1;
    add_facet(build, right->points[0], *r, *l);
    /* Only the shorter path, which may be one bare edge, is walked to the common end. */
    const vec3s *r_end = right->points + right->count - (right->count < left->count ? 1 : 2);
    const vec3s *l_end = left->points + left->count - (right->count < left->count ? 2 : 1);
    while (r < r_end || l < l_end) {
        if (l == l_end || (r < r_end && r[1].z > l[1].z)) {
            add_facet(build, r[0], r[1], *l);
            r++;
        } else {
            add_facet(build, *r, l[1], l[0]);
            l++;
        }
    }
}

/* The corners run counter-clockwise. */
static void add_triangle(builder *build, const corner *a, const corner *b, const corner *c) {
    while (a->spot.z < b->spot.z || a->spot.z < c->spot.z) {
        const corner *first = a;
        a = b;
        b = c;
        c = first;
    }
    const corner *lowest = b->spot.z < c->spot.z ? b : c, *middle = lowest == b ? c : b;
    path direct = {{a->spot}, 1}, around = direct;
    descend(build->land, a, lowest, &direct);
    descend(build->land, a, middle, &around);
    descend(build->land, middle, lowest, &around);
    build->top = a->spot.z;
    build->bottom = lowest->spot.z;
    stitch(build, lowest == b ? &direct : &around, lowest == b ? &around : &direct);
}

/* A piece's vertex, turned, from the middle of its square. */
static vec3s turned(const cliff_piece *piece, uint32_t vertex) {
    const float *at = piece->shape->vertices[vertex].position;
    vec3s spot = {
        {CLAMP(at[0], -1.5F, 1.5F), CLAMP(at[1], -1.5F, 1.5F), CLAMP(at[2], -1e3F, 1e3F)}};
    for (int i = 0; i < piece->turns; i++) {
        spot = (vec3s){{-spot.y, spot.x, spot.z}};
    }
    return spot;
}

/* The height of the piece's vertex that is nearest to a place, seen from above. */
static float piece_height_near(const cliff_piece *piece, float x, float y) {
    float nearest = FLT_MAX, height = 0;
    for (uint32_t i = 0; i < piece->shape->vertex_count; i++) {
        const vec3s spot = turned(piece, i);
        const float distance = fabsf(spot.x - x) + fabsf(spot.y - y);
        if (distance < nearest || (distance == nearest && spot.z > height)) {
            nearest = distance;
            height = spot.z;
        }
    }
    return height;
}

/* For the square whose first cell is in hand. */
static void add_piece(builder *build, const cliff_piece *piece) {
    float lifts[4];
    build->top = -FLT_MAX;
    build->bottom = FLT_MAX;
    for (int i = 0; i < 4; i++) {
        const int x = i % 2 * CLIFF_PIECE_CELLS, y = i / 2 * CLIFF_PIECE_CELLS;
        const float height = corner_height(build->land, build->x + x, build->y + y);
        lifts[i] = height - piece_height_near(piece, (float)x - 1, (float)y - 1);
        build->top = fmaxf(build->top, height);
        build->bottom = fminf(build->bottom, height);
    }
    for (uint32_t first = 0; first + 2 < piece->shape->index_count; first += 3) {
        vec3s points[3];
        for (uint32_t i = 0; i < 3; i++) {
            const vec3s spot = turned(piece, piece->shape->indices[first + i]);
            const float across = (spot.x + 1) / 2, up = (spot.y + 1) / 2;
            const float lift =
                blend(blend(lifts[0], lifts[1], across), blend(lifts[2], lifts[3], across), up);
            points[i] =
                glms_vec3_add(spot, (vec3s){{(float)build->x + 1, (float)build->y + 1, lift}});
        }
        add_facet(build, points[0], points[1], points[2]);
    }
}

static const water_plane *water_over(const builder *build, const corner corners[4]) {
    const float x = (float)build->x + 0.5F, y = (float)build->y + 0.5F;
    const float lowest = fminf(fminf(corners[0].spot.z, corners[1].spot.z),
                               fminf(corners[2].spot.z, corners[3].spot.z));
    const float highest = fmaxf(fmaxf(corners[0].spot.z, corners[1].spot.z),
                                fmaxf(corners[2].spot.z, corners[3].spot.z));
    for (uint32_t i = 0; i < build->land->water_count; i++) {
        const water_plane *water = &build->land->waters[i];
        const ground_area area = water->area;
        const float reach = highest > water->height ? 1 : 0; /* on to a shore just outside */
        if (lowest < water->height && x >= area.left - reach && x < area.right + reach &&
            y >= area.bottom - reach && y < area.top + reach) {
            return water;
        }
    }
    return NULL;
}

/* Shallows are clearer and paler than depths. Lava is mottled, and hottest at its shore. */
static void add_water(builder *build, const corner *const corners[3]) {
    const water_plane *water = build->water;
    const float variation = 1 + 0.035F * noise_at(build->x, build->y, 3 + build->facet++);
    const vec3s light =
        water->glows ? GLMS_VEC3_ONE : light_on_facet(&build->land->light, GLMS_ZUP);
    const vec3s deep = glms_vec3_scale(color_to_vec3(water->color), variation);
    const vec3s shallow = glms_vec3_lerp(
        deep, water->glows ? (vec3s){{1.3F, 1.1F, 0.2F}} : (vec3s){{0.8F, 0.95F, 0.92F}}, 0.4F);
    for (int i = 0; i < 3; i++) {
        const vec3s bed = corners[i]->spot, spot = {{bed.x, bed.y, water->height}};
        const float depth = ease(-0.3F, 1.2F, water->height - bed.z);
        /* Water still shows at the bottom of a chasm, where ground is lost in haze. */
        const vec3s lifted = {
            {bed.x, bed.y,
             fmaxf(water->height, build->land->usual_height - (water->glows ? 1.0F : 5.0F))}};
        vec3s color = glms_vec3_mul(glms_vec3_lerp(shallow, deep, depth), light);
        float opacity = (float)water->color.a / 255;
        if (water->glows) {
            const float heat =
                noise_smooth((float)corners[i]->x / 3, (float)corners[i]->y / 3, 256, 7);
            color = glms_vec3_mul(color, (vec3s){{1 + 0.15F * heat, 1 + 0.45F * heat, 1}});
        } else {
            opacity *= blend(0.55F, 1, depth);
        }
        add_vertex(build, PART_WATER, spot,
                   half_strength(shaded(build->land, color, lifted), opacity));
    }
}

static void add_cell(builder *build) {
    const int x = build->x, y = build->y;
    const corner corners[4] = {corner_at(build->land, x, y), corner_at(build->land, x + 1, y),
                               corner_at(build->land, x + 1, y + 1),
                               corner_at(build->land, x, y + 1)};
    /* The diagonal follows the contour, and on level ground falls either way. */
    const float preference =
        fabsf(corners[0].spot.z - corners[2].spot.z) - fabsf(corners[1].spot.z - corners[3].spot.z);
    const int first = preference + 0.05F * noise_at(x, y, 0) > 0;
    const cliff_piece *piece = piece_at(build->land, x, y);
    build->water = water_over(build, corners);
    build->facet = 0;
    if (piece && x % CLIFF_PIECE_CELLS == 0 && y % CLIFF_PIECE_CELLS == 0) {
        add_piece(build, piece);
    }
    for (int start = first; start < 4; start += 2) {
        const corner *const triangle[] = {&corners[start], &corners[(start + 1) % 4],
                                          &corners[(start + 2) % 4]};
        if (!piece && !cell_at(build->land, x, y)->hole) {
            add_triangle(build, triangle[0], triangle[1], triangle[2]);
        }
        if (build->water) {
            add_water(build, triangle);
        }
    }
}

bool terrain_mesh_build(const render_terrain_desc *land, int left, int bottom, arena *memory,
                        terrain_mesh *out) {
    *out = (terrain_mesh){0};
    builder build = {land, memory, out};
    for (build.y = bottom; build.y < MIN_OF(bottom + CHUNK_CELLS, (int)land->height); build.y++) {
        for (build.x = left; build.x < MIN_OF(left + CHUNK_CELLS, (int)land->width); build.x++) {
            add_cell(&build);
        }
    }
    return !memory->failed;
}
