/* How a model's vertex flags lay out the bytes of a vertex. */
#ifndef M3_VERTEX_H
#define M3_VERTEX_H

#include "m3/records/root.h"

typedef enum m3_vertex_part {
    M3_VERTEX_POSITION, /* three floats */
    M3_VERTEX_SKIN,     /* a weight byte for each influence, then a bone lookup byte for each */
    M3_VERTEX_NORMAL,   /* as in m3_plain_vertex */
    M3_VERTEX_FLOAT_NORMAL,
    M3_VERTEX_TANGENT,
    M3_VERTEX_FLOAT_TANGENT,
    M3_VERTEX_COLOR,    /* BGRA */
    M3_VERTEX_UV,       /* sets of two int16_t, which the region scales */
    M3_VERTEX_FLOAT_UV, /* sets of two floats */
    M3_VERTEX_UNKNOWN,
    M3_VERTEX_PARTS
} m3_vertex_part;

typedef struct m3_vertex_layout {
    uint32_t size;
    struct {
        uint8_t offset;
        uint8_t count; /* how many flags ask for it; each of the skin's brings two influences */
    } parts[M3_VERTEX_PARTS];
} m3_vertex_layout;

m3_vertex_layout m3_vertex_layout_of(uint32_t flags);
uint32_t m3_vertex_count(const m3_root *root);

/* The commonest layout, for writing. */
enum {
    M3_PLAIN_VERTEX_FLAGS = 0x182007D
};

typedef struct m3_plain_vertex {
    float position[3];
    uint8_t weights[4]; /* out of 255 */
    uint8_t lookups[4]; /* into the region's part of the bone lookup */
    uint8_t normal[3];  /* (component + 1) * 127.5 */
    uint8_t handedness; /* 0 or 255 */
    int16_t uv[2];
    uint8_t tangent[3];
    uint8_t spare;
} m3_plain_vertex;

#endif
