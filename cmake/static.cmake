# arcsim_static is the program as one file that needs no library, for `./dev release`. It is linked
# from the objects of `arcsim`, so it costs no second build. The libraries are named by their files,
# since their targets would bring in the shared forms of what they use.
get_property(libraries GLOBAL PROPERTY arcsim_libraries)
list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)

function(arcsim_static_program name)
  add_executable(${name} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:arcsim> cmake/static_fmt.cc)
  add_dependencies(${name} arcsim)
  target_link_options(${name} PRIVATE -static)
  target_link_libraries(${name} PRIVATE
    ${archives} -lre2 -lyaml -lyaml-cpp -lpugixml -lxxhash -lssl -lcrypto -lz -ljemalloc_pic)
endfunction()

arcsim_static_program(arcsim_static)

# The first profile gives all inlined copies of a function the same counts. A second one is recorded
# after inlining, so that each copy is laid out for its own caller. Only the link uses it.
if(ARCSIM_PROFILE)
  arcsim_static_program(arcsim_static_trainer)
  target_compile_options(arcsim_static_trainer PRIVATE -fcs-profile-generate)
  target_link_options(arcsim_static_trainer PRIVATE -fprofile-use=${ARCSIM_PROFILE} -fcs-profile-generate)

  set(second_profile ${PROJECT_BINARY_DIR}/second.profdata)
  target_link_options(arcsim_static PRIVATE -fprofile-use=${second_profile})
  set_target_properties(arcsim_static PROPERTIES LINK_DEPENDS ${second_profile})
endif()
