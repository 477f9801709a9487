#include "pictures.h"

#include <string.h>

#include "image/blp.h"
#include "image/dds.h"

static bool starts_with(bytes input, const char *magic) {
    return input.size >= strlen(magic) && memcmp(input.data, magic, strlen(magic)) == 0;
}

void read_picture(bytes input) {
    arena memory = {0};
    image_levels faces[IMAGE_CUBE_FACES];
    image picture;
    if ((starts_with(input, DDS_MAGIC) || starts_with(input, BLP_MAGIC)) &&
        image_read_levels("picture", input, &memory, faces, NULL)) {
        for (uint32_t level = 0; level < faces[0].count; level++) {
            image_decode_level(faces, level, &memory, &picture, NULL);
        }
        if (image_read_cube("picture", input, &memory, faces, NULL)) {
            image_decode_level(&faces[IMAGE_CUBE_FACES - 1], 0, &memory, &picture, NULL);
        }
    }
    arena_free(&memory);
}
