<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CEffect default="1" Chance="1"/>
    <CEffectDamage default="1" Fraction="1">
        <ImpactLocation Value="TargetUnitOrPoint"/>
    </CEffectDamage>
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

    <CEffectDamage id="BadgerCannon" parent="ThawShot" Amount="16">
        <AttributeBonus index="Armored" value="10"/>
        <SearchFilters value="Ground;Player,Ally,Missile,Dead,Hidden,Invulnerable"/>
        <AreaArray Radius="0.75" Fraction="0.5"/>
        <ExcludeArray Value="Target"/>
    </CEffectDamage>
    <CEffectDamage id="ThornpodSpit" parent="ThawShot" Amount="12"/>
</Catalog>
