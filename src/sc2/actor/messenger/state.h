/* What the files of the messenger share. */
#ifndef SC2_ACTOR_MESSENGER_STATE_H
#define SC2_ACTOR_MESSENGER_STATE_H

#include "base/prefetch.h"
#include "sc2/actor/messenger.h"

/* The words that it says or looks for. */
/* clang-format off */
#define MESSENGER_WORDS(X)                                                                         \
    X(Abil) X(AbilMorph) X(AbilTrain) X(AbilTransport) X(Behavior) X(BehaviorLevel) X(Effect)      \
    X(SelectionLocalUpdate) X(UnitBirth) X(UnitConstruction) X(UnitCreation) X(UnitDamaged)        \
    X(UnitDeath) X(UnitHeightUpdate) X(UnitMovementUpdate) X(Upgrade) X(WeaponStart)               \
    X(WeaponStop) X(Add) X(AttackStart) X(AttackStop) X(Cancel) X(CargoLoad) X(CargoUnload)        \
    X(Create) X(Destroy) X(Finish) X(Land) X(Lift) X(Normal) X(Off) X(On) X(ReadyStart)            \
    X(ReadyStop) X(Remove) X(SourceCancel) X(SourceCastStart) X(SourceCastStop)                    \
    X(SourceChannelStart) X(SourceChannelStop) X(SourceFinishStart) X(SourceFinishStop)            \
    X(SourcePrepStart) X(SourcePrepStop) X(Stand) X(Start) X(Stop) X(Suppressed)                   \
    X(TargetCastStart) X(TargetCastStop) X(TargetChannelStart) X(TargetChannelStop)                \
    X(TransportLoad) X(TransportUnload) X(Turn) X(Walk) X(attack) X(Player) X(Eq) X(NE) X(LT)      \
    X(GT) X(LE) X(GE)
/* clang-format on */

typedef struct messenger_words {
#define AS_MEMBER(name) word name;
    MESSENGER_WORDS(AS_MEMBER)
#undef AS_MEMBER
} messenger_words;

/* A unit that has a scope, and what its actors have been told of it. */
typedef struct followed_unit {
    unit_id id;
    actor_scope *scope;
    word weapon, gait; /* the weapon that has started and not stopped; Walk, Stand or Turn */
    word morphs_to;
    unit_id spell_target;
    shown_place place; /* that its scope has been given */
    bool is_ready, is_aloft, is_selected, is_unfinished;

    /* Of the present snapshot. */
    bool is_new, is_born, has_turned, has_boarded;
    bool is_stirred; /* else its form and its conduct are as they were told */
    const snapshot_happening *death;
} followed_unit;

/* A missile or a lasting effect, and its scope. */
typedef struct followed_effect {
    uint32_t id;
    actor_scope *scope;
    word effect;
    actor_scope *aim; /* a missile's effect has a scope of its own too */
    bool is_new, has_started;
} followed_effect;

typedef ARRAY(followed_unit) followed_units;
typedef ARRAY(followed_effect) followed_effects;

/* All in rising order of id. */
typedef struct effect_roll {
    followed_effects present, gone, spare;
} effect_roll;

/* What the catalogs have under one id, each part read at its first use. */
typedef struct id_facts {
    const struct actor_validator *validator;
    const struct unit_type *type;
    bool knows_ability, is_spell, is_transport;
    word actor_key;
} id_facts;

typedef ARRAY(word) word_list;

/* airspace.c */
typedef struct airspace {
    float *nodes; /* NULL until something flies */
    int columns, rows;
} airspace;

bool airspace_init(airspace *air, arena *memory, const struct map_terrain *terrain);
float airspace_floor_at(const airspace *air, float x, float y);

typedef struct messenger {
    uint32_t began_at; /* as in the last snapshot */
    messenger_words says;
    word_list types, names;  /* as snapshots number them */
    ARRAY(id_facts *) facts; /* by word */
    uint32_t tick;
    followed_units units, leavers, spare_units; /* the first are beside the snapshot's */
    ARRAY(unit_id) stirred;                     /* scratch */
    effect_roll missiles, lasting;
    ARRAY(snapshot_mark) marks; /* of the snapshot before */
    const message *death;       /* while it is being told */
    airspace air;
} messenger;

/* facts.c. Each gives NULL only where the stage has failed. */
messenger *messenger_of(stage *actors);
id_facts *facts_of(stage *actors, word id);
const id_facts *ability_facts(stage *actors, word id);
const struct unit_type *type_facts(stage *actors, word id);

/* A walk over the units asks early for the scope of one that it will come to. */
enum {
    UNITS_AHEAD = 16
};

/* units.c */
void follow_units(stage *actors);
/* One that is leaving is found too. */
followed_unit *followed(const messenger *post, unit_id unit);
void tell_arrivals(stage *actors);
void tell_changes(stage *actors);
void tell_departures(stage *actors);
void tell_readiness(stage *actors, followed_unit *unit, bool is_ready);
void stop_weapon(stage *actors, followed_unit *unit);
/* Gives it the actors of its type, with no birth. */
void rebuild_actors(stage *actors, actor_scope *scope);
void place_scope(stage *actors, actor_scope *scope, shown_place at);

/* effects.c */
void follow_effects(stage *actors);
void tell_effect(stage *actors, const snapshot_happening *news);
void tell_effect_ends(stage *actors);

/* happenings.c */
void tell_happenings(stage *actors);

/* marks.c */
void tell_marks(stage *actors);
void tell_upgrades_to_newcomer(stage *actors, actor_scope *scope);
void end_behaviors(stage *actors, const followed_unit *unit);
/* The stacks of a unit's behaviour; with NO_UNIT, the level of a player's upgrade. */
uint32_t mark_count(const stage *actors, unit_id unit, player_id player, word name);

/* validators.c */
/* Whom a validator is asked about. Either scope may be NULL. */
typedef struct parties {
    const actor_scope *caster, *target;
    player_id player;
} parties;

/* One that cannot be judged from a snapshot fails, and is a gap. */
bool validator_holds(stage *actors, word id, const parties *about);

#endif
