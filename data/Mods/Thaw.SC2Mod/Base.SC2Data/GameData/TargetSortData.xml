<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CTargetSortVitalFraction id="TSLifeFraction" Vital="Life"/>
</Catalog>
