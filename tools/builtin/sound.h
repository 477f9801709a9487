/* Sounds as data/sounds.txt describes them: a few gliding tones, added up. */
#ifndef BUILTIN_SOUND_H
#define BUILTIN_SOUND_H

#include "output.h"

/* Saves each sound of the file as Assets/Thaw/Sounds/NAME.wav. */
bool sounds_make(const char *path, const output *assets);

#endif
