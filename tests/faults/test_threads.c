/* What the headers promise about threads. tests/check-threads runs this under ThreadSanitizer. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "thaw/data.h"
#include "thaw/grid.h"
#include "thaw/model.h"
#include "thaw/world.h"

enum {
    THREADS = 3,
    TICKS = 120,
};

typedef struct shared_things {
    thaw_map *map;
    thaw_data *data;
    thaw_model *model;
} shared_things;

typedef struct worker {
    pthread_t thread;
    const shared_things *shared;
    thaw_world *clone;
    uint64_t own_hash, clone_hash;
    thaw_error error;
    bool is_done;
} worker;

static bool made(char *text) {
    const bool is_made = text != NULL;
    thaw_text_free(text);
    return is_made;
}

static uint64_t play(thaw_world *world, thaw_error *error) {
    const bool played =
        world &&
        thaw_world_execute(world, "spawn Zealot 2 28 22 4\nselect all\norder attack 40 20",
                           error) &&
        thaw_world_step(world, TICKS, error);
    const uint64_t hash = played ? thaw_world_hash(world) : 0;
    thaw_world_free(world);
    return hash;
}

/* Nothing of the shared things has been loaded yet, so the threads meet at each first use. */
static void *work(void *context) {
    worker *self = context;
    const shared_things *shared = self->shared;
    thaw_error *error = &self->error;
    thaw_grids *grids = thaw_grids_derive(
        &(thaw_grids_desc){sizeof(thaw_grids_desc), shared->map, shared->data, .units = true},
        error);
    self->is_done = grids && made(thaw_map_dump_json(shared->map, shared->data, NULL, error)) &&
                    made(thaw_data_resolve_json(shared->data, "Marine", NULL, error)) &&
                    made(thaw_model_pose_json(
                        shared->model, &(thaw_pose_desc){sizeof(thaw_pose_desc), "Walk"}, error));
    thaw_grids_free(grids);
    self->clone_hash = play(self->clone, error);
    self->own_hash =
        play(thaw_world_open(&(thaw_world_desc){sizeof(thaw_world_desc)}, error), error);
    return NULL;
}

int main(void) {
    thaw_error error = {0};
    shared_things shared = {thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc)}, &error)};
    const char *demo = shared.map ? thaw_map_path(shared.map) : "";
    char marine[4096];
    snprintf(marine, sizeof marine,
             "%s/../../Mods/Thaw.SC2Mod/Base.SC2Assets/Assets/Thaw/Units/Marine.m3", demo);
    shared.data = thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), .map = demo}, &error);
    shared.model = thaw_model_open(&(thaw_model_desc){sizeof(thaw_model_desc), marine}, &error);
    thaw_world *original = thaw_world_open(&(thaw_world_desc){sizeof(thaw_world_desc)}, &error);
    worker workers[THREADS] = {0};
    bool is_right = shared.map && shared.data && shared.model && original;
    int started = 0;
    for (; is_right && started < THREADS; started++) {
        worker *next = &workers[started];
        next->shared = &shared;
        next->clone = thaw_world_clone(original, NULL, &error);
        if (pthread_create(&next->thread, NULL, work, next) != 0) {
            abort();
        }
    }
    const uint64_t hash = play(original, &error);
    for (int i = 0; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        if (!workers[i].is_done || !hash || workers[i].own_hash != hash ||
            workers[i].clone_hash != hash) {
            fprintf(stderr, "thread %d played another game, or failed: %s\n", i,
                    workers[i].error.message);
            is_right = false;
        }
    }
    thaw_model_free(shared.model);
    thaw_data_free(shared.data);
    thaw_map_free(shared.map);
    fputs(error.message, stderr);
    return is_right ? 0 : 1;
}
