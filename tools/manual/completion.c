/* Each shell completes the words of a command, then its options, and otherwise file names. */
#include <string.h>

#include "manual.h"

static bool opens_group(const topic_list *topics, size_t index) {
    const span group = topics->items[index].group;
    const span before = index ? topics->items[index - 1].group : span_of("");
    return group.size != before.size || memcmp(group.data, before.data, group.size) != 0;
}

static size_t group_end(const topic_list *topics, size_t first) {
    size_t end = first + 1;
    while (end < topics->count && !opens_group(topics, end)) {
        end++;
    }
    return end;
}

/* For the inside of single quotes; each letter of `special` gets a backslash. */
static void write_quoted(writer *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            write_text(out, "'\\''");
        } else {
            write_format(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

/* What is said of the first word of a command. */
static void write_group_summary(writer *out, const topic_list *topics, size_t first,
                                const char *special) {
    if (!topics->items[first].word.size) {
        write_quoted(out, topics->items[first].summary, special);
        return;
    }
    for (size_t i = first; i < group_end(topics, first); i++) {
        write_format(out, "%s%.*s", i > first ? ", " : "", SPAN_ARGS(topics->items[i].word));
    }
}

static bool takes_folder(const struct poptOption *option) {
    return !strcmp(option_value(option), "DIR");
}

void write_bash_completion(writer *out, const topic_list *topics) {
    write_text(out, "_thaw() {\n"
                    "    local word=${COMP_WORDS[COMP_CWORD]} words='' options=''\n"
                    "    local IFS=$' \\n'\n"
                    "    case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n"
                    "    ' ') options='--help --version' words='");
    for (size_t i = 0; i < topics->count; i = group_end(topics, i)) {
        write_format(out, " %.*s", SPAN_ARGS(topics->items[i].group));
    }
    write_text(out, "' ;;\n");
    for (size_t i = 0; i < topics->count; i++) {
        const topic *next = &topics->items[i];
        if (next->word.size && opens_group(topics, i)) {
            write_format(out, "    '%.*s ') words='", SPAN_ARGS(next->group));
            for (size_t at = i; at < group_end(topics, i); at++) {
                write_format(out, " %.*s", SPAN_ARGS(topics->items[at].word));
            }
            write_text(out, "' ;;\n");
        }
        write_format(out, "    '%s '*) options='", next->name);
        for (size_t at = 0; at < next->options.count; at++) {
            const struct poptOption *option = next->options.items[at];
            write_format(out, " %s%s", option_dashes(option), option->longName);
        }
        write_text(out, "' ;;\n");
    }
    write_text(out, "    esac\n"
                    "    [[ $word != -* ]] || words=$options\n"
                    "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                    "}\n"
                    "complete -o default -F _thaw thaw\n");
}

static void write_zsh_options(writer *out, const topic *shown) {
    write_format(out, "'%s '*)\n    shift %d words\n    ((CURRENT -= %d))\n    _arguments",
                 shown->name, shown->word.size ? 2 : 1, shown->word.size ? 2 : 1);
    for (size_t i = 0; i < shown->options.count; i++) {
        const struct poptOption *option = shown->options.items[i];
        const char *value = option_value(option);
        write_text(out, " \\\n        '*'");
        if (option->shortName) {
            write_format(out, "{-%c%s,", option->shortName, value ? "+" : "");
        }
        write_format(out, "%s%s%s%s'[", option_dashes(option), option->longName, value ? "=" : "",
                     option->shortName ? "}" : "");
        write_quoted(out, option->descrip, "\\[]:");
        write_text(out, "]");
        if (value) {
            write_text(out, ":");
            write_quoted(out, value, "\\:");
            write_text(out, takes_folder(option) ? ":_files -/" : ":_files");
        }
        write_text(out, "'");
    }
    write_text(out, " \\\n        '*:file:_files' ;;\n");
}

void write_zsh_completion(writer *out, const topic_list *topics) {
    write_text(out, "#compdef thaw\n"
                    "local -a commands\n"
                    "case \"${words[2,CURRENT-1]} \" in\n"
                    "' ')\n    commands=(\n");
    for (size_t i = 0; i < topics->count; i = group_end(topics, i)) {
        write_format(out, "        '%.*s:", SPAN_ARGS(topics->items[i].group));
        write_group_summary(out, topics, i, "\\");
        write_text(out, "'\n");
    }
    static const char describe[] = "    )\n    _describe command commands ;;\n";
    write_text(out, describe);
    for (size_t i = 0; i < topics->count; i++) {
        const topic *next = &topics->items[i];
        if (next->word.size && opens_group(topics, i)) {
            write_format(out, "'%.*s ')\n    commands=(\n", SPAN_ARGS(next->group));
            for (size_t at = i; at < group_end(topics, i); at++) {
                write_format(out, "        '%.*s:", SPAN_ARGS(topics->items[at].word));
                write_quoted(out, topics->items[at].summary, "\\");
                write_text(out, "'\n");
            }
            write_text(out, describe);
        }
        write_zsh_options(out, next);
    }
    write_text(out, "esac\n");
}

static void write_fish_option(writer *out, const topic *shown, const struct poptOption *option) {
    write_format(out, "complete -c thaw -n '__thaw_after \"%s *\"' %s %s", shown->name,
                 option_dashes(option)[1] ? "-l" : "-o", option->longName);
    if (option->shortName) {
        write_format(out, " -s %c", option->shortName);
    }
    if (option_value(option)) {
        write_text(out, takes_folder(option) ? " -x -a '(__fish_complete_directories)'" : " -r");
    }
    write_text(out, " -d '");
    write_quoted(out, option->descrip, "\\");
    write_text(out, "'\n");
}

void write_fish_completion(writer *out, const topic_list *topics) {
    write_text(out, "function __thaw_after\n"
                    "    set -l words (commandline -opc)\n"
                    "    string match -q -- $argv[1] \"$words[2..] \"\n"
                    "end\n");
    for (size_t i = 0; i < topics->count; i++) {
        const topic *next = &topics->items[i];
        if (opens_group(topics, i)) {
            write_format(out, "complete -c thaw -n '__thaw_after \" \"' -f -a %.*s -d '",
                         SPAN_ARGS(next->group));
            write_group_summary(out, topics, i, "\\");
            write_text(out, "'\n");
        }
        if (next->word.size) {
            write_format(out, "complete -c thaw -n '__thaw_after \"%.*s \"' -f -a %.*s -d '",
                         SPAN_ARGS(next->group), SPAN_ARGS(next->word));
            write_quoted(out, next->summary, "\\");
            write_text(out, "'\n");
        }
        for (size_t at = 0; at < next->options.count; at++) {
            write_fish_option(out, next, next->options.items[at]);
        }
    }
}
