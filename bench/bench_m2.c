/* Reading Wrath models and their skins from memory, against @wowserhq/format.
 *
 * That reader never opens .anim files, so thaw is given none either. */
#include "base/file.h"
#include "harness.h"
#include "m2/m2.h"

enum {
    VERTICES = 50000,
    BONES = 400,
};

typedef struct model_set {
    gateway *files;
    text_list paths;
    size_t size;
} model_set;

static void read_all(void *context) {
    const model_set *set = context;
    for (uint32_t i = 0; i < set->paths.count; i++) {
        thaw_error error;
        m2_model *model = m2_read(set->files, (file_key){set->paths.items[i]},
                                  &(m2_read_options){.allow_partial = true}, &error);
        bench_require(model, &error);
        m2_free(model);
    }
}

/* `files` are on disk under `folder`, and the model's own is the first. */
static void add_model(model_set *set, archive *store, const char *folder, const json_t *files) {
    for (size_t i = 0; i < json_array_size(files); i++) {
        thaw_error error;
        bytes contents;
        const char *path = json_string_value(json_array_get(files, i));
        const char *member = strstr(path, folder) + strlen(folder);
        bench_require(
            file_read(path, bench_memory(), &contents, &error) &&
                archive_put(store, member, contents, &error) &&
                (i > 0 || ARRAY_PUSH(bench_memory(), &set->paths, member) || fail_memory(&error)),
            &error);
        set->size += contents.size;
    }
}

static void time_corpus(void) {
    const node_peer peer = node_peer_start("m2_peer.js", bench_corpus("m2/wotlk"));
    thaw_error error;
    model_set set = {thaw_files_new(&error)};
    archive *store = archive_new("corpus", &error);
    bench_require(set.files && store, &error);
    for (size_t i = 0; i < json_array_size(peer.inputs); i++) {
        add_model(&set, store, "m2/wotlk/", json_array_get(peer.inputs, i));
    }
    bench_require(gateway_mount(set.files, store, &error), &error);
    bench_time(&(bench_figure){arena_format(bench_memory(), "m2: read %u models, %.1f MB",
                                            set.paths.count, (double)set.size / 1e6),
                               read_all, "@wowserhq/format", .context = &set, .target = 0.05,
                               .node = &peer});
    thaw_files_free(set.files);
    node_peer_stop(&peer);
}

static void time_generated(int scale) {
    thaw_error error;
    m2_model *model = m2_new(THAW_M2_WOTLK);
    model_set set = {thaw_files_new(&error)};
    archive *store = archive_new("generated", &error);
    require_that(model && set.files && store, "out of memory");
    m2_root *root = &model->root;
    root->vertices.count = VERTICES * (uint32_t)scale;
    root->vertices.items = ARENA_NEW(&model->memory, m2_vertex, root->vertices.count);
    root->bones.count = BONES * (uint32_t)scale;
    root->bones.items = ARENA_NEW(&model->memory, m2_bone, root->bones.count);
    root->vertices.version = root->bones.version = model->version;
    require_that(root->vertices.items && root->bones.items, "out of memory");
    for (uint32_t i = 0; i < root->bones.count; i++) {
        root->bones.items[i] = (m2_bone){.parent = -1};
    }
    m2_files files = {0};
    bench_require(m2_bake(model, "generated.m2", &model->memory, &files, &error), &error);
    const bytes baked = files.items[0].contents;
    const bytes contents = {arena_copy(bench_memory(), baked.data, baked.size), baked.size};
    m2_free(model);
    require_that(contents.data && ARRAY_PUSH(bench_memory(), &set.paths, "generated.m2"),
                 "out of memory");
    bench_require(archive_put(store, set.paths.items[0], contents, &error) &&
                      gateway_mount(set.files, store, &error),
                  &error);
    bench_time(&(bench_figure){"m2: 50,000 vertices and 400 bones", read_all, .context = &set});
    thaw_files_free(set.files);
}

static void measure(int scale) {
    time_generated(scale);
    if (scale == 1) {
        time_corpus();
    }
}

int main(void) {
    return bench_main(measure);
}
