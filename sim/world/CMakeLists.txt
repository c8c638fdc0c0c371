arcsim_library(sim_world
  SOURCES applier.cc chart_folder.cc chart_path.cc egress.cc gateway.cc helm.cc helm_template.cc
    known_images.cc metrics.cc pod_network.cc programs.cc run_program.cc world.cc
  USES controller_charts controller_legacy controller_listener controller_names controller_scaleset
    core_client core_types core_yaml_writer fakes_addons fakes_apiserver fakes_cluster fakes_github
    sim_history
  TESTS applier_test.cc gateway_test.cc helm_test.cc metrics_test.cc programs_test.cc)
