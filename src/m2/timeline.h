/* One view of a track in either layout: its keys as they are stored, and as they play.
 *
 * `type` is the track's, such as m2_vec3_track. Nothing here trusts a model's indices. */
#ifndef M2_TIMELINE_H
#define M2_TIMELINE_H

#include "m2/keys.h"
#include "m2/m2.h"

/* From Wrath, its lists. Before, its ranges; or one, if it has keys and a loop or no ranges. */
uint32_t m2_timeline_count(const m2_model *model, const m2_track *track);

/* A view of the stored keys, with none for a timeline that the track lacks. Before Wrath their
 * times are those of the one timeline. */
m2_keys m2_timeline(const m2_model *model, const m2_track *track, const record_type *type,
                    uint32_t timeline);

/* The sequence at the end of a chain of aliases; `sequence` itself if the chain has no end. */
uint32_t m2_sequence_target(const m2_model *model, uint32_t sequence);
/* In ms, in either layout; an alias lasts as long as its target. 0 if there is no such sequence. */
uint32_t m2_sequence_duration(const m2_model *model, uint32_t sequence);

/* Whether it follows one of the model's global loops, whichever sequence plays. */
bool m2_track_loops(const m2_model *model, const m2_track *track);

/* The keys that play during a sequence, or during the track's global loop, with times from 0 to
 * `duration`. Keys outside give way to keys at the ends, so that every value between is as it
 * was. With no keys, the default holds. They lie in the model or in `memory`; false without it. */
bool m2_played_keys(const m2_model *model, const m2_track *track, const record_type *type,
                    uint32_t sequence, arena *memory, m2_keys *out);

/* Writes the value `time` ms into a sequence to `value`, in the type of the track's keys; false,
 * and nothing written, if no key plays. A global loop wraps, and a sequence holds its end. */
bool m2_track_sample(const m2_model *model, const m2_track *track, const record_type *type,
                     uint32_t sequence, uint32_t time, void *value);

#endif
