/* Storages past a limit, laid out by hand where casc_writer.c makes nothing so odd. */
#include "vfs/casc_writer.h"

#include "base/limits.h"
#include "base/writer.h"
#include "vfs/casc/storage.h"

enum {
    /* Deflate could expand so many bytes past the limit on a file, so the claim is believed. */
    PACKED_BYTES = 1 << 20
};

static void assert_limit(const thaw_error *error, const char *message) {
    assert_contains(error->message, message);
    assert_int_equal(error->code, THAW_ERROR_LIMIT);
}

/* A stream of one chunk, with no table. */
static void start_stream(writer *out, char mode) {
    write_text(out, "BLTE");
    write_u32(out, 0);
    write_u8(out, (uint8_t)mode);
}

static bool decodes_nested(int depth, thaw_error *error) {
    writer out = {0};
    for (int i = 0; i <= depth; i++) {
        start_stream(&out, i < depth ? 'F' : 'N');
    }
    write_u8(&out, 'x');
    blte stream;
    uint8_t decoded;
    const bool done = blte_open(reader_open("data", writer_bytes(&out), error), 1, &stream) &&
                      blte_decode(&stream, &decoded);
    writer_free(&out);
    return done;
}

static void blocks_nest_only_so_deep(void **state UNUSED) {
    thaw_error error;
    assert_ok(decodes_nested(LIMIT_BLTE_DEPTH, &error), &error);
    assert_false(decodes_nested(LIMIT_BLTE_DEPTH + 1, &error));
    assert_limit(&error, "nest more than 4 deep");
}

static void a_huge_file_is_refused_undecoded(void **state UNUSED) {
    const fake_file file = {"a/huge",
                            {ARENA_NEW(test_memory(), uint8_t, PACKED_BYTES), PACKED_BYTES},
                            .chunks = "n",
                            .claimed_size = LIMIT_FILE_BYTES + 1};
    archive *storage;
    thaw_error error;
    assert_ok(casc_open(put_install(ROOT_TEXT, &file, 1), (casc_options){0}, &storage, &error),
              &error);
    loaded_file loaded;
    assert_false(archive_read(storage, file.name, test_memory(), &loaded, &error));
    assert_limit(&error, "unpacks to more than 536870912 bytes");
    archive_free(storage);
}

static void a_small_part_of_a_huge_block_is_refused_undecoded(void **state UNUSED) {
    writer out = {0};
    start_stream(&out, 'Z');
    write_fill(&out, 0, PACKED_BYTES);
    thaw_error error;
    blte stream;
    const reader in = reader_open("data", writer_bytes(&out), &error);
    assert_ok(blte_open(in, LIMIT_FILE_BYTES + 1, &stream), &error);
    bytes part;
    assert_false(blte_view(&stream, 0, 1, test_memory(), &part));
    assert_limit(&error, "unpacks to more than 536870912 bytes");
    writer_free(&out);
}

/* `size` bytes of `pattern`, and at least one of zeros. */
static void write_bit_row(writer *out, uint8_t pattern, uint32_t size, uint32_t bit_count) {
    write_u64(out, size + 8 - size % 8);
    write_fill(out, pattern, size);
    write_fill(out, 0, 8 - size % 8);
    write_u32(out, bit_count);
    write_fill(out, 0, 4 + 3 * 8);
}

/* In each level the nodes, a multiple of eight, form one chain and link to the next level. */
static void write_chains(writer *out, uint32_t nodes, uint8_t ends_name, int levels) {
    write_bit_row(out, 0x55, nodes / 4, 2 * nodes + 1);
    write_bit_row(out, ends_name, nodes / 8, nodes);
    write_bit_row(out, levels > 1 ? 0xFE : 0, nodes / 8, nodes);
    write_u64(out, nodes);
    write_fill(out, 1, nodes);
    write_fill(out, 0, 4 * sizeof(uint64_t)); /* no high bits of links, and no tail */
    write_bit_row(out, 0, 0, 0);
    if (levels > 1) {
        write_chains(out, nodes, 0, levels - 1);
    }
    write_fill(out, 0, 2 * sizeof(uint64_t));
}

/* The one trie serves for both the packages and the names. */
static bool opens_with_trie(uint32_t nodes, uint8_t ends_name, int levels, thaw_error *error) {
    enum {
        ROWS_AT = 48,
        TRIE_AT = ROWS_AT + 2 * 20
    };
    writer root = {0};
    write_text(&root, "MNDX");
    write_bytes(&root, (uint32_t[]){2, 2, 0, 0, ROWS_AT, 2, 20, 0, 0, 0, 24}, ROWS_AT - 4);
    write_bytes(&root, (uint32_t[10]){[3] = TRIE_AT, [8] = TRIE_AT}, TRIE_AT - ROWS_AT);
    write_bytes(&root, "MAR", 4);
    write_chains(&root, nodes, ends_name, levels);
    const char *game = scratch_folder();
    const char *key = put_storage(game, "SC2Data", writer_bytes(&root), NULL, 0);
    put_text(game, ".build.info", test_format("Build Key!HEX:16\n%s", key));
    writer_free(&root);
    archive *storage;
    if (!casc_open(game, (casc_options){0}, &storage, error)) {
        return false;
    }
    archive_free(storage);
    return true;
}

static void tries_nest_only_so_deep(void **state UNUSED) {
    thaw_error error;
    assert_ok(opens_with_trie(8, 0, LIMIT_CASC_TRIES, &error), &error);
    assert_false(opens_with_trie(8, 0, LIMIT_CASC_TRIES + 1, &error));
    assert_limit(&error, "nest more than 127 deep");
}

static void a_root_has_a_greatest_number_of_packages(void **state UNUSED) {
    thaw_error error;
    assert_false(opens_with_trie(LIMIT_ARCHIVE_MEMBERS + 8, 0xFF, 1, &error));
    assert_limit(&error, "more than 1048576 packages");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_nest_only_so_deep),
        cmocka_unit_test(a_huge_file_is_refused_undecoded),
        cmocka_unit_test(a_small_part_of_a_huge_block_is_refused_undecoded),
        cmocka_unit_test(tries_nest_only_so_deep),
        cmocka_unit_test(a_root_has_a_greatest_number_of_packages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
