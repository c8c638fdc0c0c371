arcsim_library(sim_match
  SOURCES filter.cc history_log.cc match_counter.cc pattern.cc pattern_parser.cc shape.cc terms.cc
  USES sim_findings sim_history sim_input core_types PkgConfig::re2
  TESTS history_log_test.cc pattern_test.cc)
