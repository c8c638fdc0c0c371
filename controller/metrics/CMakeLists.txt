arcsim_library(controller_metrics
  SOURCES registry.cc
  USES core_net
  TESTS registry_test.cc)
