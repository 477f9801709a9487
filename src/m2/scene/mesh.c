/* A skin's vertices, triangles and batches, and the choice of geosets. */
#include "m2/scene/stager.h"

#include <inttypes.h>

enum {
    GROUP_SIZE = 100, /* geoset 402 is the second choice in group 4 */
    GROUPS = UINT16_MAX / GROUP_SIZE + 1,
    BODY_TEXTURE = 1,
};

/* Lower is better. A character's first choice in a group is the bare one, and where that has no
 * mesh the group is clothing, to be left off; but it looks better with hair and ears. */
static int geoset_rank(uint16_t geoset, bool is_character) {
    static const uint32_t clothing =
        1U << 8 | 1U << 9 | 1U << 10 | 1U << 11 | 1U << 12 | 1U << 15 | 1U << 17 | 1U << 18;
    const int group = geoset / GROUP_SIZE, choice = geoset % GROUP_SIZE;
    if (is_character && choice == 1 && (group == 0 || group == 7)) {
        return GROUP_SIZE;
    }
    const bool is_worn = is_character && choice > 1 && group < 32 && clothing >> group & 1;
    return is_worn ? INT8_MAX : choice;
}

static void choose_usual_geosets(const m2_root *root, const m2_skin *skin, bool *shown) {
    bool is_character = false;
    for (uint32_t i = 0; i < root->textures.count; i++) {
        is_character |= root->textures.items[i].type == BODY_TEXTURE;
    }
    uint8_t best[GROUPS];
    memset(best, GROUP_SIZE, sizeof best);
    for (uint32_t i = 0; i < skin->submeshes.count; i++) {
        const uint16_t geoset = skin->submeshes.items[i].geoset;
        const int rank = geoset_rank(geoset, is_character);
        if (geoset && rank < best[geoset / GROUP_SIZE]) {
            best[geoset / GROUP_SIZE] = (uint8_t)rank;
        }
    }
    for (uint32_t i = 0; i < skin->submeshes.count; i++) {
        const uint16_t geoset = skin->submeshes.items[i].geoset;
        shown[i] = geoset == 0 || (!is_character && geoset < GROUP_SIZE) ||
                   geoset_rank(geoset, is_character) == best[geoset / GROUP_SIZE];
    }
}

static void choose_geosets(stager *self, const m2_skin *skin, bool *shown) {
    const m2_scene_options *options = self->options;
    if (options->geoset_count == 0) {
        choose_usual_geosets(self->root, skin, shown);
    }
    for (size_t wanted = 0; wanted < options->geoset_count; wanted++) {
        bool found = false;
        for (uint32_t i = 0; i < skin->submeshes.count; i++) {
            if (skin->submeshes.items[i].geoset == options->geosets[wanted]) {
                shown[i] = found = true;
            }
        }
        if (!found) {
            report(self->build.findings, THAW_SEVERITY_WARNING, "unknown-geoset",
                   IN_FILE(self->build.file), "the model has no geoset %d",
                   options->geosets[wanted]);
        }
    }
}

/* False if it names a bone that does not exist. */
static bool convert_vertex(scene_builder *build, const m2_vertex *from, scene_vertex *out) {
    *out = (scene_vertex){.tangent[3] = 1, .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    memcpy(out->position, BUILDER_POINT(build, from->position).raw, sizeof out->position);
    memcpy(out->normal, BUILDER_POINT(build, from->normal).raw, sizeof out->normal);
    for (size_t set = 0; set < COUNT_OF(from->uv); set++) {
        out->uv[set][0] = builder_number(build, from->uv[set].x);
        out->uv[set][1] = builder_number(build, from->uv[set].y);
    }
    bool sound = true;
    for (int i = 0; i < SCENE_INFLUENCES; i++) {
        if (from->weights[i] && from->bones[i] >= build->out->bone_count) {
            sound = false;
        } else if (from->weights[i]) {
            out->bones[i] = from->bones[i];
            out->weights[i] = from->weights[i];
        }
    }
    builder_balance_weights(out, 0);
    return sound;
}

static bool add_vertices(stager *self) {
    const m2_root *root = self->root;
    scene *out = self->build.out;
    scene_vertex *vertices =
        builder_alloc_raw(&self->build, root->vertices.count, sizeof *vertices);
    if (!vertices) {
        return false;
    }
    bool sound = true;
    for (uint32_t i = 0; i < root->vertices.count; i++) {
        sound &= convert_vertex(&self->build, &root->vertices.items[i], &vertices[i]);
    }
    if (!sound) {
        BUILDER_BAD_INDEX(&self->build, "vertices name bones that do not exist");
    }
    out->vertices = vertices;
    out->vertex_count = root->vertices.count;
    out->uv_set_count = COUNT_OF(root->vertices.items->uv);
    return true;
}

static uint32_t first_index(const m2_submesh *part) {
    return (uint32_t)part->index_start_high << 16 | part->index_start;
}

/* Appends the submesh's sound triangles. */
static scene_batch add_triangles(stager *self, const m2_skin *skin, uint32_t number,
                                 uint32_t *indices) {
    scene *out = self->build.out;
    const m2_submesh *part = &skin->submeshes.items[number];
    scene_batch placed = {.first_index = out->index_count};
    const uint64_t first = first_index(part), end = first + part->index_count;
    for (uint64_t at = first; at + 3 <= MIN_OF(end, skin->indices.count); at += 3) {
        bool sound = true;
        for (uint32_t corner = 0; sound && corner < 3; corner++) {
            const uint16_t index = skin->indices.items[at + corner];
            sound = index < skin->vertices.count && skin->vertices.items[index] < out->vertex_count;
            indices[out->index_count + corner] = sound ? skin->vertices.items[index] : 0;
        }
        out->index_count += sound ? 3 : 0;
    }
    placed.index_count = out->index_count - placed.first_index;
    if (placed.index_count / 3 < part->index_count / 3U) {
        BUILDER_BAD_INDEX(&self->build, "triangles of submeshes[%" PRIu32 "] lead to no vertex",
                          number);
    }
    return placed;
}

bool stager_add_mesh(stager *self, const m2_skin *skin) {
    scene_builder *build = &self->build;
    const uint32_t parts = skin->submeshes.count;
    bool *shown = ARENA_NEW(&build->scratch, bool, parts);
    scene_batch *placed = ARENA_NEW(&build->scratch, scene_batch, parts);
    if (!shown || !placed || !add_vertices(self)) {
        return false;
    }
    choose_geosets(self, skin, shown);
    size_t index_count = 0;
    for (uint32_t i = 0; i < parts; i++) {
        index_count += shown[i] ? skin->submeshes.items[i].index_count : 0;
    }
    uint32_t *indices = builder_alloc_raw(build, index_count, sizeof *indices);
    scene_batch *batches = BUILDER_NEW(build, scene_batch, skin->batches.count);
    if (!indices || !batches) {
        return false;
    }
    build->out->indices = indices;
    build->out->batches = batches;
    for (uint32_t i = 0; i < parts; i++) {
        if (shown[i]) {
            placed[i] = add_triangles(self, skin, i, indices);
        }
    }
    for (uint32_t i = 0; i < skin->batches.count; i++) {
        const m2_batch *from = &skin->batches.items[i];
        if (stager_check(self, from->submesh, parts, "batches", i, "submesh") &&
            placed[from->submesh].index_count) {
            scene_batch *batch = &batches[build->out->batch_count++];
            *batch = placed[from->submesh];
            if (!stager_dress_batch(self, from, i, batch)) {
                return false;
            }
        }
    }
    return true;
}
