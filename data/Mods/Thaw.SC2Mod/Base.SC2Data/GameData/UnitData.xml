<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CUnit default="1">
        <Name value="Unit/Name/##id##"/>
        <Race value="Neut"/>
        <LifeStart value="1"/>
        <LifeMax value="1"/>
        <Radius value="0.5"/>
        <Mover value="Ground"/>
        <TurningRate value="720"/>
        <StationaryTurningRate value="720"/>
        <ShieldRegenDelay value="10"/>
        <ShieldRegenRate value="2"/>
    </CUnit>

    <!-- Templates -->
    <CUnit default="1" id="ThawMobile">
        <Acceleration value="1000"/>
        <TurningRate value="999.8437"/>
        <StationaryTurningRate value="999.8437"/>
        <Sight value="9"/>
        <FlagArray index="Movable" value="1"/>
        <FlagArray index="Turnable" value="1"/>
        <AbilArray Link="stop"/>
        <AbilArray Link="move"/>
        <CardLayouts>
            <LayoutButtons Face="Move" Type="AbilCmd" AbilCmd="move,Move" Row="0" Column="0"/>
            <LayoutButtons Face="Stop" Type="AbilCmd" AbilCmd="stop,Stop" Row="0" Column="1"/>
            <LayoutButtons Face="MoveHoldPosition" Type="AbilCmd" AbilCmd="move,HoldPos" Row="0" Column="2"/>
            <LayoutButtons Face="MovePatrol" Type="AbilCmd" AbilCmd="move,Patrol" Row="0" Column="3"/>
        </CardLayouts>
        <AttackTargetPriority value="20"/>
    </CUnit>
    <CUnit default="1" id="ThawWalker" parent="ThawMobile">
        <PlaneArray index="Ground" value="1"/>
        <CargoSize value="1"/>
        <AbilArray Link="attack"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Attack" Type="AbilCmd" AbilCmd="attack,Execute" Row="0" Column="4"/>
        </CardLayouts>
    </CUnit>
    <CUnit default="1" id="ThawFlyer" parent="ThawMobile">
        <Mover value="Fly"/>
        <Height value="3.75"/>
        <PlaneArray index="Air" value="1"/>
    </CUnit>
    <CUnit default="1" id="ThawStructure">
        <PlaneArray index="Ground" value="1"/>
        <Attributes index="Armored" value="1"/>
        <Attributes index="Structure" value="1"/>
    </CUnit>
    <CUnit default="1" id="ThawWorker" parent="ThawWalker">
        <Radius value="0.375"/>
        <Speed value="2.8125"/>
        <Acceleration value="2.5"/>
        <Sight value="8"/>
        <Food value="-1"/>
        <CostResource index="Minerals" value="50"/>
        <FlagArray index="Worker" value="1"/>
        <Attributes index="Light" value="1"/>
        <WeaponArray Link="WorkerTool"/>
    </CUnit>
    <CUnit default="1" id="ThawBuilding" parent="ThawStructure">
        <LifeArmor value="1"/>
        <Sight value="9"/>
        <AttackTargetPriority value="11"/>
        <FlagArray index="PreventDefeat" value="1"/>
        <AbilArray Link="BuildInProgress"/>
        <CardLayouts index="0">
            <LayoutButtons Face="CancelBuilding" Type="AbilCmd" AbilCmd="BuildInProgress,Cancel" Row="2" Column="4"/>
        </CardLayouts>
    </CUnit>
    <CUnit default="1" id="ThawTownHall" parent="ThawBuilding">
        <Radius value="2"/>
        <LifeStart value="1500"/>
        <LifeMax value="1500"/>
        <Sight value="11"/>
        <Food value="15"/>
        <Footprint value="Footprint5x5"/>
        <ResourceDropOff index="Minerals" value="1"/>
        <ResourceDropOff index="Vespene" value="1"/>
    </CUnit>
    <CUnit default="1" id="ThawLandmark" parent="ThawStructure">
        <FlagArray index="Invulnerable" value="1"/>
        <FlagArray index="Uncommandable" value="1"/>
    </CUnit>
    <CUnit default="1" id="ThawMinerals" parent="ThawLandmark">
        <Name value="Unit/Name/MineralField"/>
        <Radius value="0.75"/>
        <LifeStart value="500"/>
        <LifeMax value="500"/>
        <Footprint value="Footprint2x1"/>
        <ResourceType value="Minerals"/>
        <ResourceState value="Harvestable"/>
        <BehaviorArray Link="MineralFieldMinerals"/>
    </CUnit>
    <CUnit default="1" id="ThawGeyser" parent="ThawLandmark">
        <Name value="Unit/Name/VespeneGeyser"/>
        <Radius value="1.5"/>
        <LifeStart value="10000"/>
        <LifeMax value="10000"/>
        <Footprint value="Footprint3x3"/>
        <ResourceType value="Vespene"/>
        <ResourceState value="Raw"/>
        <BehaviorArray Link="RawVespeneGeyserGas"/>
    </CUnit>
    <CUnit default="1" id="ThawBarrier" parent="ThawStructure">
        <Name value="Unit/Name/Barrier"/>
        <Radius value="2"/>
        <LifeStart value="2000"/>
        <LifeMax value="2000"/>
        <LifeArmor value="3"/>
        <FlagArray index="Destructible" value="1"/>
    </CUnit>
    <CUnit default="1" id="ThawPlates" parent="ThawBarrier">
        <Name value="Unit/Name/Plates"/>
        <Radius value="1"/>
        <LifeStart value="400"/>
        <LifeMax value="400"/>
        <LifeArmor value="1"/>
        <Footprint value="Unbuildable2x2"/>
    </CUnit>
    <CUnit default="1" id="ThawMarker" parent="ThawLandmark">
        <Name value="Unit/Name/Marker"/>
        <FlagArray index="Unselectable" value="1"/>
        <FlagArray index="Untargetable" value="1"/>
    </CUnit>
    <CUnit default="1" id="ThawMissile">
        <Radius value="0"/>
        <Mover value="##id##"/>
        <FlagArray index="Missile" value="1"/>
        <FlagArray index="Unselectable" value="1"/>
        <FlagArray index="Untargetable" value="1"/>
    </CUnit>

    <!-- Units that maps take from the base game -->
    <CUnit id="SCV" parent="ThawWorker">
        <Race value="Terr"/>
        <LifeStart value="45"/>
        <LifeMax value="45"/>
        <Attributes index="Biological" value="1"/>
        <Attributes index="Mechanical" value="1"/>
        <AbilArray Link="SCVHarvest"/>
        <AbilArray Link="TerranBuild"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Gather" Type="AbilCmd" AbilCmd="SCVHarvest,Gather" Row="1" Column="0"/>
            <LayoutButtons Face="ReturnCargo" Type="AbilCmd" AbilCmd="SCVHarvest,Return" Row="1" Column="1"/>
            <LayoutButtons Face="CommandCenter" Type="AbilCmd" AbilCmd="TerranBuild,Build1" Row="2" Column="0"/>
            <LayoutButtons Face="SupplyDepot" Type="AbilCmd" AbilCmd="TerranBuild,Build2" Row="2" Column="1"/>
            <LayoutButtons Face="Barracks" Type="AbilCmd" AbilCmd="TerranBuild,Build4" Row="2" Column="2"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="Probe" parent="ThawWorker">
        <Race value="Prot"/>
        <LifeStart value="20"/>
        <LifeMax value="20"/>
        <ShieldsStart value="20"/>
        <ShieldsMax value="20"/>
        <Attributes index="Mechanical" value="1"/>
        <AbilArray Link="ProbeHarvest"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Gather" Type="AbilCmd" AbilCmd="ProbeHarvest,Gather" Row="1" Column="0"/>
            <LayoutButtons Face="ReturnCargo" Type="AbilCmd" AbilCmd="ProbeHarvest,Return" Row="1" Column="1"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="Drone" parent="ThawWorker">
        <Race value="Zerg"/>
        <LifeStart value="40"/>
        <LifeMax value="40"/>
        <Attributes index="Biological" value="1"/>
        <LifeRegenRate value="0.2734"/>
        <AbilArray Link="DroneHarvest"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Gather" Type="AbilCmd" AbilCmd="DroneHarvest,Gather" Row="1" Column="0"/>
            <LayoutButtons Face="ReturnCargo" Type="AbilCmd" AbilCmd="DroneHarvest,Return" Row="1" Column="1"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="Marine" parent="ThawWalker">
        <Race value="Terr"/>
        <Radius value="0.375"/>
        <Speed value="2.25"/>
        <LifeStart value="45"/>
        <LifeMax value="45"/>
        <Food value="-1"/>
        <CostResource index="Minerals" value="50"/>
        <Attributes index="Light" value="1"/>
        <Attributes index="Biological" value="1"/>
        <WeaponArray Link="MarineRifle"/>
        <AbilArray Link="Surge"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Surge" Type="AbilCmd" AbilCmd="Surge,Execute" Row="2" Column="0"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="Zergling" parent="ThawWalker">
        <Race value="Zerg"/>
        <Radius value="0.375"/>
        <Speed value="2.9531"/>
        <LifeStart value="35"/>
        <LifeMax value="35"/>
        <Sight value="8"/>
        <Food value="-0.5"/>
        <CostResource index="Minerals" value="25"/>
        <Attributes index="Light" value="1"/>
        <Attributes index="Biological" value="1"/>
        <LifeRegenRate value="0.2734"/>
        <WeaponArray Link="ZerglingBite"/>
    </CUnit>
    <CUnit id="Zealot" parent="ThawWalker">
        <Race value="Prot"/>
        <Speed value="2.25"/>
        <LifeStart value="100"/>
        <LifeMax value="100"/>
        <LifeArmor value="1"/>
        <ShieldsStart value="50"/>
        <ShieldsMax value="50"/>
        <Food value="-2"/>
        <CostResource index="Minerals" value="100"/>
        <Attributes index="Light" value="1"/>
        <Attributes index="Biological" value="1"/>
        <CargoSize value="2"/>
        <WeaponArray Link="ZealotBlades"/>
    </CUnit>
    <CUnit id="CommandCenter" parent="ThawTownHall">
        <Race value="Terr"/>
        <Radius value="2.5"/>
        <CostResource index="Minerals" value="400"/>
        <Attributes index="Mechanical" value="1"/>
        <AbilArray Link="que5"/>
        <AbilArray Link="Rally"/>
        <AbilArray Link="CommandCenterTrain"/>
        <CardLayouts index="0">
            <LayoutButtons Face="SCV" Type="AbilCmd" AbilCmd="CommandCenterTrain,Train1" Row="0" Column="0"/>
            <LayoutButtons Face="Rally" Type="AbilCmd" AbilCmd="Rally,Rally1" Row="1" Column="4"/>
            <LayoutButtons Face="Cancel" Type="AbilCmd" AbilCmd="que5,CancelLast" Row="2" Column="4"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="Nexus" parent="ThawTownHall">
        <Race value="Prot"/>
        <LifeStart value="1000"/>
        <LifeMax value="1000"/>
        <ShieldsStart value="1000"/>
        <ShieldsMax value="1000"/>
        <CostResource index="Minerals" value="400"/>
        <AbilArray Link="que5"/>
        <AbilArray Link="Rally"/>
        <AbilArray Link="NexusTrain"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Probe" Type="AbilCmd" AbilCmd="NexusTrain,Train1" Row="0" Column="0"/>
            <LayoutButtons Face="Rally" Type="AbilCmd" AbilCmd="Rally,Rally1" Row="1" Column="4"/>
            <LayoutButtons Face="Cancel" Type="AbilCmd" AbilCmd="que5,CancelLast" Row="2" Column="4"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="Hatchery" parent="ThawTownHall">
        <Race value="Zerg"/>
        <Sight value="12"/>
        <Food value="6"/>
        <CostResource index="Minerals" value="325"/>
        <Attributes index="Biological" value="1"/>
        <LifeRegenRate value="0.2734"/>
        <AbilArray Link="que5"/>
        <AbilArray Link="Rally"/>
        <AbilArray Link="HatcheryTrain"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Drone" Type="AbilCmd" AbilCmd="HatcheryTrain,Train1" Row="0" Column="0"/>
            <LayoutButtons Face="Rally" Type="AbilCmd" AbilCmd="Rally,Rally1" Row="1" Column="4"/>
            <LayoutButtons Face="Cancel" Type="AbilCmd" AbilCmd="que5,CancelLast" Row="2" Column="4"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="Barracks" parent="ThawBuilding">
        <Race value="Terr"/>
        <Radius value="1.75"/>
        <LifeStart value="1000"/>
        <LifeMax value="1000"/>
        <CostResource index="Minerals" value="150"/>
        <Footprint value="Footprint3x3"/>
        <Attributes index="Mechanical" value="1"/>
        <AbilArray Link="que5"/>
        <AbilArray Link="Rally"/>
        <AbilArray Link="BarracksTrain"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Marine" Type="AbilCmd" AbilCmd="BarracksTrain,Train1" Row="0" Column="0"/>
            <LayoutButtons Face="Rally" Type="AbilCmd" AbilCmd="Rally,Rally1" Row="1" Column="4"/>
            <LayoutButtons Face="Cancel" Type="AbilCmd" AbilCmd="que5,CancelLast" Row="2" Column="4"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="SupplyDepot" parent="ThawBuilding">
        <Race value="Terr"/>
        <Radius value="1.25"/>
        <LifeStart value="400"/>
        <LifeMax value="400"/>
        <Food value="8"/>
        <CostResource index="Minerals" value="100"/>
        <Footprint value="Footprint2x2"/>
        <Attributes index="Mechanical" value="1"/>
    </CUnit>
    <CUnit id="XelNagaTower" parent="ThawLandmark">
        <Radius value="1"/>
        <LifeStart value="400"/>
        <LifeMax value="400"/>
        <Sight value="22"/>
        <Footprint value="Footprint2x2"/>
    </CUnit>

    <!-- The demo's own units -->
    <CUnit id="Badger" parent="ThawWalker">
        <Race value="Terr"/>
        <Radius value="0.75"/>
        <Speed value="2.25"/>
        <TurningRate value="360"/>
        <StationaryTurningRate value="360"/>
        <LifeStart value="160"/>
        <LifeMax value="160"/>
        <LifeArmor value="1"/>
        <Sight value="10"/>
        <Food value="-3"/>
        <CostResource index="Minerals" value="175"/>
        <Attributes index="Armored" value="1"/>
        <Attributes index="Mechanical" value="1"/>
        <CargoSize value="4"/>
        <WeaponArray Link="BadgerCannon" Turret="Badger"/>
    </CUnit>
    <CUnit id="Stork" parent="ThawFlyer">
        <Race value="Terr"/>
        <Radius value="0.875"/>
        <Speed value="3"/>
        <Acceleration value="2.5"/>
        <TurningRate value="270"/>
        <StationaryTurningRate value="270"/>
        <LifeStart value="150"/>
        <LifeMax value="150"/>
        <LifeArmor value="1"/>
        <Sight value="11"/>
        <Food value="-2"/>
        <CostResource index="Minerals" value="125"/>
        <Attributes index="Armored" value="1"/>
        <Attributes index="Mechanical" value="1"/>
        <EnergyStart value="50"/>
        <EnergyMax value="100"/>
        <EnergyRegenRate value="0.5625"/>
        <AbilArray Link="StorkBay"/>
        <AbilArray Link="Mend"/>
        <CardLayouts index="0">
            <LayoutButtons Face="Mend" Type="AbilCmd" AbilCmd="Mend,Execute" Row="2" Column="0"/>
            <LayoutButtons Face="Load" Type="AbilCmd" AbilCmd="StorkBay,Load" Row="2" Column="2"/>
            <LayoutButtons Face="Unload" Type="AbilCmd" AbilCmd="StorkBay,UnloadAt" Row="2" Column="3"/>
        </CardLayouts>
    </CUnit>
    <CUnit id="Shell" parent="ThawMissile"/>
    <CUnit id="Spit" parent="ThawMissile"/>
    <CUnit id="Thornpod" parent="ThawBuilding">
        <Race value="Zerg"/>
        <Radius value="1"/>
        <LifeStart value="300"/>
        <LifeMax value="300"/>
        <CostResource index="Minerals" value="100"/>
        <Footprint value="Footprint2x2"/>
        <Attributes index="Biological" value="1"/>
        <AttackTargetPriority value="20"/>
        <AbilArray Link="stop"/>
        <AbilArray Link="attack"/>
        <WeaponArray Link="ThornpodSpit"/>
        <CardLayouts>
            <LayoutButtons Face="Stop" Type="AbilCmd" AbilCmd="stop,Stop" Row="0" Column="1"/>
            <LayoutButtons Face="Attack" Type="AbilCmd" AbilCmd="attack,Execute" Row="0" Column="4"/>
        </CardLayouts>
    </CUnit>

    <!-- Resources -->
    <CUnit id="MineralField" parent="ThawMinerals"/>
    <CUnit id="MineralField450" parent="ThawMinerals"/>
    <CUnit id="MineralField750" parent="ThawMinerals"/>
    <CUnit id="MineralFieldOpaque" parent="ThawMinerals"/>
    <CUnit id="MineralFieldOpaque900" parent="ThawMinerals"/>
    <CUnit id="LabMineralField" parent="ThawMinerals"/>
    <CUnit id="LabMineralField750" parent="ThawMinerals"/>
    <CUnit id="BattleStationMineralField" parent="ThawMinerals"/>
    <CUnit id="BattleStationMineralField750" parent="ThawMinerals"/>
    <CUnit id="PurifierMineralField" parent="ThawMinerals"/>
    <CUnit id="PurifierMineralField750" parent="ThawMinerals"/>
    <CUnit id="RichMineralField" parent="ThawMinerals"/>
    <CUnit id="RichMineralField750" parent="ThawMinerals"/>
    <CUnit id="PurifierRichMineralField" parent="ThawMinerals"/>
    <CUnit id="PurifierRichMineralField750" parent="ThawMinerals"/>
    <CUnit id="VespeneGeyser" parent="ThawGeyser"/>
    <CUnit id="SpacePlatformGeyser" parent="ThawGeyser"/>
    <CUnit id="ProtossVespeneGeyser" parent="ThawGeyser"/>
    <CUnit id="PurifierVespeneGeyser" parent="ThawGeyser"/>
    <CUnit id="ShakurasVespeneGeyser" parent="ThawGeyser"/>
    <CUnit id="RichVespeneGeyser" parent="ThawGeyser"/>

    <!-- Barriers: a template for each shape, then the ids that tile sets give it -->
    <CUnit default="1" id="ThawBarrier2x2" parent="ThawBarrier">
        <Radius value="1"/>
        <Footprint value="Footprint2x2"/>
        <LifeStart value="400"/>
        <LifeMax value="400"/>
        <LifeArmor value="1"/>
    </CUnit>
    <CUnit id="Rocks2x2NonConjoined" parent="ThawBarrier2x2"/>
    <CUnit id="Debris2x2NonConjoined" parent="ThawBarrier2x2"/>
    <CUnit default="1" id="ThawBarrier4x4" parent="ThawBarrier">
        <Footprint value="Round4x4"/>
    </CUnit>
    <CUnit id="DestructibleRock4x4" parent="ThawBarrier4x4"/>
    <CUnit id="DestructibleRockEx14x4" parent="ThawBarrier4x4"/>
    <CUnit id="DestructibleDebris4x4" parent="ThawBarrier4x4"/>
    <CUnit id="DestructibleCityDebris4x4" parent="ThawBarrier4x4"/>
    <CUnit id="DestructibleIce4x4" parent="ThawBarrier4x4"/>
    <CUnit default="1" id="ThawBarrier6x6" parent="ThawBarrier">
        <Radius value="3"/>
        <Footprint value="Round6x6"/>
    </CUnit>
    <CUnit id="DestructibleRock6x6" parent="ThawBarrier6x6"/>
    <CUnit id="DestructibleRockEx16x6" parent="ThawBarrier6x6"/>
    <CUnit id="DestructibleDebris6x6" parent="ThawBarrier6x6"/>
    <CUnit id="DestructibleCityDebris6x6" parent="ThawBarrier6x6"/>
    <CUnit id="DestructibleIce6x6" parent="ThawBarrier6x6"/>
    <CUnit id="DestructibleExpeditionGate6x6" parent="ThawBarrier6x6"/>
    <CUnit default="1" id="ThawBarrier2x4" parent="ThawBarrier">
        <Radius value="1.5"/>
        <Footprint value="Footprint2x4"/>
    </CUnit>
    <CUnit id="DestructibleRock2x4Vertical" parent="ThawBarrier2x4"/>
    <CUnit id="DestructibleRockEx12x4Vertical" parent="ThawBarrier2x4"/>
    <CUnit id="DestructibleCityDebris2x4Vertical" parent="ThawBarrier2x4"/>
    <CUnit id="DestructibleIce2x4Vertical" parent="ThawBarrier2x4"/>
    <CUnit default="1" id="ThawBarrier4x2" parent="ThawBarrier">
        <Radius value="1.5"/>
        <Footprint value="Footprint4x2"/>
    </CUnit>
    <CUnit id="DestructibleRock2x4Horizontal" parent="ThawBarrier4x2"/>
    <CUnit id="DestructibleRockEx12x4Horizontal" parent="ThawBarrier4x2"/>
    <CUnit id="DestructibleCityDebris2x4Horizontal" parent="ThawBarrier4x2"/>
    <CUnit id="DestructibleIce2x4Horizontal" parent="ThawBarrier4x2"/>
    <CUnit default="1" id="ThawBarrier2x6" parent="ThawBarrier">
        <Footprint value="Footprint2x6"/>
    </CUnit>
    <CUnit id="DestructibleRock2x6Vertical" parent="ThawBarrier2x6"/>
    <CUnit id="DestructibleRockEx12x6Vertical" parent="ThawBarrier2x6"/>
    <CUnit id="DestructibleCityDebris2x6Vertical" parent="ThawBarrier2x6"/>
    <CUnit id="DestructibleIce2x6Vertical" parent="ThawBarrier2x6"/>
    <CUnit default="1" id="ThawBarrier6x2" parent="ThawBarrier">
        <Footprint value="Footprint6x2"/>
    </CUnit>
    <CUnit id="DestructibleRock2x6Horizontal" parent="ThawBarrier6x2"/>
    <CUnit id="DestructibleRockEx12x6Horizontal" parent="ThawBarrier6x2"/>
    <CUnit id="DestructibleCityDebris2x6Horizontal" parent="ThawBarrier6x2"/>
    <CUnit id="DestructibleIce2x6Horizontal" parent="ThawBarrier6x2"/>
    <CUnit default="1" id="ThawBarrier4x12" parent="ThawBarrier">
        <Radius value="3"/>
        <Footprint value="Footprint4x12"/>
    </CUnit>
    <CUnit id="DestructibleRampVerticalHuge" parent="ThawBarrier4x12"/>
    <CUnit id="DestructibleRockEx1VerticalHuge" parent="ThawBarrier4x12"/>
    <CUnit id="DestructibleIceVerticalHuge" parent="ThawBarrier4x12"/>
    <CUnit default="1" id="ThawBarrier12x4" parent="ThawBarrier">
        <Radius value="3"/>
        <Footprint value="Footprint12x4"/>
    </CUnit>
    <CUnit id="DestructibleRampHorizontalHuge" parent="ThawBarrier12x4"/>
    <CUnit id="DestructibleRockEx1HorizontalHuge" parent="ThawBarrier12x4"/>
    <CUnit id="DestructibleIceHorizontalHuge" parent="ThawBarrier12x4"/>
    <CUnit default="1" id="ThawBarrierRising" parent="ThawBarrier">
        <Radius value="3"/>
        <Footprint value="DiagonalRising"/>
    </CUnit>
    <CUnit id="DestructibleRampDiagonalHugeBLUR" parent="ThawBarrierRising"/>
    <CUnit id="DestructibleDebrisRampDiagonalHugeBLUR" parent="ThawBarrierRising"/>
    <CUnit id="DestructibleRockEx1DiagonalHugeBLUR" parent="ThawBarrierRising"/>
    <CUnit id="DestructibleIceDiagonalHugeBLUR" parent="ThawBarrierRising"/>
    <CUnit id="DestructibleCityDebrisHugeDiagonalBLUR" parent="ThawBarrierRising"/>
    <CUnit default="1" id="ThawBarrierFalling" parent="ThawBarrier">
        <Radius value="3"/>
        <Footprint value="DiagonalFalling"/>
    </CUnit>
    <CUnit id="DestructibleRampDiagonalHugeULBR" parent="ThawBarrierFalling"/>
    <CUnit id="DestructibleDebrisRampDiagonalHugeULBR" parent="ThawBarrierFalling"/>
    <CUnit id="DestructibleRockEx1DiagonalHugeULBR" parent="ThawBarrierFalling"/>
    <CUnit id="DestructibleIceDiagonalHugeULBR" parent="ThawBarrierFalling"/>
    <CUnit id="DestructibleCityDebrisHugeDiagonalULBR" parent="ThawBarrierFalling"/>
    <CUnit default="1" id="ThawBarrierTower" parent="ThawBarrier">
        <Radius value="2.5"/>
        <Footprint value="Footprint5x5"/>
        <LifeStart value="500"/>
        <LifeMax value="500"/>
    </CUnit>
    <CUnit id="CollapsibleRockTower" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleRockTowerDiagonal" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleRockTowerRampLeft" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleRockTowerRampRight" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleRockTowerRampLeftGreen" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleRockTowerRampRightGreen" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleTerranTower" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleTerranTowerDiagonal" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleTerranTowerRampLeft" parent="ThawBarrierTower"/>
    <CUnit id="CollapsibleTerranTowerRampRight" parent="ThawBarrierTower"/>
    <CUnit id="CollapsiblePurifierTowerDiagonal" parent="ThawBarrierTower"/>
    <CUnit default="1" id="ThawBarrierRubble" parent="ThawBarrier">
        <Radius value="2.5"/>
        <Footprint value="Footprint5x5"/>
    </CUnit>
    <CUnit id="CollapsibleRockTowerDebris" parent="ThawBarrierRubble"/>
    <CUnit id="CollapsibleRockTowerDebrisRampLeft" parent="ThawBarrierRubble"/>
    <CUnit id="CollapsibleRockTowerDebrisRampRight" parent="ThawBarrierRubble"/>
    <CUnit id="CollapsibleRockTowerDebrisRampLeftGreen" parent="ThawBarrierRubble"/>
    <CUnit id="CollapsibleRockTowerDebrisRampRightGreen" parent="ThawBarrierRubble"/>
    <CUnit id="CollapsibleTerranTowerDebris" parent="ThawBarrierRubble"/>
    <CUnit id="CollapsiblePurifierTowerDebris" parent="ThawBarrierRubble"/>

    <!-- Plates that keep buildings off a ramp, and unseen markers -->
    <CUnit id="UnbuildableRocksDestructible" parent="ThawPlates"/>
    <CUnit id="UnbuildableBricksDestructible" parent="ThawPlates"/>
    <CUnit id="UnbuildablePlatesDestructible" parent="ThawPlates"/>
    <CUnit id="PathingBlocker1x1" parent="ThawMarker">
        <Footprint value="Footprint1x1"/>
    </CUnit>
    <CUnit id="PathingBlocker2x2" parent="ThawMarker">
        <Radius value="1"/>
        <Footprint value="Footprint2x2"/>
    </CUnit>
    <CUnit id="CreepBlocker1x1" parent="ThawMarker"/>
    <CUnit id="PermanentCreepBlocker1x1" parent="ThawMarker"/>
    <CUnit id="CreepOnlyBlocker4x4" parent="ThawMarker"/>
</Catalog>
