#include "harness.h"

#include <malloc.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    DEFAULT_ROUNDS = 15,
    STATUS_MISSED = 1,
    STATUS_BROKEN = 2,
    STATUS_SKIPPED = 77,
};

static arena memory;
static bool has_heading, missed_target;

arena *bench_memory(void) {
    return &memory;
}

const char *bench_corpus(const char *relative) {
    const char *root = getenv("THAW_CORPUS");
    const char *path = arena_format(
        &memory, "%s/%s", root && *root ? root : SOURCE_DIR "/../shared/corpus", relative);
    if (!path || access(path, R_OK) != 0) {
        printf("skipped: the corpus has no %s; set THAW_CORPUS\n", relative);
        exit(STATUS_SKIPPED);
    }
    return path;
}

void bench_fail(const thaw_error *error) {
    fprintf(stderr, "benchmark failed: %s: %s\n", error->file, error->message);
    exit(STATUS_BROKEN);
}

static const char *cell(const char *format, double value) {
    const char *text = value > 0 ? arena_format(&memory, format, value) : NULL;
    return text ? text : "-";
}

static void print_row(const char *name, const char *thaw, const char *peer_name, const char *peer,
                      const char *ratio, const char *target, bool missed) {
    static const char format[] = "%-40s %11s  %-13s %11s %6s %8s%s\n";
    if (!has_heading) {
        printf(format, "figure", "thaw", "peer", "", "ratio", "target", "");
        has_heading = true;
    }
    printf(format, name, thaw, peer_name, peer, ratio, target, missed ? "  MISSED" : "");
    fflush(stdout);
    missed_target |= missed;
}

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_once(bench_work *work, void *context) {
    malloc_trim(0); /* each run pays for its own pages, as a new process would */
    const double start = cpu_ms();
    work(context);
    return cpu_ms() - start;
}

void bench_time(const bench_figure *figure) {
    double thaw = INFINITY, peer = INFINITY;
    for (int round = figure->rounds ? figure->rounds : DEFAULT_ROUNDS; round > 0; round--) {
        thaw = fmin(thaw, time_once(figure->thaw, figure->context));
        peer =
            figure->peer ? fmin(peer, time_once(figure->peer, figure->context)) : figure->peer_ms;
    }
    const double ratio = peer > 0 ? thaw / peer : 0;
    const bool missed = (figure->target > 0 && !(ratio > 0 && ratio <= figure->target)) ||
                        (figure->target_ms > 0 && thaw > figure->target_ms);
    print_row(figure->name, cell("%.2f ms", thaw), peer > 0 ? figure->peer_name : "-",
              cell("%.2f ms", peer), cell("%.2f", ratio),
              figure->target_ms > 0 ? cell("%g ms", figure->target_ms)
                                    : cell("%.2f", figure->target),
              missed);
}

json_t *bench_node_peer(const char *script, const char *argument) {
    static const char modules[] = SOURCE_DIR "/build/node_modules";
    if (access(modules, R_OK) != 0) {
        printf("skipped: %s needs scripts/node-packages\n", script);
        exit(STATUS_SKIPPED);
    }
    const char *const arguments[] = {"node", arena_format(&memory, SOURCE_DIR "/bench/%s", script),
                                     modules, argument, NULL};
    int ends[2], status = -1;
    pid_t child;
    json_t *answer = NULL;
    posix_spawn_file_actions_t actions;
    if (pipe(ends) == 0 && posix_spawn_file_actions_init(&actions) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0 &&
        posix_spawnp(&child, "node", &actions, NULL, (char *const *)arguments, environ) == 0) {
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        answer = json_loadfd(ends[0], 0, NULL);
        close(ends[0]);
        waitpid(child, &status, 0);
    }
    if (!answer || status != 0) {
        fprintf(stderr, "benchmark failed: node did not finish %s\n", script);
        exit(STATUS_BROKEN);
    }
    return answer;
}

void bench_peak_memory(const char *name, bench_work *work, void *context, double target_mib) {
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        work(context);
        _exit(0);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "benchmark failed: %s did not finish\n", name);
        exit(STATUS_BROKEN);
    }
    const double mib = (double)usage.ru_maxrss / 1024;
    print_row(name, cell("%.1f MiB", mib), "-", "-", "-", cell("%.0f MiB", target_mib),
              target_mib > 0 && mib > target_mib);
}

void bench_size(const char *name, double size, double target) {
    const char *figure = arena_format(&memory, "%.2f B", size);
    const char *most = arena_format(&memory, "%g B", target);
    print_row(name, figure ? figure : "-", "-", "-", "-", most ? most : "-", !(size <= target));
}

void bench_count(const char *name, uint32_t count, uint32_t target) {
    print_row(name, cell("%.0f", count), "-", "-", "-", cell("%.0f", target), count > target);
}

int bench_finish(void) {
    arena_free(&memory);
    return missed_target ? STATUS_MISSED : 0;
}
