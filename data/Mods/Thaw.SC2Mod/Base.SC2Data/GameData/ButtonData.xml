<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CButton default="1">
        <Name value="Button/Name/##id##"/>
        <Tooltip value="Button/Tooltip/##id##"/>
        <Hotkey value="Button/Hotkey/##id##"/>
    </CButton>

    <!-- Commands -->
    <CButton id="Move" Icon="Assets\Thaw\Buttons\Travel.dds"/>
    <CButton id="Stop" Icon="Assets\Thaw\Buttons\Stop.dds"/>
    <CButton id="MoveHoldPosition" Icon="Assets\Thaw\Buttons\Hold.dds"/>
    <CButton id="MovePatrol" Icon="Assets\Thaw\Buttons\Patrol.dds"/>
    <CButton id="Attack" Icon="Assets\Thaw\Buttons\Attack.dds"/>
    <CButton id="Load" Icon="Assets\Thaw\Buttons\Load.dds"/>
    <CButton id="Unload" Icon="Assets\Thaw\Buttons\Unload.dds"/>
    <CButton id="Mend" Icon="Assets\Thaw\Buttons\Mend.dds"/>
    <CButton id="Surge" Icon="Assets\Thaw\Buttons\Surge.dds"/>
    <CButton id="Gather" Icon="Assets\Thaw\Buttons\Gather.dds"/>
    <CButton id="ReturnCargo" Icon="Assets\Thaw\Buttons\Return.dds"/>
    <CButton id="Rally" Icon="Assets\Thaw\Buttons\Rally.dds"/>
    <CButton id="Cancel" Icon="Assets\Thaw\Buttons\Cancel.dds"/>
    <CButton id="CancelBuilding" Icon="Assets\Thaw\Buttons\Cancel.dds"/>

    <!-- What can be trained or built -->
    <CButton id="SCV" Icon="Assets\Thaw\Icons\SCV.dds"/>
    <CButton id="Probe" Icon="Assets\Thaw\Icons\Probe.dds"/>
    <CButton id="Drone" Icon="Assets\Thaw\Icons\Drone.dds"/>
    <CButton id="Marine" Icon="Assets\Thaw\Icons\Marine.dds"/>
    <CButton id="CommandCenter" Icon="Assets\Thaw\Icons\CommandCenter.dds"/>
    <CButton id="Barracks" Icon="Assets\Thaw\Icons\Barracks.dds"/>
    <CButton id="SupplyDepot" Icon="Assets\Thaw\Icons\SupplyDepot.dds"/>
</Catalog>
