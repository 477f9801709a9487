#include "m2/validate/checker.h"

#include <stdio.h>

#include "base/findings.h"

enum {
    TEXT_SIZE = 256
};

static void spell(const m2_spot *spot, char path[TEXT_SIZE]) {
    for (path[0] = 0; spot; spot = spot->outer) {
        char inner[TEXT_SIZE];
        char index[24] = "";
        memcpy(inner, path, strlen(path) + 1);
        if (spot->index >= 0) {
            (void)snprintf(index, sizeof index, "[%" PRId64 "]", spot->index);
        }
        (void)snprintf(path, TEXT_SIZE, "%.96s%s%s%.128s", spot->name, index, inner[0] ? "." : "",
                       inner);
    }
}

void m2_fault(m2_checker *check, thaw_severity severity, const char *code, const m2_spot *spot,
              const char *format, ...) {
    const bool first_error = severity == THAW_SEVERITY_ERROR && !check->failed;
    if (!check->findings && !first_error) {
        return;
    }
    char path[TEXT_SIZE];
    char text[TEXT_SIZE];
    spell(spot, path);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const place where = IN_FILE(check->model->file);
    report(check->findings, severity, code, where, "%s: %s", path, text);
    if (first_error) {
        error_set(check->error, THAW_ERROR_FORMAT, where, "%s: %s", path, text);
        check->failed = true;
    }
}

bool m2_check_run(m2_checker *check, thaw_severity severity, const m2_spot *spot, uint32_t first,
                  uint32_t count, m2_target target) {
    if (count <= 1) {
        return !count || m2_check_index(check, severity, spot, first, target);
    }
    const uint64_t last = (uint64_t)first + count - 1;
    if (last >= target.count) {
        m2_fault(check, severity, "bad-index", spot,
                 "takes %s[%" PRIu32 "] to [%" PRIu64 "], of %" PRIu32, target.name, first, last,
                 target.count);
    }
    return last < target.count;
}

bool m2_check_index(m2_checker *check, thaw_severity severity, const m2_spot *spot, int64_t index,
                    m2_target target) {
    const bool inside = index >= 0 && index < target.count;
    if (!inside) {
        m2_fault(check, severity, "bad-index", spot, "names %s[%" PRId64 "], of %" PRIu32,
                 target.name, index, target.count);
    }
    return inside;
}

bool m2_check_link(m2_checker *check, thaw_severity severity, const m2_spot *spot, int16_t link,
                   m2_target target) {
    return link == -1 || m2_check_index(check, severity, spot, link, target);
}

bool m2_check_count(m2_checker *check, thaw_severity severity, const m2_spot *spot, uint32_t count,
                    m2_target wanted) {
    if (count != wanted.count) {
        m2_fault(check, severity, "bad-count", spot, "has %" PRIu32 ", for %" PRIu32 " %s", count,
                 wanted.count, wanted.name);
    }
    return count == wanted.count;
}

void m2_check_triangles(m2_checker *check, const m2_spot *spot, uint32_t index_count) {
    if (index_count % 3) {
        m2_fault(check, THAW_SEVERITY_WARNING, "bad-count", spot,
                 "%" PRIu32 " indices make no whole number of triangles", index_count);
    }
}

void m2_check_indices(m2_checker *check, const m2_spot *list, const uint16_t *indices,
                      uint32_t count, m2_target target) {
    for (uint32_t at = 0; at < count; at++) {
        if (indices[at] >= target.count) {
            m2_check_index(check, THAW_SEVERITY_ERROR, ITEM(list->outer, list->name, at),
                           indices[at], target);
        }
    }
}
