/* A model's faults. A rule belongs to one field of one kind of record, wherever that is met. */
#include "m3/walk.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/findings.h"
#include "base/limits.h"
#include "base/table.h"

typedef struct checker {
    const m3_model *model;
    const m3_root *root;
    const vfs *files;
    thaw_findings *findings;
    arena scratch;
    text_table textures;
    uint64_t indices_seen, vertices_seen;
} checker;

PRINTF_LIKE(5, 6)
static void flag(checker *self, thaw_severity severity, const char *code, const m3_trail *at,
                 const char *format, ...) {
    char fault[LIMIT_PATH_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    report(self->findings, severity, code,
           AT_OFFSET(self->model->file, m3_trail_offset(self->model, at)), "%s %s",
           m3_trail_name(at).text, fault);
}
#define BAD_INDEX(self, ...) flag(self, THAW_SEVERITY_ERROR, "bad-index", __VA_ARGS__)
#define WARN(self, code, ...) flag(self, THAW_SEVERITY_WARNING, code, __VA_ARGS__)

/* A list that could not be read has its own finding, and any index may lead into it. */
#define SIZE(list) ((list).kept ? UINT32_MAX : (list).count)

static int64_t read_number(field_type type, const void *number) {
    switch (type) {
    case FIELD_U16:
        return *(const uint16_t *)number;
    case FIELD_I16:
        return *(const int16_t *)number;
    case FIELD_I32:
        return *(const int32_t *)number;
    default:
        return *(const uint32_t *)number;
    }
}

static bool check_index(checker *self, const m3_trail *at, int64_t index, uint32_t size,
                        const char *what) {
    const bool fits = index >= 0 && index < size;
    if (!fits) {
        BAD_INDEX(self, at, "is %" PRId64 ", but there are %" PRIu32 " %s", index, size, what);
    }
    return fits;
}

/* The field is one index or a list of them. Of a list, only the first bad one is named. */
static void check_indices(checker *self, const m3_trail *at, uint32_t size, const char *what) {
    if (at->source->type != FIELD_REFERENCE) {
        check_index(self, at, read_number(at->source->type, m3_member(at)), size, what);
        return;
    }
    const record_type *type = at->source->record;
    const record_list list = m3_member_list(at);
    bool fits = true;
    for (uint32_t i = 0; fits && i < list.count; i++) {
        const m3_trail item = m3_item(at, i);
        const int64_t index = read_number(type->fields->type, list_item(&list, type, i));
        fits = check_index(self, &item, index, size, what);
    }
}

static void check_count(checker *self, const m3_trail *at, uint32_t wanted, const char *what) {
    const record_list list = m3_member_list(at);
    if (wanted != UINT32_MAX && SIZE(list) < wanted) {
        BAD_INDEX(self, at, "has %" PRIu32 " items for %" PRIu32 " %s", list.count, wanted, what);
    }
}

/* Skeleton and animation. */

static void check_parent(checker *self, const m3_trail *at) {
    const m3_bone *bone = at->record;
    if (bone->parent < -1 || bone->parent >= (int64_t)at->outer->index) {
        BAD_INDEX(self, at, "is %d, which is not an earlier bone", bone->parent);
    }
}

static void check_inverse_bind(checker *self, const m3_trail *at) {
    check_count(self, at, self->root->vertices.count ? self->root->bones.count : 0, "bones");
}

static void check_clip_groups(checker *self, const m3_trail *at) {
    check_count(self, at, self->root->sequences.count, "sequences");
}

static void check_sequence_end(checker *self, const m3_trail *at) {
    const m3_sequence *sequence = at->record;
    if (sequence->end_ms < sequence->start_ms) {
        WARN(self, "bad-time", at, "is %" PRIu32 ", before its start at %" PRIu32, sequence->end_ms,
             sequence->start_ms);
    }
}

static void check_id_set(checker *self, const m3_trail *at) {
    if (self->root->id_sets.count) { /* clips play without any */
        check_indices(self, at, self->root->id_sets.count, "id_sets");
    }
}

static void check_locators(checker *self, const m3_trail *at) {
    const m3_clip *clip = at->record;
    check_count(self, at, clip->ids.count, "ids");
    for (uint32_t i = 0; i < clip->locators.count; i++) {
        const uint32_t kind = clip->locators.items[i] >> 16;
        const uint32_t track = clip->locators.items[i] & UINT16_MAX;
        if (kind >= M3_TRACK_KINDS || track >= SIZE(clip->tracks[kind])) {
            const m3_trail item = m3_item(at, i);
            BAD_INDEX(self, &item, "names track %" PRIu32 " of kind %" PRIu32 ", which is absent",
                      track, kind);
        }
    }
}

static void check_keys(checker *self, const m3_trail *at) {
    const m3_track *track = at->record;
    if (!track->times.kept && !track->values.kept && track->times.count != track->values.count) {
        WARN(self, "bad-time", at, "has %" PRIu32 " items for %" PRIu32 " values",
             track->times.count, track->values.count);
    }
    for (uint32_t i = 1; i < track->times.count; i++) {
        if (track->times.items[i] < track->times.items[i - 1]) {
            const m3_trail item = m3_item(at, i);
            WARN(self, "bad-time", &item, "is %" PRId32 ", before the key at %" PRId32,
                 track->times.items[i], track->times.items[i - 1]);
            return;
        }
    }
}

/* Geometry. */

static bool check_range(checker *self, const m3_trail *at, uint32_t first, uint32_t count,
                        uint32_t size, const char *what) {
    const bool fits = count == 0 || (uint64_t)first + count <= size;
    if (!fits) {
        BAD_INDEX(self, at, "is %" PRIu32 " from %" PRIu32 ", but there are %" PRIu32 " %s", count,
                  first, size, what);
    }
    return fits;
}

static bool may_look(checker *self, const m3_trail *at, uint64_t *seen, uint32_t count,
                     uint32_t size) {
    *seen += count;
    if (*seen > (uint64_t)size * LIMIT_REGION_OVERLAP) {
        WARN(self, "not-checked", at, "is not checked: too many regions overlap");
        return false;
    }
    return true;
}

static void check_vertex_buffer(checker *self, const m3_trail *at) {
    const m3_vertex_layout layout = m3_vertex_layout_of(self->root->vertex_flags);
    const m3_u8_list *buffer = &self->root->vertices;
    if (buffer->count && (!layout.parts[M3_VERTEX_POSITION].count || buffer->count % layout.size)) {
        flag(self, THAW_SEVERITY_ERROR, "bad-vertices", at,
             "has %" PRIu32 " bytes, which do not fit the vertex flags 0x%" PRIx32, buffer->count,
             self->root->vertex_flags);
        return;
    }
    for (size_t start = 0; start < buffer->count; start += layout.size) {
        m3_vec3 position;
        memcpy(&position, buffer->items + start, sizeof position);
        if (!isfinite(position.x) || !isfinite(position.y) || !isfinite(position.z)) {
            WARN(self, "bad-number", at, "has a position that is not finite, in vertex %zu",
                 start / layout.size);
            return;
        }
    }
}

static void check_skin(checker *self, const m3_trail *at, const m3_region *region) {
    const m3_vertex_layout layout = m3_vertex_layout_of(self->root->vertex_flags);
    const uint32_t influences = 2 * layout.parts[M3_VERTEX_SKIN].count;
    uint32_t weightless = 0;
    for (size_t i = 0; influences && i < region->vertex_count; i++) {
        const size_t vertex = region->first_vertex + i;
        const uint8_t *weights =
            self->root->vertices.items + vertex * layout.size + layout.parts[M3_VERTEX_SKIN].offset;
        uint32_t total = 0;
        for (uint32_t slot = 0; slot < influences; slot++) {
            const uint32_t lookup = weights[influences + slot];
            if (weights[slot] && lookup >= region->lookup_count) {
                BAD_INDEX(self, at, "has %d bone lookups, but vertices[%zu] uses number %" PRIu32,
                          region->lookup_count, vertex, lookup);
                return;
            }
            total += weights[slot];
        }
        weightless += total == 0;
    }
    if (weightless) {
        WARN(self, "no-weights", at, "has %" PRIu32 " vertices with no bone weight", weightless);
    }
}

static void check_region_vertices(checker *self, const m3_trail *at) {
    const m3_region *region = at->record;
    const uint32_t size = m3_vertex_count(self->root);
    if (!self->root->vertices.kept &&
        check_range(self, at, region->first_vertex, region->vertex_count, size, "vertices") &&
        may_look(self, at->outer, &self->vertices_seen, region->vertex_count, size)) {
        check_skin(self, at->outer, region);
    }
}

static void check_region_indices(checker *self, const m3_trail *at) {
    const m3_region *region = at->record;
    const m3_u16_list *indices = &((const m3_division *)at->outer->record)->indices;
    self->indices_seen = at->outer->index ? self->indices_seen : 0;
    if (indices->kept ||
        !check_range(self, at, region->first_index, region->index_count, indices->count,
                     "indices") ||
        !may_look(self, at->outer, &self->indices_seen, region->index_count, indices->count)) {
        return;
    }
    if (region->index_count % 3) {
        BAD_INDEX(self, at, "is %" PRIu32 ", which is not whole triangles", region->index_count);
    }
    m3_trail corner = *at->outer;
    corner.source = corner.owner->fields; /* a division's first field is its indices */
    bool fits = true;
    for (uint32_t i = 0; fits && i < region->index_count; i++) {
        corner.index = region->first_index + i;
        fits = check_index(self, &corner, indices->items[corner.index], region->vertex_count,
                           "vertices in its region");
    }
}

static void check_region_lookups(checker *self, const m3_trail *at) {
    const m3_region *region = at->record;
    check_range(self, at, region->first_lookup, region->lookup_count, SIZE(self->root->bone_lookup),
                "bone lookups");
}

static void check_batch_region(checker *self, const m3_trail *at) {
    check_indices(self, at, SIZE(((const m3_division *)at->outer->record)->regions), "regions");
}

static void check_emitting_regions(checker *self, const m3_trail *at) {
    const m3_root *root = self->root;
    const uint32_t regions =
        root->divisions.count ? SIZE(root->divisions.items->regions) : SIZE(root->divisions);
    check_indices(self, at, regions, "regions");
}

static void check_shape_indices(checker *self, const m3_trail *at) {
    check_indices(self, at, SIZE(((const m3_hit_shape *)at->record)->vertices), "vertices");
}

/* Materials. */

static void check_material(checker *self, const m3_trail *at) {
    const m3_root *root = self->root;
    const uint32_t sizes[] = {
        [M3_MATERIAL_STANDARD] = SIZE(root->standard_materials),
        [M3_MATERIAL_DISPLACEMENT] = SIZE(root->displacement_materials),
        [M3_MATERIAL_COMPOSITE] = SIZE(root->composite_materials),
        [M3_MATERIAL_TERRAIN] = SIZE(root->terrain_materials),
        [M3_MATERIAL_VOLUME] = SIZE(root->volume_materials),
        [M3_MATERIAL_HAIR] = SIZE(root->hair_materials),
        [M3_MATERIAL_CREEP] = SIZE(root->creep_materials),
        [M3_MATERIAL_VOLUME_NOISE] = SIZE(root->volume_noise_materials),
        [M3_MATERIAL_SPLAT] = SIZE(root->splat_materials),
        [M3_MATERIAL_REFLECTION] = SIZE(root->reflection_materials),
        [M3_MATERIAL_LENS_FLARE] = SIZE(root->lens_flare_materials),
        [M3_MATERIAL_BUFFER] = SIZE(root->buffer_materials),
    };
    const m3_material *material = at->record;
    if (material->kind < M3_MATERIAL_STANDARD || material->kind >= COUNT_OF(sizes)) {
        BAD_INDEX(self, at->outer, "is of kind %" PRIu32 ", which does not exist", material->kind);
    } else {
        check_indices(self, at, sizes[material->kind], "materials of its kind");
    }
}

static void check_composite_part(checker *self, const m3_trail *at) {
    const uint32_t index = ((const m3_composite_part *)at->record)->material;
    const m3_material *part =
        index < self->root->materials.count ? &self->root->materials.items[index] : NULL;
    if (part && part->kind == M3_MATERIAL_COMPOSITE && part->index == at->outer->outer->index) {
        BAD_INDEX(self, at, "is %" PRIu32 ", which is the composite itself", index);
    }
    check_indices(self, at, SIZE(self->root->materials), "materials");
}

static void check_texture(checker *self, const m3_trail *at, const char *path) {
    const uint32_t known = self->textures.entries.count;
    if (table_add(&self->textures, &self->scratch, span_of(path)) == known &&
        !vfs_has(self->files, path)) {
        WARN(self, "missing-texture", at, "names \"%s\", which was not found", path);
    }
}

/* Any field. */

static bool all_finite(const float *numbers, size_t count) {
    size_t finite = 0;
    while (finite < count && isfinite(numbers[finite])) {
        finite++;
    }
    return finite == count;
}

static void check_numbers(checker *self, const m3_trail *at) {
    const field *source = at->source;
    const record_list list = m3_member_list(at);
    const bool lists_floats =
        list.count && record_is_bare(source->record) && source->record->fields->type == FIELD_F32;
    const bool sound =
        lists_floats
            ? all_finite(list.items, list.count * (source->record->size / sizeof(float)))
            : source->type != FIELD_F32 || all_finite(m3_member(at), source->size / sizeof(float));
    /* A cell's size is one over the flipbook's, so it is infinite in most systems that have none.
     */
    const bool is_cell_size = at->owner == &m3_particles_type.record &&
                              source->offset == offsetof(m3_particles, flipbook_cell_size);
    if (!sound && !is_cell_size) {
        WARN(self, "bad-number", at, "holds a number that is not finite");
    }
}

typedef struct rule {
    const m3_type *owner;
    size_t member;
    void (*check)(checker *self, const m3_trail *at);
    /* Without `check`, the field indexes this list of the root. */
    const char *target_name;
    size_t target;
    bool optional; /* -1 means none */
} rule;

#define RULE(owner, member, ...)                                                                   \
    { &m3_##owner##_type, offsetof(m3_##owner, member), __VA_ARGS__ }
#define INDEXES(list) NULL, #list, offsetof(m3_root, list)

static const rule rules[] = {
    RULE(root, clip_groups, check_clip_groups),
    RULE(root, vertices, check_vertex_buffer),
    RULE(root, bone_lookup, INDEXES(bones)),
    RULE(root, collision_indices, INDEXES(collision_vertices)),
    RULE(root, inverse_bind, check_inverse_bind),

    RULE(bone, parent, check_parent),
    RULE(sequence, end_ms, check_sequence_end),
    RULE(clip_group, clips, INDEXES(clips)),
    RULE(clip, id_set, check_id_set),
    RULE(clip, locators, check_locators),
    RULE(event, bone, INDEXES(bones), .optional = true),

    RULE(region, vertex_count, check_region_vertices),
    RULE(region, index_count, check_region_indices),
    RULE(region, lookup_count, check_region_lookups),
    RULE(region, root_bone, INDEXES(bones)),
    RULE(batch, region, check_batch_region),
    RULE(batch, material, INDEXES(materials)),
    RULE(batch, visibility_bone, INDEXES(bones), .optional = true),
    RULE(material, index, check_material),
    RULE(composite_part, material, check_composite_part),

    RULE(attachment, bone, INDEXES(bones)),
    RULE(attachment_volume, bone, INDEXES(bones)),
    RULE(hit_shape, bone, INDEXES(bones), .optional = true),
    RULE(hit_shape, indices, check_shape_indices),
    RULE(billboard, bone, INDEXES(bones)),
    RULE(light, bone, INDEXES(bones)),
    RULE(shadow_box, bone, INDEXES(bones)),
    RULE(camera, bone, INDEXES(bones)),
    RULE(view_volume, bone, INDEXES(bones)),
    RULE(turret_part, bone, INDEXES(bones)),
    RULE(turret, parts, INDEXES(turret_parts)),

    RULE(particles, bone, INDEXES(bones)),
    RULE(particles, material, INDEXES(materials)),
    RULE(particles, shape_regions, check_emitting_regions),
    RULE(particles, impact_particles, INDEXES(particles), .optional = true),
    RULE(particles, trail_particles, INDEXES(particles), .optional = true),
    RULE(particles, impact_projection, INDEXES(projections), .optional = true),
    RULE(particles, copies, INDEXES(particle_copies)),
    RULE(particle_copy, bone, INDEXES(bones)),
    RULE(ribbon, bone, INDEXES(bones)),
    RULE(ribbon, material, INDEXES(materials)),
    RULE(ribbon_point, bone, INDEXES(bones)),
    RULE(projection, bone, INDEXES(bones)),
    RULE(projection, material, INDEXES(materials)),
    RULE(force, bone, INDEXES(bones)),
    RULE(warp, bone, INDEXES(bones)),
};

static void apply(checker *self, const rule *each, const m3_trail *at) {
    if (each->check) {
        each->check(self, at);
    } else if (!each->optional || read_number(at->source->type, m3_member(at)) != -1) {
        record_list target;
        memcpy(&target, (const uint8_t *)self->root + each->target, sizeof target);
        check_indices(self, at, SIZE(target), each->target_name);
    }
}

static void check_field(void *context, const m3_trail *at) {
    checker *self = context;
    for (const rule *each = rules; each < rules + COUNT_OF(rules); each++) {
        if (at->owner == &each->owner->record && at->source->offset == each->member) {
            apply(self, each, at);
        }
    }
    /* Each kind of track has a type of its own, and only they are a clip's lists of records. */
    if (at->outer && at->outer->owner == &m3_clip_type.record &&
        at->source->offset == offsetof(m3_track, times)) {
        check_keys(self, at);
    }
    const char *texture = m3_texture_at(at);
    if (texture[0]) {
        check_texture(self, at, texture);
    }
    check_numbers(self, at);
}

bool m3_check(const m3_model *model, const vfs *files, thaw_findings *findings, thaw_error *error) {
    checker self = {model, &model->root, files, findings, .textures.loose = true};
    m3_walk(model, check_field, &self);
    const bool had_memory = !self.scratch.failed;
    arena_free(&self.scratch);
    return had_memory || fail_memory(error);
}
