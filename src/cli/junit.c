#include "cli/junit.h"

#include "base/file.h"
#include "base/xml.h"

static void write_attribute(writer *out, const char *name, span value) {
    write_format(out, " %s=\"", name);
    xml_write_text(out, value);
    write_text(out, "\"");
}

void junit_add(junit_suite *suite, const junit_case *result) {
    writer *out = &suite->cases;
    suite->tests++;
    write_text(out, "    <testcase classname=\"thaw\"");
    write_attribute(out, "name", span_of(result->name));
    write_format(out, " time=\"%.3f\"", result->seconds);
    span rest = result->faults, first_line;
    if (rest.size == 0 || !span_split(&rest, '\n', &first_line)) {
        write_text(out, "/>\n");
        return;
    }
    ++*(result->is_broken ? &suite->errors : &suite->failures);
    const char *element = result->is_broken ? "error" : "failure";
    write_format(out, ">\n      <%s", element);
    write_attribute(out, "message", first_line);
    write_text(out, ">");
    xml_write_text(out, result->faults);
    write_format(out, "</%s>\n    </testcase>\n", element);
}

bool junit_finish(junit_suite *suite, const char *name, const char *path, thaw_error *error) {
    writer out = {0};
    write_text(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
    write_attribute(&out, "name", span_of(name));
    write_format(&out, " tests=\"%u\" failures=\"%u\" errors=\"%u\">\n", suite->tests,
                 suite->failures, suite->errors);
    write_bytes(&out, suite->cases.data, suite->cases.size);
    write_text(&out, "  </testsuite>\n</testsuites>\n");
    const bool written =
        !path || (writer_ok(&suite->cases, error) && writer_ok(&out, error) &&
                  file_make_parents(path, error) && file_write(path, writer_bytes(&out), error));
    writer_free(&out);
    writer_free(&suite->cases);
    return written;
}
