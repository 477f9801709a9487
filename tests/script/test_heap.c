#include <string.h>

#include "script/machine_fixture.h"

static const char busy_script[] =
    "handle[8] kept; int turns;\n"
    "int helper() { string s = \"helper \" + IntToString(turns); Sleep(turns % 5);\n"
    "  return StringLength(s); }\n"
    "void churn() { string mine = \"mine \" + IntToString(Now()); string s; int i;\n"
    "  while (true) {\n"
    "    for (s = \"\"; StringLength(s) < turns % 9 * 40; s += mine + mine + mine + mine) {}\n"
    "    kept[turns % 8] = Link(Link(null, s), mine + IntToString(Start(\"helper\", 0, 2)));\n"
    "    turns += 1; Sleep(1);\n"
    "  } }\n"
    "void report() { while (true) { Sleep(97); Log(Label(kept[3]) + Label(Next(kept[5]))); } }\n"
    "void main() { Start(\"churn\", 0, 0); Start(\"report\", 0, 0);\n"
    "  Sleep(1); Start(\"churn\", 0, 1); }";

/* Gives the most that the heap held. */
static size_t run_ticks(test_machine *machine, int64_t from, int64_t to) {
    size_t peak = 0;
    for (int64_t tick = from; tick < to; tick++) {
        script_run(machine->vm, tick);
        peak = MAX_OF(peak, script_heap_size(machine->vm));
    }
    return peak;
}

static void a_periodic_thread_runs_for_hours_in_constant_memory(void **state) {
    (void)state;
    const int64_t minute = INT64_C(60) * 16;
    test_machine *machine = machine_run(busy_script);
    const size_t early = run_ticks(machine, 1, 5 * minute);
    assert_in_range(run_ticks(machine, 5 * minute, 180 * minute), early - 2048, early + 2048);
    assert_in_range(early, 1, 128 << 10);
    assert_int_equal(strlen(machine_global(machine, "turns")), strlen("100000"));
    machine_free(machine);
}

static void a_long_chain_survives_collections(void **state) {
    (void)state;
    test_machine *machine =
        machine_run("int intact;\n"
                    "void main() { handle h; int i;\n"
                    "  for (; i < 200000; i += 1) { h = Link(h, \"n\" + IntToString(i)); }\n"
                    "  for (; h != null; h = Next(h)) { i -= 1;\n"
                    "    intact += BoolToInt(Label(h) == \"n\" + IntToString(i)); } }");
    assert_string_equal(machine_global(machine, "intact"), "200000");
    machine_free(machine);
}

static void garbage_does_not_count_against_the_limit(void **state) {
    (void)state;
    test_machine *machine =
        machine_with("test.galaxy",
                     "int i; void main() { handle h;\n"
                     "  for (; i < 450; i += 1) { h = Link(h, \"\"); }\n"
                     "  for (; i < 50000; i += 1) { Link(h, IntToString(i)); } }",
                     (vm_desc){.memory_limit = 16 << 10});
    script_run(machine->vm, 0);
    assert_string_equal(machine_global(machine, "i"), "50000");
    machine_free(machine);
}

static void the_root_keeps_a_list_that_grows_and_shrinks(void **state) {
    (void)state;
    test_machine *machine = machine_run("void main() {}");
    script_vm *vm = machine->vm;
    const script_value lost = script_new_object(vm, 7, 1 << 20);
    assert_null(script_object(vm, lost, 8));
    script_value *list = script_root(vm);
    for (int i = 0; i < 5000; i++) {
        script_value *record = script_append(vm, list, 8, 3 * sizeof *record);
        assert_int_equal(record[0] | record[1] | record[2], 0);
        record[1] = script_new_string(vm, span_of(test_format("%d", i)));
    }
    script_run(vm, 1);
    assert_null(script_object(vm, lost, 7));
    const script_value *records = script_object(vm, *list, 8);
    assert_string_equal(script_string(vm, records[3 * 4999 + 1]).data, "4999");

    const size_t before = script_heap_size(vm);
    script_resize(vm, *list, 2 * sizeof *records);
    assert_true(script_heap_size(vm) < before);
    records = script_resize(vm, *list, 6 * sizeof *records);
    assert_string_equal(script_string(vm, records[1]).data, "0");
    assert_int_equal(records[4], 0);

    assert_null(script_resize(vm, *list, SIZE_MAX));
    assert_contains(machine_take(&machine->errors), "bytes of memory");
    machine_free(machine);
}

static uint64_t hash_of(const test_machine *machine) {
    state_walk walk = {WALK_TO_HASH};
    script_walk(machine->vm, &walk);
    return walk.hash;
}

static bool restore(const test_machine *machine, bytes saved) {
    state_walk walk = {WALK_TO_RESTORE, .unread = saved};
    script_walk(machine->vm, &walk);
    return !walk.failed && walk.unread.size == 0;
}

static void a_restored_machine_has_the_same_hash_and_future(void **state) {
    (void)state;
    for (int64_t saved_at = 1; saved_at < 1500; saved_at += 211) {
        test_machine *first = machine_run(busy_script), *second = machine_run(busy_script);
        run_ticks(first, 1, saved_at + 1);
        run_ticks(second, 1, saved_at % 2 * 700);
        assert_true(hash_of(first) != hash_of(second));
        state_walk save = {WALK_TO_SAVE};
        script_walk(first->vm, &save);
        assert_true(restore(second, writer_bytes(&save.saved)));
        writer_free(&save.saved);
        machine_take(&first->log);
        machine_take(&second->log);
        for (int64_t tick = saved_at + 1; tick < saved_at + 600; tick += 50) {
            assert_true(hash_of(first) == hash_of(second));
            assert_int_equal(run_ticks(first, tick, tick + 50), run_ticks(second, tick, tick + 50));
        }
        const char *log = machine_take(&first->log);
        assert_contains(log, "mine");
        assert_string_equal(machine_take(&second->log), log);
        machine_free(first);
        machine_free(second);
    }
}

static void a_cut_save_is_refused(void **state) {
    (void)state;
    test_machine *machine = machine_run(busy_script);
    run_ticks(machine, 1, 4);
    state_walk save = {WALK_TO_SAVE};
    script_walk(machine->vm, &save);
    for (size_t size = 0; size <= save.saved.size; size++) {
        assert_int_equal(restore(machine, (bytes){save.saved.data, size}), size == save.saved.size);
    }
    writer_free(&save.saved);
    machine_free(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_periodic_thread_runs_for_hours_in_constant_memory),
        cmocka_unit_test(a_long_chain_survives_collections),
        cmocka_unit_test(garbage_does_not_count_against_the_limit),
        cmocka_unit_test(the_root_keeps_a_list_that_grows_and_shrinks),
        cmocka_unit_test(a_restored_machine_has_the_same_hash_and_future),
        cmocka_unit_test(a_cut_save_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
