<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ilda">
    <comment>ILDA laser show</comment>
    <generic-icon name="video-x-generic"/>
    <glob pattern="*.ild"/>
    <glob pattern="*.ilda"/>
    <magic><match type="string" offset="0" value="ILDA\0\0\0"/></magic>
  </mime-type>
  <mime-type type="model/x-magicavoxel">
    <comment>MagicaVoxel model</comment>
    <generic-icon name="image-x-generic"/>
    <!-- No pattern: telephone recordings are named *.vox too. -->
    <magic><match type="string" offset="0" value="VOX "><match type="string" offset="8" value="MAIN"/></match></magic>
  </mime-type>
</mime-info>
