/* The inside of a stage: actors, the scopes that group them, and the messages between them.
 *
 * A failure, which can only be memory running out or a damaged catalog, is kept by stage_check and
 * ends the present stage_ call, so that hooks need no error path. */
#ifndef SC2_ACTOR_ACTOR_H
#define SC2_ACTOR_ACTOR_H

#include "base/random.h"
#include "sc2/actor/stage.h"
#include "sc2/catalog/data.h"
#include "sc2/catalog/decode.h"

/* Text that has been interned, in any letter case. 0 is the empty one. */
typedef uint32_t word;

word word_of(stage *actors, span text);
const char *word_text(const stage *actors, word number);

/* 0 for NULL. */
static inline word word_of_text(stage *actors, const char *text) {
    return text ? word_of(actors, span_of(text)) : 0;
}

/* Never 0, and never given to a second actor. Actors do not move, but an id outlives its actor. */
typedef uint32_t actor_id;

/* What a term such as "Effect.Blast.Start; At Target" is matched against. */
typedef struct message {
    word name, source, moment;
    word subject;          /* the timer, animation, model event or the like that it is about */
    word from, to;         /* of a morph */
    actor_id sender;       /* 0 for the game */
    unit_id caster, other; /* of an effect, an ability or a weapon; the second is its target */
    uint32_t missile;
    vec2s point;
    int32_t amount;
} message;

/* The actors of one unit, missile or doodad, or of one effect at a point. */
typedef struct actor_scope {
    struct actor *first;
    struct actor *main; /* the newest unit, missile or doodad actor, or one with the alias _Main */
    const struct map_object *placed; /* NULL for what was made during the game */
    unit_id unit;
    uint32_t missile;
    word type;
    player_id owner;
    bool is_orphan; /* its unit or missile has left the snapshots */
    /* The stage keeps these up to date. An orphan has its last. */
    vec3s position;
    float facing; /* radians counter-clockwise from +X */
    snapshot_unit state;
    snapshot_missile flight;
} actor_scope;

/* One record of the Actor catalog, read once. */
typedef struct blueprint {
    word id;
    const catalog_record *record;
    const struct actor_class *kind;
    void *settings;               /* the class's own */
    const struct body_plan *body; /* see body.h */
    const struct site_plan *site; /* see sites.h */
    struct event_table *reactions;
    ARRAY(word) aliases;
} blueprint;

/* NULL for an unknown id, and for 0. */
const blueprint *blueprint_of(stage *actors, word id);
/* One with no events, aliases or plans yet, for what the catalogs give no actor. NULL on failure.
 */
blueprint *blueprint_blank(stage *actors, const struct actor_class *kind, word id);

/* What sites.h remembers of one place from frame to frame. */
typedef struct site_state {
    const struct site_chain *chain; /* its site operations; NULL for none */
    float age_ms;
    vec2s lean;    /* on a slope: its rise to the left and to the rear */
    word armed_as; /* the unit type whose turrets have been enabled */
    bool is_placed, was_hosted;
    bool is_fixed; /* nothing here moves it any more */
    bool rides;    /* the anchor is its place in its host's frame */
    mat4s anchor;  /* or else what its operations hold */
} site_state;

/* What every frame reads comes first, here and in a body. */
typedef struct actor {
    actor_id id, creator, host;
    word content; /* the model or sound that it was created with, or 0 for its own */
    const blueprint *plan;
    actor_scope *scope;
    struct actor *next; /* in its scope */
    struct body *body;  /* NULL for a class with no model */
    void *state;        /* the class's own, zeroed at first */
    actor_id supporter;
    bool is_leaving; /* from its ActorDestruction on */
    bool is_destroyed;

    mat4s bearings; /* where it stands, with no scale; -Y is forward. sites.h keeps it */
    site_state site;
    message cause; /* what it was created for */
} actor;

/* A class of the catalog. A record takes the nearest class that it derives from. Hooks may be NULL.
 */
typedef struct actor_class {
    const char *name;
    size_t settings_size, state_size;
    bool has_body;
    bool (*load)(stage *actors, blueprint *plan, const catalog_node *root);
    void (*create)(stage *actors, actor *self); /* before ActorCreation */
    /* Each message that reaches its scope, after the actors' events have had it. */
    void (*hear)(stage *actors, actor *self, const message *news);
    /* Each frame, once its bearings and its body are up to date. It adds itself to the show. */
    void (*update)(stage *actors, actor *self, float elapsed_ms);
    void (*destroy)(stage *actors, actor *self);
    /* Whether an orphan may doze: it shows nothing, or has no host and a splat that hardly changes.
     */
    bool (*is_idle)(const actor *self);
} actor_class;

/* The words of a Send or of a term, after its name. A group in braces is one. */
typedef struct argument {
    word text;
    uint32_t number_count; /* "1,0.5,2" has three */
    float numbers[4];
} argument;

typedef struct arguments {
    const argument *items;
    uint32_t count;
} arguments;

/* A missing argument is the empty word, or `otherwise`. */
static inline word word_argument(arguments given, uint32_t index) {
    return index < given.count ? given.items[index].text : 0;
}

static inline float number_argument(arguments given, uint32_t index, float otherwise) {
    return index < given.count && given.items[index].number_count ? given.items[index].numbers[0]
                                                                  : otherwise;
}

/* What a Send such as "SetScale 2" does to its target. */
typedef struct instruction_kind {
    const char *name;
    void (*obey)(stage *actors, actor *target, arguments given, const message *cause);
} instruction_kind;

/* A term such as "AnimPlaying Cover". For an event that creates it, `self` is the scope's main
 * actor, and may be NULL. */
typedef struct term_kind {
    const char *name;
    bool (*holds)(stage *actors, const actor_scope *scope, const actor *self, arguments given,
                  const message *cause);
} term_kind;

/* What one part of the actor system adds to the language of events. Each list ends in NULL, or in a
 * NULL name, and may itself be NULL. */
typedef struct actor_vocabulary {
    const actor_class *const *classes;
    const instruction_kind *instructions;
    const term_kind *terms;
    const char *const *messages; /* those that it sends */
} actor_vocabulary;

struct stage {
    arena memory;
    stage_desc desc;
    const struct map_terrain *terrain;
    const timeline *history; /* NULL before the first snapshot */
    random_source random;
    double now; /* in ms */
    show shown;
    thaw_error *error; /* leads to `first_error`, for hooks to fill */
    thaw_error first_error;
    bool failed;

    /* Each part's own. */
    struct wardrobe *costumes;
    struct cast *cast;
    struct messenger *messenger;
    struct body_shop *bodies;
    struct site_shop *sites;
    struct sound_shop *sounds;
    struct type_shop *types;
};

static inline bool stage_is_low_quality(const stage *actors) {
    return data_quality(actors->desc.data) == THAW_QUALITY_LOW;
}

/* For reading catalogs into the stage's memory. */
static inline catalog_decoder stage_decoder(stage *actors) {
    return (catalog_decoder){actors->desc.data, &actors->memory, actors->desc.findings,
                             actors->error};
}

/* Fills `out` from a record or a part of one, unless that is NULL. */
static inline bool stage_decode(stage *actors, const catalog_node *node, catalog_table table,
                                void *out) {
    const catalog_decoder decoder = stage_decoder(actors);
    return !node || catalog_decode_node(&decoder, node, table, out);
}

/* From 0 to 1. */
static inline float stage_random_share(stage *actors) {
    return (float)random_below(&actors->random, 1001) / 1000;
}

/* Notes a failure unless `succeeded`, which it returns. The error has been filled, or else memory
 * ran out. */
static inline bool stage_check(stage *actors, bool succeeded) {
    if (!succeeded && !actors->failed) {
        actors->failed = true;
        if (actors->error->code == THAW_OK) {
            fail_memory(actors->error);
        }
    }
    return succeeded;
}

/* What a stage_ call returns. A stage that has failed stays so, and gives its first error. */
bool stage_outcome(const stage *actors, thaw_error *error);
/* Counts something that is not implemented, and names it once. */
void stage_meet_gap(stage *actors, const char *name);
/* Adds a line to the trace. Test `actors->desc.trace` first where it matters. */
void stage_trace(stage *actors, const actor *about, const char *format, ...) PRINTF_LIKE(3, 4);

/* Set its unit or missile at once. It goes when it is an orphan with no actor. */
actor_scope *scope_create(stage *actors);
/* Neither finds an orphan. */
actor_scope *scope_of_unit(const stage *actors, unit_id unit);
actor_scope *scope_of_missile(const stage *actors, uint32_t missile);
/* Tells its actors ActorOrphan. Those that outstay LIMIT_ORPHAN_MS are destroyed. */
void scope_orphan(stage *actors, actor_scope *scope);

enum {
    SCOPE_FETCH_DEPTHS = 5
};

/* Asks for what a message to a unit will read. Each `depth`, from 0, follows a pointer that the one
 * before has fetched, and so is for a unit that is nearer its turn: scope_fetch_lead ahead. */
void scope_prefetch(const stage *actors, unit_id unit, int depth);

static inline uint32_t scope_fetch_lead(int depth) {
    return 2 * (uint32_t)(SCOPE_FETCH_DEPTHS - depth);
}

typedef struct actor_desc {
    const blueprint *plan; /* where it is NULL, nothing is made */
    actor_scope *scope;
    const actor *creator; /* may be NULL */
    word content;
    const message *cause; /* may be NULL */
} actor_desc;

actor *actor_create(stage *actors, const actor_desc *desc);
/* It stays in memory until the present stage_ call ends. */
void actor_destroy(stage *actors, actor *target);
/* For an update hook: the figure that it has just added stays in the show, and it costs nothing
 * more until one of its events fires or it is sent something. */
void actor_rest(stage *actors, actor *self);
actor *actor_by_id(const stage *actors, actor_id id);
/* By id, by alias, or by a reference such as "::Creator" or "::Main", as seen from `from`. */
actor *actor_find(stage *actors, const actor *from, word name);

/* To the actors of a scope, and to every record that it may create there. An Effect goes to its
 * caster's scope, its target's, and one of its own with no unit; the term At tells them apart. */
void broadcast(stage *actors, actor_scope *scope, const message *news);
/* To one actor, as AnimDone is; it too may create others. */
void actor_tell(stage *actors, actor *target, const message *news);
/* Carries out a Send, such as "AnimPlay Fidget Fidget". */
void actor_instruct(stage *actors, actor *target, const char *send, const message *cause);

#endif
