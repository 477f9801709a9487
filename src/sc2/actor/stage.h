/* The actors of one game: units as a player sees them go in, and a list of figures comes out.
 *
 * Nothing here draws, or changes game state. Use one stage from one thread at a time. */
#ifndef SC2_ACTOR_STAGE_H
#define SC2_ACTOR_STAGE_H

#include "sc2/actor/model_cache.h"
#include "sc2/protocol/snapshot.h"
#include "scene/effects.h"
#include "thaw/data.h"
#include "thaw/map.h"

/* A unit at the moment that is shown, which lies between two snapshots. */
typedef struct shown_unit {
    const snapshot_unit *state; /* from the later one */
    const char *type;
    float x, y, height; /* the height is above the ground */
    float facing;       /* radians counter-clockwise from +X */
} shown_unit;

typedef ARRAY(shown_unit) shown_units;

/* One model to draw. */
typedef struct figure {
    cached_model model;
    mat4s world;
    pose_request pose;
    bool still; /* nothing in the model moves */
    uint8_t tint[3];
    player_id owner;
    unit_id unit;   /* NO_UNIT for scenery */
    uint16_t flags; /* snapshot_flag */
    float ring_radius, shadow_radius;
    const effect_trail *trail; /* NULL for scenery, and for a model with no effects */
} figure;

typedef ARRAY(figure) figure_list;

typedef struct stage stage;

/* Places the map's doodads. Borrows all that it is given for its whole life. */
stage *stage_new(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
                 thaw_error *error);
void stage_free(stage *actors);

/* `units` are in rising order of id. Those that are no longer listed leave the stage. */
bool stage_update(stage *actors, const shown_units *units, float elapsed_ms, thaw_error *error);

/* Valid until the next update. */
const figure_list *stage_figures(const stage *actors);
/* The types seen so far whose own model is missing. */
const text_list *stage_missing_models(const stage *actors);

#endif
