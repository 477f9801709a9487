/* The classes of actor that are seen or heard by themselves. docs/rules/actor-types.md. */
#ifndef SC2_ACTOR_TYPES_TYPES_H
#define SC2_ACTOR_TYPES_TYPES_H

#include "base/pool.h"
#include "sc2/actor/actor.h"
#include "sc2/actor/wardrobe.h"

extern const actor_vocabulary type_vocabulary;

extern const actor_class model_class, sound_class, splat_class, portrait_class;
extern const actor_class light_class, spot_light_class, light_model_class, spot_light_model_class;

void sound_set_volume(stage *actors, actor *target, arguments given, const message *cause);
void sound_set_muted(stage *actors, actor *target, arguments given, const message *cause);
void death_customize(stage *actors, actor *target, arguments given, const message *cause);
void portrait_customize(stage *actors, actor *target, arguments given, const message *cause);

/* What the classes share in one stage. */
typedef struct type_shop {
    struct {
        word birth, death, death_customize, orphan, sound_done;
        word normal, under_construction;
    } words;
    const blueprint *plain_unit; /* for what the catalogs give no actor */

    actor_id speaker;      /* the unit actor that answered last */
    pool channels;         /* of units */
    actor_id pestered;     /* the one that was selected last... */
    uint32_t pester_count; /* ...and how many times running */
    actor_id portrait;
    text_table previewed;           /* unit types */
    ARRAY(struct preview) previews; /* by their numbers */
} type_shop;

/* Made on first use, so `actors->types` is there for every hook of a class whose `load` asks. NULL
 * when memory runs out. */
type_shop *type_shop_of(stage *actors);

/* A blueprint with no record and no events. NULL on failure. */
const blueprint *plain_blueprint(stage *actors, const actor_class *kind, const char *name);

/* What a CModel is drawn with; NULL for 0, and where it has no file. */
const costume *model_costume(stage *actors, word model);

#endif
