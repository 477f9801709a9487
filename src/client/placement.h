/* Structures that are not there yet: under the cursor, and where workers are sent to build. */
#ifndef CLIENT_PLACEMENT_H
#define CLIENT_PLACEMENT_H

#include "client/controls.h"

/* The size in cells of the type last placed. A zeroed struct is ready for use. */
typedef struct placement {
    snapshot_name type;
    int32_t width, height;
} placement;

/* After the stage's update. */
bool placement_show(placement *site, const controls *hands, const game_sight *sight,
                    const thaw_data *data, stage *actors, thaw_error *error);

#endif
