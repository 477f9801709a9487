/* Seeded truncations and byte flips of real files, through the fuzz targets.
 *
 * THAW_SWEEP=all runs all 10,000; otherwise the first of each kind run. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "map_members.h"
#include "target.h"
#include "vfs/archive.h"

enum {
    USUAL_SHARE = 3, /* one in so many */
    HANG_SECONDS = 120,
    HEADER_BYTES = 512,
};

typedef ARRAY(bytes) samples;

typedef struct kind {
    const char *folder, *extension;
    const fuzz_target *target;
    uint32_t cases;
    size_t most_bytes; /* larger samples take too long under the sanitizers */
    /* Makes the target's input of a file that is not one as it is; empty if there is none. */
    void (*gather)(const char *path, writer *out);
} kind;

static void gather_members(const char *path, const char *const *names, size_t count, writer *out) {
    archive *map = archive_open(path, NULL);
    assert_non_null(map);
    arena memory = {0};
    for (size_t i = 0; i < count; i++) {
        loaded_file file;
        if (!archive_read(map, names[i], &memory, &file, NULL)) {
            continue;
        }
        if (count > 1) {
            bundle_add(out, names[i], file.contents);
        } else {
            write_bytes(out, file.contents.data, file.contents.size);
        }
    }
    arena_free(&memory);
    archive_free(map);
}

static void gather_map(const char *path, writer *out) {
    gather_members(path, map_members, COUNT_OF(map_members), out);
}

static void gather_script(const char *path, writer *out) {
    gather_members(path, &(const char *){"MapScript.galaxy"}, 1, out);
}

static void gather_m2(const char *path, writer *out) {
    const char *folder = test_format("%.*s", SPAN_ARGS(path_folder(path)));
    const char *name = path_name(path);
    const char *stem = test_format("%.*s", (int)(path_extension(name) - name), name);
    bundle_add(out, name, get_bytes(path));
    const text_list names = file_names_in(folder, test_memory());
    for (uint32_t i = 0; i < names.count; i++) {
        const char *other = names.items[i];
        if (text_starts_nocase(other, stem) &&
            (text_ends_nocase(other, ".skin") || text_ends_nocase(other, ".anim"))) {
            bundle_add(out, other, get_bytes(test_format("%s/%s", folder, other)));
        }
    }
}

static kind kinds[] = {
    {"maps/archives", ".SC2Map", &mpq_target, 1500, 256 << 10},
    {"maps/archives", ".SC2Map", &map_target, 1000, 1 << 20, gather_map},
    {"maps/archives", ".SC2Map", &mission_target, 1000, 64 << 10, gather_script},
    {"gamedata", ".xml", &catalog_target, 1500, 32 << 10},
    {"m3", ".m3", &m3_target, 1500, 128 << 10},
    {"m2", ".m2", &m2_target, 1500, 128 << 10, gather_m2},
    {"m3", ".dds", &dds_target, 1000, 128 << 10},
    {"m2", ".blp", &blp_target, 1000, 128 << 10},
};

static samples find_samples(const kind *of) {
    const char *root = corpus_path(of->folder);
    archive *folder = archive_open(root, NULL);
    text_list names = {0};
    samples found = {0};
    assert_true(folder && archive_list(folder, "", test_memory(), &names, NULL));
    for (uint32_t i = 0; i < names.count; i++) {
        uint64_t size = 0;
        if (!text_ends_nocase(names.items[i], of->extension) ||
            !archive_size(folder, names.items[i], &size, NULL) ||
            size > (of->gather ? 4 : 1) * of->most_bytes) {
            continue;
        }
        const char *path = test_format("%s/%s", root, names.items[i]);
        writer gathered = {0};
        if (of->gather) {
            of->gather(path, &gathered);
        }
        const bytes input = of->gather ? writer_bytes(&gathered) : get_bytes(path);
        if (input.size > 0 && input.size <= of->most_bytes) {
            const bytes kept = {arena_copy(test_memory(), input.data, input.size), input.size};
            assert_true(ARRAY_PUSH(test_memory(), &found, kept));
        }
        writer_free(&gathered);
    }
    archive_free(folder);
    return found;
}

/* In a bundle each part is as likely to be picked, whatever its size. */
static bytes pick_part(bytes input, uint64_t *random) {
    bytes picked = input;
    uint32_t count = 0;
    for (bundle_part part; bundle_next(&input, &part);) {
        if (part.contents.size > 0 && test_random(random) % ++count == 0) {
            picked = part.contents;
        }
    }
    return picked;
}

/* Cuts one in four short, and flips bytes in the others: half of them in a header. */
static void run_damaged(const fuzz_target *target, bytes input, uint64_t *random) {
    const bytes part = pick_part(input, random);
    const size_t start = (size_t)(part.data - input.data);
    const bool is_cut = test_random(random) % 4 == 0;
    const size_t lost = is_cut ? 1 + test_random(random) % part.size : 0;
    const size_t end = start + part.size;
    uint8_t *copy = malloc(MAX_OF(input.size - lost, 1U));
    assert_non_null(copy);
    memcpy(copy, input.data, end - lost);
    memcpy(copy + end - lost, input.data + end, input.size - end);
    for (uint32_t flips = is_cut ? 0 : 1 + test_random(random) % 3; flips > 0; flips--) {
        const size_t reach = test_random(random) % 2 ? part.size : MIN_OF(part.size, HEADER_BYTES);
        const size_t at = start + test_random(random) % reach;
        const uint32_t bit = test_random(random) % 12;
        copy[at] ^= (uint8_t)(bit < 8 ? 1U << bit : UINT8_MAX);
    }
    alarm(HANG_SECONDS);
    target->run((bytes){copy, input.size - lost});
    alarm(0);
    free(copy);
}

static void damaged_files_cause_no_fault(void **state) {
    const kind *of = *state;
    const samples found = find_samples(of);
    const char *wanted = getenv("THAW_SWEEP");
    const uint32_t cases = of->cases / (wanted && strcmp(wanted, "all") == 0 ? 1 : USUAL_SHARE);
    print_message("%u cases from %u %s files\n", cases, found.count, of->extension);
    assert_true(found.count > 0);
    uint64_t random = 1;
    for (uint32_t i = 0; found.count > 0 && i < cases; i++) {
        run_damaged(of->target, found.items[test_random(&random) % found.count], &random);
    }
}

int main(void) {
    if (!corpus_path("")) {
        return TEST_SKIPPED;
    }
    struct CMUnitTest tests[COUNT_OF(kinds)];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        tests[i] =
            (struct CMUnitTest)cmocka_unit_test_prestate(damaged_files_cause_no_fault, &kinds[i]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
