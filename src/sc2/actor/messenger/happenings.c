/* The messages for what a snapshot says has happened. */
#include "sc2/actor/messenger/state.h"
#include "sc2/catalog/unit_type.h"

/* Sends it once for each moment, up to a 0. */
static void tell_moments(stage *actors, const followed_unit *unit, message news,
                         const word *moments) {
    for (; unit && *moments; moments++) {
        news.moment = *moments;
        broadcast(actors, unit->scope, &news);
    }
}

#define TELL_MOMENTS(actors, unit, news, ...)                                                      \
    tell_moments(actors, unit, news, (const word[]){__VA_ARGS__, 0})

static void tell_spell(stage *actors, followed_unit *unit, happening_moment moment, message news) {
    const messenger_words *says = &actors->messenger->says;
    news.other = moment == MOMENT_CANCEL ? unit->spell_target : news.other;
    unit->spell_target = news.other;
    const followed_unit *target = followed(actors->messenger, news.other);
    if (moment == MOMENT_START) {
        TELL_MOMENTS(actors, unit, news, says->Start, says->SourcePrepStart);
    } else if (moment == MOMENT_EXECUTE) {
        TELL_MOMENTS(actors, unit, news, says->SourcePrepStop, says->SourceCastStart,
                     says->SourceChannelStart);
        TELL_MOMENTS(actors, target, news, says->TargetCastStart, says->TargetChannelStart);
    } else {
        TELL_MOMENTS(actors, target, news, says->TargetCastStop, says->TargetChannelStop);
        TELL_MOMENTS(actors, unit, news, says->SourceCastStop, says->SourceChannelStop);
        if (moment == MOMENT_CANCEL) {
            TELL_MOMENTS(actors, unit, news, says->SourcePrepStop, says->SourceCancel, says->Stop);
        } else {
            TELL_MOMENTS(actors, unit, news, says->SourceFinishStart, says->SourceFinishStop,
                         says->Stop);
        }
    }
}

static word transport_ability(stage *actors, word type) {
    const unit_type *facts = type_facts(actors, type);
    for (uint32_t i = 0; facts && i < facts->abilities.count; i++) {
        const word id = word_of(actors, span_of(facts->abilities.items[i]));
        const id_facts *ability = ability_facts(actors, id);
        if (ability && ability->is_transport) {
            return id;
        }
    }
    return 0;
}

static void tell_cargo(stage *actors, const followed_unit *transport, bool loads, message news) {
    const messenger_words *says = &actors->messenger->says;
    followed_unit *passenger = followed(actors->messenger, news.other);
    news.name = says->AbilTransport;
    news.source = transport_ability(actors, transport->scope->type);
    if (passenger) {
        news.subject = passenger->scope->type;
        passenger->has_boarded = loads;
    }
    TELL_MOMENTS(actors, transport, news, loads ? says->TransportLoad : says->TransportUnload);
    TELL_MOMENTS(actors, passenger, news, loads ? says->CargoLoad : says->CargoUnload);
}

static void tell_morph(stage *actors, followed_unit *unit, happening_moment moment, message news) {
    const messenger_words *says = &actors->messenger->says;
    actor_scope *scope = unit->scope;
    news.name = says->AbilMorph;
    news.from = scope->type;
    if (news.from == news.to || (moment == MOMENT_CANCEL && !unit->morphs_to)) {
        return; /* its actors never knew it as it was */
    }
    if (!unit->morphs_to) {
        TELL_MOMENTS(actors, unit, news, says->Start);
    }
    unit->morphs_to = moment == MOMENT_START ? news.to : 0;
    if (moment == MOMENT_START) {
        return;
    }
    scope->type = moment == MOMENT_STOP ? news.to : news.from;
    TELL_MOMENTS(actors, unit, news, moment == MOMENT_STOP ? says->Finish : says->Cancel);
    if (!scope->main) {
        rebuild_actors(actors, scope);
    }
}

static void tell_unit(stage *actors, followed_unit *unit, const snapshot_happening *what) {
    const messenger *post = actors->messenger;
    const messenger_words *says = &post->says;
    const word name = post->names.items[what->name], detail = post->names.items[what->detail];
    message news = {says->Abil, name, .caster = what->unit, .other = what->other,
                    .point = {{fixed_to_float(what->point.x), fixed_to_float(what->point.y)}}};
    const id_facts *ability = what->kind == HAPPENING_ABILITY ? ability_facts(actors, name) : NULL;
    if (what->kind == HAPPENING_WEAPON) {
        stop_weapon(actors, unit);
        tell_readiness(actors, unit, true);
        unit->weapon = name;
        news.name = says->WeaponStart;
        TELL_MOMENTS(actors, unit, news, says->AttackStart);
    } else if (what->kind == HAPPENING_DAMAGE) {
        broadcast(actors, unit->scope,
                  &(message){says->UnitDamaged, unit->scope->type, .from = name,
                             .caster = what->other, .other = what->unit,
                             .amount = what->amount / FIXED_ONE});
    } else if (ability && ability->is_spell) {
        tell_spell(actors, unit, what->moment, news);
    } else if (ability && what->moment == MOMENT_START) {
        TELL_MOMENTS(actors, unit, news, says->Start);
    } else if (what->kind == HAPPENING_CARGO) {
        tell_cargo(actors, unit, what->moment == MOMENT_START, news);
    } else if (what->kind == HAPPENING_MORPH) {
        news.to = detail;
        tell_morph(actors, unit, what->moment, news);
    } else if (what->kind == HAPPENING_TRAIN) {
        const word moments[] = {says->Start, 0, says->Finish, says->Cancel};
        TELL_MOMENTS(actors, unit,
                     ((message){says->AbilTrain, detail, .subject = name, .caster = what->unit,
                                .other = what->other}),
                     moments[what->moment]);
    }
}

/* First its scope, and when the happening is nearer, its main actor. */
static void fetch_party(const messenger *post, unit_id id, bool is_near) {
    const followed_unit *unit = followed(post, id);
    if (unit && !is_near) {
        prefetch(unit->scope, offsetof(actor_scope, flight));
    } else if (unit && unit->scope->main) {
        prefetch(unit->scope->main, offsetof(actor, site));
    }
}

void tell_happenings(stage *actors) {
    const messenger *post = actors->messenger;
    const snapshot *latest = &actors->history->later;
    for (uint32_t i = 0; i < latest->happening_count; i++) {
        const snapshot_happening *what = &latest->happenings[i];
        for (uint32_t ahead = 2; ahead <= 4 && i + ahead < latest->happening_count; ahead += 2) {
            fetch_party(post, what[ahead].unit, ahead == 2);
            fetch_party(post, what[ahead].other, ahead == 2);
        }
        if (what->kind == HAPPENING_EFFECT) {
            tell_effect(actors, what);
            continue;
        }
        const bool is_building = what->kind == HAPPENING_CONSTRUCT;
        followed_unit *unit = followed(post, is_building ? what->other : what->unit);
        if (unit && is_building && what->moment == MOMENT_CANCEL) {
            TELL_MOMENTS(actors, unit, ((message){post->says.UnitConstruction, unit->scope->type}),
                         post->says.Cancel);
        } else if (unit) {
            tell_unit(actors, unit, what);
        }
    }
}
