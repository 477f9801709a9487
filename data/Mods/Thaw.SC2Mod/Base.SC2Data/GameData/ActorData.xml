<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <!-- A unit does not name its actor: the actor answers the unit's birth. -->
    <CActorUnit default="1">
        <?token id="unitName" type="CUnitLink"?>
        <Aliases value="_Unit"/>
        <Aliases value="_Selectable"/>
        <Model value="##unitName##"/>
        <Baselines index="Stand" AnimProps="Stand"/>
        <Baselines index="Walk" AnimProps="Walk"/>
        <DeathActorModel value="UnitDeathModel"/>
        <DeathActorSound value="UnitDeathSound"/>
        <DeathArray index="Normal" AnimProps="Death" ModelLink="##unitName##"/>
        <PortraitActor value="PortraitActor"/>
        <EventDataSound Actor="UnitSound"/>
        <EventDataFootprint Actor="UnitFootprint"/>
        <StatusBarFlags index="Shields" value="1"/>
        <StatusBarFlags index="Life" value="1"/>
        <StatusBarFlags index="Energy" value="1"/>
        <StatusBarFlags index="Cargo" value="1"/>
        <StatusBarFlags index="Progress" value="1"/>
        <StatusBarFlags index="Duration" value="1"/>
        <On Terms="UnitBirth.##unitName##" Send="Create"/>
        <On Terms="UnitConstruction.##unitName##.Start" Send="Create"/>
    </CActorUnit>
    <CActorDoodad default="1">
        <Model value="##id##"/>
    </CActorDoodad>
    <CActorModel default="1">
        <Model value="##id##"/>
    </CActorModel>
    <CActorBeamSimple default="1">
        <Model value="##id##"/>
    </CActorBeamSimple>
    <CActorSplat default="1">
        <Model value="##id##"/>
    </CActorSplat>
    <CActorSound default="1">
        <Sound value="##id##"/>
    </CActorSound>
    <CActorTurret default="1">
        <YawQuery Methods="TurretZ"/>
        <TurretBody Subject="_Unit" Actor="Find"/>
    </CActorTurret>

    <!-- The parents that maps give their own actors. -->
    <CActorUnit default="1" id="GenericUnitMinimal"/>
    <CActorUnit default="1" id="GenericUnitBase" parent="GenericUnitMinimal"/>
    <CActorUnit default="1" id="GenericUnitStandard" parent="GenericUnitBase"/>
    <CActorModel default="1" id="ModelAnimationStyleOneShot">
        <On Terms="ActorCreation" Send="AnimPlay Once Stand"/>
        <On Terms="AnimDone; AnimName Once" Send="Destroy"/>
    </CActorModel>
    <CActorModel default="1" id="ModelAnimationStyleContinuous">
        <On Terms="ActorCreation" Send="AnimPlay Always Stand PlayForever"/>
        <On Terms="ActorOrphan" Send="Destroy"/>
    </CActorModel>
    <CActorModel default="1" id="ModelAddition" parent="ModelAnimationStyleContinuous">
        <Host Subject="_Selectable"/>
        <Inherits index="Visibility" value="1"/>
    </CActorModel>
    <CActorSound default="1" id="SoundOneShot">
        <On Terms="SoundDone" Send="Destroy"/>
    </CActorSound>
    <CActorSound default="1" id="SoundContinuous" parent="SoundOneShot">
        <On Terms="ActorOrphan" Send="Destroy"/>
    </CActorSound>
    <CActorMissile default="1" id="GenericAttackMissile">
        <?token id="unitName" type="CUnitLink"?>
        <Aliases value="_Unit"/>
        <Aliases value="_Missile"/>
        <Model value="##unitName##"/>
        <On Terms="UnitBirth.##unitName##" Send="Create"/>
        <On Terms="ActorCreation" Send="AnimPlay Always Stand PlayForever"/>
        <On Terms="UnitDeath" Send="Destroy"/>
        <On Terms="ActorOrphan" Send="Destroy"/>
    </CActorMissile>
    <!-- A blow names effectAttack; a missile names effectLaunch and effectImpact. -->
    <CActorAction default="1" id="GenericAttack">
        <?token id="effectAttack" type="CEffectLink" value="None"?>
        <?token id="effectLaunch" type="CEffectLink" value="None"?>
        <?token id="effectImpact" type="CEffectLink" value="None"?>
        <Aliases value="_ActorAction"/>
        <LaunchAttachQuery Methods="Weapon" Fallback="Center"/>
        <LaunchModel value="AttackModel"/>
        <LaunchSound value="AttackSound"/>
        <ImpactAttachQuery Methods="Center"/>
        <ImpactModel value="AttackModel"/>
        <ImpactSound value="AttackSound"/>
        <On Terms="Effect.##effectAttack##.Start; At Caster" Send="Create"/>
        <On Terms="Effect.##effectLaunch##.Start; At Caster" Send="Create"/>
        <On Terms="Effect.##effectImpact##.Start; FromEffectTreeDescendant" Send="ActionImpact"/>
    </CActorAction>

    <!-- What other actors create, and give a model or a sound. -->
    <CActorModel id="AttackModel" parent="ModelAnimationStyleOneShot" Model="Invisible"/>
    <CActorSound id="AttackSound" parent="SoundOneShot" Sound=""/>
    <CActorSound id="UnitSound" parent="SoundOneShot" Sound=""/>
    <CActorSound id="UnitDeathSound" parent="SoundOneShot" Sound=""/>
    <CActorPortrait id="PortraitActor"/>
    <CActorModel id="UnitDeathModel" Model="Invisible">
        <Aliases value="_DeathModel"/>
        <Inherits index="Scale" value="1"/>
        <On Terms="ActorCreation" Send="TimerSet 1 Fade"/>
        <On Terms="TimerExpired; TimerName Fade" Send="SetOpacity 0 0.5"/>
        <On Terms="ActorCreation" Send="TimerSet 1.5 Gone"/>
        <On Terms="TimerExpired; TimerName Gone" Send="Destroy"/>
    </CActorModel>
    <CActorModel id="WreckModel" parent="UnitDeathModel">
        <On Terms="ActorCreation" Send="TextureSelectById Burnt"/>
    </CActorModel>

    <!-- Site operations -->
    <CActorSiteOpAttach id="SOpAttachCenter">
        <AttachQuery Methods="Center"/>
    </CActorSiteOpAttach>
    <CActorSiteOpAttach id="SOpAttachWeapon">
        <AttachQuery Methods="Weapon" Fallback="Center"/>
    </CActorSiteOpAttach>
    <CActorSiteOpAttach id="SOpAttachOverhead">
        <AttachQuery Methods="Overhead" Fallback="Center"/>
    </CActorSiteOpAttach>
    <CActorSiteOpLocalOffset id="SOpAbove" LocalOffset="0,0,0.8"/>
    <CActorSiteOpLocalOffset id="SOpStorkExhaust" LocalOffset="0,1.25,0.22"/>
    <CActorSiteOpLocalOffset id="SOpBarracksRoof" LocalOffset="-0.5,0.6,1.75"/>
    <CActorSiteOpHeight id="SOpHeightOfTarget">
        <HostHeight Subject="_Unit" Scope="Target" Actor="Find"/>
    </CActorSiteOpHeight>
    <CActorSiteOpRotator id="SOpSweep" LocalAxis="0,0,1" Rate="70"/>
    <CActorSiteOpRotationRandom id="SOpAnyYaw" YawHalfAngle="180"/>
    <CActorSiteOpRotationExplicit id="SOpLookDown" Forward="0,-0.5,-1" Up="0,-1,0.5" IsLocal="1"/>
    <CActorSiteOpForward id="SOpFaceCamera" Forward="0,-1,0"/>
    <CActorSiteOpUp id="SOpUpright" Up="0,0,1"/>

    <!-- Marks on the ground, which fade after a while -->
    <CActorSplat default="1" id="ThawMark" FadeIn="0.2" HoldTime="20" FadeOut="4">
        <HostSiteOps Ops="SOpAnyYaw" HoldPosition="1" HoldRotation="1"/>
    </CActorSplat>
    <CActorSplat id="Scorch" parent="ThawMark" Color="170,255,255,255">
        <On Terms="Effect.BadgerBlast.Start; At Effect" Send="Create"/>
    </CActorSplat>
    <CActorSplat id="Crater" parent="ThawMark" Model="Scorch" Scale="2.6" Color="220,255,255,255"/>
    <CActorSplat id="Oil" parent="ThawMark" Model="Stain" Color="170,56,52,60"/>
    <CActorSplat id="Ichor" parent="ThawMark" Model="Stain" Color="200,150,210,60"/>
    <CActorSplat id="IchorPool" parent="Ichor" Scale="3"/>
    <CActorSplat id="UnitFootprint" Model="Tracks" Color="70,255,255,255" HoldTime="2" FadeOut="3">
        <HostSiteOps HoldPosition="1" HoldRotation="1"/>
    </CActorSplat>
    <CActorSplat id="Creep" Color="225,255,255,255">
        <Host Subject="_Selectable"/>
        <On Terms="ActorOrphan" Send="SetOpacity 0 6"/>
        <On Terms="ActorOrphan" Send="TimerSet 6 Gone"/>
        <On Terms="TimerExpired; TimerName Gone" Send="Destroy"/>
    </CActorSplat>
    <CActorSplat id="HiveCreep" parent="Creep" Model="Creep" Scale="2.6"/>

    <!-- Lights -->
    <CActorLightOmni default="1" id="ThawFlash">
        <On Terms="TimerExpired" Send="Destroy"/>
    </CActorLightOmni>
    <CActorLightOmni id="MuzzleLight" parent="ThawFlash" Scale="0.45">
        <Host Subject="_Selectable"/>
        <HostSiteOps Ops="SOpAttachWeapon"/>
        <On Terms="ActorCreation" Send="SetTintColor 110,76,34"/>
        <On Terms="ActorCreation" Send="TimerSet 0.15"/>
    </CActorLightOmni>
    <CActorLightOmni id="BlastLight" parent="ThawFlash">
        <HostSiteOps Ops="SOpAbove"/>
        <On Terms="Effect.BadgerBlast.Start; At Effect" Send="Create"/>
        <On Terms="ActorCreation" Send="SetTintColor 255,140,50"/>
        <On Terms="ActorCreation" Send="TimerSet 0.45"/>
    </CActorLightOmni>
    <CActorLightSpot id="StorkLamp" Scale="1.8">
        <Host Subject="_Selectable"/>
        <HostSiteOps Ops="SOpAttachWeapon SOpLookDown"/>
        <On Terms="ActorCreation" Send="SetTintColor 170,165,130"/>
        <On Terms="ActorOrphan" Send="Destroy"/>
    </CActorLightSpot>

    <!-- Attacks -->
    <CActorAction id="WorkerAttack" parent="GenericAttack" effectAttack="WorkerTool">
        <ImpactMap index="None" Model="Sparks" Sound="Bite"/>
    </CActorAction>
    <CActorAction id="MarineAttack" parent="GenericAttack" effectAttack="MarineRifle">
        <LaunchAssets Model="MuzzleFlash" Sound="Rifle"/>
        <ImpactMap index="None" Model="Sparks"/>
    </CActorAction>
    <CActorAction id="ZerglingAttack" parent="GenericAttack" effectAttack="ZerglingBite">
        <ImpactMap index="None" Model="Slash" Sound="Bite"/>
    </CActorAction>
    <CActorAction id="ZealotAttack" parent="GenericAttack" effectAttack="ZealotBlade">
        <ImpactMap index="None" Model="Slash" Sound="Blade"/>
    </CActorAction>
    <CActorAction id="BadgerAttack" parent="GenericAttack" effectLaunch="BadgerCannon" effectImpact="BadgerBlast">
        <Missile value="Shell"/>
        <LaunchAssets Model="CannonFlash" Sound="Cannon"/>
        <ImpactMap index="None" Model="Explosion" Sound="Blast"/>
    </CActorAction>
    <CActorMissile id="Shell" parent="GenericAttackMissile" unitName="Shell"/>
    <CActorTurret id="BadgerTurret">
        <On Terms="TurretEnable.Badger" Send="Create"/>
    </CActorTurret>
    <CActorAction id="ThornpodAttack" parent="GenericAttack" effectLaunch="ThornpodSpit" effectImpact="ThornpodSplash">
        <Missile value="Spit"/>
        <LaunchAssets Sound="Spit"/>
        <ImpactMap index="None" Model="Splash" Sound="Splash"/>
    </CActorAction>
    <CActorMissile id="Spit" parent="GenericAttackMissile" unitName="Spit"/>

    <!-- Abilities -->
    <CActorEventMacro id="WhileMending">
        <On Terms="Effect.Mend.Start" Send="Create"/>
        <On Terms="Effect.Mend.Stop" Send="Destroy"/>
        <On Terms="ActorOrphan" Send="Destroy"/>
    </CActorEventMacro>
    <CActorBeamSimple id="MendBeam">
        <Macros value="WhileMending"/>
        <HostLaunch Subject="_Unit" Scope="Caster" Actor="Find"/>
        <HostLaunchSiteOps Ops="SOpAttachWeapon"/>
        <HostImpact Subject="_Unit" Scope="Target" Actor="Find"/>
        <HostImpactSiteOps Ops="SOpAttachCenter"/>
        <On Terms="ActorCreation" Send="AnimPlay Always Stand PlayForever"/>
    </CActorBeamSimple>
    <CActorModel id="MendMark" parent="ModelAnimationStyleContinuous">
        <Macros value="WhileMending"/>
        <Host Subject="_Unit" Scope="Target" Actor="Find"/>
        <HostSiteOps Ops="SOpHeightOfTarget SOpAbove SOpAbove SOpUpright SOpFaceCamera"/>
    </CActorModel>
    <CActorSound id="MendHum" parent="SoundContinuous" Sound="Hum">
        <Macros value="WhileMending"/>
        <Host Subject="_Unit" Scope="Caster" Actor="Find"/>
    </CActorSound>
    <CActorModel id="SurgeMark" parent="ModelAddition" Model="Chevrons">
        <HostSiteOps Ops="SOpAttachOverhead SOpUpright SOpFaceCamera"/>
        <On Terms="Behavior.Surge.On" Send="Create"/>
        <On Terms="Behavior.Surge.Off" Send="Destroy"/>
    </CActorModel>
    <CActorSound id="SurgeSound" parent="SoundOneShot" Sound="Surge">
        <On Terms="Behavior.Surge.On" Send="Create"/>
    </CActorSound>

    <!-- Parts and remains of units -->
    <CActorModel id="Radar" parent="ModelAddition">
        <HostSiteOps Ops="SOpBarracksRoof SOpSweep"/>
    </CActorModel>
    <CActorModel id="Jet" parent="ModelAddition">
        <HostSiteOps Ops="SOpAttachCenter SOpStorkExhaust"/>
        <On Terms="Signal.*.Thrust" Send="ModelSwap JetLong"/>
        <On Terms="Signal.*.Hover" Send="ModelSwap Jet"/>
    </CActorModel>
    <CActorModel id="Gore" parent="ModelAnimationStyleOneShot"/>
    <CActorModel id="GoreLarge" parent="ModelAnimationStyleOneShot" Model="Gore" Scale="3"/>
    <CActorModel id="Explosion" parent="ModelAnimationStyleOneShot" Scale="1.3"/>
    <CActorModel id="ExplosionLarge" parent="ModelAnimationStyleOneShot" Model="Explosion" Scale="2.8"/>

    <CActorEventMacro id="FlashesWhenHit">
        <On Terms="UnitDamaged" Send="SetTintColor 255,150,140"/>
        <On Terms="UnitDamaged" Send="SetTintColor 255,255,255 0.25"/>
    </CActorEventMacro>
    <CActorEventMacro id="DiesAsMachine">
        <On Terms="UnitDeath" Send="Create Explosion"/>
        <On Terms="UnitDeath" Send="Create Scorch"/>
    </CActorEventMacro>
    <CActorEventMacro id="DiesAsBuilding">
        <On Terms="UnitDeath" Send="Create ExplosionLarge"/>
        <On Terms="UnitDeath" Send="Create BlastLight"/>
        <On Terms="UnitDeath" Send="Create Crater"/>
    </CActorEventMacro>
    <CActorEventMacro id="DiesAsBug">
        <On Terms="UnitDeath" Send="Create Gore"/>
        <On Terms="UnitDeath" Send="Create Ichor"/>
    </CActorEventMacro>
    <CActorEventMacro id="DiesAsGrowth">
        <On Terms="UnitDeath" Send="Create GoreLarge"/>
        <On Terms="UnitDeath" Send="Create IchorPool"/>
    </CActorEventMacro>

    <!-- What the mod's own units share. `voice` starts the ids of their answers. -->
    <CActorUnit default="1" id="ThawUnit" parent="GenericUnitBase">
        <?token id="voice" value="Radio"?>
        <?token id="armor" value="Plating"?>
        <?token id="deathSound" value="Blast"?>
        <BuildModel value="Scaffold"/>
        <PortraitModel value="##unitName##"/>
        <DeathArray index="Normal" SoundLink="##deathSound##"/>
        <UnitIcon value="Assets\Thaw\Icons\##unitName##.dds"/>
        <GroupIcon>
            <Image value="Assets\Thaw\Wireframes\##unitName##.dds"/>
        </GroupIcon>
        <Wireframe>
            <Image value="Assets\Thaw\Wireframes\##unitName##.dds"/>
        </Wireframe>
        <LifeArmorIcon value="Assets\Thaw\Icons\##armor##.dds"/>
        <ShieldArmorIcon value="Assets\Thaw\Icons\Field.dds"/>
        <SoundArray index="What" value="##voice##What"/>
        <SoundArray index="Yes" value="##voice##Yes"/>
        <SoundArray index="Attack" value="##voice##Attack"/>
        <SoundArray index="Pissed" value="##voice##Pissed"/>
        <SoundArray index="Ready" value="##voice##Ready"/>
        <On Terms="WeaponStart.*.AttackStart" Send="AnimBracketStart Attack Attack"/>
        <On Terms="WeaponStop.*.AttackStop" Send="AnimBracketStop Attack"/>
    </CActorUnit>

    <!-- Units that maps take from the base game -->
    <CActorUnit id="SCV" parent="ThawUnit" unitName="SCV" BarWidth="42" BarOffset="40">
        <Macros value="DiesAsMachine"/>
    </CActorUnit>
    <CActorUnit id="Probe" parent="ThawUnit" unitName="Probe" voice="Chime" deathSound="Shatter" BarWidth="42" BarOffset="45">
        <On Terms="UnitDeath" Send="Create Oil"/>
    </CActorUnit>
    <CActorUnit id="Drone" parent="ThawUnit" unitName="Drone" voice="Chitter" armor="Carapace" deathSound="Squelch" BarWidth="42" BarOffset="35">
        <Macros value="DiesAsBug"/>
    </CActorUnit>
    <CActorUnit id="Marine" parent="ThawUnit" unitName="Marine" deathSound="Fall" BarWidth="42" BarOffset="50">
        <PortraitModel value="MarineBust"/>
        <On Terms="Effect.MarineRifle.Start; At Caster" Send="Create MuzzleLight"/>
        <On Terms="Behavior.Surge.On" Send="SetTintColor 255,190,150 0.2"/>
        <On Terms="Behavior.Surge.Off" Send="SetTintColor 255,255,255 0.5"/>
        <On Terms="UnitDeath" Send="Create Oil"/>
    </CActorUnit>
    <CActorUnit id="Zergling" parent="ThawUnit" unitName="Zergling" voice="Chitter" armor="Carapace" deathSound="Squelch" BarWidth="42" BarOffset="40">
        <Macros value="DiesAsBug"/>
        <Macros value="FlashesWhenHit"/>
        <RandomScaleRange value="0.92,1.08"/>
    </CActorUnit>
    <CActorUnit id="Zealot" parent="ThawUnit" unitName="Zealot" voice="Chime" deathSound="Shatter" BarWidth="50" BarOffset="60">
        <Macros value="FlashesWhenHit"/>
        <On Terms="UnitDeath" Send="Create Oil"/>
    </CActorUnit>
    <CActorUnit default="1" id="ThawBuilding" parent="ThawUnit" deathSound="Collapse" DeathActorModel="WreckModel" BarWidth="180" BarOffset="150">
        <Macros value="DiesAsBuilding"/>
    </CActorUnit>
    <CActorUnit id="CommandCenter" parent="ThawBuilding" unitName="CommandCenter"/>
    <CActorUnit id="Nexus" parent="ThawBuilding" unitName="Nexus" voice="Chime"/>
    <CActorUnit id="Barracks" parent="ThawBuilding" unitName="Barracks" BarWidth="130" BarOffset="110">
        <On Terms="ActorCreation" Send="Create Radar"/>
    </CActorUnit>
    <CActorUnit id="SupplyDepot" parent="ThawBuilding" unitName="SupplyDepot" BarWidth="90" BarOffset="70"/>
    <CActorUnit id="Hatchery" parent="ThawUnit" unitName="Hatchery" voice="Chitter" armor="Carapace" deathSound="Collapse" BarWidth="180" BarOffset="140">
        <Macros value="DiesAsGrowth"/>
        <On Terms="ActorCreation" Send="Create HiveCreep"/>
    </CActorUnit>
    <CActorUnit id="XelNagaTower" unitName="XelNagaTower"/>

    <!-- The demo's own units -->
    <CActorUnit id="Badger" parent="ThawUnit" unitName="Badger" DeathActorModel="WreckModel" BarWidth="75" BarOffset="55">
        <Macros value="DiesAsMachine"/>
        <On Terms="Effect.BadgerCannon.Start; At Caster" Send="Create MuzzleLight"/>
    </CActorUnit>
    <CActorUnit id="Stork" parent="ThawUnit" unitName="Stork" DeathActorModel="WreckModel" BarWidth="85" BarOffset="55">
        <Macros value="DiesAsMachine"/>
        <On Terms="ActorCreation" Send="Create Jet"/>
        <On Terms="ActorCreation" Send="Create StorkLamp"/>
        <On Terms="UnitMovementUpdate.*.Walk" Target="Jet" Send="Signal Thrust"/>
        <On Terms="UnitMovementUpdate.*.Stand" Target="Jet" Send="Signal Hover"/>
    </CActorUnit>
    <CActorUnit id="Thornpod" parent="ThawUnit" unitName="Thornpod" voice="Chitter" armor="Carapace" deathSound="Squelch" BarWidth="90" BarOffset="95">
        <Macros value="DiesAsGrowth"/>
        <On Terms="ActorCreation" Send="Create Creep"/>
    </CActorUnit>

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
