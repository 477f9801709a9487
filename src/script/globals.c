/* Reading a script's variables by name. */
#include <inttypes.h>
#include <string.h>

#include "base/fixed.h"
#include "script/machine.h"

/* A variable, or a part of one. */
typedef struct part {
    const program_type *type;
    const script_value *slots;
} part;

static bool select_name(const program_variable *variables, uint32_t count, const char **rest,
                        part *found) {
    const span name = span_trim((span){*rest, strcspn(*rest, ".[")});
    for (uint32_t i = 0; i < count; i++) {
        if (span_equal(name, variables[i].name)) {
            *found = (part){variables[i].type, found->slots + variables[i].slot};
            *rest += strcspn(*rest, ".[");
            return true;
        }
    }
    return false;
}

static bool select_element(const script_vm *vm, const char **rest, part *found) {
    static const script_value unset = 0;
    const size_t size = strcspn(*rest, "]");
    int64_t index;
    if ((*rest)[size] != ']' || !span_to_int((span){*rest, size}, &index) || index < 0) {
        return false;
    }
    *rest += size + 1;
    const program_type *type = found->type;
    if (type->kind == KIND_LIST) {
        const script_value list = *found->slots, *items = script_object(vm, list, LIST_OBJECT);
        const bool set = (uint64_t)index < SCRIPT_LIST_COUNT(vm, list, script_value);
        *found = (part){type->inner, set ? items + index : &unset};
        return true;
    }
    if (type->kind != KIND_ARRAY || index >= type->length) {
        return false;
    }
    *found = (part){type->inner, found->slots + index * type->inner->slots};
    return true;
}

static void write_value(const script_vm *vm, value_kind kind, script_value value, writer *out) {
    if (kind == KIND_BOOL) {
        write_text(out, value ? "true" : "false");
    } else if (kind == KIND_FIXED) {
        char digits[FIXED_TEXT_SIZE];
        write_text(out, fixed_text(value, digits));
    } else if (kind == KIND_FLOAT) {
        write_format(out, "%.7g", (double)real_of(value));
    } else if (value == 0 && kind != KIND_INT && kind != KIND_BYTE) {
        write_text(out, "null");
    } else if (kind == KIND_STRING) {
        write_text(out, script_string(vm, value).data);
    } else if (kind == KIND_FUNCTION) {
        write_text(out, vm->program->functions.items[value - 1].name);
    } else {
        write_format(out, "%" PRId32, value);
    }
}

static bool select_value(const script_vm *vm, const char *path, part *out, thaw_error *error) {
    const char *rest = path;
    part found = {NULL, vm->globals};
    if (!select_name(vm->program->globals.items, vm->program->globals.count, &rest, &found)) {
        return FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "the script has no variable %.*s",
                    (int)strcspn(path, ".["), path);
    }
    while (*rest) {
        const char *at = rest++;
        if (!(*at == '['
                  ? select_element(vm, &rest, &found)
                  : *at == '.' && found.type->kind == KIND_STRUCT &&
                        select_name(found.type->fields, found.type->length, &rest, &found))) {
            return FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "%.*s has no part %s",
                        (int)(at - path), path, at);
        }
    }
    const value_kind kind = found.type->kind;
    if (kind == KIND_ARRAY || kind == KIND_LIST || kind == KIND_STRUCT) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "%s is %s", path,
                    kind == KIND_STRUCT ? "a struct: name a field" : "an array: give an index");
    }
    *out = found;
    return true;
}

bool script_read_global(const script_vm *vm, const char *path, writer *out, thaw_error *error) {
    part found;
    if (!select_value(vm, path, &found, error)) {
        return false;
    }
    write_value(vm, found.type->kind, *found.slots, out);
    return writer_ok(out, error);
}

bool script_find_global(script_vm *vm, const char *path, uint32_t *slot, thaw_error *error) {
    part found;
    script_spend(vm, (size_t)vm->program->globals.count * 4);
    if (!select_value(vm, path, &found, error)) {
        return false;
    }
    *slot = (uint32_t)(found.slots - vm->globals);
    return true;
}

script_value script_global_at(const script_vm *vm, uint32_t slot) {
    return vm->globals[slot];
}
