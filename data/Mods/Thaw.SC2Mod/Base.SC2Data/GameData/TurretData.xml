<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <CTurret id="Badger" YawArc="360" YawRate="360"/>
</Catalog>
