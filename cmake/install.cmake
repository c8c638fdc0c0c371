include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS arcsim)
install(DIRECTORY scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/arcsim)
install(DIRECTORY bench/workloads DESTINATION ${CMAKE_INSTALL_DATADIR}/arcsim/bench)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# The program contains jemalloc, whose licence asks for its notice.
install(FILES /usr/share/doc/libjemalloc-dev/copyright TYPE DOC RENAME jemalloc-copyright OPTIONAL)

# The program writes its own completions, so they always have its flags.
function(arcsim_install_completions shell folder name)
  set(script ${PROJECT_BINARY_DIR}/completions.${shell})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:arcsim>\" completions ${shell}
    OUTPUT_FILE \"${script}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${script} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
endfunction()
arcsim_install_completions(bash bash-completion/completions arcsim)
arcsim_install_completions(fish fish/vendor_completions.d arcsim.fish)

# arcsim::fakes is the fakes and a client, for other projects' tests. Its headers are a promise, so
# only those that such a test needs are installed.
add_library(arcsim_fakes INTERFACE)
target_link_libraries(arcsim_fakes INTERFACE core_client fakes_cluster fakes_github)
target_compile_features(arcsim_fakes INTERFACE cxx_std_20)
set_target_properties(arcsim_fakes PROPERTIES EXPORT_NAME fakes)
install(TARGETS arcsim_fakes arcsim_common
    core_base core_client core_kube core_net core_runtime core_types
    fakes_apiserver fakes_apply fakes_cluster fakes_github fakes_openapi fakes_schema
  EXPORT arcsim-targets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/arcsim
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/arcsim)
foreach(header
    core/base/check.h core/base/copy_on_write.h core/base/json.h core/base/json_entries.h
    core/base/json_key.h core/base/json_value.h core/base/status.h core/base/time.h
    core/client/client.h
    core/kube/api_status.h core/kube/object.h core/kube/resource.h
    core/net/http.h core/net/process.h
    core/runtime/await.h core/runtime/clock.h core/runtime/events.h core/runtime/log.h
    core/runtime/random.h core/runtime/sync.h core/runtime/task.h core/runtime/task_group.h
    core/runtime/timings.h core/runtime/token_bucket.h core/runtime/trace.h
    fakes/apiserver/api_server.h fakes/cluster/cluster.h
    fakes/github/job_spec.h fakes/github/parameters.h fakes/github/runner.h
    fakes/github/runner_protocol.h fakes/github/service.h)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/arcsim/${folder}
    COMPONENT headers)
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/arcsim)
install(EXPORT arcsim-targets NAMESPACE arcsim:: DESTINATION ${package_folder})
write_basic_package_version_file(arcsim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/arcsim-config.cmake ${PROJECT_BINARY_DIR}/arcsim-config-version.cmake
  DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "arcsim maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Simulator for GitHub's Actions Runner Controller")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bubblewrap)
include(CPack)
