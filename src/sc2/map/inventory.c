#include "sc2/map/inventory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/findings.h"
#include "base/table.h"
#include "sc2/catalog/classes.h"
#include "sc2/catalog/game_strings.h"
#include "vfs/backend.h"

static const char known_names[] =
    "ComponentList.SC2Components DocumentHeader DocumentInfo MapInfo Objects Regions Triggers "
    "Attributes CustomAI GameData GameText MapScript.galaxy Minimap.tga LightingMap.tga "
    "BankList.xml Preload.xml PreloadAssetDB.txt t3Terrain.xml t3CellFlags t3FluffDoodad "
    "t3HardTile t3HeightMap t3SyncCliffLevel t3SyncHeightMap t3SyncPathingInfo t3SyncTextureInfo "
    "t3TextureMasks t3VertCol t3Water PaintedPathingLayer CellAttribute_Cda CellAttribute_Pcl "
    "CellAttribute_Pde CellAttribute_Pnb CellAttribute_Pnp CellAttribute_Vur GameData.xml "
    "GameData/Assets.txt GameData/stableid.json UI/Layout/DescIndex.SC2Layout "
    "UI/FontStyles.SC2Style Cutscenes/Index";
static const char *const localized_files[] = {"GameStrings", "GameHotkeys", "ObjectStrings",
                                              "TriggerStrings", "ConversationStrings"};

typedef struct search {
    const archive *source;
    arena *memory;
    text_table found, tried;
    uint32_t stored; /* the search ends when this many are found */
} search;

static bool is_done(const search *work) {
    return work->found.entries.count >= work->stored || work->memory->failed;
}

static void try_name(search *work, const char *folder, span stem, const char *extension) {
    member_name name, clean;
    if (snprintf(name, sizeof name, "%s%.*s%s", folder, SPAN_ARGS(stem), extension) <
            (int)sizeof name &&
        member_name_clean(name, clean) && !member_is_own(clean) &&
        archive_has(work->source, clean)) {
        table_add(&work->found, work->memory, span_of(clean));
    }
}

/* A file is named from one of several roots, a script without its extension, and the editor's
 * stamp or a texture's low detail lies beside it. */
static void try_mention(search *work, span mention) {
    static const char *const roots[] = {"", "Base.SC2Data/", "Base.SC2Assets/"};
    static const char *const siblings[] = {".galaxy", ".version", ".lvl0"};
    const uint32_t earlier = work->tried.entries.count;
    if (!mention.size || mention.size >= sizeof(member_name) ||
        table_add(&work->tried, work->memory, mention) != earlier) {
        return;
    }
    const char *dot = memrchr(mention.data, '.', mention.size);
    const span stem = {mention.data, dot ? (size_t)(dot - mention.data) : mention.size};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        try_name(work, roots[i], mention, "");
        for (size_t j = 0; j < COUNT_OF(siblings); j++) {
            try_name(work, roots[i], stem, siblings[j]);
        }
    }
}

static void try_known_names(search *work) {
    span word;
    for (span rest = span_of(known_names); span_next_word(&rest, &word);) {
        try_mention(work, word);
    }
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        try_name(work, "Base.SC2Data/GameData/", span_of(catalog_kind_name(kind)), "Data.xml");
    }
    for (size_t locale = 0; locale < LOCALE_COUNT; locale++) {
        char folder[64];
        snprintf(folder, sizeof folder, "%s.SC2Data/LocalizedData/", game_locales[locale]);
        for (size_t i = 0; i < COUNT_OF(localized_files); i++) {
            try_name(work, folder, span_of(localized_files[i]), ".txt");
        }
    }
}

/* Whatever stands between delimiters may be a name: that finds components, includes, imports and
 * pictures in every kind of text, and the archive's hashes tell which guesses are right. */
static void try_mentions_in(search *work, const char *member, arena *scratch) {
    loaded_file file;
    if (!archive_read(work->source, member, scratch, &file, NULL)) {
        return;
    }
    const char *text = (const char *)file.contents.data;
    if (strlen(text) < file.contents.size && !text_equal_nocase(member, "MapInfo")) {
        return;
    }
    for (size_t at = 0; at < file.contents.size && !is_done(work);) {
        const span piece = {text + at, strcspn(text + at, "\"'<>=,;\r\n")};
        try_mention(work, span_trim(piece));
        at += piece.size + 1;
    }
}

static bool find_unlisted(const archive *source, uint32_t stored, arena *memory, text_list *names) {
    search work = {source, memory, {.loose = true}, {.loose = true}, stored};
    for (uint32_t i = 0; i < names->count; i++) {
        table_add(&work.found, memory, span_of(names->items[i]));
    }
    try_known_names(&work);
    arena scratch = {0};
    for (uint32_t i = 0; i < work.found.entries.count && !is_done(&work); i++) {
        try_mentions_in(&work, table_text(&work.found, i), &scratch);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    for (uint32_t i = names->count; i < work.found.entries.count; i++) {
        (void)ARRAY_PUSH(memory, names, table_text(&work.found, i));
    }
    if (names->count) {
        qsort(names->items, names->count, sizeof *names->items, member_compare);
    }
    return !memory->failed;
}

bool inventory_take(const archive *source, arena *memory, inventory *out, thaw_findings *findings,
                    thaw_error *error) {
    const place where = IN_FILE(archive_name(source));
    archive_census census;
    *out = (inventory){0};
    if (!archive_list(source, "", memory, &out->names, error) ||
        !archive_take_census(source, memory, &census, error)) {
        return false;
    }
    out->unsafe = census.misshapen.count;
    for (uint32_t i = 0; i < out->unsafe; i++) {
        report(findings, THAW_SEVERITY_WARNING, "skipped-member", where,
               "%s is skipped: the name is not a plain path inside the archive",
               census.misshapen.items[i]);
    }
    const uint32_t stored = census.stored - MIN_OF(census.stored, out->unsafe);
    if (stored > out->names.count && !find_unlisted(source, stored, memory, &out->names)) {
        return fail_memory(error);
    }
    out->unnamed = stored - MIN_OF(stored, out->names.count);
    if (out->unnamed) {
        report(findings, THAW_SEVERITY_WARNING, "unnamed-members", where,
               "%u of %u members are left out: no list file or other member gives their names",
               out->unnamed, census.stored);
    }
    return true;
}
