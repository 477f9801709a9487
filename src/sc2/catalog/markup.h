/* The game's marked-up text as plain text. */
#ifndef SC2_CATALOG_MARKUP_H
#define SC2_CATALOG_MARKUP_H

#include "base/arena.h"
#include "base/writer.h"
#include "thaw/data.h"

/* <n/> breaks the line, and <d ref="Catalog,Id,Field"/> gives that field's value; a <d> that holds
 * a sum gives "?". Other tags are dropped, and so is <d> where `data` is NULL. */
void markup_write_plain(writer *out, const char *text, const thaw_data *data);
/* NULL when memory runs out. */
const char *markup_to_plain(const char *text, const thaw_data *data, arena *memory);

#endif
