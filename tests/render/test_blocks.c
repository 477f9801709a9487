/* The graphics driver has a decoder of its own for every block format: a second opinion. */
#include <epoxy/gl.h>
#include <stdlib.h>

#include "image/blocks.h"
#include "render/stage.h"

enum {
    SIDE = 512 /* enough blocks to meet each partition of each BC7 mode many times */
};

static void compare_with_driver(stage *set, image_format format, GLenum gl_format, int tolerance) {
    const size_t count = blocks_across(SIDE) * blocks_across(SIDE),
                 size = count * block_size(format);
    uint8_t *blocks = ARENA_NEW(test_memory(), uint8_t, size);
    uint64_t seed = format;
    for (size_t i = 0; i < size; i++) {
        blocks[i] = (uint8_t)test_random(&seed);
    }
    for (size_t i = 0; format == IMAGE_BC7 && i < count; i++) { /* the lowest set bit is the mode */
        blocks[16 * i] = (uint8_t)((blocks[16 * i] | 1) << i % 8);
    }
    image ours;
    const image_levels stored = {format, SIDE, SIDE, 1, {{blocks, size}}};
    assert_ok(image_decode_level(&stored, 0, test_memory(), &ours, &set->error), &set->error);

    const size_t decoded_size = sizeof(rgba) * SIDE * SIDE;
    uint8_t *theirs = ARENA_NEW(test_memory(), uint8_t, decoded_size);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, gl_format, SIDE, SIDE, 0, (GLsizei)size, blocks);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, theirs);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    int worst = 0;
    for (size_t i = 0; i < decoded_size; i++) {
        worst = MAX_OF(worst, abs(((uint8_t *)ours.pixels)[i] - theirs[i]));
    }
    assert_in_range(worst, 0, tolerance);
}

/* Only BC7 prescribes its rounding, and a driver may approximate the others' thirds and sevenths.
 */
static void random_blocks_decode_as_the_driver_does(void **state) {
    compare_with_driver(*state, IMAGE_BC1, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 1);
    compare_with_driver(*state, IMAGE_BC2, GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, 1);
    compare_with_driver(*state, IMAGE_BC3, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 2);
    compare_with_driver(*state, IMAGE_BC4, GL_COMPRESSED_RED_RGTC1, 2);
    compare_with_driver(*state, IMAGE_BC5, GL_COMPRESSED_RG_RGTC2, 2);
    compare_with_driver(*state, IMAGE_BC7, GL_COMPRESSED_RGBA_BPTC_UNORM, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(random_blocks_decode_as_the_driver_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
