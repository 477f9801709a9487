/* Batches, and the regions that they draw. A composite material becomes a batch for each part. */
#include "m3/convert/converter.h"

#include <inttypes.h>

typedef struct placed_region {
    bool drawn;
    uint32_t first_index, index_count;
} placed_region;

typedef struct mesh {
    converter *owner;
    const m3_division *division;
    m3_vertex_layout layout;
    placed_region *regions;
    scene_batch *batches;
    bool marks_visible; /* whether the model's exporter knew M3_STANDARD_VISIBLE */
} mesh;

static const char *const kind_names[] = {
    [M3_MATERIAL_DISPLACEMENT] = "displacement",
    [M3_MATERIAL_COMPOSITE] = "nested composite",
    [M3_MATERIAL_TERRAIN] = "terrain",
    [M3_MATERIAL_VOLUME] = "volume",
    [M3_MATERIAL_HAIR] = "hair",
    [M3_MATERIAL_CREEP] = "creep",
    [M3_MATERIAL_VOLUME_NOISE] = "volume noise",
    [M3_MATERIAL_SPLAT] = "splat",
    [M3_MATERIAL_REFLECTION] = "reflection",
    [M3_MATERIAL_LENS_FLARE] = "lens flare",
    [M3_MATERIAL_BUFFER] = "buffer",
};

/* NULL unless the material is a composite one. */
static const m3_composite_material *find_composite(const m3_root *root, uint32_t material) {
    if (material >= root->materials.count) {
        return NULL;
    }
    const m3_material *entry = &root->materials.items[material];
    const bool found =
        entry->kind == M3_MATERIAL_COMPOSITE && entry->index < root->composite_materials.count;
    return found ? &root->composite_materials.items[entry->index] : NULL;
}

/* NULL, with a finding, unless the material is a standard one. */
static const m3_material *find_standard(converter *self, uint32_t batch, uint32_t material) {
    const m3_root *root = self->root;
    const m3_material *entry =
        material < root->materials.count ? &root->materials.items[material] : NULL;
    if (entry && entry->kind == M3_MATERIAL_STANDARD &&
        entry->index < root->standard_materials.count) {
        return entry;
    }
    if (entry && entry->kind < COUNT_OF(kind_names) && kind_names[entry->kind]) {
        NOT_SHOWN(self, "batches[%" PRIu32 "] is left out: %s materials are not implemented", batch,
                  kind_names[entry->kind]);
    } else {
        BAD_INDEX(self, "batches[%" PRIu32 "] needs materials[%" PRIu32 "], which leads nowhere",
                  batch, material);
    }
    return NULL;
}

static bool add_batch(mesh *self, uint32_t index, uint32_t material,
                      const m3_animated_float *opacity) {
    converter *owner = self->owner;
    const m3_material *standard = find_standard(owner, index, material);
    if (!standard ||
        (self->marks_visible &&
         !(owner->root->standard_materials.items[standard->index].flags & M3_STANDARD_VISIBLE))) {
        return true;
    }
    const m3_batch *from = &self->division->batches.items[index];
    const placed_region *region = &self->regions[from->region];
    scene_batch *out = &self->batches[owner->build.out->batch_count++];
    *out = (scene_batch){
        .first_index = region->first_index,
        .index_count = region->index_count,
        .material = convert_material(owner, standard->index),
        .visible.rest.x = 1,
        .opacity.rest.x = 1,
    };
    if (opacity) {
        bind_value(owner, &out->opacity, &opacity->link, M3_TRACK_FLOAT, AS_STORED);
    }
    if (from->visibility_bone >= (int32_t)owner->root->bones.count) {
        BAD_INDEX(owner, "batches[%" PRIu32 "].visibility_bone is %d, of %" PRIu32, index,
                  from->visibility_bone, owner->root->bones.count);
    } else if (from->visibility_bone >= 0) {
        const m3_bone *bone = &owner->root->bones.items[from->visibility_bone];
        bind_value(owner, &out->visible, &bone->visible.link, M3_TRACK_FLAG, AS_STORED);
    }
    return out->material != SCENE_NONE;
}

static bool add_batches(mesh *self, uint32_t index) {
    const m3_batch *batch = &self->division->batches.items[index];
    if (batch->region >= self->division->regions.count ||
        self->regions[batch->region].index_count == 0) {
        return true;
    }
    const m3_composite_material *composite = find_composite(self->owner->root, batch->material);
    if (!composite) {
        return add_batch(self, index, batch->material, NULL);
    }
    for (uint32_t i = 0; i < composite->parts.count; i++) {
        const m3_composite_part *part = &composite->parts.items[i];
        if (!add_batch(self, index, part->material, &part->opacity)) {
            return false;
        }
    }
    return true;
}

static bool is_shown(const m3_region *region) {
    return !(region->flags & M3_REGION_HIDDEN) || region->flags & M3_REGION_DRAPED;
}

/* Marks the regions that batches draw, and returns how many batches the scene can come to. */
static size_t survey_batches(mesh *self) {
    const m3_division *division = self->division;
    size_t count = 0;
    for (uint32_t i = 0; i < division->batches.count; i++) {
        const m3_batch *batch = &division->batches.items[i];
        if (batch->region >= division->regions.count) {
            BAD_INDEX(self->owner, "batches[%" PRIu32 "].region is %d, of %" PRIu32, i,
                      batch->region, division->regions.count);
        } else if (is_shown(&division->regions.items[batch->region])) {
            const m3_composite_material *composite =
                find_composite(self->owner->root, batch->material);
            count += composite ? composite->parts.count : 1;
            self->regions[batch->region].drawn = true;
        }
    }
    return count;
}

static bool region_fits(const mesh *self, uint32_t index) {
    const m3_region *region = &self->division->regions.items[index];
    const uint32_t vertices =
        self->layout.parts[M3_VERTEX_POSITION].count ? m3_vertex_count(self->owner->root) : 0;
    if ((uint64_t)region->first_vertex + region->vertex_count > vertices) {
        BAD_INDEX(self->owner, "regions[%" PRIu32 "] runs past the model's %" PRIu32 " vertices",
                  index, vertices);
        return false;
    }
    if ((uint64_t)region->first_index + region->index_count > self->division->indices.count) {
        BAD_INDEX(self->owner, "regions[%" PRIu32 "] runs past the model's %" PRIu32 " indices",
                  index, self->division->indices.count);
        return false;
    }
    return true;
}

/* Appends the region's sound triangles; its vertices come next in the scene. */
static void add_triangles(mesh *self, uint32_t index, uint32_t *indices) {
    scene *out = self->owner->build.out;
    const m3_region *region = &self->division->regions.items[index];
    const uint32_t first = out->index_count;
    for (size_t i = 0; i + 3 <= region->index_count; i += 3) {
        const uint16_t *corners = &self->division->indices.items[region->first_index + i];
        if (MAX_OF(corners[0], MAX_OF(corners[1], corners[2])) < region->vertex_count) {
            for (int corner = 0; corner < 3; corner++) {
                indices[out->index_count++] = out->vertex_count + corners[corner];
            }
        }
    }
    self->regions[index].first_index = first;
    self->regions[index].index_count = out->index_count - first;
    if (out->index_count - first != region->index_count) {
        BAD_INDEX(self->owner, "regions[%" PRIu32 "] has triangles that lack a vertex", index);
    }
}

/* Each region gets vertices of its own, since it decides what their bones and UVs mean. */
static bool add_regions(mesh *self) {
    const m3_division *division = self->division;
    size_t vertex_count = 0, index_count = 0;
    for (uint32_t i = 0; i < division->regions.count; i++) {
        self->regions[i].drawn = self->regions[i].drawn && region_fits(self, i);
        if (self->regions[i].drawn) {
            vertex_count += division->regions.items[i].vertex_count;
            index_count += division->regions.items[i].index_count;
        }
    }
    scene *out = self->owner->build.out;
    scene_vertex *vertices = builder_alloc_raw(&self->owner->build, vertex_count, sizeof *vertices);
    uint32_t *indices = builder_alloc_raw(&self->owner->build, index_count, sizeof *indices);
    if (!vertices || !indices) {
        return false;
    }
    for (uint32_t i = 0; i < division->regions.count; i++) {
        if (self->regions[i].drawn) {
            add_triangles(self, i, indices);
            convert_vertices(self->owner, &self->layout, i, vertices + out->vertex_count);
            out->vertex_count += division->regions.items[i].vertex_count;
        }
    }
    out->vertices = vertices;
    out->indices = indices;
    return true;
}

bool convert_mesh(converter *self) {
    const m3_root *root = self->root;
    if (root->divisions.count == 0) {
        return true;
    }
    mesh state = {self, root->divisions.items, m3_vertex_layout_of(root->vertex_flags)};
    state.regions = ARENA_NEW(&self->build.scratch, placed_region, state.division->regions.count);
    if (!state.regions) {
        return false;
    }
    for (uint32_t i = 0; i < root->standard_materials.count; i++) {
        state.marks_visible |= (root->standard_materials.items[i].flags & M3_STANDARD_VISIBLE) != 0;
    }
    const uint32_t uv_sets =
        state.layout.parts[M3_VERTEX_UV].count + state.layout.parts[M3_VERTEX_FLOAT_UV].count;
    self->build.out->uv_set_count = MIN_OF(uv_sets, SCENE_UV_SETS);
    self->build.out->batches = state.batches =
        builder_alloc_raw(&self->build, survey_batches(&state), sizeof(scene_batch));
    bool done = state.batches && add_regions(&state);
    for (uint32_t i = 0; done && i < state.division->batches.count; i++) {
        done = add_batches(&state, i);
    }
    return done;
}
