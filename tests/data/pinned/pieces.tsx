<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="pieces" tilewidth="96" tileheight="96" tilecount="84" columns="4" objectalignment="center">
 <properties>
  <property name="hexfront_art" type="bool" value="true" />
 </properties>
 <tile id="0" type="infantry">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="1" type="infantry">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="2" type="infantry">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="3" type="infantry">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="4" type="rockets">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="5" type="rockets">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="6" type="rockets">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="7" type="rockets">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="8" type="halftrack">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="9" type="halftrack">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="10" type="halftrack">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="11" type="halftrack">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="12" type="tank">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="13" type="tank">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="14" type="tank">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="15" type="tank">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="16" type="flak">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="17" type="flak">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="18" type="flak">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="19" type="flak">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="20" type="howitzer">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="21" type="howitzer">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="22" type="howitzer">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="23" type="howitzer">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="24" type="chopper">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="25" type="chopper">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="26" type="chopper">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="27" type="chopper">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="28" type="lifter">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="29" type="lifter">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="30" type="lifter">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="31" type="lifter">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="32" type="jet">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="33" type="jet">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="34" type="jet">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="35" type="jet">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="36" type="gunboat">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="37" type="gunboat">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="38" type="gunboat">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="39" type="gunboat">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="40" type="barge">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="41" type="barge">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="42" type="barge">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="43" type="barge">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="44" type="town">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="45" type="town">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="46" type="town">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="47" type="town">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="48" type="factory">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="49" type="factory">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="50" type="factory">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="51" type="factory">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="52" type="airfield">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="53" type="airfield">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="54" type="airfield">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="55" type="airfield">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="56" type="port">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="57" type="port">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="58" type="port">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="59" type="port">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="60" type="hq">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="61" type="hq">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="62" type="hq">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="63" type="hq">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="64" type="exit">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="65" type="exit">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="66" type="exit">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="67" type="exit">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="68" type="town">
  <properties>
   <property name="side" value="neutral" />
  </properties>
 </tile>
 <tile id="69" type="factory">
  <properties>
   <property name="side" value="neutral" />
  </properties>
 </tile>
 <tile id="70" type="airfield">
  <properties>
   <property name="side" value="neutral" />
  </properties>
 </tile>
 <tile id="71" type="port">
  <properties>
   <property name="side" value="neutral" />
  </properties>
 </tile>
 <tile id="72" type="hq">
  <properties>
   <property name="side" value="neutral" />
  </properties>
 </tile>
 <tile id="73" type="message" />
 <tile id="74" type="step" />
 <tile id="75" type="trigger" />
 <tile id="76" type="objective" />
 <tile id="77" type="keep">
  <properties>
   <property name="side" value="red" />
  </properties>
 </tile>
 <tile id="78" type="keep">
  <properties>
   <property name="side" value="blue" />
  </properties>
 </tile>
 <tile id="79" type="keep">
  <properties>
   <property name="side" value="green" />
  </properties>
 </tile>
 <tile id="80" type="keep">
  <properties>
   <property name="side" value="yellow" />
  </properties>
 </tile>
 <tile id="81" type="keep">
  <properties>
   <property name="side" value="neutral" />
  </properties>
 </tile>
</tileset>
