/* Missiles: records that fly straight at their target, at their mover's pace. */
#include "sc2/sim/effects/chain.h"

enum {
    LEAST_PACE = FIXED_ONE / 16,
    USUAL_SPEED = 75 * FIXED_ONE / 4 /* of the game's MissileDefault */
};

typedef struct motion_phase {
    fixed speed, acceleration, top_speed;
} motion_phase;

typedef struct missile_effect {
    location from, to;
    const char *ammo, *mover;
    text_list movers;
    ARRAY(motion_phase) phases;
    motion_phase motion;
    rule_link launch, impact, finish;
    gap_list gaps;
} missile_effect;

static const catalog_field missile_fields[] = {
    LOCATION_FIELDS(missile_effect, "LaunchLocation", from),
    LOCATION_FIELDS(missile_effect, "ImpactLocation", to),
    CATALOG_FIELD(missile_effect, "AmmoUnit", ammo, CATALOG_LINK),
    CATALOG_FIELD(missile_effect, "Movers", movers, CATALOG_LIST, .item = "Link"),
    LINK_FIELD(missile_effect, "LaunchEffect", launch),
    LINK_FIELD(missile_effect, "ImpactEffect", impact),
    LINK_FIELD(missile_effect, "FinishEffect", finish),
};

static const catalog_field ammo_fields[] = {
    CATALOG_FIELD(missile_effect, "Mover", mover, CATALOG_LINK),
};

static const catalog_field phase_fields[] = {
    CATALOG_FIELD(motion_phase, "Speed", speed, CATALOG_FIXED),
    CATALOG_FIELD(motion_phase, "Acceleration", acceleration, CATALOG_FIXED),
    CATALOG_FIELD(motion_phase, "MaxSpeed", top_speed, CATALOG_FIXED),
};

static const catalog_field mover_fields[] = {
    CATALOG_FIELD(missile_effect, "MotionPhases", phases, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(motion_phase, phase_fields, .speed = 0)),
};

/* The fastest phase stands for the whole flight. */
static motion_phase fastest_phase(const missile_effect *effect) {
    motion_phase best = {0};
    for (uint32_t i = 0; i < effect->phases.count; i++) {
        motion_phase phase = effect->phases.items[i];
        phase.top_speed = phase.top_speed > 0 ? phase.top_speed : phase.speed;
        best = phase.top_speed > best.top_speed ? phase : best;
    }
    best.top_speed = best.top_speed > 0 ? CLAMP(best.top_speed, LEAST_PACE, FARTHEST) : USUAL_SPEED;
    best.speed =
        best.acceleration >= LEAST_PACE ? CLAMP(best.speed, 0, best.top_speed) : best.top_speed;
    best.acceleration = MAX_OF(best.acceleration, 0);
    return best;
}

static bool load_missile(const rule_loader *in, void *record) {
    static const char *const missing[] = {"PeriodicEffect",
                                          "SearchEffect",
                                          "Flags[Return]",
                                          "ImpactOffset=0,0,0",
                                          "ImpactRange",
                                          "LaunchOffset=0,0,0",
                                          NULL};
    missile_effect *effect = record;
    effect->from.role = ROLE_SOURCE;
    if (!RULE_DECODE(in, missile_fields, effect) ||
        !catalog_decode(&in->decoder, "Unit", effect->ammo, CATALOG_TABLE(ammo_fields), effect,
                        NULL)) {
        return false;
    }
    const char *mover =
        effect->movers.count ? effect->movers.items[effect->movers.count - 1] : effect->mover;
    if (!catalog_decode(&in->decoder, "Mover", mover, CATALOG_TABLE(mover_fields), effect, NULL)) {
        return false;
    }
    effect->motion = fastest_phase(effect);
    return link_location(in, &effect->from) && link_location(in, &effect->to) &&
           link_effect(in, &effect->launch) && link_effect(in, &effect->impact) &&
           link_effect(in, &effect->finish) && find_missing_fields(in, missing, &effect->gaps);
}

static void run_missile(simulation *sim, const effect_rule *rule, const chain *at) {
    const missile_effect *effect = rule->record;
    ongoing *missile = ongoing_begin(sim, rule, at, false);
    gaps_meet(sim, effect->gaps);
    if (missile) {
        /* The missile is the source from here on, and it is no unit. */
        missile->at.source = (spot){NO_UNIT, locate(sim, &effect->from, at).point};
        missile->at.target = locate(sim, &effect->to, at);
        missile->where = missile->at.source;
        effects_of(sim)->notes.items[missile - effects_of(sim)->ongoing.items].from =
            missile->where.point;
        missile->speed = effect->motion.speed;
        chain_run(sim, effect->launch.number, &missile->at);
    }
}

const char *missile_ammo(const void *record) {
    return ((const missile_effect *)record)->ammo;
}

bool missile_step(simulation *sim, const void *record, ongoing *going) {
    const missile_effect *effect = record;
    spot *target = &going->at.target;
    const sim_unit *unit = sim_find_unit(sim, target->unit);
    unit = unit && !(unit->state & UNIT_ABSENT) ? unit : NULL;
    *target = unit ? spot_of(sim, unit) : (spot){NO_UNIT, target->point};

    going->speed = MIN_OF(going->speed + effect->motion.acceleration / TICKS_PER_SECOND,
                          effect->motion.top_speed);
    const fixed stride = going->speed / TICKS_PER_SECOND;
    const fixed2 ahead = fixed2_sub(target->point, going->where.point);
    const fixed distance = fixed2_length(ahead);
    if (distance > stride + (unit ? unit_type_of(sim, unit)->radius : 0)) {
        going->where.point = fixed2_add(going->where.point, fixed2_scale(ahead, stride, distance));
        going->wait += TICK_SECONDS;
        return going->wait < FARTHEST; /* it may be slower than its target */
    }
    going->at.source = going->where;
    chain_run(sim, effect->impact.number, &going->at);
    chain_run(sim, effect->finish.number, &going->at);
    return false;
}

const effect_class missile_class = {"CEffectLaunchMissile", sizeof(missile_effect), load_missile,
                                    run_missile};
