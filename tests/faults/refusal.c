#include "faults/refusal.h"

#include "base/writer.h"
#include "faults/demo_copy.h"

static const char *capped_thaw;

void cap_thaw(const char *path) {
    capped_thaw = path;
}

void require_refusal(const char *input, const char *limit, const char *const *arguments) {
    const char *line[16] = {"prlimit", "--as=1073741824", "--cpu=20",
                            capped_thaw ? capped_thaw : build_path("thaw")};
    for (size_t i = 0; arguments[i]; i++) {
        line[4 + i] = arguments[i];
    }
    const run_result result = run_program(input, capped_thaw ? line : line + 3);
    assert_contains(test_format("%s%s", result.err, result.out), limit);
    assert_in_range(result.status, 1, 3);
}

void only_when_capped(void) {
    if (!capped_thaw) {
        skip();
    }
}

const char *repeated(const char *before, const char *piece, int count, const char *after) {
    writer out = {0};
    write_text(&out, before);
    for (int i = 0; i < count; i++) {
        for (const char *at = piece; *at; at++) {
            if (*at == '@' || *at == '$') {
                write_format(&out, "%d", i + (*at == '$'));
            } else {
                write_u8(&out, (uint8_t)*at);
            }
        }
    }
    write_text(&out, after);
    const char *text = arena_text_n(test_memory(), (const char *)out.data, out.size);
    writer_free(&out);
    return text;
}

const char *map_with(const char *member, const char *text) {
    const char *map = copy_builtin("Maps/Blank.SC2Map");
    put_text(map, member, text);
    return map;
}
