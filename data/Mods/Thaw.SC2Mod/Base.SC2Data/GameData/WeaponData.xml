<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CWeapon default="1">
        <Effect value="##id##"/>
        <TargetFilters value="Ground,Visible;Missile,Dead,Hidden,Invulnerable"/>
        <MinScanRange value="5"/>
        <RangeSlop value="1"/>
        <ArcSlop value="11.25"/>
        <DamagePoint value="0.167"/>
        <Backswing value="0.5"/>
    </CWeapon>

    <CWeaponLegacy id="WorkerTool" Range="0.2" Period="1.5"/>
    <CWeaponLegacy id="MarineRifle" Range="5" MinScanRange="5.5" Period="0.8608" DamagePoint="0.05">
        <TargetFilters value="Visible;Missile,Dead,Hidden,Invulnerable"/>
    </CWeaponLegacy>
    <CWeaponLegacy id="ZerglingBite" Range="0.1" Period="0.696"/>
    <CWeaponLegacy id="ZealotBlades" Range="0.1" Period="1.2" DamagePoint="0"/>
    <CWeaponLegacy id="BadgerCannon" DisplayEffect="BadgerBlast" Range="7" MinScanRange="7.5" Period="1.75"/>
    <CWeaponLegacy id="ThornpodSpit" DisplayEffect="ThornpodSplash" Range="6" Period="1.5" Arc="360">
        <TargetFilters value="Visible;Missile,Dead,Hidden,Invulnerable"/>
    </CWeaponLegacy>
</Catalog>
