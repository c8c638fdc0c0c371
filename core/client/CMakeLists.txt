arcsim_library(core_client
  SOURCES client.cc informer.cc work_queue.cc
  USES core_kube
  TESTS informer_test.cc work_queue_test.cc)
