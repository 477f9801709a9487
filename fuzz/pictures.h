/* What the picture targets share. */
#ifndef FUZZ_PICTURES_H
#define FUZZ_PICTURES_H

#include "base/common.h"

/* Decodes every level and face. Formats that another's library reads are passed over. */
void read_picture(bytes input);

#endif
