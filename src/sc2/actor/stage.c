#include "sc2/actor/stage.h"

#include <stdlib.h>

#include "sc2/actor/cast/cast.h"
#include "sc2/actor/messenger.h"
#include "sc2/actor/types/doodad.h"
#include "sc2/actor/wardrobe.h"
#include "sc2/map/map.h"

static bool set_scenery(stage *actors) {
    const bool is_placed = stage_check(actors, doodads_place(actors));
    actors->cast->scenery_count = actors->shown.figures.count;
    return is_placed;
}

static bool open_stage(stage *actors) {
    const stage_desc *desc = &actors->desc;
    actors->cast = ARENA_NEW(&actors->memory, cast, 1);
    actors->terrain = map_load_terrain(desc->map, desc->findings, actors->error);
    if (actors->terrain) {
        actors->costumes = wardrobe_new(desc->data, desc->findings, actors->error);
    }
    if (!stage_check(actors, actors->cast && actors->costumes)) {
        return false;
    }
    actors->cast->scopes.size = sizeof(troupe);
    return words_open(actors) && openings_index(actors) && set_scenery(actors);
}

bool stage_outcome(const stage *actors, thaw_error *error) {
    if (actors->failed && error) {
        *error = *actors->error;
    }
    return !actors->failed;
}

stage *stage_new(const stage_desc *desc, thaw_error *error) {
    stage *actors = calloc(1, sizeof *actors);
    if (!actors) {
        fail_memory(error);
        return NULL;
    }
    actors->desc = *desc;
    actors->error = &actors->first_error;
    stage_check(actors, open_stage(actors));
    if (!stage_outcome(actors, error)) {
        stage_free(actors);
        return NULL;
    }
    return actors;
}

void stage_free(stage *actors) {
    if (actors) {
        wardrobe_free(actors->costumes);
        arena_free(&actors->memory);
        free(actors);
    }
}

bool stage_hear(stage *actors, const timeline *history, thaw_error *error) {
    if (!actors->failed) {
        actors->history = history;
        cast_sweep(actors);
        stage_check(actors, messenger_hear(actors));
    }
    return stage_outcome(actors, error);
}

bool stage_update(stage *actors, timeline *history, float phase, float elapsed_ms,
                  thaw_error *error) {
    if (!actors->failed) {
        actors->history = history;
        actors->now += elapsed_ms;
        cast_sweep(actors);
        timeline_show(history, phase);
        messenger_place(actors);
        cast_update(actors, elapsed_ms);
    }
    return stage_outcome(actors, error);
}

const show *stage_show(const stage *actors) {
    return &actors->shown;
}

const text_list *stage_missing_models(const stage *actors) {
    return wardrobe_missing(actors->costumes);
}
