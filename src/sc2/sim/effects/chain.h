/* What the files of the effect system share. docs/rules/effects.md gives the rules. */
#ifndef SC2_SIM_EFFECTS_CHAIN_H
#define SC2_SIM_EFFECTS_CHAIN_H

#include "sc2/sim/behaviors.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/ignored_fields.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vitals.h"

enum {
    TICK_SECONDS = FIXED_ONE / TICKS_PER_SECOND,
    CHAIN_ANCHORS = 4,
    UNIT_MARKS = 8,
    AREA_HIT_ROOM = LIMIT_EFFECT_DEPTH * LIMIT_AREA_TARGETS,
    FARTHEST = 1024 * FIXED_ONE /* distances and durations are clamped to this, so sums fit */
};

/* A unit, or with NO_UNIT a point. */
typedef struct spot {
    unit_id unit;
    fixed2 point;
} spot;

/* Where an earlier effect of the chain ran, for a location that names it. */
typedef struct anchor {
    effect_id effect;
    spot source, target;
} anchor;

typedef struct chain {
    uint32_t player;
    spot caster, source, target;
    uint32_t marker;
    anchor anchors[CHAIN_ANCHORS]; /* the latest first */
} chain;

/* A record's id as decoded, and then its number. */
typedef struct rule_link {
    const char *id;
    uint32_t number;
} rule_link;

typedef struct rule_links {
    text_list ids;
    uint32_t *numbers;
} rule_links;

/* Such as <ImpactLocation Effect="Charge" Value="TargetUnit"/>. */
typedef struct location {
    const char *value;
    rule_link effect;
    enum {
        ROLE_TARGET,
        ROLE_SOURCE,
        ROLE_CASTER
    } role;
    bool is_point;
} location;

/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes none */
#define LINK_FIELD(owner, path, member) CATALOG_FIELD(owner, path, member.id, CATALOG_LINK)
#define LOCATION_FIELDS(owner, path, member)                                                       \
    CATALOG_FIELD(owner, path ".Value", member.value, CATALOG_LINK),                               \
        LINK_FIELD(owner, path ".Effect", member.effect)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct search_area {
    fixed radius, arc, fraction, width, height;
    int32_t most;
    rule_link effect, validator;
} search_area;

typedef struct area_search {
    ARRAY(search_area) areas;
    ARRAY(location) excluded;
    const char *filter_text, *offset_text;
    location launch;
    uint32_t flags;
    int32_t most;
    unit_filter filter;
    fixed2 offset;
    fixed reach;
    gap_list cliff_gaps; /* met when it finds a walker on another level */
} area_search;

typedef struct area_hit {
    sim_unit *unit;
    const search_area *area;
    int64_t distance; /* squared */
} area_hit;

typedef struct rule_loader {
    simulation *sim;
    catalog_decoder decoder;
    const char *catalog_name, *id;
} rule_loader;

typedef struct effect_rule effect_rule;

typedef struct effect_class {
    const char *name;
    size_t size; /* of its own record */
    bool (*load)(const rule_loader *in, void *record);
    void (*run)(simulation *sim, const effect_rule *rule, const chain *at);
} effect_class;

struct effect_rule {
    effect_id id;
    const effect_class *kind; /* NULL for one that is not implemented */
    void *record;
    gap_list gaps; /* met each time that it runs */
    fixed chance;
    rule_links validators;
    bool is_anchor, starts_marker;
};

/* An effect that takes time. */
typedef struct ongoing {
    effect_id effect; /* NO_EFFECT once it is over */
    chain at;
    spot where;
    fixed wait, speed, heading;
    uint32_t stage, periods;
    uint32_t channel; /* its caster's channel when it began, or 0 */
    unit_id weapon_target;
} ongoing;

/* What only those who watch need of it, and so lies outside the hash. */
typedef struct ongoing_note {
    uint32_t number;
    fixed2 from;
} ongoing_note;

typedef struct rule_table {
    text_table ids;
    ARRAY(void *) rules; /* by number, less one */
    uint32_t loaded;
} rule_table;

typedef struct effect_world {
    rule_table effects, validators;
    bool is_loading;
    uint32_t limit_gap;

    ARRAY(ongoing) ongoing;
    ARRAY(ongoing_note) notes; /* beside them */
    uint32_t begun, markers;

    uint32_t depth, chain_steps, tick_steps;
    area_hit *hits; /* LIMIT_AREA_TARGETS for each depth */
} effect_world;

typedef struct effect_unit {
    uint32_t marks[UNIT_MARKS]; /* of the chains that last hurt it, the latest first */
    uint32_t channel;           /* grows each time that it is interrupted */
    uint32_t channels_until;    /* a tick, put off by each step of a channelled effect */
    effect_id beam;             /* the endless channelled effect that it keeps up */
    unit_id beam_target;
} effect_unit;

static inline effect_world *effects_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_EFFECTS, effect_world);
}

static inline effect_unit *effect_unit_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_EFFECTS, effect_unit, unit);
}

static inline const effect_rule *effect_rule_of(const simulation *sim, effect_id effect) {
    return effects_of(sim)->effects.rules.items[effect - 1];
}

static inline const char *effect_name(const simulation *sim, effect_id effect) {
    return table_text(&effects_of(sim)->effects.ids, effect - 1);
}

static inline fixed within_reason(fixed value) {
    return CLAMP(value, 0, FARTHEST);
}

/* load.c. Linking only numbers a record; it is loaded after the present one. */
bool rule_decode(const rule_loader *in, catalog_table table, void *record);
#define RULE_DECODE(in, fields, record) rule_decode(in, CATALOG_TABLE(fields), record)
bool link_effect(const rule_loader *in, rule_link *link);
bool link_validator(const rule_loader *in, rule_link *link);
bool link_effects(const rule_loader *in, rule_links *links);
bool link_validators(const rule_loader *in, rule_links *links);
bool link_location(const rule_loader *in, location *where);
bool find_missing_fields(const rule_loader *in, const char *const *paths, gap_list *gaps);
fixed2 parse_offset(const char *text);

/* run.c */
effect_context chain_context(const simulation *sim, const chain *at);
/* One more level and one more step; false, and a finding, past a limit. */
bool chain_enter(simulation *sim);
void chain_leave(simulation *sim);
bool chain_spend(simulation *sim);
/* False if its validators or its chance kept it from running. */
bool chain_run(simulation *sim, effect_id effect, const chain *at);
bool chain_run_on(simulation *sim, effect_id effect, const chain *at, spot target);
/* With a living unit's present position. */
spot spot_now(const simulation *sim, spot where);
spot locate(const simulation *sim, const location *where, const chain *at);
sim_unit *locate_unit(const simulation *sim, const location *where, const chain *at);
/* An offset's -Y is straight ahead. The result stays near the map. */
fixed2 point_beside(fixed2 point, fixed2 offset, fixed heading);
fixed heading_between(const simulation *sim, spot from, spot to);
int32_t cliff_level_at(const simulation *sim, fixed2 point);

static inline spot spot_of(const simulation *sim, const sim_unit *unit) {
    return (spot){unit->id, place_of_unit(sim, unit)};
}

/* areas.c. The hits, nearest first where their number is limited, last until the caller returns. */
bool area_search_load(const rule_loader *in, area_search *search);
uint32_t area_search_run(simulation *sim, const area_search *search, spot centre, const chain *at,
                         const area_hit **hits);

/* validators.c */
typedef enum verdict {
    VERDICT_NO,
    VERDICT_UNKNOWN, /* it rests on something that is not implemented */
    VERDICT_YES
} verdict;

extern const size_t validator_rule_size;
bool validator_rule_load(const rule_loader *in, const char *class_name, void *rule);
verdict validate(simulation *sim, validator_id validator, const chain *at);

/* ongoing.c. NULL, and a finding, if there is no room. */
ongoing *ongoing_begin(simulation *sim, const effect_rule *rule, const chain *at, bool channelled);
bool channel_holds(const simulation *sim, const ongoing *going);

/* The unit type that a launch fires; may be NULL. */
const char *missile_ammo(const void *record);

/* Each returns false when it is over. */
bool missile_step(simulation *sim, const void *record, ongoing *going);
bool persistent_step(simulation *sim, const void *record, ongoing *going);
bool healer_step(simulation *sim, const void *record, ongoing *going);

extern const effect_class damage_class, search_class, set_class, switch_class, apply_class,
    remove_class, modify_class, create_class, missile_class, persistent_class, destroy_class,
    healer_class, grant_class;

#endif
