#include "cli/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/limits.h"
#include "base/text.h"

/* What popt returns for a shared option is its TAKES_ bit; these come after them. */
enum {
    OPTION_JSON = 1 << 16,
    OPTION_HELP = 1 << 17,
};

static const struct poptOption shared_options[] = {
    {"data", 0, POPT_ARG_STRING, NULL, TAKES_DATA,
     "a folder of game data; may be repeated (default: THAW_DATA)", "DIR"},
    {"mod", 0, POPT_ARG_STRING, NULL, TAKES_MODS, "a mod to load, such as VoidMulti", "NAME"},
    {"map", 0, POPT_ARG_STRING, NULL, TAKES_MAP, "a map to load with its dependencies", "MAP"},
    {"locale", 0, POPT_ARG_STRING, NULL, TAKES_LOCALE, "the language of text (default: enUS)",
     "LOCALE"},
    {"quality", 0, POPT_ARG_STRING, NULL, TAKES_QUALITY, "of models: high (default) or low",
     "LEVEL"},
    {"anims", 0, POPT_ARG_STRING, NULL, TAKES_ANIMS,
     "an .m3a to layer onto the model; may be repeated", "FILE"},
    {"listfile", 0, POPT_ARG_STRING, NULL, TAKES_LISTFILE,
     "the paths of FileDataIDs (default: the nearest listfile.csv)", "FILE"},
    {"texture", 0, POPT_ARG_STRING, NULL, TAKES_TEXTURES,
     "a texture that an M2 leaves to the game, as skin1=Wolf.blp; may be repeated", "TYPE=FILE"},
    {"geosets", 0, POPT_ARG_STRING, NULL, TAKES_GEOSETS,
     "the parts of an M2 to show, as 0,101,702 (default: one of each group)", "LIST"},
    {"jobs", 'j', POPT_ARG_STRING, NULL, TAKES_JOBS, "files at a time (default: one for each core)",
     "N"},
    {"json", 0, POPT_ARG_NONE, NULL, OPTION_JSON, "print JSON, one object a line", NULL},
    {"help", 'h', POPT_ARG_NONE, NULL, OPTION_HELP, "show this help", NULL},
};

typedef struct parser {
    poptContext popt;
    arena memory;
    invocation call;
    text_list arguments, data_folders, mods, anims, textures;
    bool wants_help;
} parser;

exit_status cli_usage_error(const invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("thaw: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nusage: thaw %s %s (see --help)\n", call->command->name,
            call->command->usage);
    return EXIT_USAGE;
}

static bool parse_in_range(span text, int64_t least, int64_t most, int64_t *out) {
    return span_to_int(text, out) && *out >= least && *out <= most;
}

bool cli_parse_number(const invocation *call, const char *option, const char *text, int64_t least,
                      int64_t most, int64_t *out) {
    if (text && !parse_in_range(span_of(text), least, most, out)) {
        cli_usage_error(call, "%s takes a whole number from %" PRId64 " to %" PRId64 ", not %s",
                        option, least, most, text);
        return false;
    }
    return true;
}

bool cli_parse_size(const invocation *call, const char *text, uint32_t *width, uint32_t *height) {
    if (!text) {
        return true;
    }
    const size_t cut = strcspn(text, "xX");
    int64_t across, down;
    if (!text[cut] || !parse_in_range((span){text, cut}, 1, LIMIT_WINDOW_SIDE, &across) ||
        !parse_in_range(span_of(text + cut + 1), 1, LIMIT_WINDOW_SIDE, &down)) {
        cli_usage_error(call, "--size takes WIDTHxHEIGHT, each from 1 to %d, not %s",
                        LIMIT_WINDOW_SIDE, text);
        return false;
    }
    *width = (uint32_t)across;
    *height = (uint32_t)down;
    return true;
}

static void keep(parser *parse, text_list *list, span text) {
    const char *copy = arena_text_n(&parse->memory, text.data, text.size);
    if (copy) {
        (void)ARRAY_PUSH(&parse->memory, list, copy);
    }
}

static exit_status take_option(parser *parse, int option, const char *value) {
    int64_t jobs = 1;
    switch (option) {
    case TAKES_DATA:
        keep(parse, &parse->data_folders, span_of(value));
        break;
    case TAKES_MODS:
        keep(parse, &parse->mods, span_of(value));
        break;
    case TAKES_ANIMS:
        keep(parse, &parse->anims, span_of(value));
        break;
    case TAKES_TEXTURES:
        keep(parse, &parse->textures, span_of(value));
        break;
    case TAKES_LISTFILE:
        parse->call.listfile = arena_text(&parse->memory, value);
        break;
    case TAKES_GEOSETS:
        parse->call.geosets = arena_text(&parse->memory, value);
        break;
    case TAKES_MAP:
        parse->call.map = arena_text(&parse->memory, value);
        break;
    case TAKES_LOCALE:
        parse->call.locale = arena_text(&parse->memory, value);
        break;
    case TAKES_QUALITY:
        parse->call.low_quality = text_equal_nocase(value, "low");
        if (!parse->call.low_quality && !text_equal_nocase(value, "high")) {
            return cli_usage_error(&parse->call, "--quality takes high or low, not %s", value);
        }
        break;
    case TAKES_JOBS:
        if (!cli_parse_number(&parse->call, "--jobs", value, 1, LIMIT_JOBS, &jobs)) {
            return EXIT_USAGE;
        }
        parse->call.jobs = (int)jobs;
        break;
    default:
        parse->call.json |= option == OPTION_JSON;
        parse->wants_help |= option == OPTION_HELP;
    }
    return EXIT_DONE;
}

static void take_arguments(parser *parse) {
    for (const char *argument; (argument = poptGetArg(parse->popt));) {
        keep(parse, &parse->arguments, span_of(argument));
    }
}

static exit_status take_options(parser *parse) {
    exit_status status = EXIT_DONE;
    for (int option; status == EXIT_DONE && (option = poptGetNextOpt(parse->popt)) != -1;) {
        const char *culprit = option < 0 ? poptBadOption(parse->popt, 0) : NULL;
        float number;
        if (option >= 0) {
            char *value = poptGetOptArg(parse->popt);
            status = take_option(parse, option, value);
            free(value);
        } else if (option == POPT_ERROR_BADOPT && span_to_float(span_of(culprit), &number)) {
            take_arguments(parse); /* popt takes -5 for an option */
            keep(parse, &parse->arguments, span_of(culprit));
        } else {
            status = cli_usage_error(&parse->call, "%s: %s", culprit, poptStrerror(option));
        }
    }
    take_arguments(parse);
    return status;
}

static void take_data_from_environment(parser *parse) {
    const char *variable = getenv("THAW_DATA");
    span rest = span_of(variable ? variable : ""), folder;
    while (span_split(&rest, ':', &folder)) {
        if (folder.size) {
            keep(parse, &parse->data_folders, folder);
        }
    }
}

static exit_status parse_and_run(parser *parse) {
    invocation *call = &parse->call;
    const command *entry = call->command;
    const exit_status status = take_options(parse);
    if (status != EXIT_DONE) {
        return status;
    }
    if (parse->wants_help) {
        printf("%s\n\n", entry->summary);
        poptPrintHelp(parse->popt, stdout, 0);
        return EXIT_DONE;
    }
    if (parse->arguments.count < entry->least_arguments) {
        return cli_usage_error(call, "an argument is missing");
    }
    if (parse->arguments.count > entry->most_arguments) {
        return cli_usage_error(call, "one argument too many: %s",
                               parse->arguments.items[entry->most_arguments]);
    }
    if ((entry->shared_options & TAKES_DATA) && !parse->data_folders.count) {
        take_data_from_environment(parse);
    }
    if (parse->memory.failed) {
        return cli_out_of_memory();
    }
    call->arguments = parse->arguments.items;
    call->argument_count = parse->arguments.count;
    call->data_folders = parse->data_folders.items;
    call->data_folder_count = parse->data_folders.count;
    call->mods = parse->mods.items;
    call->mod_count = parse->mods.count;
    call->anims = parse->anims.items;
    call->anim_count = parse->anims.count;
    call->textures = parse->textures.items;
    call->texture_count = parse->textures.count;
    return entry->run(call);
}

const struct poptOption *shared_option_at(const command *entry, size_t index) {
    const unsigned taken = entry->shared_options | OPTION_JSON | OPTION_HELP;
    for (size_t i = 0, count = 0; i < COUNT_OF(shared_options); i++) {
        if ((taken & (unsigned)shared_options[i].val) && count++ == index) {
            return &shared_options[i];
        }
    }
    return NULL;
}

exit_status run_with_options(const command *entry, int argc, const char **argv) {
    struct poptOption shared[COUNT_OF(shared_options) + 1] = {0};
    const struct poptOption *option = NULL;
    for (size_t i = 0; (option = shared_option_at(entry, i)); i++) {
        shared[i] = *option;
    }
    const struct poptOption table[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)entry->options},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, shared},
        POPT_TABLEEND,
    };
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    parser parse = {.call = {entry, .jobs = (int)CLAMP(cores, 1, LIMIT_JOBS)}};
    parse.popt = poptGetContext(NULL, argc - 1, argv + 1, entry->options ? table : table + 1,
                                POPT_CONTEXT_KEEP_FIRST);
    const char *usage = arena_format(&parse.memory, "thaw %s %s", entry->name, entry->usage);
    if (parse.popt && usage) {
        poptSetOtherOptionHelp(parse.popt, usage);
    }
    const exit_status status = parse.popt ? parse_and_run(&parse) : cli_out_of_memory();
    poptFreeContext(parse.popt);
    arena_free(&parse.memory);
    return status;
}
