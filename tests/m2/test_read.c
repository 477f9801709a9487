/* Reading files that are laid out here by hand, from the format's descriptions and not from thaw's
 * tables, so that the reader and the writer cannot agree on a mistake. */
#include "support/test.h"

#include <stdlib.h>

#include "base/limits.h"
#include "m2/companions.h"

enum {
    HEADER_SIZE = 304,
    FLAGS_AT = 16,
    SEQUENCES_AT = 28,
    BONES_AT = 44,
    SKIN_COUNT_AT = 68,
    WEIGHTS_AT = 88,
    ATTACHMENTS_AT = 240,
    SEQUENCE_COUNT = 3, /* one inside, one in a file, and an alias of that */
    INSIDE_TIME = 7,
    ROOT_TIME = 100,
    ATTACHMENT_TIME = 200,
    BONE_TIME = 300,
};

typedef struct image {
    uint8_t data[2048];
    uint32_t size;
} image;

typedef struct file_set {
    const char *names[12];
    image files[12];
    size_t count;
} file_set;

static void poke(image *out, uint32_t at, uint32_t value) {
    memcpy(out->data + at, &value, sizeof value);
}

static void append(image *out, const void *data, size_t size) {
    memcpy(out->data + out->size, data, size);
    out->size += size;
}

#define APPEND_WORDS(out, ...)                                                                     \
    append(out, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

static void add_chunk(image *out, const char *tag, const void *data, uint32_t size) {
    append(out, tag, 4);
    APPEND_WORDS(out, size);
    append(out, data, size);
}

#define ADD_WORD_CHUNK(out, tag, ...)                                                              \
    add_chunk(out, tag, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

/* Points the reference at `at` to new zeroed room, and returns where that is. */
static uint32_t add_list(image *out, uint32_t at, uint32_t count, uint32_t size) {
    poke(out, at, count);
    poke(out, at + 4, out->size);
    out->size += count * size;
    return out->size - count * size;
}

static void add_sequences(image *out, uint32_t at) {
    const uint32_t first = add_list(out, at, SEQUENCE_COUNT, 64);
    poke(out, first + 4, 1000);
    poke(out, first + 12, 0x20);
    poke(out, first + 64, 60 | 1 << 16);
    poke(out, first + 128, 61);
    poke(out, first + 128 + 12, 0x40);
    poke(out, first + 128 + 60, 1 << 16);
}

/* One key in each sequence. Those outside have their time at offset 0 and their value at 4. */
static uint32_t add_track(image *out, uint32_t at, uint32_t value_size) {
    poke(out, at, 0xffff0001);
    const uint32_t times = add_list(out, at + 4, SEQUENCE_COUNT, 8);
    const uint32_t values = add_list(out, at + 12, SEQUENCE_COUNT, 8);
    poke(out, add_list(out, times, 1, 4), INSIDE_TIME);
    add_list(out, values, 1, value_size);
    for (uint32_t i = 1; i < SEQUENCE_COUNT; i++) {
        poke(out, times + 8 * i, 1);
        poke(out, values + 8 * i, 1);
        poke(out, values + 8 * i + 4, 4);
    }
    return values;
}

static void add_bone(image *out, uint32_t at) {
    add_track(out, add_list(out, at, 1, 88) + 16, 12);
}

static void add_attachment(image *out, uint32_t at) {
    add_track(out, add_list(out, at, 1, 40) + 20, 4);
}

static image *add_file(file_set *set, const char *name) {
    set->names[set->count] = name;
    return &set->files[set->count++];
}

static image *file_named(file_set *set, const char *name) {
    size_t i = 0;
    while (strcmp(set->names[i], name) != 0) {
        i++;
    }
    return &set->files[i];
}

static void rename_file(file_set *set, const char *from, const char *to) {
    set->names[file_named(set, from) - set->files] = to;
}

static void add_skin(file_set *set, const char *name, uint32_t header_size, uint32_t triangles) {
    image *skin = add_file(set, name);
    append(skin, "SKIN", 4);
    skin->size = header_size;
    memset(skin->data + add_list(skin, 12, 3 * triangles, 2), 1, (size_t)6 * triangles);
    if (header_size > 48) {
        add_list(skin, 48, 1, 12);
    }
}

static image new_root(uint32_t version) {
    image root = {"MD20", HEADER_SIZE};
    poke(&root, 4, version);
    poke(&root, SKIN_COUNT_AT, 2);
    return root;
}

static file_set *plain_set(uint32_t version) {
    file_set *set = ARENA_NEW(test_memory(), file_set, 1);
    image *root = add_file(set, "a/m.m2");
    *root = new_root(version);
    add_sequences(root, SEQUENCES_AT);
    add_bone(root, BONES_AT);
    add_attachment(root, ATTACHMENTS_AT);
    add_skin(set, "a/m00.skin", 48, 2);
    add_skin(set, "a/m01.skin", 48, 3);
    APPEND_WORDS(add_file(set, "a/m0060-01.anim"), ROOT_TIME, 0, 0, 0);
    return set;
}

static void add_skeletons(file_set *set) {
    image name = {.size = 16}, sequences = {.size = 32}, bones = {.size = 16},
          attachments = {.size = 16};
    poke(&name, 0, 0x100);
    memcpy(name.data + add_list(&name, 4, 4, 1), "Rig", 4);
    add_sequences(&sequences, 8);
    add_bone(&bones, 0);
    add_attachment(&attachments, 0);

    image *child = add_file(set, "a/m.skel");
    add_chunk(child, "SKL1", name.data, name.size);
    add_chunk(child, "SKB1", bones.data, bones.size);
    ADD_WORD_CHUNK(child, "SKPD", 0, 0, 21, 0);
    image *parent = add_file(set, "a/21.skel");
    add_chunk(parent, "SKL1", name.data, name.size);
    add_chunk(parent, "SKS1", sequences.data, sequences.size);
    ADD_WORD_CHUNK(parent, "SKB1", 0, 0, 0, 0);
    add_chunk(parent, "SKA1", attachments.data, attachments.size);
    ADD_WORD_CHUNK(parent, "AFID", 0, 0, 60 | 1 << 16, 30);
    ADD_WORD_CHUNK(parent, "BFID", 40);
}

static void add_bone_file(file_set *set, const char *name) {
    image *pose = add_file(set, name);
    APPEND_WORDS(pose, 1);
    add_chunk(pose, "BIDA", &(uint16_t){5}, 2);
    add_chunk(pose, "BOMT", (float[16]){[15] = 1}, 64);
}

/* Its companions go by rule, by number beside it, and by the listfile. */
static file_set *chunked_set(void) {
    file_set *set = ARENA_NEW(test_memory(), file_set, 1);
    image root = new_root(274), *model = add_file(set, "a/m.m2");
    add_track(&root, add_list(&root, WEIGHTS_AT, 1, 20), 4);
    add_chunk(model, "MD21", root.data, root.size);
    add_chunk(model, "ODD1", "abc", 3);
    ADD_WORD_CHUNK(model, "SFID", 10, 11, 12);
    ADD_WORD_CHUNK(model, "SKID", 20);
    ADD_WORD_CHUNK(model, "PFID", 50);
    add_skin(set, "a/m00.skin", 64, 2);
    add_skin(set, "a/11.skin", 64, 3);
    add_skin(set, "a/m_lod01.skin", 64, 1);
    add_skeletons(set);
    image *anim = add_file(set, "b/listed.anim");
    ADD_WORD_CHUNK(anim, "AFM2", ROOT_TIME, 0);
    ADD_WORD_CHUNK(anim, "AFSA", ATTACHMENT_TIME, 0);
    ADD_WORD_CHUNK(anim, "AFSB", BONE_TIME, 0, 0, 0);
    add_bone_file(set, "a/m_00.bone");
    append(add_file(set, "a/m.phys"), "SYHP", 4);
    return set;
}

static bytes contents_of(const image *file) {
    return (bytes){file->data, file->size};
}

static m2_model *read_set(const file_set *set, m2_read_options options, thaw_error *error) {
    gateway *files = thaw_files_new(error);
    archive *store = archive_new("set", error);
    assert_ok(files && store, error);
    for (size_t i = 0; i < set->count; i++) {
        assert_ok(archive_put(store, set->names[i], contents_of(&set->files[i]), error), error);
    }
    assert_ok(gateway_mount(files, store, error) && gateway_add_id(files, 1, "a/m.m2", error) &&
                  gateway_add_id(files, 30, "b/listed.anim", error),
              error);
    m2_model *model = m2_read(files, (file_key){.id = 1}, &options, error);
    thaw_files_free(files);
    return model;
}

static m2_model *must_read(const file_set *set, m2_read_options options) {
    thaw_error error;
    m2_model *model = read_set(set, options, &error);
    assert_ok(model, &error);
    return model;
}

static void assert_refused(const file_set *set, thaw_m2_era era, thaw_error_code code,
                           const char *part) {
    thaw_error error;
    assert_null(read_set(set, (m2_read_options){era}, &error));
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
}

/* A time of 0 stands for no key. */
static void assert_times(const m2_track *track, uint32_t inside, uint32_t outside, uint32_t alias) {
    const uint32_t wanted[SEQUENCE_COUNT] = {inside, outside, alias};
    assert_int_equal(track->time_lists.count, SEQUENCE_COUNT);
    for (int i = 0; i < SEQUENCE_COUNT; i++) {
        const m2_times *times = &track->time_lists.items[i];
        assert_int_equal(times->count ? times->items[0] : 0, wanted[i]);
        assert_int_equal(track->value_lists.items[i].count, wanted[i] != 0);
    }
}

static void an_alias_reads_its_targets_anim_file(void **state) {
    (void)state;
    m2_model *model = must_read(plain_set(264), (m2_read_options){0});
    const m2_track *track = &model->root.bones.items->translation;
    assert_times(track, INSIDE_TIME, ROOT_TIME, ROOT_TIME);
    assert_ptr_not_equal(track->time_lists.items[1].items, track->time_lists.items[2].items);
    assert_false(model->chunked_anims);
    m2_free(model);
}

static void only_an_alias_may_point_outside_its_file(void **state) {
    (void)state;
    file_set *set = plain_set(264);
    const uint32_t values = add_track(set->files, add_list(set->files, WEIGHTS_AT, 1, 20), 4);
    poke(set->files, values + 2 * 8 + 4, 5000);
    m2_model *model = must_read(set, (m2_read_options){0});
    assert_times(&model->root.weights.items->weight, INSIDE_TIME, ROOT_TIME, 0);
    m2_free(model);
    poke(set->files, values + 8 + 4, 5000);
    assert_refused(set, 0, THAW_ERROR_TRUNCATED, "a/m0060-01.anim");
}

static void a_looped_track_keeps_its_keys_in_the_model(void **state) {
    (void)state;
    file_set *set = plain_set(264);
    const uint32_t track = add_list(set->files, WEIGHTS_AT, 1, 20);
    add_track(set->files, track, 4);
    poke(set->files, track, 1);
    m2_model *model = must_read(set, (m2_read_options){0});
    assert_memory_equal(model->root.weights.items->weight.time_lists.items[1].items, "MD20", 4);
    m2_free(model);
}

static void a_chunked_model_gathers_every_companion(void **state) {
    (void)state;
    m2_model *model = must_read(chunked_set(), (m2_read_options){0});
    const m2_root *root = &model->root;
    assert_true(model->chunked && model->chunked_anims);
    assert_times(&root->weights.items->weight, INSIDE_TIME, ROOT_TIME, ROOT_TIME);
    assert_times(&root->attachments.items->animates, INSIDE_TIME, ATTACHMENT_TIME, ATTACHMENT_TIME);
    assert_times(&root->bones.items->translation, INSIDE_TIME, BONE_TIME, BONE_TIME);
    assert_int_equal(root->skins.items[1].indices.count, 9);
    assert_int_equal(model->lod_skins.items->shadow_batches.count, 1);
    assert_int_equal(model->bone_files.items->bones.items[0], 5);
    assert_true(model->bone_files.items->matrices.items[15] == 1);
    assert_memory_equal(model->physics.data, "SYHP", 4);

    json_t *dump = m2_dump(model, NULL);
    char *text = json_dumps(dump, JSON_COMPACT);
    assert_contains(text, "\"sequences\":[{\"name\":\"0\",\"duration\":1000},{\"name\":\"60.1\"");
    assert_contains(text,
                    "{\"tag\":\"MD21\",\"bytes\":null},{\"tag\":\"ODD1\",\"bytes\":\"616263\"}");
    assert_contains(text, "\"parent\":{\"file_id\":21,\"flags\":256,\"name\":\"Rig\"");
    assert_contains(text, "{\"tag\":\"SKS1\",\"bytes\":null},{\"tag\":\"SKB1\",\"bytes\":\"00");
    thaw_text_free(text);
    json_decref(dump);
    m2_free(model);
}

static void before_chunks_companions_go_by_name(void **state) {
    (void)state;
    file_set *set = plain_set(272);
    poke(set->files, FLAGS_AT, 0x20);
    add_bone_file(set, "a/m_00.bone");
    add_bone_file(set, "a/m_01.bone");
    assert_refused(set, 0, THAW_ERROR_NOT_FOUND, "a/m.phys");
    append(add_file(set, "a/m.phys"), "SYHP", 4);
    m2_model *model = must_read(set, (m2_read_options){0});
    assert_int_equal(model->bone_files.count, 2);
    assert_int_equal(model->physics.size, 4);
    assert_int_equal(model->root.skins.items->shadow_batches.count, 0); /* a Wrath header */
    m2_free(model);
}

static void every_missing_companion_is_named(void **state) {
    (void)state;
    static const char *const names[] = {"a/m00.skin",  "a/m01.skin",      "a/m_lod01.skin",
                                        "a/m.skel",    "a/m_parent.skel", "b/listed.anim",
                                        "a/m_00.bone", "a/m.phys"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        file_set *set = chunked_set();
        set->names[i + 1] = "elsewhere";
        assert_refused(set, 0, THAW_ERROR_NOT_FOUND, names[i]);
        thaw_findings *findings = thaw_findings_new();
        m2_model *model = must_read(set, (m2_read_options){0, true, findings});
        assert_int_equal(model->missing.count, 1);
        assert_string_equal(model->missing.items[0], names[i]);
        assert_string_equal(thaw_findings_get(findings, 0)->code, "missing-companion");
        thaw_findings_free(findings);
        m2_free(model);
    }
}

static void a_partial_model_invents_nothing(void **state) {
    (void)state;
    file_set *set = plain_set(264);
    rename_file(set, "a/m00.skin", "gone");
    rename_file(set, "a/m0060-01.anim", "lost");
    m2_model *model = must_read(set, (m2_read_options){.allow_partial = true});
    assert_times(&model->root.bones.items->translation, INSIDE_TIME, 0, 0);
    assert_int_equal(model->root.skins.items[0].indices.count, 0);
    assert_int_equal(model->root.skins.items[1].indices.count, 9);
    m2_free(model);

    set = chunked_set();
    rename_file(set, "a/m.skel", "gone");
    model = must_read(set, (m2_read_options){.allow_partial = true});
    assert_times(&model->root.weights.items->weight, 0, 0, 0);
    m2_free(model);
}

static void an_era_can_be_demanded(void **state) {
    (void)state;
    m2_model *model = must_read(plain_set(272), (m2_read_options){THAW_M2_WOD});
    assert_int_equal(model->era, THAW_M2_WOD);
    m2_free(model);
    assert_refused(plain_set(272), THAW_M2_WOTLK, THAW_ERROR_FORMAT, "for cata (version 272)");
    assert_refused(plain_set(272), THAW_M2_LEGION, THAW_ERROR_FORMAT, "not for legion");
    assert_refused(plain_set(275), 0, THAW_ERROR_UNSUPPORTED, "version 275");
    assert_refused(plain_set(264), (thaw_m2_era)99, THAW_ERROR_ARGUMENT, "no era");
}

static void a_skin_or_a_skeleton_reads_alone(void **state) {
    (void)state;
    thaw_error error;
    file_set *set = chunked_set();
    const bytes skin = contents_of(file_named(set, "a/11.skin"));
    m2_model *model = m2_read_skin(NULL, skin, THAW_M2_ERA_ANY, &error);
    assert_ok(model, &error);
    assert_int_equal(model->root.skins.items->indices.count, 9);
    assert_int_equal(model->root.skins.items->shadow_batches.count, 1);
    m2_free(model);

    model = m2_read_skeleton("p.skel", contents_of(file_named(set, "a/21.skel")), &error);
    assert_ok(model, &error);
    assert_times(&model->root.attachments.items->animates, INSIDE_TIME, 0, 0);
    assert_string_equal(model->missing.items[0], "p0060-01.anim");
    m2_free(model);
    assert_null(m2_read_skeleton(NULL, skin, &error));
    assert_null(m2_read_skin(NULL, contents_of(set->files), THAW_M2_ERA_ANY, &error));
    assert_contains(error.message, "not an M2 skin");
}

static void shared_references_run_into_a_budget(void **state) {
    (void)state;
    enum {
        COUNT = 4000,
        LISTS_AT = 16 + 40 * COUNT
    };
    /* Every attachment has the same timelines, and every timeline the same keys. */
    writer file = {0};
    write_text(&file, "SKL1");
    write_bytes(&file, (uint32_t[5]){16}, 20);
    write_text(&file, "SKA1");
    write_bytes(&file, (uint32_t[5]){LISTS_AT + 8 * COUNT, COUNT, 16}, 20);
    for (int i = 0; i < COUNT; i++) {
        write_bytes(&file, (uint32_t[10]){[6] = COUNT, LISTS_AT}, 40);
    }
    for (int i = 0; i < COUNT; i++) {
        write_bytes(&file, (uint32_t[2]){COUNT}, 8);
    }
    thaw_error error;
    assert_null(m2_read_skeleton(NULL, writer_bytes(&file), &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
    writer_free(&file);

    file_set *set = plain_set(264);
    poke(set->files, SKIN_COUNT_AT, UINT32_MAX);
    assert_refused(set, 0, THAW_ERROR_LIMIT, "4294967295 skins");
}

static bool survives(const file_set *set, bool dump) {
    thaw_error error = {0};
    m2_model *model = read_set(set, (m2_read_options){.allow_partial = true}, &error);
    if (!model) {
        assert_true(error.code != THAW_OK && error.file[0] && error.message[0]);
    } else if (dump) {
        json_t *values = m2_dump(model, NULL);
        assert_non_null(values);
        json_decref(values);
    }
    const bool read = model;
    m2_free(model);
    return read;
}

static void damaged_files_give_errors(void **state) {
    (void)state;
    uint64_t seed = 6;
    file_set *sets[] = {plain_set(264), chunked_set()};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        for (image *file = sets[i]->files; file < sets[i]->files + sets[i]->count; file++) {
            const image whole = *file;
            for (uint32_t at = 0; at < whole.size; at++) {
                file->size = at;
                const bool read = survives(sets[i], false);
                assert_false(read && file == sets[i]->files && at < HEADER_SIZE);
                file->size = whole.size;
                file->data[at] ^= 1 << test_random(&seed) % 8;
                survives(sets[i], at % 8 == 0);
                file->data[at] = 0xff;
                survives(sets[i], false);
                *file = whole;
            }
        }
    }
}

static writer empty_skeleton(void) {
    writer file = {0};
    write_text(&file, "SKL1");
    write_bytes(&file, (uint32_t[5]){16}, 20);
    return file;
}

/* Uses `file` up. Gives the message of a limit, or nothing if it reads. */
static const char *limit_passed_by(writer *file) {
    thaw_error error = {0};
    m2_free(m2_read_skeleton(NULL, writer_bytes(file), &error));
    writer_free(file);
    assert_true(error.code == THAW_OK || error.code == THAW_ERROR_LIMIT);
    return test_format("%s", error.message);
}

static const char *with_chunks(int count) {
    writer file = empty_skeleton();
    for (int i = 1; i < count; i++) {
        write_text(&file, "ODD1");
        write_u32(&file, 0);
    }
    return limit_passed_by(&file);
}

static const char *with_sequences(uint32_t count, uint32_t anim_ids) {
    writer file = empty_skeleton();
    write_text(&file, "SKS1");
    write_bytes(&file, (uint32_t[9]){32 + 64 * count, 0, 0, count, 32}, 36);
    write_fill(&file, 0, (size_t)64 * count);
    write_text(&file, "AFID");
    write_u32(&file, 8 * anim_ids);
    write_fill(&file, 0, (size_t)8 * anim_ids);
    return limit_passed_by(&file);
}

static void chunks_and_sequences_have_a_greatest_number(void **state) {
    (void)state;
    assert_string_equal(with_chunks(LIMIT_M2_CHUNKS), "");
    assert_contains(with_chunks(LIMIT_M2_CHUNKS + 1), "more than 1024 chunks");
    assert_string_equal(with_sequences(LIMIT_M2_SEQUENCES, LIMIT_M2_SEQUENCES), "");
    assert_contains(with_sequences(LIMIT_M2_SEQUENCES + 1, 1), "more than 32768 sequences");
    assert_contains(with_sequences(1, LIMIT_M2_SEQUENCES + 1), "more than 32768 sequences");
}

static void a_huge_file_in_memory_is_refused_unread(void **state) {
    (void)state;
    const size_t size = (size_t)LIMIT_FILE_BYTES + 1;
    uint8_t *zeros = calloc(size, 1);
    thaw_error error;
    assert_null(m2_read_skin(NULL, (bytes){zeros, size}, THAW_M2_WOTLK, &error));
    assert_contains(error.message, "more than 536870912 bytes");
    free(zeros);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alias_reads_its_targets_anim_file),
        cmocka_unit_test(only_an_alias_may_point_outside_its_file),
        cmocka_unit_test(a_looped_track_keeps_its_keys_in_the_model),
        cmocka_unit_test(a_chunked_model_gathers_every_companion),
        cmocka_unit_test(before_chunks_companions_go_by_name),
        cmocka_unit_test(every_missing_companion_is_named),
        cmocka_unit_test(a_partial_model_invents_nothing),
        cmocka_unit_test(an_era_can_be_demanded),
        cmocka_unit_test(a_skin_or_a_skeleton_reads_alone),
        cmocka_unit_test(shared_references_run_into_a_budget),
        cmocka_unit_test(damaged_files_give_errors),
        cmocka_unit_test(chunks_and_sequences_have_a_greatest_number),
        cmocka_unit_test(a_huge_file_in_memory_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
