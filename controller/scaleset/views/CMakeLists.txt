arcsim_library(controller_scaleset_views
  SOURCES views.cc
  USES controller_names core_base core_kube)
