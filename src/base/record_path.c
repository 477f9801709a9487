#include "base/record_path.h"

#include <string.h>

static bool fail_syntax(const record_path *in, const char *wanted) {
    return FAIL(in->error, THAW_ERROR_ARGUMENT, NOWHERE, "%s: expected %s at character %td",
                in->text, wanted, in->next - in->text + 1);
}

bool record_path_name(record_path *in, bool has_items, span *out) {
    if (has_items) {
        return fail_syntax(in, "[index]");
    }
    if (in->next != in->text) {
        if (*in->next != '.') {
            return fail_syntax(in, "a dot");
        }
        in->next++;
    }
    *out = (span){in->next, strcspn(in->next, ".[")};
    in->next += out->size;
    return out->size || fail_syntax(in, "a name");
}

bool record_path_index(record_path *in, size_t count, size_t *out) {
    const span digits = {in->next + 1, strspn(in->next + 1, "0123456789")};
    int64_t index;
    if (digits.data[digits.size] != ']' || !span_to_int(digits, &index)) {
        return fail_syntax(in, "[index]");
    }
    in->next = digits.data + digits.size + 1;
    *out = (size_t)index;
    return *out < count ||
           FAIL(in->error, THAW_ERROR_NOT_FOUND, NOWHERE, "%s: there is no item %.*s, of %zu",
                in->text, SPAN_ARGS(digits), count);
}
