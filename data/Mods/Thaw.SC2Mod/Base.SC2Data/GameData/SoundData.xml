<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <!-- The files are built from data/sounds.txt. Volumes are decibels, and pitches semitones. -->
    <CSound default="1" id="ThawSound">
        <AssetArray File="Assets\Thaw\Sounds\##id##.wav"/>
    </CSound>
    <CSound default="1" id="ThawNoise" parent="ThawSound" Category="Combat" Mode="3DWorld" Volume="-9,-6" Pitch="-1.5,1.5" DupeDestroyCount="4"/>
    <CSound default="1" id="ThawAnswer" parent="ThawSound" Category="Voice" Mode="2D" Volume="-4,-4"/>

    <CSound id="Rifle" parent="ThawNoise"/>
    <CSound id="Cannon" parent="ThawNoise"/>
    <CSound id="Blast" parent="ThawNoise"/>
    <CSound id="Spit" parent="ThawNoise"/>
    <CSound id="Splash" parent="ThawNoise"/>
    <CSound id="Bite" parent="ThawNoise"/>
    <CSound id="Blade" parent="ThawNoise"/>
    <CSound id="Fall" parent="ThawNoise"/>
    <CSound id="Squelch" parent="ThawNoise"/>
    <CSound id="Shatter" parent="ThawNoise"/>
    <CSound id="Collapse" parent="ThawNoise"/>
    <CSound id="Surge" parent="ThawNoise"/>
    <CSound id="Step" parent="ThawNoise"/>
    <CSound id="Hum" parent="ThawNoise" Pitch="0,0" LoopCount="-1"/>

    <CSound id="RadioWhat" parent="ThawAnswer"/>
    <CSound id="RadioYes" parent="ThawAnswer"/>
    <CSound id="RadioAttack" parent="ThawAnswer"/>
    <CSound id="RadioPissed" parent="ThawAnswer"/>
    <CSound id="RadioReady" parent="ThawAnswer"/>
    <CSound id="ChimeWhat" parent="ThawAnswer"/>
    <CSound id="ChimeYes" parent="ThawAnswer"/>
    <CSound id="ChimeAttack" parent="ThawAnswer"/>
    <CSound id="ChimePissed" parent="ThawAnswer"/>
    <CSound id="ChimeReady" parent="ThawAnswer"/>
    <CSound id="ChitterWhat" parent="ThawAnswer"/>
    <CSound id="ChitterYes" parent="ThawAnswer"/>
    <CSound id="ChitterAttack" parent="ThawAnswer"/>
    <CSound id="ChitterPissed" parent="ThawAnswer"/>
    <CSound id="ChitterReady" parent="ThawAnswer"/>
</Catalog>
