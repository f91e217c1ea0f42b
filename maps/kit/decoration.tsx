<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="decoration" tilewidth="112" tileheight="112" tilecount="24" columns="6" objectalignment="center">
 <image source="decoration.png" width="672" height="448" />
</tileset>
