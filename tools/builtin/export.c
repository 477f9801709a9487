#include "export.h"

#include <cglm/struct.h>

#include "m3/m3.h"

enum {
    UV_ONE = 2048,
    UV_SCALE = 32768 / UV_ONE,
    BLEND_MS = 150,
    FREQUENCY = 100,
    ORTHOGRAPHIC = 1,
};

/* Gives a list room for `wanted` zeroed items; false when memory runs out. */
#define NEW_LIST(memory, list, wanted)                                                             \
    ((list)->count = (uint32_t)(wanted),                                                           \
     ((list)->items = arena_alloc(memory, (list)->count, sizeof *(list)->items)) != NULL)

typedef enum bone_value {
    TRANSLATION,
    ROTATION,
    SCALE,
    VISIBLE,
    BONE_VALUES
} bone_value;

static m3_vec3 to_m3(vec3s v) {
    return (m3_vec3){v.x, v.y, v.z};
}

static m3_link link_of(uint32_t bone, bone_value value) {
    return (m3_link){M3_LINEAR, value == VISIBLE ? 0 : M3_HAS_TRACKS,
                     1 + bone * BONE_VALUES + value};
}

static vec3s offset_from_parent(const model *source, uint32_t bone) {
    const model_bone *own = &source->bones.items[bone];
    return own->parent < 0 ? own->pivot
                           : glms_vec3_sub(own->pivot, source->bones.items[own->parent].pivot);
}

static bool export_skeleton(const model *source, arena *memory, m3_root *root) {
    const uint32_t count = source->bones.count;
    if (!NEW_LIST(memory, &root->bones, count) || !NEW_LIST(memory, &root->inverse_bind, count) ||
        !NEW_LIST(memory, &root->bone_lookup, count) ||
        !NEW_LIST(memory, &root->attachments, count) ||
        !NEW_LIST(memory, &root->attachment_extras, count)) {
        return false;
    }
    uint32_t attached = 0;
    for (uint32_t i = 0; i < count; i++) {
        const model_bone *bone = &source->bones.items[i];
        root->bones.items[i] = (m3_bone){
            .id = -1,
            .name = m3_text_of(bone->name),
            .parent = (int16_t)bone->parent,
            .translation = {link_of(i, TRANSLATION), to_m3(offset_from_parent(source, i))},
            .rotation = {link_of(i, ROTATION), {.w = 1}, {.w = 1}},
            .scale = {link_of(i, SCALE), {1, 1, 1}, {1, 1, 1}},
            .visible = {link_of(i, VISIBLE), 1, 1},
        };
        const mat4s to_bone = glms_translate_make(glms_vec3_negate(bone->pivot));
        memcpy(&root->inverse_bind.items[i], &to_bone, sizeof(m3_matrix));
        root->bone_lookup.items[i] = (uint16_t)i;
        if (bone->attachment) {
            root->attachments.items[attached] =
                (m3_attachment){.id = -1, .name = m3_text_of(bone->name), .bone = i};
            root->attachment_extras.items[attached++] = UINT16_MAX;
        }
    }
    root->attachments.count = root->attachment_extras.count = attached;
    root->skin_bone_count = count;
    return true;
}

static m3_bounds bounds_of(const mesh *triangles) {
    vec3s low = {0};
    vec3s high = {0};
    for (uint32_t i = 0; i < triangles->count * 3; i++) {
        low = glms_vec3_minv(low, triangles->items[i / 3].corners[i % 3]);
        high = glms_vec3_maxv(high, triangles->items[i / 3].corners[i % 3]);
    }
    return (m3_bounds){to_m3(low), to_m3(high), glms_vec3_distance(low, high) / 2};
}

static m3_plain_vertex vertex_of(const triangle *face, int corner) {
    const vec3s edge = glms_vec3_sub(face->corners[1], face->corners[0]);
    const vec3s normal =
        glms_normalize(glms_cross(edge, glms_vec3_sub(face->corners[2], face->corners[0])));
    const vec3s tangent = glms_normalize(edge);
    const vec2s uv = palette_uv(face->color, face->light[corner]);
    m3_plain_vertex out = {
        .weights = {UINT8_MAX},
        .lookups = {(uint8_t)face->bone},
        .handedness = UINT8_MAX,
        .uv = {(int16_t)(uv.x * UV_ONE), (int16_t)(uv.y * UV_ONE)},
    };
    for (int axis = 0; axis < 3; axis++) {
        out.position[axis] = face->corners[corner].raw[axis];
        out.normal[axis] = (uint8_t)((normal.raw[axis] + 1) * 127.5F + 0.25F);
        out.tangent[axis] = (uint8_t)((tangent.raw[axis] + 1) * 127.5F + 0.25F);
    }
    return out;
}

/* The triangles of one flat face share their vertices. They are made one after another. */
static uint16_t add_vertex(m3_plain_vertex *vertices, uint32_t *count, m3_plain_vertex vertex) {
    const uint32_t recent = MIN_OF(*count, 16U);
    for (uint32_t i = *count - recent; i < *count; i++) {
        if (memcmp((const uint8_t *)&vertices[i], (const uint8_t *)&vertex, sizeof vertex) == 0) {
            return (uint16_t)i;
        }
    }
    vertices[*count] = vertex;
    return (uint16_t)(*count)++;
}

static bool export_mesh(const model *source, arena *memory, m3_root *root) {
    const uint32_t corners = source->triangles.count * 3;
    m3_plain_vertex *vertices = ARENA_NEW(memory, m3_plain_vertex, corners);
    if (!vertices || !NEW_LIST(memory, &root->divisions, 1)) {
        return false;
    }
    m3_division *division = root->divisions.items;
    if (!NEW_LIST(memory, &division->indices, corners) ||
        !NEW_LIST(memory, &division->regions, 1) || !NEW_LIST(memory, &division->batches, 1) ||
        !NEW_LIST(memory, &division->sections, 1)) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < corners; i++) {
        division->indices.items[i] =
            add_vertex(vertices, &count, vertex_of(&source->triangles.items[i / 3], (int)(i % 3)));
    }
    root->vertex_flags = M3_PLAIN_VERTEX_FLAGS;
    root->vertices = (m3_u8_list){(uint8_t *)vertices, count * sizeof *vertices};
    *division->regions.items = (m3_region){
        .vertex_count = count,
        .index_count = corners,
        .bone_count = (uint16_t)source->bones.count,
        .lookup_count = (uint16_t)source->bones.count,
        .influences = 1,
        .uv_scale = UV_SCALE,
    };
    division->batches.items->visibility_bone = -1;
    division->sections.items->bounds.value = root->bounds;
    division->instances = 1;
    return true;
}

static bool export_material(const model *source, const palette *colors, arena *memory,
                            m3_root *root) {
    bool glows = false;
    for (uint32_t i = 0; i < source->triangles.count; i++) {
        glows |= colors->paints.items[source->triangles.items[i].color].glow > 0;
    }
    m3_layer *layers = ARENA_NEW(memory, m3_layer, 2);
    if (!layers || !NEW_LIST(memory, &root->materials, 1) ||
        !NEW_LIST(memory, &root->standard_materials, 1)) {
        return false;
    }
    layers[0] = m3_plain_layer(PALETTE_TEXTURE);
    layers[0].channels = M3_CHANNELS_RGBA;
    layers[1] = m3_plain_layer(GLOW_TEXTURE);
    root->materials.items->kind = M3_MATERIAL_STANDARD;
    *root->standard_materials.items = (m3_standard_material){
        .name = m3_text_of("Palette"),
        .flags = source->heading.sheer > 0 ? M3_STANDARD_UNSHADED | M3_STANDARD_NO_SHADOW : 0,
        .blend = source->heading.sheer > 0 ? M3_BLEND_ADD : M3_BLEND_OPAQUE,
        .shininess = 20,
        .emissive_scale = 1,
        .diffuse = {&layers[0], 1},
        .emissive = {&layers[1], glows && source->heading.sheer == 0},
        .emissive_combine = M3_COMBINE_ADD,
    };
    return true;
}

static bool export_projection(const model *source, arena *memory, m3_root *root) {
    const char *path = arena_format(memory, "Assets/Thaw/%s/%s.dds", source->folder, source->name);
    m3_layer *layer = ARENA_NEW(memory, m3_layer, 1);
    if (!path || !layer || !NEW_LIST(memory, &root->materials, 1) ||
        !NEW_LIST(memory, &root->standard_materials, 1) ||
        !NEW_LIST(memory, &root->projections, 1)) {
        return false;
    }
    *layer = m3_plain_layer(path);
    layer->channels = M3_CHANNELS_RGBA;
    root->materials.items->kind = M3_MATERIAL_STANDARD;
    *root->standard_materials.items = (m3_standard_material){
        .name = m3_text_of(source->name), .blend = M3_BLEND_ALPHA, .diffuse = {layer, 1}};
    const float half = source->heading.splat / 2;
    *root->projections.items = (m3_projection){
        .kind = ORTHOGRAPHIC,
        .bottom.value = -half,
        .top.value = half,
        .left.value = -half,
        .right.value = half,
        .front.value = -half,
        .back.value = half,
        .alpha = {1, 1, 1},
        .active.value = 1,
    };
    return true;
}

static bool export_looks(const model *source, const palette *colors, arena *memory, m3_root *root) {
    if (source->is_picture) {
        return export_projection(source, memory, root);
    }
    return source->triangles.count == 0 ||
           (export_mesh(source, memory, root) && export_material(source, colors, memory, root));
}

/* Adds a track of `count` evenly spaced keys to a clip, and returns the room for their values. */
static void *add_track(m3_clip *clip, m3_link link, m3_track_kind kind, uint32_t count,
                       uint32_t duration, arena *memory) {
    m3_track_list *tracks = &clip->tracks[kind];
    clip->ids.items[clip->ids.count++] = link.id;
    clip->locators.items[clip->locators.count++] = M3_LOCATOR(kind, tracks->count);
    m3_track *track = &tracks->items[tracks->count++];
    if (!NEW_LIST(memory, &track->times, count)) {
        return NULL;
    }
    for (uint32_t key = 0; key < count; key++) {
        track->times.items[key] = (int32_t)(key * duration / (count - 1));
    }
    track->end_ms = duration;
    track->values.count = count;
    track->values.items =
        arena_alloc(memory, count, kind == M3_TRACK_QUAT ? sizeof(m3_quat) : sizeof(m3_vec3));
    return track->values.items;
}

static bool export_bone_tracks(const model *source, const motion_sequence *played, uint32_t bone,
                               arena *memory, m3_clip *clip) {
    const uint32_t keys = sequence_key_count(played, (int)bone);
    if (keys == 0) {
        return true;
    }
    const uint32_t ms = played->duration;
    m3_vec3 *moves = add_track(clip, link_of(bone, TRANSLATION), M3_TRACK_VEC3, keys, ms, memory);
    m3_quat *turns = add_track(clip, link_of(bone, ROTATION), M3_TRACK_QUAT, keys, ms, memory);
    m3_vec3 *sizes = add_track(clip, link_of(bone, SCALE), M3_TRACK_VEC3, keys, ms, memory);
    if (!moves || !turns || !sizes) {
        return false;
    }
    for (uint32_t key = 0; key < keys; key++) {
        const bone_pose pose = sequence_pose(played, (int)bone, (float)key / (float)(keys - 1));
        const versors turn = mesh_rotation(pose.turn);
        moves[key] = to_m3(glms_vec3_add(offset_from_parent(source, bone), pose.move));
        turns[key] = (m3_quat){turn.x, turn.y, turn.z, turn.w};
        sizes[key] = to_m3(glms_vec3_adds(pose.grow, 1));
    }
    return true;
}

static bool export_clip(const model *source, const motion_sequence *played, arena *memory,
                        m3_clip *clip) {
    const uint32_t most = source->bones.count * BONE_VALUES;
    clip->name = m3_text_of(played->name);
    clip->ids.items = ARENA_NEW(memory, uint32_t, most);
    clip->locators.items = ARENA_NEW(memory, uint32_t, most);
    clip->tracks[M3_TRACK_VEC3].items = ARENA_NEW(memory, m3_track, most);
    clip->tracks[M3_TRACK_QUAT].items = ARENA_NEW(memory, m3_track, most);
    bool ok = !memory->failed;
    for (uint32_t bone = 0; ok && bone < source->bones.count; bone++) {
        ok = export_bone_tracks(source, played, bone, memory, clip);
    }
    return ok;
}

/* A model that describes no Stand gets one that holds still. */
static bool export_sequences(const model *source, arena *memory, m3_root *root) {
    static const motion_sequence still = {"Stand", 1000};
    const uint32_t described = source->sequences.count;
    const uint32_t count = described + (FIND_IN_ARRAY(source->sequences, still.name) < 0);
    if (!NEW_LIST(memory, &root->sequences, count) || !NEW_LIST(memory, &root->clips, count) ||
        !NEW_LIST(memory, &root->clip_groups, count) || !NEW_LIST(memory, &root->id_sets, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const motion_sequence *played = i < described ? &source->sequences.items[i] : &still;
        m3_clip *clip = &root->clips.items[i];
        m3_clip_group *group = &root->clip_groups.items[i];
        if (!export_clip(source, played, memory, clip) || !NEW_LIST(memory, &group->clips, 1)) {
            return false;
        }
        clip->id_set = clip->id_set_copy = (uint16_t)i;
        group->name = clip->name;
        group->clips.items[0] = i;
        root->id_sets.items[i] = (m3_id_set){clip->ids, -1, -1, -1, -1};
        root->sequences.items[i] = (m3_sequence){
            .id = -1,
            .index = -1,
            .name = clip->name,
            .end_ms = played->duration,
            .move_speed = played->speed,
            .flags = played->once ? M3_SEQUENCE_ONCE : 0,
            .frequency = FREQUENCY,
            .least_repeats = 1,
            .most_repeats = 1,
            .blend_ms = BLEND_MS,
            .bounds = root->bounds,
        };
    }
    return true;
}

bool export_model(const model *source, const palette *colors, const output *assets) {
    arena *memory = assets->memory;
    m3_model made = {.version = M3_USUAL_VERSION};
    m3_root *root = &made.root;
    root->name = m3_text_of(source->name);
    root->bounds = bounds_of(&source->triangles);
    if (!export_skeleton(source, memory, root) || !export_sequences(source, memory, root) ||
        !export_looks(source, colors, memory, root)) {
        return fail_memory(assets->error);
    }
    writer file = {0};
    if (!m3_write(&made, &file, assets->error)) {
        writer_free(&file);
        return false;
    }
    return output_save(assets, &file, "Assets/Thaw/%s/%s.m3", source->folder, source->name);
}
