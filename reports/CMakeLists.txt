arcsim_library(reports
  SOURCES json_report.cc results.cc terminal.cc
  USES core_base)
