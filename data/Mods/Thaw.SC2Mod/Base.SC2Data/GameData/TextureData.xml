<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CTexture id="Burnt" File="Assets\Thaw\Textures\Burnt.dds" Slot="main"/>
</Catalog>
