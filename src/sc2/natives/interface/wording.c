/* The map's localised strings, and the expressions among them that have ~tokens~ to fill in. */
#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/data.h"
#include "sc2/natives/results.h"
#include "sc2/natives/store.h"

/* As in the game, a key that has no string shows as itself. */
static span look_up(script_vm *vm, script_value key) {
    const char *text = NULL;
    thaw_error error;
    if (!data_find_text(sim_of(vm)->data, text_of(vm, key), &text, &error)) {
        fail_as(vm, &error);
    }
    return text ? span_of(text) : script_string(vm, key);
}

static script_value external(script_vm *vm, const script_value *args) {
    return script_new_string(vm, look_up(vm, args[0]));
}

static script_value set_token(script_vm *vm, const script_value *args) {
    const script_value key = store_key(vm, script_string(vm, args[0]), script_string(vm, args[1]));
    return key && store_put(vm, family_state(vm, FAMILY_WORDING), (store_entry){key, args[2]});
}

static script_value assemble(script_vm *vm, const script_value *args) {
    const script_value *tokens = family_state(vm, FAMILY_WORDING);
    const span id = script_string(vm, args[0]);
    writer out = {0};
    for (const char *at = look_up(vm, args[0]).data;
         *at && out.size <= LIMIT_SCRIPT_STRING_BYTES;) {
        const char *end = *at == '~' ? strchr(at + 1, '~') : NULL;
        const script_value key =
            end ? store_key(vm, id, (span){at + 1, (size_t)(end - at - 1)}) : 0;
        const store_entry *token = key ? store_find(vm, *tokens, script_string(vm, key)) : NULL;
        const span piece = token ? script_string(vm, token->value) : (span){at, 1};
        write_bytes(&out, piece.data, piece.size);
        at = token ? end + 1 : at + 1;
    }
    return take_string(vm, &out);
}

static const script_native natives[] = {
    {"text StringExternal(string)", external},
    {"void TextExpressionSetToken(string, string, text)", set_token},
    {"text TextExpressionAssemble(string)", assemble},
};

const native_family wording_natives = {NATIVES(natives), sizeof(script_value)};
