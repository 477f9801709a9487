/* StormLib, the reference that our MPQ reader is checked against. */
#ifndef SUPPORT_STORM_H
#define SUPPORT_STORM_H

#include "support/test.h"

/* The numbers are the format's own; a zeroed style is format 1, stored with no compression. */
typedef struct mpq_style {
    uint32_t version; /* from 0 */
    uint32_t flags, methods;
    bool no_list_file;
} mpq_style;

const char *put_mpq_styled(const char *folder, const char *name, const mpq_member *members,
                           size_t count, mpq_style style);

typedef ARRAY(mpq_member) mpq_members;

/* Every member that the list file names. */
mpq_members storm_extract(const char *path, arena *memory);

#endif
