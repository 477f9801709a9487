/* The man page and the shells' completion, written from the commands' own tables. */
#ifndef MANUAL_MANUAL_H
#define MANUAL_MANUAL_H

#include "base/array.h"
#include "base/text.h"
#include "base/writer.h"
#include "cli/cli.h"

typedef ARRAY(const struct poptOption *) option_list;

/* A command as one of the two programs has it. */
typedef struct form {
    const command *entry;
    option_list options;
} form;

typedef struct topic {
    const char *name, *summary;
    span group, word; /* "map" and "info"; with a name of one word, `word` is empty */
    ARRAY(form) forms;
    option_list options; /* of all its forms, each once */
} topic;

/* The topics of a group follow one another. */
typedef ARRAY(topic) topic_list;

/* "--" or "-". */
const char *option_dashes(const struct poptOption *option);
/* What it takes, such as "DIR"; NULL if it takes nothing. */
const char *option_value(const struct poptOption *option);

void write_man_page(writer *out, const topic_list *topics);
void write_bash_completion(writer *out, const topic_list *topics);
void write_zsh_completion(writer *out, const topic_list *topics);
void write_fish_completion(writer *out, const topic_list *topics);

#endif
