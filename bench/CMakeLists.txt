# It has only the engine, so that a profile can be had without compiling every command twice.
add_executable(arcsim_trainer EXCLUDE_FROM_ALL speed/trainer.cc)
target_link_libraries(arcsim_trainer PRIVATE sim_scenario)
target_precompile_headers(arcsim_trainer REUSE_FROM arcsim_pch)
set_target_properties(arcsim_trainer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT ARCSIM_TESTS)
  return()
endif()
find_package(benchmark REQUIRED)

# Only `./dev bench` builds it.
add_executable(arcsim_benchmarks EXCLUDE_FROM_ALL
  api_server_bench.cc check_bench.cc diagnose_bench.cc world_bench.cc)
target_link_libraries(arcsim_benchmarks PRIVATE
  arcsim_allocator core_net_real core_yaml_writer sim_commands_check sim_dump sim_scenario
  benchmark::benchmark_main)
target_precompile_headers(arcsim_benchmarks REUSE_FROM arcsim_pch)
set_target_properties(arcsim_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
