<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <!-- The files are built from the ground colours in data/models/palette.txt. -->
    <CTerrainTex default="1" id="ThawGround">
        <Texture value="Assets\Thaw\Ground\##id##.dds"/>
    </CTerrainTex>
    <CTerrainTex id="Grass" parent="ThawGround"/>
    <CTerrainTex id="DarkGrass" parent="ThawGround"/>
    <CTerrainTex id="Dirt" parent="ThawGround"/>
    <CTerrainTex id="Sand" parent="ThawGround"/>
    <CTerrainTex id="Rock" parent="ThawGround"/>
    <CTerrainTex id="Moss" parent="ThawGround"/>
</Catalog>
