arcsim_library(controller_runtime
  SOURCES cache.cc controller.cc flags.cc leader_election.cc manager.cc patches.cc
  USES core_client
  TESTS flags_test.cc patches_test.cc)
