#include "base/build_info.h"

#include "thaw/base.h"

const char *builtin_folder(void) {
    return THAW_BUILTIN_DIR;
}

const char *thaw_version(void) {
    return THAW_VERSION;
}
