arcsim_library(core_net_real
  SOURCES
    certificate.cc http_client.cc http_server.cc http_wire.cc io_clock.cc kubeconfig.cc real_clock.cc
    socket.cc
  USES core_net core_yaml_writer Boost::headers OpenSSL::SSL
  TESTS http_client_test.cc http_server_test.cc kubeconfig_test.cc real_clock_test.cc)
