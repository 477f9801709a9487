/* Actor records, compiled and then run on a stage that watches a fight. */
#include "games.h"
#include "m3/sample.h"
#include "sc2/protocol/wire.h"

static void drop_line(UNUSED void *context, UNUSED const char *line) {
}

static thaw_data *open_with(bytes records) {
    static bool has_model;
    const thaw_data_desc files = bare_game();
    if (!has_model) {
        m3_model *model = sample_m3();
        put_bytes(files.map, "M.m3", written_m3(model));
        m3_free(model);
        has_model = true;
    }
    replace_file(files.map, GAME_DATA "UnitData.xml", records);
    return thaw_data_open(&files, NULL);
}

static void watch_fight(stage *actors) {
    wire_decoder *decoder = wire_decoder_new();
    timeline history = {0};
    bytes views = skirmish_views();
    for (bundle_part view; bundle_next(&views, &view);) {
        snapshot latest;
        game_events events;
        assert_int_equal(wire_decode(decoder, view.contents, &latest, &events, NULL), WIRE_DECODED);
        show_snapshot(actors, &history, &latest);
        const unit_id last = latest.units[latest.unit_count - 1].id;
        stage_cue(actors, last, CUE_SELECTED, false);
        stage_set_portrait(actors, last);
    }
    stage_preview(actors, "Marine", PREVIEW_PLACEMENT, (vec2s){{4, 4}}, NULL);
    timeline_free(&history);
    wire_decoder_free(decoder);
}

static void run(bytes input) {
    thaw_data *data = open_with(input);
    assert_non_null(data);
    const stage_desc desc = {skirmish().map, data, thaw_findings_new(), LOCAL_PLAYER, drop_line};
    stage *actors = stage_new(&desc, NULL);
    if (actors) {
        watch_fight(actors);
    }
    stage_free(actors);
    thaw_findings_free(desc.findings);
    thaw_data_free(data);
}

/* Each is the inside of the Marine's actor, and then other records. */
static const char *const casts[][2] = {
    {"<On Terms='ActorCreation' Send='TimerSet 0.2 T'/>"
     "<On Terms='TimerExpired; TimerName T' Send='Signal S'/>"
     "<On Terms='Signal.*.S' Send='StatusIncrement N'/>"
     "<On Terms='StatusOn.*.N; IsStatus N 1' Send='SetTintColor 255,190,150 0.2'/>"
     "<On Terms='ActorCreation; PassChance 0.9' Send='SetScale 1.5,1,1 0.3'/>"
     "<On Terms='ActorCreation' Send='SetOpacity 0.5 0.1'/><Macros value='Mac'/>",
     "<CActorEventMacro id='Mac'><On Terms='ActorCreation' Send='AnimPlay A Walk 0 0.1 0.1 1 "
     "AsDuration'/><On Terms='AnimDone; AnimName A' Send='AnimBracketStart B Walk Stand Walk'/>"
     "<On Terms='WeaponStart' Send='AnimBracketStop B'/></CActorEventMacro>"},
    {"<On Terms='ActorCreation' Send='Create Hat'/>"
     "<On Terms='Effect.MarineRifle.Start; At Caster' Target='Hat' Send='Destroy'/>",
     "<CActorModel id='Hat' Model='M'><Host Subject='_Unit'/><HostSiteOps Ops='Up Turn At'/>"
     "<On Terms='ActorDestruction' Send='Create Lamp'/></CActorModel><CActorLight id='Lamp'/>"
     "<CActorSiteOpLocalOffset id='Up' LocalOffset='0,0,1'/>"
     "<CActorSiteOpRotationExplicit id='Turn' Forward='1,0,0' Up='0,0,1' IsLocal='1'/>"
     "<CActorSiteOpAttach id='At'><AttachQuery Methods='Origin'/></CActorSiteOpAttach>"},
    {"<DeathArray index='Normal' ModelLink='M' SoundLink='S'/><PortraitModel value='M'/>"
     "<SoundArray index='What' value='S'/><On Terms='ActorCreation' Send='Create Mon'/>",
     "<CSound id='S'><AssetArray File='a.wav'/></CSound>"
     "<CActorAction id='Shot' effectAttack='MarineRifle'><LaunchAssets Model='M' Sound='S'/>"
     "<On Terms='Effect.MarineRifle.Start; At Caster' Send='Create'/>"
     "<ImpactMap index='None' Model='M'/><Beam value='Ray'/></CActorAction>"
     "<CActorBeamSimple id='Ray' Model='M'/><CActorStateMonitor id='Mon' StateThinkInterval='0.1'>"
     "<StateArray Name='On' Terms='IsStatus N 0'/></CActorStateMonitor>"},
};

static void seed(const char *folder) {
    for (size_t i = 0; i < COUNT_OF(casts); i++) {
        put_seed(folder, test_bytes(test_format(
                             "<Catalog><CUnit id='Marine'/><CModel id='M' Model='M.m3'/>"
                             "<CActorUnit id='Marine' unitName='Marine' Model='M'>"
                             "<On Terms='UnitBirth.Marine' Send='Create'/>%s</CActorUnit>%s"
                             "</Catalog>",
                             casts[i][0], casts[i][1])));
    }
}

const fuzz_target actors_target = {run, seed, .has_text = true};
