/* How long a sound file plays, without decoding it. */
#ifndef SC2_ACTOR_TYPES_SOUND_LENGTH_H
#define SC2_ACTOR_TYPES_SOUND_LENGTH_H

#include "base/error.h"

/* Of a WAV or Ogg Vorbis file; 0 for any other, and for a damaged one. */
float sound_length_ms(bytes contents);

#endif
