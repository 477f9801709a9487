#include "model/no_sequence.h"

#include "base/spelling.h"
#include "base/writer.h"

bool fail_no_sequence(const char *path, const scene *shown, const char *name, thaw_error *error) {
    spelling near = {.typed = name};
    writer all = {0};
    write_text(&all, shown->sequence_count ? "; it has " : "; it has none");
    for (uint32_t i = 0; i < shown->sequence_count; i++) {
        spelling_consider(&near, shown->sequences[i].name);
        write_format(&all, "%s\"%s\"", i ? ", " : "", shown->sequences[i].name);
    }
    write_u8(&all, 0);
    const bool list_fits = !all.failed && all.size < sizeof error->message * 3 / 4;
    error_set(error, THAW_ERROR_NOT_FOUND, IN_FILE(path), "no sequence \"%s\"%s", name,
              near.count  ? spelling_hint(&near)
              : list_fits ? (const char *)all.data
                          : "; `thaw model info` lists them");
    writer_free(&all);
    return false;
}
