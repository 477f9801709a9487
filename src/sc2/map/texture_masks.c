#include "sc2/map/texture_masks.h"

#include "base/limits.h"

static const layer_format format = {
    .member = TEXTURE_MASKS_MEMBER,
    .magic = "MASK",
    .version = 102,
    .header_size = 64,
    .size_offset = 12,
    .largest_side = LIMIT_MAP_SIDE * MASK_TEXELS_PER_CELL,
};

enum {
    BLOCK_TEXELS = MASK_BLOCK_SIDE * MASK_BLOCK_SIDE
};

static size_t blocks_along(uint32_t texels) {
    return (texels + MASK_BLOCK_SIDE - 1) / MASK_BLOCK_SIDE;
}

static size_t layer_bytes(const layer_header *header) {
    return blocks_along(header->width) * blocks_along(header->height) * BLOCK_TEXELS / 2;
}

/* A layer is square blocks, row by row; so is a block, at two texels to the byte. */
static size_t byte_in_layer(uint32_t width, uint32_t x, uint32_t y) {
    const size_t block = y / MASK_BLOCK_SIDE * blocks_along(width) + x / MASK_BLOCK_SIDE;
    return (block * BLOCK_TEXELS + y % MASK_BLOCK_SIDE * MASK_BLOCK_SIDE + x % MASK_BLOCK_SIDE) / 2;
}

static unsigned shift_in_byte(uint32_t x) {
    return x % 2 == 0 ? 4 : 0;
}

bool texture_masks_read(const loaded_file *file, texture_masks *out, thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    if (!layer_read_header(&in, &format, &out->header)) {
        return false;
    }
    const size_t size = layer_bytes(&out->header);
    if (size == 0) {
        return READER_FAIL(&in, format.size_offset, THAW_ERROR_FORMAT, "the masks have no texels");
    }
    const size_t layers_begun = (reader_left(&in) + size - 1) / size;
    out->layer_count = (uint32_t)MIN_OF(layers_begun, MASK_LAYERS);
    out->packed = read_view(&in, out->layer_count * size);
    return reader_ok(&in);
}

void texture_masks_texel(const texture_masks *masks, uint32_t x, uint32_t y,
                         uint8_t weights[MASK_LAYERS]) {
    memset(weights, 0, MASK_LAYERS);
    weights[0] = MASK_FULL_WEIGHT;
    const size_t stride = layer_bytes(&masks->header);
    const size_t at = byte_in_layer(masks->header.width, x, y);
    for (uint32_t layer = 0; layer < masks->layer_count; layer++) {
        weights[layer] = masks->packed[layer * stride + at] >> shift_in_byte(x) & 0xF;
    }
}

void texture_masks_row(const texture_masks *masks, uint32_t y, uint8_t *weights) {
    const uint32_t width = masks->header.width;
    const size_t stride = layer_bytes(&masks->header);
    const uint64_t nibbles = 0x0F0F0F0F0F0F0F0F;
    const uint64_t unpainted = masks->layer_count == 0 ? 0xFF : 0;
    for (uint32_t x = 0; x < width; x += 2) {
        /* One byte from each layer holds all the weights of two texels. */
        const size_t at = byte_in_layer(width, x, y);
        uint64_t both = unpainted;
        for (uint32_t layer = 0; layer < masks->layer_count; layer++) {
            both |= (uint64_t)masks->packed[layer * stride + at] << (8 * layer);
        }
        const uint64_t first = both >> 4 & nibbles;
        const uint64_t second = both & nibbles;
        memcpy(weights + x * MASK_LAYERS, &first, MASK_LAYERS);
        if (x + 1 < width) {
            memcpy(weights + (x + 1) * MASK_LAYERS, &second, MASK_LAYERS);
        }
    }
}

void texture_masks_write(writer *out, uint32_t width, uint32_t height, const uint8_t *weights) {
    const layer_header header = {.width = width, .height = height};
    const size_t stride = layer_bytes(&header);
    layer_write_header(out, &format, &header);
    const size_t start = out->size;
    write_fill(out, 0, MASK_LAYERS * stride);
    for (uint32_t y = 0; y < height && !out->failed; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint8_t *packed = out->data + start + byte_in_layer(width, x, y);
            for (size_t layer = 0; layer < MASK_LAYERS; layer++) {
                packed[layer * stride] |= (uint8_t)((*weights++ & 0xF) << shift_in_byte(x));
            }
        }
    }
}

json_t *texture_masks_to_json(const texture_masks *masks) {
    const size_t stride = layer_bytes(&masks->header);
    const double full = (double)layer_samples(&masks->header) * MASK_FULL_WEIGHT;
    float coverage[MASK_LAYERS];
    for (uint32_t layer = 0; layer < masks->layer_count; layer++) {
        const uint8_t *packed = masks->packed + layer * stride;
        uint32_t sum = 0;
        for (size_t i = 0; i < stride; i++) {
            sum += (packed[i] >> 4) + (packed[i] & 0xF);
        }
        coverage[layer] = (float)(sum / full);
    }
    json_t *json = layer_to_json(&format, &masks->header);
    json_object_set_new(json, "coverage", json_floats(coverage, masks->layer_count));
    return json;
}
