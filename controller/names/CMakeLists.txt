arcsim_library(controller_names
  SOURCES hashes.cc kinds.cc programs.cc
  USES core_base core_kube
  TESTS hashes_test.cc programs_test.cc)
