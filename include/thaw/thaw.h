/* All of thaw. Each of these headers can also be included alone. */
#ifndef THAW_THAW_H
#define THAW_THAW_H

#include "thaw/archive.h"
#include "thaw/base.h"
#include "thaw/check.h"
#include "thaw/convert.h"
#include "thaw/data.h"
#include "thaw/diff.h"
#include "thaw/files.h"
#include "thaw/grid.h"
#include "thaw/m2.h"
#include "thaw/m2_era.h"
#include "thaw/m3.h"
#include "thaw/map.h"
#include "thaw/model.h"
#include "thaw/network.h"
#include "thaw/overview.h"
#include "thaw/path.h"
#include "thaw/script.h"
#include "thaw/world.h"

#endif
