#include "cli/team.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "thaw/model.h"

bool cli_parse_team(const invocation *call, const char *text, uint8_t out[3]) {
    if (!text) {
        return thaw_team_color(THAW_USUAL_TEAM, out);
    }
    const char *digits = text + (*text == '#');
    if (strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6) {
        const unsigned long value = strtoul(digits, NULL, 16);
        memcpy(out, (uint8_t[]){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value}, 3);
        return true;
    }
    int64_t number;
    if (span_to_int(span_of(text), &number) && number >= 0 && number <= UINT32_MAX &&
        thaw_team_color((uint32_t)number, out)) {
        return true;
    }
    cli_usage_error(call, "--team takes a player's number, 0 to 15, or six hex digits, not \"%s\"",
                    text);
    return false;
}
