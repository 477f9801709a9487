#include "m2/peer.h"

#include "base/file.h"
#include "m2/round_trip.h"
#include "support/test.h"

static const char *peer_folder(void) {
    return source_path("build/node_modules/@wowserhq/format");
}

static json_t *counts_of(const m2_root *root) {
    uint32_t keys = 0;
    for (uint32_t i = 0; i < root->bones.count; i++) {
        const m2_track *track = &root->bones.items[i].rotation;
        for (uint32_t timeline = 0; timeline < track->time_lists.count; timeline++) {
            keys += track->time_lists.items[timeline].count;
        }
    }
    uint32_t duration = 0;
    for (uint32_t i = 0; i < root->sequences.count; i++) {
        duration += root->sequences.items[i].duration;
    }
    json_t *skins = json_array();
    for (uint32_t i = 0; i < root->skins.count; i++) {
        const m2_skin *skin = &root->skins.items[i];
        skins = json_add(skins, json_pack("[iii]", skin->vertices.count, skin->indices.count,
                                          skin->submeshes.count));
    }
    return json_pack(
        "{si si si si si si si si si si si so}", "vertices", root->vertices.count, "bones",
        root->bones.count, "rotation_keys", keys, "sequences", root->sequences.count, "duration",
        duration, "global_loops", root->global_loops.count, "textures", root->textures.count,
        "materials", root->materials.count, "colors", root->colors.count, "weights",
        root->weights.count, "uv_transforms", root->uv_transforms.count, "skins", skins);
}

peer_check peer_check_start(void) {
    if (!file_is_folder(peer_folder())) {
        skip();
    }
    return (peer_check){0};
}

void peer_check_add(peer_check *check, const char *name, const m2_model *model) {
    m2_model *converted = NULL;
    if (model->version != M2_WRATH) {
        thaw_error error;
        model = converted = m2_convert(model, THAW_M2_WOTLK, NULL, NULL, &error);
        assert_ok(model, &error);
    }
    const char *path = test_format("%s/model.m2", write_m2_to_scratch(model));
    assert_true(ARRAY_PUSH(test_memory(), &check->paths, path));
    assert_true(ARRAY_PUSH(test_memory(), &check->names, test_format("%s", name)));
    check->counts = json_add(check->counts ? check->counts : json_array(), counts_of(&model->root));
    m2_free(converted);
}

void peer_check_run(peer_check *check) {
    const uint32_t count = check->paths.count;
    assert_true(count > 0);
    const char **arguments = ARENA_NEW(test_memory(), const char *, count + 4);
    assert_non_null(arguments);
    arguments[0] = "node";
    arguments[1] = source_path("tests/m2/count_with_peer.js");
    arguments[2] = peer_folder();
    memcpy(arguments + 3, check->paths.items, count * sizeof *arguments);
    const run_result result = run_program(NULL, arguments);
    assert_string_equal(result.err, "");
    for (uint32_t i = 0; i < count; i++) {
        const json_t *theirs = json_line(result.out, i);
        const char *key;
        const json_t *ours;
        json_object_foreach(json_array_get(check->counts, i), key, ours) {
            if (!json_equal(ours, json_object_get(theirs, key))) {
                fail_msg("%s: the peer counts other %s", check->names.items[i], key);
            }
        }
    }
    json_decref(check->counts);
}
