# arcsim_static is the program as one file that needs no library, for `./dev release`. It is linked
# from the objects of `arcsim`, so it costs no second build. The libraries are named by their files,
# since their targets would bring in the shared forms of what they use.
get_property(libraries GLOBAL PROPERTY arcsim_libraries)
list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)

add_executable(arcsim_static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:arcsim> cmake/static_fmt.cc)
# Ninja builds the objects and libraries by their file names, and need not link `arcsim` first.
if(NOT CMAKE_GENERATOR STREQUAL "Ninja")
  add_dependencies(arcsim_static arcsim)
endif()
target_link_options(arcsim_static PRIVATE -static)
target_link_libraries(arcsim_static PRIVATE
  ${archives} -lre2 -lyaml -lyaml-cpp -lpugixml -lxxhash -lssl -lcrypto -lz -ljemalloc_pic)
