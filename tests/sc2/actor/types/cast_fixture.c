#include "sc2/actor/types/cast_fixture.h"

m3_model *cast_model(const char *name) {
    static const char *const more[] = {"Death",       "Death Fire", "Stand Left",
                                       "Stand Right", "Stand Work", "Talk"};
    m3_model *model = sample_m3();
    m3_root *root = &model->root;
    root->name = m3_text_of(name);
    const uint32_t count = 2 + COUNT_OF(more);
    m3_sequence *sequences = ARENA_NEW(test_memory(), m3_sequence, count);
    m3_clip_group *groups = ARENA_NEW(test_memory(), m3_clip_group, count);
    for (uint32_t i = 0; i < count; i++) {
        sequences[i] = root->sequences.items[i > 0];
        groups[i] = root->clip_groups.items[i > 0];
        if (i >= 2) {
            sequences[i].name = groups[i].name = m3_text_of(more[i - 2]);
        }
    }
    root->sequences.items = sequences;
    root->clip_groups.items = groups;
    root->sequences.count = root->clip_groups.count = count;
    return model;
}

bytes silent_wav(uint32_t length_ms) {
    const uint32_t size = 8 * length_ms;
    const uint32_t header[] = {0x46464952, 36 + size, 0x45564157, 0x20746D66, 16,  0x10001,
                               8000,       8000,      0x80001,    0x61746164, size};
    uint8_t *file = ARENA_NEW(test_memory(), uint8_t, sizeof header + size);
    memcpy(file, header, sizeof header);
    return (bytes){file, sizeof header + size};
}

static void put_catalog(const char *map, const char *name, const char *own, const char *more) {
    put_text(map, test_format("Base.SC2Data/GameData/%sData.xml", name),
             test_format("<Catalog>%s%s</Catalog>", own, more ? more : ""));
}

const char *put_cast(const cast_fixture *fixture) {
    static const char *const names[] = {"Qux", "Shell", "Wreck", "Ash", "Face"};
    const char *map = put_map(&(map_fixture){.objects = fixture->objects});
    const char *models = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        m3_model *model = cast_model(names[i]);
        put_bytes(map, test_format("%s.m3", names[i]), written_m3(model));
        m3_free(model);
        models = test_format("%s<CModel id='%s' Model='%s.m3'/>", models, names[i], names[i]);
    }
    const char *sounds = "";
    for (int id = 'A'; id <= 'D'; id++) {
        sounds =
            test_format("%s<CSound id='%c'><AssetArray File='Half.wav'/></CSound>", sounds, id);
    }
    put_bytes(map, "Half.wav", silent_wav(500));
    put_catalog(map, "Unit", "<CUnit id='Qux'/>", NULL);
    put_catalog(map, "Model", models, fixture->models);
    put_catalog(map, "Sound", sounds, fixture->sounds);
    put_catalog(map, "Actor",
                test_format("<CActorUnit id='Qux' unitName='Qux'>%s</CActorUnit>",
                            fixture->unit_actor ? fixture->unit_actor : ""),
                fixture->actors);
    return map;
}

test_game *cast_open(const char *map) {
    test_game *game = game_open(map, NULL);
    game_send(game, "spawn Qux 1 10 12");
    return game;
}

void cast_present(test_game *game, const snapshot_unit *unit, const snapshot_happening *news,
                  const char *detail) {
    snapshot next = game->history.later;
    const char **names = ARENA_NEW(test_memory(), const char *, next.name_count + 2);
    names[0] = "";
    for (uint32_t i = 0; i < next.name_count; i++) {
        names[i] = next.names[i];
    }
    snapshot_happening told = news ? *news : (snapshot_happening){0};
    if (detail) {
        told.detail = MAX_OF(next.name_count, 1);
        names[told.detail] = detail;
        next.name_count = told.detail + 1;
    }
    next.tick++;
    next.names = names;
    next.units = unit;
    next.unit_count = unit != NULL;
    next.happenings = &told;
    next.happening_count = news != NULL;
    thaw_error error;
    assert_ok(timeline_receive(&game->history, &next, &error) &&
                  stage_hear(game->actors, &game->history, &error),
              &error);
    cast_pass(game, 1);
}

void cast_pass(test_game *game, uint32_t frames_of_50_ms) {
    thaw_error error;
    while (frames_of_50_ms--) {
        assert_ok(stage_update(game->actors, &game->history, 1, 50, &error), &error);
    }
}

const figure *cast_figure(const test_game *game, const char *model) {
    const figure_list *figures = &stage_show(game->actors)->figures;
    for (uint32_t i = 0; i < figures->count; i++) {
        if (strcmp(figures->items[i].model.source->name, model) == 0) {
            return &figures->items[i];
        }
    }
    return NULL;
}

const char *figure_sequence(const figure *shown) {
    assert_non_null(shown);
    assert_true(shown->pose.sequence < shown->model.source->sequence_count);
    return shown->model.source->sequences[shown->pose.sequence].name;
}

const char *cast_heard(const test_game *game) {
    const show *shown = stage_show(game->actors);
    const char *ids = "";
    for (uint32_t i = 0; i < shown->voices.count; i++) {
        ids = test_format("%s%s", ids, shown->voices.items[i].sound);
    }
    return ids;
}
