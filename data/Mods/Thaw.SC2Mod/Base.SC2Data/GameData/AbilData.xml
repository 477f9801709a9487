<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CAbil default="1">
        <Name value="Abil/Name/##id##"/>
    </CAbil>
    <CAbilMove id="move"/>
    <CAbilStop id="stop"/>
    <CAbilAttack id="attack" AcquireFilters="-;Player,Ally,Neutral,Dead,Hidden,Invulnerable" SmartFilters="-;Player,Ally"/>

    <CAbilTransport id="StorkBay" Range="1" MaxUnloadRange="3" UnloadPeriod="0.5">
        <MaxCargoCount value="8"/>
        <MaxCargoSize value="4"/>
        <TotalCargoSpace value="8"/>
        <TargetFilters value="Ground,Visible;Self,Ally,Neutral,Enemy,Structure,Dead,Hidden"/>
        <Flags index="AllowSmartCmd" value="1"/>
        <Flags index="AllowPassengerSmartCmd" value="1"/>
        <Flags index="CargoDeath" value="1"/>
    </CAbilTransport>
</Catalog>
