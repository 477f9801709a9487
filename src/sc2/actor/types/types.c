#include "sc2/actor/types/types.h"

#include "sc2/actor/body.h"
#include "sc2/actor/sites.h"
#include "sc2/actor/types/doodad.h"
#include "sc2/actor/types/unit_plan.h"

type_shop *type_shop_of(stage *actors) {
    if (actors->types) {
        return actors->types;
    }
    type_shop *shop = actors->types = ARENA_NEW(&actors->memory, type_shop, 1);
    if (!shop) {
        stage_check(actors, false);
        return NULL;
    }
    *shop = (type_shop){.channels.size = sizeof(unit_channels),
                        .words = {
                            .birth = word_of_text(actors, "UnitBirth"),
                            .death_customize = word_of_text(actors, "UnitDeathCustomize"),
                            .death = word_of_text(actors, "UnitDeath"),
                            .orphan = word_of_text(actors, "ActorOrphan"),
                            .sound_done = word_of_text(actors, "SoundDone"),
                            .normal = word_of_text(actors, "Normal"),
                            .under_construction = word_of_text(actors, "UnderConstruction"),
                        }};
    return shop;
}

const blueprint *plain_blueprint(stage *actors, const actor_class *kind, const char *name) {
    blueprint *plan = blueprint_blank(actors, kind, word_of_text(actors, name));
    const bool loaded = plan && body_load_plan(actors, plan, NULL) &&
                        site_load_plan(actors, plan, NULL) &&
                        (!kind->load || kind->load(actors, plan, NULL));
    return stage_check(actors, loaded) ? plan : NULL;
}

const costume *model_costume(stage *actors, word model) {
    if (!model) {
        return NULL;
    }
    const costume *outfit =
        wardrobe_get(actors->costumes, TYPE_MODEL, word_text(actors, model), actors->error);
    stage_check(actors, outfit != NULL);
    return outfit && outfit->models.count ? outfit : NULL;
}

/* A sound actor plays one sound, so that is always its last. */
static bool is_final_sound(stage *actors, const actor_scope *scope, const actor *self,
                           arguments given, const message *cause) {
    (void)actors, (void)scope, (void)given, (void)cause;
    return self && self->plan->kind == &sound_class;
}

const actor_vocabulary type_vocabulary = {
    .classes =
        (const actor_class *const[]){&unit_class, &model_class, &doodad_class, &sound_class,
                                     &splat_class, &portrait_class, &light_class, &spot_light_class,
                                     &light_model_class, &spot_light_model_class, NULL},
    .instructions = (const instruction_kind[]){{"DeathCustomize", death_customize},
                                               {"PortraitCustomize", portrait_customize},
                                               {"SoundSetMuted", sound_set_muted},
                                               {"SoundSetVolume", sound_set_volume},
                                               {0}},
    .terms = (const term_kind[]){{"SoundIsFinalSound", is_final_sound}, {0}},
    .messages = (const char *const[]){"SoundDone", "UnitDeathCustomize", NULL},
};
