#include "sc2/server/range_fixture.h"

void put_range_catalog(const char *map, const char *name, const char *records) {
    put_text(map, test_format("Base.SC2Data/GameData/%sData.xml", name),
             test_format("<Catalog>%s</Catalog>", records));
}

const char *put_range_map(const char *actors) {
    const char *map = put_map(&(map_fixture){.width = 64, .height = 64});
    put_range_catalog(
        map, "Unit",
        "<CUnit id='Dummy' Radius='0.5' LifeStart='20' LifeMax='20' Sight='9' Speed='4'"
        "       Acceleration='1000' TurningRate='2880' StationaryTurningRate='2880'>"
        "  <Attributes index='Light' value='1'/><PlaneArray index='Ground' value='1'/>"
        "  <AbilArray Link='move'/><AbilArray Link='stop'/>"
        "  <CardLayouts><LayoutButtons Type='AbilCmd' AbilCmd='move,Move'/>"
        "<LayoutButtons Type='AbilCmd' AbilCmd='attack,Execute' Column='1'/></CardLayouts></CUnit>"
        "<CUnit id='Archer' parent='Dummy'><AbilArray Link='attack'/><WeaponArray Link='Bow'/>"
        "</CUnit><CUnit id='Arrow'/>");
    put_range_catalog(
        map, "Weapon",
        "<CWeaponLegacy id='Bow' Effect='Loose' Range='6' Period='1' Backswing='0.25'/>");
    put_range_catalog(map, "Effect",
                      "<CEffectLaunchMissile id='Loose' AmmoUnit='Arrow' ImpactEffect='Hit'/>"
                      "<CEffectSet id='Hit'><EffectArray value='Scorch'/><EffectArray "
                      "value='Wound'/></CEffectSet>"
                      "<CEffectApplyBehavior id='Scorch' Behavior='Scorched'/>"
                      "<CEffectDamage id='Wound' Amount='10' Death='Fire'/>");
    put_range_catalog(map, "Behavior", "<CBehaviorBuff id='Scorched' Duration='0.5'/>");
    put_range_catalog(map, "Upgrade",
                      "<CUpgrade id='Plating'><AffectedUnitArray value='Dummy'/></CUpgrade>");
    put_range_catalog(map, "Actor", actors ? actors : "");
    return map;
}
