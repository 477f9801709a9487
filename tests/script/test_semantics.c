/* What each construct of the two languages does when it runs. */
#include "script/evaluate.h"

static evaluation galaxy(const char *declarations, const char *body) {
    return evaluate(&galaxy_language, test_format("%s\nvoid Main() {%s}", declarations, body));
}

static evaluation jass(const char *declarations, const char *body) {
    return evaluate(&jass_language,
                    test_format("%s\nfunction Main takes nothing returns nothing\n%s\nendfunction",
                                declarations, body));
}

static void assert_notes(evaluation run, const char *notes) {
    assert_string_equal(run.error ? run.error : "", "");
    assert_string_equal(run.notes, test_format("%s ", notes));
}

static void assert_fails(evaluation run, const char *message) {
    assert_non_null(run.error);
    assert_contains(run.error, message);
}

/* Each of the conditions must hold, and its opposite must not. */
#define assert_all(language, locals, ...)                                                          \
    require_all(&language##_language, locals, (const char *const[]){__VA_ARGS__, NULL})

static void require_all(const script_language *language, const char *locals,
                        const char *const *conditions) {
    for (const char *const *each = conditions; *each; each++) {
        const evaluation run =
            language == &jass_language
                ? jass("", test_format("%s\nif %s then\ncall Note(1)\nendif\n"
                                       "if not (%s) then\ncall Note(0)\nendif",
                                       locals, *each, *each))
                : galaxy("", test_format("%s if (%s) { Note(1); } if (!(%s)) { Note(0); }", locals,
                                         *each, *each));
        assert_string_equal(test_format("%s: %s", *each, run.error ? run.error : run.notes),
                            test_format("%s: 1 ", *each));
    }
}

static void ints_wrap_and_divide_toward_zero(void **state) {
    (void)state;
    assert_all(galaxy, "int max = 2147483647; int min = -max - 1; int m = -1; int n = -7;",
               "max + 1 == min", "min - 1 == max", "max * max == 1", "-min == min",
               "min / m == min", "min / -1 == min", "min % m == 0", "min % -1 == 0", "n / 2 == -3",
               "n % 2 == -1", "7 / (n + 5) == -3", "(n >> 1) == -4", "(m << 31) == min",
               "(m << 33) == -2", "(1 << m) == min", "~n == 6", "(n & 12) == 8", "(n | 2) == -5",
               "(n ^ m) == 6", "0 - min == min", "m - (-2147483647 - 1) == max");
}

static void fixed_has_twelve_bits_of_fraction(void **state) {
    (void)state;
    assert_all(galaxy, "fixed a = 2.5; fixed b = -0.25; fixed step = 1.0 / 4096; int n = 3;",
               "a + b == 2.25", "a - b == 2.75", "a * b == -0.625", "a / b == -10", "a * n == 7.5",
               "n / a == 1.19995", "2 * a == 5", "a % 1 == 0.5", "-b == 0.25", "a > 2", "n > a",
               "step > 0", "step / 2 == 0", "step * step == 0", "a * 200000 / 200000 == a",
               "524287 + a < 0");
}

static void bytes_are_cut_when_stored(void **state) {
    (void)state;
    assert_notes(galaxy("byte[2] all; byte Same(byte b) { return b; }",
                        "int n = 300; byte b = n; Note(b); b += 250; Note(b); Note(b * 100);"
                        "all[1] -= 1; Note(all[1]); Note(Same(n + 1));"),
                 "44 38 3800 255 45");
}

static void reals_are_floats(void **state) {
    (void)state;
    assert_all(jass,
               "local real a = 2.5\nlocal real b = -.25\nlocal integer n = 16777217\n"
               "local real zero = 0",
               "a + b == 2.25", "a - b == 2.75", "a * b == -.625", "a / b == -10", "-b == .25",
               "b < zero", "b < -.125", "b <= b", "a >= 2", "a != b", "-zero == zero",
               "n + zero == 16777216.", "n / 2 == 8388608", "7 / 2. == 3.5");
}

static void what_is_not_a_number_has_no_order(void **state) {
    (void)state;
    assert_all(jass,
               "local real big = 1000000000. * 1000000000.\nlocal real x = big * big * big\n"
               "set x = x - x",
               "x != x", "not (x == x)", "not (x < 1)", "not (x >= 1)");
}

static void strings_compare_by_contents(void **state) {
    (void)state;
    assert_all(galaxy, "string a = \"ab\"; string none; string empty = \"\";",
               "a + \"c\" == \"abc\"", "\"c\" + a == \"cab\"", "a != \"AB\"", "a != \"abc\"",
               "none == null", "null == none", "empty != null", "empty != none", "none + a == a",
               "a + null == a", "a < \"b\"", "a < a + a", "a >= a", "a > empty");
    assert_all(jass, "local string a = \"a\"", "a + \"b\" == \"ab\"", "a != null");
}

static void division_by_zero_ends_the_thread(void **state) {
    (void)state;
    const char *const bodies[] = {"n = 1 / n;", "n = 1 / 0;", "n %= n;", "f = 1.5 / f;", "f %= 0;"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const evaluation run = galaxy("int n; fixed f;", test_format("\n%s\nNote(1);", bodies[i]));
        assert_fails(run, "3: division by zero");
        assert_string_equal(run.notes, "");
    }
    assert_fails(jass("", "local real r = 0\nset r = 1 / -r"), "4: division by zero");
}

static void operands_go_left_to_right_and_logic_stops_early(void **state) {
    (void)state;
    assert_notes(galaxy("int g = 1; int Bump() { g += 1; return g; } void Two(int a, int b) {}",
                        "bool b = Note(0) > 0 && Note(9) > 0; b = Note(1) > 0 || Note(9) > 0;"
                        "Two(Note(2), Note(3)); Note(g * 10 + Bump() + g * 100);"),
                 "0 1 2 3 212");
    assert_notes(jass("", "if Note(0) > 0 and Note(9) > 0 then\nelseif Note(1) > 0 or Note(9) > 0 "
                          "then\ncall Note(2)\nelse\ncall Note(9)\nendif"),
                 "0 1 2");
}

static void a_target_may_be_its_own_operand(void **state) {
    (void)state;
    assert_notes(galaxy("", "int x = 3; bool b = true; int[4] a; a[3] = 2; x = 10 - x - x; Note(x);"
                            "x = a[x - 1]; Note(x); x *= x + 1; Note(x);"
                            "b = x == 0 || !b; if (!b) { Note(1); }"),
                 "4 2 6 1");
}

static void compound_assignment_finds_its_target_once(void **state) {
    (void)state;
    assert_notes(galaxy("int[3][3] a; string s = \"x\";",
                        "a[Note(1)][Note(2)] += 7; a[1][2] <<= 2; a[1][2] |= 3; a[1][2] ^= 1;"
                        "a[1][2] &= 27; a[1][2] >>= 1; a[1][2] /= 2; a[1][2] %= 4; Note(a[1][2]);"
                        "s += s; if (s == \"xx\") { Note(1); }"),
                 "1 2 2 1");
}

static void loops_break_and_continue(void **state) {
    (void)state;
    assert_notes(galaxy("", "int i; int j;"
                            "for (i = 0; i < 9; i += 1) {"
                            "  if (i == 1) { continue; } else if (i == 4) { break; }"
                            "  for (j = 0; ; j += 1) { if (j == i) { break; } }"
                            "  Note(j); }"
                            "while (false) { Note(9); }"
                            "do { i += 1; if (i == 5) { continue; } Note(i); } while (i < 6);"
                            "do { Note(7); } while (false);"
                            "do { if (i == 6) { break; } Note(9); } while (true);"),
                 "0 2 3 6 7");
    assert_notes(jass("", "local integer i = 0\nloop\nexitwhen i == 2\ncall Note(i)\n"
                          "set i = i + 1\nendloop\nloop\ncall Note(i)\nexitwhen true\nendloop\n"
                          "loop\nexitwhen true\ncall Note(9)\nendloop"),
                 "0 1 2");
}

static void a_count_is_joined_only_to_a_test_that_always_follows_it(void **state) {
    (void)state;
    assert_notes(galaxy("", "int i; int n = 3; const int step = 1;"
                            "for (; (step >= 0 && i <= n) || (step < 0 && i >= n); i += step) {}"
                            "Note(i); if (i == 0) { i += 9; } if (i >= 5) { Note(9); }"
                            "i += 1; do { if (i >= 7) { break; } Note(i); i = 7; } while (true);"
                            "Note(i); for (i = 0; i < n; i += 2) {} Note(i);"),
                 "4 5 7 4");
}

static void variables_start_as_zero_in_every_call(void **state) {
    (void)state;
    assert_notes(galaxy("int first = Note(5); int second = first + 1; int[2] g;"
                        "void F() { int n; int[3] a; Note(n + a[0] + a[2]); n = 1; a[0] = 1;"
                        " a[2] = 1; }",
                        "F(); F(); Note(second + g[1]);"),
                 "5 0 0 6");
}

static const char squads[] =
    "struct Member { int life; int[3] ammo; };"
    "struct Squad { int id; Member[2] members; };"
    "typedef int[3] Ammo;"
    "Squad[3] all;"
    "void Load(arrayref<Ammo> ammo, int i) { ammo[i] += 5; ammo[0] += 1; }"
    "void Heal(structref<Member> m) { m.life += 10; Load(m.ammo, 2); }"
    "void Serve(structref<Squad> s, int i) { Heal(s.members[i]); s.members[i].ammo[i] += 100; }"
    "int Deep(structref<Squad> s, int n) { if (n == 0) { Pause(); Serve(s, 1); return 0; }"
    "  return Deep(s, n - 1); }";

static void references_reach_globals_and_locals(void **state) {
    (void)state;
    const char *const squad[] = {"all[2]", "all[two]", "one", "some[two]"};
    for (size_t i = 0; i < COUNT_OF(squad); i++) {
        assert_notes(
            galaxy(squads, test_format("int two = 2; Squad one; Squad[3] some; structref<Squad> s;"
                                       "s = %s; Deep(s, 500); Note(%s.members[1].life);"
                                       "Note(%s.members[1].ammo[two]); Note(s.members[1].ammo[1]);"
                                       "Note(s.members[two - 1].ammo[0]); Note(s.members[0].life);",
                                       squad[i], squad[i], squad[i])),
            "10 5 100 1 0");
    }
}

static void every_index_is_checked_against_its_own_length(void **state) {
    (void)state;
    const char *const bodies[] = {"all[n].id = 1;",
                                  "all[3].id = 1;",
                                  "n = all[0].members[0].ammo[n];",
                                  "a[n] = 1;",
                                  "n = a[n];",
                                  "grid[0][n] = 1;",
                                  "grid[n - 3][n] = 1;",
                                  "grid[n][n - 3] = 1;",
                                  "Load(a, n);",
                                  "Heal(all[n].members[0]);",
                                  "n = thin[n][n - 3];"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        assert_fails(galaxy(squads, test_format("int n = 3; Ammo a; int[3][3] grid; int[3][1] thin;"
                                                "%s",
                                                bodies[i])),
                     "index 3 is out of range: the array has 0 to 2");
    }
    assert_fails(galaxy("int[3] a;", "int n = -1; a[n] = 0;"), "index -1 is out");
}

static void null_and_forged_references_fail(void **state) {
    (void)state;
    assert_fails(galaxy(squads, "structref<Squad> s; s.id = 1;"), "reference is null");
    assert_fails(galaxy(squads, "structref<Squad> s; Heal(s.members[1]);"), "reference is null");
    const script_value forged[] = {1, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < COUNT_OF(forged); i++) {
        assert_fails(evaluate_with(&galaxy_language,
                                   "struct S { int a; int b; }; int g;"
                                   "void Main(structref<S> s) { s.b = 1; }",
                                   &forged[i], 1),
                     "reference is null");
    }
}

static void funcrefs_call_what_they_hold(void **state) {
    (void)state;
    const char *const functions = "int Shape(int n); int Twice(int n) { return 2 * n; }"
                                  "int Less(int n) { return n - 1; } funcref<Shape>[2] table;";
    assert_notes(galaxy(functions, "funcref<Shape> f = Twice; table[1] = Less;"
                                   "Note(1 + f(table[1](f(5)))); if (f == Twice) { Note(1); }"),
                 "19 1");
    assert_fails(galaxy(functions, "table[0](1);"), "function that is called is null");
}

static void lists_grow_and_read_zero_past_their_end(void **state) {
    (void)state;
    const char *const list = "globals\ninteger array g\nendglobals\n"
                             "function Fill takes nothing returns integer\n"
                             "set g[900] = 4\nreturn 900\nendfunction";
    assert_notes(jass(list, "local string array s\ncall Note(g[5])\ncall Note(g[Fill()])\n"
                            "set g[1] = g[900] + g[901]\ncall Note(g[1])\nset s[40] = \"a\"\n"
                            "if s[40] + s[3] == \"a\" then\ncall Note(1)\nendif"),
                 "0 4 4 1");
    assert_notes(jass(list, "set g[1] = Fill()\ncall Note(g[1] + g[900])"), "904");
    assert_fails(jass(list, "set g[-1] = 1"), "index -1 is out");
    assert_fails(jass(list, "call Note(g[2000000000])"), "index 2000000000 is out");
}

static void a_missing_native_fails_only_where_its_result_is_used(void **state) {
    (void)state;
    const evaluation run = galaxy("native void Unknown(int n);",
                                  "Absent(); Unknown(Note(1)); Note(Absent()); Note(2);");
    assert_fails(run, "Absent is not implemented");
    assert_string_equal(run.notes, "1 ");
    assert_int_equal(run.missing_calls, 3);
}

static void temporaries_outlive_collections_and_waits(void **state) {
    (void)state;
    assert_notes(galaxy("string Churn() { int i; string s; for (i = 0; i < 20000; i += 1) {"
                        "  s = IntToString(i) + \"x\"; if (i % 1000 == 0) { Pause(); } }"
                        "  return s; }",
                        "string[2] kept; kept[1] = IntToString(1) + \"a\";"
                        "if (IntToString(2) + \"b\" + Churn() + kept[1] == \"2b19999x1a\") {"
                        "  Note(1); }"),
                 "1");
}

static void runaway_scripts_are_stopped(void **state) {
    (void)state;
    assert_fails(galaxy("", "while (true) {}"), "1000000 steps");
    assert_fails(galaxy("void F(int n) { if (n > 0) { F(n - 1); F(n - 1); } }", "F(60);"), "steps");
    assert_fails(galaxy("void F() { F(); }", "F();"), "nested more than 16384 deep");
    assert_fails(jass("", "loop\nendloop"), "steps");
}

static void only_what_runs_is_counted_and_a_wait_starts_afresh(void **state) {
    (void)state;
    const char *skipped = "";
    for (int i = 0; i < 100; i++) {
        skipped = test_format("%s n = n * n + 1;", skipped);
    }
    assert_notes(galaxy(test_format("void F(int n) { if (n < 0) {%s} if (n >= 0) { return; } %s }",
                                    skipped, skipped),
                        "int i; for (i = 1; i < 500000; i += 1) {"
                        "  F(i); if (i % 25000 == 0) { Pause(); } } Note(i);"),
                 "500000");
}

static void errors_name_the_line_of_each_call(void **state) {
    (void)state;
    const char *const endings[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *n = endings[i];
        const evaluation run =
            evaluate(&jass_language,
                     test_format("function F takes integer n returns integer%s%sreturn 1 / n%s"
                                 "endfunction%sfunction Main takes nothing returns nothing%s"
                                 "call F(1)%scall F(0)%sendfunction",
                                 n, n, n, n, n, n, n));
        assert_fails(run, "3: division");
        assert_contains(run.trace, "test:7");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ints_wrap_and_divide_toward_zero),
        cmocka_unit_test(fixed_has_twelve_bits_of_fraction),
        cmocka_unit_test(bytes_are_cut_when_stored),
        cmocka_unit_test(reals_are_floats),
        cmocka_unit_test(what_is_not_a_number_has_no_order),
        cmocka_unit_test(strings_compare_by_contents),
        cmocka_unit_test(division_by_zero_ends_the_thread),
        cmocka_unit_test(operands_go_left_to_right_and_logic_stops_early),
        cmocka_unit_test(a_target_may_be_its_own_operand),
        cmocka_unit_test(compound_assignment_finds_its_target_once),
        cmocka_unit_test(loops_break_and_continue),
        cmocka_unit_test(a_count_is_joined_only_to_a_test_that_always_follows_it),
        cmocka_unit_test(variables_start_as_zero_in_every_call),
        cmocka_unit_test(references_reach_globals_and_locals),
        cmocka_unit_test(every_index_is_checked_against_its_own_length),
        cmocka_unit_test(null_and_forged_references_fail),
        cmocka_unit_test(funcrefs_call_what_they_hold),
        cmocka_unit_test(lists_grow_and_read_zero_past_their_end),
        cmocka_unit_test(a_missing_native_fails_only_where_its_result_is_used),
        cmocka_unit_test(temporaries_outlive_collections_and_waits),
        cmocka_unit_test(runaway_scripts_are_stopped),
        cmocka_unit_test(only_what_runs_is_counted_and_a_wait_starts_afresh),
        cmocka_unit_test(errors_name_the_line_of_each_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
