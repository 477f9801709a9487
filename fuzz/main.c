/* `thaw-fuzz TARGET FOLDER [LIBFUZZER'S ARGUMENTS]` puts the target's seeds into the folder and
 * fuzzes from it. With files in place of the folder, it runs just those. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "mutate.h"
#include "target.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static const struct {
    const char *name;
    const fuzz_target *target;
} targets[] = {
#define TARGET(name) {#name, &name##_target},
#include "target_list.h"
#undef TARGET
};

static const fuzz_target *chosen;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen->run((bytes){data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    const size_t changed =
        chosen->has_text && seed % 2 ? mutate_numbers(data, size, capacity, seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(data, size, capacity);
}

/* Takes the target's name off the arguments. */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    char **words = *arguments;
    for (size_t i = 0; *count > 2 && i < COUNT_OF(targets); i++) {
        chosen = strcmp(words[1], targets[i].name) == 0 ? targets[i].target : chosen;
    }
    if (!chosen) {
        (void)fputs("usage: thaw-fuzz TARGET FOLDER|FILE... [LIBFUZZER'S ARGUMENTS]\n", stderr);
        exit(2);
    }
    if (file_is_folder(words[2])) {
        chosen->seed(words[2]);
    }
    words[1] = words[0];
    ++*arguments;
    --*count;
    return 0;
}
