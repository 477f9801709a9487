/* How a record names the actor that it stands on. */
#include "sc2/actor/sites/site.h"

word member_word(stage *actors, const catalog_node *node, const char *name) {
    const char *text = catalog_member_text(node, name);
    return text && !text_equal_nocase(text, "IGNORE") ? word_of(actors, span_trim(span_of(text)))
                                                      : 0;
}

party party_named(const char *text) {
    static const struct {
        const char *prefix;
        party who;
    } names[] = {{"Caster", PARTY_CASTER},  {"Source", PARTY_CASTER}, {"Origin", PARTY_CASTER},
                 {"Launch", PARTY_CASTER},  {"Target", PARTY_TARGET}, {"Impact", PARTY_TARGET},
                 {"Missile", PARTY_MISSILE}};
    for (size_t i = 0; text && i < COUNT_OF(names); i++) {
        if (text_starts_nocase(text, names[i].prefix)) {
            return names[i].who;
        }
    }
    return PARTY_SELF;
}

actor_scope *party_scope(const stage *actors, const message *cause, party who) {
    switch (who) {
    case PARTY_CASTER:
        return scope_of_unit(actors, cause->caster);
    case PARTY_TARGET:
        return scope_of_unit(actors, cause->other);
    case PARTY_MISSILE:
        return scope_of_missile(actors, cause->missile);
    default:
        return NULL;
    }
}

actor *party_actor(const stage *actors, const message *cause, party who) {
    const actor_scope *scope = party_scope(actors, cause, who);
    return scope ? scope->main : NULL;
}

host_request request_read(stage *actors, const catalog_node *node, const char *name) {
    node = catalog_member(node, name);
    const char *mode = catalog_member_text(node, "Actor");
    return (host_request){member_word(actors, node, "Subject"),
                          party_named(catalog_member_text(node, "Scope")),
                          mode && text_equal_nocase(mode, "Create")};
}

actor *request_find(stage *actors, const actor *self, const host_request *request,
                    bool may_create) {
    const word subject = request->subject;
    if (!subject) {
        return NULL;
    }
    actor_scope *scope = party_scope(actors, &self->cause, request->scope);
    if (!scope && request->scope != PARTY_SELF) {
        return NULL;
    }
    if (request->creates && may_create) {
        return actor_create(actors, &(actor_desc){blueprint_of(actors, subject),
                                                  scope ? scope : self->scope, self,
                                                  .cause = &self->cause});
    }
    actor *found = actor_find(actors, scope ? scope->first : self, subject);
    /* An action makes no actors for its guides: they are its caster and its target. */
    if (!found && subject == actors->sites->launch_guide) {
        found = party_actor(actors, &self->cause, PARTY_CASTER);
    } else if (!found && subject == actors->sites->impact_guide) {
        found = party_actor(actors, &self->cause, PARTY_TARGET);
    }
    return found == self ? NULL : found;
}
