#include "sc2/actor/types/sound_length.h"

#include "base/reader.h"

enum {
    TAG_SIZE = 4,
    WAV_BYTE_RATE_AT = 8,  /* in the format chunk */
    OGG_SAMPLES_AT = 6,    /* in a page: how many have been played by its end */
    OGG_SEGMENTS_AT = 26,  /* in a page */
    VORBIS_RATE_AFTER = 5, /* bytes, from the end of the first packet's signature */
};

static bool read_tag(reader *in, const char *tag) {
    const uint8_t *found = read_view(in, strlen(tag));
    return found && memcmp(found, tag, strlen(tag)) == 0;
}

static double wav_seconds(reader *in) {
    if (!read_tag(in, "RIFF") || !read_view(in, sizeof(uint32_t)) || !read_tag(in, "WAVE")) {
        return 0;
    }
    uint32_t byte_rate = 0;
    for (const uint8_t *tag; (tag = read_view(in, TAG_SIZE));) {
        const uint32_t size = read_u32(in);
        const uint64_t next = (uint64_t)reader_tell(in) + size + size % 2;
        if (memcmp(tag, "data", TAG_SIZE) == 0) {
            /* A recorder that streams leaves the size at its greatest. */
            return byte_rate ? (double)MIN_OF(size, reader_left(in)) / byte_rate : 0;
        }
        if (memcmp(tag, "fmt ", TAG_SIZE) == 0 && read_view(in, WAV_BYTE_RATE_AT)) {
            byte_rate = read_u32(in);
        }
        reader_seek(in, next);
    }
    return 0;
}

/* From a page's start to its contents, whose size it gives. */
static size_t enter_page(reader *in) {
    read_view(in, OGG_SEGMENTS_AT);
    size_t size = 0;
    for (uint32_t segments = read_u8(in); segments; segments--) {
        size += read_u8(in);
    }
    return size;
}

static double ogg_seconds(reader *in) {
    reader first = *in;
    enter_page(&first);
    if (!read_tag(&first, "\1vorbis") || !read_view(&first, VORBIS_RATE_AFTER)) {
        return 0;
    }
    const uint32_t rate = read_u32(&first);
    uint64_t played = 0;
    for (reader page = *in; read_tag(&page, "OggS"); page = *in) {
        read_view(&page, OGG_SAMPLES_AT - TAG_SIZE);
        const uint64_t samples = read_u64(&page);
        if (read_view(in, enter_page(in)) && samples != UINT64_MAX) {
            played = samples;
        }
    }
    return rate ? (double)played / rate : 0;
}

float sound_length_ms(bytes contents) {
    thaw_error ignored;
    reader as_wav = reader_open("", contents, &ignored);
    reader as_ogg = as_wav;
    const double seconds = wav_seconds(&as_wav);
    return (float)(1000 * (seconds > 0 ? seconds : ogg_seconds(&as_ogg)));
}
