#include "base/build_info.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"

static struct {
    char folder[PATH_MAX];
    bool present, from_environment;
} builtin;

static bool take_if_builtin(const char *folder) {
    char mod[PATH_MAX + 64];
    snprintf(mod, sizeof mod, "%s/Mods/Thaw.SC2Mod", folder);
    builtin.present = file_is_folder(mod) && realpath(folder, builtin.folder);
    return builtin.present;
}

/* From a build tree or a language's package, from bin or lib, and from lib/ARCH or libexec/thaw. */
static bool look_around(span folder) {
    static const char *const ways[] = {"share/thaw", "../share/thaw", "../../share/thaw"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        char path[PATH_MAX + 32];
        snprintf(path, sizeof path, "%.*s/%s", SPAN_ARGS(folder), ways[i]);
        if (take_if_builtin(path)) {
            return true;
        }
    }
    return false;
}

static bool look_around_file(const struct link_map *module) {
    char file[PATH_MAX];
    return realpath(module->l_name[0] ? module->l_name : "/proc/self/exe", file) &&
           look_around(path_folder(file));
}

/* A program that holds the static library can lie anywhere. The CMake package and thaw.pc put the
 * folder that the library came from on its run path, which leads back to the data. */
static bool look_around_library_path(struct link_map *module) {
    Dl_serinfo size;
    Dl_serinfo *path = dlinfo(module, RTLD_DI_SERINFOSIZE, &size) ? NULL : malloc(size.dls_size);
    bool found = false;
    if (path && !dlinfo(module, RTLD_DI_SERINFOSIZE, path) &&
        !dlinfo(module, RTLD_DI_SERINFO, path)) {
        const Dl_serpath *entries = path->dls_serpath;
        for (unsigned i = 0; !found && i < path->dls_cnt; i++) {
            found = entries[i].dls_name[0] == '/' && look_around(span_of(entries[i].dls_name));
        }
    }
    free(path);
    return found;
}

static bool look_around_this_code(void) {
    Dl_info info;
    void *module = NULL;
    return dladdr1(&builtin, &info, &module, RTLD_DL_LINKMAP) &&
           (look_around_file(module) || look_around_library_path(module));
}

static void find_builtin(void) {
    const char *chosen = secure_getenv("THAW_BUILTIN");
    builtin.from_environment = chosen && chosen[0];
    if (builtin.from_environment || !look_around_this_code()) {
        const char *folder = builtin.from_environment ? chosen : THAW_INSTALLED_BUILTIN;
        if (!take_if_builtin(folder)) {
            snprintf(builtin.folder, sizeof builtin.folder, "%s", folder);
        }
    }
}

const char *builtin_folder(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_builtin);
    return builtin.folder;
}

bool builtin_present(thaw_error *error) {
    const char *folder = builtin_folder();
    return builtin.present ||
           FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(folder), "%s",
                builtin.from_environment
                    ? "THAW_BUILTIN names this folder, but thaw's built-in data is not in it"
                    : "thaw's built-in data is neither here nor in a share/thaw near the library; "
                      "set THAW_BUILTIN to its folder");
}

const char *thaw_version(void) {
    return THAW_VERSION;
}
