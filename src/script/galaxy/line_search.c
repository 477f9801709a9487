#include "script/galaxy/line_search.h"

#include <stdbool.h>
#include <string.h>

const char *galaxy_line_find(const char *line, size_t size, const char *wanted) {
    const size_t length = strlen(wanted);
    bool is_quoted = false;
    for (size_t at = 0; at + length <= size; at++) {
        if (!is_quoted && line[at] == '/' && line[at + 1] == '/') {
            break;
        }
        if (!is_quoted && memcmp(line + at, wanted, length) == 0) {
            return line + at;
        }
        is_quoted ^= line[at] == '"';
        at += is_quoted && line[at] == '\\';
    }
    return NULL;
}
