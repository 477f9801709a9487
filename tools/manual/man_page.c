#include "manual.h"

static const char opening[] =
    ".SH NAME\n"
    "thaw \\- an engine and toolkit for StarCraft II maps and M3 and M2 models\n"
    ".SH SYNOPSIS\n"
    ".B thaw\n"
    ".I COMMAND\n"
    ".RI [ OPTION ...]\n"
    ".br\n"
    ".B thaw \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "thaw reads, checks, converts and plays maps, game data, scripts and models.\n"
    "It needs no copy of the game: a built-in mod and a demo mission come with it.\n"
    "Results go to standard output, and findings to standard error.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B THAW_DATA\n"
    "Folders of game data, with a colon between them, for commands given no \\-\\-data.\n"
    ".TP\n.B THAW_PASSWORD\n"
    "The password of a network game, for commands given no \\-\\-password.\n"
    ".TP\n.B THAW_BUILTIN\n"
    "The folder of the built-in data, in place of the share/thaw that came with the program.\n"
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone.\n"
    ".TP\n.B 1\nAn error finding, a failed expectation, or nothing found.\n"
    ".TP\n.B 2\nWrong usage.\n"
    ".TP\n.B 3\nA file could not be read or written.\n";

/* Writes a line's worth of `text`, or several, so that roff takes none of it for a request. */
static void write_roff(writer *out, const char *text) {
    write_text(out, "\\&");
    for (; *text; text++) {
        switch (*text) {
        case '\n':
            write_text(out, text[1] == '\n' ? "\n.PP" : "\n\\&");
            break;
        case '\\':
            write_text(out, "\\e");
            break;
        case '-':
            write_text(out, "\\-");
            break;
        case '`':
            write_text(out, "\\(ga");
            break;
        case '"':
            write_text(out, "\\(dq");
            break;
        default:
            write_format(out, "%c", *text);
        }
    }
}

static void write_option(writer *out, const struct poptOption *option) {
    write_text(out, ".TP\n\\fB");
    if (option->shortName) {
        write_format(out, "\\-%c\\fR, \\fB", option->shortName);
    }
    write_roff(out, option_dashes(option));
    write_roff(out, option->longName);
    if (option_value(option)) {
        write_text(out, " \\fI");
        write_roff(out, option_value(option));
    }
    write_text(out, "\\fR\n");
    write_roff(out, option->descrip);
    write_text(out, "\n");
}

static void write_form(writer *out, const form *shown) {
    write_format(out, ".SS \"thaw %s ", shown->entry->name);
    write_roff(out, shown->entry->usage ? shown->entry->usage : "");
    write_text(out, "\"\n");
    write_roff(out, shown->entry->summary);
    write_text(out, "\n");
    for (size_t i = 0; i < shown->options.count; i++) {
        write_option(out, shown->options.items[i]);
    }
}

void write_man_page(writer *out, const topic_list *topics) {
    write_format(out, ".TH THAW 1 \"\" \"thaw %s\"\n.nh\n.ad l\n%s", thaw_version(), opening);
    for (size_t i = 0; i < topics->count; i++) {
        for (size_t at = 0; at < topics->items[i].forms.count; at++) {
            write_form(out, &topics->items[i].forms.items[at]);
        }
    }
    write_text(out, closing);
}
