#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "image/dds.h"
#include "support/test.h"

/* Opaque unless `masked`, and smooth enough for blocks to hold. */
static image gradient(uint32_t width, uint32_t height, bool masked) {
    thaw_error error;
    image picture;
    assert_ok(image_new(&picture, width, height, test_memory(), &error), &error);
    for (uint32_t i = 0; i < width * height; i++) {
        const uint32_t x = i % width, y = i / width;
        picture.pixels[i] = (rgba){40 + 6 * x, 200 - 3 * y, 90, masked ? 20 * x : 255};
    }
    return picture;
}

static bytes keep(writer *out) {
    const bytes kept = {arena_copy(test_memory(), out->data, out->size), out->size};
    writer_free(out);
    return kept;
}

static bytes dds_of(image picture, image_format format) {
    thaw_error error;
    writer out = {0};
    assert_ok(image_write_dds(&picture, format, &out, &error), &error);
    return keep(&out);
}

static bytes png_of(image picture) {
    thaw_error error;
    const char *path = test_format("%s/picture.png", scratch_folder());
    assert_ok(image_save_png(&picture, path, &error), &error);
    return get_bytes(path);
}

static bytes dds_with(const uint32_t header[DDS_WORD_COUNT], const void *body, size_t size) {
    writer out = {0};
    write_text(&out, DDS_MAGIC);
    write_bytes(&out, header, DDS_WORD_COUNT * sizeof *header);
    write_bytes(&out, body, size);
    return keep(&out);
}

/* 2 by 2 pixels of 24 bits from the bottom up: a run of two blue ones, then red and green. */
static bytes run_length_tga(void) {
    static const uint8_t file[] = {0, 0,  10, 0,    0,   0, 0, 0, 0, 0, 0,   0, 2,   0, 2,
                                   0, 24, 0,  0x81, 255, 0, 0, 1, 0, 0, 255, 0, 255, 0};
    return (bytes){file, sizeof file};
}

static image decoded(bytes contents) {
    thaw_error error;
    image picture;
    assert_ok(image_read("picture", contents, test_memory(), &picture, &error), &error);
    return picture;
}

static thaw_error refusal(bytes contents) {
    thaw_error error;
    image picture;
    assert_false(image_read("picture", contents, test_memory(), &picture, &error));
    assert_string_equal(error.file, "picture");
    return error;
}

static void assert_alike(image got, image wanted, int tolerance) {
    assert_int_equal(got.width, wanted.width);
    assert_int_equal(got.height, wanted.height);
    for (size_t i = 0; i < (size_t)got.width * got.height * sizeof(rgba); i++) {
        assert_in_range(abs(((uint8_t *)got.pixels)[i] - ((uint8_t *)wanted.pixels)[i]), 0,
                        tolerance);
    }
}

static void written_files_read_back(void **state) {
    (void)state;
    const image masked = gradient(10, 7, true), opaque = gradient(10, 7, false);
    assert_alike(decoded(png_of(masked)), masked, 0);
    assert_alike(decoded(dds_of(masked, IMAGE_RGBA8)), masked, 0);
    assert_alike(decoded(dds_of(masked, IMAGE_BC3)), masked, 10);
    assert_alike(decoded(dds_of(masked, IMAGE_BC1)), opaque, 10);
}

static void levels_keep_the_colour_under_clear_pixels(void **state) {
    (void)state;
    rgba pixels[] = {{200, 0, 0, 0}, {0, 0, 100, 255}, {200, 0, 0, 0}, {0, 0, 100, 255}};
    thaw_error error;
    image_levels stored;
    image smallest;
    const bytes file = dds_of((image){4, 1, pixels}, IMAGE_RGBA8);
    assert_ok(image_read_levels("picture", file, test_memory(), &stored, &error), &error);
    assert_int_equal(stored.count, 3);
    assert_ok(image_decode_level(&stored, 2, test_memory(), &smallest, &error), &error);
    assert_alike(smallest, (image){1, 1, &(rgba){100, 0, 50, 128}}, 1);
    assert_false(image_decode_level(&stored, 3, test_memory(), &smallest, &error));
}

static void masks_place_each_channel(void **state) {
    (void)state;
    static const struct {
        uint32_t flags, bits, masks[4], pixel;
        rgba wanted;
    } cases[] = {
        {DDS_RGB, 16, {0xf800, 0x07e0, 0x001f}, 0xf81f, {255, 0, 255, 255}},
        {DDS_RGB | DDS_HAS_ALPHA, 16, {0xf00, 0xf0, 0xf, 0xf000}, 0x1234, {34, 51, 68, 17}},
        {DDS_RGB, 24, {0xff0000, 0xff00, 0xff}, 0x102030, {16, 32, 48, 255}},
        {DDS_RGB, 32, {0xff0000, 0xff00, 0xff, 0xff000000}, 0x102030, {16, 32, 48, 255}},
        {DDS_LUMINANCE | DDS_HAS_ALPHA, 16, {0xff, 0, 0, 0xff00}, 0x4080, {128, 128, 128, 64}},
        {DDS_ONLY_ALPHA, 8, {0, 0, 0, 0xff}, 0x33, {0, 0, 0, 51}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t header[DDS_WORD_COUNT] = {[DDS_WIDTH] = 1,
                                           [DDS_HEIGHT] = 1,
                                           [DDS_FORMAT_FLAGS] = cases[i].flags,
                                           [DDS_PIXEL_BITS] = cases[i].bits};
        memcpy(&header[DDS_MASKS], cases[i].masks, sizeof cases[i].masks);
        rgba wanted = cases[i].wanted;
        assert_alike(decoded(dds_with(header, &cases[i].pixel, cases[i].bits / 8)),
                     (image){1, 1, &wanted}, 0);
    }
}

static void one_channel_blocks_step_in_sevenths_or_fifths(void **state) {
    (void)state;
    /* Red falls in seven steps. Green rises in five, and then has 0 and 255. Indices run 0 to 7. */
    static const uint8_t block[16] = {70, 0, 0x88, 0xc6, 0xfa, 0, 0, 0, 10, 60, 0x88, 0xc6, 0xfa};
    static const uint8_t reds[] = {70, 0, 60, 50, 40, 30, 20, 10};
    static const uint8_t greens[] = {10, 60, 20, 30, 40, 50, 0, 255};
    const uint32_t header[DDS_WORD_COUNT] = {[DDS_WIDTH] = 4,
                                             [DDS_HEIGHT] = 2,
                                             [DDS_FORMAT_FLAGS] = DDS_HAS_FOUR_CC,
                                             [DDS_FOUR_CC] = FOUR_CC('A', 'T', 'I', '2')};
    const image picture = decoded(dds_with(header, block, sizeof block));
    for (size_t i = 0; i < COUNT_OF(reds); i++) {
        assert_int_equal(picture.pixels[i].r, reds[i]);
        assert_int_equal(picture.pixels[i].g, greens[i]);
    }
}

static void cube_map_gives_its_first_face(void **state) {
    (void)state;
    const uint32_t header[DDS_WORD_COUNT] = {[DDS_WIDTH] = 1,
                                             [DDS_HEIGHT] = 1,
                                             [DDS_FORMAT_FLAGS] = DDS_HAS_FOUR_CC,
                                             [DDS_FOUR_CC] = FOUR_CC('D', 'X', '1', '0'),
                                             [DDS_MORE_CAPS] = 0xfe00};
    const uint32_t extension_and_faces[] = {87, 3, 4, 1, 0, 0x80010203, 1, 2, 3, 4, 5};
    assert_alike(decoded(dds_with(header, extension_and_faces, sizeof extension_and_faces)),
                 (image){1, 1, &(rgba){1, 2, 3, 128}}, 0);
}

static void tga_comes_out_top_row_first(void **state) {
    (void)state;
    rgba wanted[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 255, 255}};
    assert_alike(decoded(run_length_tga()), (image){2, 2, wanted}, 0);
}

static void refusals_name_their_cause(void **state) {
    (void)state;
    assert_contains(refusal(test_bytes("<html>")).message, "not a BLP, DDS, PNG, JPEG or TGA");
    uint32_t header[DDS_WORD_COUNT] = {[DDS_WIDTH] = 4,
                                       [DDS_HEIGHT] = 4,
                                       [DDS_FORMAT_FLAGS] = DDS_HAS_FOUR_CC,
                                       [DDS_FOUR_CC] = FOUR_CC('Y', 'U', 'Y', '2')};
    const uint32_t body[9] = {95};
    assert_contains(refusal(dds_with(header, body, sizeof body)).message, "YUY2");
    header[DDS_FOUR_CC] = FOUR_CC('D', 'X', '1', '0');
    assert_contains(refusal(dds_with(header, body, sizeof body)).message, "DXGI format 95");
    header[DDS_FOUR_CC] = FOUR_CC('D', 'X', 'T', '1');
    header[DDS_WIDTH] = 1 << 20;
    assert_int_equal(refusal(dds_with(header, body, sizeof body)).code, THAW_ERROR_LIMIT);
}

static void cut_files_are_refused(void **state) {
    (void)state;
    /* What may be cut: a DDS file's smaller levels, and the checksum that ends a PNG file. */
    const struct {
        bytes file;
        size_t spare;
    } cases[] = {{dds_of(gradient(4, 4, true), IMAGE_BC3), 32},
                 {png_of(gradient(4, 4, true)), 8},
                 {run_length_tga(), 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t needed = cases[i].file.size - cases[i].spare;
        for (size_t size = 0; size < needed; size++) {
            refusal((bytes){cases[i].file.data, size});
        }
    }
    assert_int_equal(decoded((bytes){cases[0].file.data, cases[0].file.size - 20}).width, 4);
}

static void altered_files_read_or_say_why_not(void **state) {
    (void)state;
    const image picture = gradient(9, 5, true);
    const bytes files[] = {dds_of(picture, IMAGE_BC3), dds_of(picture, IMAGE_RGBA8),
                           png_of(picture), run_length_tga()};
    uint64_t seed = 7;
    for (size_t round = 0; round < 6000; round++) {
        const bytes file = files[round % COUNT_OF(files)];
        uint8_t *altered = malloc(file.size);
        assert_non_null(altered);
        memcpy(altered, file.data, file.size);
        altered[test_random(&seed) % file.size] = (uint8_t)test_random(&seed);
        arena memory = {0};
        thaw_error error = {0};
        image out;
        if (image_read("picture", (bytes){altered, file.size}, &memory, &out, &error)) {
            assert_true(out.width > 0 && out.height > 0);
        } else {
            assert_true(error.code != THAW_OK && error.message[0]);
        }
        arena_free(&memory);
        free(altered);
    }
}

static void a_picture_with_too_many_pixels_is_refused_undecoded(void **state) {
    (void)state;
    const image_levels huge = {IMAGE_BC1, 16384, 4096, 1};
    image picture;
    thaw_error error;
    assert_false(image_decode_level(&huge, 0, test_memory(), &picture, &error));
    assert_contains(error.message, "limit of 33554432 pixels");
}

static void assert_past_limit(bytes file, const char *message) {
    image_levels levels;
    thaw_error error;
    assert_false(image_read_levels("huge", file, test_memory(), &levels, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
}

static void a_header_that_claims_too_large_a_picture_is_refused(void **state) {
    (void)state;
    const bytes dds = dds_of(gradient(4, 4, false), IMAGE_BC1);
    const uint32_t width = LIMIT_IMAGE_SIDE + 1;
    memcpy((uint8_t *)dds.data + strlen(DDS_MAGIC) + sizeof width * DDS_WIDTH, &width,
           sizeof width);
    assert_past_limit(dds, "16385 by 4, but a side must be 1 to 16384");

    const bytes png = png_of(gradient(4, 4, false));
    uint8_t *sides = (uint8_t *)png.data + 16; /* big-endian */
    memcpy(sides, (uint8_t[]){0, 0, 0x40, 1, 0, 0, 0, 4}, 8);
    assert_past_limit(png, "16384");
    memcpy(sides, (uint8_t[]){0, 0, 0x40, 0, 0, 0, 8, 1}, 8);
    assert_past_limit(png, "16384 by 2049, past the limit of 33554432 pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(written_files_read_back),
        cmocka_unit_test(levels_keep_the_colour_under_clear_pixels),
        cmocka_unit_test(masks_place_each_channel),
        cmocka_unit_test(one_channel_blocks_step_in_sevenths_or_fifths),
        cmocka_unit_test(cube_map_gives_its_first_face),
        cmocka_unit_test(tga_comes_out_top_row_first),
        cmocka_unit_test(refusals_name_their_cause),
        cmocka_unit_test(cut_files_are_refused),
        cmocka_unit_test(altered_files_read_or_say_why_not),
        cmocka_unit_test(a_picture_with_too_many_pixels_is_refused_undecoded),
        cmocka_unit_test(a_header_that_claims_too_large_a_picture_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
