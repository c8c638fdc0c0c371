arcsim_library(controller_releases
  SOURCES all_traits.cc chart_traits.cc client_traits.cc listener_traits.cc reconciler_traits.cc
    release.cc release_name.cc
  USES core_base PkgConfig::re2
  TESTS all_traits_test.cc release_name_test.cc)
