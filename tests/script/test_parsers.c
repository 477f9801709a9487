#include <string.h>

#include "base/limits.h"
#include "base/writer.h"
#include "script/compilation.h"
#include "support/test.h"

static const script_language *const galaxy = &galaxy_language, *const jass = &jass_language;

static void draw_list(const compilation *unit, const tree_node *node, writer *out);

static void draw_literal(const compilation *unit, const tree_node *node, writer *out) {
    float real;
    memcpy(&real, &node->value, sizeof real);
    if (node->literal_kind == KIND_STRING) {
        write_format(out, "<%s>", table_text(&unit->names, node->name));
    } else if (node->literal_kind == KIND_FLOAT) {
        write_format(out, "%gf", (double)real);
    } else if (node->literal_kind == KIND_WRONG) {
        write_text(out, "?");
    } else {
        write_format(out, "%d%s", node->value, node->literal_kind == KIND_FIXED ? "x" : "");
    }
}

/* As an S-expression: a label, then the name if the node has one, then its three lists. */
static void draw(const compilation *unit, const tree_node *node, writer *out) {
    static const char *const operations[] = {
        "",  "neg", "!", "~",  "+",  "-", "*",  "/", "%",  "<<", ">>",
        "&", "|",   "^", "==", "!=", "<", "<=", ">", ">=", "&&", "||"};
    static const struct {
        const char *label;
        bool is_named;
    } kinds[TREE_INCLUDE + 1] = {
        [TREE_ARRAY_TYPE] = {"array"},
        [TREE_FUNCREF_TYPE] = {"funcref", true},
        [TREE_ARRAYREF_TYPE] = {"arrayref"},
        [TREE_STRUCTREF_TYPE] = {"structref"},
        [TREE_FUNCTION] = {"function", true},
        [TREE_INDEX] = {"at"},
        [TREE_FIELD] = {".", true},
        [TREE_CALL] = {"call"},
        [TREE_UNARY] = {""},
        [TREE_BINARY] = {""},
        [TREE_ASSIGN] = {"="},
        [TREE_EVALUATE] = {"eval"},
        [TREE_IF] = {"if"},
        [TREE_WHILE] = {"while"},
        [TREE_DO] = {"do"},
        [TREE_BREAK] = {"break"},
        [TREE_CONTINUE] = {"continue"},
        [TREE_RETURN] = {"return"},
        [TREE_VARIABLE] = {"var", true},
        [TREE_PROCEDURE] = {"def", true},
        [TREE_STRUCT] = {"struct", true},
        [TREE_TYPEDEF] = {"typedef", true},
        [TREE_SUBTYPE] = {"type", true},
        [TREE_INCLUDE] = {"include", true},
    };
    if (node->kind == TREE_LITERAL) {
        draw_literal(unit, node, out);
        return;
    }
    if (node->kind == TREE_NAME || node->kind == TREE_NAMED_TYPE) {
        write_text(out, table_text(&unit->names, node->name));
        return;
    }
    write_format(out, "(%s%s", operations[node->operation], kinds[node->kind].label);
    if (kinds[node->kind].is_named) {
        write_format(out, " %s", table_text(&unit->names, node->name));
    }
    draw_list(unit, node->first, out);
    draw_list(unit, node->second, out);
    write_text(out, node->third ? " :" : "");
    draw_list(unit, node->third, out);
    write_text(out, ")");
}

static void draw_list(const compilation *unit, const tree_node *node, writer *out) {
    for (; node; node = node->next) {
        write_text(out, out->size ? " " : "");
        draw(unit, node, out);
    }
}

typedef struct parsed {
    const char *tree;
    const char *places;                   /* of the mistakes, as "line:column " each */
    const char *message, *excerpt, *code; /* of the first */
    size_t mistakes;
} parsed;

static parsed parse_bytes(const script_language *language, bytes text) {
    const program_desc desc = {.language = language, .findings = thaw_findings_new()};
    compilation unit = {.desc = &desc};
    assert_true(ARRAY_PUSH(&unit.memory, &unit.files, (script_source){"test", text}));
    writer tree = {0};
    draw_list(&unit, language->parse(&unit, 0), &tree);
    parsed result = {arena_text_n(test_memory(), (const char *)tree.data, tree.size), "", "", "",
                     .mistakes = thaw_findings_count(desc.findings)};
    for (size_t i = result.mistakes; i--;) {
        const thaw_finding *mistake = thaw_findings_get(desc.findings, i);
        assert_true(i == LIMIT_SCRIPT_MISTAKES || text_starts_nocase(mistake->code, "syntax"));
        result.places = test_format("%u:%u %s", mistake->line, mistake->column, result.places);
        result.message = test_format("%s", mistake->message);
        result.excerpt = test_format("%s", mistake->excerpt ? mistake->excerpt : "");
        result.code = mistake->code;
    }
    writer_free(&tree);
    thaw_findings_free(desc.findings);
    arena_free(&unit.memory);
    return result;
}

static parsed parse(const script_language *language, const char *text) {
    return parse_bytes(language, test_bytes(text));
}

static void assert_tree(const script_language *language, const char *text, const char *tree) {
    const parsed result = parse(language, text);
    assert_string_equal(result.message, "");
    assert_string_equal(result.tree, tree);
}

static const char *with_value(const script_language *language, const char *value) {
    return test_format(language == galaxy ? "t v = %s;" : "globals\nt v = %s\nendglobals", value);
}

static void assert_value(const script_language *language, const char *value, const char *tree) {
    assert_tree(language, with_value(language, value), test_format("(var v t %s)", tree));
}

static void assert_refused(const script_language *language, const char *text, const char *why) {
    const parsed result = parse(language, text);
    assert_contains(result.message, why);
    assert_int_equal(result.mistakes, 1);
}

static void galaxy_operators_bind_as_in_c(void **state) {
    (void)state;
    assert_value(galaxy, "a||b&&c|d^e&f==g<h<<i+j*k",
                 "(|| a (&& b (| c (^ d (& e (== f (< g (<< h (+ i (* j k))))))))))");
    assert_value(galaxy, "a-b-c%d/e", "(- (- a b) (/ (% c d) e))");
    assert_value(galaxy, "value!=3", "(!= value 3)");
    assert_value(galaxy, "!a.b[1](2,3)*-~c", "(* (! (call (at (. b a) 1) 2 3)) (neg (~ c)))");
    assert_value(galaxy, "a--1", "(- a (neg 1))");
}

static void jass_or_binds_tighter_than_and(void **state) {
    (void)state;
    assert_value(jass, "a and b or c", "(&& a (|| b c))");
    assert_value(jass, "not a+b == -c[1]*f(function g)",
                 "(== (! (+ a b)) (* (neg (at c 1)) (call f (function g))))");
}

static void literals_have_their_values(void **state) {
    (void)state;
    assert_value(galaxy, "f(0x1F, 0xFFFFFFFF, 017, 1.5, .25, 2., true)",
                 "(call f 31 -1 15 6144x 1024x 8192x 1)");
    assert_value(galaxy, "\"a\\n\\\"\\\\\\x41//\xE9\"", "<a\n\"\\A//\xE9>");
    assert_value(jass, "f($1f, 0X10, 017, 'hfoo', 'a', '\\n', 1., .5, 4294967297)",
                 "(call f 31 16 15 1751543663 97 10 1f 0.5f 1)");
    assert_value(jass, "\"two\r\nlines \xFF\"", "<two\nlines \xFF>");
    assert_refused(galaxy, with_value(galaxy, "2147483649"), "32 bits");
    assert_refused(galaxy, with_value(galaxy, "09"), "octal");
    assert_refused(galaxy, with_value(galaxy, "\"a\\q\""), "escape");
    assert_refused(galaxy, with_value(galaxy, "'a'"), "double quotes");
    assert_refused(jass, with_value(jass, "'abc'"), "one character or four");
    assert_refused(jass, with_value(jass, "'ab\\nc'"), "takes no escape");
}

static const char galaxy_sample[] =
    "include \"a/b\"\n"
    "struct s { int[2][3] m; funcref<p> f; };\n"
    "typedef s[4] many;\n"
    "native void n(int a);\n"
    "static int f(arrayref<funcref<p>[2]> a, structref<s> b) { // note\n"
    "    const int k = 1; bool[k][2] c; arrayref<funcref<p>> d;\n"
    "    c[0][1] = true;\n"
    "    for (i = 0; ; i <<= 1) { continue; }\n"
    "    do { break; } while (x);\n"
    "    if (a) { breakpoint; } else if (b) { g(); } else { return 1; }\n"
    "}\n";

static const char jass_sample[] =
    "type unit extends widget\n"
    "globals\n constant integer k = 1\n\n unit array all // note\nendglobals\n"
    "constant native n takes nothing returns nothing\n"
    "function f takes integer a, real b returns integer\n"
    "  local integer i\n"
    "  loop\n exitwhen i>3\n set all[i] = x\n endloop\n"
    "  if a then\n debug call n()\n elseif b then\n return\n else\n return 2\n endif\n"
    "endfunction";

static void every_declaration_and_statement_has_its_tree(void **state) {
    (void)state;
    assert_tree(galaxy, galaxy_sample,
                "(include a/b) (struct s (var m (array (array int 3) 2)) (var f (funcref p))) "
                "(typedef many (array s 4)) (def n void (var a int)) "
                "(def f int (var a (arrayref (array (funcref p) 2))) (var b (structref s)) : "
                "(var k int 1) (var c (array (array bool 2) k)) (var d (arrayref (funcref p))) "
                "(= (at (at c 0) 1) 1) (= i 0) (while (continue) : (<<= i 1)) (do x (break)) "
                "(if a : (if b (eval (call g)) : (return 1))))");
    assert_tree(jass, jass_sample,
                "(type unit widget) (var k integer 1) (var all (array unit)) (def n nothing) "
                "(def f integer (var a integer) (var b real) : (var i integer) "
                "(while (if (> i 3) (break)) (= (at all i) x)) "
                "(if a (if 0 (eval (call n))) : (if b (return) : (return 2))))");
}

static void each_language_refuses_the_others_forms(void **state) {
    (void)state;
    static const char *const foreign[] = {"a && b", "a || b", "!a", "a << 1", "a >> 1",
                                          "a & b",  "a | b",  "~a", "a ^ b"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        assert_refused(jass, with_value(jass, foreign[i]), "JASS has no");
    }
    assert_refused(jass, "function f takes nothing returns nothing\nset a += 1\nendfunction",
                   "compound assignment");
    assert_refused(galaxy, with_value(galaxy, "a and b"), "expected ';'");
    assert_refused(galaxy, "void f() { i++; }", "no ++");
    assert_refused(galaxy, "void f() { for (;; i--) {} }", "no ++");
    assert_refused(galaxy, "/* a; b */\nint a;", "a comment starts with //");
    assert_refused(galaxy, "int a[3];", "after its type");
    assert_refused(galaxy, "void f() { g(); int a; }", "top of a function");
    assert_refused(galaxy, "void f() { if (a) return; g(); }", "expected '{'");
}

static void each_mistake_is_reported_once_and_the_rest_is_read(void **state) {
    (void)state;
    parsed result = parse(galaxy, "int a = ;\n"
                                  "void f() {\n"
                                  "  g(1 2);\n"
                                  "  a = 1\n"
                                  "  for (i = ; i < 2; i += 1) { b = *; }\n"
                                  "  s = \"open;\n"
                                  "  if (a +) { } else { }\n"
                                  "void g(int) { h(; }\n"
                                  "int last;\n");
    assert_string_equal(result.places, "1:9 3:7 4:8 5:12 5:35 6:7 7:10 8:1 8:11 8:17 ");
    assert_contains(result.tree, "(var last int)");

    result = parse(jass, "function f takes nothing returns nothing\n"
                         "  set a =\n"
                         "  g()\n"
                         "  if a\n"
                         "    loop\n"
                         "  endif\n"
                         "  exitwhen a\n"
                         "function last takes nothing returns nothing\n"
                         "endfunction\n");
    assert_string_equal(result.places, "2:10 3:3 4:7 5:5 7:3 1:10 ");
    assert_contains(result.tree, "(def last nothing)");
}

static void the_caret_stands_under_the_character(void **state) {
    (void)state;
    parsed result = parse(galaxy, "\xEF\xBB\xBF\tt s = \"\xC3\xA9\" @;");
    assert_string_equal(result.places, "1:12 ");
    assert_string_equal(result.excerpt, "\tt s = \"\xC3\xA9\" @;\n\t          ^");

    result = parse(galaxy, test_format("%5000s@%5000s", "", "x"));
    assert_string_equal(result.places, "1:5001 ");
    const char *caret_line = strchr(result.excerpt, '\n') + 1;
    assert_int_equal(result.excerpt[strlen(caret_line) - 1], '@');
    assert_true(strlen(result.excerpt) < 300);
}

static const char *with_line_ends(const char *text, const char *end) {
    const char *line_end = strchr(text, '\n');
    return line_end ? test_format("%.*s%s%s", (int)(line_end - text), text, end,
                                  with_line_ends(line_end + 1, end))
                    : text;
}

static void the_way_a_file_was_saved_changes_nothing(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        const script_language *language = i & 1 ? jass : galaxy;
        const char *text = test_format("%s\n\n  @\n", i & 1 ? jass_sample : galaxy_sample);
        const parsed clean = parse(language, text);
        const parsed saved = parse(
            language, test_format("\xEF\xBB\xBF%s", with_line_ends(text, i & 2 ? "\r" : "\r\n")));
        assert_int_equal(clean.mistakes, 1);
        assert_string_equal(saved.tree, clean.tree);
        assert_string_equal(saved.places, clean.places);
    }
    const parsed wide = parse_bytes(galaxy, (bytes){(const uint8_t *)"\xFF\xFEi\0n\0t\0", 8});
    assert_contains(wide.message, "UTF-16");
    assert_string_equal(wide.excerpt, "??i?n?t?\n   ^");
}

static const char *repeated(const char *start, const char *piece, size_t times) {
    char *text = arena_alloc(test_memory(), strlen(start) + strlen(piece) * times + 1, 1);
    char *end = stpcpy(text, start);
    for (size_t i = 0; i < times; i++) {
        end = stpcpy(end, piece);
    }
    return text;
}

static void no_tree_grows_deeper_than_the_limits(void **state) {
    (void)state;
    static const char head[] = "function f takes nothing returns nothing\n";
    const struct {
        const script_language *language;
        const char *start, *piece;
    } cases[] = {
        {galaxy, "int a = ", "("},
        {galaxy, "int a = ", "!"},
        {galaxy, "int a = 1", "+1"},
        {galaxy, "int a = b", ".c"},
        {galaxy, "int a = b", "()"},
        {galaxy, "int", "[1]"},
        {galaxy, "", "arrayref<"},
        {galaxy, "void f() ", "{"},
        {galaxy, "void f() {", "if (a) {"},
        {galaxy, "void f() {", "if (a) {} else "},
        {galaxy, "void f() {", "do {"},
        {jass, head, "loop\n"},
        {jass, head, "debug if a then\n"},
        {jass, test_format("%sif a then\n", head), "elseif a then\n"},
        {jass, "globals\nreal a = ", "not "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const parsed result =
            parse(cases[i].language, repeated(cases[i].start, cases[i].piece, 50000));
        assert_string_equal(result.code, "syntax-limit");
        assert_int_equal(result.mistakes, 1);
    }
    assert_int_equal(parse(galaxy, test_format("%s;", repeated("int a = 1", "+1", 1000))).mistakes,
                     0);
    assert_int_equal(parse(galaxy, repeated("", "int = 1;\n", 5000)).mistakes,
                     LIMIT_SCRIPT_MISTAKES + 1);
}

/* Besides ending, a file must keep its last declaration or say why not. */
static void damaged_files_are_survived(void **state) {
    (void)state;
    static const char marks[] = "(){}[];,.\"'\\\n\r<>=/ a1$";
    uint64_t seed = 8;
    for (int round = 0; round < 4000; round++) {
        const script_language *language = round & 1 ? jass : galaxy;
        const char *sample = round & 1 ? jass_sample : galaxy_sample;
        const size_t size = round < 1000 ? (size_t)round / 2 % strlen(sample) : strlen(sample);
        uint8_t *text = arena_copy(test_memory(), sample, size);
        for (int flips = round < 1000 ? 0 : 1 + round % 5; flips--;) {
            text[test_random(&seed) % size] = (uint8_t)marks[test_random(&seed) % strlen(marks)];
        }
        const parsed result = parse_bytes(language, (bytes){text, size});
        assert_true(round < 1000 || result.mistakes || strstr(result.tree, "(def "));
        assert_true(result.mistakes < 40);
    }
}

static void the_extension_chooses_the_language(void **state) {
    (void)state;
    assert_ptr_equal(script_language_of("a/MapScript.GALAXY"), galaxy);
    assert_ptr_equal(script_language_of("war3map.j"), jass);
    assert_ptr_equal(script_language_of("common.ai"), jass);
    assert_null(script_language_of("a.j/One.SC2Map"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(galaxy_operators_bind_as_in_c),
        cmocka_unit_test(jass_or_binds_tighter_than_and),
        cmocka_unit_test(literals_have_their_values),
        cmocka_unit_test(every_declaration_and_statement_has_its_tree),
        cmocka_unit_test(each_language_refuses_the_others_forms),
        cmocka_unit_test(each_mistake_is_reported_once_and_the_rest_is_read),
        cmocka_unit_test(the_caret_stands_under_the_character),
        cmocka_unit_test(the_way_a_file_was_saved_changes_nothing),
        cmocka_unit_test(no_tree_grows_deeper_than_the_limits),
        cmocka_unit_test(damaged_files_are_survived),
        cmocka_unit_test(the_extension_chooses_the_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
