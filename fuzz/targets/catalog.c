/* A map's catalog file, through to merged records, their check, and a game with its units. */
#include "sc2/catalog/catalog.h"
#include "games.h"
#include "thaw/check.h"

enum {
    RECORDS_READ = 3,
    SEED_LINES = 40,
};

static void read_records(const thaw_data *data, const char *name, thaw_findings *findings) {
    const catalog *records = catalog_load(data, name, NULL);
    const uint32_t count = records ? catalog_count(records) : 0;
    for (uint32_t i = count - MIN_OF(count, (uint32_t)RECORDS_READ); i < count; i++) {
        const char *id = catalog_at(records, i)->id;
        thaw_text_free(thaw_data_dump_json(data, name, id, findings, NULL));
        thaw_text_free(thaw_data_explain_json(data, name, id, "On[0].Send", NULL));
        thaw_text_free(thaw_data_resolve_json(data, id, findings, NULL));
    }
}

static void play(const thaw_data *data, thaw_findings *findings) {
    const catalog *units = catalog_load(data, "Unit", NULL);
    const server_desc game = {skirmish().map, data, findings, .no_script = true};
    game_server *server = units && catalog_count(units) ? server_new(&game, NULL) : NULL;
    if (server) {
        const char *id = catalog_at(units, catalog_count(units) - 1)->id;
        writer lines = {0};
        write_format(&lines, "spawn %s 1 9 9\nspawn %s 2 11 9\n", id, id);
        write_text(&lines, "select all\nsmartpoint 12 9\nwait 4\norder attack 12 9\nwait 8\n");
        run_commands(server, writer_bytes(&lines));
        server_snapshot(server, LOCAL_PLAYER);
        writer_free(&lines);
    }
    server_free(server);
}

static void run(bytes input) {
    static const char *const names[] = {"Unit", "Actor", "Model", "Abil", "Effect", "Footprint"};
    const thaw_data_desc files = bare_game();
    replace_file(files.map, GAME_DATA "UnitData.xml", input);
    thaw_findings *findings = thaw_findings_new();
    thaw_data *data = thaw_data_open(&files, NULL);
    assert_non_null(data);
    if (thaw_data_check(data, findings, NULL)) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            read_records(data, names[i], findings);
        }
        play(data, findings);
    }
    thaw_data_free(data);
    thaw_findings_free(findings);
}

static const char soldier[] =
    "<Catalog><const id='Ten' value='10'/>"
    "<CUnit default='1' id='Base'><?token id='gun' type='CWeaponLink' value='Gun'?>"
    "<LifeMax value='$Ten$'/><LifeStart value='10'/><WeaponArray Link='##gun##'/>"
    "<FlagArray index='Uncommandable' value='0'/><PlaneArray index='Ground' value='1'/></CUnit>"
    "<CUnit id='SCV' parent='Base' Speed='2.25' Radius='0.4' Sight='8' Acceleration='100'>"
    "<AbilArray Link='move'/><AbilArray Link='attack'/><AbilArray index='2' removed='1'/>"
    "<BehaviorArray Link='Burn'/><CardLayouts><LayoutButtons Face='##id##' Type='AbilCmd' "
    "AbilCmd='attack,0' Row='0' Column='1'/></CardLayouts></CUnit>"
    "<CAbilMove id='move'/><CAbilAttack id='attack'/>"
    "<CWeaponLegacy id='Gun' Range='5' Period='0.2' DamagePoint='0' Effect='All'/>"
    "<CEffectSet id='All'><EffectArray value='Hit'/><EffectArray value='Area'/></CEffectSet>"
    "<CEffectEnumArea id='Area'><AreaArray Radius='2' Effect='Hit'/></CEffectEnumArea>"
    "<CEffectDamage id='Hit' Amount='2'><AttributeBonus index='Light' value='1'/></CEffectDamage>"
    "<CBehaviorBuff id='Burn' Period='0.25' PeriodicEffect='Hit' Duration='1'>"
    "<Modification MoveSpeedMultiplier='1.5'/></CBehaviorBuff>"
    "<CActorUnit id='SCV' unitName='SCV'/><CModel id='SCV' Model='a.m3' VariationCount='2'/>"
    "</Catalog>";

/* The built-in catalogs, cut between records into small ones. */
static void put_pieces(const char *folder, const char *name) {
    line_reader lines;
    writer piece = {0};
    uint32_t began = 0;
    assert_true(
        lines_open(&lines, name, builtin_source(test_format(GAME_DATA "%sData.xml", name)), NULL));
    for (span line; lines_next(&lines, &line);) {
        const bool ends_record = line.size > 7 && span_equal((span){line.data, 7}, "    </C");
        write_format(&piece, "%.*s", SPAN_ARGS(span_trim(line)));
        if (ends_record && lines.number - began >= SEED_LINES) {
            write_text(&piece, "</Catalog>");
            put_written_seed(folder, &piece);
            write_text(&piece, "<Catalog>");
            began = lines.number;
        }
    }
    put_written_seed(folder, &piece);
}

static void seed(const char *folder) {
    static const char *const names[] = {"Unit", "Actor", "Abil", "Effect", "Footprint", "Weapon"};
    put_seed(folder, test_bytes(soldier));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_pieces(folder, names[i]);
    }
}

const fuzz_target catalog_target = {run, seed, .has_text = true};
