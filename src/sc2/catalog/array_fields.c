#include "sc2/catalog/array_fields.h"

#include <string.h>

#include "sc2/catalog/layered.h"

/* Fields that Blizzard's records repeat with no index, other than those that end in "Array". */
typedef struct array_names {
    const char *catalog_name;
    const char *always;
    const char *when_repeated; /* elsewhere in the catalog, a scalar has the same name */
} array_names;

static const array_names known[] = {
    {"Abil", "ExternalAngle", "Unit"},
    {"Achievement", "RewardTable Tags TermTable", ""},
    {"AchievementTerm", "ChildTable", ""},
    {"Actor",
     "Aliases BodySquibs CliffTests CreepHeightClasses CreepRates DamagePhysics DeathCustomData "
     "DeathCustomPriorityList DeathCustoms EventDataFootprint EventDataSound GroupIconVariations "
     "HeightTests HostedAttaches ImpactPhysics Layers LookAtPriorityList Macros "
     "MinimapRenderPriorityList ModelMaterialPriorityList On OnResponse PhysicsImpacts Remove "
     "SubjectResponses TerrainSquibs TexSets WireframeShieldVariations WireframeVariations",
     "Image"},
    {"AttachMethod", "Keys Targets", ""},
    {"Behavior", "", "Offset"},
    {"Button", "TooltipAppender", ""},
    {"Camera", "ZoomTable ZoomTableObserver", ""},
    {"Campaign", "CampaignBanks TransitionBanks", ""},
    {"Character", "DefaultCategories Variations", ""},
    {"Config", "CommanderDifficultyLevels", ""},
    {"Conversation",
     "Children Comments Conditions FacialAnims FixedConditions Groups Jumps Lines "
     "ProductionLevelInfo RootItems Waits",
     ""},
    {"ConversationState",
     "CustomColors DefaultCategories Indices InfoAbilCmd InfoText InfoValue Variations", "Id"},
    {"DataCollection", "DataRecord", ""},
    {"Effect", "Movers ReturnMovers", ""},
    {"Footprint", "Rows Sets", ""},
    {"Game", "CameraMarginAspectAdjust FilterResults HandicapValues TeamColors", ""},
    {"GameUI",
     "AchievementTags AltSoundtrack CameraShakeAmplitudes CameraShakeFrequencies ChallengeCategory "
     "CutsceneAssetPath DefaultVariants GameCategories HelpControlCategories HelpControls "
     "HelpGameMechanics LoadingBars LoadingScreenHelp LoadingScreenHelpIntro LookAtTypes Modes "
     "ObjectGroupData SoundQuality TrialAllowedSinglePlayerMaps UnitKillRank",
     "Achievement Campaign CampaignBanks TransitionBanks"},
    {"Herd", "Levels", ""},
    {"Hero", "MountVariationRequiredReward SkinVariationRequiredReward", ""},
    {"ItemContainer", "Classes Slots", ""},
    {"LensFlareSet", "Flare", ""},
    {"Light", "Variations", ""},
    {"Model",
     "Adaptions AttachProps Events OptionalAnims RequiredAnims RequiredAnimsEx TextureDeclares "
     "Variations",
     ""},
    {"Mover", "MotionOverlays MotionPhases", ""},
    {"Preload", "NormalConditions QueuedConditions", ""},
    {"Race", "Offset", ""},
    {"ScoreResult", "HeaderTable ValueTable", ""},
    {"ScoreValue", "ValueTable", ""},
    {"Sound",
     "DupeFadeIn DupeFadeOut DupeThresholdPoints FogFadeIn FogFadeOut MuteFadeIn MuteFadeOut "
     "OffsetFadeIn OffsetFadeOut OffsetShiftIn ReverbRolloffPoints SustainFade SyncPoints "
     "VolumeRolloffFadeIn VolumeRolloffFadeOut VolumeRolloffPoints",
     ""},
    {"SoundExclusivity", "InterruptFade", ""},
    {"Soundtrack", "SlaveLayers", ""},
    {"Terrain", "BlendTextures CliffSets HardTiles", ""},
    {"TerrainObject", "HeightCodes TexSets", ""},
    {"TerrainTex", "DoodadEntry", ""},
    {"Unit", "BuiltOn CardLayouts LayoutButtons", ""},
    {"Validator", "Line", ""},
    {"VoiceOver", "Groups Lines", ""},
};

static const array_names *names_for(const catalog_record *record) {
    static const array_names none = {"", "", ""};
    const char *catalog_name = catalog_kind_name(record->entries.items[0]->kind);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(known[i].catalog_name, catalog_name) == 0) {
            return &known[i];
        }
    }
    return &none;
}

static bool has_word(const char *words, const char *name) {
    const size_t size = strlen(name);
    while (*words) {
        const span word = {words, strcspn(words, " ")};
        if (word.size == size && span_equal_nocase(word, name)) {
            return true;
        }
        words += word.size + (words[word.size] == ' ');
    }
    return false;
}

/* A repeated value alone is no sign: maps do set a scalar twice. */
bool catalog_is_array(const catalog_node *node, const char *name) {
    const uint32_t key = catalog_key(name);
    bool is_set = false, is_repeated = false;
    for (uint32_t i = 0; node && i < node->steps.count; i++) {
        uint32_t structs = 0, values = 0;
        FOR_EACH_CHILD(edit, node->steps.items[i].edit) {
            if (!edit_sets(node->scope, edit, name, key)) {
                continue;
            }
            if (edit->index || (!edit->value && !edit->removed && ++structs > 1)) {
                return true;
            }
            is_set = true;
            is_repeated |= edit->value && ++values > 1;
        }
    }
    if (!is_set) {
        return false;
    }
    const array_names *names = names_for(node->scope->record);
    return text_ends_nocase(name, "Array") || has_word(names->always, name) ||
           (is_repeated && has_word(names->when_repeated, name));
}
