#include "sc2/catalog/classes.h"

#include <string.h>

// clang-format off
static const char *const kinds[] = {
    "Abil", "Accumulator", "Achievement", "AchievementTerm", "Actor", "ActorSupport", "Alert",
    "ArmyCategory", "ArmyUnit", "ArmyUpgrade", "Artifact", "ArtifactSlot", "AttachMethod",
    "BankCondition", "Beam", "Behavior", "Boost", "Bundle", "Button", "Camera", "Campaign",
    "Character", "Cliff", "CliffMesh", "ColorStyle", "Commander", "Config", "ConsoleSkin",
    "Conversation", "ConversationState", "Cursor", "DSP", "DataCollection",
    "DataCollectionPattern", "DecalPack", "Effect", "Emoticon", "EmoticonPack", "Error", "FoW",
    "Footprint", "Game", "GameUI", "Herd", "HerdNode", "Hero", "HeroAbil", "HeroStat", "Item",
    "ItemClass", "ItemContainer", "Kinetic", "LensFlareSet", "Light", "Location", "Loot", "Map",
    "Model", "Mount", "Mover", "Objective", "PhysicsMaterial", "Ping", "PlayerResponse",
    "PortraitPack", "Preload", "PremiumMap", "Race", "RaceBannerPack", "Requirement",
    "RequirementNode", "Reverb", "Reward", "ScoreResult", "ScoreValue", "Shape", "Skin",
    "SkinPack", "Sound", "SoundExclusivity", "SoundMixSnapshot", "Soundtrack", "Spray",
    "SprayPack", "StimPack", "TacCooldown", "Tactical", "Talent", "TalentProfile", "TargetFind",
    "TargetSort", "Terrain", "TerrainObject", "TerrainTex", "Texture", "TextureSheet", "Tile",
    "Trophy", "Turret", "Unit", "Upgrade", "User", "Validator", "VoiceOver", "VoicePack",
    "WarChest", "WarChestSeason", "Water", "Weapon",
};
// clang-format on
_Static_assert(COUNT_OF(kinds) == CATALOG_KIND_COUNT, "the header counts the kinds");

/* A class derives from its own name less the last word, unless it is listed here. */
static const struct {
    const char *name, *base;
} base_classes[] = {
    {"CAbilArmMagazine", "CAbilQueueable"},
    {"CAbilAttackModifier", "CAbil"},
    {"CAbilBuildable", "CAbilProgress"},
    {"CAbilMergeable", "CAbilProgress"},
    {"CAbilResearch", "CAbilQueueable"},
    {"CAbilRevive", "CAbilQueueable"},
    {"CAbilSpecialize", "CAbilQueueable"},
    {"CAbilTrain", "CAbilQueueable"},
    {"CAbilWarpable", "CAbilProgress"},
    {"CActorArc", "CActorModel"},
    {"CActorBase", "CActorBearings"},
    {"CActorBeam", "CActorModel"},
    {"CActorCameraModel", "CActorModel"},
    {"CActorDoodad", "CActorModel"},
    {"CActorDoodadPreserver", "CActor"},
    {"CActorForce", "CActorBase"},
    {"CActorLightModel", "CActorDoodad"},
    {"CActorLightOmniModel", "CActorLightModel"},
    {"CActorLightSpotModel", "CActorLightModel"},
    {"CActorMissile", "CActorUnit"},
    {"CActorModel", "CActorBase"},
    {"CActorPortrait", "CActorModel"},
    {"CActorPower", "CActorSplat"},
    {"CActorQuad", "CActorModel"},
    {"CActorSelection", "CActorSplat"},
    {"CActorShadow", "CActorSplat"},
    {"CActorSite", "CActorBase"},
    {"CActorSiteOp", "CActor"},
    {"CActorSound", "CActorBase"},
    {"CActorSplat", "CActorBase"},
    {"CActorUnit", "CActorModel"},
    {"CCliffDoodad", "CTerrainObject"},
    {"CValidatorUnitOrderQueue", "CValidatorUnit"},
    {"CValidatorUnitOrderTarget", "CValidatorUnit"},
};

const struct_field catalog_struct_fields[] = {
    {"Abil", "CmdButtonArray", "SAbilCmdButton"},
    {"Abil", "Cost", "SCost"},
    {"Abil", "Marker", "SMarker"},
    {"Abil", "OffCost", "SCost"},
    {"Behavior", "Cost", "SCost"},
    {"Behavior", "DeathResponse", "SDeathResponse"},
    {"Behavior", "Modification", "SModification"},
    {"Item", "EffectCost", "SCost"},
    {"Sound", "AssetArray", "SSoundAsset"},
    {"Tactical", "Marker", "SMarker"},
    {0},
};

const char *catalog_kind_name(int kind) {
    return kinds[kind];
}

int catalog_kind_named(const char *name) {
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        if (text_equal_nocase(kinds[kind], name)) {
            return kind;
        }
    }
    return NO_KIND;
}

/* How many kinds start with this lower-case letter or an earlier one. */
static int count_kinds_through(char initial) {
    int low = 0;
    for (int high = CATALOG_KIND_COUNT; low < high;) {
        const int middle = (low + high) / 2;
        if (ascii_lower(kinds[middle][0]) <= initial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int catalog_kind_of_class(span class_name) {
    if (class_name.size < 2 || ascii_lower(class_name.data[0]) != 'c') {
        return NO_KIND;
    }
    const span rest = {class_name.data + 1, class_name.size - 1};
    if (span_equal_nocase(rest, "CliffDoodad")) {
        return catalog_kind_named("TerrainObject");
    }
    const char initial = ascii_lower(rest.data[0]);
    /* In sorted order a name follows its prefixes, so the last match is the longest. */
    for (int kind = count_kinds_through(initial) - 1;
         kind >= 0 && ascii_lower(kinds[kind][0]) == initial; kind--) {
        const size_t size = strlen(kinds[kind]);
        if (size <= rest.size && span_equal_nocase((span){rest.data, size}, kinds[kind])) {
            const bool is_node = size < rest.size && strcmp(kinds[kind], "Requirement") == 0;
            return is_node ? catalog_kind_named("RequirementNode") : kind;
        }
    }
    return NO_KIND;
}

span catalog_base_class(span class_name) {
    for (size_t i = 0; i < COUNT_OF(base_classes); i++) {
        if (span_equal_nocase(class_name, base_classes[i].name)) {
            return span_of(base_classes[i].base);
        }
    }
    const int kind = catalog_kind_of_class(class_name);
    if (kind == NO_KIND) {
        return span_of("");
    }
    if (strcmp(kinds[kind], "RequirementNode") == 0) {
        return span_of(span_equal_nocase(class_name, "CRequirementNode") ? "" : "CRequirementNode");
    }
    const size_t root_size = 1 + strlen(kinds[kind]);
    if (class_name.size <= root_size) {
        return span_of("");
    }
    size_t size = class_name.size - 1;
    while (size > root_size && ascii_lower(class_name.data[size]) == class_name.data[size]) {
        size--;
    }
    return (span){class_name.data, size};
}
