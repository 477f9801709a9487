<?xml version="1.0" encoding="utf-8"?>
<terrain version="114">
    <heightMap tileSet="Thaw" dim="65 65">
        <cliffSetList num="1">
            <cliffSet i="0" name="RockCliff"/>
        </cliffSetList>
        <vertData quantizeBias="1" quantizeScale="0.0009765625" standardHeight="8" name="t3HeightMap"/>
        <masks name="t3TextureMasks"/>
        <textureSetList num="1">
            <textureSet i="0" name="Thaw"/>
        </textureSetList>
        <textureList num="1">
            <texture i="0" name="Grass"/>
        </textureList>
    </heightMap>
</terrain>
