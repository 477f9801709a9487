/* Parsing M3 files in memory, against mdx-m3-viewer on the files that it can read. */
#include "base/file.h"
#include "harness.h"
#include "m3/m3.h"

enum {
    VERTICES = 100000,
    BONES = 400,
};

typedef ARRAY(bytes) file_list;

static void parse_all(void *context) {
    const file_list *files = context;
    for (uint32_t i = 0; i < files->count; i++) {
        thaw_error error;
        m3_model *model = m3_read(NULL, files->items[i], NULL, &error);
        bench_require(model, &error);
        m3_free(model);
    }
}

static void time_corpus(void) {
    const node_peer peer = node_peer_start("m3_peer.js", bench_corpus("m3"));
    file_list files = {0};
    size_t total = 0;
    for (size_t i = 0; i < json_array_size(peer.inputs); i++) {
        thaw_error error;
        bytes contents;
        const char *path = json_string_value(json_array_get(peer.inputs, i));
        bench_require(file_read(path, bench_memory(), &contents, &error) &&
                          (ARRAY_PUSH(bench_memory(), &files, contents) || fail_memory(&error)),
                      &error);
        total += contents.size;
    }
    bench_time(&(bench_figure){arena_format(bench_memory(), "m3: parse %u files, %.1f MB",
                                            files.count, (double)total / 1e6),
                               parse_all, "mdx-m3-viewer", .context = &files, .target = 0.1,
                               .node = &peer});
    node_peer_stop(&peer);
}

static void time_generated(int scale) {
    arena scratch = {0};
    m3_model model = {.version = M3_USUAL_VERSION, .root.vertex_flags = M3_PLAIN_VERTEX_FLAGS};
    m3_root *root = &model.root;
    root->vertices.count = VERTICES * (uint32_t)scale * sizeof(m3_plain_vertex);
    root->vertices.items = ARENA_NEW(&scratch, uint8_t, root->vertices.count);
    root->bones.count = BONES * (uint32_t)scale;
    root->bones.items = ARENA_NEW(&scratch, m3_bone, root->bones.count);
    require_that(root->vertices.items && root->bones.items, "out of memory");
    for (uint32_t i = 0; i < root->bones.count; i++) {
        root->bones.items[i].name = m3_text_of("Bone");
    }
    writer out = {0};
    thaw_error error;
    bench_require(m3_write(&model, &out, &error), &error);
    arena_free(&scratch);
    bytes contents = writer_bytes(&out);
    bench_time(&(bench_figure){"m3: 100,000 vertices and 400 bones", parse_all,
                               .context = &(file_list){.items = &contents, .count = 1}});
    writer_free(&out);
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
