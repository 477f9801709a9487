#include "client/game_fixture.h"

#include <cglm/struct.h>

#include "base/limits.h"
#include "m3/sample.h"
#include "sc2/actor/body.h"

#define GAME_DATA "Base.SC2Data/GameData/"

/* The unit Qux, as the catalogs' text has it. Its sequences all last a second. */
typedef struct staging {
    const char *actor, *model;   /* inside Qux's records */
    const char *actors, *models; /* further records */
} staging;

static test_game *game;
static const char *traced;

static bytes model_with(const char *title, const char *const *names) {
    m3_model *model = sample_m3();
    m3_root *root = &model->root;
    root->name = m3_text_of(title);
    const m3_sequence walk = root->sequences.items[1];
    const m3_clip_group group = root->clip_groups.items[1];
    root->sequences.items = ARENA_NEW(test_memory(), m3_sequence, 16);
    root->clip_groups.items = ARENA_NEW(test_memory(), m3_clip_group, 16);
    uint32_t count = 0;
    for (; names[count]; count++) {
        root->sequences.items[count] = walk;
        root->sequences.items[count].name = m3_text_of(names[count]);
        root->clip_groups.items[count] = group;
    }
    root->sequences.count = root->clip_groups.count = count;
    SET_LIST(root->attachments, m3_attachment, {.name = m3_text_of("Ref_Weapon Left"), .bone = 0},
             {.name = m3_text_of("Ref_Weapon 01"), .bone = 1});
    SET_LIST(root->turret_parts, m3_turret_part, {.bone = 1}, {.bone = 0, .yaw_weight = 1});
    SET_LIST(root->turrets, m3_turret, {.name = m3_text_of("TurretZ")});
    SET_LIST(root->turrets.items->parts, uint32_t, 0, 1);
    return written_m3(model);
}

static const char *or_nothing(const char *text) {
    return text ? text : "";
}

static void keep_line(void *context, const char *line) {
    (void)context;
    traced = test_format("%s%s\n", traced, line);
}

static void start(staging parts) {
    const char *map = put_map(&(map_fixture){0});
    put_bytes(map, "Qux.m3",
              model_with("Qux", (const char *const[]){"Stand", "Walk", "Spell", "Stand B", "Birth",
                                                      "Stand Work", "Death", NULL}));
    put_bytes(map, "Other.m3", model_with("Other", (const char *const[]){"Spell", "Stand", NULL}));
    put_bytes(map, "Dance.m3a", model_with("Dance", (const char *const[]){"Dance", NULL}));
    put_text(map, GAME_DATA "UnitData.xml",
             "<Catalog><CUnit id='Qux' LifeMax='9' LifeStart='9'/></Catalog>");
    put_text(map, GAME_DATA "ActorData.xml",
             test_format("<Catalog><CActorUnit id='Qux' unitName='Qux'>%s</CActorUnit>%s</Catalog>",
                         or_nothing(parts.actor), or_nothing(parts.actors)));
    put_text(map, GAME_DATA "ModelData.xml",
             test_format("<Catalog><CModel id='Qux' Model='Qux.m3'>%s</CModel>"
                         "<CModel id='Other' Model='Other.m3'/>"
                         "<CModel id='Absent' Model='Absent.m3'/>%s</Catalog>",
                         or_nothing(parts.model), or_nothing(parts.models)));
    put_text(map, GAME_DATA "TextureData.xml",
             "<Catalog><CTexture id='Red' File='SkinRed.dds' Slot='hide'/>"
             "<CTexture id='Bumps' File='Bumps.dds' Slot='hide.normal'/></Catalog>");
    game = game_open(map, NULL);
    traced = "";
    game->actors->desc.trace = keep_line;
    game_send(game, "spawn Qux 1 16 16");
}

static int close_game(void **state) {
    (void)state;
    game_close(game);
    return 0;
}

static actor *qux(void) {
    return scope_of_unit(game->actors, 1)->main;
}

static actor *named(const char *id) {
    return actor_find(game->actors, qux(), word_of(game->actors, span_of(id)));
}

static void pass(float ms) {
    assert_true(stage_update(game->actors, &game->history, 1, ms, NULL));
}

static void order(const char *send) {
    actor_instruct(game->actors, qux(), send, &(message){0});
    pass(0);
}

static const figure *shown(void) {
    return game_figure(game, 1);
}

static const figure *last_figure(void) {
    const figure_list *figures = &stage_show(game->actors)->figures;
    return &figures->items[figures->count - 1];
}

static const char *playing(void) {
    return shown()->model.source->sequences[shown()->pose.sequence].name;
}

static void an_animation_blends_in_over_the_baseline_and_is_done(void **state) {
    (void)state;
    start((staging){"<On Terms='AnimDone.*.Complete; AnimName Cast' Send='SetScale 3'/>"});
    pass(10);
    order("AnimPlay Cast Spell 0 0.4 0.2");
    assert_contains(traced, "plays Spell as sequence \"Spell\"");
    pass(100);
    assert_string_equal(playing(), "Spell");
    assert_float_equal(shown()->pose.previous_weight, 0.75, 0.001);
    assert_float_equal(shown()->world.m22, 1, 0.001);
    pass(900);
    pass(100);
    assert_string_equal(playing(), "Stand");
    assert_float_equal(shown()->pose.previous_weight, 0.5, 0.001);
    assert_float_equal(shown()->world.m22, 3, 0.001);
}

static void an_animation_loops_holds_pauses_and_takes_a_given_time(void **state) {
    (void)state;
    start((staging){0});
    order("AnimPlay Cast Spell PlayForever");
    pass(1250);
    assert_float_equal(shown()->pose.time, 250, 0.1);
    order("AnimSetPaused Cast");
    pass(100);
    order("AnimSetPaused Cast 0");
    order("AnimSetTimeScale Cast 2");
    pass(100);
    order("AnimSetPausedAll");
    pass(100);
    assert_float_equal(shown()->pose.time, 450, 0.1);
    order("AnimSetPausedAll 0");
    order("AnimPlay Cast Spell PlayForever,NonLooping -1 -1 4 AsDuration");
    pass(1000);
    assert_float_equal(shown()->pose.time, 250, 0.1);
    pass(5000);
    assert_float_equal(shown()->pose.time, 1000, 0.1);
    order("AnimBlendTimeApply 0");
    order("AnimClear Cast");
    assert_string_equal(playing(), "Stand");
    assert_float_equal(shown()->pose.previous_weight, 0, 0);

    order("AnimBaselineStop");
    const float stopped_at = shown()->pose.time;
    pass(10);
    assert_float_equal(shown()->pose.time, stopped_at, 0);
    order("AnimBaselineStart");
    pass(10);
    assert_float_not_equal(shown()->pose.time, stopped_at, 1);
}

static void a_bracket_opens_loops_and_closes(void **state) {
    (void)state;
    start((staging){
        "<On Terms='AnimBracketState.*.AfterClosing; AnimName Job' Send='SetScale 3'/>"
        "<On Terms='AnimBracketState.*.AfterOpening; AnimPlaying Job' Send='SetScale 2'/>"});
    order("AnimBracketStart Job Birth Stand,Work Death");
    assert_string_equal(playing(), "Birth");
    pass(1000);
    pass(3000);
    assert_string_equal(playing(), "Stand Work");
    assert_float_equal(shown()->world.m22, 2, 0.001);
    order("AnimBracketStop Job");
    assert_string_equal(playing(), "Death");
    pass(1000);
    assert_string_equal(playing(), "Stand");
    assert_float_equal(shown()->world.m22, 3, 0.001);

    order("AnimBracketStart Job Stand,Work,Start Stand,Work Death"); /* it has no such start */
    assert_string_equal(playing(), "Stand Work");
    order("AnimBracketStop Job Instant");
    assert_string_equal(playing(), "Stand");
}

static void groups_and_aliases_choose_other_sequences(void **state) {
    (void)state;
    start((staging){.model = "<AnimAliases Anim='Stand,Work' Alias='Toil'/>"});
    order("AnimGroupApply B Birth Death");
    assert_string_equal(playing(), "Birth");
    pass(1000);
    assert_string_equal(playing(), "Stand B");
    order("AnimGroupRemove B Instant");
    assert_string_equal(playing(), "Stand");
    order("AnimPlay Exact Spell,C FullMatch");
    assert_string_equal(playing(), "Stand");
    order("AnimPlay Job Toil");
    assert_string_equal(playing(), "Stand Work");
}

static void a_one_shot_goes_away_without_its_file_or_its_sequence(void **state) {
    (void)state;
    start((staging){.actors = "<CActorModel id='Puff' Model='Absent'>"
                              "<On Terms='ActorCreation' Send='AnimPlay Once Fizz'/>"
                              "<On Terms='AnimDone.*.Missing' Send='Destroy'/></CActorModel>"});
    order("Create Puff");
    pass(100);
    assert_non_null(named("Puff"));
    assert_int_equal(stage_show(game->actors)->figures.count, 1);
    assert_string_equal(stage_missing_models(game->actors)->items[0], "Absent");
    pass(1000);
    assert_null(named("Puff"));
    order("Create Puff Other");
    assert_contains(traced, "cannot play Fizz: model Other lacks it");
    assert_null(named("Puff"));
}

static void model_events_send_messages_and_create_actors(void **state) {
    (void)state;
    start((staging){
        "<EventDataFootprint index='0' Actor='Print'/>"
        "<EventDataSound Name='Thud' Actor='Noise' Sound='Boom'/>"
        "<On Terms='ModelEvent; ModelEventName Flash' Send='SetScale 2'/>",
        "<Events Anim='Spell,00' Name='Flash' Type='Actor' Time='0.2'/>"
        "<Events Anim='Spell,00' Name='Step' Type='Footprint' Time='0.4' Payload='Other'/>"
        "<Events Anim='Spell,00' Name='Thud' Type='Sound' Time='0.6' Payload='Thud'/>",
        "<CActorModel id='Print'/><CActorModel id='Noise'/>"});
    order("AnimPlay Cast Spell");
    pass(150);
    assert_float_equal(shown()->world.m22, 1, 0.001);
    pass(150);
    assert_float_equal(shown()->world.m22, 2, 0.001);
    assert_null(named("Print"));
    pass(400);
    assert_contains(body_scene(named("Print"))->name, "Other");
    assert_string_equal(word_text(game->actors, named("Noise")->content), "Boom");
}

static void looks_blend_and_are_cleared_by_label(void **state) {
    (void)state;
    start((staging){"<Scale value='2'/><RandomScaleRange value='1.5,1.5'/>",
                    "<Occlusion value='Hide'/>"});
    assert_int_equal(shown()->occlusion, OCCLUSION_HIDE);
    order("SetTintColor {100,0,50 2}");
    order("SetTintColor 0,0,0 1 OneShot Soot");
    order("SetOpacity 0.6 1");
    order("SetScale 1,1,2 1");
    pass(500);
    assert_memory_equal(shown()->tint, ((uint8_t[]){100, 0, 50}), 3);
    assert_int_equal(shown()->transparency, 51);
    assert_float_equal(shown()->world.m22, 4.5, 0.001);
    order("ClearTintColor 0 Soot");
    assert_memory_equal(shown()->tint, ((uint8_t[]){200, 0, 100}), 3);
    order("SetVisibility");
    assert_null(shown());
    order("SetVisibility 1");
    assert_non_null(shown());
}

static void a_guest_inherits_only_what_it_asks_for(void **state) {
    (void)state;
    start((staging){
        "<Scale value='2'/>", "<Radius value='1'/>",
        "<CActorModel id='Hat' Model='Small' AutoScaleFactor='0.5'><Host Subject='_Unit'/>"
        "<Inherits index='Scale' value='1'/><Inherits index='TintColor' value='1'/>"
        "<Inherits index='Visibility' value='1'/></CActorModel>",
        "<CModel id='Small' Model='Other.m3' Radius='0.1'/>"});
    order("Create Hat");
    order("SetScale 3");
    order("SetTintColor 9,8,7");
    order("SetOpacity 0.5");
    assert_contains(last_figure()->model.source->name, "Other");
    assert_float_equal(last_figure()->world.m22, 3 * 0.5 / 0.1, 0.001);
    assert_int_equal(last_figure()->tint[0], 9);
    assert_int_equal(last_figure()->transparency, 0);
    order("SetVisibility 0");
    assert_int_equal(stage_show(game->actors)->figures.count, 0);
}

static void a_swapped_model_plays_on_and_a_missing_one_is_not_worn(void **state) {
    (void)state;
    start((staging){"<On Terms='ModelSwap; ModelName Other; ModelVariation 0; !ModelIsLowQuality'"
                    "    Send='SetScale 2'/>"});
    order("AnimPlay Cast Spell");
    order("ModelSwap Absent");
    assert_contains(shown()->model.source->name, "Qux");
    assert_float_equal(shown()->world.m22, 1, 0.001);
    order("ModelSwap Other");
    assert_contains(shown()->model.source->name, "Other");
    assert_string_equal(playing(), "Spell");
    assert_float_equal(shown()->world.m22, 2, 0.001);
    order("SetWalkAnimMoveSpeed 7");
    assert_float_equal(body_settings(qux())->walk_speed, 7, 0);
}

static const char *skin(void) {
    return shown()->model.source->materials->layers[SCENE_LAYER_DIFFUSE]->texture;
}

static void textures_are_swapped_by_slot_over_shared_geometry(void **state) {
    (void)state;
    start((staging){
        .model = "<TextureDeclares Prefix='Skin'><Adaptions Slot='hide'/></TextureDeclares>"});
    const cached_model plain = shown()->model;
    order("TextureSelectById Bumps");
    assert_string_equal(skin(), "Assets\\Skin.dds");
    order("TextureSelectById Red");
    assert_string_equal(skin(), "SkinRed.dds");
    assert_ptr_equal(shown()->model.source->vertices, plain.source->vertices);
    const uint32_t red = shown()->model.number;
    assert_int_not_equal(red, plain.number);
    order("TextureSelectBySlot hide Innate");
    assert_int_equal(shown()->model.number, plain.number);
    order("TextureSelectBySlot hide");
    assert_int_equal(shown()->model.number, red);
}

static void animation_files_are_layered_and_optional_ones_may_be_missing(void **state) {
    (void)state;
    start((staging){.model = "<RequiredAnims value='Dance.m3a'/><OptionalAnims value='No.m3a'/>"});
    order("AnimPlay Fun Dance");
    assert_string_equal(playing(), "Dance");
    assert_int_equal(thaw_findings_count(game->findings), 0);
}

static void a_missing_required_animation_file_fails_the_model_by_name(void **state) {
    (void)state;
    start((staging){.model = "<RequiredAnims value='No.m3a'/>"});
    const thaw_finding *finding = thaw_findings_get(game->findings, 0);
    assert_string_equal(finding->code, "missing-animations");
    assert_contains(finding->file, "Qux.m3");
    assert_contains(finding->message, "No.m3a");
    assert_string_equal(stage_missing_models(game->actors)->items[0], "Qux");
}

static vec3s attachment(const char *name, uint32_t index) {
    mat4s world;
    assert_true(
        body_attachment(game->actors, qux(), word_of(game->actors, span_of(name)), index, &world));
    return glms_mat4_mulv3(glms_mat4_inv(qux()->bearings), glms_vec3(world.col[3]), 1);
}

static void attachments_follow_the_pose_and_the_turret(void **state) {
    (void)state;
    start((staging){0});
    order("AnimPlay Cast Spell 0 0");
    pass(500);
    assert_float_equal(attachment("Weapon", 0).x, 1, 0.001);
    assert_float_equal(attachment("Weapon", 1).x, 0, 0.001);
    assert_float_equal(attachment("WeaponLeft", 0).z, 0, 0.001);
    mat4s none;
    assert_false(
        body_attachment(game->actors, qux(), word_of(game->actors, span_of("Head")), 0, &none));
    body_turn_turret(game->actors, qux(), word_of(game->actors, span_of("TurretZ")), GLM_PI_2f);
    assert_float_equal(attachment("Ref_Weapon", 0).y, 1, 0.001);
    assert_float_equal(attachment("Ref_Weapon", 0).x, 0, 0.001);
}

static bool has_met(const char *gap) {
    json_t *gaps = stage_gaps_json(game->actors);
    const bool met = json_object_get(gaps, gap) != NULL;
    json_decref(gaps);
    return met;
}

static void the_oldest_track_or_label_gives_way_at_the_limit(void **state UNUSED) {
    start((staging){0});
    for (int i = 0; i < LIMIT_ANIMATION_TRACKS; i++) {
        order(test_format("AnimPlay Track%d Spell", i));
    }
    for (int i = 0; i < LIMIT_LOOK_LABELS; i++) {
        order(test_format("SetScale 2 0 Label%d", i));
    }
    assert_false(has_met("so many animations at once") ||
                 has_met("so many labelled looks at once"));
    order("AnimPlay Last Walk");
    order("SetScale 3 0 Last");
    assert_true(has_met("so many animations at once") && has_met("so many labelled looks at once"));
    assert_string_equal(playing(), "Walk");
}

static void model_events_past_the_limit_of_a_frame_are_dropped(void **state UNUSED) {
    const char *events = "";
    for (int i = 0; i < LIMIT_ANIMATION_NOTICES; i++) {
        events = test_format("%s<Events Anim='Spell,00' Name='E%d' Type='Actor' Time='0.2'/>",
                             events, i);
    }
    start((staging){.model = events});
    order("AnimPlay Cast Spell");
    pass(300);
    assert_true(has_met("so many model events at once"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(an_animation_blends_in_over_the_baseline_and_is_done, close_game),
        cmocka_unit_test_teardown(an_animation_loops_holds_pauses_and_takes_a_given_time,
                                  close_game),
        cmocka_unit_test_teardown(a_bracket_opens_loops_and_closes, close_game),
        cmocka_unit_test_teardown(groups_and_aliases_choose_other_sequences, close_game),
        cmocka_unit_test_teardown(a_one_shot_goes_away_without_its_file_or_its_sequence,
                                  close_game),
        cmocka_unit_test_teardown(model_events_send_messages_and_create_actors, close_game),
        cmocka_unit_test_teardown(looks_blend_and_are_cleared_by_label, close_game),
        cmocka_unit_test_teardown(a_guest_inherits_only_what_it_asks_for, close_game),
        cmocka_unit_test_teardown(a_swapped_model_plays_on_and_a_missing_one_is_not_worn,
                                  close_game),
        cmocka_unit_test_teardown(textures_are_swapped_by_slot_over_shared_geometry, close_game),
        cmocka_unit_test_teardown(animation_files_are_layered_and_optional_ones_may_be_missing,
                                  close_game),
        cmocka_unit_test_teardown(a_missing_required_animation_file_fails_the_model_by_name,
                                  close_game),
        cmocka_unit_test_teardown(attachments_follow_the_pose_and_the_turret, close_game),
        cmocka_unit_test_teardown(the_oldest_track_or_label_gives_way_at_the_limit, close_game),
        cmocka_unit_test_teardown(model_events_past_the_limit_of_a_frame_are_dropped, close_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
