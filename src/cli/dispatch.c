/* From the words on the command line to one command. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/options.h"

/* How many of the arguments spell `name`; 0 if they do not. */
static int match(const char *name, int argc, const char **argv) {
    span rest = span_of(name), word;
    int count = 0;
    while (span_next_word(&rest, &word)) {
        if (++count >= argc || !span_equal(word, argv[count])) {
            return 0;
        }
    }
    return count;
}

static bool in_group(const command *entry, const char *group) {
    return span_equal((span){entry->name, strcspn(entry->name, " ")}, group);
}

static void print_commands(FILE *to, const command *const *commands, const char *group) {
    fputs("usage: thaw COMMAND [OPTION...]\n\n", to);
    for (; *commands; commands++) {
        if (!group || in_group(*commands, group)) {
            const char *summary = (*commands)->summary;
            fprintf(to, "  %-15s%.*s\n", (*commands)->name, (int)strcspn(summary, "\n"), summary);
        }
    }
    fputs("\nEvery command takes --json and --help.\n", to);
}

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

static exit_status answer_without_command(const command *const *commands, int argc,
                                          const char **argv) {
    if (argc == 2 && !strcmp(argv[1], "--version")) {
        printf("thaw %s\n", thaw_version());
        return EXIT_DONE;
    }
    const char *group = NULL;
    for (const command *const *entry = commands; argc > 1 && *entry; entry++) {
        group = in_group(*entry, argv[1]) ? argv[1] : group;
    }
    const int next = group ? 2 : 1;
    if (argv[next] && asks_for_help(argv[next])) {
        print_commands(stdout, commands, group);
        return EXIT_DONE;
    }
    if (next < argc) {
        fprintf(stderr, "thaw: no such command: %s\n", argv[next]);
    }
    print_commands(stderr, commands, group);
    return EXIT_USAGE;
}

/* Becomes thaw-client, from beside this program or from libexec, so that this one need not load a
 * window or graphics library. */
static exit_status hand_over(const char **argv) {
    static const char *const folders[] = {".", THAW_CLIENT_FOLDER};
    char self[PATH_MAX], client[2 * PATH_MAX] = "thaw-client";
    const bool placed = realpath("/proc/self/exe", self);
    for (size_t i = 0; placed && i < COUNT_OF(folders); i++) {
        snprintf(client, sizeof client, "%.*s/%s/thaw-client", SPAN_ARGS(path_folder(self)),
                 folders[i]);
        execv(client, (char *const *)argv);
        if (errno != ENOENT) {
            break;
        }
    }
    if (placed && errno == ENOENT) {
        fputs("thaw: this command needs thaw-client, which this installation lacks\n", stderr);
    } else {
        fprintf(stderr, "thaw: cannot start %s: %s\n", client, strerror(errno));
    }
    return EXIT_UNREADABLE;
}

static bool is_graphical(const command *entry, int argc, const char **argv) {
    for (int i = 1; entry->graphics_option && i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], entry->graphics_option) == 0) {
            return true;
        }
    }
    return entry->needs_graphics;
}

static exit_status dispatch(const command *const *commands, int argc, const char **argv) {
    for (const command *const *entry = commands; *entry; entry++) {
        const int words = match((*entry)->name, argc, argv);
        if (words) {
            return is_graphical(*entry, argc, argv)
                       ? hand_over(argv)
                       : run_with_options(*entry, argc - words, argv + words);
        }
    }
    return answer_without_command(commands, argc, argv);
}

int cli_main(const command *const *commands, int argc, const char **argv) {
    const exit_status status = dispatch(commands, argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        if (errno != EPIPE) { /* a reader that has had enough needs no message */
            perror("thaw: cannot write the results");
        }
        return EXIT_UNREADABLE;
    }
    return (int)status;
}
