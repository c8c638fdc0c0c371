arcsim_library(sim_findings
  SOURCES diagnosis.cc
  USES sim_history)
