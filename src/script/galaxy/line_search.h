/* Finding words in a script that may not compile. */
#ifndef SCRIPT_GALAXY_LINE_SEARCH_H
#define SCRIPT_GALAXY_LINE_SEARCH_H

#include <stddef.h>

/* The first place in a line that has `wanted`, outside its strings and its comment. */
const char *galaxy_line_find(const char *line, size_t size, const char *wanted);

#endif
