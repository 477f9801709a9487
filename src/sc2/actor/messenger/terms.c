/* The terms that ask about the game. */
#include <cglm/struct.h>

#include "sc2/actor/messenger/state.h"
#include "sc2/catalog/comparison.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a function */
#define TERM(name)                                                                                 \
    static bool name(stage *actors, const actor_scope *scope, const actor *self, arguments given,  \
                     const message *cause)
#define NEEDS_NO(...) (void)sizeof((const void *[]){__VA_ARGS__})

/* Whether it is one of the arguments, or of a group in braces. */
static bool is_among(const stage *actors, arguments given, word wanted) {
    for (uint32_t i = 0; wanted && i < given.count; i++) {
        span rest = span_of(word_text(actors, given.items[i].text));
        for (span name; span_split(&rest, ' ', &name);) {
            if (span_equal_nocase(name, word_text(actors, wanted))) {
                return true;
            }
        }
    }
    return false;
}

/* "2", "GE 2" or "2 GE". */
static bool amount_compares(stage *actors, arguments given, float amount) {
    const messenger *post = messenger_of(actors);
    comparison how = COMPARE_EQ;
    float number = 0;
    for (uint32_t i = 0; post && i < given.count; i++) {
        const word names[] = {post->says.Eq, post->says.NE, post->says.LT,
                              post->says.GT, post->says.LE, post->says.GE};
        for (comparison each = COMPARE_EQ; each <= COMPARE_GE; each++) {
            how = given.items[i].text == names[each] ? each : how;
        }
        number = given.items[i].number_count ? given.items[i].numbers[0] : number;
    }
    return compares_reals(how, amount, number);
}

static const actor_scope *scope_behind(const stage *actors, unit_id unit) {
    const followed_unit *found = actors->messenger ? followed(actors->messenger, unit) : NULL;
    return found ? found->scope : NULL;
}

TERM(morph_to) {
    NEEDS_NO(scope, self);
    return is_among(actors, given, cause->to);
}

TERM(morph_from) {
    NEEDS_NO(scope, self);
    return is_among(actors, given, cause->from);
}

TERM(has_subject) {
    NEEDS_NO(scope, self);
    return is_among(actors, given, cause->subject);
}

TERM(level) {
    NEEDS_NO(scope, self);
    return amount_compares(actors, given, (float)cause->amount);
}

/* The owner is in a range. */
TERM(player_id_is) {
    NEEDS_NO(actors, self, cause);
    const float owner = scope->owner;
    return given.count && owner >= given.items[0].numbers[0] &&
           owner <= given.items[given.count - 1].numbers[0];
}

/* Whoever watches is a player, and never an observer or a referee. */
TERM(is_local_participant) {
    NEEDS_NO(scope, self, cause);
    const messenger *post = messenger_of(actors);
    return post && (!given.count || is_among(actors, given, post->says.Player));
}

TERM(ability_key) {
    NEEDS_NO(scope, self);
    const id_facts *ability = ability_facts(actors, cause->source);
    return ability && is_among(actors, given, ability->actor_key);
}

TERM(killed_by) {
    NEEDS_NO(scope, self, cause);
    const message *death = actors->messenger ? actors->messenger->death : NULL;
    return death && is_among(actors, given, death->from);
}

/* Snapshots do not name trees: one caster's effects count as one. */
TERM(from_descendant) {
    NEEDS_NO(actors, &given);
    const unit_id root = self && self->cause.caster ? self->cause.caster : scope->flight.launcher;
    return cause->caster && cause->caster == root;
}

TERM(target_elevation) {
    NEEDS_NO(self);
    const actor_scope *target = scope_behind(actors, cause->other);
    const vec3s way = glms_vec3_sub(target ? target->position : scope->position, scope->position);
    return amount_compares(actors, given, glm_deg(atan2f(way.z, hypotf(way.x, way.y))));
}

static bool validates(stage *actors, arguments given, parties about) {
    return given.count && validator_holds(actors, given.items[0].text, &about);
}

/* In the scope of a missile or an effect, the unit is its caster. */
TERM(validate_unit) {
    NEEDS_NO(self, cause);
    const actor_scope *unit = scope->unit ? scope : scope_behind(actors, scope->flight.launcher);
    return validates(actors, given, (parties){unit, unit, scope->owner});
}

TERM(validate_effect) {
    if (!cause->caster && !cause->other) {
        return validate_unit(actors, scope, self, given, cause);
    }
    const actor_scope *caster = scope_behind(actors, cause->caster);
    return validates(actors, given,
                     (parties){caster, scope_behind(actors, cause->other),
                               caster ? caster->owner : scope->owner});
}

TERM(validate_creation_effect) {
    return validate_effect(actors, scope, self, given, self ? &self->cause : cause);
}

static const term_kind terms[] = {
    {"MorphTo", morph_to},
    {"MorphFrom", morph_from},
    {"AbilTransport", has_subject},
    {"AbilTrainProduced", has_subject},
    {"Level", level},
    {"PlayerId", player_id_is},
    {"IsLocalParticipantType", is_local_participant},
    {"AbilKey", ability_key},
    {"KilledByEffect", killed_by},
    {"FromEffectTreeDescendant", from_descendant},
    {"WeaponTargetElevation", target_elevation},
    {"ValidateUnit", validate_unit},
    {"ValidatePlayer", validate_unit},
    {"ValidateUnitType", validate_effect},
    {"ValidateEffect", validate_effect},
    {"ValidateCreationEffect", validate_creation_effect},
    {NULL},
};

static const char *const messages[] = {"Abil",
                                       "AbilMorph",
                                       "AbilTrain",
                                       "AbilTransport",
                                       "Behavior",
                                       "BehaviorLevel",
                                       "Effect",
                                       "SelectionLocalUpdate",
                                       "UnitBirth",
                                       "UnitConstruction",
                                       "UnitCreation",
                                       "UnitDamaged",
                                       "UnitDeath",
                                       "UnitHeightUpdate",
                                       "UnitMovementUpdate",
                                       "Upgrade",
                                       "WeaponStart",
                                       "WeaponStop",
                                       NULL};

const actor_vocabulary messenger_vocabulary = {.terms = terms, .messages = messages};
