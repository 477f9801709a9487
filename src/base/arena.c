#include "base/arena.h"

#include <sanitizer/asan_interface.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#if defined(__SANITIZE_ADDRESS__)
#define IS_SANITIZED 1
#elif defined(__has_feature) /* how Clang says it */
#define IS_SANITIZED __has_feature(address_sanitizer)
#else
#define IS_SANITIZED 0
#endif

enum {
    ALIGNMENT = 16,
    SHORT_TEXT = 128,
    SMALLEST_BLOCK = 4 << 10,
    LARGEST_BLOCK = 2 << 20, /* with its header: one huge page */
#if IS_SANITIZED
    GUARD_BYTES = 16, /* left poisoned after each allocation, so that an overrun is seen */
#else
    GUARD_BYTES = 0,
#endif
};

typedef struct arena_block {
    struct arena_block *older;
    size_t size;
    _Alignas(ALIGNMENT) uint8_t data[];
} arena_block;

/* An arena that has grown this far is spared 512 page faults a block, where the system allows.
 * aligned_alloc would take twice the address space. The leak checker sees only malloc's blocks. */
static bool is_mapped(size_t size) {
    return !IS_SANITIZED && sizeof(arena_block) + size == LARGEST_BLOCK;
}

static arena_block *allocate_block(size_t size) {
    if (!is_mapped(size)) {
        return malloc(sizeof(arena_block) + size);
    }
    void *block =
        mmap(NULL, LARGEST_BLOCK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        return NULL;
    }
    madvise(block, LARGEST_BLOCK, MADV_HUGEPAGE);
    return block;
}

static void release_block(arena_block *block) {
    if (is_mapped(block->size)) {
        munmap(block, LARGEST_BLOCK);
    } else {
        free(block);
    }
}

static arena_block *add_block(arena *memory, size_t size) {
    arena_block *block = size <= PTRDIFF_MAX / 2 ? allocate_block(size) : NULL;
    if (!block) {
        memory->failed = true;
        return NULL;
    }
    block->older = memory->blocks;
    block->size = size;
    memory->blocks = block;
    memory->reserved += size;
    return block;
}

static void start_filling(arena *memory, arena_block *block) {
    ASAN_POISON_MEMORY_REGION(block->data, block->size);
    memory->next = block->data;
    memory->left = block->size;
}

static void *take(arena *memory, size_t size, size_t alignment) {
    size_t padding = -(uintptr_t)memory->next & (alignment - 1);
    if (memory->left <= padding + GUARD_BYTES || size > memory->left - padding - GUARD_BYTES) {
        const size_t usual =
            CLAMP(memory->pace, SMALLEST_BLOCK, LARGEST_BLOCK - sizeof(arena_block));
        const bool alone = size > usual / 4; /* keeps what is left of the current block in use */
        arena_block *block = add_block(memory, alone ? size : usual);
        memory->pace += alone ? MIN_OF(size, usual) : usual;
        if (!block || alone) {
            return block ? block->data : NULL;
        }
        start_filling(memory, block);
        padding = 0;
    }
    uint8_t *start = memory->next + padding;
    memory->next = start + size + GUARD_BYTES;
    memory->left -= padding + size + GUARD_BYTES;
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    return start;
}

void *arena_alloc_raw(arena *memory, size_t count, size_t size) {
    size_t total;
    return take(memory, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total, ALIGNMENT);
}

void *arena_alloc(arena *memory, size_t count, size_t size) {
    void *storage = arena_alloc_raw(memory, count, size);
    return storage ? memset(storage, 0, count * size) : NULL;
}

void *arena_copy(arena *memory, const void *data, size_t size) {
    void *copy = take(memory, size, ALIGNMENT);
    return copy && size ? memcpy(copy, data, size) : copy;
}

char *arena_text(arena *memory, const char *text) {
    /* Most text is short, and copying it while measuring it beats two library calls. */
    const size_t room = GUARD_BYTES ? 0 : MIN_OF(memory->left, SHORT_TEXT);
    char *copy = (char *)memory->next;
    for (size_t i = 0; i < room; i++) {
        copy[i] = text[i];
        if (!copy[i]) {
            memory->next += i + 1;
            memory->left -= i + 1;
            return copy;
        }
    }
    return arena_text_n(memory, text, strlen(text));
}

char *arena_text_n(arena *memory, const char *text, size_t length) {
    char *copy = take(memory, length + 1, 1);
    if (!copy) {
        return NULL;
    }
    copy[length] = '\0';
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_format_v(arena *memory, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    char *text = take(memory, length < 0 ? SIZE_MAX : (size_t)length + 1, 1);
    if (text) {
        vsnprintf(text, (size_t)length + 1, format, again);
    }
    va_end(again);
    return text;
}

char *arena_format(arena *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_v(memory, format, arguments);
    va_end(arguments);
    return text;
}

static void free_blocks(arena_block *block, const arena_block *keep) {
    while (block) {
        arena_block *older = block->older;
        if (block != keep) {
            release_block(block);
        }
        block = older;
    }
}

void arena_reset(arena *memory) {
    arena_block *largest = memory->blocks;
    for (arena_block *block = largest; block; block = block->older) {
        largest = block->size > largest->size ? block : largest;
    }
    free_blocks(memory->blocks, largest);
    *memory = (arena){.blocks = largest};
    if (largest) {
        largest->older = NULL;
        memory->reserved = memory->pace = largest->size;
        start_filling(memory, largest);
    }
}

void arena_free(arena *memory) {
    arena_block *blocks = memory->blocks;
    *memory = (arena){0};
    free_blocks(blocks, NULL);
}
