<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CBehaviorResource id="MineralFieldMinerals" Contents="1800" HarvestAmount="5" HarvestTime="2.786" ReturnDelay="0.5">
        <Flags index="RemoveWhenEmpty" value="1"/>
    </CBehaviorResource>
    <CBehaviorResource id="RawVespeneGeyserGas" Contents="2250"/>
</Catalog>
