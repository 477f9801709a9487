/* Sound files as samples, each decoded once. */
#ifndef CLIENT_SOUND_BANK_H
#define CLIENT_SOUND_BANK_H

#include "base/table.h"
#include "vfs/vfs.h"

typedef struct recording {
    const int16_t *samples; /* interleaved; they last as long as the bank */
    uint32_t frames;        /* 0 when the file is missing or damaged */
    uint32_t channels;      /* 1 or 2 */
    uint32_t rate;
} recording;

/* Start one as {.files = ..., .findings = ..., .paths.loose = true}. */
typedef struct sound_bank {
    const vfs *files;
    thaw_findings *findings;
    arena memory;
    text_table paths;
    ARRAY(recording) recordings; /* by the paths' numbers */
    text_list missing;
} sound_bank;

/* Reads WAV and Ogg Vorbis. Fails only when memory runs out; a damaged file is a finding,
 * "bad-sound". */
bool sound_bank_get(sound_bank *bank, const char *path, recording *out, thaw_error *error);
void sound_bank_free(sound_bank *bank);

#endif
