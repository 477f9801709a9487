#include "client/hud/faces.h"

#include "sc2/catalog/decode.h"
#include "sc2/catalog/markup.h"

/* As the catalogs have it: the name, the tooltip and the hotkey are keys. */
typedef struct face_record {
    const char *name, *tooltip, *icon, *hotkey;
    const char *alias, *parent; /* ids of other buttons */
} face_record;

static const catalog_field button_fields[] = {
    CATALOG_FIELD(face_record, "Name", name, CATALOG_TEXT),
    CATALOG_FIELD(face_record, "Tooltip", tooltip, CATALOG_TEXT),
    CATALOG_FIELD(face_record, "Icon", icon, CATALOG_TEXT),
    CATALOG_FIELD(face_record, "Hotkey", hotkey, CATALOG_TEXT),
    CATALOG_FIELD(face_record, "HotkeyAlias", alias, CATALOG_TEXT),
};
static const catalog_field upgrade_fields[] = {
    CATALOG_FIELD(face_record, "Name", name, CATALOG_TEXT),
    CATALOG_FIELD(face_record, "Icon", icon, CATALOG_TEXT),
};
static const catalog_field unit_fields[] = {CATALOG_FIELD(face_record, "Name", name, CATALOG_TEXT)};
static const catalog_field actor_fields[] = {
    CATALOG_FIELD(face_record, "UnitIcon", icon, CATALOG_TEXT)};

static bool read_hotkeys(face_book *book, const archive *source, thaw_error *error) {
    game_strings keys;
    return game_hotkeys_read(source, DEFAULT_LOCALE, &book->memory, &keys, error) &&
           (ARRAY_PUSH(&book->memory, &book->hotkeys, keys) || fail_memory(error));
}

bool faces_open(face_book *book, const thaw_data *data, thaw_findings *findings,
                thaw_error *error) {
    book->data = data;
    book->findings = findings;
    /* Data that holds catalogs alone has no hotkeys, so the built-in ones lie beneath all. */
    bool read = !data_builtin(data) || read_hotkeys(book, data_builtin(data), error);
    for (size_t i = 0; read && i < data_layer_count(data); i++) {
        read = read_hotkeys(book, data_layer_at(data, i)->source, error);
    }
    return read;
}

void faces_close(face_book *book) {
    arena_free(&book->memory);
}

/* Of several keys with commas between them, the first counts. */
static int hotkey_of(const face_book *book, const char *key) {
    const game_string *found = NULL;
    for (uint32_t i = book->hotkeys.count; key && !found && i-- > 0;) {
        found = game_strings_find(&book->hotkeys.items[i], key);
    }
    span rest = span_of(found ? found->text : ""), first = {0};
    if (!span_split(&rest, ',', &first)) {
        return 0;
    }
    if (first.size == 1) {
        return (uint8_t)ascii_lower(first.data[0]);
    }
    return span_equal_nocase(first, "Escape") ? HOTKEY_ESCAPE : 0;
}

static void decode(face_book *book, const char *catalog_name, const char *id, catalog_table table,
                   face_record *out) {
    const catalog_decoder decoder = {book->data, &book->memory, book->findings, &book->fault};
    const catalog_record *found = NULL;
    book->failed = book->failed || !catalog_decode(&decoder, catalog_name, id, table, out, &found);
    if (found && table.fields == button_fields) {
        out->parent = found->parent;
    }
}

static const char *localised(face_book *book, const char *key, const char *otherwise) {
    const char *text = NULL;
    book->failed = book->failed || (key && !data_find_text(book->data, key, &text, &book->fault));
    text = text && *text ? markup_to_plain(text, book->data, &book->memory) : NULL;
    return text ? text : otherwise;
}

/* Keys are made from ids, so a button inherits no text or hotkey unless it is looked for here. */
static face face_from(face_book *book, const face_record *own, const char *id) {
    face_record parent = {0}, alias = {0};
    decode(book, "Button", own->parent, CATALOG_TABLE(button_fields), &parent);
    decode(book, "Button", own->alias, CATALOG_TABLE(button_fields), &alias);
    const char *const keys[] = {alias.hotkey, own->hotkey, parent.hotkey};
    face look = {localised(book, own->name, localised(book, parent.name, id)),
                 localised(book, own->tooltip, localised(book, parent.tooltip, "")), own->icon};
    for (size_t i = 0; i < COUNT_OF(keys) && !look.hotkey; i++) {
        look.hotkey = hotkey_of(book, keys[i]);
    }
    return look;
}

static face look_up(face_book *book, face_shelf *shelf, const char *id) {
    const uint32_t number = ARRAY_RESERVE(&book->memory, &shelf->faces, shelf->faces.count + 1)
                                ? table_add(&shelf->ids, &book->memory, span_of(id))
                                : NO_ENTRY;
    if (number == shelf->faces.count) {
        face_record record = {0};
        decode(book, "Button", id, CATALOG_TABLE(button_fields), &record);
        if (shelf == &book->units) {
            decode(book, "Upgrade", id, CATALOG_TABLE(upgrade_fields), &record);
            decode(book, "Unit", id, CATALOG_TABLE(unit_fields), &record);
            decode(book, "Actor", id, CATALOG_TABLE(actor_fields), &record);
        }
        shelf->faces.items[shelf->faces.count++] =
            face_from(book, &record, table_text(&shelf->ids, number));
    }
    if (book->memory.failed && !book->failed) {
        book->failed = !fail_memory(&book->fault);
    }
    return number == NO_ENTRY ? (face){id, ""} : shelf->faces.items[number];
}

face face_of_button(face_book *book, const char *id) {
    return look_up(book, &book->buttons, id);
}

face face_of_unit(face_book *book, const char *type) {
    return look_up(book, &book->units, type);
}

hotkey_label hotkey_label_of(int key) {

    return key == HOTKEY_ESCAPE ? (hotkey_label){"Esc"} : (hotkey_label){{ascii_capital(key)}};
}
