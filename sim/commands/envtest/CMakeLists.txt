arcsim_library(sim_commands_envtest
  SOURCES certificate_users.cc command.cc etcd.cc kube_apiserver.cc loopback.cc
  USES sim_commands_common)
