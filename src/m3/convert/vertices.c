/* Unpacks a region's vertices. */
#include "m3/convert/converter.h"

#include <inttypes.h>

typedef struct unpacker {
    converter *owner;
    const m3_vertex_layout *layout;
    float uv_scale, uv_offset;
    uint32_t bones[UINT8_MAX + 1]; /* by lookup byte; SCENE_NONE where it leads nowhere */
    uint16_t root_bone;
    bool met_bad_bone;
} unpacker;

/* NULL if the layout has no such part. */
static const uint8_t *find_part(const unpacker *self, const uint8_t *vertex, m3_vertex_part part) {
    return self->layout->parts[part].count ? vertex + self->layout->parts[part].offset : NULL;
}

static void unpack_floats(const unpacker *self, const uint8_t *from, size_t count, float *out) {
    memcpy(out, from, count * sizeof *out);
    for (size_t i = 0; i < count; i++) {
        out[i] = convert_number(self->owner, out[i]);
    }
}

static void unpack_direction(const unpacker *self, const uint8_t *packed, const uint8_t *floats,
                             float *out) {
    if (packed) {
        for (int i = 0; i < 3; i++) {
            out[i] = packed[i] * (2.0f / UINT8_MAX) - 1;
        }
    } else if (floats) {
        unpack_floats(self, floats, 3, out);
    }
}

static void unpack_uvs(const unpacker *self, const uint8_t *vertex, scene_vertex *out) {
    const uint8_t *floats = find_part(self, vertex, M3_VERTEX_FLOAT_UV);
    const uint8_t *packed = find_part(self, vertex, M3_VERTEX_UV);
    const uint32_t float_sets = self->layout->parts[M3_VERTEX_FLOAT_UV].count;
    for (uint32_t set = 0; set < self->owner->build.out->uv_set_count; set++) {
        if (floats && set < float_sets) {
            unpack_floats(self, floats + set * sizeof out->uv[0], 2, out->uv[set]);
        } else if (packed) {
            int16_t stored[2];
            memcpy(stored, packed + (set - float_sets) * sizeof stored, sizeof stored);
            for (int i = 0; i < 2; i++) {
                out->uv[set][i] =
                    convert_number(self->owner, stored[i] * self->uv_scale + self->uv_offset);
            }
        }
    }
}

/* A vertex with no weights follows the region's root bone. */
static void unpack_skin(unpacker *self, const uint8_t *weights, scene_vertex *out) {
    const int influences = weights ? 2 * self->layout->parts[M3_VERTEX_SKIN].count : 0;
    for (int i = 0; i < influences; i++) {
        const uint32_t bone = self->bones[weights[influences + i]];
        if (weights[i] > 0 && bone == SCENE_NONE) {
            self->met_bad_bone = true;
        } else if (weights[i] > 0) {
            out->bones[i] = (uint16_t)bone;
            out->weights[i] = weights[i];
        }
    }
    builder_balance_weights(out, self->root_bone);
}

static void unpack_vertex(unpacker *self, const uint8_t *vertex, scene_vertex *out) {
    const uint8_t *normal = find_part(self, vertex, M3_VERTEX_NORMAL);
    const uint8_t *color = find_part(self, vertex, M3_VERTEX_COLOR);
    *out = (scene_vertex){
        .normal = {0, 0, 1},
        .tangent = {1, 0, 0, normal && normal[3] <= INT8_MAX ? -1 : 1},
        .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX},
    };
    const uint8_t *position = find_part(self, vertex, M3_VERTEX_POSITION);
    if (position) {
        unpack_floats(self, position, 3, out->position);
    }
    unpack_direction(self, normal, find_part(self, vertex, M3_VERTEX_FLOAT_NORMAL), out->normal);
    unpack_direction(self, find_part(self, vertex, M3_VERTEX_TANGENT),
                     find_part(self, vertex, M3_VERTEX_FLOAT_TANGENT), out->tangent);
    if (color) {
        memcpy(out->color, (uint8_t[]){color[2], color[1], color[0], color[3]}, sizeof out->color);
    }
    unpack_uvs(self, vertex, out);
    unpack_skin(self, find_part(self, vertex, M3_VERTEX_SKIN), out);
}

void convert_vertices(converter *self, const m3_vertex_layout *layout, uint32_t region_index,
                      scene_vertex *out) {
    const m3_root *root = self->root;
    const m3_region *region = &root->divisions.items->regions.items[region_index];
    const uint32_t version = root->divisions.items->regions.version;
    const bool scales_uvs = version == 0 || version >= M3_REGION_SCALES_UVS;
    unpacker state = {
        .owner = self,
        .layout = layout,
        .uv_scale = (scales_uvs ? region->uv_scale : M3_USUAL_UV_SCALE) / -INT16_MIN,
        .uv_offset = scales_uvs ? region->uv_offset : 0,
        .root_bone = region->root_bone < root->bones.count ? region->root_bone : 0,
    };
    for (uint32_t i = 0; i < COUNT_OF(state.bones); i++) {
        const uint32_t at = region->first_lookup + i;
        const bool valid =
            at < root->bone_lookup.count && root->bone_lookup.items[at] < root->bones.count;
        state.bones[i] = valid ? root->bone_lookup.items[at] : SCENE_NONE;
    }
    for (size_t i = 0; i < region->vertex_count; i++) {
        unpack_vertex(&state, root->vertices.items + (region->first_vertex + i) * layout->size,
                      &out[i]);
    }
    if (state.met_bad_bone) {
        BAD_INDEX(self, "vertices of regions[%" PRIu32 "] name bones that do not exist",
                  region_index);
    }
}
