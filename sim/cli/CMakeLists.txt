arcsim_library(sim_cli
  SOURCES authoring_commands.cc completions_command.cc releases_command.cc run_command.cc
  USES sim_command sim_exec
  TESTS authoring_commands_test.cc manual_test.cc reports_test.cc run_command_test.cc
  TEST_USES core_net_real)
arcsim_embed(sim_cli arcsim::cli::SchemaOutline schema.yaml)
arcsim_embed(sim_cli arcsim::cli::StarterScenario starter.yaml)

# CLI11 is slow to compile, so the one file that includes it is built apart from the commands.
add_executable(arcsim command_line.cc main.cc)
target_link_libraries(arcsim PRIVATE arcsim_allocator sim_bench sim_check sim_cli sim_explore sim_serve)
set_source_files_properties(command_line.cc PROPERTIES
  COMPILE_DEFINITIONS ARCSIM_VERSION="${PROJECT_VERSION}")
set_target_properties(arcsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(ARCSIM_TESTS)
  # The tests run the program itself, as users do.
  add_dependencies(sim_cli_test arcsim)
  add_test(NAME scenarios COMMAND arcsim run scenarios WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
