<?xml version="1.0" encoding="utf-8"?>
<!-- What the functions of NativeLib put on units. -->
<Catalog>
    <CBehaviorBuff id="PermanentlyUncommandable">
        <Modification>
            <StateFlags index="Uncommandable" value="1"/>
        </Modification>
    </CBehaviorBuff>
    <CBehaviorBuff id="PermanentShareVision" MaxStackCount="0">
        <Modification>
            <ModifyFlags index="ShareSight" value="1"/>
        </Modification>
    </CBehaviorBuff>

    <CBehaviorBuff id="DamageTakenNone">
        <DamageResponse Chance="1" ModifyFraction="0" ModifyMinimumDamage="1"/>
    </CBehaviorBuff>
    <CBehaviorBuff id="DamageTakenMinimal">
        <DamageResponse Chance="1" ModifyFraction="0.1"/>
    </CBehaviorBuff>
    <CBehaviorBuff id="DamageTakenDouble">
        <DamageResponse Chance="1" ModifyFraction="2"/>
    </CBehaviorBuff>
    <CBehaviorBuff id="DamageTakenMega">
        <DamageResponse Chance="1" ModifyFraction="4"/>
    </CBehaviorBuff>

    <CBehaviorBuff id="DamageDealtNone">
        <Modification>
            <DamageDealtFraction index="Melee" value="-1"/>
            <DamageDealtFraction index="Ranged" value="-1"/>
            <DamageDealtFraction index="Spell" value="-1"/>
            <DamageDealtFraction index="Splash" value="-1"/>
        </Modification>
    </CBehaviorBuff>
    <CBehaviorBuff id="DamageDealtMinimal">
        <Modification>
            <DamageDealtFraction index="Melee" value="-0.9"/>
            <DamageDealtFraction index="Ranged" value="-0.9"/>
            <DamageDealtFraction index="Spell" value="-0.9"/>
            <DamageDealtFraction index="Splash" value="-0.9"/>
        </Modification>
    </CBehaviorBuff>
    <CBehaviorBuff id="DamageDealtDouble">
        <Modification>
            <DamageDealtFraction index="Melee" value="2"/>
            <DamageDealtFraction index="Ranged" value="2"/>
            <DamageDealtFraction index="Spell" value="2"/>
            <DamageDealtFraction index="Splash" value="2"/>
        </Modification>
    </CBehaviorBuff>
    <CBehaviorBuff id="DamageDealtMega">
        <Modification>
            <DamageDealtFraction index="Melee" value="3"/>
            <DamageDealtFraction index="Ranged" value="3"/>
            <DamageDealtFraction index="Spell" value="3"/>
            <DamageDealtFraction index="Splash" value="3"/>
        </Modification>
    </CBehaviorBuff>
</Catalog>
