arcsim_library(controller_releases
  SOURCES all_traits.cc chart_traits.cc client_traits.cc listener_traits.cc reconciler_traits.cc
    release.cc
  USES core_base)
