/* Poses an M2 as its descriptions do: from the stored keys, with each bone turning about its pivot
 * in model space. It shares no code with the timelines, the conversion or pose.c. */
#ifndef M2_POSE_ORACLE_H
#define M2_POSE_ORACLE_H

#include "m2/m2.h"

/* Fails unless the scene has each bone's pivot, and a point beside it, in the same place. */
void assert_m2_pose(const m2_model *model, const scene *shown, uint32_t sequence, uint32_t time);

#endif
