/* How long the limits take that can only be found by working up to them. */
#include <string.h>

#include "base/limits.h"
#include "flat_map.h"
#include "harness.h"
#include "thaw/world.h"

enum {
    SIDE = 64,
    ROUNDS = 3,
    TARGET_MS = 1000,
    TARGET_MIB = 1024,
};

typedef struct refusal {
    const char *map, *words;
} refusal;

static void open_until_refused(void *context) {
    const refusal *expected = context;
    thaw_findings *findings = thaw_findings_new();
    thaw_error error = {0};
    thaw_world_free(thaw_world_open(
        &(thaw_world_desc){sizeof(thaw_world_desc), .map = expected->map, .findings = findings},
        &error));
    bool is_named = strstr(error.message, expected->words) != NULL;
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        is_named |= strstr(thaw_findings_get(findings, i)->message, expected->words) != NULL;
    }
    require_that(is_named, arena_format(bench_memory(), "no refusal says \"%s\"", expected->words));
    thaw_findings_free(findings);
}

static const char *new_map(void) {
    return flat_map_write(SIDE, "Mods/Thaw.SC2Mod", "<Catalog/>");
}

static void time_refusal(const char *name, const char *map, const char *words) {
    bench_time(&(bench_figure){arena_format(bench_memory(), "limits: %s", name), open_until_refused,
                               .context = &(refusal){map, words}, .rounds = ROUNDS,
                               .target_ms = TARGET_MS, .target_mib = TARGET_MIB});
    flat_map_remove(map);
}

/* `s` has 65,536 letters. */
static void time_endless(const char *name, const char *statement, const char *words) {
    const char *map = new_map();
    writer script = {0};
    write_format(&script,
                 "bool Spin(bool a, bool b) { while (true) {} return true; }\n"
                 "string[9999] kept; string s = \"a\"; int i;\n"
                 "void InitMap() { for (i = 0; i < 16; i += 1) { s += s; }\n"
                 "    for (i = 0; true; i += 1) { %s } }\n",
                 statement);
    flat_map_save(map, "MapScript.galaxy", &script);
    time_refusal(name, map, words);
}

static void time_scripts(void) {
    static const char steps[] = "steps without waiting";
    time_endless("an endless loop", "i /= 3;", steps);
    time_endless("a string that grows", "s += \"a\";", steps);
    time_endless("endless searching", "StringFind(s, \"ab\", false);", steps);
    time_endless("endless messages", "UIDisplayMessage(PlayerGroupAll(), 1, StringToText(s));",
                 steps);
    time_endless("endless units", "UnitCreate(1, \"Marine\", 0, 1, Point(9, 9), 0);", steps);
    time_endless("a thousand endless triggers",
                 "TriggerAddEventMapInit(TriggerCreate(\"Spin\")); if (i == 1000) { return; }",
                 "steps in a tick");
    time_endless("a script's memory", "kept[i] = s + IntToString(i);", "bytes of memory");
}

static void measure(int scale) {
    if (scale > 1) {
        return;
    }
    time_scripts();

    const char *map = new_map();
    flat_map_place(map, SIDE, "Marine", LIMIT_MAP_OBJECTS + 1);
    time_refusal("placed objects", map, "placed objects");

    map = new_map();
    flat_map_place(map, SIDE, "Marine", 1);
    writer catalog = {0};
    write_text(&catalog, "<Catalog><CUnit id='Marine'>");
    for (int i = 0; i < LIMIT_XML_ELEMENTS; i++) {
        write_text(&catalog, "<LifeMax value='1'/>");
    }
    write_text(&catalog, "</CUnit></Catalog>");
    flat_map_save(map, "Base.SC2Data/GameData/UnitData.xml", &catalog);
    time_refusal("XML elements", map, "more elements than");
}

int main(void) {
    return bench_main(measure);
}
