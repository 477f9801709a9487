#include "render/tile.h"

#include "image/dds.h"

static const rgba blue_team = {0, 0, 255, 255};

scene_layer *tile_layer(const char *texture, vec4s color) {
    scene_layer *layer = ARENA_NEW(test_memory(), scene_layer, 1);
    *layer = (scene_layer){.texture = texture,
                           .channels = SCENE_CHANNELS_RGBA,
                           .color.rest = color,
                           .multiply.rest.x = 1,
                           .uv_scale.rest = {{1, 1}}};
    return layer;
}

tile *tile_new(const char *texture, vec4s color) {
    static const uint32_t indices[] = {0, 1, 3, 0, 3, 2};
    static const scene_bone bones[] = {{"Root", SCENE_NONE}, {"Body", 0}};
    static const mat4s binds[] = {{GLM_MAT4_IDENTITY_INIT}, {GLM_MAT4_IDENTITY_INIT}};
    static const vec4s rest[] = {{{0}}, {{0, 0, 0, 1}}, {{1, 1, 1}},
                                 {{0}}, {{0, 0, 0, 1}}, {{1, 1, 1}}};
    static const float times[] = {0, 1000};
    static const vec4s places[] = {{{0}}, {{4}}};
    static const scene_track track = {times, places, 2, SCENE_BONE_PROPERTIES, SCENE_LINEAR};
    static const scene_clip clip = {"Walk", &track, 1};
    static const scene_sequence sequences[] = {{"Stand", .duration = 1000},
                                               {"Walk", &clip, 1, .duration = 1000}};

    tile *out = ARENA_NEW(test_memory(), tile, 1);
    for (int i = 0; i < 4; i++) {
        const float x = i % 2 ? 1 : -1, y = i / 2 ? 1 : -1;
        out->vertices[i] = (scene_vertex){.position = {x, y},
                                          .normal = {0, 0, 1},
                                          .tangent = {1, 0, 0, -1},
                                          .uv = {{(1 + x) / 2, (1 - y) / 2}},
                                          .bones = {1},
                                          .weights = {255}};
    }
    out->surface = (scene_material){.layers = {tile_layer(texture, color)}, .emissive_scale = 1};
    out->batch = (scene_batch){.index_count = 6, .visible.rest.x = 1, .opacity.rest.x = 1};
    out->model = (scene){.vertices = out->vertices,
                         .vertex_count = 4,
                         .indices = indices,
                         .index_count = 6,
                         .batches = &out->batch,
                         .batch_count = 1,
                         .materials = &out->surface,
                         .material_count = 1,
                         .bones = bones,
                         .inverse_bind = binds,
                         .bone_count = 2,
                         .rest = rest,
                         .property_count = COUNT_OF(rest),
                         .sequences = sequences,
                         .sequence_count = 2};
    return out;
}

tile *tile_plain(float red, float green, float blue, float alpha) {
    return tile_new("", (vec4s){{red, green, blue, alpha}});
}

static void write_cube(writer *out) {
    const uint32_t header[DDS_WORD_COUNT] = {
        [DDS_WIDTH] = 1,      [DDS_HEIGHT] = 1,   [DDS_FORMAT_FLAGS] = DDS_RGB,
        [DDS_PIXEL_BITS] = 8, [DDS_MASKS] = 0xff, [DDS_MORE_CAPS] = 0xfe00};
    write_bytes(out, DDS_MAGIC, 4);
    write_bytes(out, header, sizeof header);
    write_bytes(out, (uint8_t[]){40, 80, 120, 160, 200, 240}, IMAGE_CUBE_FACES);
}

const render_model *tile_upload(stage *set, const tile *source) {
    const rgba quarters[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {255, 255, 255, 255}, {0}};
    rgba pixels[16 * 16];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = quarters[i % 16 / 8 + i / 128 * 2];
    }
    writer dds = {0}, cube = {0};
    write_cube(&cube);
    vfs files = {0};
    thaw_error *error = &set->error;
    archive *textures = archive_new("textures", error);
    assert_ok(textures && image_write_dds(&(image){16, 16, pixels}, IMAGE_BC3, &dds, error) &&
                  archive_put(textures, "Textures/Quarters.dds", writer_bytes(&dds), error) &&
                  archive_put(textures, "Cut.dds", (bytes){dds.data, 140}, error) &&
                  archive_put(textures, "Cube.dds", writer_bytes(&cube), error) &&
                  archive_put(textures, "CutCube.dds", (bytes){cube.data, cube.size - 1}, error) &&
                  vfs_mount(&files, test_memory(), textures, "", error),
              error);
    const render_model *model =
        render_model_new(set->drawer, &source->model, &files, set->findings, error);
    archive_free(textures);
    writer_free(&dds);
    writer_free(&cube);
    assert_ok(model, error);
    return model;
}

render_instance tile_at(const render_model *model, float x, float y, float z) {
    return (render_instance){glms_translate_make((vec3s){{x, y, z}}), model, .team = blue_team};
}

void stage_add(stage *set, render_instance instance) {
    render_add_instance(set->drawer, &instance);
}

void tile_show(stage *set, const tile *source) {
    const render_model *model = tile_upload(set, source);
    stage_begin(set, 2);
    stage_add(set, tile_at(model, 1, 1, 0));
    stage_end(set);
}
