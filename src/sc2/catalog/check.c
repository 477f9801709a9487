/* The faults of catalogs: links and parents that lead nowhere, and units without one actor. */
#include "sc2/catalog/check.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/births.h"
#include "sc2/catalog/handle.h"
#include "sc2/catalog/links.h"
#include "sc2/catalog/lookup.h"
#include "thaw/check.h"

typedef struct checker {
    const thaw_data *data;
    /* The map and the mods that are not Blizzard's, as if they were all; `data` if there is none.
     * It tells which catalogs they touch without parsing the base mods. */
    const thaw_data *checked;
    check_tally *tally;
    thaw_error *error;
    record_check also;
    void *context;
    arena memory;
    bool is_partial;
    check_gap gap;
    bool is_damaged[CATALOG_KIND_COUNT];
    text_table reported; /* heirs share a parent's fault, which counts once */
    size_t missing_ids;
} checker;

static bool is_checked(const checker *check, const catalog_entry *entry) {
    return check->checked == check->data || layer_is_own(entry->layer);
}

/* Sets `out` to NULL for a damaged catalog that the check survives. */
static bool load(checker *check, const thaw_data *from, int kind, const catalog **out) {
    *out = NULL;
    if (check->is_damaged[kind]) {
        return true;
    }
    *out = catalog_load(from, catalog_kind_name(kind), check->error);
    check->is_damaged[kind] = !*out;
    return tally_survive(check->tally, *out != NULL);
}

static bool is_first_report(checker *check, const catalog_link *link) {
    const char *key =
        arena_format(&check->memory, "%s:%" PRIu32 ":%s:%d:%s", link->where.file, link->where.line,
                     link->writer->id ? link->writer->id : "", link->target_kind, link->id);
    const uint32_t count = check->reported.entries.count;
    return key && table_add(&check->reported, &check->memory, span_of(key)) == count;
}

static bool is_own_ancestor(const catalog_record *record) {
    const catalog_record *ancestor = record;
    for (int depth = 0; ancestor && depth <= LIMIT_PARENT_DEPTH; depth++) {
        ancestor = catalog_find(record->owner, ancestor->parent);
        if (ancestor == record) {
            return true;
        }
    }
    return false;
}

/* A template's values count only in its heirs. What an inherited pattern such as ##id##Weapon
 * gives is a guess, which most records leave unused. */
static bool must_resolve(const catalog_link *link) {
    return link->is_parent || (link->need != LINK_LOOSE && !link->record->is_template &&
                               !(link->is_inherited && link->is_pattern));
}

static const char *hint_for(checker *check, const catalog *target, const char *id, spelling *near) {
    return check->missing_ids++ < LIMIT_SUGGESTIONS ? catalog_id_hint(target, id, near) : "";
}

static void report_missing(checker *check, const catalog *target, const catalog_link *link) {
    const catalog_record *record = link->record;
    const char *target_name = catalog_kind_name(link->target_kind);
    const char *cause = arena_format(&check->memory, "%s %s", target_name, link->id);
    const thaw_severity severity =
        link->need == LINK_NEEDED ? THAW_SEVERITY_ERROR : THAW_SEVERITY_WARNING;
    spelling near;
    if (!target || check->is_partial) {
        tally_skip(check->tally, TOPIC_LINKS, target ? check->gap : GAP_DAMAGE, cause);
    } else if (link->is_parent) {
        TALLY(check->tally, FAULT(severity, "unknown-parent", link->where, cause),
              "%s %s: there is no parent \"%s\"%s", record->class_name, record->id, link->id,
              hint_for(check, target, link->id, &near));
    } else {
        TALLY(check->tally, FAULT(severity, "dangling-link", link->where, cause),
              "%s %s, %s: the %s catalog has no \"%s\"%s", record->class_name, record->id,
              link->field, target_name, link->id, hint_for(check, target, link->id, &near));
    }
}

static bool check_link(void *context, const catalog_link *link) {
    checker *check = context;
    const catalog_record *record = link->record;
    if (!is_checked(check, link->writer) || !must_resolve(link)) {
        return true;
    }
    const catalog *target;
    if (!load(check, check->data, link->target_kind, &target)) {
        return false;
    }
    if (link->is_parent && is_own_ancestor(record)) {
        const char *cause = arena_format(&check->memory, "%s %s", record->class_name, record->id);
        TALLY(check->tally, FAULT(THAW_SEVERITY_ERROR, "circular-parent", link->where, cause),
              "%s: its parent \"%s\" leads back to it", cause, link->id);
    } else if (!(target && catalog_find(target, link->id)) && is_first_report(check, link)) {
        report_missing(check, target, link);
    }
    return true;
}

static bool check_records(checker *check, int kind) {
    const catalog *touched, *merged = NULL;
    if (!load(check, check->checked, kind, &touched) ||
        (touched && catalog_count(touched) > 0 && !load(check, check->data, kind, &merged))) {
        return false;
    }
    link_walk walk = {.visit = check_link, .context = check, .in.error = check->error};
    bool going = true;
    for (uint32_t i = 0; going && merged && i < catalog_count(touched); i++) {
        const catalog_record *record = catalog_find(merged, catalog_at(touched, i)->id);
        going = !record || (links_walk(&walk, record) &&
                            (!check->also || check->also(check->context, record)));
    }
    return tally_survive(check->tally, links_close(&walk) && going);
}

static place entry_place(const catalog_entry *entry) {
    return AT_LINE(entry->file, entry->root->line);
}

/* Where a checked layer made the actor answer this birth; NOWHERE if none did. */
static place cause_of(const checker *check, const birth *born) {
    for (uint32_t i = born->actor->entries.count; i-- > 0;) {
        const catalog_entry *entry = born->actor->entries.items[i];
        bool is_cause = i == 0 || entry->file == born->where.file;
        for (uint32_t j = 0; j < entry->token_count; j++) {
            is_cause |= text_equal_nocase(entry->tokens[j].name, "unitName");
        }
        if (is_cause && is_checked(check, entry)) {
            return entry_place(entry);
        }
    }
    return NOWHERE;
}

/* Actors with conditions may well take turns, so only those without count. */
static void check_rivals(checker *check, const catalog_record *unit, const birth_list *births) {
    const birth *first = NULL;
    for (const birth *born = births->items; born < births->items + births->count; born++) {
        if (!born->is_unconditional || catalog_record_is(born->actor, "CActorMissile")) {
            continue;
        }
        if (!first) {
            first = born;
            continue;
        }
        place where = cause_of(check, born);
        where = where.file ? where : cause_of(check, first);
        if (where.file) {
            TALLY(check->tally,
                  FAULT(THAW_SEVERITY_WARNING, "unit-with-many-actors", where, unit->id),
                  "the birth of unit %s creates more than one CActorUnit: %s and %s", unit->id,
                  first->actor->id, born->actor->id);
        }
    }
}

static bool check_actorless(checker *check, const catalog_record *unit) {
    if (!is_checked(check, unit->entries.items[0])) {
        return true;
    }
    catalog_reader in = {.error = check->error};
    const catalog_node *root = catalog_read(&in, unit);
    const char *actor = catalog_member_text(root, "Actor");
    const char *hidden = catalog_text(catalog_element(root, "FlagArray", "NoDraw"));
    const bool needs_none = (actor && *actor) || (hidden && strcmp(hidden, "0") != 0);
    if (!catalog_reader_close(&in)) {
        return false;
    }
    if (!needs_none && check->is_partial) {
        tally_skip(check->tally, TOPIC_ACTORS, check->gap, unit->id);
    } else if (!needs_none) {
        TALLY(check->tally,
              FAULT(THAW_SEVERITY_WARNING, "unit-without-actor",
                    entry_place(unit->entries.items[0]), tally_series(check->tally, unit->id)),
              "the birth of unit %s creates no CActorUnit or CActorMissile", unit->id);
    }
    return true;
}

static bool touches(const checker *check, const char *catalog_name) {
    const catalog *touched = catalog_load(check->checked, catalog_name, NULL);
    return touched && catalog_count(touched) > 0;
}

static bool check_units(checker *check) {
    if (!touches(check, "Unit") && !touches(check, "Actor")) {
        return true;
    }
    const catalog *units = catalog_load(check->data, "Unit", check->error);
    for (uint32_t i = 0; units && i < catalog_count(units); i++) {
        const catalog_record *unit = catalog_at(units, i);
        birth_list births;
        if (unit->is_template) {
            continue;
        }
        if (!births_of(check->data, unit->id, &births, check->error)) {
            return false;
        }
        if (births.count > 0) {
            check_rivals(check, unit, &births);
        } else if (!check_actorless(check, unit)) {
            return false;
        }
    }
    return units != NULL;
}

static bool check_all(checker *check, thaw_findings *findings) {
    bool going = tally_survive(
        check->tally, data_report_ignored(check->checked, LAYER_BUILTIN, findings, check->error));
    for (int kind = 0; going && kind < CATALOG_KIND_COUNT; kind++) {
        going = check_records(check, kind);
    }
    return going && tally_survive(check->tally, check_units(check));
}

bool check_catalogs(const thaw_data *data, check_tally *tally, thaw_findings *findings,
                    record_check also, void *context) {
    checker check = {data, data, tally, tally->error, also, context};
    data_cache cache = {.lock = PTHREAD_MUTEX_INITIALIZER};
    thaw_data own = {.locale = data->locale, .cache = &cache};
    for (uint32_t i = 0; i < data->layers.count; i++) {
        if (layer_is_own(&data->layers.items[i]) &&
            ARRAY_PUSH(&check.memory, &own.layers, data->layers.items[i])) {
            check.checked = &own;
            check.is_partial = data_is_partial(data, &check.gap);
        }
    }
    const bool finished =
        check_all(&check, findings) && (!check.memory.failed || fail_memory(check.error));
    pthread_mutex_destroy(&cache.lock);
    arena_free(&cache.memory);
    arena_free(&check.memory);
    return finished;
}

bool thaw_data_check(const thaw_data *data, thaw_findings *findings, thaw_error *error) {
    thaw_error unwanted;
    check_tally tally = {.error = error ? error : &unwanted};
    const bool finished = check_catalogs(data, &tally, findings, NULL, NULL);
    return tally_close(&tally, findings) && finished;
}
