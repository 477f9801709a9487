<?xml version="1.0" encoding="utf-8"?>
<Catalog>
    <!-- Area is left,bottom,right,top in cells from the object's own. The first row is the top one.
         An x stops walking and building, an o only building, and a dot nothing. -->
    <CFootprint default="1">
        <Layers index="Place">
            <Sets Character="x">
                <Positive index="GroundNoSpawn" value="1"/>
                <Positive index="NoBuild" value="1"/>
            </Sets>
            <Sets Character="o">
                <Positive index="NoBuild" value="1"/>
            </Sets>
        </Layers>
    </CFootprint>

    <CFootprint id="Footprint1x1">
        <Layers index="Place" Area="0,0,1,1">
            <Rows value="x"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint2x2">
        <Layers index="Place" Area="-1,-1,1,1">
            <Rows value="xx"/>
            <Rows value="xx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint3x3">
        <Layers index="Place" Area="-1,-1,2,2">
            <Rows value="xxx"/>
            <Rows value="xxx"/>
            <Rows value="xxx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint5x5">
        <Layers index="Place" Area="-2,-2,3,3">
            <Rows value="xxxxx"/>
            <Rows value="xxxxx"/>
            <Rows value="xxxxx"/>
            <Rows value="xxxxx"/>
            <Rows value="xxxxx"/>
        </Layers>
    </CFootprint>

    <!-- Ground that can be crossed but not built on. -->
    <CFootprint id="Unbuildable1x1">
        <Layers index="Place" Area="0,0,1,1">
            <Rows value="o"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Unbuildable2x2">
        <Layers index="Place" Area="-1,-1,1,1">
            <Rows value="oo"/>
            <Rows value="oo"/>
        </Layers>
    </CFootprint>

    <!-- Resources and barriers. Ladder maps fit these to their ramps cell by cell. -->
    <CFootprint id="Footprint2x1">
        <Layers index="Place" Area="-1,0,1,1">
            <Rows value="xx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint2x4">
        <Layers index="Place" Area="-1,-2,1,2">
            <Rows value="xx"/>
            <Rows value="xx"/>
            <Rows value="xx"/>
            <Rows value="xx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint4x2">
        <Layers index="Place" Area="-2,-1,2,1">
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint2x6">
        <Layers index="Place" Area="-1,-3,1,3">
            <Rows value="xx"/>
            <Rows value="xx"/>
            <Rows value="xx"/>
            <Rows value="xx"/>
            <Rows value="xx"/>
            <Rows value="xx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint6x2">
        <Layers index="Place" Area="-3,-1,3,1">
            <Rows value="xxxxxx"/>
            <Rows value="xxxxxx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint4x12">
        <Layers index="Place" Area="-2,-6,2,6">
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Footprint12x4">
        <Layers index="Place" Area="-6,-2,6,2">
            <Rows value="xxxxxxxxxxxx"/>
            <Rows value="xxxxxxxxxxxx"/>
            <Rows value="xxxxxxxxxxxx"/>
            <Rows value="xxxxxxxxxxxx"/>
        </Layers>
    </CFootprint>
    <CFootprint id="Round4x4">
        <Layers index="Place" Area="-2,-2,2,2">
            <Rows value=".xx."/>
            <Rows value="xxxx"/>
            <Rows value="xxxx"/>
            <Rows value=".xx."/>
        </Layers>
    </CFootprint>
    <CFootprint id="Round6x6">
        <Layers index="Place" Area="-3,-3,3,3">
            <Rows value="..xx.."/>
            <Rows value=".xxxx."/>
            <Rows value="xxxxxx"/>
            <Rows value="xxxxxx"/>
            <Rows value=".xxxx."/>
            <Rows value="..xx.."/>
        </Layers>
    </CFootprint>
    <CFootprint id="DiagonalRising">
        <Layers index="Place" Area="-5,-5,5,5">
            <Rows value=".......x.."/>
            <Rows value="......xxx."/>
            <Rows value=".....xxxxx"/>
            <Rows value="....xxxxx."/>
            <Rows value="...xxxxx.."/>
            <Rows value="..xxxxx..."/>
            <Rows value=".xxxxx...."/>
            <Rows value="xxxxx....."/>
            <Rows value=".xxx......"/>
            <Rows value="..x......."/>
        </Layers>
    </CFootprint>
    <CFootprint id="DiagonalFalling">
        <Layers index="Place" Area="-5,-5,5,5">
            <Rows value="..x......."/>
            <Rows value=".xxx......"/>
            <Rows value="xxxxx....."/>
            <Rows value=".xxxxx...."/>
            <Rows value="..xxxxx..."/>
            <Rows value="...xxxxx.."/>
            <Rows value="....xxxxx."/>
            <Rows value=".....xxxxx"/>
            <Rows value="......xxx."/>
            <Rows value=".......x.."/>
        </Layers>
    </CFootprint>

    <!-- Names that maps use in their own catalogs. -->
    <CFootprint id="Footprint2x2Contour" parent="Footprint2x2"/>
    <CFootprint id="Footprint3x3Contour" parent="Footprint3x3"/>
    <CFootprint id="Footprint5x5Contour" parent="Footprint5x5"/>
    <CFootprint id="FootprintDoodad1x1" parent="Footprint1x1"/>
    <CFootprint id="FootprintDoodad2x2" parent="Footprint2x2"/>
    <CFootprint id="FootprintDoodad3x3" parent="Footprint3x3"/>
</Catalog>
