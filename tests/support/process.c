#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

process start_program(const char *input, const char *const *arguments) {
    const char *folder = scratch_folder();
    const char *streams[] = {put_text(folder, "in", input ? input : ""),
                             put_text(folder, "out", ""), put_text(folder, "err", "")};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        posix_spawn_file_actions_addopen(&actions, i, streams[i], i ? O_WRONLY : O_RDONLY, 0);
    }
    unsetenv("THAW_DATA");
    /* A sanitizer's usual status, 1, would pass for a finding. */
    setenv("ASAN_OPTIONS", "exitcode=99", 0);
    setenv("UBSAN_OPTIONS", "exitcode=99", 0);
    pid_t child = 0;
    const int refused =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (refused) {
        fail_msg("cannot run %s", arguments[0]);
    }
    return (process){child, streams[1], streams[2]};
}

bool is_running(process child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child.id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && !info.si_pid;
}

run_result finish_program(process child) {
    int status = 0;
    assert_int_equal(waitpid(child.id, &status, 0), child.id);
    return (run_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                        (const char *)get_bytes(child.out).data,
                        (const char *)get_bytes(child.err).data};
}

run_result run_program(const char *input, const char *const *arguments) {
    return finish_program(start_program(input, arguments));
}
