#include "m2/by_path.h"

#include <string.h>

thaw_m2_view view_at(thaw_m2 *model, const char *path) {
    thaw_error error;
    thaw_m2_view view;
    assert_ok(thaw_m2_get(model, path, &view, &error), &error);
    return view;
}

thaw_m2_view resize_at(thaw_m2 *model, const char *path, size_t count) {
    thaw_error error;
    thaw_m2_view view;
    assert_ok(thaw_m2_resize(model, path, count, &view, &error), &error);
    return view;
}

void set_at(thaw_m2 *model, const char *path, double value) {
    const thaw_m2_view view = view_at(model, path);
    const float number = (float)value;
    const int64_t whole = (int64_t)value;
    assert_in_range(view.type.kind, THAW_M2_U8, THAW_M2_CHAR);
    memcpy(view.data, view.type.kind == THAW_M2_F32 ? (const void *)&number : &whole, view.stride);
}

void fill_at(thaw_m2 *model, const char *path, const void *items, size_t count) {
    const thaw_m2_view view = resize_at(model, path, count);
    memcpy(view.data, items, count * view.stride);
}

static void add_mesh(thaw_m2 *model) {
    static const uint16_t corners[] = {0, 1, 2};
    resize_at(model, "vertices", 3);
    for (int at = 0; at < 3; at++) {
        set_at(model, test_format("vertices[%d].position.%c", at, 'x' + at), 1);
        set_at(model, test_format("vertices[%d].weights[0]", at), 255);
    }
    static const char *const singles[] = {
        "textures",  "materials",     "weights", "bone_lookup",        "texture_lookup",
        "uv_lookup", "weight_lookup", "skins",   "skins[0].submeshes", "skins[0].batches"};
    for (size_t at = 0; at < COUNT_OF(singles); at++) {
        resize_at(model, singles[at], 1);
    }
    fill_at(model, "uv_transform_lookup", &(int16_t){-1}, 1);
    fill_at(model, "textures[0].path", "a.blp", sizeof "a.blp");
    fill_at(model, "skins[0].vertices", corners, 3);
    fill_at(model, "skins[0].indices", corners, 3);
    resize_at(model, "skins[0].bones", 3);
    set_at(model, "skins[0].submeshes[0].vertex_count", 3);
    set_at(model, "skins[0].submeshes[0].index_count", 3);
    set_at(model, "skins[0].submeshes[0].bone_count", 1);
    set_at(model, "skins[0].batches[0].texture_count", 1);
}

static void add_one_timeline(thaw_m2 *model) {
    set_at(model, "sequences[0].end", 1000);
    set_at(model, "sequences[1].start", 2000);
    set_at(model, "sequences[1].end", 3000);
    fill_at(model, "bones[1].translation.ranges", (uint32_t[]){0, 0, 1, 2}, 2);
    fill_at(model, "bones[1].translation.times", (uint32_t[]){0, 2100, 2900}, 3);
    fill_at(model, "bones[1].translation.values", (float[]){0, 0, 0, 1, 0, 0, 3, 0, 0}, 3);
    fill_at(model, "events[0].fires.ranges", (uint32_t[]){0, 0, 0, 1}, 2);
    fill_at(model, "events[0].fires.times", &(uint32_t){2500}, 1);
}

static void add_timelines(thaw_m2 *model) {
    set_at(model, "sequences[0].duration", 1000);
    set_at(model, "sequences[1].duration", 1000);
    resize_at(model, "bones[1].translation.time_lists", 2);
    resize_at(model, "bones[1].translation.value_lists", 2);
    fill_at(model, "bones[1].translation.time_lists[1]", (uint32_t[]){100, 900}, 2);
    fill_at(model, "bones[1].translation.value_lists[1]", (float[]){1, 0, 0, 3, 0, 0}, 2);
    resize_at(model, "events[0].fires.time_lists", 2);
    fill_at(model, "events[0].fires.time_lists[1]", &(uint32_t){500}, 1);
}

thaw_m2 *triangle_model(thaw_m2_era era) {
    thaw_error error;
    thaw_m2 *model = thaw_m2_new(era, &error);
    assert_ok(model, &error);
    fill_at(model, "name", "Triangle", sizeof "Triangle");
    add_mesh(model);
    resize_at(model, "sequences", 2);
    resize_at(model, "bones", 2);
    resize_at(model, "events", 1);
    set_at(model, "sequences[1].id", 4);
    set_at(model, "bones[1].parent", 0);
    set_at(model, "bones[1].translation.interpolation", 1);
    (era < THAW_M2_WOTLK ? add_one_timeline : add_timelines)(model);
    return model;
}

thaw_m2 *read_from(const char *folder, const char *path) {
    thaw_error error;
    thaw_files *files = thaw_files_new(&error);
    assert_ok(files && thaw_files_mount(files, folder, &error), &error);
    const thaw_m2_read_desc desc = {sizeof desc, .files = files, .path = path};
    thaw_m2 *model = thaw_m2_read(&desc, &error);
    thaw_files_free(files);
    assert_ok(model, &error);
    return model;
}
