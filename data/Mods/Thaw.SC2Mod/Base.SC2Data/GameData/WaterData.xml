<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CWater id="ThawLake">
        <State>
            <Height value="7.55"/>
            <Color value="0.13,0.55,0.68,0.6"/>
        </State>
    </CWater>
</Catalog>
