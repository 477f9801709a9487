<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CBehaviorResource id="MineralFieldMinerals" Contents="1800" HarvestAmount="5" HarvestTime="2.786" ReturnDelay="0.5">
        <Flags index="RemoveWhenEmpty" value="1"/>
    </CBehaviorResource>
    <CBehaviorResource id="RawVespeneGeyserGas" Contents="2250"/>

    <CBehaviorBuff id="Surge" Name="Abil/Name/Surge" Alignment="Positive" Duration="10" MaxStackCount="1" InfoIcon="Assets\Thaw\Buttons\Surge.dds">
        <Modification MoveSpeedMultiplier="1.4" AttackSpeedMultiplier="1.4"/>
    </CBehaviorBuff>
</Catalog>
