#include "sc2/actor/body/notices.h"

#include "sc2/actor/body/inside.h"

void notice_add(stage *actors, notices *list, body_word name, body_word moment, word subject) {
    if (list->count < LIMIT_ANIMATION_NOTICES) {
        list->items[list->count++] = (struct notice){
            shop_word(actors, name), moment == BODY_WORDS ? 0 : shop_word(actors, moment), subject};
    }
}

void notice_events(stage *actors, notices *list, const take *playing, float from, float to) {
    for (uint32_t i = 0; i < playing->events.count; i++) {
        const timed_event *event = &playing->events.items[i];
        if (event->time < from || event->time >= to) {
            continue;
        }
        if (list->count >= LIMIT_ANIMATION_NOTICES / 2) { /* the rest is kept for the tracks */
            stage_meet_gap(actors, "so many model events at once");
            return;
        }
        list->items[list->count++] =
            (struct notice){shop_word(actors, WORD_MODEL_EVENT), 0, event->name, event};
    }
}

static const event_maker *find_maker(const event_makers *makers, word name) {
    const event_maker *general = NULL;
    for (uint32_t i = 0; i < makers->count; i++) {
        const event_maker *entry = &makers->items[i];
        if (entry->name == name) {
            return entry;
        }
        general = entry->name ? general : entry;
    }
    return general;
}

static void create_for_event(stage *actors, actor *self, const timed_event *event,
                             const message *cause) {
    const body_plan *plan = self->body->plan;
    const event_maker *entry = find_maker(
        event->type == MODEL_EVENT_SOUND ? &plan->sounds : &plan->footprints, event->name);
    if (entry) {
        const bool has_own = entry->content && (entry->name || !event->payload);
        actor_create(actors, &(actor_desc){blueprint_of(actors, entry->maker), self->scope, self,
                                           has_own ? entry->content : event->payload, cause});
    }
}

void notices_send(stage *actors, actor *self, const notices *list) {
    for (uint32_t i = 0; i < list->count && !self->is_destroyed; i++) {
        const struct notice *next = &list->items[i];
        const message news = {
            next->name,    self->plan->id,     next->moment,
            next->subject, .sender = self->id, .point = {{self->bearings.m30, self->bearings.m31}}};
        const model_event_type type = next->event ? next->event->type : MODEL_EVENT_CUSTOM;
        if (type == MODEL_EVENT_SOUND || type == MODEL_EVENT_FOOTPRINT) {
            create_for_event(actors, self, next->event, &news);
        }
        if (!self->is_destroyed) {
            actor_tell(actors, self, &news);
        }
    }
}
