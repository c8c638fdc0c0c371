set(commands bench bisect calibrate check completions diagnose diff envtest explore findings lint merge
  new programs releases run schema serve)
foreach(folder common ${commands})
  add_subdirectory(${folder})
endforeach()
list(TRANSFORM commands PREPEND sim_commands_)

# CLI11 is slow to compile, so the one file that includes it is built apart from the commands.
add_executable(arcsim command_line.cc main.cc)
target_link_libraries(arcsim PRIVATE arcsim_allocator sim_commands_common ${commands})
set_source_files_properties(command_line.cc PROPERTIES
  COMPILE_DEFINITIONS ARCSIM_VERSION="${PROJECT_VERSION}")
set_source_files_properties(command_line.cc main.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(arcsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

arcsim_tests(sim_commands TESTS authoring_test.cc manual_test.cc nothing_lost_test.cc release_names_test.cc
  USES sim_commands_common)

if(ARCSIM_TESTS)
  # These tests run the program itself, as users do.
  foreach(test sim_commands sim_commands_bench sim_commands_bisect sim_commands_calibrate
      sim_commands_check sim_commands_diagnose sim_commands_explore sim_commands_findings
      sim_commands_merge sim_commands_run)
    add_dependencies(${test}_test arcsim)
  endforeach()
  if(TARGET sim_commands_calibrate_prediction_test)
    add_dependencies(sim_commands_calibrate_prediction_test arcsim)
  endif()
  add_test(NAME scenarios COMMAND arcsim run scenarios WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
