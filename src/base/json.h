/* What Jansson leaves to its caller: text that may not be UTF-8, short floats, one format. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <jansson.h>

#include "base/array.h"
#include "base/error.h"

/* Bytes that are not UTF-8 become U+FFFD; NULL becomes null. Use it for all text from files. */
json_t *json_text(const char *text);
json_t *json_text_n(const char *text, size_t length);
/* The shortest decimal that reads back as `value`; null when it is not finite. */
json_t *json_float(float value);
json_t *json_floats(const float *values, size_t count);
/* Two lower-case digits for each byte. */
json_t *json_hex(bytes contents);
json_t *json_texts(const text_list *texts);
json_t *json_findings(const thaw_findings *findings);

/* NULL, or 0, where the object has no such member. */
static inline const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline long long json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* These take over both values and return the container, or NULL once anything has failed:
 * `list = json_add(list, item)` needs one test at the end. */
json_t *json_add(json_t *array, json_t *item);
json_t *json_put(json_t *object, const char *key, json_t *value);

/* One line of text for thaw_text_free. Releases `value`; a NULL one means that memory ran out. */
char *json_take_text(json_t *value, thaw_error *error);

#endif
