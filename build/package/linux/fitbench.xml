<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fitbench">
    <comment>Fitbench project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="fitbench"/>
    <glob pattern="*.fitbench"/>
  </mime-type>
  <mime-type type="application/x-stata-dta">
    <comment>Stata data file</comment>
    <glob pattern="*.dta"/>
  </mime-type>
  <mime-type type="application/x-sas-data">
    <comment>SAS data file</comment>
    <glob pattern="*.sas7bdat"/>
  </mime-type>
  <mime-type type="application/x-sas-xport">
    <comment>SAS transport file</comment>
    <glob pattern="*.xpt"/>
  </mime-type>
  <mime-type type="application/x-r-data">
    <comment>R data file</comment>
    <glob pattern="*.rds"/>
    <glob pattern="*.rdata"/>
    <glob pattern="*.rda"/>
  </mime-type>
</mime-info>
