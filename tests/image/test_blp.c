#include <string.h>

#include "image/image.h"
#include "support/test.h"

enum {
    PALETTE = 1,
    BLOCKS,
    BGRA,
    WIDTH = 4,
    HEIGHT = 2,
};

typedef struct blp {
    uint8_t version, encoding, alpha_bits, preferred;
    bytes levels[3];
} blp;

/* Colour n of its palette is red n, green 2 and blue 1. */
static bytes make(const blp *from) {
    writer out = {0};
    write_format(&out, "BLP%d", from->version);
    write_u32(&out, from->encoding != 0);
    const uint8_t has_levels = from->levels[1].size > 0;
    const uint8_t settings[] = {from->encoding, from->alpha_bits, from->preferred, has_levels};
    const uint8_t old_settings[4] = {from->alpha_bits};
    write_bytes(&out, from->version == 2 ? settings : old_settings, sizeof settings);
    write_u32(&out, WIDTH);
    write_u32(&out, HEIGHT);
    if (from->version != 2) {
        write_u32(&out, 5);
        write_u32(&out, has_levels);
    }
    uint32_t places[2][16] = {0};
    size_t at = out.size + sizeof places + 256 * sizeof(rgba);
    for (size_t i = 0; i < COUNT_OF(from->levels) && from->levels[i].size; i++) {
        places[0][i] = (uint32_t)at;
        places[1][i] = (uint32_t)from->levels[i].size;
        at += from->levels[i].size;
    }
    write_bytes(&out, places, sizeof places);
    for (int i = 0; i < 256; i++) {
        write_bytes(&out, (uint8_t[]){1, 2, (uint8_t)i, 9}, 4);
    }
    for (size_t i = 0; i < COUNT_OF(from->levels) && from->levels[i].size; i++) {
        write_bytes(&out, from->levels[i].data, from->levels[i].size);
    }
    const bytes made = {arena_copy(test_memory(), out.data, out.size), out.size};
    writer_free(&out);
    return made;
}

#define LEVEL(...)                                                                                 \
    { (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}) }
#define INDICES 10, 11, 12, 13, 14, 15, 16, 17

static image decode(const blp *from) {
    image picture;
    thaw_error error;
    assert_ok(image_read("a.blp", make(from), test_memory(), &picture, &error), &error);
    return picture;
}

static void palettes_take_every_depth_of_alpha_in_both_versions(void **state) {
    (void)state;
    const struct {
        blp file;
        uint8_t alphas[WIDTH * HEIGHT];
    } cases[] = {
        {{0, PALETTE, 0, 0, {LEVEL(INDICES)}}, {255, 255, 255, 255, 255, 255, 255, 255}},
        {{0, PALETTE, 1, 0, {LEVEL(INDICES, 0x85)}}, {255, 0, 255, 0, 0, 0, 0, 255}},
        {{0, PALETTE, 4, 0, {LEVEL(INDICES, 0x1F, 0, 0, 0x80)}}, {255, 17, 0, 0, 0, 0, 0, 136}},
        {{0, PALETTE, 8, 0, {LEVEL(INDICES, 1, 2, 3, 4, 5, 6, 7, 8)}}, {1, 2, 3, 4, 5, 6, 7, 8}},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        blp file = cases[i / 2].file;
        file.version = (uint8_t)(1 + i % 2);
        const image picture = decode(&file);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            const rgba expected = {(uint8_t)(10 + pixel), 2, 1, cases[i / 2].alphas[pixel]};
            assert_memory_equal(&picture.pixels[pixel], &expected, sizeof expected);
        }
    }
}

static void blocks_and_plain_pixels_decode(void **state) {
    (void)state;
    const struct {
        blp file;
        rgba first;
    } cases[] = {
        {{2, BLOCKS, 0, 0, {{(const uint8_t[8]){0, 0xF8}, 8}}}, {255, 0, 0, 255}},
        {{2, BLOCKS, 1, 0, {{(const uint8_t[8]){[4] = 3}, 8}}}, {0, 0, 0, 0}},
        {{2, BLOCKS, 8, 1, {{(const uint8_t[16]){2, [8] = 0x1F}, 16}}}, {0, 0, 255, 34}},
        {{2, BLOCKS, 8, 7, {{(const uint8_t[16]){2, [8] = 0x1F}, 16}}}, {0, 0, 255, 2}},
        {{2, BGRA, 8, 2, {{(const uint8_t[32]){1, 2, 3, 4}, 32}}}, {3, 2, 1, 4}},
        {{2, BGRA, 0, 2, {{(const uint8_t[32]){1, 2, 3, 4}, 32}}}, {3, 2, 1, 255}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_memory_equal(decode(&cases[i].file).pixels, &cases[i].first, sizeof(rgba));
    }
}

static void levels_are_read_and_a_damaged_file_is_survived(void **state) {
    (void)state;
    const bytes whole = make(&(blp){2, PALETTE, 0, 0, {LEVEL(INDICES), LEVEL(20, 21), LEVEL(30)}});
    arena memory = {0};
    image_levels stored;
    image picture;
    assert_true(image_read_levels("a.blp", whole, &memory, &stored, NULL));
    assert_int_equal(stored.count, 3);
    assert_true(image_decode_level(&stored, 2, &memory, &picture, NULL));
    assert_int_equal(picture.pixels->r, 30);
    for (size_t at = 0; at < whole.size; at++) {
        uint8_t *changed = arena_copy(&memory, whole.data, whole.size);
        assert_int_equal(image_read("a.blp", (bytes){changed, at}, &memory, &picture, NULL),
                         at >= whole.size - 3);
        changed[at] ^= 0xFF;
        thaw_error error = {0};
        assert_true(image_read("a.blp", (bytes){changed, whole.size}, &memory, &picture, &error) ||
                    error.message[0]);
        arena_reset(&memory);
    }
    arena_free(&memory);
}

static void a_jpeg_inside_is_refused_by_name(void **state) {
    (void)state;
    image picture;
    thaw_error error;
    assert_false(image_read("a.blp", make(&(blp){1}), test_memory(), &picture, &error));
    assert_int_equal(error.code, THAW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "JPEG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(palettes_take_every_depth_of_alpha_in_both_versions),
        cmocka_unit_test(blocks_and_plain_pixels_decode),
        cmocka_unit_test(levels_are_read_and_a_damaged_file_is_survived),
        cmocka_unit_test(a_jpeg_inside_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
