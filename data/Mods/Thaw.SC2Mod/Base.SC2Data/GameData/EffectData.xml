<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CEffect default="1" Chance="1"/>
    <CEffectDamage default="1" Fraction="1">
        <ImpactLocation Value="TargetUnitOrPoint"/>
    </CEffectDamage>
    <CEffectLaunchMissile default="1">
        <LaunchLocation Value="SourceUnit"/>
        <ImpactLocation Value="TargetUnit"/>
    </CEffectLaunchMissile>
    <CEffectDamage default="1" id="ThawBlow" Kind="Melee" ArmorReduction="1"/>
    <CEffectDamage default="1" id="ThawShot" parent="ThawBlow" Kind="Ranged"/>

    <CEffectDamage id="WorkerTool" parent="ThawBlow" Amount="5"/>
    <CEffectDamage id="MarineRifle" parent="ThawShot" Amount="6"/>
    <CEffectDamage id="ZerglingBite" parent="ThawBlow" Amount="5"/>

    <CEffectCreatePersistent id="ZealotBlades" PeriodCount="2">
        <WhichLocation Value="TargetUnit"/>
        <PeriodicEffectArray value="ZealotBlade"/>
        <PeriodicPeriodArray value="0"/>
        <PeriodicPeriodArray value="0.28"/>
    </CEffectCreatePersistent>
    <CEffectDamage id="ZealotBlade" parent="ThawBlow" Amount="8"/>

    <CEffectLaunchMissile id="BadgerCannon" AmmoUnit="Shell" ImpactEffect="BadgerBlast"/>
    <CEffectDamage id="BadgerBlast" parent="ThawShot" Amount="16">
        <AttributeBonus index="Armored" value="10"/>
        <SearchFilters value="Ground;Player,Ally,Missile,Dead,Hidden,Invulnerable"/>
        <AreaArray Radius="0.75" Fraction="0.5"/>
        <ExcludeArray Value="Target"/>
    </CEffectDamage>
    <CEffectLaunchMissile id="ThornpodSpit" AmmoUnit="Spit" ImpactEffect="ThornpodSplash"/>
    <CEffectDamage id="ThornpodSplash" parent="ThawShot" Amount="12"/>

    <CEffectApplyBehavior id="Surge" Behavior="Surge" Count="1">
        <WhichUnit Value="Caster"/>
    </CEffectApplyBehavior>
    <CEffectCreateHealer id="Mend" RechargeVital="Life" RechargeVitalRate="6" DrainVital="Energy" DrainVitalCostFactor="0.4">
        <ImpactUnit Value="Target"/>
        <Flags index="Channeled" value="1"/>
    </CEffectCreateHealer>
</Catalog>
