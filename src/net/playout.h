/* A clock for showing a sender's ticks evenly, though they come unevenly and some never do.
 *
 * It runs just far enough behind the sender that the next tick has nearly always arrived, and it
 * keeps that distance by running a little faster or slower. */
#ifndef NET_PLAYOUT_H
#define NET_PLAYOUT_H

#include "base/common.h"

/* Set `rate` and leave the rest zero. All else is in ticks. */
typedef struct playout {
    double rate;   /* the sender's ticks in a second */
    double moment; /* to show; it never goes back, nor past `newest` */
    double newest;
    double due;    /* the tick that would arrive now, were the network even */
    double margin; /* the furthest that `due` has lately run ahead of `newest` */
    bool has_begun;
} playout;

/* For each frame: pass its time, note what arrived in it, and then advance. */
void playout_pass(playout *clock, double seconds);
void playout_note_arrival(playout *clock, uint32_t tick);
/* Returns by how many ticks the moment moved. */
double playout_advance(playout *clock, double seconds);

#endif
