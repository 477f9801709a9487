/* A BLP texture, through to its pixels. */
#include "pictures.h"
#include "target.h"

enum {
    SIDE = 4,
    LEVELS = 16,
    PALETTE_BYTES = 1024,
    LEVEL_BYTES = 4 * SIDE * SIDE,
};

/* `settings` are the words between the magic and the table of levels. */
static void put_blp(const char *folder, const char *magic, const uint32_t *settings, size_t size) {
    writer file = {0};
    write_text(&file, magic);
    write_bytes(&file, settings, size);
    uint32_t places[2][LEVELS] = {{0}, {LEVEL_BYTES, LEVEL_BYTES}};
    places[0][0] = places[0][1] = (uint32_t)(file.size + sizeof places + PALETTE_BYTES);
    write_bytes(&file, places, sizeof places);
    write_fill(&file, 7, PALETTE_BYTES + LEVEL_BYTES);
    put_written_seed(folder, &file);
}

static void seed(const char *folder) {
    /* From the lowest byte: encoding, bits of alpha, kind of block, and whether it has levels. */
    static const uint32_t kinds[] = {0x01000801, 0x01000102, 0x01070802, 0x01000803};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const uint32_t settings[] = {1, kinds[i], SIDE, SIDE};
        put_blp(folder, "BLP2", settings, sizeof settings);
    }
    const uint32_t old_settings[] = {1, 4, SIDE, SIDE, 5, 1};
    put_blp(folder, "BLP1", old_settings, sizeof old_settings);
}

const fuzz_target blp_target = {read_picture, seed};
