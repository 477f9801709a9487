#include "client/link/pace.h"

#include <math.h>
#include <stdio.h>

#define SLOWEST_SPEED 0.125F
#define FASTEST_SPEED 16.0F

const char *pace_change(game_pace *pace, float factor) {
    if (factor == 0) {
        pace->is_paused = !pace->is_paused;
    } else {
        pace->speed = fminf(fmaxf(pace->speed * factor, SLOWEST_SPEED), FASTEST_SPEED);
    }
    snprintf(pace->text, sizeof pace->text, "Speed %gx", pace->speed);
    return pace->is_paused ? "Paused" : pace->speed == 1 ? NULL : pace->text;
}

uint32_t pace_advance(const game_pace *pace, game_link *link, float seconds, float *game_seconds) {
    *game_seconds = pace->is_paused ? 0 : seconds * pace->speed;
    const double due = link->phase + (double)*game_seconds * TICKS_PER_SECOND;
    link->phase = (float)(due - floor(due));
    return (uint32_t)due;
}
