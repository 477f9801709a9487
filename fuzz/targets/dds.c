/* A DDS texture, through to its pixels. */
#include "image/dds.h"
#include "pictures.h"
#include "target.h"

enum {
    SIDE = 8,
    CUBE_WITH_ALL_FACES = 0xFE00,
    DXGI_BC7 = 98,
};

static void set_word(writer *file, enum dds_word word, uint32_t value) {
    writer_patch(file, sizeof value * (1 + word), &value, sizeof value);
}

static writer written(image_format format) {
    image picture;
    writer file = {0};
    assert_true(image_new(&picture, SIDE, SIDE, test_memory(), NULL));
    for (int i = 0; i < SIDE * SIDE; i++) {
        picture.pixels[i] = (rgba){(uint8_t)i, (uint8_t)(i * 4), (uint8_t)(i * 37), (uint8_t)~i};
    }
    assert_true(image_write_dds(&picture, format, &file, NULL));
    return file;
}

static void seed(const char *folder) {
    writer file = written(IMAGE_RGBA8);
    put_written_seed(folder, &file);

    file = written(IMAGE_BC1);
    set_word(&file, DDS_MORE_CAPS, CUBE_WITH_ALL_FACES);
    write_fill(&file, 0x5A, 2 * file.size);
    put_written_seed(folder, &file);

    file = written(IMAGE_BC3);
    put_seed(folder, writer_bytes(&file));
    const uint32_t extension[] = {DXGI_BC7, 3, 0, 1, 0};
    set_word(&file, DDS_FOUR_CC, FOUR_CC('D', 'X', '1', '0'));
    writer_patch(&file, sizeof(uint32_t) * (1 + DDS_WORD_COUNT), extension, sizeof extension);
    write_fill(&file, 0x42, sizeof extension);
    put_written_seed(folder, &file);
}

const fuzz_target dds_target = {read_picture, seed};
