/* Galaxy with no game, compiled and run. */
#include "script/library/library.h"
#include "scripts.h"
#include "target.h"

static void run_once(script_vm *vm) {
    script_run(vm, 0);
}

static void run(bytes input) {
    const native_list natives[] = {galaxy_maths, galaxy_conversions, galaxy_strings};
    run_script((program_desc){&galaxy_language, .natives = natives,
                              .native_list_count = COUNT_OF(natives)},
               input, run_once);
}

static const char *const programs[] = {
    "const int n = 2 * 3 << 1; struct s { int[n] a; fixed f; string t; }; s[2] g; typedef int i;\n"
    "void put(structref<s> r, i k) { r.a[k] += k % 5; r.f = -1.5 / 0.25; }\n"
    "void main() { int k; for (k = 0; k < n; k += 1) { put(g[k & 1], k); if (k == 9) { break; }\n"
    "else if (!(k > 2 && true)) { continue; } } do { k -= 0x3; } while (k >= 0); }",
    "int shape(int a); typedef funcref<shape> call; typedef int[4] row; row r; byte b = 7;\n"
    "static int twice(int a) { if (a <= 0 || b != 7) { return ~a; } return twice(a - 1) * 2; }\n"
    "int first(arrayref<row> a) { return a[0]; } // note\n"
    "void main() { call c = twice; r[0] = c(4) ^ 1; while (first(r) > 0) { r[0] >>= 1; } }",
    "void main() { string s = \"a\\n\" + IntToString(3) + FixedToString(Pow(2.0, 0.5), 2);\n"
    "s = StringReplaceWord(s, \"a\", s, 2, true); s = StringSub(s, 1, StringLength(s));\n"
    "s = StringWord(s, ModI(StringToInt(s), 3)); s = StringReplace(s, \"b\", 1, 2);\n"
    "if (s != null) { s += FixedToString(SquareRoot(Sin(30.0)) + StringToFixed(s), -1); } }",
};

static void seed(const char *folder) {
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        put_seed(folder, test_bytes(programs[i]));
    }
}

const fuzz_target galaxy_target = {run, seed, .has_text = true};
