<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CMover default="1">
        <HeightMap value="Ground"/>
        <PathMode value="Ground"/>
    </CMover>
    <CMoverAvoid id="Ground"/>
    <CMoverFlock id="Fly">
        <HeightMap value="Air"/>
        <PathMode value="Flying"/>
    </CMoverFlock>
    <CMoverMissile id="Shell">
        <MotionPhases Driver="Guidance" Acceleration="3200" MaxSpeed="16"/>
    </CMoverMissile>
    <CMoverMissile id="Spit">
        <MotionPhases Driver="Guidance" Acceleration="3200" MaxSpeed="9"/>
    </CMoverMissile>
</Catalog>
