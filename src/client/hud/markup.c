#include "client/hud/markup.h"

#include <string.h>

#include "base/writer.h"
#include "sc2/catalog/catalog.h"

/* The text in quotes after `lead`, such as ref=" */
static span attribute(const char *tag, const char *lead) {
    const char *start = strstr(tag, lead);
    start = start ? start + strlen(lead) : "";
    return (span){start, strcspn(start, "\"")};
}

static void write_field(writer *out, span reference, const thaw_data *data) {
    thaw_error unshown; /* a tooltip is no place to report a catalog's faults */
    catalog_reader in = {.error = &unshown};
    const char *parts[3] = {0}, *value = NULL;
    span piece = {0};
    for (size_t i = 0; i < COUNT_OF(parts) && span_split(&reference, ',', &piece); i++) {
        parts[i] = arena_text_n(&in.memory, piece.data, piece.size);
    }
    const catalog *source =
        parts[2] && !in.memory.failed ? catalog_load(data, parts[0], &unshown) : NULL;
    if (source) {
        value =
            catalog_text(catalog_path(catalog_read(&in, catalog_find(source, parts[1])), parts[2]));
    }
    write_text(out, value ? value : "?");
    catalog_reader_close(&in);
}

static void write_tag(writer *out, const char *tag, const thaw_data *data) {
    if (text_starts_nocase(tag, "<n/") || text_starts_nocase(tag, "</n")) {
        write_text(out, "\n");
    } else if (text_starts_nocase(tag, "<d time=")) {
        const span seconds = attribute(tag, "=\"");
        write_bytes(out, seconds.data, seconds.size);
        write_text(out, " s");
    } else if (text_starts_nocase(tag, "<d ")) {
        write_field(out, attribute(tag, "ref=\""), data);
    }
}

const char *markup_to_plain(const char *text, const thaw_data *data, arena *memory) {
    writer out = {0};
    for (const char *at = text; *at; at++) {
        const char next = ascii_lower(at[1]);
        const bool opens_tag = *at == '<' && (next == '/' || (next >= 'a' && next <= 'z'));
        const char *end = opens_tag ? strpbrk(at + 1, "<>") : NULL;
        if (end && *end == '>') {
            const char *tag = arena_text_n(memory, at, (size_t)(end - at));
            write_tag(&out, tag ? tag : "", data);
            at = end;
        } else {
            write_u8(&out, (uint8_t)*at);
        }
    }
    write_u8(&out, 0);
    const char *plain =
        out.failed ? NULL : arena_text(memory, (const char *)writer_bytes(&out).data);
    writer_free(&out);
    return plain;
}
