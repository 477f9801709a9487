/* Reading the catalogs, and changing their numbers for one player. */
#include <stdio.h>

#include "sc2/catalog/catalog.h"
#include "sc2/natives/results.h"
#include "sc2/natives/store.h"
#include "sc2/natives/values.h"
#include "sc2/sim/saturate.h"
#include "sc2/sim/upgrades.h"

/* By the game's numbers. */
static const char *const catalog_names[] = {"Abil",
                                            "Achievement",
                                            "AchievementTerm",
                                            "Actor",
                                            "ActorSupport",
                                            "Alert",
                                            "ArmyCategory",
                                            "ArmyUnit",
                                            "ArmyUpgrade",
                                            "Artifact",
                                            "ArtifactSlot",
                                            "AttachMethod",
                                            "BankCondition",
                                            "Beam",
                                            "Behavior",
                                            "Bundle",
                                            "Boost",
                                            "Button",
                                            "Camera",
                                            "Campaign",
                                            "Character",
                                            "Cliff",
                                            "CliffMesh",
                                            "ColorStyle",
                                            "Commander",
                                            "Config",
                                            "ConsoleSkin",
                                            "Conversation",
                                            "ConversationState",
                                            "Cursor",
                                            "DecalPack",
                                            "DSP",
                                            "Effect",
                                            "Emoticon",
                                            "EmoticonPack",
                                            "Error",
                                            "Footprint",
                                            "FoW",
                                            "Game",
                                            "GameUI",
                                            "Herd",
                                            "HerdNode",
                                            "Hero",
                                            "HeroAbil",
                                            "HeroStat",
                                            "Item",
                                            "ItemClass",
                                            "ItemContainer",
                                            "Kinetic",
                                            "LensFlareSet",
                                            "Light",
                                            "Location",
                                            "Loot",
                                            "Map",
                                            "Model",
                                            "Mount",
                                            "Mover",
                                            "Objective",
                                            "PhysicsMaterial",
                                            "Ping",
                                            "PortraitPack",
                                            "Preload",
                                            "PremiumMap",
                                            "Race",
                                            "RaceBannerPack",
                                            "Requirement",
                                            "RequirementNode",
                                            "Reverb",
                                            "Reward",
                                            "ScoreResult",
                                            "ScoreValue",
                                            "Shape",
                                            "Skin",
                                            "SkinPack",
                                            "Sound",
                                            "SoundExclusivity",
                                            "SoundMixSnapshot",
                                            "Soundtrack",
                                            "Spray",
                                            "SprayPack",
                                            "TacCooldown",
                                            "Tactical",
                                            "Talent",
                                            "TalentProfile",
                                            "TargetFind",
                                            "TargetSort",
                                            "Terrain",
                                            "TerrainObject",
                                            "TerrainTex",
                                            "Texture",
                                            "TextureSheet",
                                            "Tile",
                                            "Trophy",
                                            "Turret",
                                            "Unit",
                                            "Upgrade",
                                            "User",
                                            "Validator",
                                            "VoiceOver",
                                            "VoicePack",
                                            "WarChest",
                                            "WarChestSeason",
                                            "Water",
                                            "Weapon",
                                            "StimPack",
                                            "Accumulator",
                                            "PlayerResponse",
                                            "DataCollection",
                                            "DataCollectionPattern"};

typedef enum field_operation {
    FIELD_ADD,
    FIELD_SUBTRACT,
    FIELD_ADD_TIMES_BASE,
    FIELD_SUBTRACT_TIMES_BASE,
    FIELD_MULTIPLY,
    FIELD_DIVIDE,
    FIELD_SET,
} field_operation;

typedef struct catalog_state {
    script_value settings[PLAYER_COUNT]; /* stores of the text that a script gave to each path */
} catalog_state;

/* One field, as one player has it. */
typedef struct field_place {
    char catalog_name[64], id[256], field[256], path[600]; /* the last joins the three by commas */
    script_value player;
    const script_value *rest; /* the arguments that follow */
} field_place;

static const char *need_catalog_name(script_vm *vm, script_value number) {
    if (number < 0 || (size_t)number >= COUNT_OF(catalog_names)) {
        fail_native(vm, "there is no catalog %d", number);
        return NULL;
    }
    return catalog_names[number];
}

static const catalog *need_catalog(script_vm *vm, const char *name) {
    thaw_error error;
    const catalog *found = name ? catalog_load(sim_of(vm)->data, name, &error) : NULL;
    if (name && !found) {
        fail_as(vm, &error);
    }
    return found;
}

/* The detail is true where one argument, such as "Unit,Marine,LifeMax", stands for three. */
static bool need_field(script_vm *vm, const script_value *args, field_place *out) {
    script_spend(vm, STEPS_PER_LOOKUP);
    span parts[3] = {{"", 0}, {"", 0}, {"", 0}};
    if (native_detail(vm)) {
        span rest = script_string(vm, *args++);
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            span_split(&rest, ',', &parts[i]);
        }
    } else {
        const char *name = need_catalog_name(vm, *args++);
        if (!name) {
            return false;
        }
        parts[0] = span_of(name);
        parts[1] = script_string(vm, *args++);
        parts[2] = script_string(vm, *args++);
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i].size = MIN_OF(parts[i].size, sizeof out->id); /* or snprintf goes through it all */
    }
    snprintf(out->catalog_name, sizeof out->catalog_name, "%.*s", SPAN_ARGS(parts[0]));
    snprintf(out->id, sizeof out->id, "%.*s", SPAN_ARGS(parts[1]));
    snprintf(out->field, sizeof out->field, "%.*s", SPAN_ARGS(parts[2]));
    snprintf(out->path, sizeof out->path, "%s,%s,%s", out->catalog_name, out->id, out->field);
    out->player = *args++;
    out->rest = args;
    return out->player == ANY_PLAYER || need_player(vm, out->player);
}

static script_value *settings_of(const script_vm *vm, script_value player) {
    return &((catalog_state *)family_state(vm, FAMILY_CATALOGS))->settings[player];
}

/* A string, or else with `counts` the length of an array. */
static script_value read_authored(script_vm *vm, const field_place *where, bool counts) {
    const catalog *source = need_catalog(vm, where->catalog_name);
    const catalog_record *record = source ? catalog_find(source, where->id) : NULL;
    if (source && !record) {
        mission_warn(vm, "unknown-record", "the %s catalog has no \"%s\"", where->catalog_name,
                     where->id);
    }
    thaw_error error;
    script_spend(vm, STEPS_PER_RECORD_READ);
    catalog_reader in = {.error = &error};
    const catalog_node *root = catalog_read(&in, record);
    script_value result;
    if (counts) {
        const char *name = "";
        const catalog_node *parent = catalog_path_parent(root, where->field, &name);
        result = (script_value)catalog_array(parent, name).count;
    } else {
        const char *text = catalog_text(catalog_path(root, where->field));
        result = string_or_null(vm, text ? text : "");
    }
    return catalog_reader_close(&in) ? result : fail_as(vm, &error);
}

static script_value read_field(script_vm *vm, const field_place *where) {
    if (where->player == ANY_PLAYER) {
        return read_authored(vm, where, false);
    }
    const store_entry *set = store_find(vm, *settings_of(vm, where->player), span_of(where->path));
    const script_value text = set ? set->value : read_authored(vm, where, false);
    fixed number = 0;
    const bool is_number = span_to_fixed(script_string(vm, text), &number) || !*text_of(vm, text);
    const fixed now = upgraded_field(sim_of(vm), (uint32_t)where->player, where->path, number);
    char digits[FIXED_TEXT_SIZE];
    return is_number && now != number ? string_or_null(vm, fixed_text(now, digits)) : text;
}

static bool write_field(script_vm *vm, const field_place *where, script_value text) {
    const catalog *source = need_catalog(vm, where->catalog_name);
    if (!source || !catalog_find(source, where->id)) {
        return false;
    }
    const store_entry setting = {string_or_null(vm, where->path), text};
    for (script_value player = 0; player < PLAYER_COUNT; player++) {
        thaw_error error;
        if ((where->player == ANY_PLAYER || where->player == player) &&
            store_put(vm, settings_of(vm, player), setting) &&
            !upgrade_set_field(sim_of(vm), (uint32_t)player, where->path, text_of(vm, text),
                               &error)) {
            return fail_as(vm, &error);
        }
    }
    return true;
}

static fixed number_in(const script_vm *vm, script_value text) {
    fixed number = 0;
    span_to_fixed(script_string(vm, text), &number);
    return number;
}

static script_value get_text(script_vm *vm, const script_value *args) {
    field_place where;
    return need_field(vm, args, &where) ? read_field(vm, &where) : 0;
}

static script_value get_int(script_vm *vm, const script_value *args) {
    const script_value text = get_text(vm, args);
    int64_t whole;
    fixed number = 0;
    if (span_to_int(script_string(vm, text), &whole)) {
        return saturate(whole);
    }
    return span_to_fixed(script_string(vm, text), &number) || !*text_of(vm, text)
               ? number / FIXED_ONE
               : fail_native(vm, "the number that stands for \"%s\" is not known",
                             text_of(vm, text));
}

static script_value get_count(script_vm *vm, const script_value *args) {
    field_place where;
    return need_field(vm, args, &where) ? read_authored(vm, &where, true) : 0;
}

static script_value set(script_vm *vm, const script_value *args) {
    field_place where;
    return need_field(vm, args, &where) && write_field(vm, &where, where.rest[0]);
}

static script_value modify(script_vm *vm, const script_value *args) {
    field_place where;
    if (!need_field(vm, args, &where)) {
        return false;
    }
    const field_operation what = (field_operation)where.rest[1];
    if (what >= FIELD_SET) {
        return write_field(vm, &where, where.rest[0]);
    }
    const int64_t now = number_in(vm, read_field(vm, &where));
    fixed by = number_in(vm, where.rest[0]);
    if (what == FIELD_ADD_TIMES_BASE || what == FIELD_SUBTRACT_TIMES_BASE) {
        by = saturated_product(by, number_in(vm, read_authored(vm, &where, false)));
    }
    const int64_t result = what == FIELD_MULTIPLY ? now * by / FIXED_ONE
                           : what == FIELD_DIVIDE ? (by ? now * FIXED_ONE / by : now)
                           : what == FIELD_ADD || what == FIELD_ADD_TIMES_BASE ? now + by
                                                                               : now - by;
    char digits[FIXED_TEXT_SIZE];
    return write_field(vm, &where, string_or_null(vm, fixed_text(saturate(result), digits)));
}

typedef enum entry_question {
    ENTRY_COUNT,
    ENTRY_AT, /* from 1 */
    ENTRY_EXISTS,
    ENTRY_IS_DEFAULT,
    ENTRY_PARENT,
    ENTRY_CLASS,
} entry_question;

static script_value of_entry(script_vm *vm, const script_value *args) {
    const catalog *source = need_catalog(vm, need_catalog_name(vm, args[0]));
    const entry_question question = (entry_question)native_detail(vm);
    if (!source || question == ENTRY_COUNT) {
        return source ? (script_value)catalog_count(source) : 0;
    }
    if (question == ENTRY_AT) {
        const uint32_t index = (uint32_t)args[1] - 1;
        return index < catalog_count(source) ? string_or_null(vm, catalog_at(source, index)->id)
                                             : 0;
    }
    const catalog_record *record = catalog_find(source, text_of(vm, args[1]));
    if (!record || question == ENTRY_EXISTS) {
        return record != NULL;
    }
    return question == ENTRY_IS_DEFAULT
               ? record->is_template
               : string_or_null(vm, question == ENTRY_PARENT ? record->parent : record->class_name);
}

static const script_native natives[] = {
    {"string CatalogFieldValueGet(int, string, string, int)", get_text, false},
    {"int CatalogFieldValueGetAsInt(int, string, string, int)", get_int, false},
    {"int CatalogFieldValueCount(int, string, string, int)", get_count, false},
    {"bool CatalogFieldValueSet(int, string, string, int, string)", set, false},
    {"bool CatalogFieldValueModify(int, string, string, int, string, int)", modify, false},
    {"string CatalogReferenceGet(string, int)", get_text, true},
    {"int CatalogReferenceGetAsInt(string, int)", get_int, true},
    {"bool CatalogReferenceSet(string, int, string)", set, true},
    {"bool CatalogReferenceModify(string, int, string, int)", modify, true},
    {"int CatalogEntryCount(int)", of_entry, ENTRY_COUNT},
    {"string CatalogEntryGet(int, int)", of_entry, ENTRY_AT},
    {"bool CatalogEntryIsValid(int, string)", of_entry, ENTRY_EXISTS},
    {"bool CatalogEntryIsDefault(int, string)", of_entry, ENTRY_IS_DEFAULT},
    {"string CatalogEntryParent(int, string)", of_entry, ENTRY_PARENT},
    {"string CatalogEntryScope(int, string)", of_entry, ENTRY_CLASS},
};

const native_family catalog_natives = {NATIVES(natives), sizeof(catalog_state)};
