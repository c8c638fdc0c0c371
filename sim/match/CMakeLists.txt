arcsim_library(sim_match
  SOURCES filter.cc node.cc pattern.cc pattern_parser.cc shape.cc tally.cc
  USES sim_history core_types PkgConfig::re2
  TESTS pattern_test.cc)
