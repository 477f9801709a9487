#include "m2/era.h"

#include "base/text.h"

static const struct {
    const char *name;
    uint32_t version;
} eras[] = {
    [THAW_M2_VANILLA] = {"vanilla", M2_VANILLA},
    [THAW_M2_TBC] = {"tbc", M2_TBC},
    [THAW_M2_WOTLK] = {"wotlk", M2_WRATH},
    [THAW_M2_CATA] = {"cata", M2_MULTI_TEXTURE},
    [THAW_M2_MOP] = {"mop", M2_MULTI_TEXTURE},
    [THAW_M2_WOD] = {"wod", M2_MULTI_TEXTURE},
    [THAW_M2_LEGION] = {"legion", M2_LEGION},
    [THAW_M2_BFA] = {"bfa", M2_LEGION},
    [THAW_M2_SHADOWLANDS] = {"shadowlands", M2_LEGION},
    [THAW_M2_DRAGONFLIGHT] = {"dragonflight", M2_LEGION},
    [THAW_M2_TWW] = {"tww", M2_LEGION},
};

const char *thaw_m2_era_name(thaw_m2_era era) {
    return (size_t)era < COUNT_OF(eras) ? eras[era].name : NULL;
}

thaw_m2_era thaw_m2_era_named(const char *name) {
    for (size_t era = THAW_M2_VANILLA; era < COUNT_OF(eras); era++) {
        if (text_equal_nocase(name, eras[era].name)) {
            return (thaw_m2_era)era;
        }
    }
    return THAW_M2_ERA_ANY;
}

uint32_t m2_era_version(thaw_m2_era era) {
    return eras[era].version;
}

thaw_m2_era m2_era_of(uint32_t version, bool chunked) {
    if (chunked || version >= M2_LEGION) {
        return THAW_M2_LEGION;
    }
    if (version >= M2_WRATH) {
        return version == M2_WRATH ? THAW_M2_WOTLK : THAW_M2_CATA;
    }
    return version < M2_TBC ? THAW_M2_VANILLA : THAW_M2_TBC;
}
