/* The faults of catalogs: links and parents that lead nowhere, and units without one actor. */
#include "thaw/check.h"

#include <inttypes.h>
#include <string.h>

#include "base/findings.h"
#include "base/limits.h"
#include "sc2/catalog/births.h"
#include "sc2/catalog/document.h"
#include "sc2/catalog/links.h"
#include "sc2/catalog/lookup.h"

enum {
    LIMIT_SUGGESTIONS = 1000, /* each searches a whole catalog */
};

typedef struct checker {
    const thaw_data *data;
    thaw_findings *findings;
    thaw_error *error;
    arena memory;
    bool has_own_layers; /* a map or a mod that is not Blizzard's: only those are checked */
    bool is_partial;     /* they build on something absent, which may have any id */
    text_table reported; /* heirs share a parent's fault, which is reported once */
    size_t missing_ids, unchecked_ids, unchecked_units;
} checker;

static bool is_own(const data_layer *layer) {
    return layer->origin == LAYER_MOD || layer->origin == LAYER_MAP;
}

static bool is_checked(const checker *check, const catalog_entry *entry) {
    return !check->has_own_layers || is_own(entry->layer);
}

static bool lacks_a_dependency(checker *check, const data_layer *layer, const text_table *present) {
    document about;
    if (!document_read(layer->source, &check->memory, &about, NULL)) {
        return true;
    }
    for (uint32_t i = 0; i < about.dependencies.count; i++) {
        if (table_find(present, document_dependency_file(about.dependencies.items[i])) ==
            NO_ENTRY) {
            return true;
        }
    }
    return false;
}

static void survey_layers(checker *check) {
    text_table present = {.loose = true};
    for (size_t i = 0; i < data_layer_count(check->data); i++) {
        table_add(&present, &check->memory, span_of(data_layer_at(check->data, i)->name));
    }
    for (size_t i = 0; i < data_layer_count(check->data); i++) {
        const data_layer *layer = data_layer_at(check->data, i);
        if (is_own(layer)) {
            check->has_own_layers = true;
            check->is_partial |=
                data_lacks_base(check->data) || lacks_a_dependency(check, layer, &present);
        }
    }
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

static void report_missing(checker *check, const catalog *target, const catalog_link *link) {
    const catalog_record *record = link->record;
    spelling near;
    const char *hint =
        check->missing_ids++ < LIMIT_SUGGESTIONS ? catalog_id_hint(target, link->id, &near) : "";
    if (link->is_parent) {
        report(check->findings, THAW_SEVERITY_ERROR, "unknown-parent", link->where,
               "%s %s: there is no parent \"%s\"%s", record->class_name, record->id, link->id,
               hint);
        return;
    }
    report(check->findings, link->need == LINK_NEEDED ? THAW_SEVERITY_ERROR : THAW_SEVERITY_WARNING,
           "dangling-link", link->where, "%s %s, %s: the %s catalog has no \"%s\"%s",
           record->class_name, record->id, link->field, catalog_kind_name(link->target_kind),
           link->id, hint);
}

static bool check_link(void *context, const catalog_link *link) {
    checker *check = context;
    if (!is_checked(check, link->writer) || !must_resolve(link)) {
        return true;
    }
    const catalog *target =
        catalog_load(check->data, catalog_kind_name(link->target_kind), check->error);
    if (!target) {
        return false;
    }
    if (link->is_parent && is_own_ancestor(link->record)) {
        report(check->findings, THAW_SEVERITY_ERROR, "circular-parent", link->where,
               "%s %s: its parent \"%s\" leads back to it", link->record->class_name,
               link->record->id, link->id);
    } else if (!catalog_find(target, link->id) && is_first_report(check, link)) {
        if (check->is_partial) {
            check->unchecked_ids++;
        } else {
            report_missing(check, target, link);
        }
    }
    return true;
}

static bool is_touched(const checker *check, const catalog_record *record) {
    for (uint32_t i = 0; i < record->entries.count; i++) {
        if (is_checked(check, record->entries.items[i])) {
            return true;
        }
    }
    return false;
}

static bool check_links(checker *check) {
    link_walk walk = {.visit = check_link, .context = check, .in.error = check->error};
    bool going = true;
    for (int kind = 0; going && kind < CATALOG_KIND_COUNT; kind++) {
        const catalog *source = catalog_load(check->data, catalog_kind_name(kind), check->error);
        going = source != NULL;
        for (uint32_t i = 0; going && i < catalog_count(source); i++) {
            const catalog_record *record = catalog_at(source, i);
            going = !is_touched(check, record) || links_walk(&walk, record);
        }
    }
    return links_close(&walk) && going;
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
            report(check->findings, THAW_SEVERITY_WARNING, "unit-with-many-actors", where,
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
        check->unchecked_units++;
    } else if (!needs_none) {
        report(check->findings, THAW_SEVERITY_WARNING, "unit-without-actor",
               entry_place(unit->entries.items[0]),
               "the birth of unit %s creates no CActorUnit or CActorMissile", unit->id);
    }
    return true;
}

static bool check_units(checker *check) {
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

bool thaw_data_check(const thaw_data *data, thaw_findings *findings, thaw_error *error) {
    checker check = {.data = data, .findings = findings, .error = error};
    survey_layers(&check);
    const bool finished =
        check_links(&check) && check_units(&check) && (!check.memory.failed || fail_memory(error));
    if (finished && check.unchecked_ids + check.unchecked_units > 0) {
        report(findings, THAW_SEVERITY_NOTE, "not-checked", NOWHERE,
               "%s is absent, so some things could not be checked: links and parents (%zu), "
               "units' actors (%zu)",
               data_lacks_base(data) ? "the base data" : "a dependency", check.unchecked_ids,
               check.unchecked_units);
    }
    arena_free(&check.memory);
    return finished;
}
