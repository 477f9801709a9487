#include "sc2/catalog/markup.h"

#include <string.h>

#include "sc2/catalog/catalog.h"

/* The text in quotes after `lead`, such as ref=" */
static span attribute(span tag, const char *lead) {
    const size_t size = strlen(lead);
    for (size_t at = 0; at + size <= tag.size; at++) {
        if (memcmp(tag.data + at, lead, size) == 0) {
            return (span){tag.data + at + size, strcspn(tag.data + at + size, "\">")};
        }
    }
    return span_of("");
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

static void write_tag(writer *out, span tag, const thaw_data *data) {
    if (text_starts_nocase(tag.data, "<n/") || text_starts_nocase(tag.data, "</n>")) {
        write_text(out, "\n");
    } else if (data && text_starts_nocase(tag.data, "<d time=")) {
        const span seconds = attribute(tag, "=\"");
        write_bytes(out, seconds.data, seconds.size);
        write_text(out, " s");
    } else if (data && text_starts_nocase(tag.data, "<d ")) {
        write_field(out, attribute(tag, "ref=\""), data);
    }
}

void markup_write_plain(writer *out, const char *text, const thaw_data *data) {
    for (const char *at = text; *at; at++) {
        const char next = ascii_lower(at[1]);
        const bool opens_tag = *at == '<' && (next == '/' || (next >= 'a' && next <= 'z'));
        const char *end = opens_tag ? strpbrk(at + 1, "<>") : NULL;
        if (end && *end == '>') {
            write_tag(out, (span){at, (size_t)(end - at)}, data);
            at = end;
        } else {
            write_u8(out, (uint8_t)*at);
        }
    }
}

const char *markup_to_plain(const char *text, const thaw_data *data, arena *memory) {
    writer out = {0};
    markup_write_plain(&out, text, data);
    write_u8(&out, 0);
    const char *plain =
        out.failed ? NULL : arena_text(memory, (const char *)writer_bytes(&out).data);
    writer_free(&out);
    return plain;
}
