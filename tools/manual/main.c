/* make-manual FOLDER: writes thaw.1 and the completion for bash, zsh and fish. */
#include <string.h>

#include "base/file.h"
#include "cli/options.h"
#include "manual.h"

#define COMMAND(name) extern const command name##_command;
#include "thaw/command_list.h"
#undef COMMAND

static const command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "thaw/command_list.h"
#undef COMMAND
    NULL};

/* The build renames those of thaw-client, so that one program can hold both sets. */
#if HAVE_CLIENT
#define COMMAND(name) extern const command graphical_##name##_command;
#include "thaw-client/command_list.h"
#undef COMMAND
#endif

static const command *const graphical_commands[] = {
#if HAVE_CLIENT
#define COMMAND(name) &graphical_##name##_command,
#include "thaw-client/command_list.h"
#undef COMMAND
#endif
    NULL};

const char *option_dashes(const struct poptOption *option) {
    return option->argInfo & POPT_ARGFLAG_ONEDASH ? "-" : "--";
}

const char *option_value(const struct poptOption *option) {
    if ((option->argInfo & POPT_ARG_MASK) == POPT_ARG_NONE) {
        return NULL;
    }
    return option->argDescrip ? option->argDescrip : "VALUE";
}

static void add_option(arena *memory, option_list *list, const struct poptOption *option) {
    for (size_t i = 0; i < list->count; i++) {
        if (!strcmp(list->items[i]->longName, option->longName)) {
            return;
        }
    }
    (void)ARRAY_PUSH(memory, list, option);
}

static void add_table(arena *memory, option_list *list, const struct poptOption *table) {
    for (; table && (table->longName || table->arg); table++) {
        if ((table->argInfo & POPT_ARG_MASK) == POPT_ARG_INCLUDE_TABLE) {
            add_table(memory, list, table->arg);
        } else if (table->longName && table->descrip &&
                   !(table->argInfo & POPT_ARGFLAG_DOC_HIDDEN)) {
            add_option(memory, list, table);
        }
    }
}

static void add_form(arena *memory, topic *to, const command *entry) {
    form added = {entry};
    add_table(memory, &added.options, entry->options);
    for (size_t i = 0; shared_option_at(entry, i); i++) {
        add_option(memory, &added.options, shared_option_at(entry, i));
    }
    for (size_t i = 0; i < added.options.count; i++) {
        add_option(memory, &to->options, added.options.items[i]);
    }
    (void)ARRAY_PUSH(memory, &to->forms, added);
}

static topic_list gather_topics(arena *memory) {
    topic_list topics = {0};
    for (const command *const *entry = commands; *entry; entry++) {
        const char *summary = (*entry)->summary;
        topic next = {(*entry)->name, arena_text_n(memory, summary, strcspn(summary, "\n"))};
        span rest = span_of(next.name);
        span_next_word(&rest, &next.group);
        next.word = span_trim(rest);
        if (!(*entry)->needs_graphics) {
            add_form(memory, &next, *entry);
        }
        for (const command *const *twin = graphical_commands; *twin; twin++) {
            if (!strcmp((*twin)->name, next.name)) {
                add_form(memory, &next, *twin);
            }
        }
        if (next.forms.count) {
            (void)ARRAY_PUSH(memory, &topics, next);
        }
    }
    return topics;
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*write)(writer *, const topic_list *);
    } files[] = {{"thaw.1", write_man_page},
                 {"thaw.bash", write_bash_completion},
                 {"_thaw", write_zsh_completion},
                 {"thaw.fish", write_fish_completion}};
    if (count != 2) {
        fputs("usage: make-manual FOLDER\n", stderr);
        return EXIT_USAGE;
    }
    arena memory = {0};
    const topic_list topics = gather_topics(&memory);
    thaw_error error;
    bool written = true;
    for (size_t i = 0; written && i < COUNT_OF(files); i++) {
        writer out = {0};
        files[i].write(&out, &topics);
        const char *path = arena_format(&memory, "%s/%s", arguments[1], files[i].name);
        written = out.failed || memory.failed ? fail_memory(&error)
                                              : file_make_parents(path, &error) &&
                                                    file_write(path, writer_bytes(&out), &error);
        writer_free(&out);
    }
    arena_free(&memory);
    if (!written) {
        char text[THAW_ERROR_TEXT_SIZE];
        fprintf(stderr, "make-manual: %s\n", thaw_error_text(&error, text, sizeof text));
    }
    return written ? EXIT_DONE : EXIT_UNREADABLE;
}
