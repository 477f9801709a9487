/* A bundle of files, which replace those of small CASC storages; through to their members. */
#include <string.h>

#include "target.h"
#include "vfs/casc.h"
#include "vfs/casc_writer.h"

enum {
    MEMBERS_READ = 8
};

/* One for each kind of root. A part's name is the kind's digit and then a path. */
static struct install {
    const char *folder;
    text_list names;
    bytes *originals;
} installs[ROOT_KINDS];

static const char *const members[] = {"Mods/A.SC2Mod/Base.SC2Data/One.xml", "Mods/A.SC2Mod/Two"};

static void make_installs(void) {
    const fake_file files[] = {{members[0], test_bytes("some text, some more text"), 7},
                               {members[1], test_bytes("other text"), 9, .chunks = "z"}};
    for (fake_root kind = 0; kind < ROOT_KINDS && !installs[kind].folder; kind++) {
        struct install *each = &installs[kind];
        each->folder = put_install(kind, files, COUNT_OF(files));
        archive *folder = archive_open(each->folder, NULL);
        assert_true(folder && archive_list(folder, "", test_memory(), &each->names, NULL));
        archive_free(folder);
        each->originals = ARENA_NEW(test_memory(), bytes, each->names.count);
        for (uint32_t i = 0; i < each->names.count; i++) {
            each->originals[i] =
                get_bytes(test_format("%s/%s", each->folder, each->names.items[i]));
        }
    }
}

static void lay_files(const struct install *game, bytes bundle, bool original) {
    for (bundle_part part; bundle_next(&bundle, &part);) {
        for (uint32_t i = 0; i < game->names.count; i++) {
            if (strcmp(part.name + 1, game->names.items[i]) == 0) {
                replace_file(game->folder, part.name + 1,
                             original ? game->originals[i] : part.contents);
            }
        }
    }
}

static void read_storage(const char *folder) {
    archive *storage = NULL;
    if (!casc_open(folder, (casc_options){0}, &storage, NULL) || !storage) {
        return;
    }
    arena memory = {0};
    text_list names = {0};
    loaded_file file;
    archive_read(storage, members[0], &memory, &file, NULL);
    archive_read(storage, members[1], &memory, &file, NULL);
    archive_list(storage, "", &memory, &names, NULL);
    for (uint32_t i = 0; i < MIN_OF(names.count, (uint32_t)MEMBERS_READ); i++) {
        archive_read(storage, names.items[i], &memory, &file, NULL);
    }
    arena_free(&memory);
    archive_free(storage);
}

static void run(bytes input) {
    make_installs();
    bytes rest = input;
    bundle_part first;
    if (bundle_next(&rest, &first)) {
        const struct install *game = &installs[(uint8_t)first.name[0] % ROOT_KINDS];
        lay_files(game, input, false);
        read_storage(game->folder);
        lay_files(game, input, true);
    }
}

static void seed(const char *folder) {
    _Static_assert('0' % ROOT_KINDS == 0, "a digit picks its own kind");
    make_installs();
    for (int kind = 0; kind < ROOT_KINDS; kind++) {
        const struct install *game = &installs[kind];
        for (uint32_t i = 0; i < game->names.count; i++) {
            if (kind == 0 || !text_ends_nocase(game->names.items[i], ".idx")) {
                writer bundle = {0};
                bundle_add(&bundle, test_format("%d%s", kind, game->names.items[i]),
                           game->originals[i]);
                put_written_seed(folder, &bundle);
            }
        }
    }
}

const fuzz_target casc_target = {run, seed};
