/* The arithmetic of one hit. docs/rules/combat.md gives its order. */
#include "sc2/sim/vitals.h"

#include "sc2/sim/behaviors.h"
#include "sc2/sim/ignored_fields.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/saturate.h"
#include "sc2/sim/units.h"
#include "sc2/sim/upgrades.h"

enum {
    LEAST_DAMAGE = FIXED_HALF,
    ATTRIBUTE_COUNT = 11
};

const char *const damage_kind_names[] = {"Spell", "Melee", "Ranged", "Splash", "NoProc", NULL};

typedef enum damage_flag {
    KILLS = 1 << 0,
    SPARES_LIFE = 1 << 1,
    KEEPS_REGENERATION = 1 << 2,
    DRAWS_NO_RESPONSE = 1 << 3,
    PASSES_SHIELDS = 1 << 4,
    LEAVES_LIFE = 1 << 5,
} damage_flag;

static const char *const flag_names[] = {"Kill",
                                         "Live",
                                         "NoDamageTimerReset",
                                         "NoBehaviorResponse",
                                         "NoVitalAbsorbShields",
                                         "NoVitalAbsorbLife",
                                         NULL};

struct damage_rule {
    const char *id, *death;
    upgradable amount, shield_bonus, armor_reduction;
    upgradable bonuses[ATTRIBUTE_COUNT]; /* in the order of unit_attribute */
    fixed random;
    fixed of_current[VITAL_COUNT], of_max[VITAL_COUNT];
    damage_kind kind;
    uint32_t flags;
    gap_list gaps;
};

#define NUMBER(path, member) CATALOG_FIELD(damage_rule, path, member, CATALOG_FIXED)

static const catalog_field upgradable_fields[] = {
    NUMBER("Amount", amount),
    NUMBER("ShieldBonus", shield_bonus),
    NUMBER("ArmorReduction", armor_reduction),
    NUMBER("AttributeBonus[Light]", bonuses[0]),
    NUMBER("AttributeBonus[Armored]", bonuses[1]),
    NUMBER("AttributeBonus[Biological]", bonuses[2]),
    NUMBER("AttributeBonus[Mechanical]", bonuses[3]),
    NUMBER("AttributeBonus[Robotic]", bonuses[4]),
    NUMBER("AttributeBonus[Psionic]", bonuses[5]),
    NUMBER("AttributeBonus[Massive]", bonuses[6]),
    NUMBER("AttributeBonus[Structure]", bonuses[7]),
    NUMBER("AttributeBonus[Hover]", bonuses[8]),
    NUMBER("AttributeBonus[Heroic]", bonuses[9]),
    NUMBER("AttributeBonus[Summoned]", bonuses[10]),
};

static const catalog_field other_fields[] = {
    NUMBER("Random", random),
    NUMBER("VitalFractionCurrent[Life]", of_current[VITAL_LIFE]),
    NUMBER("VitalFractionCurrent[Shields]", of_current[VITAL_SHIELDS]),
    NUMBER("VitalFractionCurrent[Energy]", of_current[VITAL_ENERGY]),
    NUMBER("VitalFractionMax[Life]", of_max[VITAL_LIFE]),
    NUMBER("VitalFractionMax[Shields]", of_max[VITAL_SHIELDS]),
    NUMBER("VitalFractionMax[Energy]", of_max[VITAL_ENERGY]),
    CATALOG_FIELD(damage_rule, "Death", death, CATALOG_LINK),
    CATALOG_FIELD(damage_rule, "Kind", kind, CATALOG_ENUM, .names = damage_kind_names),
    CATALOG_FIELD(damage_rule, "Flags", flags, CATALOG_FLAGS, .names = flag_names),
};

static const char *const ignored_fields[] = {"VitalBonus",
                                             "LeechFraction",
                                             "AttributeFactor",
                                             "ShieldFactor",
                                             "Flags[NoScaledDealtBonus]",
                                             "Flags[NoUnscaledDealtBonus]",
                                             "Flags[NoFractionDealtBonus]",
                                             NULL};

const damage_rule *damage_load(simulation *sim, const char *effect, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    damage_rule *rule = ARENA_NEW(&sim->memory, damage_rule, 1);
    if (!rule || !(rule->id = arena_text(&sim->memory, effect))) {
        fail_memory(error);
        return NULL;
    }
    const catalog_record *record;
    const bool loaded =
        upgradables_decode(sim, "Effect", effect, CATALOG_TABLE(upgradable_fields), rule, error) &&
        catalog_decode(&decoder, "Effect", effect, CATALOG_TABLE(other_fields), rule, &record) &&
        gaps_of_fields(sim, record, ignored_fields, &rule->gaps, error);
    return loaded ? rule : NULL;
}

static fixed amount_against(simulation *sim, const damage_rule *rule, uint32_t player,
                            const sim_unit *victim) {
    int64_t amount = upgraded(sim, rule->amount, player);
    for (uint32_t left = unit_type_of(sim, victim)->attributes & ((1 << ATTRIBUTE_COUNT) - 1); left;
         left &= left - 1) {
        amount += upgraded(sim, rule->bonuses[__builtin_ctz(left)], player);
    }
    for (vital which = 0; which < VITAL_COUNT; which++) {
        amount += saturated_product(rule->of_current[which], vital_value(victim, which));
        amount += saturated_product(rule->of_max[which], vital_max(sim, victim, which));
    }
    if (rule->random > 0) {
        amount += random_below(&sim->random, (uint32_t)rule->random + 1);
    }
    return saturate(amount);
}

static fixed less_armor(fixed amount, fixed armor, fixed reduction, fixed least) {
    return saturate(MAX_OF((int64_t)amount - saturated_product(armor, reduction), least));
}

static void absorb(simulation *sim, const damage_rule *rule, fixed reduction, damage_hit hit,
                   sim_unit *victim) {
    const unit_stats *stats = unit_stats_of(sim, victim);
    if (victim->shields > 0 && !(rule->flags & PASSES_SHIELDS)) {
        const fixed dealt = less_armor(hit.amount, stats->shield_armor, reduction, hit.minimum);
        hit = (damage_hit){.amount = dealt - victim->shields}; /* the minimum has been dealt */
        vital_change(sim, victim, VITAL_SHIELDS, -dealt);
    }
    if (hit.amount > 0 && !(rule->flags & LEAVES_LIFE)) {
        const fixed dealt = less_armor(hit.amount, stats->life_armor, reduction, hit.minimum);
        const fixed most = rule->flags & SPARES_LIFE ? MAX_OF(victim->life - FIXED_ONE, 0) : dealt;
        vital_change(sim, victim, VITAL_LIFE, -MIN_OF(dealt, most));
    }
}

static void count_kill(simulation *sim, const sim_unit *attacker, const sim_unit *victim) {
    if (victim->state & UNIT_DEAD && attacker && attacker->owner != victim->owner) {
        *unit_kills(sim, attacker) = saturated_sum(*unit_kills(sim, attacker), 1);
    }
}

static void deal(simulation *sim, const damage_rule *rule, const effect_context *context,
                 sim_unit *victim, fixed share) {
    gaps_meet(sim, rule->gaps);
    sim_unit *attacker = sim_find_unit(sim, context->caster);
    if (rule->flags & KILLS && !(victim->state & UNIT_DEAD)) {
        if (attacker != victim) {
            vitals_note_hit(sim, victim, context->caster, false);
        }
        victim->life = 0;
        sim_kill(sim, victim);
        count_kill(sim, attacker, victim);
    }
    if (victim->state & UNIT_DEAD ||
        unit_stats_of(sim, victim)->conditions & CONDITION_INVULNERABLE) {
        return;
    }
    damage_hit hit = {rule->id, rule->kind, amount_against(sim, rule, context->player, victim),
                      LEAST_DAMAGE};
    if (attacker) {
        behaviors_deal(sim, attacker, &hit);
    }
    hit.amount = saturated_product(hit.amount, share);
    const fixed shield_bonus =
        saturated_product(upgraded(sim, rule->shield_bonus, context->player), share);
    if (hit.amount <= 0 && shield_bonus <= 0) {
        return;
    }
    vitals_note_hit(sim, victim, context->caster, !(rule->flags & KEEPS_REGENERATION));
    if (shield_bonus > 0) {
        vital_change(sim, victim, VITAL_SHIELDS, -shield_bonus);
    }
    if (hit.amount <= 0) {
        return;
    }
    if (!(rule->flags & DRAWS_NO_RESPONSE)) {
        behaviors_respond(sim, attacker, victim, &hit);
    }
    hit.amount = MAX_OF(hit.amount, hit.minimum);
    if (hit.amount > 0) {
        absorb(sim, rule, upgraded(sim, rule->armor_reduction, context->player), hit, victim);
    }
    count_kill(sim, attacker, victim);
}

void damage_deal_more(simulation *sim, const damage_rule *rule, const effect_context *context,
                      sim_unit *victim, fixed bonus) {
    damage_rule stronger = *rule;
    stronger.amount.base = saturated_sum(rule->amount.base, bonus);
    damage_deal(sim, &stronger, context, victim, FIXED_ONE);
}

/* A death that was announced since `first` learns its cause, and moves behind the blow. */
static void announce(simulation *sim, happening blow, uint32_t first) {
    happening *log = sim->happenings.items;
    for (uint32_t i = first; i < sim->happenings.count; i++) {
        if (log[i].kind == HAPPENING_DEATH && log[i].unit == blow.unit) {
            happening death = blow;
            death.kind = HAPPENING_DEATH;
            if (!log[i].is_for_script) { /* so that triggers hear the same, whoever watches */
                log[i] = death;
                break;
            }
            log[i] = blow;
            log[i].is_for_script = sim->scripted_kinds >> HAPPENING_DAMAGE & 1;
            sim_log_happening(sim, &death);
            return;
        }
    }
    if (sim->heard_kinds >> HAPPENING_DAMAGE & 1 && blow.amount > 0) {
        sim_log_happening(sim, &blow);
    }
}

void damage_deal(simulation *sim, const damage_rule *rule, const effect_context *context,
                 sim_unit *victim, fixed share) {
    const int64_t before = (int64_t)victim->life + victim->shields;
    const uint32_t first = sim->happenings.count;
    deal(sim, rule, context, victim, share);
    if (sim->heard_kinds & (1 << HAPPENING_DAMAGE | 1 << HAPPENING_DEATH)) {
        announce(sim,
                 (happening){HAPPENING_DAMAGE,
                             victim->state & UNIT_DEAD ? MOMENT_STOP : MOMENT_EXECUTE,
                             (uint8_t)rule->kind, (player_id)context->player, victim->id,
                             context->caster, rule->id, unit_position(sim, victim),
                             saturate(before - victim->life - victim->shields), rule->death},
                 first);
    }
}
