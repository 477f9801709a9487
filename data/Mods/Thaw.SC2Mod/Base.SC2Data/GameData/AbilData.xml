<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CAbil default="1">
        <Name value="Abil/Name/##id##"/>
    </CAbil>
    <CAbilMove id="move"/>
    <CAbilStop id="stop"/>
</Catalog>
