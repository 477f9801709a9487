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

    <CAbilHarvest default="1" AcquireRadius="10">
        <ResourceAllowed index="Minerals" value="1"/>
        <ResourceAllowed index="Vespene" value="1"/>
        <ResourceAcquire index="Minerals" value="1"/>
    </CAbilHarvest>
    <CAbilHarvest id="SCVHarvest"/>
    <CAbilHarvest id="ProbeHarvest"/>
    <CAbilHarvest id="DroneHarvest"/>
    <CAbilRally id="Rally"/>
    <CAbilQueue id="que5" QueueSize="5"/>
    <CAbilBuildable id="BuildInProgress"/>
    <CAbilTrain id="CommandCenterTrain">
        <InfoArray index="Train1" Time="17" Unit="SCV"/>
    </CAbilTrain>
    <CAbilTrain id="NexusTrain">
        <InfoArray index="Train1" Time="17" Unit="Probe"/>
    </CAbilTrain>
    <CAbilTrain id="HatcheryTrain">
        <InfoArray index="Train1" Time="17" Unit="Drone"/>
    </CAbilTrain>
    <CAbilTrain id="BarracksTrain">
        <InfoArray index="Train1" Time="25" Unit="Marine"/>
    </CAbilTrain>
    <CAbilBuild id="TerranBuild">
        <FlagArray index="PeonMaintained" value="1"/>
        <InfoArray index="Build1" Time="100" Unit="CommandCenter"/>
        <InfoArray index="Build2" Time="30" Unit="SupplyDepot"/>
        <InfoArray index="Build4" Time="65" Unit="Barracks"/>
    </CAbilBuild>

    <CAbilEffectInstant id="Surge" Effect="Surge">
        <Flags index="Transient" value="1"/>
        <Cost>
            <Vital index="Life" value="8"/>
            <Cooldown Location="Unit" TimeUse="15"/>
        </Cost>
        <CmdButtonArray index="Execute" DefaultButtonFace="Surge"/>
    </CAbilEffectInstant>
    <CAbilEffectTarget id="Mend" Effect="Mend" Range="4" AutoCastRange="6">
        <TargetFilters value="Biological,Visible;Self,Enemy,Structure,Missile,Dead,Hidden,Invulnerable"/>
        <AutoCastFilters value="Visible;Neutral,Enemy"/>
        <TargetSorts>
            <SortArray value="TSLifeFraction"/>
        </TargetSorts>
        <Flags index="AutoCast" value="1"/>
        <Flags index="AutoCastOn" value="1"/>
        <CmdButtonArray index="Execute" DefaultButtonFace="Mend"/>
    </CAbilEffectTarget>
</Catalog>
