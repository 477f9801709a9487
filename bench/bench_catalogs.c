/* Loading the multiplayer stack, against Expat doing nothing with the same files; and a map
 * with many units of its own. */
#include "base/writer.h"
#include "expat_pass.h"
#include "flat_map.h"
#include "harness.h"
#include "sc2/catalog/entries.h"

enum {
    RECORDS = 10000,
    FAMILY = 10, /* a record and its children */
};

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

static void time_stack(void) {
    stack input = {.folder = bench_corpus("gamedata")};
    thaw_data *data = open_stack(&input);
    list_files(data, &input);
    bench_time(&(bench_figure){"catalogs: VoidMulti, every catalog", load_all, "bare Expat",
                               expat_pass, &input, .target = 1.5, .target_mib = 150});
    bench_time(&(bench_figure){"catalogs: VoidMulti, Unit alone", load_units, .context = &input});
    thaw_data_free(data);
}

static void load_map_units(void *context) {
    thaw_error error;
    thaw_data *data =
        thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), .map = context}, &error);
    bench_require(data && catalog_load(data, "Unit", &error), &error);
    thaw_data_free(data);
}

static void time_generated(int scale) {
    writer out = {0};
    write_text(&out, "<Catalog>\n");
    for (int i = 0; i < RECORDS * scale; i++) {
        write_format(&out, "<CUnit id='Unit%d' parent='", i);
        write_format(&out, i % FAMILY ? "Unit%d" : "Marine", i - i % FAMILY);
        write_format(&out,
                     "'><LifeMax value='%d'/><Attributes index='Armored' value='1'/>"
                     "<WeaponArray Link='Weapon%d'/></CUnit>\n",
                     i % 500, i);
    }
    write_text(&out, "</Catalog>\n");
    thaw_error error;
    char *units = writer_take_text(&out, &error);
    bench_require(units, &error);
    const char *map = flat_map_write(32, "Mods/Thaw.SC2Mod", units);
    thaw_text_free(units);
    bench_time(&(bench_figure){"catalogs: 10,000 generated records", load_map_units,
                               .context = (void *)map});
    flat_map_remove(map);
}

static void measure(int scale) {
    time_generated(scale);
    if (scale == 1) {
        time_stack();
    }
}

int main(void) {
    return bench_main(measure);
}
