arcsim_library(core_net
  SOURCES http.cc pipe.cc url.cc
  USES core_runtime
  TESTS url_test.cc)
