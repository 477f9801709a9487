#include <stdlib.h>

#include "render/terrain_mesh.h"
#include "render/tile.h"

enum {
    SIDE = 64
};

typedef struct land {
    render_terrain_desc desc;
    float heights[SIDE + 1][SIDE + 1];
    ground_cell cells[SIDE][SIDE];
    ground_palette palettes[2];
} land;

/* Layer 0 below y = 20, and layer 7 above it. */
static void read_weights(const void *context, uint32_t x, uint32_t y, uint8_t out[GROUND_LAYERS]) {
    (void)context;
    (void)x;
    for (int layer = 0; layer < GROUND_LAYERS; layer++) {
        out[layer] = layer == (y < 20 * GROUND_WEIGHTS_PER_CELL ? 0 : 7);
    }
}

/* Level, in the first palette's red and green. The second is blue, and walls are magenta. */
static land *new_land(void) {
    static rgba colors[] = {{160, 0, 0, 255}, {0, 160, 0, 255}, {0, 0, 160, 255}};
    static const wall_style wall = {{200, 0, 200, 255}, 1};
    land *out = ARENA_NEW(test_memory(), land, 1);
    out->palettes[0].layers[0] = (image){1, 1, &colors[0]};
    out->palettes[0].layers[7] = (image){1, 1, &colors[1]};
    out->palettes[1].layers[0] = (image){1, 1, &colors[2]};
    out->desc = (render_terrain_desc){.width = SIDE,
                                      .height = SIDE,
                                      .heights = (const float *)out->heights,
                                      .cells = (const ground_cell *)out->cells,
                                      .palettes = out->palettes,
                                      .palette_count = 2,
                                      .wall_styles = &wall,
                                      .read_weights = read_weights,
                                      .lit_area = {0, 0, SIDE, SIDE},
                                      .light = render_daylight()};
    return out;
}

/* Raises everything left of x = 12 by `rise`, over `run` cells. */
static void raise_left(land *ground, float rise, float run) {
    for (int y = 0; y <= SIDE; y++) {
        for (int x = 0; x <= SIDE; x++) {
            ground->heights[y][x] = rise * saturate((12 - (float)x) / run);
        }
    }
}

static render_terrain *upload(stage *set, const land *ground) {
    render_terrain *terrain = render_terrain_new(set->drawer, &ground->desc, &set->error);
    assert_ok(terrain, &set->error);
    return terrain;
}

static void show(stage *set, const land *ground, const render_decal *decal) {
    render_terrain *terrain = upload(set, ground);
    stage_begin(set, 24);
    render_add_terrain(terrain);
    if (decal) {
        render_add_decal(set->drawer, decal);
    }
    stage_end(set);
    render_terrain_free(terrain);
}

static void layers_and_palettes_colour_the_ground(void **state) {
    stage *set = *state;
    land *ground = new_land();
    ground->cells[5][17].palette = 1;
    show(set, ground, NULL);
    const rgba low = stage_pixel(set, 4, 19.4F), high = stage_pixel(set, 4, 20.6F);
    const rgba other = stage_pixel(set, 17.5F, 5.5F);
    assert_true(low.r > 130 && low.g + low.b == 0);
    assert_true(high.g > 130 && high.r + high.b == 0);
    assert_true(other.b > 130 && other.r + other.g == 0);
}

static int wall_pixels(const stage *set) {
    int count = 0;
    for (int i = 0; i < STAGE_PIXELS * STAGE_PIXELS; i++) {
        count += set->picture.pixels[i].b > 0;
    }
    return count;
}

static void a_cliff_is_a_wall_with_a_shadow_and_a_slope_is_neither(void **state) {
    stage *set = *state;
    land *ground = new_land();
    raise_left(ground, 2, 5);
    show(set, ground, NULL);
    const rgba open = stage_pixel(set, 12.4F, 10), upper = stage_pixel(set, 4, 10);
    assert_int_equal(wall_pixels(set), 0);

    raise_left(ground, 2, 1);
    show(set, ground, NULL);
    assert_true(wall_pixels(set) > STAGE_PIXELS);
    assert_true(stage_pixel(set, 12.4F, 10).r < open.r * 3 / 4);

    raise_left(ground, 0, 1);
    show(set, ground, NULL);
    assert_true(stage_pixel(set, 4, 10).r < upper.r - 12); /* height lightens */
}

static void outside_the_lit_area_is_dimmed(void **state) {
    stage *set = *state;
    land *ground = new_land();
    ground->desc.lit_area.right = 12;
    show(set, ground, NULL);
    assert_in_range(stage_pixel(set, 10, 10).r, 140, 185);
    assert_in_range(stage_pixel(set, 14, 10).r, 60, 100);
}

static void water_covers_only_low_ground_in_its_area_and_lets_it_through(void **state) {
    stage *set = *state;
    land *ground = new_land();
    raise_left(ground, 2, 5);
    ground->desc.waters = &(water_plane){{0, 0, 20, 16}, 1, {0, 0, 255, 128}};
    ground->desc.water_count = 1;
    show(set, ground, NULL);
    assert_true(stage_pixel(set, 16, 8).b > 100 && stage_pixel(set, 16, 8).r > 60);
    assert_int_equal(stage_pixel(set, 4, 8).b, 0);
    assert_int_equal(stage_pixel(set, 22, 8).b, 0);
}

static void a_ring_stays_whole_across_a_slope(void **state) {
    stage *set = *state;
    land *ground = new_land();
    raise_left(ground, 2, 5);
    show(set, ground, &(render_decal){RENDER_DECAL_RING, 10, 10, 5, 1, 0, {0, 0, 255, 255}});
    for (int step = 0; step < 32; step++) {
        const float angle = GLM_PIf * (float)step / 16;
        assert_pixel(set, 10 + 4.5F * cosf(angle), 10 + 4.5F * sinf(angle), 0, 0, 255);
    }
}

static void only_chunks_in_or_near_view_are_painted_and_only_once(void **state) {
    stage *set = *state;
    render_terrain *terrain = upload(set, new_land());
    static const uint32_t painted[] = {1, 1, 1, 1, 0, 0}; /* one in view, then three beside it */
    for (size_t frame = 0; frame < COUNT_OF(painted); frame++) {
        stage_begin(set, 12);
        render_add_terrain(terrain);
        const render_counts counts = stage_end(set);
        assert_int_equal(counts.chunks_drawn, 1);
        assert_int_equal(counts.chunks_painted, painted[frame]);
    }
    render_terrain_free(terrain);
}

typedef struct edge {
    float ends[6];
} edge;

static int compare_edges(const void *first, const void *second) {
    const float *a = first, *b = second;
    int i = 0;
    while (i < 5 && a[i] == b[i]) {
        i++;
    }
    return (a[i] > b[i]) - (a[i] < b[i]);
}

/* In a surface without cracks or flipped facets, each inner edge is walked once each way. */
static void any_heights_give_a_closed_surface(void **state) {
    (void)state;
    land *ground = new_land();
    uint64_t seed = 3;
    for (int i = 0; i < (SIDE + 1) * (SIDE + 1); i++) {
        ground->heights[i / (SIDE + 1)][i % (SIDE + 1)] = (float)(test_random(&seed) % 7) * 0.7F;
    }
    ARRAY(edge) edges = {0};
    for (int left = 0; left < 2 * CHUNK_CELLS; left += CHUNK_CELLS) {
        terrain_mesh mesh;
        assert_true(terrain_mesh_build(&ground->desc, left, 0, test_memory(), &mesh));
        for (int part = PART_GROUND; part <= PART_WALL; part++) {
            for (uint32_t i = 0; i < mesh.parts[part].count; i++) {
                const vec3s a = mesh.parts[part].items[i].position;
                const vec3s b = mesh.parts[part].items[i - i % 3 + (i + 1) % 3].position;
                assert_true(a.x > left - 0.5F && a.x < left + CHUNK_CELLS + 0.5F);
                assert_true(
                    ARRAY_PUSH(test_memory(), &edges, (edge){{a.x, a.y, a.z, b.x, b.y, b.z}}));
            }
        }
    }
    assert_ok(edges.items, &(thaw_error){.message = "no edges"});
    qsort(edges.items, edges.count, sizeof(edge), compare_edges);
    for (uint32_t i = 0; i < edges.count; i++) {
        const float *ends = edges.items[i].ends;
        const edge reverse = {{ends[3], ends[4], ends[5], ends[0], ends[1], ends[2]}};
        if (ends[0] > 1 && ends[0] < 2 * CHUNK_CELLS - 1 && ends[1] > 1 &&
            ends[1] < CHUNK_CELLS - 1) {
            assert_non_null(
                bsearch(&reverse, edges.items, edges.count, sizeof(edge), compare_edges));
        }
    }
}

/* Stripes of a sixty-fourth of a cell, which the usual finest page would blur to one colour. */
static void sharp_textures_show_sharp_from_close_by(void **state) {
    stage *set = *state;
    land *ground = new_land();
    rgba stripes[512];
    for (size_t i = 0; i < COUNT_OF(stripes); i++) {
        stripes[i] = (rgba){i % 2 ? 200 : 0, 0, 0, 255};
    }
    ground->palettes[0].layers[0] = (image){COUNT_OF(stripes), 1, stripes};
    render_terrain *terrain = upload(set, ground);
    stage_begin(set, 1);
    render_add_terrain(terrain);
    stage_end(set);
    render_terrain_free(terrain);
    const rgba *row = image_pixel(&set->picture, 0, STAGE_PIXELS / 2);
    assert_true(row[66].r > row[64].r + 50 && row[66].r > row[68].r + 50);
}

static void a_models_shadow_leaves_the_ground_the_skys_light(void **state) {
    stage *set = *state;
    render_terrain *terrain = upload(set, new_land());
    tile *square = tile_plain(1, 1, 1, 1);
    square->surface.casts_shadow = true;
    render_view view = stage_view(set, 24);
    view.light.toward_sun = (vec3s){{-0.8F, 0, 0.6F}};
    view.light.sun = glms_vec3_fill(1 / 0.6F);
    int reds[2];
    for (int shadows = 0; shadows < 2; shadows++) {
        view.shadows = shadows;
        render_begin(set->drawer, &view);
        render_add_terrain(terrain);
        stage_add(set, tile_at(tile_upload(set, square), 6, 10, 3));
        stage_end(set);
        reds[shadows] = stage_pixel(set, 10, 10).r;
    }
    render_terrain_free(terrain);
    assert_in_range(reds[0], 100, 255);
    assert_in_range(reds[1], reds[0] / 2 - 1, reds[0] / 2 + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(sharp_textures_show_sharp_from_close_by),
        stage_test(layers_and_palettes_colour_the_ground),
        stage_test(a_cliff_is_a_wall_with_a_shadow_and_a_slope_is_neither),
        stage_test(outside_the_lit_area_is_dimmed),
        stage_test(water_covers_only_low_ground_in_its_area_and_lets_it_through),
        stage_test(a_ring_stays_whole_across_a_slope),
        stage_test(only_chunks_in_or_near_view_are_painted_and_only_once),
        cmocka_unit_test(any_heights_give_a_closed_surface),
        stage_test(a_models_shadow_leaves_the_ground_the_skys_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
