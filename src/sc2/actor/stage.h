/* The actors of one game: what a player may know goes in, and a show comes out.
 * docs/rules/actors.md.
 *
 * Nothing here draws, or changes game state. Use one stage from one thread at a time. */
#ifndef SC2_ACTOR_STAGE_H
#define SC2_ACTOR_STAGE_H

#include "base/json.h"
#include "sc2/actor/show.h"
#include "sc2/actor/timeline.h"
#include "thaw/data.h"
#include "thaw/map.h"

/* The stage borrows all of it for its whole life. */
typedef struct stage_desc {
    const thaw_map *map;
    const thaw_data *data;
    thaw_findings *findings;
    player_id player; /* who is watching */
    /* Gets a line for each message, and for what came of it. May be NULL. */
    void (*trace)(void *context, const char *line);
    void *trace_context;
} stage_desc;

typedef struct stage stage;

/* Places the map's doodads. */
stage *stage_new(const stage_desc *desc, thaw_error *error);
void stage_free(stage *actors);

/* After each snapshot that the timeline receives: sends the messages for what has changed. */
bool stage_hear(stage *actors, const timeline *history, thaw_error *error);
/* Each frame: lets time pass, and puts everything where it is at `phase` of the timeline. */
bool stage_update(stage *actors, timeline *history, float phase, float elapsed_ms,
                  thaw_error *error);

/* What the player does that units answer to. */
typedef enum player_cue {
    CUE_SELECTED, /* What, or Pissed when it is selected again and again */
    CUE_ORDERED,  /* Yes */
    CUE_ATTACK,
    CUE_CLICK_ERROR,
    CUE_HIGHLIGHT,
} player_cue;

/* `in_group` takes the unit's sounds for a group. */
void stage_cue(stage *actors, unit_id unit, player_cue cue, bool in_group);
/* Whose portrait is shown; NO_UNIT for nobody's. */
void stage_set_portrait(stage *actors, unit_id unit);

/* A unit type that is shown with no unit behind it. */
typedef enum preview_kind {
    PREVIEW_PLACEMENT,   /* under the cursor, while the player chooses where to build */
    PREVIEW_PLACEHOLDER, /* where a worker has been told to build */
    PREVIEW_EDITOR,
    PREVIEW_GLOSSARY, /* playing its glossary animation */
} preview_kind;

/* After an update: adds it to this frame's show. */
bool stage_preview(stage *actors, const char *type, preview_kind kind, vec2s at, thaw_error *error);

/* Valid until the next update. */
const show *stage_show(const stage *actors);
/* The types seen so far whose own model is missing. */
const text_list *stage_missing_models(const stage *actors);
/* {NAME: how often it was met} for each class, term and message that is not implemented. */
json_t *stage_gaps_json(const stage *actors);

#endif
