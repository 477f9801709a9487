<?xml version="1.0" encoding="utf-8"?>
<Includes>
    <Catalog path="GameData/TriggerBehaviors.xml"/>
</Includes>
