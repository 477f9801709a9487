#include "m2/scene/names.h"

#include "base/common.h"

/* clang-format off */
static const char *const animations[] = {
    /*   0 */ "Stand", "Death", "Spell", "Stop", "Walk", "Run", "Dead", "Rise", "StandWound",
              "CombatWound",
    /*  10 */ "CombatCritical", "ShuffleLeft", "ShuffleRight", "Walkbackwards", "Stun",
              "HandsClosed", "AttackUnarmed", "Attack1H", "Attack2H", "Attack2HL",
    /*  20 */ "ParryUnarmed", "Parry1H", "Parry2H", "Parry2HL", "ShieldBlock", "ReadyUnarmed",
              "Ready1H", "Ready2H", "Ready2HL", "ReadyBow",
    /*  30 */ "Dodge", "SpellPrecast", "SpellCast", "SpellCastArea", "NPCWelcome", "NPCGoodbye",
              "Block", "JumpStart", "Jump", "JumpEnd",
    /*  40 */ "Fall", "SwimIdle", "Swim", "SwimLeft", "SwimRight", "SwimBackwards", "AttackBow",
              "FireBow", "ReadyRifle", "AttackRifle",
    /*  50 */ "Loot", "ReadySpellDirected", "ReadySpellOmni", "SpellCastDirected", "SpellCastOmni",
              "BattleRoar", "ReadyAbility", "Special1H", "Special2H", "ShieldBash",
    /*  60 */ "EmoteTalk", "EmoteEat", "EmoteWork", "EmoteUseStanding", "EmoteTalkExclamation",
              "EmoteTalkQuestion", "EmoteBow", "EmoteWave", "EmoteCheer", "EmoteDance",
    /*  70 */ "EmoteLaugh", "EmoteSleep", "EmoteSitGround", "EmoteRude", "EmoteRoar", "EmoteKneel",
              "EmoteKiss", "EmoteCry", "EmoteChicken", "EmoteBeg",
    /*  80 */ "EmoteApplaud", "EmoteShout", "EmoteFlex", "EmoteShy", "EmotePoint", "Attack1HPierce",
              "Attack2HLoosePierce", "AttackOff", "AttackOffPierce", "Sheath",
    /*  90 */ "HipSheath", "Mount", "RunRight", "RunLeft", "MountSpecial", "Kick", "SitGroundDown",
              "SitGround", "SitGroundUp", "SleepDown",
    /* 100 */ "Sleep", "SleepUp", "SitChairLow", "SitChairMed", "SitChairHigh", "LoadBow",
              "LoadRifle", "AttackThrown", "ReadyThrown", "HoldBow",
    /* 110 */ "HoldRifle", "HoldThrown", "LoadThrown", "EmoteSalute", "KneelStart", "KneelLoop",
              "KneelEnd", "AttackUnarmedOff", "SpecialUnarmed", "StealthWalk",
    /* 120 */ "StealthStand", "Knockdown", "EatingLoop", "UseStandingLoop", "ChannelCastDirected",
              "ChannelCastOmni", "Whirlwind", "Birth", "UseStandingStart", "UseStandingEnd",
    /* 130 */ "CreatureSpecial", "Drown", "Drowned", "FishingCast", "FishingLoop", "Fly",
              "EmoteWorkNoSheathe", "EmoteStunNoSheathe", "EmoteUseStandingNoSheathe",
              "SpellSleepDown",
    /* 140 */ "SpellKneelStart", "SpellKneelLoop", "SpellKneelEnd", "Sprint", "InFlight", "Spawn",
              "Close", "Closed", "Open", "Opened",
    /* 150 */ "Destroy", "Destroyed", "Rebuild", "Custom0", "Custom1", "Custom2", "Custom3",
              "Despawn", "Hold", "Decay",
};

static const char *const key_bones[] = {
    /*   0 */ "ArmL", "ArmR", "ShoulderL", "ShoulderR", "SpineLow", "Waist", "Head", "Jaw",
              "IndexFingerR", "MiddleFingerR",
    /*  10 */ "PinkyFingerR", "RingFingerR", "ThumbR", "IndexFingerL", "MiddleFingerL",
              "PinkyFingerL", "RingFingerL", "ThumbL", "$BTH", "$CSR",
    /*  20 */ "$CSL", "_Breath", "_Name", "_NameMount", "$CHD", "$CCH", "Root",
};

static const char *const attachments[] = {
    /*   0 */ "Shield", "HandRight", "HandLeft", "ElbowRight", "ElbowLeft", "ShoulderRight",
              "ShoulderLeft", "KneeRight", "KneeLeft", "HipRight",
    /*  10 */ "HipLeft", "Helm", "Back", "ShoulderFlapRight", "ShoulderFlapLeft", "ChestBloodFront",
              "ChestBloodBack", "Breath", "PlayerName", "Base",
    /*  20 */ "Head", "SpellLeftHand", "SpellRightHand", "Special1", "Special2", "Special3",
              "SheathMainHand", "SheathOffHand", "SheathShield", "PlayerNameMounted",
    /*  30 */ "LargeWeaponLeft", "LargeWeaponRight", "HipWeaponLeft", "HipWeaponRight", "Chest",
              "HandArrow", "Bullet", "SpellHandOmni", "SpellHandDirected",
};
/* clang-format on */

const char *m2_animation_name(uint32_t id) {
    return id < COUNT_OF(animations) ? animations[id] : NULL;
}

const char *m2_key_bone_name(uint32_t id) {
    return id < COUNT_OF(key_bones) ? key_bones[id] : NULL;
}

const char *m2_attachment_name(uint32_t id) {
    return id < COUNT_OF(attachments) ? attachments[id] : NULL;
}
