#include "sc2/natives/banks/file.h"

#include <string.h>

#include "base/limits.h"
#include "base/xml.h"
#include "sc2/natives/results.h"

/* The attribute that holds a value of each type. */
static const char *const type_names[BANK_TYPES] = {"fixed", "flag",  "int", "string",
                                                   "unit",  "point", "text"};

static void fail_with(script_vm *vm, const thaw_error *error) {
    char text[THAW_ERROR_TEXT_SIZE];
    fail_native(vm, "%s", thaw_error_text(error, text, sizeof text));
}

/* Whether it was done. A script chooses the name, so that must not lead out of the folder. */
static bool run_errand(script_vm *vm, const bank *which, bank_errand *errand) {
    const bank_keeper keeper = mission_of(vm)->banks;
    const span name = script_string(vm, which->name);
    if (name.size == 0 || strcspn(name.data, "/\\") != name.size) {
        return fail_native(vm, "\"%s\" cannot be the name of a bank", name.data);
    }
    if (!keeper.run) {
        return false;
    }
    errand->path = errand->name =
        which->player == LOCAL_PLAYER
            ? arena_format(errand->memory, "%s.SC2Bank", name.data)
            : arena_format(errand->memory, "%d/%s.SC2Bank", which->player, name.data);
    if (!errand->name) {
        return fail_native(vm, "out of memory");
    }
    thaw_error error;
    const errand_answer answer = keeper.run(keeper.context, errand, &error);
    if (answer == ERRAND_FAILED) {
        fail_with(vm, &error);
    }
    return answer == ERRAND_DONE;
}

static bool ask_keeper(script_vm *vm, const bank *which, errand_kind kind, bytes contents) {
    arena memory = {0};
    const bool is_done =
        run_errand(vm, which, &(bank_errand){kind, .contents = contents, .memory = &memory});
    arena_free(&memory);
    return is_done;
}

bool bank_file_exists(script_vm *vm, const bank *which) {
    return ask_keeper(vm, which, ERRAND_FIND, (bytes){0});
}

static span name_of(const xml_node *node) {
    const char *name = xml_attribute(node->attributes, "name");
    return span_of(name ? name : "");
}

static void read_key(script_vm *vm, bank *into, const xml_node *section, const xml_node *key) {
    const xml_node *value = xml_child(key, "Value");
    for (int32_t type = 0; value && type < BANK_TYPES; type++) {
        const char *text = xml_attribute(value->attributes, type_names[type]);
        if (text) {
            store_put(vm, &into->values,
                      (store_entry){store_key(vm, name_of(section), name_of(key)),
                                    string_or_null(vm, text), type});
            return;
        }
    }
    /* Saving would lose it. */
    fail_native(vm, "line %u of the bank \"%s\" has a kind of value that is not implemented",
                key->line, text_of(vm, into->name));
}

void bank_file_read(script_vm *vm, bank *into) {
    arena memory = {0};
    bank_errand errand = {ERRAND_READ, .memory = &memory};
    if (!run_errand(vm, into, &errand)) {
        arena_free(&memory);
        return;
    }
    into->values = 0;
    thaw_error error;
    const xml_node *root = xml_read_tree(errand.path, errand.contents, &memory, &error);
    if (!root) {
        fail_with(vm, &error);
    }
    for (const xml_node *section = xml_child(root, "Section"); section;
         section = xml_next(section)) {
        for (const xml_node *key = xml_child(section, "Key"); key; key = xml_next(key)) {
            read_key(vm, into, section, key);
        }
    }
    arena_free(&memory);
}

span bank_section_of(const script_vm *vm, const store_entry *entry) {
    const span whole = script_string(vm, entry->key);
    const char *end = memchr(whole.data, STORE_KEY_SEPARATOR, whole.size);
    return (span){whole.data, end ? (size_t)(end - whole.data) : 0};
}

span bank_key_of(const script_vm *vm, const store_entry *entry) {
    const span whole = script_string(vm, entry->key);
    const size_t skipped = MIN_OF(bank_section_of(vm, entry).size + 1, whole.size);
    return (span){whole.data + skipped, whole.size - skipped};
}

static void write_between(writer *out, const char *before, span text, const char *after) {
    if (out->size > LIMIT_BANK_BYTES) {
        return;
    }
    write_text(out, before);
    xml_write_text(out, text);
    write_text(out, after);
}

void bank_file_write(script_vm *vm, const bank *from) {
    writer out = {0};
    write_text(&out, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<Bank version=\"1\">\n");
    for (uint32_t at = 0, count; at < store_count(vm, from->values); at += MAX_OF(count, 1)) {
        const span section = bank_section_of(vm, store_at(vm, from->values, at));
        store_range(vm, from->values, (span){section.data, section.size + 1}, &count);
        write_between(&out, "    <Section name=\"", section, "\">\n");
        for (uint32_t i = at; i < at + count; i++) {
            const store_entry *entry = store_at(vm, from->values, i);
            write_between(&out, "        <Key name=\"", bank_key_of(vm, entry), "\">\n");
            write_format(&out, "            <Value %s", type_names[entry->type]);
            write_between(&out, "=\"", script_string(vm, entry->value), "\"/>\n        </Key>\n");
        }
        write_text(&out, "    </Section>\n");
    }
    write_text(&out, "</Bank>\n");
    thaw_error error;
    script_spend(vm, out.size * 8);
    if (writer_ok(&out, &error) &&
        (out.size <= LIMIT_BANK_BYTES ||
         FAIL(&error, THAW_ERROR_LIMIT, NOWHERE, "the bank would pass the limit of %d MiB",
              LIMIT_BANK_BYTES >> 20))) {
        ask_keeper(vm, from, ERRAND_WRITE, writer_bytes(&out));
    } else {
        fail_with(vm, &error);
    }
    writer_free(&out);
}

void bank_file_remove(script_vm *vm, const bank *which) {
    ask_keeper(vm, which, ERRAND_REMOVE, (bytes){0});
}
