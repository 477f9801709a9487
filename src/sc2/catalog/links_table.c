#include "sc2/catalog/links_table.h"

#include <string.h>

#define GAMEPLAY "Abil Accumulator Behavior Effect Item Loot TargetFind TargetSort Unit Weapon"

static const link_rule rules[] = {
    /* An action tries these by naming convention, and the editor spells all out in a copy. */
    {"Model", "CActorAction", "Model ModelReaction", LINK_LOOSE},
    {"Sound", "CActorAction", "Sound", LINK_LOOSE},
    {"Actor", "CActorAction", "Beam Missile", LINK_LOOSE},

    {"Abil", "Effect", "Cost.Abil", .form = LINK_COMMAND},
    {"Abil", "Abil Effect TargetFind Validator", "Abil Ability AbilLink BuildMorphAbil"},
    {"Abil", "Unit", "AbilArray.Link"},
    {"Abil", "Unit", "LayoutButtons.AbilCmd", LINK_MATCHED, LINK_COMMAND},
    {"Abil", "Actor Behavior TacCooldown",
     "Abil.Link AbilLink AbilLinkDisableArray AbilLinkEnableArray", LINK_MATCHED},
    {"Abil", "Actor Tactical", "abil", LINK_MATCHED},
    {"Abil", EVENT_TRIGGER, "Abil AbilCharge AbilCooldown AbilMorph AbilTrain AbilTransport",
     LINK_MATCHED},
    {"Accumulator", GAMEPLAY, "Accumulator AccumulatorArray"},
    {"Achievement", "Achievement Campaign GameUI", "SharesTerms Supersedes *Achievement"},
    {"AchievementTerm", "Achievement AchievementTerm", "TermTable ChildTable"},
    {"Actor", "Actor",
     "AttachHarnessActor CenterActor CommandUIActor ImpactActor LaunchActor PortraitActor "
     "SceneActor SnapshotActor UnitModelFrameActor EventDataFootprint.Actor EventDataSound.Actor "
     "*ActorModel *ActorModelLow *ActorSound DeathActorVoice ActorUnitFallback "
     "ContainerModel ContainerSound DamageSound ImpactSound "
     "DamageModel DamageModelReaction DamageSite ImpactModel ImpactSite LaunchModel LaunchSite "
     "LaunchSiteFallback LaunchSound Macros ImpactPhysics.Physics VisualArray actorCreate"},
    {"Actor", "Actor", "Ops", .form = LINK_WORDS},
    {"Actor", "Actor", "CopySource Subject", LINK_LOOSE},
    {"Actor", "Unit", ".Actor"},
    {"Actor", EVENT_MESSAGE, "Create CreateCopy"},
    {"Alert", "Abil Behavior Effect Race Upgrade", "*Alert AlertArray"},
    {"AttachMethod", "Actor", "Methods", LINK_LOOSE, LINK_WORDS},
    {"BankCondition", "BankCondition Preload", "CombineArray *Conditions"},
    {"Behavior", "Behavior", "BehaviorLinkDisableArray BehaviorLinkEnableArray", LINK_MATCHED},
    {"Behavior", "Unit", "BehaviorArray.Link"},
    {"Behavior", GAMEPLAY " Game", "*Behavior *BehaviorLink"},
    {"Behavior", "Abil", "BehaviorArray"},
    {"Behavior", "Actor AchievementTerm Validator", "Behavior PowerSource buff", LINK_MATCHED},
    {"Behavior", EVENT_TRIGGER, "Behavior BehaviorLevel", LINK_MATCHED},
    {"Button", "Abil GameUI Talent Unit", "Face *ButtonFace ProgressButton ProgressButtonArray"},
    {"Button", "Button", "HotkeyAlias", LINK_MATCHED},
    {"Camera", "Actor Terrain", "Camera"},
    {"Character", "Conversation VoiceOver", "Character SpeakerCharacter"},
    {"Cliff", "Terrain TerrainObject", "CliffSet CliffSets"},
    {"CliffMesh", "Cliff", "CliffMesh"},
    {"Effect", GAMEPLAY, "AINotifyEffect", LINK_LOOSE},
    {"Effect", "Behavior", "ExcludeEffectArray RequireEffectArray", LINK_MATCHED},
    {"Effect", GAMEPLAY " Game",
     "*Effect *EffectArray CaseDefault EffectExternal EffectInternal DamageResponse.Handled"},
    {"Effect", "Actor AchievementTerm Validator",
     "Effect effectAttack effectHit effectImpact effectLaunch effectPickup", LINK_MATCHED},
    {"Effect", EVENT_TRIGGER, "Effect", LINK_MATCHED},
    {"Emoticon", "EmoticonPack Reward", "Emoticon EmoticonArray"},
    {"Footprint", "Actor TerrainObject Unit", "Footprint DeadFootprint PlacementFootprint"},
    {"Footprint", "CBehaviorCreepSource", "Birth Grown Start"},
    {"HerdNode", "Actor Herd Sound", "*HerdNode Nodes.Link"},
    {"Light", "Terrain", "Lighting"},
    {"Light", "Model", "Lighting", LINK_LOOSE},
    {"Model", "Actor",
     "Model ModelLink BuildModel CloakModel CloakModelLow CreepEngulfmentModel "
     "EditorModel ModelCacheFallback PlacementModel PortraitModel"},
    {"Model", "Model", "LowQualityModel low"},
    {"Model", "Alert LensFlareSet Sound Terrain TerrainTex Water", "*Model *Shoreline"},
    {"Model", EVENT_MESSAGE, "ModelSwap ModelLinkCustomize ModelMaterialApply"},
    {"Model", EVENT_TERM, "ModelName", LINK_MATCHED},
    {"Mover", GAMEPLAY, "*Mover MoverDown MoverUp Movers.Link ReturnMovers.Link"},
    {"PhysicsMaterial", "Actor Model TerrainTex", "*PhysicsMaterial PhysicsMaterialOverride"},
    {"Race", "Unit", "Race", LINK_LOOSE},
    {"Requirement", GAMEPLAY, "Requirements"},
    {"RequirementNode", "Requirement RequirementNode", "NodeArray.Link OperandArray"},
    {"Reward", "Achievement ConsoleSkin Emoticon EmoticonPack SkinPack VoicePack",
     "Reward RequiredReward RewardTable *RewardArray"},
    {"ScoreResult", "ScoreResult Unit Upgrade", "HeaderTable ScoreResult"},
    {"ScoreValue", "AchievementTerm ScoreResult ScoreValue Upgrade",
     "ScoreCount ScoreValue ValueTable"},
    {"Skin", "Reward", "Skin"},
    {"Sound", "Actor Alert Conversation Game Race Soundtrack VoicePack Water",
     "*Sound SoundLink VoiceLink"},
    {"Sound", "Model", "Events.Payload", LINK_LOOSE},
    {"Sound", EVENT_MESSAGE, "SoundLinkCustomize"},
    {"Soundtrack", "Soundtrack Terrain", "Ambience Next"},
    {"Tactical", "Tactical", "Array"},
    {"Talent", "Commander", "Talent"},
    {"TargetFind", "Tactical TargetFind", "TargetFind Array"},
    {"TargetSort", GAMEPLAY, "SortArray"},
    {"Terrain", "Actor TerrainObject", "TexSets", LINK_LOOSE},
    {"TerrainTex", "Terrain", "BlendTextures"},
    {"Texture", EVENT_MESSAGE, "TextureSelectById"},
    {"Tile", "Terrain", "HardTiles"},
    {"Turret", GAMEPLAY, "Turret TurretArray"},
    {"Turret", EVENT_TRIGGER, "TurretEnable TurretTarget", LINK_MATCHED},
    {"Unit", "Abil Behavior Effect Game Loot Race",
     "Unit AmmoUnit CancelUnit MorphUnit PlaceUnit Placeholder PlaceholderUnit ProducedUnitArray "
     "SpawnUnit"},
    {"Unit", "Unit",
     "AIEvaluateAlias BuildOnAs BuiltOn GlossaryAlias GlossaryStrongArray GlossaryWeakArray "
     "HotkeyAlias LeaderAlias ReviveType SelectAlias SubgroupAlias TechTreeProducedUnitArray "
     "TechTreeUnlockedUnitArray",
     LINK_MATCHED},
    {"Unit", "Actor AchievementTerm TacCooldown Unit Upgrade",
     "Unit UnitLink unitName AffectedUnitArray", LINK_MATCHED},
    {"Unit", "Commander Skin SkinPack", "Unit", LINK_LOOSE},
    {"Unit", "CValidatorUnitType", ".Value", LINK_MATCHED},
    /* These also take a name from some record's TechAliasArray. */
    {"Behavior", "CRequirementCountBehavior CRequirementAllowBehavior", "Link", LINK_LOOSE},
    {"Unit", "CRequirementCountUnit CRequirementAllowUnit", "Link", LINK_LOOSE},
    {"Upgrade", "CRequirementCountUpgrade CRequirementAllowUpgrade", "Link", LINK_LOOSE},
    {"Unit", EVENT_TRIGGER,
     "SelectionLocalUpdate UnitBirth UnitClick UnitConstruction UnitCreation UnitDeath "
     "UnitDeathCustomize UnitMovementUpdate UnitRevive",
     LINK_MATCHED},
    {"Unit", EVENT_TERM, "AbilTrainProduced AbilTransport MorphFrom MorphTo", LINK_MATCHED},
    {"Upgrade", "Abil ConversationState Effect", "Upgrade"},
    {"Upgrade", EVENT_TRIGGER, "Upgrade", LINK_MATCHED},
    {"Validator", GAMEPLAY " AchievementTerm Button Tactical Validator",
     "*Validator *Validators *ValidatorArray"},
    {"Validator", "Validator", "CombineArray Line.Failure Line.Return Line.Success Line.Test"},
    {"Validator", EVENT_TERM,
     "ValidateCreationEffect ValidateEffect ValidatePlayer ValidateUnit ValidateUnitType"},
    {"Weapon", GAMEPLAY, "WeaponArray.Link EquipmentArray.Weapon Weapon.Weapon"},
    {"Weapon", "Actor Behavior Validator", "Weapon WeaponDisableArray WeaponEnableArray",
     LINK_MATCHED},
    {"Weapon", EVENT_TRIGGER, "WeaponStart WeaponStop", LINK_MATCHED},
    {NULL, "Upgrade", "EffectArray.Reference", .form = LINK_REFERENCE},
};

static bool is_owner(const link_rule *rule, const char *owner, const char *class_name) {
    span rest = span_of(rule->owners), word;
    while (span_next_word(&rest, &word)) {
        if (span_equal(word, owner) || span_equal_nocase(word, class_name)) {
            return true;
        }
    }
    return false;
}

static bool ends_with(span name, span ending) {
    for (size_t i = 1; i <= ending.size; i++) {
        if (i > name.size ||
            ascii_lower(name.data[name.size - i]) != ascii_lower(ending.data[ending.size - i])) {
            return false;
        }
    }
    return true;
}

static bool fits(span pattern, const char *struct_name, span name) {
    if (pattern.data[0] == '*') {
        return ends_with(name, (span){pattern.data + 1, pattern.size - 1});
    }
    span outer;
    if (memchr(pattern.data, '.', pattern.size) &&
        !(span_split(&pattern, '.', &outer) && span_equal_nocase(outer, struct_name))) {
        return false;
    }
    return name.size == pattern.size && ends_with(name, pattern);
}

const link_rule *link_rule_find(const char *owner, const char *class_name, const char *struct_name,
                                span name) {
    for (const link_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        span rest = span_of(is_owner(rule, owner, class_name) ? rule->fields : ""), pattern;
        while (span_next_word(&rest, &pattern)) {
            if (fits(pattern, struct_name, name)) {
                return rule;
            }
        }
    }
    return NULL;
}
