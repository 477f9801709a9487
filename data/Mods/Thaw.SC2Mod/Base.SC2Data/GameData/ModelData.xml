<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <!-- The files are built from the descriptions in data/models. -->
    <CModel default="1" id="ThawModel">
        <?token id="Folder"?>
        <Model value="Assets\Thaw\##Folder##\##id##.m3"/>
    </CModel>
    <CModel default="1" id="ThawPainted" parent="ThawModel">
        <TextureDeclares Prefix="Palette">
            <Adaptions TriggerOnSubstring="Palette" Slot="main"/>
        </TextureDeclares>
    </CModel>
    <CModel default="1" id="ThawUnit" parent="ThawPainted" Folder="Units" Occlusion="Show"/>
    <CModel default="1" id="ThawBuilding" parent="ThawPainted" Folder="Buildings" Occlusion="Hide"/>
    <CModel default="1" id="ThawEffect" parent="ThawModel" Folder="Effects" ShadowRadius="0"/>
    <CModel default="1" id="ThawSplat" parent="ThawModel" Folder="Splats"/>
    <CModel default="1" id="ThawNeutral" parent="ThawModel" Folder="Neutral"/>
    <CModel default="1" id="ThawProp" parent="ThawModel" Folder="Props" ShadowRadius="0"/>

    <CModel id="SCV" parent="ThawUnit" WalkAnimMoveSpeed="2.8125"/>
    <CModel id="Probe" parent="ThawUnit" WalkAnimMoveSpeed="2.8125"/>
    <CModel id="Drone" parent="ThawUnit" WalkAnimMoveSpeed="2.8125"/>
    <CModel id="Marine" parent="ThawUnit" WalkAnimMoveSpeed="2.25"/>
    <CModel id="Zergling" parent="ThawUnit" WalkAnimMoveSpeed="2.9531"/>
    <CModel id="Zealot" parent="ThawUnit" WalkAnimMoveSpeed="2.25">
        <Events Anim="Walk,00" Name="Step" Type="Sound" Time="0.17" Payload="Step"/>
        <Events Anim="Walk,00" Name="Step" Type="Sound" Time="0.51" Payload="Step"/>
    </CModel>
    <CModel id="MarineBust" parent="ThawUnit"/>
    <CModel id="Badger" parent="ThawUnit" WalkAnimMoveSpeed="2.25" Tipability="1" TipabilityLength="1.4" TipabilityWidth="1.2">
        <Events Anim="Walk,00" Name="Tracks" Type="Footprint" Time="0.1" Payload="Tracks"/>
    </CModel>
    <CModel id="Stork" parent="ThawUnit"/>

    <CModel id="CommandCenter" parent="ThawBuilding" SelectionRadius="3.1"/>
    <CModel id="Nexus" parent="ThawBuilding" SelectionRadius="3.1"/>
    <CModel id="Hatchery" parent="ThawBuilding" SelectionRadius="3.1"/>
    <CModel id="Barracks" parent="ThawBuilding" SelectionRadius="2.1"/>
    <CModel id="SupplyDepot" parent="ThawBuilding" SelectionRadius="1.4"/>
    <CModel id="Thornpod" parent="ThawBuilding"/>
    <CModel id="Scaffold" parent="ThawBuilding"/>
    <CModel id="Radar" parent="ThawBuilding" ShadowRadius="0"/>

    <CModel id="MuzzleFlash" parent="ThawEffect"/>
    <CModel id="CannonFlash" parent="ThawEffect"/>
    <CModel id="Sparks" parent="ThawEffect"/>
    <CModel id="Splash" parent="ThawEffect"/>
    <CModel id="Slash" parent="ThawEffect"/>
    <CModel id="Explosion" parent="ThawEffect"/>
    <CModel id="Gore" parent="ThawEffect"/>
    <CModel id="Shell" parent="ThawEffect"/>
    <CModel id="Spit" parent="ThawEffect"/>
    <CModel id="MendBeam" parent="ThawEffect"/>
    <CModel id="MendMark" parent="ThawEffect"/>
    <CModel id="Jet" parent="ThawEffect"/>
    <CModel id="JetLong" parent="ThawEffect"/>
    <CModel id="Chevrons" parent="ThawEffect"/>

    <CModel id="Scorch" parent="ThawSplat"/>
    <CModel id="Stain" parent="ThawSplat"/>
    <CModel id="Creep" parent="ThawSplat"/>
    <CModel id="Tracks" parent="ThawSplat"/>

    <CModel id="MineralField" parent="ThawNeutral" VariationCount="3"/>
    <CModel id="RichMineralField" parent="ThawNeutral" VariationCount="3"/>
    <CModel id="VespeneGeyser" parent="ThawNeutral"/>
    <CModel id="RichVespeneGeyser" parent="ThawNeutral"/>
    <CModel id="XelNagaTower" parent="ThawNeutral"/>
    <CModel id="Barrier2x2" parent="ThawNeutral"/>
    <CModel id="Barrier4x4" parent="ThawNeutral"/>
    <CModel id="Barrier6x6" parent="ThawNeutral"/>
    <CModel id="Barrier2x4" parent="ThawNeutral"/>
    <CModel id="Barrier4x2" parent="ThawNeutral"/>
    <CModel id="Barrier2x6" parent="ThawNeutral"/>
    <CModel id="Barrier6x2" parent="ThawNeutral"/>
    <CModel id="BarrierWall" parent="ThawNeutral"/>
    <CModel id="BarrierTower" parent="ThawNeutral"/>
    <CModel id="Plates" parent="ThawNeutral"/>

    <CModel id="PineTree" parent="ThawProp" VariationCount="3" ShadowRadius="1"/>
    <CModel id="RoundTree" parent="ThawProp" VariationCount="3" ShadowRadius="1.1"/>
    <CModel id="Bush" parent="ThawProp" VariationCount="2" ShadowRadius="0.6"/>
    <CModel id="Flowers" parent="ThawProp" VariationCount="2"/>
    <CModel id="Reeds" parent="ThawProp"/>
    <CModel id="Pebbles" parent="ThawProp"/>
    <CModel id="Toadstools" parent="ThawProp" ShadowRadius="0.5"/>
    <CModel id="Rock" parent="ThawProp" VariationCount="3" ShadowRadius="0.75"/>
    <CModel id="RockLarge" parent="ThawProp" VariationCount="2" ShadowRadius="1.3"/>
    <CModel id="CrystalLarge" parent="ThawProp" ShadowRadius="1.2"/>
    <CModel id="Crate" parent="ThawProp" VariationCount="2" ShadowRadius="0.65"/>
    <CModel id="Banner" parent="ThawProp"/>

    <CModel id="Invisible"/>
</Catalog>
