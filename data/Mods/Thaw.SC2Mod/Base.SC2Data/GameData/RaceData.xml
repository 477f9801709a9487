<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CRace default="1">
        <StartingResource index="Minerals" value="50"/>
    </CRace>
    <CRace id="Terr">
        <StartingUnitArray Unit="CommandCenter">
            <Flags index="ResourceSetRally" value="1"/>
        </StartingUnitArray>
        <StartingUnitArray Unit="SCV" Count="12">
            <Flags index="ResourceRally" value="1"/>
        </StartingUnitArray>
    </CRace>
    <CRace id="Prot">
        <StartingUnitArray Unit="Nexus">
            <Flags index="ResourceSetRally" value="1"/>
        </StartingUnitArray>
        <StartingUnitArray Unit="Probe" Count="12">
            <Flags index="ResourceRally" value="1"/>
        </StartingUnitArray>
    </CRace>
    <CRace id="Zerg">
        <StartingUnitArray Unit="Hatchery">
            <Flags index="ResourceSetRally" value="1"/>
        </StartingUnitArray>
        <StartingUnitArray Unit="Drone" Count="12">
            <Flags index="ResourceRally" value="1"/>
        </StartingUnitArray>
    </CRace>
</Catalog>
