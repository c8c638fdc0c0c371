arcsim_library(sim_setup
  SOURCES arc_charts.cc assemble.cc clusters.cc credentials.cc file_graph.cc helm_set.cc install.cc
    install_values.cc inventory.cc kustomize_build.cc nodes.cc other_objects.cc paths.cc
    post_render.cc reading.cc repository.cc scenario_text.cc setup.cc source_files.cc
    stand_in_nodes.cc stand_in_references.cc stand_ins.cc variables.cc version_range.cc versions.cc
    forms/argo.cc forms/cluster_dump.cc forms/flux.cc forms/helmfile.cc forms/kustomization.cc
    forms/kustomize_generators.cc forms/kustomize_helm_charts.cc forms/kustomize_program.cc
    forms/plain_values.cc forms/rendered.cc forms/secrets.cc forms/terraform.cc forms/unreadable.cc
    forms/wrapper_chart.cc
  USES core_yaml_writer sim_scenario PkgConfig::yaml_cpp
  TESTS other_objects_test.cc version_range_test.cc forms/argo_test.cc forms/flux_test.cc
    forms/helm_forms_test.cc forms/kustomize_test.cc forms/plain_values_test.cc
  TEST_USES core_net_real)
