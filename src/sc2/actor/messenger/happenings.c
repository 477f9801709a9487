/* The messages for what a snapshot says has happened. */
#include "sc2/actor/messenger/state.h"
#include "sc2/catalog/unit_type.h"
#include "sc2/map/terrain.h"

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

/* The nearer a happening is, the more of its parties is fetched. */
static void fetch_ahead(const stage *actors, const snapshot *latest, uint32_t reached) {
    for (int depth = 0; depth < SCOPE_FETCH_DEPTHS; depth++) {
        const uint32_t ahead = reached + scope_fetch_lead(depth);
        if (ahead < latest->happening_count) {
            const snapshot_happening *soon = &latest->happenings[ahead];
            scope_prefetch(actors, soon->unit, depth);
            scope_prefetch(actors, soon->other, depth);
            if (depth == 0) {
                terrain_prefetch_height(actors->terrain, fixed_to_float(soon->point.x),
                                        fixed_to_float(soon->point.y));
            }
        }
    }
}

void tell_happenings(stage *actors) {
    const messenger *post = actors->messenger;
    const snapshot *latest = &actors->history->later;
    for (uint32_t i = 0; i < latest->happening_count; i++) {
        const snapshot_happening *what = &latest->happenings[i];
        fetch_ahead(actors, latest, i);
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
            unit->is_stirred |= what->kind != HAPPENING_DAMAGE;
            tell_unit(actors, unit, what);
        }
    }
}
