/* The parts of the HUD, a file each. A `_hit` fills `hit` if the cursor is on that part. */
#ifndef CLIENT_HUD_PARTS_H
#define CLIENT_HUD_PARTS_H

#include "client/hud/faces.h"
#include "client/hud/paint.h"
#include "client/model_shelf.h"
#include "client/team_colors.h"

static inline const char *name_in(const snapshot *latest, snapshot_name name) {
    return name < latest->name_count ? latest->names[name] : "";
}

static inline const char *type_in(const snapshot *latest, const snapshot_unit *unit) {
    return unit->type < latest->type_count ? latest->type_ids[unit->type] : "";
}

/* card.c */
typedef struct card_slot {
    const snapshot_button *button; /* NULL in an empty slot, and for Cancel */
    bool cancels;
    face look;           /* no two slots have one hotkey */
    const char *caption; /* its name, or the bare name of what it makes */
} card_slot;

typedef struct open_card {
    card_slot slots[CARD_ROWS * CARD_COLUMNS];
} open_card;

open_card card_open(face_book *book, const hud_scene *sight);
/* The one under the cursor, or NULL. */
const card_slot *card_slot_at(const canvas *on, const open_card *card);
void card_draw(const canvas *on, const open_card *card);

/* tooltip.c */
void tooltip_draw(const canvas *on, const card_slot *slot);

/* unit_panel.c */
const snapshot_unit *focused_unit(const canvas *on);
/* NULL if the unit is not drawn. */
const figure *figure_of(const canvas *on, unit_id unit);
/* Never NULL. */
const insignia *insignia_of(const canvas *on, unit_id unit);
void unit_panel_draw(const canvas *on, face_book *book, const snapshot_unit *unit);

/* portrait.c */
typedef struct portrait_studio {
    model_shelf models;
    team_colors teams;
} portrait_studio;

bool portrait_panel_draw(const canvas *on, portrait_studio *studio, thaw_error *error);

/* grid.c */
bool grid_hit(const canvas *on, hud_hit *hit);
void grid_draw(const canvas *on, face_book *book);

/* tabs.c */
bool tabs_hit(const canvas *on, hud_hit *hit);
void tabs_draw(const canvas *on);

/* dialogs.c */
bool dialogs_hit(const canvas *on, hud_hit *hit);
void dialogs_draw(const canvas *whole);

/* notices.c */
enum {
    LOG_LINES = 16,
    LOG_LINE_SIZE = 512,
};

typedef struct log_line {
    char text[LOG_LINE_SIZE];
    float age; /* in ms */
} log_line;

/* The newest line comes first. */
typedef struct text_log {
    log_line lines[LOG_LINES];
    uint32_t count;
} text_log;

void log_add(text_log *log, span text);
void log_advance(text_log *log, float elapsed_ms);
void messages_draw(const canvas *on, const text_log *messages);
void refusal_draw(const canvas *on, const text_log *refusals);
void status_draw(const canvas *on);

/* Each in the file of its name. */
void hull_draw(const canvas *on);
void stock_draw(const canvas *on);
void objectives_draw(const canvas *on);
void timers_draw(const canvas *on);
void outcome_draw(const canvas *on, float age_ms);
void console_draw(const canvas *on, const text_log *answers);

#endif
