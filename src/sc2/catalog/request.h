/* What the data was opened with, for whoever must open the same again. */
#ifndef SC2_CATALOG_REQUEST_H
#define SC2_CATALOG_REQUEST_H

#include "base/array.h"
#include "thaw/data.h"

const text_list *data_requested_mods(const thaw_data *data);
const char *data_locale(const thaw_data *data);

#endif
