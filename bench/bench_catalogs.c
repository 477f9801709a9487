/* Loading the multiplayer stack, against Expat doing nothing with the same files. */
#include "expat_pass.h"
#include "harness.h"
#include "sc2/catalog/entries.h"

typedef struct stack_file {
    const archive *source;
    const char *member;
} stack_file;

typedef struct stack {
    const char *folder;
    ARRAY(stack_file) files;
} stack;

static thaw_data *open_stack(const stack *input) {
    const thaw_data_desc desc = {.size = sizeof desc,
                                 .folders = &input->folder,
                                 .folder_count = 1,
                                 .mods = (const char *[]){"VoidMulti"},
                                 .mod_count = 1};
    thaw_error error;
    thaw_data *data = thaw_data_open(&desc, &error);
    bench_require(data, &error);
    return data;
}

static void load_all(void *context) {
    thaw_data *data = open_stack(context);
    thaw_error error;
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        bench_require(catalog_load(data, catalog_kind_name(kind), &error), &error);
    }
    thaw_data_free(data);
}

static void load_units(void *context) {
    thaw_data *data = open_stack(context);
    thaw_error error;
    bench_require(catalog_load(data, "Unit", &error), &error);
    thaw_data_free(data);
}

static void expat_pass(void *context) {
    const stack *input = context;
    arena scratch = {0};
    for (uint32_t i = 0; i < input->files.count; i++) {
        const stack_file *file = &input->files.items[i];
        thaw_error error;
        loaded_file text;
        arena_reset(&scratch);
        bench_require(archive_read(file->source, file->member, &scratch, &text, &error), &error);
        bare_expat_pass(text.name, text.contents);
    }
    arena_free(&scratch);
}

static void list_files(const thaw_data *data, stack *input) {
    for (size_t i = 0; i < data_layer_count(data); i++) {
        const archive *source = data_layer_at(data, i)->source;
        thaw_error error;
        text_list members = {0};
        bench_require(
            archive_list(source, "Base.SC2Data/GameData", bench_memory(), &members, &error),
            &error);
        for (uint32_t j = 0; j < members.count; j++) {
            const stack_file file = {source, members.items[j]};
            if (text_ends_nocase(file.member, ".xml") &&
                !ARRAY_PUSH(bench_memory(), &input->files, file)) {
                bench_require(fail_memory(&error), &error);
            }
        }
    }
}

int main(void) {
    stack input = {.folder = bench_corpus("gamedata")};
    bench_peak_memory("catalogs: VoidMulti, peak memory", load_all, &input, 150);

    thaw_data *data = open_stack(&input);
    list_files(data, &input);
    bench_time(&(bench_figure){"catalogs: VoidMulti, every catalog", load_all, "bare Expat",
                               expat_pass, &input, .target = 1.5});
    bench_time(&(bench_figure){"catalogs: VoidMulti, Unit alone", load_units, .context = &input});
    thaw_data_free(data);
    return bench_finish();
}
