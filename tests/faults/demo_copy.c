#include "faults/demo_copy.h"

#include "base/text.h"
#include "support/test.h"

const char *copy_builtin(const char *relative) {
    const char *from = build_path(test_format("share/thaw/%s", relative));
    const char *to = test_format("%s/%s", scratch_folder(), path_name(relative));
    assert_int_equal(run_program(NULL, (const char *const[]){"cp", "-rL", from, to, NULL}).status,
                     0);
    return to;
}
