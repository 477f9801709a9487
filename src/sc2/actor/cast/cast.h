/* The living actors of a stage, and all that its words stand for. Only cast/ and stage.c see this.
 */
#ifndef SC2_ACTOR_CAST_CAST_H
#define SC2_ACTOR_CAST_CAST_H

#include "base/pool.h"
#include "base/table.h"
#include "sc2/actor/cast/events.h"

/* These are interned first, so that each has a number that a switch can test. */
#define KNOWN_WORDS(X)                                                                             \
    X(WORD_NONE, "")                                                                               \
    X(WORD_ANY, "*")                                                                               \
    X(WORD_ACTOR_CREATION, "ActorCreation")                                                        \
    X(WORD_ACTOR_DESTRUCTION, "ActorDestruction")                                                  \
    X(WORD_ACTOR_ORPHAN, "ActorOrphan")                                                            \
    X(WORD_SUPPORTER_DESTRUCTION, "SupporterDestruction")                                          \
    X(WORD_TIMER_EXPIRED, "TimerExpired")                                                          \
    X(WORD_SIGNAL, "Signal")                                                                       \
    X(WORD_STATUS_ON, "StatusOn")                                                                  \
    X(WORD_STATUS_OFF, "StatusOff")                                                                \
    X(WORD_STATE_CHANGE, "StateChange")                                                            \
    X(WORD_CREATE, "Create")                                                                       \
    X(WORD_EFFECT, "Effect")                                                                       \
    X(WORD_AT, "At")                                                                               \
    X(WORD_CASTER, "Caster")                                                                       \
    X(WORD_SOURCE, "Source")                                                                       \
    X(WORD_TARGET, "Target")                                                                       \
    X(WORD_LOW, "Low")                                                                             \
    X(WORD_HIGH, "High")                                                                           \
    X(WORD_EQUAL, "Eq")                                                                            \
    X(WORD_UNEQUAL, "NE")                                                                          \
    X(WORD_LESS, "LT")                                                                             \
    X(WORD_AT_MOST, "LE")                                                                          \
    X(WORD_GREATER, "GT")                                                                          \
    X(WORD_AT_LEAST, "GE")                                                                         \
    X(WORD_MAIN_ALIAS, "_Main")                                                                    \
    X(WORD_SELF, "::Self")                                                                         \
    X(WORD_MAIN, "::Main")                                                                         \
    X(WORD_CREATOR, "::Creator")                                                                   \
    X(WORD_SCOPE_CREATOR, "::ScopeCreator")                                                        \
    X(WORD_HOST, "::Host")                                                                         \
    X(WORD_SUPPORTER, "::Supporter")                                                               \
    X(WORD_SENDER, "::Sender")

#define WORD_CONSTANT(constant, text) constant,
enum {
    KNOWN_WORDS(WORD_CONSTANT)
};

/* Who keeps a reference of some name. */
typedef enum reference_home {
    HOME_ACTOR,
    HOME_SCOPE,
    HOME_STAGE,
} reference_home;

/* An event that creates the record that it is written in. */
typedef struct opening {
    event trigger;
    word record;
    bool is_main;
    struct opening *next;
} opening;

typedef struct meaning {
    const catalog_record *record; /* in the Actor catalog */
    blueprint *plan;              /* once that has been read */
    const actor_class *kind;
    const instruction_kind *instruction;
    const term_kind *term;
    const order *as_send;   /* once actor_instruct has been given it */
    opening *by_source;     /* the openings that name it as their source */
    opening *by_any_source; /* those for a message of this name, from anywhere */
    uint32_t gap_count;
    uint8_t home; /* reference_home */
} meaning;

typedef enum note_kind {
    NOTE_STATUS,
    NOTE_ALIAS,
    NOTE_REFERENCE,
    NOTE_TIMER,
} note_kind;

/* Something that events have made an actor, a scope or the stage remember. */
typedef struct note {
    struct note *next;
    note_kind kind;
    word name;
    union {
        float status;
        bool has_alias; /* false hides one of its record's */
        actor_id referent;
        double due;
    };
} note;

#define NO_FIGURE UINT32_MAX

/* An actor with what only the cast needs of it. Its class's state follows. */
typedef struct cast_member {
    note *notes;
    double updated_at; /* or else created */
    double next_due;   /* no timer expires before this */
    uint32_t frame;    /* of its last update */
    bool is_listed, is_resting, is_dozing, has_guests;
    actor self;
    uint32_t number;      /* in its record's pool */
    uint32_t kept_figure; /* while it rests */
} cast_member;

_Static_assert(offsetof(cast_member, self.site.anchor) <= 3 * CACHE_LINE,
               "each frame reads this much of every actor");

/* An orphan that its class calls idle dozes: it is looked at once in so many frames, and its
 * memory is left alone in between. */
enum {
    DOZE_FRAMES = 8
};

typedef struct roster_entry {
    cast_member *member; /* which may since have become another actor */
    actor_id id;
    actor_id leader; /* whom it is updated after; 0 until it has been sorted in */
} roster_entry;

typedef ARRAY(roster_entry) roster;

/* Those that are looked at in the same frame, and the splats that they show meanwhile. */
typedef struct doze_shift {
    roster members;
    ARRAY(splat) marks;
} doze_shift;

/* Likewise a scope. */
typedef struct troupe {
    actor_scope scope;
    struct troupe *next; /* in its bucket */
    struct troupe **bucket;
    note *notes;
    double orphaned_at;
    actor_id creator;
    uint32_t size;
    uint32_t number; /* in the pool */
    bool is_closed;  /* it has been an orphan for too long */
} troupe;

/* What the cast keeps of a record, beside its events. */
typedef struct event_table {
    uint64_t names; /* name_bit of each message that some event awaits */
    event *events;  /* by message, and then as written */
    uint32_t count;
    term_list conditions; /* on every creation of it */
    word supporter;
    word missing_class; /* its class, if that is not implemented */
    bool is_main;
    pool members;
} event_table;

static inline uint64_t name_bit(word name) {
    return (uint64_t)1 << name % 64;
}

enum {
    SCOPE_BUCKET_BITS = 16 /* a bucket for each unit that a game may have */
};

typedef struct cast {
    text_table words;
    ARRAY(meaning) meanings; /* they move whenever a word is added */
    const catalog *records;
    uint32_t reading; /* records, each for the one before */

    /* An id's low bits are its place; one whose place is taken is passed over. */
    cast_member **by_id;
    uint32_t id_mask, alive;
    actor_id newest;
    roster awake;     /* in order of their leaders, and then the newest */
    roster newcomers; /* scratch */
    doze_shift shifts[DOZE_FRAMES];
    uint32_t scenery_count;        /* the first figures of the show, which no actor owns */
    ARRAY(cast_member *) resting;  /* beside the figures after those */
    ARRAY(cast_member *) departed; /* destroyed since the last sweep */
    uint32_t figures_before;       /* the update hook in hand */
    note *notes, *spare_notes;
    uint32_t frame;

    troupe *buckets[1 << SCOPE_BUCKET_BITS];
    troupe *unfiled; /* the newest, until its maker has said whose it is */
    pool scopes;
    ARRAY(troupe *) orphans;

    /* Of the message in hand. */
    uint32_t depth, sends;
    bool is_cut_off;
    bool is_reported; /* a limit that no event is to blame for */
    event *running;
    word speaking_for; /* the record whose event is being tested or run */
    const actor *speaker;
    const message *cause;
} cast;

static inline cast_member *member_of(const actor *self) {
    return (cast_member *)((const char *)self - offsetof(cast_member, self));
}

static inline troupe *troupe_of(const actor_scope *scope) {
    return (troupe *)scope;
}

static inline meaning *meaning_of(const stage *actors, word name) {
    return &actors->cast->meanings.items[name];
}

/* words.c: interns the known words, the vocabularies and the ids of the Actor catalog. */
bool words_open(stage *actors);
void meet_gap(stage *actors, word name);

/* openings.c */
bool openings_index(stage *actors);

/* blueprint.c: whether an actor of this class stands for its whole scope. */
bool class_is_main(const char *name);

/* notes.c */
note *note_find(note *first, note_kind kind, word name);
note *note_add(stage *actors, note **first, note_kind kind, word name); /* NULL on failure */
note *note_find_or_add(stage *actors, note **first, note_kind kind, word name);
void note_remove(stage *actors, note **first, note *unwanted);
void notes_release(stage *actors, note **first);

/* references.c */
bool actor_answers_to(const actor *self, word name);
/* The actor that a reference holds, and not one that merely has such an id or alias. */
actor *reference_get(stage *actors, const actor *from, word name);
void reference_set(stage *actors, actor *from, word name, const actor *referent);
actor *scope_find(const actor_scope *scope, word name);

/* timers.c */
void timer_start(stage *actors, actor *self, word name, float ms);
void timers_stop(stage *actors, actor *self, word name); /* all of them for 0 */
void timers_expire(stage *actors, actor *self);

/* lifetime.c */
/* Between stage_ calls: makes the memory of destroyed actors spare. */
void cast_sweep(stage *actors);

/* scopes.c */
/* Likewise for the orphans that have no actor left. */
void scopes_sweep(stage *actors);
void scopes_expel_orphans(stage *actors);

/* frame.c */
void actor_wake(stage *actors, actor *self);
void cast_update(stage *actors, float elapsed_ms);

/* dispatch.c: goes one deeper into an exchange of messages; false if that has been cut off. */
bool exchange_enter(stage *actors);

static inline void exchange_leave(stage *actors) {
    actors->cast->depth--;
}

/* To one actor's own events, and then to those of its scope that name it as the source. */
void actor_announce(stage *actors, actor *about, word name);
/* Reports the event in hand, once. */
void report_runaway(stage *actors, const char *what, int limit);

/* trace.c */
void trace_message(stage *actors, const actor_scope *scope, const actor *target,
                   const message *news);
void trace_creation(stage *actors, const actor *self);
/* `obstacle` is the term that failed, or NULL. */
void trace_event(stage *actors, const actor *self, word record, const event *rule,
                 const term *obstacle);

extern const actor_vocabulary general_vocabulary, state_monitor_vocabulary;

#endif
