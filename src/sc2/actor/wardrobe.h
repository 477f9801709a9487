/* What each unit type, doodad type or CModel is drawn with.
 *
 * That is the model that its catalogs name. Where the file is missing, it is the built-in mod's
 * model for the same id, and failing that a stand-in shaped by the type's role. */
#ifndef SC2_ACTOR_WARDROBE_H
#define SC2_ACTOR_WARDROBE_H

#include "sc2/actor/model_cache.h"
#include "sc2/catalog/resolve.h"

typedef enum type_kind {
    TYPE_UNIT,
    TYPE_DOODAD,
    TYPE_MODEL, /* a CModel, for which nothing stands in */
    TYPE_KINDS
} type_kind;

typedef struct costume {
    appearance look;
    const char *actor; /* the type's own, whatever it is drawn with; may be NULL */
    bool is_substitute;
    ARRAY(cached_model) models; /* one for each variation; none for a type that draws nothing */
} costume;

typedef struct wardrobe wardrobe;

/* Borrows `data` and `findings` for its whole life. */
wardrobe *wardrobe_new(const thaw_data *data, thaw_findings *findings, thaw_error *error);
void wardrobe_free(wardrobe *costumes);

/* The result lives as long as the wardrobe. */
const costume *wardrobe_get(wardrobe *costumes, type_kind kind, const char *id, thaw_error *error);

model_cache *wardrobe_models(wardrobe *costumes);

/* The types and models asked for so far whose own model is missing. */
const text_list *wardrobe_missing(const wardrobe *costumes);

#endif
