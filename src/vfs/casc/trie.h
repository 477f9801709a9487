/* The tries of names in an MNDX root, which are laid out as the MARISA library's. */
#ifndef VFS_CASC_TRIE_H
#define VFS_CASC_TRIE_H

#include "base/reader.h"

typedef struct name_trie name_trie;

/* It points into the reader's bytes. NULL on failure. */
const name_trie *trie_read(reader *in, arena *memory);
/* Names are numbered from 0. */
uint32_t trie_name_count(const name_trie *trie);

typedef struct trie_query {
    const char *text; /* with forward slashes; it matches either slash and any letter case */
    bool is_prefix;
    /* Gets each match, with forward slashes. False stops the search. */
    bool (*visit)(void *context, const char *name, uint32_t number);
    void *context;
} trie_query;

/* False if the visitor stopped it. Names that are damaged or too long are passed over. */
bool trie_search(const name_trie *trie, trie_query query);

#endif
