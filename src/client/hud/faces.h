/* The names, icons, tooltips and hotkeys of buttons and unit types, each read when first shown. */
#ifndef CLIENT_HUD_FACES_H
#define CLIENT_HUD_FACES_H

#include "sc2/catalog/data.h"
#include "sc2/catalog/game_strings.h"

enum {
    HOTKEY_ESCAPE = 27
};

typedef struct face {
    const char *name, *tooltip; /* never NULL, and with no markup */
    const char *icon;           /* an asset path, or NULL */
    int hotkey;                 /* in lower case; 0 for none */
} face;

typedef struct face_shelf {
    text_table ids;
    ARRAY(face) faces;
} face_shelf;

typedef struct face_book {
    arena memory;
    const thaw_data *data;
    thaw_findings *findings;
    ARRAY(game_strings) hotkeys; /* from the bottom layer up */
    face_shelf buttons, units;
    thaw_error fault; /* the first; a face that cannot be read shows its id */
    bool failed;
} face_book;

/* Fills a zeroed book, which borrows `data` and `findings`. Close it even if this fails. */
bool faces_open(face_book *book, const thaw_data *data, thaw_findings *findings, thaw_error *error);
void faces_close(face_book *book);

face face_of_button(face_book *book, const char *id);
/* Of a unit type or an upgrade. */
face face_of_unit(face_book *book, const char *type);

typedef struct hotkey_label {
    char text[4];
} hotkey_label;

static inline char ascii_capital(int letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

/* As a keyboard has it; empty for 0. */
hotkey_label hotkey_label_of(int key);

#endif
