/* A bundle of an M2 and then its companions, through to its check, scene, writing and conversion.
 */
#include "m2/generate.h"
#include "models.h"
#include "target.h"

static void bake(const m2_model *model) {
    arena memory = {0};
    m2_bake(model, "baked.m2", &memory, &(m2_files){0}, NULL);
    arena_free(&memory);
}

static void use(const m2_model *model, const gateway *files, thaw_m2_era other_era,
                thaw_findings *findings) {
    json_decref(m2_info(model, files));
    m2_validate(model, findings, NULL);
    play_and_free_scene(m2_to_scene(model, &(m2_scene_options){files}, findings, NULL));
    bake(model);
    m2_model *converted = m2_convert(model, other_era, files, findings, NULL);
    if (converted) {
        bake(converted);
    }
    m2_free(converted);
}

static void run(bytes input) {
    archive *folder = archive_new("fuzz", NULL);
    gateway *files = thaw_files_new(NULL);
    const m2_read_options options = {.allow_partial = true, .findings = thaw_findings_new()};
    bundle_part first;
    bundle_part part;
    bytes rest = input;
    assert_true(folder && files && gateway_mount(files, folder, NULL));
    if (bundle_next(&rest, &first)) {
        for (rest = input; bundle_next(&rest, &part);) {
            archive_put(folder, part.name, part.contents, NULL);
        }
        m2_model *model = m2_read(files, (file_key){first.name}, &options, NULL);
        if (model) {
            use(model, files, THAW_M2_VANILLA + input.size % THAW_M2_TWW, options.findings);
        } else {
            m2_free(m2_read_skin(first.name, first.contents, THAW_M2_ERA_ANY, NULL));
            m2_free(m2_read_skeleton(first.name, first.contents, NULL));
        }
        m2_free(model);
    }
    thaw_findings_free(options.findings);
    thaw_files_free(files);
}

static void put_generated(const char *folder, thaw_m2_era era, uint64_t number) {
    m2_model *model = generate_m2(era, number);
    m2_files files = {0};
    writer bundle = {0};
    assert_true(m2_bake(model, "a.m2", test_memory(), &files, NULL));
    for (uint32_t i = 0; i < files.count; i++) {
        bundle_add(&bundle, files.items[i].path, files.items[i].contents);
    }
    put_written_seed(folder, &bundle);
    m2_free(model);
}

static void seed(const char *folder) {
    for (thaw_m2_era era = THAW_M2_VANILLA; era <= THAW_M2_TWW; era++) {
        put_generated(folder, era, era);
    }
}

const fuzz_target m2_target = {run, seed};
