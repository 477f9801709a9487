<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <!-- A unit does not name its actor: the actor answers the unit's birth. -->
    <CActorUnit default="1">
        <?token id="unitName" type="CUnitLink"?>
        <Model value="##unitName##"/>
        <On Terms="UnitBirth.##unitName##" Send="Create"/>
    </CActorUnit>
    <CActorDoodad default="1">
        <Model value="##id##"/>
    </CActorDoodad>

    <!-- The parents that maps give their own unit actors. -->
    <CActorUnit default="1" id="GenericUnitMinimal"/>
    <CActorUnit default="1" id="GenericUnitBase" parent="GenericUnitMinimal"/>
    <CActorUnit default="1" id="GenericUnitStandard" parent="GenericUnitBase"/>

    <!-- Units that maps take from the base game -->
    <CActorUnit id="SCV" unitName="SCV"/>
    <CActorUnit id="Probe" unitName="Probe"/>
    <CActorUnit id="Drone" unitName="Drone"/>
    <CActorUnit id="Marine" unitName="Marine"/>
    <CActorUnit id="Zergling" unitName="Zergling"/>
    <CActorUnit id="Zealot" unitName="Zealot"/>
    <CActorUnit id="CommandCenter" unitName="CommandCenter"/>
    <CActorUnit id="Nexus" unitName="Nexus"/>
    <CActorUnit id="Hatchery" unitName="Hatchery"/>
    <CActorUnit id="Barracks" unitName="Barracks"/>
    <CActorUnit id="SupplyDepot" unitName="SupplyDepot"/>
    <CActorUnit id="XelNagaTower" unitName="XelNagaTower"/>

    <!-- The demo's own units -->
    <CActorUnit id="Badger" unitName="Badger"/>
    <CActorUnit id="Stork" unitName="Stork"/>
    <CActorUnit id="Thornpod" unitName="Thornpod"/>

    <!-- Resources -->
    <CActorUnit id="MineralField" unitName="MineralField"/>
    <CActorUnit id="MineralField450" unitName="MineralField450" Model="MineralField"/>
    <CActorUnit id="MineralField750" unitName="MineralField750" Model="MineralField"/>
    <CActorUnit id="MineralFieldOpaque" unitName="MineralFieldOpaque" Model="MineralField"/>
    <CActorUnit id="MineralFieldOpaque900" unitName="MineralFieldOpaque900" Model="MineralField"/>
    <CActorUnit id="LabMineralField" unitName="LabMineralField" Model="MineralField"/>
    <CActorUnit id="LabMineralField750" unitName="LabMineralField750" Model="MineralField"/>
    <CActorUnit id="BattleStationMineralField" unitName="BattleStationMineralField" Model="MineralField"/>
    <CActorUnit id="BattleStationMineralField750" unitName="BattleStationMineralField750" Model="MineralField"/>
    <CActorUnit id="PurifierMineralField" unitName="PurifierMineralField" Model="MineralField"/>
    <CActorUnit id="PurifierMineralField750" unitName="PurifierMineralField750" Model="MineralField"/>
    <CActorUnit id="RichMineralField" unitName="RichMineralField"/>
    <CActorUnit id="RichMineralField750" unitName="RichMineralField750" Model="RichMineralField"/>
    <CActorUnit id="PurifierRichMineralField" unitName="PurifierRichMineralField" Model="RichMineralField"/>
    <CActorUnit id="PurifierRichMineralField750" unitName="PurifierRichMineralField750" Model="RichMineralField"/>
    <CActorUnit id="VespeneGeyser" unitName="VespeneGeyser"/>
    <CActorUnit id="SpacePlatformGeyser" unitName="SpacePlatformGeyser" Model="VespeneGeyser"/>
    <CActorUnit id="ProtossVespeneGeyser" unitName="ProtossVespeneGeyser" Model="VespeneGeyser"/>
    <CActorUnit id="PurifierVespeneGeyser" unitName="PurifierVespeneGeyser" Model="VespeneGeyser"/>
    <CActorUnit id="ShakurasVespeneGeyser" unitName="ShakurasVespeneGeyser" Model="VespeneGeyser"/>
    <CActorUnit id="RichVespeneGeyser" unitName="RichVespeneGeyser"/>

    <!-- Barriers -->
    <CActorUnit id="Rocks2x2NonConjoined" unitName="Rocks2x2NonConjoined" Model="Barrier2x2"/>
    <CActorUnit id="Debris2x2NonConjoined" unitName="Debris2x2NonConjoined" Model="Barrier2x2"/>
    <CActorUnit id="DestructibleRock4x4" unitName="DestructibleRock4x4" Model="Barrier4x4"/>
    <CActorUnit id="DestructibleRockEx14x4" unitName="DestructibleRockEx14x4" Model="Barrier4x4"/>
    <CActorUnit id="DestructibleDebris4x4" unitName="DestructibleDebris4x4" Model="Barrier4x4"/>
    <CActorUnit id="DestructibleCityDebris4x4" unitName="DestructibleCityDebris4x4" Model="Barrier4x4"/>
    <CActorUnit id="DestructibleIce4x4" unitName="DestructibleIce4x4" Model="Barrier4x4"/>
    <CActorUnit id="DestructibleRock6x6" unitName="DestructibleRock6x6" Model="Barrier6x6"/>
    <CActorUnit id="DestructibleRockEx16x6" unitName="DestructibleRockEx16x6" Model="Barrier6x6"/>
    <CActorUnit id="DestructibleDebris6x6" unitName="DestructibleDebris6x6" Model="Barrier6x6"/>
    <CActorUnit id="DestructibleCityDebris6x6" unitName="DestructibleCityDebris6x6" Model="Barrier6x6"/>
    <CActorUnit id="DestructibleIce6x6" unitName="DestructibleIce6x6" Model="Barrier6x6"/>
    <CActorUnit id="DestructibleExpeditionGate6x6" unitName="DestructibleExpeditionGate6x6" Model="Barrier6x6"/>
    <CActorUnit id="DestructibleRock2x4Vertical" unitName="DestructibleRock2x4Vertical" Model="Barrier2x4"/>
    <CActorUnit id="DestructibleRockEx12x4Vertical" unitName="DestructibleRockEx12x4Vertical" Model="Barrier4x2"/>
    <CActorUnit id="DestructibleCityDebris2x4Vertical" unitName="DestructibleCityDebris2x4Vertical" Model="Barrier4x2"/>
    <CActorUnit id="DestructibleIce2x4Vertical" unitName="DestructibleIce2x4Vertical" Model="Barrier4x2"/>
    <CActorUnit id="DestructibleRock2x4Horizontal" unitName="DestructibleRock2x4Horizontal" Model="Barrier2x4"/>
    <CActorUnit id="DestructibleRockEx12x4Horizontal" unitName="DestructibleRockEx12x4Horizontal" Model="Barrier4x2"/>
    <CActorUnit id="DestructibleCityDebris2x4Horizontal" unitName="DestructibleCityDebris2x4Horizontal" Model="Barrier4x2"/>
    <CActorUnit id="DestructibleIce2x4Horizontal" unitName="DestructibleIce2x4Horizontal" Model="Barrier4x2"/>
    <CActorUnit id="DestructibleRock2x6Vertical" unitName="DestructibleRock2x6Vertical" Model="Barrier2x6"/>
    <CActorUnit id="DestructibleRockEx12x6Vertical" unitName="DestructibleRockEx12x6Vertical" Model="Barrier6x2"/>
    <CActorUnit id="DestructibleCityDebris2x6Vertical" unitName="DestructibleCityDebris2x6Vertical" Model="Barrier6x2"/>
    <CActorUnit id="DestructibleIce2x6Vertical" unitName="DestructibleIce2x6Vertical" Model="Barrier6x2"/>
    <CActorUnit id="DestructibleRock2x6Horizontal" unitName="DestructibleRock2x6Horizontal" Model="Barrier2x6"/>
    <CActorUnit id="DestructibleRockEx12x6Horizontal" unitName="DestructibleRockEx12x6Horizontal" Model="Barrier6x2"/>
    <CActorUnit id="DestructibleCityDebris2x6Horizontal" unitName="DestructibleCityDebris2x6Horizontal" Model="Barrier6x2"/>
    <CActorUnit id="DestructibleIce2x6Horizontal" unitName="DestructibleIce2x6Horizontal" Model="Barrier6x2"/>
    <CActorUnit id="DestructibleRampVerticalHuge" unitName="DestructibleRampVerticalHuge" Model="BarrierWall"/>
    <CActorUnit id="DestructibleRockEx1VerticalHuge" unitName="DestructibleRockEx1VerticalHuge" Model="BarrierWall"/>
    <CActorUnit id="DestructibleIceVerticalHuge" unitName="DestructibleIceVerticalHuge" Model="BarrierWall"/>
    <CActorUnit id="DestructibleRampHorizontalHuge" unitName="DestructibleRampHorizontalHuge" Model="BarrierWall"/>
    <CActorUnit id="DestructibleRockEx1HorizontalHuge" unitName="DestructibleRockEx1HorizontalHuge" Model="BarrierWall"/>
    <CActorUnit id="DestructibleIceHorizontalHuge" unitName="DestructibleIceHorizontalHuge" Model="BarrierWall"/>
    <CActorUnit id="DestructibleRampDiagonalHugeBLUR" unitName="DestructibleRampDiagonalHugeBLUR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleDebrisRampDiagonalHugeBLUR" unitName="DestructibleDebrisRampDiagonalHugeBLUR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleRockEx1DiagonalHugeBLUR" unitName="DestructibleRockEx1DiagonalHugeBLUR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleIceDiagonalHugeBLUR" unitName="DestructibleIceDiagonalHugeBLUR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleCityDebrisHugeDiagonalBLUR" unitName="DestructibleCityDebrisHugeDiagonalBLUR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleRampDiagonalHugeULBR" unitName="DestructibleRampDiagonalHugeULBR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleDebrisRampDiagonalHugeULBR" unitName="DestructibleDebrisRampDiagonalHugeULBR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleRockEx1DiagonalHugeULBR" unitName="DestructibleRockEx1DiagonalHugeULBR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleIceDiagonalHugeULBR" unitName="DestructibleIceDiagonalHugeULBR" Model="BarrierWall"/>
    <CActorUnit id="DestructibleCityDebrisHugeDiagonalULBR" unitName="DestructibleCityDebrisHugeDiagonalULBR" Model="BarrierWall"/>
    <CActorUnit id="CollapsibleRockTower" unitName="CollapsibleRockTower" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleRockTowerDiagonal" unitName="CollapsibleRockTowerDiagonal" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleRockTowerRampLeft" unitName="CollapsibleRockTowerRampLeft" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleRockTowerRampRight" unitName="CollapsibleRockTowerRampRight" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleRockTowerRampLeftGreen" unitName="CollapsibleRockTowerRampLeftGreen" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleRockTowerRampRightGreen" unitName="CollapsibleRockTowerRampRightGreen" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleTerranTower" unitName="CollapsibleTerranTower" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleTerranTowerDiagonal" unitName="CollapsibleTerranTowerDiagonal" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleTerranTowerRampLeft" unitName="CollapsibleTerranTowerRampLeft" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleTerranTowerRampRight" unitName="CollapsibleTerranTowerRampRight" Model="BarrierTower"/>
    <CActorUnit id="CollapsiblePurifierTowerDiagonal" unitName="CollapsiblePurifierTowerDiagonal" Model="BarrierTower"/>
    <CActorUnit id="CollapsibleRockTowerDebris" unitName="CollapsibleRockTowerDebris" Model="Barrier6x6"/>
    <CActorUnit id="CollapsibleRockTowerDebrisRampLeft" unitName="CollapsibleRockTowerDebrisRampLeft" Model="Barrier6x6"/>
    <CActorUnit id="CollapsibleRockTowerDebrisRampRight" unitName="CollapsibleRockTowerDebrisRampRight" Model="Barrier6x6"/>
    <CActorUnit id="CollapsibleRockTowerDebrisRampLeftGreen" unitName="CollapsibleRockTowerDebrisRampLeftGreen" Model="Barrier6x6"/>
    <CActorUnit id="CollapsibleRockTowerDebrisRampRightGreen" unitName="CollapsibleRockTowerDebrisRampRightGreen" Model="Barrier6x6"/>
    <CActorUnit id="CollapsibleTerranTowerDebris" unitName="CollapsibleTerranTowerDebris" Model="Barrier6x6"/>
    <CActorUnit id="CollapsiblePurifierTowerDebris" unitName="CollapsiblePurifierTowerDebris" Model="Barrier6x6"/>

    <!-- Plates that keep buildings off a ramp, and unseen markers -->
    <CActorUnit id="UnbuildableRocksDestructible" unitName="UnbuildableRocksDestructible" Model="Plates"/>
    <CActorUnit id="UnbuildableBricksDestructible" unitName="UnbuildableBricksDestructible" Model="Plates"/>
    <CActorUnit id="UnbuildablePlatesDestructible" unitName="UnbuildablePlatesDestructible" Model="Plates"/>
    <CActorUnit id="PathingBlocker1x1" unitName="PathingBlocker1x1" Model="Invisible"/>
    <CActorUnit id="PathingBlocker2x2" unitName="PathingBlocker2x2" Model="Invisible"/>
    <CActorUnit id="CreepBlocker1x1" unitName="CreepBlocker1x1" Model="Invisible"/>
    <CActorUnit id="PermanentCreepBlocker1x1" unitName="PermanentCreepBlocker1x1" Model="Invisible"/>
    <CActorUnit id="CreepOnlyBlocker4x4" unitName="CreepOnlyBlocker4x4" Model="Invisible"/>

    <!-- Props -->
    <CActorDoodad id="PineTree" Footprint="Footprint1x1"/>
    <CActorDoodad id="RoundTree" Footprint="Footprint1x1"/>
    <CActorDoodad id="Bush"/>
    <CActorDoodad id="Flowers"/>
    <CActorDoodad id="Reeds"/>
    <CActorDoodad id="Pebbles"/>
    <CActorDoodad id="Toadstools"/>
    <CActorDoodad id="Rock" Footprint="Footprint1x1"/>
    <CActorDoodad id="RockLarge" Footprint="Footprint2x2"/>
    <CActorDoodad id="CrystalLarge" Footprint="Footprint2x2"/>
    <CActorDoodad id="Crate" Footprint="Footprint1x1"/>
    <CActorDoodad id="Banner"/>

    <!-- The thickets and unseen blockers of ladder maps -->
    <CActorDoodad id="BelShirCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="CharDunesCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="DesertWorldCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="IceWorldCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="MarSaraCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="MeinhoffCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="ShakurasCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="SpacePlatformCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="UlnarCurtain" Model="Reeds" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="InvisibleCurtain" Model="Invisible" Footprint="Unbuildable1x1"/>
    <CActorDoodad id="PathingBlocker1x1Doodad" Model="Invisible" Footprint="Footprint1x1"/>
    <CActorDoodad id="PathingBlocker2x2Doodad" Model="Invisible" Footprint="Footprint2x2"/>
    <CActorDoodad id="PathingandSightBlocker1x1Doodad" Model="Invisible" Footprint="Footprint1x1"/>
    <CActorDoodad id="PathingandSightBlocker2x2Doodad" Model="Invisible" Footprint="Footprint2x2"/>
</Catalog>
