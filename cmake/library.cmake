# What every file is compiled with. All targets share it, so that they can share a precompiled header.
add_library(arcsim_common INTERFACE)
target_include_directories(arcsim_common INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(arcsim_common INTERFACE
  fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)

function(arcsim_precompiled_header target header)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${target}.cc CONTENT "")
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/${target}.cc)
  target_link_libraries(${target} PRIVATE arcsim_common ${ARGN})
  target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/${header})
endfunction()

arcsim_precompiled_header(arcsim_pch precompiled.h)
if(ARCSIM_TESTS)
  # Tests spend their time in the libraries, so optimising their own code only slows the build.
  add_library(arcsim_test_options INTERFACE)
  target_compile_options(arcsim_test_options INTERFACE -O0)
  arcsim_precompiled_header(arcsim_test_pch precompiled_test.h arcsim_test_options GTest::gmock)
endif()

# Declares the GoogleTest program `name_test`, from TESTS and the libraries in USES.
function(arcsim_tests name)
  cmake_parse_arguments(arg "" "" "TESTS;USES" ${ARGN})
  if(NOT ARCSIM_TESTS OR NOT arg_TESTS)
    return()
  endif()
  add_executable(${name}_test ${arg_TESTS})
  target_link_libraries(${name}_test PRIVATE
    ${arg_USES} arcsim_test_options GTest::gmock_main ${RAPIDCHECK_LIBRARY})
  target_precompile_headers(${name}_test REUSE_FROM arcsim_test_pch)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 900)
endfunction()

# Declares the library `name` and, from TESTS, the GoogleTest program `name_test`.
# USES are its public dependencies, and TEST_USES what only its tests need.
function(arcsim_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES;TESTS;TEST_USES" ${ARGN})
  add_library(${name} STATIC ${arg_SOURCES})
  set_property(GLOBAL APPEND PROPERTY arcsim_libraries ${name})
  target_link_libraries(${name} PUBLIC arcsim_common ${arg_USES})
  target_precompile_headers(${name} REUSE_FROM arcsim_pch)
  arcsim_tests(${name} TESTS ${arg_TESTS} USES ${name} ${arg_TEST_USES})
endfunction()

# Defines `std::string_view <function>()`, which returns the bytes of `file`, in `target`.
# `function` is a qualified name that some header of the target declares.
function(arcsim_embed target function file)
  cmake_path(ABSOLUTE_PATH file)
  string(MAKE_C_IDENTIFIER ${function} symbol)
  string(REGEX MATCH "^(.*)::([^:]+)$" unused ${function})
  set(namespace ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cc)
  file(SHA256 ${file} checksum)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embed.cc.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
