/* A small M3 model for tests to change, write and read. */
#ifndef M3_SAMPLE_H
#define M3_SAMPLE_H

#include "m3/m3.h"
#include "support/test.h"

enum {
    SAMPLE_ARM_TRANSLATION_ID = 21,
    SAMPLE_ARM_ROTATION_ID = 22
};

/* A triangle on the bones "Root" and "Arm", which stands at z = 1, in Assets\Skin.dds. "Stand" is
 * still; in the 1000 ms of "Walk" the arm goes to x = 2 and turns a quarter about Z. */
m3_model *sample_m3(void);

/* Makes `list` a copy of the array that follows, in memory that lasts. */
#define SET_LIST(list, type, ...)                                                                  \
    ((list).items =                                                                                \
         arena_copy(test_memory(), (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})),          \
     (list).count = sizeof((type[]){__VA_ARGS__}) / sizeof(type))

/* Gives a clip a track of two keys, at 0 and 1000 ms. */
void add_m3_track(m3_clip *clip, uint32_t id, m3_track_kind kind, const void *two_values,
                  size_t size);

/* These fail the test. The bytes last, and the model is the caller's to free. */
bytes written_m3(const m3_model *model);
m3_model *read_m3(bytes contents, thaw_findings *findings);
void assert_same_m3(const m3_model *a, const m3_model *b);

#endif
