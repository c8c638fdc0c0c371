arcsim_library(fakes_apply
  SOURCES compare.cc field_manager.cc field_set.cc merge.cc owners.cc schema.cc validate.cc
  USES core_types
  TESTS field_manager_test.cc field_set_test.cc)
