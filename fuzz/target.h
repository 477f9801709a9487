/* A door that bytes from strangers come in by. libFuzzer and the corpus sweep both use these.
 *
 * A target promises only to return: with no crash, leak, hang or sanitizer report. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "base/text.h"
#include "base/writer.h"
#include "support/test.h"

typedef struct fuzz_target {
    void (*run)(bytes input);
    void (*seed)(const char *folder); /* makes the first inputs, from our own fixtures */
    bool has_text;                    /* with numbers in it that are worth changing whole */
} fuzz_target;

#define TARGET(name) extern const fuzz_target name##_target;
#include "target_list.h"
#undef TARGET

void put_seed(const char *folder, bytes contents);
/* Empties the writer. */
void put_written_seed(const char *folder, writer *contents);

/* A bundle is several named parts in one input. Each starts with a line "@@@NAME", and has no
 * length, so that a part may grow and shrink. */
typedef struct bundle_part {
    char name[128];
    bytes contents;
} bundle_part;

void bundle_add(writer *bundle, const char *name, bytes contents);
/* Takes the next part off `rest`; false when none is left. */
bool bundle_next(bytes *rest, bundle_part *out);

/* For readers that take only a path. A file is rewritten in place, or removed if `data` is NULL. */
void replace_file(const char *folder, const char *name, bytes contents);

#endif
