#include "m2/generate.h"

#include "m2/companions.h"
#include "m2/generator.h"
#include "m2/timeline.h"
#include "support/test.h"

enum {
    SUBMESHES = 2,
    STRIP_VERTICES = 6, /* each submesh is a strip of its own */
    VERTICES = SUBMESHES * STRIP_VERTICES,
    TEXTURES = 3,
    FIRST_ID = 900000,
};

static const m2_bounds bounds = {{-2, -2, -2}, {2, 2, 2}, 3.5f};

static void make_text(generator *make, void *list, const char *text) {
    memcpy(make_list(make, list, (uint32_t)strlen(text) + 1, 1), text, strlen(text) + 1);
}

/* A list of 16-bit numbers that counts from 0 to `period` and starts again. */
static void make_lookup(generator *make, void *list, uint32_t count, uint32_t period) {
    uint16_t *entries = make_list(make, list, count, sizeof *entries);
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (uint16_t)(i % period);
    }
}

static void make_sequence_lookup(generator *make, uint32_t count) {
    const m2_root *root = make->root;
    /* With a place for every id, it is both a plain table and a hash table. */
    int16_t *lookup = MAKE_LIST(make, make->root->sequence_lookup, count);
    memset(lookup, 0xFF, count * sizeof *lookup);
    for (uint32_t i = root->sequences.count; i-- > 0;) {
        lookup[root->sequences.items[i].id] = (int16_t)i;
    }
}

static void make_sequences(generator *make) {
    /* The first alias names a later one, which names a sequence that is in a file of its own. */
    static const m2_sequence kinds[] = {
        {.id = 0, .flags = M2_SEQUENCE_INSIDE, .next_variation = 3},
        {.id = 60, .next_variation = -1, .alias = 1},
        {.id = 61, .flags = M2_SEQUENCE_ALIAS, .next_variation = -1, .alias = 4},
        {.id = 0, .variation = 1, .flags = M2_SEQUENCE_INSIDE, .next_variation = -1, .alias = 3},
        {.id = 62, .flags = M2_SEQUENCE_ALIAS, .next_variation = -1, .alias = 1},
        {.id = 4, .flags = M2_SEQUENCE_INSIDE, .next_variation = -1, .alias = 5},
        {.id = 69, .next_variation = -1, .alias = 6},
        {.id = 5,
         .flags = M2_SEQUENCE_INSIDE | M2_SEQUENCE_ALIAS,
         .next_variation = -1,
         .alias = 5},
    };
    const uint32_t count = 6 + pick(make, 3);
    m2_sequence *sequences = MAKE_LIST(make, make->root->sequences, count);
    memcpy(sequences, kinds, count * sizeof *sequences);
    const bool windows = make->model->version < M2_WRATH;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t duration = 300 + pick(make, 2000);
        sequences[i].start = windows ? 333 + i * 3000 : 0;
        sequences[i].end = windows ? sequences[i].start + duration : 0;
        sequences[i].duration = windows ? 0 : duration;
        sequences[i].flags &= windows ? M2_SEQUENCE_ALIAS : UINT32_MAX;
        sequences[i].frequency = sequences[i].id ? INT16_MAX : INT16_MAX / 2;
        sequences[i].move_speed = pick(make, 8);
        sequences[i].blend_in = 150;
        sequences[i].bounds = bounds;
    }
    for (uint32_t i = 0; i < count; i++) {
        const m2_sequence *target = &sequences[m2_sequence_target(make->model, i)];
        sequences[i].start = target->start;
        sequences[i].end = target->end;
        sequences[i].duration = target->duration;
    }
    make_sequence_lookup(make, 70);
    MAKE_LIST(make, make->root->fallbacks, windows ? 8 : 0);
    const uint32_t loop_count = 1 + pick(make, 3);
    uint32_t *loops = MAKE_LIST(make, make->root->global_loops, loop_count);
    for (uint32_t i = 0; i < loop_count; i++) {
        loops[i] = 500 + pick(make, 3000);
    }
}

static uint16_t any_bone(generator *make) {
    return pick(make, make->root->bones.count);
}

static void make_bones(generator *make) {
    m2_root *root = make->root;
    make_records(make, &root->bones, &m2_bone_record, 7 + pick(make, 4));
    for (uint32_t i = 0; i < root->bones.count; i++) {
        m2_bone *bone = &root->bones.items[i];
        bone->key_bone = i < 2 ? (int32_t)i : -1;
        bone->flags = 0x200; /* it moves */
        bone->parent = (int16_t)(i ? pick(make, i) : -1);
        bone->name_hash = make->model->version >= M2_TBC ? pick(make, UINT16_MAX) : 0;
    }
    make_lookup(make, &root->key_bone_lookup, 2, 2);
    make_lookup(make, &root->bone_lookup, root->bones.count, root->bones.count);
}

static void make_surfaces(generator *make) {
    m2_root *root = make->root;
    m2_texture *textures = MAKE_LIST(make, root->textures, TEXTURES);
    make_text(make, &textures[0].path, "Generated\\Body.blp");
    make_text(make, &textures[1].path, "Generated\\Glow.blp");
    textures[1].flags = 3;
    textures[2].type = 11; /* a creature's skin */
    int16_t *replaceable = MAKE_LIST(make, root->replaceable_lookup, 12);
    memset(replaceable, 0xFF, 12 * sizeof *replaceable);
    replaceable[11] = 2;
    m2_material *materials = MAKE_LIST(make, root->materials, SUBMESHES);
    materials[1] = (m2_material){pick(make, 8), pick(make, make->model->version < M2_CATA ? 7 : 8)};
    make_records(make, &root->colors, &m2_color_record, 2);
    make_records(make, &root->weights, &m2_weight_record, 2);
    make_records(make, &root->flipbooks, &m2_flipbook_record, make->model->version < M2_WRATH);
    make_records(make, &root->uv_transforms, &m2_uv_transform_record, 2);
    make_lookup(make, &root->texture_lookup, TEXTURES, TEXTURES);
    make_lookup(make, &root->uv_lookup, make->model->version < M2_CATA ? 2 : 0, 2);
    make_lookup(make, &root->weight_lookup, 2, 2);
    make_lookup(make, &root->uv_transform_lookup, TEXTURES, 2);
    if (make->model->version == M2_WRATH && pick(make, 2)) {
        root->flags |= M2_FLAG_COMBINERS;
        make_lookup(make, &root->combiners, 2, 2);
    }
}

static void make_vertices(generator *make) {
    m2_root *root = make->root;
    make_records(make, &root->vertices, &m2_vertex_record, VERTICES);
    for (uint32_t i = 0; i < VERTICES; i++) {
        m2_vertex *vertex = &root->vertices.items[i];
        vertex->normal = (m2_vec3){0, 0.6f, 0.8f};
        vertex->weights[0] = (uint8_t)(128 + pick(make, 127));
        vertex->weights[1] = (uint8_t)(255 - vertex->weights[0]);
        vertex->bones[0] = (uint8_t)any_bone(make);
        vertex->bones[1] = (uint8_t)((vertex->bones[0] + 1u) % root->bones.count);
    }
    make_lookup(make, &root->collision_indices, 6, 4);
    make_records(make, &root->collision_vertices, &m2_vec3_record, 4);
    make_records(make, &root->collision_normals, &m2_vec3_record, 2);
    root->bounds = root->collision_bounds = bounds;
}

/* `triangles` are those of each submesh. */
static void make_skin(generator *make, m2_skin *skin, uint16_t triangles) {
    make_lookup(make, &skin->vertices, VERTICES, VERTICES);
    m2_skin_bones *bones = MAKE_LIST(make, skin->bones, VERTICES);
    for (uint32_t i = 0; i < VERTICES; i++) {
        memcpy(bones[i].bones, make->root->vertices.items[i].bones, sizeof bones->bones);
    }
    uint16_t *indices = MAKE_LIST(make, skin->indices, SUBMESHES * 3u * triangles);
    make_records(make, &skin->submeshes, &m2_submesh_record, SUBMESHES);
    m2_batch *batches = MAKE_LIST(make, skin->batches, SUBMESHES);
    for (uint16_t i = 0; i < (uint16_t)SUBMESHES; i++) {
        m2_submesh *submesh = &skin->submeshes.items[i];
        submesh->vertex_start = (uint16_t)(i * STRIP_VERTICES);
        submesh->vertex_count = STRIP_VERTICES;
        submesh->index_count = (uint16_t)(3 * triangles);
        submesh->index_start = (uint16_t)(i * submesh->index_count);
        submesh->bone_count = (uint16_t)make->root->bones.count;
        submesh->influences = 2;
        for (int corner = 0; corner < submesh->index_count; corner++) {
            *indices++ = (uint16_t)(submesh->vertex_start + corner / 3 + corner % 3);
        }
        batches[i] = (m2_batch){.flags = 0x10,
                                .submesh = i,
                                .geoset = i,
                                .color = (int16_t)(i - 1),
                                .material = i,
                                .texture_count = (uint16_t)(i + 1),
                                .texture_lookup = i,
                                .weight_lookup = i};
    }
    skin->most_bones = 21;
    if (make->model->version >= M2_CATA) {
        m2_shadow_batch *shadow = MAKE_LIST(make, skin->shadow_batches, 1);
        shadow->submesh = pick(make, SUBMESHES);
    }
}

static void make_skins(generator *make) {
    m2_model *model = make->model;
    const uint32_t count = 2 + pick(make, 3);
    m2_skin *skins = MAKE_LIST(make, model->root.skins, count);
    for (uint32_t i = 0; i < count; i++) {
        make_skin(make, &skins[i], (uint16_t)(STRIP_VERTICES - 2 - i));
    }
    model->root.skin_count = model->version < M2_WRATH ? 0 : count;
    m2_skin *lods = MAKE_LIST(make, model->lod_skins, model->chunked ? 1 + pick(make, 2) : 0);
    for (uint32_t i = 0; i < model->lod_skins.count; i++) {
        make_skin(make, &lods[i], (uint16_t)(2 - i));
    }
}

static void make_particle(generator *make, m2_particle *particle) {
    const uint32_t version = make->model->version;
    particle->id = -1;
    particle->bone = any_bone(make);
    particle->texture = pick(make, 2);
    particle->rows = particle->columns = 2;
    const uint8_t blend = (uint8_t)pick(make, 5);
    const uint8_t shape = (uint8_t)(1 + pick(make, 3));
    if (version < M2_PACKED_BLEND) {
        particle->wide_blend = blend;
        particle->wide_shape = shape;
    } else {
        particle->blend = blend;
        particle->shape = shape;
    }
    for (size_t i = 0; version < M2_WRATH && i < COUNT_OF(particle->stage_colors); i++) {
        particle->stage_colors[i] = (uint8_t)pick(make, 256);
    }
    make_records(make, &particle->spline, &m2_vec3_record, shape == 3 ? 4 : 0);
}

static void make_effects(generator *make) {
    m2_root *root = make->root;
    const uint32_t count = 2;
    make_records(make, &root->attachments, &m2_attachment_record, count);
    make_records(make, &root->events, &m2_event_record, count);
    make_records(make, &root->lights, &m2_light_record, count);
    make_records(make, &root->cameras, &m2_camera_record, count);
    make_records(make, &root->ribbons, &m2_ribbon_record, count);
    make_records(make, &root->particles, &m2_particle_record, count);
    make_lookup(make, &root->attachment_lookup, count, count);
    make_lookup(make, &root->camera_lookup, count, count);
    for (uint16_t i = 0; i < count; i++) {
        root->attachments.items[i].id = i;
        root->attachments.items[i].bone = any_bone(make);
        memcpy(root->events.items[i].id, i ? "$DTH" : "$CSD", 4);
        root->events.items[i].bone = any_bone(make);
        root->lights.items[i].type = i;
        root->lights.items[i].bone = (int16_t)any_bone(make);
        root->cameras.items[i].type = i;
        root->cameras.items[i].far = 100;
        m2_ribbon *ribbon = &root->ribbons.items[i];
        ribbon->id = -1;
        ribbon->bone = any_bone(make);
        ribbon->rows = ribbon->columns = 2;
        make_lookup(make, &ribbon->textures, 1u + i, 2);
        make_lookup(make, &ribbon->materials, 1u + i, 2);
        make_particle(make, &root->particles.items[i]);
    }
}

/* Tags with spaces between. Those that end in ? stand for what thaw does not know, and get
 * contents of an odd size. */
static void add_chunks(generator *make, m2_chunks *chunks, const char *tags) {
    for (size_t at = 0; at < strlen(tags); at += 5) {
        m2_chunk chunk = {0};
        memcpy(chunk.tag, tags + at, 4);
        if (chunk.tag[3] == '?') {
            chunk.tag[3] = 'X';
            chunk.contents = (bytes){(const uint8_t *)"kept as it is", 1 + 2u * pick(make, 6)};
        }
        assert_true(ARRAY_PUSH(&make->model->memory, chunks, chunk));
    }
}

static void make_ids(generator *make, m2_file_ids *ids, uint32_t count, uint32_t first) {
    MAKE_LIST(make, *ids, count);
    for (uint32_t i = 0; i < count; i++) {
        ids->items[i] = first + i;
    }
}

static m2_skeleton *make_skeleton(generator *make, uint32_t id, const char *tags) {
    m2_skeleton *skeleton = ARENA_NEW(&make->model->memory, m2_skeleton, 1);
    assert_non_null(skeleton);
    *skeleton = (m2_skeleton){.file_id = id, .flags = 0x100};
    make_text(make, &skeleton->name, test_format("Skeleton%u", id));
    add_chunks(make, &skeleton->chunks, tags);
    return skeleton;
}

static void make_bone_files(generator *make) {
    m2_model *model = make->model;
    m2_bone_file *files = MAKE_LIST(make, model->bone_files, 1 + pick(make, 2));
    for (uint32_t i = 0; i < model->bone_files.count; i++) {
        files[i].version = 1;
        make_lookup(make, &files[i].bones, 2 + i, model->root.bones.count);
        make_records(make, &files[i].matrices, &f32_record, 16 * files[i].bones.count);
        add_chunks(make, &files[i].chunks, "BIDA BOMT BON?");
    }
    make_ids(make, &model->bone_file_ids, model->bone_files.count, FIRST_ID + 300);
}

static void make_chunks(generator *make, m2_generated_shape shape) {
    m2_model *model = make->model;
    make_ids(make, &model->skin_ids, model->root.skins.count + model->lod_skins.count, FIRST_ID);
    make_ids(make, &model->texture_ids, TEXTURES, FIRST_ID + 100);
    model->texture_ids.items[2] = 0;
    m2_anim_id *anims = MAKE_LIST(make, model->anim_ids, model->root.sequences.count);
    model->anim_ids.count = 0;
    for (uint32_t i = 0; i < model->root.sequences.count; i++) {
        const m2_sequence *sequence = &model->root.sequences.items[i];
        if (m2_owns_anim(sequence)) {
            anims[model->anim_ids.count++] =
                (m2_anim_id){sequence->id, sequence->variation, FIRST_ID + 200 + i};
        }
    }
    make_bone_files(make);
    model->chunked_anims = shape != GENERATED_PLAIN_ANIMS;
    model->root.flags |= model->chunked_anims ? 0x2000 : 0;
    model->physics_id = model->physics.size ? FIRST_ID + 400 : 0;
    add_chunks(make, &model->chunks, model->physics.size ? "MD21 ONE? PFID" : "MD21 ONE?");
    add_chunks(make, &model->chunks,
               shape < GENERATED_SKELETON ? "SFID AFID BFID TWO? TXID" : "SFID SKID TWO? TXID");
    if (shape == GENERATED_SKELETON) {
        model->skeleton = make_skeleton(make, FIRST_ID + 500, "SKL1 SKS1 SKB1 SKA1 AFID BFID SKE?");
    } else if (shape == GENERATED_PARENT_SKELETON) {
        model->skeleton = make_skeleton(make, FIRST_ID + 500, "SKL1 SKA1 SKE? SKB1 SKPD");
        model->skeleton->parent = make_skeleton(make, FIRST_ID + 501, "SKL1 SKS1 PAR? AFID BFID");
    }
}

m2_model *generate_m2(thaw_m2_era era, uint64_t seed) {
    /* A .phys file's tags are backwards; this is its version chunk. */
    static const uint8_t physics[] = {'S', 'Y', 'H', 'P', 2, 0, 0, 0, 1, 0};
    m2_model *model = m2_new(era);
    assert_non_null(model);
    generator make = {model, &model->root, {seed}, (uint32_t)(seed % 100)};
    make_text(&make, &model->root.name, "Generated");
    make_sequences(&make);
    make_bones(&make);
    make_surfaces(&make);
    make_vertices(&make);
    make_skins(&make);
    make_effects(&make);
    if (era >= THAW_M2_MOP && seed % 2) {
        model->root.flags |= M2_FLAG_PHYSICS;
        model->physics = (bytes){physics, sizeof physics};
    }
    if (model->chunked) {
        make_chunks(&make, seed % GENERATED_SHAPES);
    }
    return model;
}
