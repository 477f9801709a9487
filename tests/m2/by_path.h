/* Short forms of thaw/m2.h's calls, and a small model made through them. They fail the test. */
#ifndef M2_BY_PATH_H
#define M2_BY_PATH_H

#include "support/test.h"
#include "thaw/m2.h"

thaw_m2_view view_at(thaw_m2 *model, const char *path);
thaw_m2_view resize_at(thaw_m2 *model, const char *path, size_t count);
/* Sets an integer of any width, or a float. */
void set_at(thaw_m2 *model, const char *path, double value);
void fill_at(thaw_m2 *model, const char *path, const void *items, size_t count);

/* A textured triangle on two bones, with two sequences of 1000 ms. In the second, bones[1] moves
 * from x = 1 at 100 ms to x = 3 at 900 ms, and events[0] fires at 500 ms. Before Wrath that
 * sequence starts at 2000. */
thaw_m2 *triangle_model(thaw_m2_era era);
thaw_m2 *read_from(const char *folder, const char *path);

#endif
