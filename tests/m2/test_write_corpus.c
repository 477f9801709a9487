/* Real models, written again. */
#include "support/test.h"

#include "m2/peer.h"
#include "m2/round_trip.h"

typedef void model_visitor(void *context, const char *name, const m2_model *model);

static void each_model(const char *complete, model_visitor *visit, void *context) {
    const json_t *table = read_table(corpus_path("m2/expected.tsv"));
    size_t visited = 0;
    for (size_t i = 0; i < json_array_size(table); i++) {
        const json_t *row = json_array_get(table, i);
        if (strcmp(table_cell(row, "complete"), complete) == 0) {
            m2_model *model = read_m2_in(corpus_path("m2"), table_cell(row, "file"), true);
            visit(context, table_cell(row, "file"), model);
            m2_free(model);
            visited++;
        }
    }
    assert_true(visited > 0);
}

static void write_and_read(void *context, const char *name, const m2_model *model) {
    (void)context;
    (void)name;
    assert_m2_round_trip(model);
}

static void every_complete_model_reads_back_equal(void **state) {
    each_model("yes", write_and_read, *state);
}

static void be_refused(void *context, const char *name, const m2_model *model) {
    (void)context;
    m2_files files;
    thaw_error error;
    assert_false(m2_bake(model, name, test_memory(), &files, &error));
    assert_contains(error.message, model->missing.items[0]);
}

static void every_partial_model_is_refused(void **state) {
    each_model("no", be_refused, *state);
}

/* The corpus's only chunked models lack LODs, so here those are empty. */
static void a_real_chunked_model_keeps_its_chunks_in_order(void **state) {
    (void)state;
    m2_model *model = read_m2_in(corpus_path("m2"), "legion/m2/5408474.m2", true);
    model->missing.count = 0;
    assert_m2_round_trip(model);
    m2_model *again = read_m2_in(write_m2_to_scratch(model), "model.m2", false);
    static const char *const tags[] = {"MD21", "TXAC", "LDV1", "PCOL", "DPIV", "SFID", "TXID"};
    assert_int_equal(again->chunks.count, COUNT_OF(tags));
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        assert_string_equal(again->chunks.items[i].tag, tags[i]);
    }
    m2_free(again);
    m2_free(model);
}

static void give_to_peer(void *check, const char *name, const m2_model *model) {
    peer_check_add(check, name, model);
}

static void the_peer_opens_every_complete_model_written_for_wrath(void **state) {
    (void)state;
    peer_check check = peer_check_start();
    each_model("yes", give_to_peer, &check);
    peer_check_run(&check);
}

int main(void) {
    if (!corpus_path("m2")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_complete_model_reads_back_equal),
        cmocka_unit_test(every_partial_model_is_refused),
        cmocka_unit_test(a_real_chunked_model_keeps_its_chunks_in_order),
        cmocka_unit_test(the_peer_opens_every_complete_model_written_for_wrath),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
