#include "m3/vertex.h"

/* In file order, which is not the order of the bits. */
static const struct {
    uint32_t flags; /* each one that is set adds `size` bytes */
    uint8_t size;
    m3_vertex_part part;
} pieces[] = {
    {0x00000001, 12, M3_VERTEX_POSITION},
    {0x00000060, 4, M3_VERTEX_SKIN},
    {0x00000080, 12, M3_VERTEX_FLOAT_NORMAL},
    {0x00800000, 4, M3_VERTEX_NORMAL},
    {0x00000100, 4, M3_VERTEX_UNKNOWN},
    {0x00000200, 4, M3_VERTEX_COLOR},
    {0x00001C00, 4, M3_VERTEX_UNKNOWN},
    {0x0001E000, 8, M3_VERTEX_FLOAT_UV},
    {0x401E0000, 4, M3_VERTEX_UV},
    {0x00200000, 12, M3_VERTEX_FLOAT_NORMAL},
    {0x00400000, 12, M3_VERTEX_FLOAT_TANGENT},
    {0x01000000, 4, M3_VERTEX_TANGENT},
    {0x02000000, 4, M3_VERTEX_UNKNOWN},
    {0x0C000000, 12, M3_VERTEX_UNKNOWN},
    {0x30000000, 4, M3_VERTEX_UNKNOWN},
};

m3_vertex_layout m3_vertex_layout_of(uint32_t flags) {
    m3_vertex_layout layout = {0};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        const int count = __builtin_popcount(flags & pieces[i].flags);
        if (count) {
            layout.parts[pieces[i].part].offset = (uint8_t)layout.size;
            layout.parts[pieces[i].part].count = (uint8_t)count;
            layout.size += count * pieces[i].size;
        }
    }
    return layout;
}

uint32_t m3_vertex_count(const m3_root *root) {
    const uint32_t size = m3_vertex_layout_of(root->vertex_flags).size;
    return size ? root->vertices.count / size : 0;
}
