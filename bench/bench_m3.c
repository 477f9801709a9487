/* Parsing M3 files in memory, against mdx-m3-viewer on the files that it can read. */
#include "base/file.h"
#include "harness.h"
#include "m3/m3.h"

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

int main(void) {
    json_t *peer = bench_node_peer("m3_peer.js", bench_corpus("m3"));
    const json_t *paths = json_object_get(peer, "files");
    file_list files = {0};
    size_t total = 0;
    for (size_t i = 0; i < json_array_size(paths); i++) {
        thaw_error error;
        bytes contents;
        const char *path = json_string_value(json_array_get(paths, i));
        bench_require(file_read(path, bench_memory(), &contents, &error) &&
                          (ARRAY_PUSH(bench_memory(), &files, contents) || fail_memory(&error)),
                      &error);
        total += contents.size;
    }
    bench_time(&(bench_figure){arena_format(bench_memory(), "m3: parse %u files, %.1f MB",
                                            files.count, (double)total / 1e6),
                               parse_all, "mdx-m3-viewer", .context = &files, .target = 0.1,
                               .peer_ms = json_number_value(json_object_get(peer, "ms"))});
    json_decref(peer);
    return bench_finish();
}
