# ARC's GitHub clients and listener against the fake GitHub, which only this layer may join.
arcsim_tests(sim_protocol
  TESTS client_test.cc listener_test.cc runner_test.cc service_test.cc
  USES controller_listener fakes_github)
