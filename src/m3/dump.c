/* A whole model as JSON. */
#include "m3/walk.h"

#include "m3/container.h"

static json_t *bytes_json(const uint8_t *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        array = json_add(array, json_integer(values[i]));
    }
    return array;
}

static json_t *stored_floats_json(const uint8_t *stored, size_t count) {
    float values[3];
    memcpy(values, stored, count * sizeof *values);
    return json_floats(values, count);
}

static json_t *direction_json(const uint8_t *packed) {
    float direction[3];
    for (int i = 0; i < 3; i++) {
        direction[i] = (float)(2 * packed[i] - UINT8_MAX) / UINT8_MAX;
    }
    return json_floats(direction, 3);
}

typedef struct vertex_view {
    const m3_root *root;
    m3_vertex_layout layout;
    const uint8_t *stored;
    const m3_region *region; /* NULL for a vertex in none */
    bool region_scales_uvs;
} vertex_view;

/* NULL if the layout has no such part. */
static const uint8_t *part_of(const vertex_view *vertex, m3_vertex_part part) {
    return vertex->layout.parts[part].count ? vertex->stored + vertex->layout.parts[part].offset
                                            : NULL;
}

static json_t *uvs_json(const vertex_view *vertex) {
    json_t *sets = json_array();
    for (size_t i = 0; i < vertex->layout.parts[M3_VERTEX_FLOAT_UV].count; i++) {
        const uint8_t *stored = part_of(vertex, M3_VERTEX_FLOAT_UV) + i * sizeof(m3_vec2);
        sets = json_add(sets, stored_floats_json(stored, 2));
    }
    const bool scaled = vertex->region && vertex->region_scales_uvs;
    const float scale = (scaled ? vertex->region->uv_scale : M3_USUAL_UV_SCALE) / -INT16_MIN;
    const float offset = scaled ? vertex->region->uv_offset : 0;
    const uint8_t *packed = part_of(vertex, M3_VERTEX_UV);
    for (size_t i = 0; packed && i < vertex->layout.parts[M3_VERTEX_UV].count; i++) {
        int16_t stored[2];
        memcpy(stored, packed + i * sizeof stored, sizeof stored);
        const float uv[] = {stored[0] * scale + offset, stored[1] * scale + offset};
        sets = json_add(sets, json_floats(uv, 2));
    }
    return sets;
}

static json_t *put_skin(json_t *out, const vertex_view *vertex, const uint8_t *weights) {
    const size_t influences = (size_t)2 * vertex->layout.parts[M3_VERTEX_SKIN].count;
    const m3_u16_list *lookup = &vertex->root->bone_lookup;
    json_t *bones = json_array();
    for (size_t i = 0; i < influences; i++) {
        const uint32_t at =
            vertex->region ? vertex->region->first_lookup + weights[influences + i] : lookup->count;
        bones = json_add(bones, at < lookup->count ? json_integer(lookup->items[at]) : json_null());
    }
    out = json_put(out, "weights", bytes_json(weights, influences));
    out = json_put(out, "lookups", bytes_json(weights + influences, influences));
    return json_put(out, "bones", bones);
}

static json_t *vertex_json(const vertex_view *vertex) {
    json_t *out = json_object();
    const uint8_t *part;
    if ((part = part_of(vertex, M3_VERTEX_POSITION))) {
        out = json_put(out, "position", stored_floats_json(part, 3));
    }
    if ((part = part_of(vertex, M3_VERTEX_SKIN))) {
        out = put_skin(out, vertex, part);
    }
    if ((part = part_of(vertex, M3_VERTEX_NORMAL))) {
        out = json_put(out, "normal", direction_json(part));
        out = json_put(out, "handedness", json_integer(part[3]));
    }
    if ((part = part_of(vertex, M3_VERTEX_FLOAT_NORMAL))) {
        out = json_put(out, "float_normal", stored_floats_json(part, 3));
    }
    if ((part = part_of(vertex, M3_VERTEX_TANGENT))) {
        out = json_put(out, "tangent", direction_json(part));
    }
    if ((part = part_of(vertex, M3_VERTEX_FLOAT_TANGENT))) {
        out = json_put(out, "float_tangent", stored_floats_json(part, 3));
    }
    if ((part = part_of(vertex, M3_VERTEX_COLOR))) {
        out = json_put(out, "color", bytes_json(part, sizeof(m3_color)));
    }
    if (part_of(vertex, M3_VERTEX_UNKNOWN)) {
        out = json_put(out, "bytes", json_hex((bytes){vertex->stored, vertex->layout.size}));
    }
    return json_put(out, "uv", uvs_json(vertex));
}

static json_t *vertices_json(const m3_root *root) {
    const m3_division *division = root->divisions.count ? root->divisions.items : &(m3_division){0};
    const uint32_t count = m3_vertex_count(root);
    arena scratch = {0};
    /* Each vertex belongs to the region that starts last before it, if that reaches so far. */
    const m3_region **starting = ARENA_NEW(&scratch, const m3_region *, count);
    for (uint32_t i = 0; starting && i < division->regions.count; i++) {
        const m3_region *region = &division->regions.items[i];
        if (region->first_vertex < count && region->vertex_count > 0) {
            starting[region->first_vertex] = region;
        }
    }
    vertex_view vertex = {root, m3_vertex_layout_of(root->vertex_flags),
                          .region_scales_uvs = division->regions.version >= M3_REGION_SCALES_UVS};
    json_t *vertices = starting ? json_array() : NULL;
    for (uint32_t i = 0; vertices && i < count; i++) {
        const m3_region *region = starting[i] ? starting[i] : vertex.region;
        vertex.region = region && i - region->first_vertex < region->vertex_count ? region : NULL;
        vertex.stored = root->vertices.items + (size_t)i * vertex.layout.size;
        vertices = json_add(vertices, vertex_json(&vertex));
    }
    arena_free(&scratch);
    return vertices;
}

static json_t *kept_json(const m3_model *model) {
    json_t *chunks = json_array();
    for (uint32_t i = 0; i < model->kept.count; i++) {
        const m3_kept_chunk *chunk = &model->kept.items[i];
        chunks = json_add(chunks,
                          json_pack("{sI ss sI sI s[] so}", "number", (json_int_t)chunk->number,
                                    "tag", m3_tag_name(chunk->tag).letters, "version",
                                    (json_int_t)chunk->version, "count", (json_int_t)chunk->count,
                                    "paths", "bytes", json_hex(chunk->contents)));
    }
    return chunks;
}

typedef struct chunk_notes {
    const m3_model *model;
    json_t *versions, *kept;
    bool failed;
} chunk_notes;

static void note_chunk(void *context, const m3_trail *at) {
    chunk_notes *notes = context;
    const record_list list = m3_member_list(at);
    const m3_kept_chunk *chunk = list.kept ? m3_find_kept(notes->model, list.kept) : NULL;
    if (chunk) {
        const json_t *entry = json_array_get(notes->kept, chunk - notes->model->kept.items);
        notes->failed |= json_array_append_new(json_object_get(entry, "paths"),
                                               json_string(m3_trail_name(at).text)) != 0;
    } else if (list.count && ((const m3_type *)at->source->record)->newest) {
        const char *tag = ((const m3_type *)at->source->record)->tag;
        notes->versions = json_put(notes->versions, tag, json_integer(list.version));
    }
}

json_t *m3_dump(const m3_model *model) {
    chunk_notes notes = {model, json_object(), kept_json(model)};
    m3_walk(model, note_chunk, &notes);
    m3_root root = model->root;
    root.vertices.count = 0;
    json_t *records = record_to_json(&m3_root_type.record, model->version, &root);
    records = json_put(records, "vertices", vertices_json(&model->root));
    json_t *dump = json_put(notes.failed ? NULL : m3_info(model), "versions", notes.versions);
    return json_put(json_put(dump, "records", records), "kept", notes.kept);
}
