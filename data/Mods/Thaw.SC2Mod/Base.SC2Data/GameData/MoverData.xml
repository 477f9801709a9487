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
</Catalog>
