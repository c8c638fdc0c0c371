arcsim_library(sim_commands_check
  SOURCES check_scenario.cc command.cc idle_runners.cc plan.cc rbac_use.cc refused_manifests.cc
    upgrade_meter.cc
  USES sim_commands_common sim_setup
  TESTS check_scenario_test.cc command_test.cc)
