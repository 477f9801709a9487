<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CButton id="Barracks"/>
    <CButton id="Cancel"/>
    <CButton id="CancelBuilding"/>
    <CButton id="CommandCenter"/>
    <CButton id="Drone"/>
    <CButton id="Gather"/>
    <CButton id="Marine"/>
    <CButton id="Probe"/>
    <CButton id="Rally"/>
    <CButton id="ReturnCargo"/>
    <CButton id="SCV"/>
    <CButton id="SupplyDepot"/>
</Catalog>
