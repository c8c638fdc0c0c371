arcsim_library(fakes_openapi
  SOURCES definitions.cc openapi.cc v2_protobuf.cc
  USES core_types
  TESTS openapi_test.cc)
