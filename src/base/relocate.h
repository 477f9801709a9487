/* Copying a struct that owns storage: assign it, and then relocate each pointer that it owns.
 *
 * No plain member can so be forgotten, and arrays keep their capacity. Once `memory` has failed
 * these do nothing, and the copy still points into its original: test that once, at the end. */
#ifndef BASE_RELOCATE_H
#define BASE_RELOCATE_H

#include "base/table.h"

/* Points the pointer at `room` new bytes, of which the first `used` are what it pointed at and the
 * rest are not set. NULL stays NULL. */
void relocate(arena *memory, void *pointer_to_pointer, size_t used, size_t room);

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers */
#define RELOCATE_SOME(memory, pointer, used, room)                                                 \
    relocate(memory, &(pointer), (size_t)(used) * sizeof *(pointer),                               \
             (size_t)(room) * sizeof *(pointer))
/* NOLINTEND(bugprone-sizeof-expression) */
#define RELOCATE(memory, pointer, count) RELOCATE_SOME(memory, pointer, count, count)
#define RELOCATE_SCRATCH(memory, pointer, room) RELOCATE_SOME(memory, pointer, 0, room)
#define RELOCATE_ARRAY(memory, array)                                                              \
    RELOCATE_SOME(memory, (array).items, (array).count, (array).capacity)

/* The texts stay where they are. */
void table_relocate(text_table *table, arena *memory);

#endif
