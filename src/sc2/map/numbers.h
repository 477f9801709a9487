/* Numbers as the XML members spell them. */
#ifndef SC2_MAP_NUMBERS_H
#define SC2_MAP_NUMBERS_H

#include "base/fixed.h"
#include "base/json.h"

/* Reads up to `most` numbers between commas, and gives their count, or 0 for any other text. */
size_t parse_numbers(span text, fixed *numbers, size_t most);
/* Leaves `out` alone unless the text is a whole number from 0 to `most`. */
bool parse_whole(span text, uint32_t most, uint32_t *out);

json_t *json_fixed(fixed number);
json_t *json_fixed_list(const fixed *numbers, size_t count);

#endif
