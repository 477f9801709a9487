#include "expat_pass.h"

#include <expat.h>

#include "harness.h"

static void skip_start(void *user, const char *name, const char **attributes) {
    (void)user, (void)name, (void)attributes;
}

static void skip_end(void *user, const char *name) {
    (void)user, (void)name;
}

void bare_expat_pass(const char *file, bytes text) {
    thaw_error error;
    XML_Parser parser = XML_ParserCreate(NULL);
    bench_require(parser || fail_memory(&error), &error);
    XML_SetElementHandler(parser, skip_start, skip_end);
    bench_require(XML_Parse(parser, (const char *)text.data, (int)text.size, true) ||
                      FAIL(&error, THAW_ERROR_FORMAT, IN_FILE(file), "Expat refuses it"),
                  &error);
    XML_ParserFree(parser);
}
