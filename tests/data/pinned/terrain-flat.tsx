<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain-flat" tilewidth="128" tileheight="112" tilecount="11" columns="11">
 <properties>
  <property name="hexfront_art" type="bool" value="true" />
 </properties>
 <tile id="0">
  <properties>
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="terrain" value="road" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" value="bridge" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" value="forest" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="terrain" value="hill" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="terrain" value="mountain" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="terrain" value="beach" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="terrain" value="sea" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="terrain" value="gate" />
  </properties>
 </tile>
</tileset>
