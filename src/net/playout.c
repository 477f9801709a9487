#include "net/playout.h"

#include <math.h>

#define FIRST_MARGIN 2.0  /* ticks */
#define SPARE_MARGIN 0.5  /* likewise */
#define MARGIN_SECONDS 20 /* in which a bad moment is mostly forgotten */
#define BREAK_SECONDS 1.0 /* anything further off than this is no jitter, but a stop or a start */
#define SMOOTHING 0.1
#define MOST_HURRY 0.2

void playout_pass(playout *clock, double seconds) {
    clock->due += seconds * clock->rate;
    clock->margin *= exp(-seconds / MARGIN_SECONDS);
}

static double break_ticks(const playout *clock) {
    return MAX_OF(BREAK_SECONDS * clock->rate, FIRST_MARGIN);
}

void playout_note_arrival(playout *clock, uint32_t tick) {
    if (!clock->has_begun) {
        *clock = (playout){clock->rate, tick, tick, tick, FIRST_MARGIN, true};
    }
    if (tick <= clock->newest) {
        return;
    }
    const double lead = clock->due - clock->newest;
    if (lead > break_ticks(clock) || tick - clock->due > break_ticks(clock)) {
        clock->due = tick;
    } else {
        clock->margin = MAX_OF(clock->margin, lead);
        clock->due += (tick - clock->due) * SMOOTHING;
    }
    clock->newest = tick;
}

double playout_advance(playout *clock, double seconds) {
    const double before = clock->moment, step = seconds * clock->rate;
    const double behind = clock->due - clock->margin - SPARE_MARGIN - (before + step);
    const double hurry = CLAMP(behind * SMOOTHING, -MOST_HURRY, MOST_HURRY);
    clock->moment += behind > break_ticks(clock) ? step + behind : step * (1 + hurry);
    clock->moment = MIN_OF(clock->moment, clock->newest);
    return clock->moment - before;
}
