/* Sequences and the skeleton. A member that an era lacks is zero there. */
#ifndef M2_RECORDS_ANIMATION_H
#define M2_RECORDS_ANIMATION_H

#include "m2/records/track.h"

enum {
    M2_SEQUENCE_INSIDE = 0x20,  /* from Wrath: its keys are in the model, not in an .anim file */
    M2_SEQUENCE_LOADED = 0x110, /* with either of these, too, no client looks for an .anim file */
    M2_SEQUENCE_ALIAS = 0x40,   /* it plays the keys of sequence `alias` */
};

typedef struct m2_sequence {
    uint16_t id;
    uint16_t variation;
    uint32_t start; /* with `end`, its window on the one timeline before Wrath */
    uint32_t end;
    uint32_t duration;
    float move_speed;
    uint32_t flags;
    int16_t frequency;
    uint16_t padding;
    m2_range replay;
    uint16_t blend_in; /* before Warlords, these two are the halves of one time */
    uint16_t blend_out;
    m2_bounds bounds;
    int16_t next_variation;
    uint16_t alias;
} m2_sequence;

/* Before Wrath: what plays for each animation id that the model lacks. */
typedef struct m2_fallback {
    int16_t id;
    int16_t flags;
} m2_fallback;

typedef struct m2_bone {
    int32_t key_bone;
    uint32_t flags;
    int16_t parent;
    uint16_t submesh;
    uint32_t name_hash;
    m2_track translation;
    m2_track rotation; /* keys are m2_quat in Vanilla, and m2_packed_quat after it */
    m2_track scale;
    m2_vec3 pivot;
} m2_bone;

typedef struct m2_attachment {
    uint32_t id;
    uint16_t bone;
    uint16_t unknown;
    m2_vec3 position;
    m2_track animates;
} m2_attachment;

typedef struct m2_event {
    uint8_t id[4]; /* letters, such as "$DTH" */
    uint32_t data;
    uint32_t bone;
    m2_vec3 position;
    m2_track fires;
} m2_event;

extern const record_type m2_sequence_record, m2_fallback_record, m2_bone_record,
    m2_attachment_record, m2_event_record;

#endif
