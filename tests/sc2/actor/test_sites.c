#include "client/game_fixture.h"

#include <cglm/struct.h>

#include "sc2/actor/sites/bearings.h"

#define GAME_DATA "Base.SC2Data/GameData/"
#define ON_MARINE "<On Terms='UnitBirth.Marine' Send='Create'/>"

/* A test tells its figures apart by a mark in their tint. */
static const char *marked(const char *kind, const char *id, int mark, const char *inside) {
    return test_format("<%s id='%s'><Model value='MendBeam'/>%s"
                       "<On Terms='ActorCreation' Send='SetTintColor 1,2,%d'/></%s>",
                       kind, id, inside, mark, kind);
}

static const figure *find_marked(const test_game *game, int mark) {
    const figure_list *figures = &stage_show(game->actors)->figures;
    for (const figure *at = figures->items; at != figures->items + figures->count; at++) {
        if (at->tint[0] == 1 && at->tint[2] == mark) {
            return at;
        }
    }
    return NULL;
}

static mat4s world_of(const test_game *game, int mark) {
    const figure *found = find_marked(game, mark);
    assert_non_null(found);
    return found->world;
}

static mat4s await_marked(test_game *game, int mark) {
    for (int tick = 0; tick < 100 && !find_marked(game, mark); tick++) {
        game_wait(game, 1);
    }
    return world_of(game, mark);
}

static void expect_near(const char *what, vec3s found, vec3s wanted, float slack) {
    if (!(glms_vec3_distance(found, wanted) <= slack)) {
        fail_msg("%s: %.3f,%.3f,%.3f is not %.3f,%.3f,%.3f", what, found.x, found.y, found.z,
                 wanted.x, wanted.y, wanted.z);
    }
}

static const char *map_with(const char *objects, const char *actors) {
    const char *map = put_map(&(map_fixture){.objects = objects});
    put_text(map, GAME_DATA "ActorData.xml", test_format("<Catalog>%s</Catalog>", actors));
    return map;
}

/* It stands at 10,10,8 and faces +X, so that its left is +Y. */
#define MARINE "<ObjectUnit UnitType='Marine' Player='1' Position='10,10,0' Rotation='1.5708'/>"
#define RAISED "<HostSiteOps Ops='SOpAbove Op%zu'/>"

typedef struct operation_case {
    const char *kind, *fields;
    vec3s position, forward, up; /* from the Marine's feet; a zero direction is not checked */
} operation_case;

/* Each starts 0.8 over the Marine's feet. */
static const operation_case operation_cases[] = {
    {"Attach", "<AttachQuery Methods='Overhead'/>", {{0, 0, 1.15F}}},
    {"Attach", "<AttachQuery Methods='Hardpoint' Fallback='Center'/>", {{0, 0, 0.5F}}},
    {"Attach", "<AttachQuery Methods='Weapon 3' Fallback='Overhead'/>", {{0, 0, 1.15F}}},
    {"Attach", "<AttachQuery Methods='Guns AnyOne'/>", {{0.62F, -0.06F, 0.48F}}},
    {"Attach", "<AttachQuery Methods='Hardpoint'/>", {{0, 0, 0.8F}}},
    {"AttachVolume", "<HostIncoming Subject='_Unit'/>", {{0, 0, 0.8F}}, {{0, 0, -1}}},
    {"LocalOffset", "<LocalOffset value='1,-2,0.2'/>", {{2, 1, 1}}, {{1, 0, 0}}},
    {"Shadow", "", {{0, 0, 0}}},
    {"HigherOfTerrainAndWater", "", {{0, 0, 0}}},
    {"Height",
     "<HostHeight Subject='_Unit'/><HostHeightSiteOps Ops='SOpAttachCenter'/>",
     {{0, 0, 0.5F}}},
    {"Z", "<HostZ Subject='_Unit'/>", {{0, 0, 0}}},
    {"HostBearings", "<HostBearings Subject='::Main'/>", {{0, 0, 0}}, {{1, 0, 0}}},
    {"Basic", "<BasicType value='ScopeBearings'/>", {{0, 0, 0}}, {{1, 0, 0}}},
    {"RotationExplicit", "<Forward value='0,1,0'/>", {{0, 0, 0.8F}}, {{0, 1, 0}}, {{0, 0, 1}}},
    {"RotationExplicit",
     "<Forward value='0,1,0'/><IsLocal value='1'/>",
     {{0, 0, 0.8F}},
     {{-1, 0, 0}}},
    {"Forward", "<Forward value='0,-3,0'/>", {{0, 0, 0.8F}}, {{0, -1, 0}}},
    {"Forward", "<HostForward Subject='_Unit'/><Invert value='1'/>", {{0, 0, 0.8F}}, {{0, 0, 1}}},
    {"ForwardVector", "<Vector value='-1,0,0'/>", {{0, 0, 0.8F}}, {{-1, 0, 0}}},
    {"Up", "<Up value='0,1,0'/>", {{0, 0, 0.8F}}, {{1, 0, 0}}, {{0, 1, 0}}},
    {"Incoming",
     "<HostIncoming Subject='_Unit'/><PullBack value='0.3'/>",
     {{0, 0, 0.5F}},
     {{0, 0, 1}}},
    {"Rotator", "<LocalAxis value='0,0,1'/><Rate value='90'/>", {{0, 0, 0.8F}}, {{0, 1, 0}}},
};

static void each_operation_moves_its_actor_as_documented(void **state) {
    (void)state;
    const char *actors = "";
    for (size_t i = 0; i < COUNT_OF(operation_cases); i++) {
        const operation_case *each = &operation_cases[i];
        actors = test_format("%s<CActorSiteOp%s id='Op%zu'>%s</CActorSiteOp%s>%s", actors,
                             each->kind, i, each->fields, each->kind,
                             marked("CActorModel", test_format("Probe%zu", i), (int)i,
                                    test_format(ON_MARINE "<Host Subject='_Unit'/>" RAISED, i)));
    }
    const char *map = map_with(MARINE, actors);
    put_text(
        map, GAME_DATA "AttachMethodData.xml",
        "<Catalog><CAttachMethodFilter id='Guns'><Keys Keyword='Weapon'/></CAttachMethodFilter>"
        "<CAttachMethodRandom id='AnyOne'/></Catalog>");
    test_game *game = game_open(map, NULL);
    game_wait(game, TICKS_PER_SECOND);
    for (size_t i = 0; i < COUNT_OF(operation_cases); i++) {
        const operation_case *each = &operation_cases[i];
        const char *name = test_format("%s %s", each->kind, each->fields);
        const mat4s world = world_of(game, (int)i);
        expect_near(name, glms_vec3_sub(bearings_position(&world), (vec3s){{10, 10, 8}}),
                    each->position, 0.06F);
        if (glms_vec3_norm(each->forward) > 0) {
            expect_near(name, bearings_forward(&world), each->forward, 0.01F);
        }
        if (glms_vec3_norm(each->up) > 0) {
            expect_near(name, bearings_up(&world), each->up, 0.01F);
        }
    }
    game_close(game);
}

static void random_operations_stay_in_bounds_and_do_not_flicker(void **state) {
    (void)state;
    static const struct {
        const char *op;
        bool turns; /* by up to 30 degrees; or else it moves by up to 2 */
    } cases[] = {{"RotationRandom YawHalfAngle='30'", true},
                 {"RotationVariancer ForwardAngle='30'", true},
                 {"RandomPointInCircle Radius='2'"},
                 {"RandomPointInSphere Radius='2'"},
                 {"RandomPointInCrossbar HalfWidth='2'"}};
    enum {
        SAMPLES = 6
    };
    const char *actors = "";
    for (size_t i = 0; i < COUNT_OF(cases) * SAMPLES; i++) {
        actors = test_format("%s<CActorSiteOp%s id='Op%zu'/>%s", actors, cases[i / SAMPLES].op, i,
                             marked("CActorModel", test_format("Probe%zu", i), (int)i,
                                    test_format(ON_MARINE RAISED, i)));
    }
    test_game *game = game_open(map_with(MARINE, actors), NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float most = 0;
        for (int mark = (int)i * SAMPLES; mark < ((int)i + 1) * SAMPLES; mark++) {
            const mat4s world = world_of(game, mark);
            game_wait(game, 1);
            const mat4s later = world_of(game, mark);
            assert_memory_equal(&world, &later, sizeof world);
            most = fmaxf(most, cases[i].turns ? glm_deg(acosf(fminf(-world.m10, 1))) / 30
                                              : glms_vec3_distance(bearings_position(&world),
                                                                   (vec3s){{10, 10, 8.8F}}) /
                                                    2);
        }
        assert_true(most > 0.2F && most < 1.01F);
    }
    game_close(game);
}

static void a_guest_follows_unless_it_holds_or_its_host_is_cleared(void **state) {
    (void)state;
    static const char *const insides[] = {
        "<HostSiteOps Ops='SOpAbove'/>",
        "<HostSiteOps Ops='SOpAbove' HoldPosition='1'/>",
        "<HostSiteOps Ops='SOpAbove' HoldRotation='1'/>",
        "<HostSiteOps Ops='Stay SOpAbove'/>",
        "<HostSiteOps Ops='SOpAbove'/><On Terms='ActorCreation' Send='RefClear ::Host'/>",
        "<On Terms='ActorCreation' Send='HostSiteOpsSet ::Host {SOpAbove} 1 0'/>",
        "<HostSiteOps Ops='SOpAbove Loop Unheard NoSuchOp'/>",
    };
    const bool moves[] = {true, false, true, false, false, false, true};
    const bool turns[] = {true, true, false, false, false, true, true};
    const char *actors =
        "<CActorSiteOpAttach id='Stay' HoldPosition='1' HoldRotation='1'/><CActorSiteOpOrbiter "
        "id='Unheard'/>"
        "<CActorSiteOpHeight id='Loop'><HostHeightSiteOps Ops='Loop Loop'/></CActorSiteOpHeight>";
    for (size_t i = 0; i < COUNT_OF(insides); i++) {
        actors = test_format("%s%s", actors,
                             marked("CActorModel", test_format("Probe%zu", i), (int)i,
                                    test_format(ON_MARINE "<Host Subject='Seat'/>%s", insides[i])));
    }
    test_game *game =
        game_open(map_with(MARINE, test_format("<CActorSite id='Seat'>" ON_MARINE
                                               "<Host Subject='_Unit'/></CActorSite>%s",
                                               actors)),
                  NULL);
    game_send(game, "select all");
    game_send(game, "smartpoint 10 16");
    game_wait(game, 80);
    for (size_t i = 0; i < COUNT_OF(insides); i++) {
        const mat4s world = world_of(game, (int)i);
        expect_near(insides[i], bearings_position(&world), (vec3s){{10, moves[i] ? 16 : 10, 8.8F}},
                    0.2F);
        expect_near(insides[i], bearings_forward(&world), (vec3s){{!turns[i], turns[i], 0}}, 0.1F);
    }
    json_t *gaps = stage_gaps_json(game->actors);
    assert_non_null(json_object_get(gaps, "CActorSiteOpOrbiter"));
    json_decref(gaps);
    game_close(game);
}

static void a_tipable_model_leans_on_a_ramp_and_others_stay_upright(void **state) {
    (void)state;
    const char *row = "1111>>2222";
    const char *map = put_map(&(map_fixture){
        {row, row, row, row, row, row, row, row},
        .objects =
            "<ObjectUnit UnitType='Badger' Player='1' Position='9,5,0' Rotation='1.5708'/>"
            "<ObjectUnit UnitType='Marine' Player='1' Position='9,9,0' Rotation='1.5708'/>"});
    put_text(
        map, GAME_DATA "ActorData.xml",
        test_format("<Catalog><CActorSiteOpTipability id='Tip'/><CActorSiteOp2DRotation "
                    "id='Flat'/>%s%s</Catalog>",
                    marked("CActorModel", "Tipped", 1, ON_MARINE "<HostSiteOps Ops='Tip'/>"),
                    marked("CActorModel", "Level", 2, ON_MARINE "<HostSiteOps Ops='Tip Flat'/>")));
    test_game *game = game_open(map, NULL);
    game_wait(game, 16);
    assert_true(bearings_forward(&game_figure(game, 1)->world).z > 0.2F);
    assert_float_equal(game_figure(game, 2)->world.m12, 0, 1e-5);
    assert_true(-world_of(game, 1).m12 > 0.2F);
    assert_float_equal(world_of(game, 2).m12, 0, 1e-5);
    game_close(game);
}

/* The depot stands at 10,16, to the attacker's left. */
static test_game *attack(const char *attacker, const char *actors, const char *file,
                         const char *records) {
    const char *map = map_with(
        test_format("<ObjectUnit UnitType='%s' Player='1' Position='10,11,0' Rotation='1.5708'/>"
                    "<ObjectUnit UnitType='SupplyDepot' Player='2' Position='10,16,0'/>",
                    attacker),
        actors);
    if (file) {
        put_text(map, test_format(GAME_DATA "%s", file),
                 test_format("<Catalog>%s</Catalog>", records));
    }
    return game_open(map, NULL);
}

static float turret_degrees(const test_game *game) {
    return glm_deg(game_figure(game, 1)->pose.turns[0].radians);
}

static void a_turret_turns_at_its_rate_and_goes_back_at_rest(void **state) {
    (void)state;
    test_game *game = attack("Badger", "", "TurretData.xml", "<CTurret id='Badger' YawRate='80'/>");
    for (int tick = 0; tick < 40 && turret_degrees(game) == 0; tick++) {
        game_wait(game, 1);
    }
    const float begun = turret_degrees(game);
    game_wait(game, 4);
    assert_float_equal(turret_degrees(game) - begun, 20, 0.1);
    game_wait(game, 20);
    assert_float_equal(turret_degrees(game), 90, 1);
    game_send(game, "select all");
    game_send(game, "smartpoint 28 11");
    game_wait(game, 140);
    assert_float_equal(turret_degrees(game), 0, 0.01);
    game_close(game);
}

static void a_turret_keeps_to_its_arc(void **state) {
    (void)state;
    test_game *game =
        attack("Badger", "", "TurretData.xml", "<CTurret id='Badger' YawArc='20' YawRate='9000'/>");
    float most = 0;
    for (int tick = 0; tick < 30; tick++) {
        game_wait(game, 1);
        most = fmaxf(most, turret_degrees(game));
    }
    assert_float_equal(most, 10, 0.01);
    game_close(game);
}

static const char *one_shot(const char *id, int mark) {
    return marked(
        "CActorModel", id, mark,
        "<On Terms='ActorCreation' Send='TimerSet 0.2'/><On Terms='TimerExpired' Send='Destroy'/>");
}

static const char *action_with(const char *id, const char *inside) {
    return test_format("%s%s%s<CActorAction id='%s' LaunchModel='Flash' ImpactModel='Hit' "
                       "ImpactModelReaction='Blood'>%s</CActorAction>",
                       one_shot("Flash", 1), one_shot("Hit", 2), one_shot("Blood", 3), id, inside);
}

/* Returns how far it strayed from the line between the muzzle and the depot's centre. */
static float fly_shell(const char *driver) {
    const char *actors = test_format("%s<CActorMissile id='Shell'><On Terms='ActorCreation' "
                                     "Send='SetTintColor 1,2,4'/></CActorMissile>",
                                     action_with("BadgerAttack", ""));
    test_game *game = attack("Badger", actors, "MoverData.xml",
                             test_format("<CMoverMissile id='Shell'><MotionPhases index='0' "
                                         "Driver='%s' MaxSpeed='10'/></CMoverMissile>",
                                         driver));
    mat4s last = await_marked(game, 4);
    const mat4s muzzle = world_of(game, 1);
    expect_near("muzzle", bearings_position(&muzzle), (vec3s){{10, 12, 8.7F}}, 0.3F);
    float highest = 0;
    for (; find_marked(game, 4); game_wait(game, 1)) {
        assert_null(find_marked(game, 2));
        last = world_of(game, 4);
        assert_true(glms_vec3_normalize(bearings_forward(&last)).y > 0.7F);
        const float share = (last.m31 - muzzle.m31) / (16 - muzzle.m31);
        highest = fmaxf(highest, fabsf(last.m32 - glm_lerp(muzzle.m32, 8.5F, share)));
    }
    const mat4s hit = world_of(game, 2);
    expect_near("impact", bearings_position(&hit), (vec3s){{10, 16, 8.5F}}, 0.6F);
    game_close(game);
    return highest;
}

static void a_missile_flies_from_the_muzzle_and_its_impact_waits_for_it(void **state) {
    (void)state;
    assert_true(fly_shell("Guidance") < 0.1F);
    assert_true(fly_shell("Throw") > 0.6F);
}

static void an_action_plays_at_both_ends_by_material_and_then_ends(void **state) {
    (void)state;
    const char *actors =
        action_with("MarineAttack", "<ImpactMap index='Flesh' ModelReaction='Gore'/>");
    for (int is_flesh = 0; is_flesh <= 1; is_flesh++) {
        test_game *game = attack("Marine", actors, "ModelData.xml",
                                 test_format("<CModel id='SupplyDepot' SquibTypeDefault='%s'/>",
                                             is_flesh ? "Flesh" : "Metal"));
        const mat4s flash = await_marked(game, 1), hit = world_of(game, 2);
        expect_near("muzzle", bearings_position(&flash), (vec3s){{10, 11.6F, 8.5F}}, 0.35F);
        expect_near("impact", bearings_position(&hit), (vec3s){{10, 16, 8.5F}}, 0.6F);
        assert_int_equal(find_marked(game, 3) != NULL, is_flesh);
        assert_true(stage_show(game->actors)->voices.count > 0);
        game_wait(game, 6);
        assert_null(find_marked(game, 1));
        assert_null(find_marked(game, 2));
        game_close(game);
    }
}

static void a_beam_reaches_from_its_launch_to_its_impact(void **state) {
    (void)state;
    const char *actors = test_format(
        "%s%s%s", action_with("MarineAttack", "<Beam value='OfAction'/>"),
        marked("CActorBeamSimple", "OfAction", 4, ""),
        marked("CActorBeamStandard", "Hosted", 5,
               "<On Terms='Effect.MarineRifle.Start' Send='Create'/>"
               "<HostLaunch Subject='_Unit' Scope='Caster'/><HostLaunchSiteOps Ops='SOpAbove'/>"
               "<HostImpact Subject='_Unit' Scope='Target'/>"));
    test_game *game = attack("Marine", actors, NULL, NULL);
    const mat4s beam = await_marked(game, 4), flash = world_of(game, 1), hit = world_of(game, 2);
    const vec3s tip = {{0, find_marked(game, 4)->model.source->bounds.min.y, 0}};
    expect_near("start", bearings_position(&beam), bearings_position(&flash), 0.01F);
    expect_near("end", glms_mat4_mulv3(beam, tip, 1), bearings_position(&hit), 0.01F);
    const mat4s hosted = world_of(game, 5);
    expect_near("hosted start", bearings_position(&hosted), (vec3s){{10, 11, 8.8F}}, 0.01F);
    expect_near("hosted end", glms_mat4_mulv3(hosted, tip, 1), (vec3s){{10, 16, 8}}, 0.01F);
    game_close(game);
}

static void effect_locations_and_damage_find_the_caster_and_the_target(void **state) {
    (void)state;
    const char *actors =
        test_format("<CActorSiteOpEffect id='ToCaster' Location='CasterUnit'/><CActorSiteOpAction "
                    "id='ToImpact' Location='Impact'/>%s%s%s%s",
                    marked("CActorModel", "AtCaster", 4,
                           "<On Terms='Effect.MarineRifle.Start' Send='Create'/><HostSiteOps "
                           "Ops='ToCaster SOpAttachOverhead'/>"),
                    marked("CActorModel", "AtTarget", 5,
                           "<On Terms='Effect.MarineRifle.Start; At Caster' "
                           "Send='Create'/><HostSiteOps Ops='ToImpact'/>"),
                    one_shot("Hurt", 6),
                    action_with("MarineAttack",
                                "<DamageModel value='Hurt'/><DamageMap index='None' Model='Gore'/>"
                                "<On Terms='ActorCreation' Send='ActionDamage'/>"));
    test_game *game = attack("Marine", actors, NULL, NULL);
    const mat4s caster = await_marked(game, 4), target = world_of(game, 5),
                hurt = world_of(game, 6);
    expect_near("caster", bearings_position(&caster), (vec3s){{10, 11, 9.15F}}, 0.15F);
    expect_near("target", bearings_position(&target), (vec3s){{10, 16, 8}}, 0.01F);
    expect_near("damage", bearings_position(&hurt), (vec3s){{10, 16, 8}}, 0.01F);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_operation_moves_its_actor_as_documented),
        cmocka_unit_test(random_operations_stay_in_bounds_and_do_not_flicker),
        cmocka_unit_test(a_guest_follows_unless_it_holds_or_its_host_is_cleared),
        cmocka_unit_test(a_tipable_model_leans_on_a_ramp_and_others_stay_upright),
        cmocka_unit_test(a_turret_turns_at_its_rate_and_goes_back_at_rest),
        cmocka_unit_test(a_turret_keeps_to_its_arc),
        cmocka_unit_test(a_missile_flies_from_the_muzzle_and_its_impact_waits_for_it),
        cmocka_unit_test(an_action_plays_at_both_ends_by_material_and_then_ends),
        cmocka_unit_test(a_beam_reaches_from_its_launch_to_its_impact),
        cmocka_unit_test(effect_locations_and_damage_find_the_caster_and_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
