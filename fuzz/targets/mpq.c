/* An MPQ, and each member that it lists. */
#include "vfs/mpq.h"
#include "support/storm.h"
#include "target.h"

enum {
    ZLIB = 0x02,
    BZIP2 = 0x10,
    SPARSE = 0x20,
    SECTOR_CHECKSUMS = 0x4000000,
    MEMBERS_READ = 8,
};

static void run(bytes input) {
    archive *source = archive_open_bytes("fuzz.mpq", input, NULL);
    if (!source) {
        return;
    }
    arena memory = {0};
    text_list names = {0};
    loaded_file file;
    archive_census census;
    archive_take_census(source, &memory, &census, NULL);
    archive_read(source, "MapInfo", &memory, &file, NULL);
    archive_list(source, "", &memory, &names, NULL);
    for (uint32_t i = 0; i < MIN_OF(names.count, (uint32_t)MEMBERS_READ); i++) {
        arena contents = {0};
        archive_read(source, names.items[i], &contents, &file, NULL);
        arena_free(&contents);
    }
    arena_free(&memory);
    archive_free(source);
}

static void seed(const char *folder) {
    static const uint8_t sectors[9000] = {1, 2, 3, [5000] = 4};
    const mpq_member members[] = {{"MapInfo", test_bytes("some text, some text, some text")},
                                  {"Folder\\Long", {sectors, sizeof sectors}}};
    const uint32_t keyed = MPQ_ENCRYPTED | MPQ_KEY_BY_POSITION;
    const mpq_style styles[] = {
        {0, MPQ_ENCRYPTED},
        {0, MPQ_COMPRESSED, ZLIB, .no_list_file = true},
        {1, MPQ_COMPRESSED | keyed, BZIP2},
        {2, MPQ_COMPRESSED | SECTOR_CHECKSUMS, ZLIB},
        {3, MPQ_COMPRESSED | MPQ_SINGLE_UNIT, ZLIB},
        {3, MPQ_COMPRESSED, SPARSE},
        {3, MPQ_COMPRESSED, SPARSE | ZLIB},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        put_seed(folder, get_bytes(put_mpq_styled(scratch_folder(), "seed.mpq", members,
                                                  COUNT_OF(members), styles[i])));
    }
}

const fuzz_target mpq_target = {run, seed};
