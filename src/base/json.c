#include "base/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/writer.h"

json_t *json_text(const char *text) {
    return text ? json_text_n(text, strlen(text)) : json_null();
}

/* The length of the character at `text`, or 0 if Jansson would refuse it. */
static size_t character_length(const char *text, size_t left) {
    const uint8_t lead = (uint8_t)text[0];
    if (lead < 0x80) {
        return 1;
    }
    const size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    json_t *trial = length <= left ? json_stringn(text, length) : NULL;
    const bool valid = trial != NULL;
    json_decref(trial);
    return valid ? length : 0;
}

json_t *json_text_n(const char *text, size_t length) {
    json_t *value = json_stringn(length ? text : "", length);
    if (value) {
        return value;
    }
    writer repaired = {0};
    for (size_t at = 0; at < length;) {
        const size_t size = character_length(text + at, length - at);
        write_bytes(&repaired, size ? text + at : "\xEF\xBF\xBD", size ? size : 3);
        at += MAX_OF(size, 1);
    }
    value = repaired.failed ? NULL : json_stringn((const char *)repaired.data, repaired.size);
    writer_free(&repaired);
    return value;
}

json_t *json_float(float value) {
    if (!isfinite(value)) {
        return json_null();
    }
    for (int digits = 6; digits < 9; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value) {
            return json_real(strtod(text, NULL));
        }
    }
    return json_real(value);
}

json_t *json_add(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *json_put(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *json_floats(const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        array = json_add(array, json_float(values[i]));
    }
    return array;
}

json_t *json_hex(bytes contents) {
    static const char digits[] = "0123456789abcdef";
    writer text = {0};
    for (size_t i = 0; i < contents.size; i++) {
        write_u8(&text, digits[contents.data[i] >> 4]);
        write_u8(&text, digits[contents.data[i] & 15]);
    }
    json_t *value = text.failed ? NULL : json_text_n((const char *)text.data, text.size);
    writer_free(&text);
    return value;
}

json_t *json_texts(const text_list *texts) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < texts->count; i++) {
        array = json_add(array, json_text(texts->items[i]));
    }
    return array;
}

json_t *json_findings(const thaw_findings *findings) {
    json_t *array = json_array();
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        const thaw_finding *finding = thaw_findings_get(findings, i);
        json_t *item = json_pack("{ss ss so}", "severity", thaw_severity_name(finding->severity),
                                 "code", finding->code, "file", json_text(finding->file));
        if (finding->line) {
            item = json_put(item, "line", json_integer(finding->line));
        } else if (finding->offset >= 0) {
            item = json_put(item, "offset", json_integer(finding->offset));
        }
        if (finding->column) {
            item = json_put(item, "column", json_integer(finding->column));
        }
        if (finding->excerpt) {
            item = json_put(item, "excerpt", json_text(finding->excerpt));
        }
        array = json_add(array, json_put(item, "message", json_text(finding->message)));
    }
    return array;
}

char *json_take_text(json_t *value, thaw_error *error) {
    /* Fifteen digits print a decimal as it was written, and tell any two fixed numbers apart. */
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
    if (!text) {
        fail_memory(error);
    }
    return text;
}
