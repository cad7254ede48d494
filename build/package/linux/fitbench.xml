<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fitbench">
    <comment>Fitbench project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="fitbench"/>
    <glob pattern="*.fitbench"/>
  </mime-type>
</mime-info>
