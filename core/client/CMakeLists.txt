arcsim_library(core_client
  SOURCES client.cc informer.cc work_queue.cc
  USES core_kube)
