/* What a unit's actor leaves when the unit dies. */
#include "sc2/actor/types/unit_plan.h"

typedef struct death_record {
    const char *name, *animation, *model, *actor_model, *sound, *voice;
} death_record;

static const catalog_field death_fields[] = {
    CATALOG_FIELD(death_record, "Name", name, CATALOG_TEXT),
    CATALOG_FIELD(death_record, "AnimProps", animation, CATALOG_TEXT),
    CATALOG_FIELD(death_record, "ModelLink", model, CATALOG_LINK, .catalog = "Model"),
    CATALOG_FIELD(death_record, "ActorModel", actor_model, CATALOG_LINK, .catalog = "Actor"),
    CATALOG_FIELD(death_record, "SoundLink", sound, CATALOG_LINK, .catalog = "Sound"),
    CATALOG_FIELD(death_record, "VoiceLink", voice, CATALOG_LINK, .catalog = "Sound"),
};

static bool load_death(stage *actors, const catalog_node *node, death *out) {
    death_record read = {.name = node->index};
    model_type model = model_type_preset(1);
    const catalog_decoder decoder = stage_decoder(actors);
    if (!stage_decode(actors, node, CATALOG_TABLE(death_fields), &read) ||
        (stage_is_low_quality(actors) && !model_type_load(&decoder, read.model, &model, NULL))) {
        return false;
    }
    *out = (death){
        .name = word_of_text(actors, read.name),
        .model = word_of_text(actors, read.model),
        .low_model = word_of_text(actors, model.low_quality_model),
        .actor_model = word_of_text(actors, read.actor_model),
        .sound = word_of_text(actors, read.sound),
        .voice = word_of_text(actors, read.voice),
    };
    if (read.animation && *read.animation) {
        out->send = arena_format(&actors->memory, "AnimPlay Death %s", read.animation);
        return out->send != NULL;
    }
    return true;
}

static bool load_list(stage *actors, const catalog_node *root, const char *name, death_list *out) {
    const catalog_list list = catalog_array(root, name);
    if (!ARRAY_RESERVE(&actors->memory, out, list.count)) {
        return false;
    }
    for (; out->count < list.count; out->count++) {
        if (!load_death(actors, &list.items[out->count], &out->items[out->count])) {
            return false;
        }
    }
    return true;
}

bool unit_load_deaths(stage *actors, unit_plan *plan, const catalog_node *root) {
    plan->death_actor = word_of_text(actors, catalog_member_text(root, "DeathActorModel"));
    plan->low_death_actor = word_of_text(actors, catalog_member_text(root, "DeathActorModelLow"));
    plan->death_sound_actor = word_of_text(actors, catalog_member_text(root, "DeathActorSound"));
    plan->death_voice_actor = word_of_text(actors, catalog_member_text(root, "DeathActorVoice"));
    return load_list(actors, root, "DeathArray", &plan->deaths) &&
           load_list(actors, root, "DeathCustoms", &plan->custom_deaths);
}

/* The last of that name, since a child's record follows its parent's. */
static const death *find_death(const death_list *list, word name) {
    for (uint32_t i = list->count; name && i--;) {
        if (list->items[i].name == name) {
            return &list->items[i];
        }
    }
    return NULL;
}

void death_customize(stage *actors, actor *target, arguments given, const message *cause) {
    (void)actors, (void)cause;
    if (target->plan->kind != &unit_class || !given.count) {
        return;
    }
    const unit_plan *plan = target->plan->settings;
    const death *named = find_death(&plan->custom_deaths, given.items->text);
    if (named) {
        ((unit_state *)target->state)->custom_death = named;
    }
}

static word either(word first, word second) {
    return first ? first : second;
}

static void overlay(death *below, const death *above) {
    if (!above) {
        return;
    }
    if (above->model) {
        below->model = above->model;
        below->low_model = above->low_model;
    }
    below->actor_model = either(above->actor_model, below->actor_model);
    below->sound = either(above->sound, below->sound);
    below->voice = either(above->voice, below->voice);
    below->send = above->send ? above->send : below->send;
}

static actor *leave(stage *actors, const actor *self, word id, word content, const message *news) {
    return content ? actor_create(actors, &(actor_desc){blueprint_of(actors, id), self->scope, self,
                                                        content, news})
                   : NULL;
}

void unit_die(stage *actors, actor *self, const message *news) {
    const unit_plan *plan = self->plan->settings;
    const unit_state *state = self->state;
    const type_shop *shop = actors->types;
    message question = *news;
    question.name = shop->words.death_customize;
    broadcast(actors, self->scope, &question);
    if (self->is_destroyed) {
        return;
    }

    death chosen = {.actor_model = plan->death_actor, .send = "AnimPlay Death Death"};
    overlay(&chosen, find_death(&plan->deaths, shop->words.normal));
    overlay(&chosen, find_death(&plan->deaths, news->subject));
    if (self->scope->state.flags & SNAPSHOT_UNDER_CONSTRUCTION) {
        overlay(&chosen, find_death(&plan->deaths, shop->words.under_construction));
    }
    overlay(&chosen, state->custom_death);
    if (chosen.low_model) {
        chosen.model = chosen.low_model;
        chosen.actor_model = either(plan->low_death_actor, chosen.actor_model);
    }

    if (sound_type_of(actors, chosen.sound)) {
        leave(actors, self, plan->death_sound_actor, chosen.sound, news);
    }
    if (sound_type_of(actors, chosen.voice)) {
        leave(actors, self, plan->death_voice_actor, chosen.voice, news);
    }
    actor *remains = leave(actors, self, chosen.actor_model, chosen.model, news);
    if (remains && !remains->is_destroyed) {
        actor_instruct(actors, remains, chosen.send, news);
    }
    actor_destroy(actors, self);
}
