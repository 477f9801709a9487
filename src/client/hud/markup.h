/* The game's marked-up text as plain text. */
#ifndef CLIENT_HUD_MARKUP_H
#define CLIENT_HUD_MARKUP_H

#include "base/arena.h"
#include "thaw/data.h"

/* <n/> breaks the line, and <d ref="Catalog,Id,Field"/> gives that field's value; a <d> that holds
 * a sum gives "?". Other tags are dropped. NULL when memory runs out. */
const char *markup_to_plain(const char *text, const thaw_data *data, arena *memory);

#endif
