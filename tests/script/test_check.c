/* The checker's rules, each with a program that keeps it and one that breaks it. */
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "script/compilation.h"
#include "support/test.h"

static script_value nothing(script_vm *vm, const script_value *args) {
    (void)vm;
    (void)args;
    return 0;
}

static const script_native natives[] = {
    {"int FixedToInt(fixed)", nothing},
    {"integer R2I(real)", nothing},
    {"fixed Sin(fixed)", nothing},
    {"real Sin(real)", nothing},
    {"int Sin(int)", nothing},
    {"point +(point, point)", nothing},
    {"bool ==(point, point)", nothing},
    {"trigger TriggerCreate(string)", nothing},
    {"void Flash()", nothing, 0, NATIVE_RECORDED},
    {"integer GetHandleId(handle)", nothing},
    {"nothing Kill(widget)", nothing},
};

typedef struct library {
    const char *path, *text;
} library;

static const library libraries[] = {
    {"Libs/Counter.galaxy", "int counter; static int hidden; static void Help() {}"},
    {"ping.galaxy", "include \"pong\"\nint ping;"},
    {"pong.galaxy", "include \"ping\"\nint pong;"},
    {"calls.galaxy", "native void Lost(); void Unused() { FixedToInt(1.0); }\n"
                     "void Later() { Lost(); } void Inner() { Flash(); }\n"
                     "void Outer() { Inner(); TriggerCreate(\"Later\"); }"},
};

static bool read_library(void *context, const char *path, arena *memory, script_source *out,
                         thaw_error *error) {
    (void)context;
    (void)memory;
    if (text_starts_nocase(path, "deep")) {
        const char *text = test_format("include \"deep%s\"", path);
        *out = (script_source){path, test_bytes(text)};
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (strcmp(libraries[i].path, path) == 0) {
            *out = (script_source){path, test_bytes(libraries[i].text)};
            return true;
        }
    }
    return FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(path), "no such file");
}

static program_desc describe(const script_language *language, const char *text) {
    static const native_list host = {natives, COUNT_OF(natives)};
    const script_source source = {"main", test_bytes(text)};
    return (program_desc){.language = language,
                          .sources = arena_copy(test_memory(), &source, sizeof source),
                          .source_count = 1,
                          .natives = &host,
                          .native_list_count = 1,
                          .include = read_library};
}

/* With a `message`, the source must have one mistake, which says that; with NULL, none. */
static void expect(const script_language *language, const char *text, const char *message) {
    const program_desc desc = describe(language, text);
    thaw_error error = {0};
    compilation unit = {.desc = &desc, .error = &error};
    const bool passed = check_program(&unit);
    const uint32_t mistakes = unit.mistakes;
    arena_free(&unit.memory);
    if (passed != !message || mistakes > 1 || (message && !strstr(error.message, message))) {
        fail_msg("%.300s\nwanted: %s\ngot %u: %s", text, message ? message : "no mistake", mistakes,
                 error.message);
    }
}

static void galaxy(const char *text, const char *message) {
    expect(&galaxy_language, text, message);
}

static void in_body(const char *globals, const char *body, const char *message) {
    galaxy(test_format("%s\nvoid Main() { %s }", globals, body), message);
}

static void jass(const char *text, const char *message) {
    expect(&jass_language, text, message);
}

static void in_jass_body(const char *before, const char *body, const char *message) {
    jass(test_format("type widget extends handle\ntype unit extends widget\n"
                     "type item extends widget\n%s\n"
                     "function main takes nothing returns nothing\n%s\nendfunction\n",
                     before, body),
         message);
}

static void a_file_is_included_once_however_it_is_named(void **state) {
    (void)state;
    in_body("include \"Libs/Counter\"\ninclude \"libs\\\\COUNTER.Galaxy\"", "counter = 1;", NULL);
    in_body("include \"ping\"", "ping = pong;", NULL);
    galaxy("include \"deep\"", "nested more than 64 deep");
}

static void a_missing_include_is_one_mistake(void **state) {
    (void)state;
    in_body("include \"Gone\"\nthing t; void Body();", "Call(a + b); t.x = 1; Body();",
            "there is no \"Gone.galaxy\"");
}

static void static_limits_a_name_to_its_file(void **state) {
    (void)state;
    const char *library_first = "include \"Libs/Counter\"\n";
    in_body(library_first, "hidden = 1;", "only Libs/Counter.galaxy can use it");
    in_body(test_format("%sstring hidden; static int Help() { return 1; }", library_first),
            "hidden = \"\"; counter = Help();", NULL);
    galaxy(test_format("%sint counter;", library_first),
           "already a variable, declared at Libs/Counter.galaxy:1");
}

static void an_unknown_name_is_explained_once(void **state) {
    (void)state;
    in_body("int score;", "scroe = scroe + 1;", "no variable \"scroe\"; did you mean \"score\"?");
    in_body("", "FixedToint(1.0);", "did you mean \"FixedToInt\"?");
    galaxy("strng s;", "no type \"strng\"; did you mean \"string\"?");
    galaxy("void A() { B(); }\n\nvoid B() {}", "only done on line 3");
    in_body("int n;", "n();", "\"n\" is a variable, not a function");
    galaxy("void A() { int mine; } void B() { mine = 1; }", "no variable \"mine\"");
    galaxy("void A(int x) { int x; }", "\"x\" is already a variable");
    in_body("string x;", "int x; x = 1;", NULL);
    in_body("void Wait() {}", "int Wait; Wait = 1;", "already a function");
    in_jass_body("", "local unit unit\nlocal real r = null\nset unit = null", NULL);
}

/* The type's name in a message shows what its size came to. */
static void size_is(const char *expression, int value) {
    in_body("const int k = 6; const byte b = 258;",
            test_format("const int n = k + 1; int[%s] a; a = 1;", expression),
            test_format("int[%d] cannot be assigned whole", value));
}

static void sizes_are_constant_expressions(void **state) {
    (void)state;
    size_is("n * k - 2", 40);
    size_is("b", 2);
    size_is("-n / -2 + -n % 4 + 10", 10);
    size_is("(1 << k | 3) & ~1 ^ 8", 74);
    size_is("(-64 >> 3) + 9", 1);
    size_is("2147483647 + 2147483647 + 5", 3);
    galaxy("int n = 2; int[n] a;", "must be made of constants");
    galaxy("int[1 / 0] a;", "must be made of constants");
    galaxy("int[2 - 3] a;", "at least 1, not -1");
    galaxy("int[1.5] a;", "size must be int, not fixed");
    galaxy("const int n = nope; int[n] a;", "no variable \"nope\"");
}

static void constants_cannot_change(void **state) {
    (void)state;
    in_body("const int k = 1;", "k += 1;", "\"k\" is a constant");
    in_body("", "const int k = FixedToInt(1.0); k = 1;", "\"k\" is a constant");
    galaxy("const int k;", "needs a value");
    in_body("", "Flash() = 1;", "only a variable");
}

static void only_an_int_converts_by_itself(void **state) {
    (void)state;
    in_body("int i; byte b; fixed f;", "f = i; b = i; i = b; f = b * f + 1; f += i; b |= 1;", NULL);
    in_body("int i;", "i = 1.5;", "must be int, not fixed; convert it with FixedToInt(fixed)");
    in_body("int i;", "i *= 1.5;", "must be int, not fixed");
    in_body("text t;", "t = \"a\";", "must be text, not string");
    in_body("bool b;", "b = 1;", "must be bool, not int");
    in_body("unit u; string s;", "u = null; s = null;", NULL);
    in_body("handle h; point p; string s;", "h = p; p = h; h = s; s = h;", NULL);
    in_body("handle h;", "h = 1;", "must be handle, not int");
    in_body("int i;", "i = null;", "must be int, not null");
    in_body("int i;", "i = Flash();", "this call returns nothing");
    in_body("unit u; point p;", "u = p;", "must be unit, not point");
}

static void operators_take_their_own_types(void **state) {
    (void)state;
    in_body("string s; bool b; unit u;", "s += s + \"a\"; b = s < s && u == null || !u;", NULL);
    in_body("string s;", "s = s + 1;", "+ does not work on string and int");
    in_body("fixed f;", "f = f << 1;", "<< does not work on fixed and int");
    in_body("fixed f;", "f = ~f;", "~ does not work on fixed");
    in_body("unit u; point p; bool b;", "b = u == p;", "== does not work on unit and point");
    in_body("point p;", "p = p + p; p += p;", NULL);
    in_body("point p;", "p -= p;", "-= does not work on point and point");
    in_body("int[2] a;", "if (a) {}", "a condition must be bool, not int[2]");
}

static void arrays_and_structs_are_used_by_their_parts(void **state) {
    (void)state;
    const char *types = "struct Cell { int[3] marks; string label; }; typedef Cell[4] Row;"
                        "Row[2] grid; Cell one;";
    in_body(types, "grid[1][3].marks[2] = 1; one.label = grid[0][0].label;", NULL);
    in_body(types, "grid = 1;", "Cell[2][4] cannot be assigned whole");
    in_body(types, "one = grid[0][0];", "set each field");
    in_body(types, "one.lable = \"\";", "Cell has no field \"lable\"; did you mean \"label\"?");
    in_body(types, "one[0] = 1;", "only an array has an index");
    in_body(types, "grid.x = 1;", "only a struct has fields");
    in_body(types, "one.marks[1.0] = 1;", "an index must be int");
    galaxy("struct S { int a; int a; };", "already a field");
    galaxy("struct S { S[2] inner; };", "cannot contain itself");
    galaxy("struct S { int a; }; void F(S s) {}", "pass a structref");
    galaxy("int[2] F();", "a result cannot be int[2]");
    galaxy("void v;", "a global cannot be void");
}

static void references_are_for_parameters_and_locals(void **state) {
    (void)state;
    const char *types = "struct S { int a; }; struct T { int a; }; typedef int[3] Three;"
                        "S s; T t; int[3] three; int[4] four;"
                        "void Take(structref<S> r, arrayref<Three> v) { r.a = v[0]; }";
    in_body(types, "structref<S> r = s; Take(r, three); r = s;", NULL);
    in_body(types, "Take(t, three);", "argument 1 (r) of Take must be structref<S>, not T");
    in_body(types, "Take(s, four);", "must be arrayref<int[3]>, not int[4]");
    in_body(types, "structref<Three> r;", "structref needs a struct");
    in_body(types, "structref<S>[2] r;", "no arrays of structref<S>");
    galaxy(test_format("%s structref<S> g;", types), "a global cannot be");
    galaxy(test_format("%s struct U { structref<S> f; };", types), "a field cannot be");
    galaxy(test_format("%s structref<S> F();", types), "a result cannot be");
}

static void a_funcref_takes_functions_like_its_prototype(void **state) {
    (void)state;
    const char *types = "int Shape(int a); int Twice(int a) { return a * 2; } void Other() {}"
                        "funcref<Shape>[2] table;";
    in_body(types, "funcref<Shape> f = Twice; table[0] = f; if (f != null) { table[0](f(1)); }",
            NULL);
    in_body(types, "table[0] = Other;", "a function like int Shape(int), not void Other()");
    in_body(types, "table[0]();", "int Shape(int) takes 1 argument, not 0");
    in_body(types, "table[0] = FixedToInt;", "can only be called");
    in_body(types, "Shape(1); Shape(2);", "never given a body");
}

static void a_body_must_match_its_prototype(void **state) {
    (void)state;
    galaxy("int F(int a); int G() { return F(1); } int F(int b) { return b; } int F(int c);", NULL);
    galaxy("int F(int a); int F(fixed a) { return 1; }", "it was declared as int F(int)");
    galaxy("void F() {} void F() {}", "already a function");
}

static void every_path_must_return(void **state) {
    (void)state;
    const char *const returning[] = {
        "if (b) { return 1; } else if (!b) { return 2; } else { return 3; }",
        "while (true) { while (b) { break; } }", "for (;;) {}", "do { return 1; } while (b);"};
    const char *const falling[] = {"", "if (b) { return 1; } else if (!b) { return 2; }",
                                   "while (b) { return 1; }", "while (true) { if (b) { break; } }",
                                   "do { if (b) { continue; } return 1; } while (b);"};
    for (size_t i = 0; i < COUNT_OF(returning); i++) {
        galaxy(test_format("int F(bool b) { %s }", returning[i]), NULL);
    }
    for (size_t i = 0; i < COUNT_OF(falling); i++) {
        galaxy(test_format("int F(bool b) { %s }", falling[i]), "without returning int");
    }
    galaxy("int F() { return; }", "must return int");
    in_body("", "return 1;", "returns nothing");
    in_body("", "while (true) {} break;", "no loop here to leave");
    in_body("", "continue;", "no loop here to continue");
}

static void natives_come_from_the_host(void **state) {
    (void)state;
    in_body("fixed f;", "f = Sin(0.5);", NULL);
    in_body("string Sin() { return \"\"; } string s;", "s = Sin();", NULL);
    in_body("native fixed Sin(fixed a); native fixed Sin(fixed b); native void Lost();", "Lost();",
            NULL);
    galaxy("native int Sin(int a);", "declares int Sin(int), but the native is fixed Sin(fixed)");
    in_body("", "R2I(1.0);", "no function \"R2I\"");
    in_jass_body("native GetHandleId takes unit u returns integer", "call Kill(null)", NULL);
    in_jass_body("", "local integer i = Sin(1)", "convert it with R2I(real)");
}

static const char *repeat(const char *text, size_t times) {
    const size_t size = strlen(text);
    char *all = arena_alloc(test_memory(), size * times + 1, 1);
    for (size_t i = 0; i < size * times; i++) {
        all[i] = text[i % size];
    }
    return all;
}

static void sizes_have_limits(void **state) {
    (void)state;
    galaxy("int[65536][65536] a;", "holds 4294967296 values");
    galaxy(test_format("int[%d] a; int b;", LIMIT_SCRIPT_VALUES), "\"b\", the globals would");
    galaxy(test_format("struct S { int[%d] a; int b; };", LIMIT_SCRIPT_VALUES), "\"b\", S would");
    galaxy(test_format("int%s a;", repeat("[1]", LIMIT_SCRIPT_DIMENSIONS + 1)), "dimensions");
}

static void jass_handles_form_a_tree(void **state) {
    (void)state;
    const char *globals = "globals\nunit u\nitem i\nwidget w\nboolean b\nendglobals";
    in_jass_body(globals, "set w = u\nset b = u == w or u != i\ncall GetHandleId(i)", NULL);
    in_jass_body(globals, "set u = w", "must be unit, not widget");
    in_jass_body(globals, "set u = i", "must be unit, not item");
    in_jass_body(globals, "if u then\nendif", "a condition must be boolean, not unit");
    in_jass_body(globals, "set b = \"a\" < \"b\"", "< does not work on string and string");
    jass("type number extends integer\n", "only a handle type can be extended");
}

static void jass_has_code_lists_and_constant_functions(void **state) {
    (void)state;
    const char *before = "globals\ninteger array list\nconstant real HALF = 1 / 2.\nendglobals\n"
                         "function F takes nothing returns nothing\nendfunction\n"
                         "function G takes integer i returns nothing\nendfunction\n";
    in_jass_body(before, "local code c = function F\nset list[9] = list[1]", NULL);
    in_jass_body(before, "local code c = function G", "takes arguments");
    in_jass_body(before, "local code c = F", "bare name");
    in_jass_body(before, "local code array c", "no arrays of code");
    in_jass_body(before, "call G(list)", "must be integer, not integer array");
    in_jass_body(before, "set HALF = 1", "is a constant");
    const char *constant = "%sconstant function H takes nothing returns nothing\n%s\nendfunction\n";
    jass(test_format(constant, before, "call F()"), "cannot call \"F\"");
    jass(test_format(constant, before, "set list[0] = 1"), "cannot change the global");
}

/* A word in another's place mostly leaves the syntax whole, so the checker gets the odd cases.
 * In `text`, _ parts the words and @ ends a line. */
static void swap_words(const script_language *language, const char *text) {
    span words[256], rest = span_of(text);
    uint32_t count = 0, refused = 0;
    while (count < COUNT_OF(words) && span_split(&rest, '_', &words[count])) {
        count++;
    }
    uint64_t seed = 1;
    enum {
        ROUNDS = 1500
    };
    for (uint32_t round = 0; count && round < ROUNDS; round++) {
        const uint32_t to = test_random(&seed) % count;
        const uint32_t from = round ? test_random(&seed) % count : to;
        char source[2048], *end = source;
        for (uint32_t i = 0; i < count; i++) {
            const span word = words[i == to ? from : i];
            end += sprintf(end, "%.*s ", SPAN_ARGS(word));
        }
        for (char *mark = strchr(source, '@'); mark; mark = strchr(mark, '@')) {
            *mark = '\n';
        }
        const program_desc desc = describe(language, source);
        thaw_error error = {0};
        script_program *program = script_compile(&desc, &error);
        assert_ok(program || (round && error.line), &error);
        refused += !program;
        script_program_free(program);
    }
    assert_in_range(refused, 1, ROUNDS - 2);
}

static void a_changed_word_gives_a_program_or_a_mistake_with_its_line(void **state) {
    (void)state;
    swap_words(&galaxy_language,
               "const_int_k_=_2_; struct_S_{_byte_[_k_]_a_;_string_s_;};_S_g_;_point_p_;"
               "_int_P_(_fixed_x_); int_F_(_structref_<_S_>_r_,_funcref_<_P_>_f_) {_fixed_y_=_k_;"
               "_r_._a_[_1_]_+=_f_(_-_y_);_r_=_g_; while (_p_!=_p_+_p_&&_!_k_) {_break_;}"
               "_g_._s_=_\"\"_+_r_._s_;_Flash_(); return_F_(_g_,_P_)_<<_k_;}");
    swap_words(&jass_language,
               "type_u_extends_handle_@globals@_real_array_a_@_code_c_=_null_@endglobals@"
               "function_G_takes_nothing_returns_nothing_@endfunction@"
               "function_F_takes_u_x_returns_integer_@set_c_=_function_G_@set_a_[_1_]_=_-_2_*_.5_@"
               "if_x_==_null_or_not_true_then@call_G_()@endif@return_F_(_x_)@endfunction@");
}

static bool is_main(void *context, const char *file) {
    (void)context;
    return strcmp(file, "main") == 0;
}

static void add_call(void *context, const called_function *called) {
    const char **list = context;
    *list = test_format("%s%s %s %d %u\n", *list, called->name, called->file ? called->file : "-",
                        called->support, called->call_sites);
}

static void calls_are_listed_with_the_natives_that_they_lead_to(void **state) {
    (void)state;
    const program_desc desc = describe(
        &galaxy_language, "include \"calls\"\nfixed f = Sin(1); void Main() { Outer(); Outer(); }");
    thaw_error error;
    script_program *program = script_compile(&desc, &error);
    assert_ok(program, &error);
    const char *list = "";
    assert_ok(script_list_calls(program, is_main, add_call, (void *)&list, &error), &error);
    assert_string_equal(list, "Flash - 1 0\nLost - 2 0\nOuter calls.galaxy 0 2\nSin - 0 1\n"
                              "TriggerCreate - 0 0\n");
    script_program_free(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_included_once_however_it_is_named),
        cmocka_unit_test(a_missing_include_is_one_mistake),
        cmocka_unit_test(static_limits_a_name_to_its_file),
        cmocka_unit_test(an_unknown_name_is_explained_once),
        cmocka_unit_test(sizes_are_constant_expressions),
        cmocka_unit_test(constants_cannot_change),
        cmocka_unit_test(only_an_int_converts_by_itself),
        cmocka_unit_test(operators_take_their_own_types),
        cmocka_unit_test(arrays_and_structs_are_used_by_their_parts),
        cmocka_unit_test(references_are_for_parameters_and_locals),
        cmocka_unit_test(a_funcref_takes_functions_like_its_prototype),
        cmocka_unit_test(a_body_must_match_its_prototype),
        cmocka_unit_test(every_path_must_return),
        cmocka_unit_test(natives_come_from_the_host),
        cmocka_unit_test(sizes_have_limits),
        cmocka_unit_test(jass_handles_form_a_tree),
        cmocka_unit_test(jass_has_code_lists_and_constant_functions),
        cmocka_unit_test(a_changed_word_gives_a_program_or_a_mistake_with_its_line),
        cmocka_unit_test(calls_are_listed_with_the_natives_that_they_lead_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
