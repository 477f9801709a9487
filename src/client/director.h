/* Moves the camera as the map's script asks. A zeroed struct is ready for use. */
#ifndef CLIENT_DIRECTOR_H
#define CLIENT_DIRECTOR_H

#include "client/camera.h"
#include "sc2/protocol/display.h"

typedef struct director {
    uint32_t cue_number;
    vec3s from, to, left_at; /* each is x, y and distance */
    float seconds, elapsed;
    bool is_moving;
    bool has_aimed; /* some cue has had a target */
} director;

/* A move ends early if something else moves the camera. */
void director_advance(director *hand, const camera_cue *cue, game_camera *camera, float seconds);

#endif
