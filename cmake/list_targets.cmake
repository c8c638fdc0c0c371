# Writes targets.txt, from which check_includes.py learns what the CMake files declare. Each line is
# NAME|FOLDER|SOURCES|LINKED LIBRARIES, and the last two are CMake lists.
function(arcsim_list_targets folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
    file(APPEND ${PROJECT_BINARY_DIR}/targets.txt "${target}|${folder}|${sources}|${libraries}\n")
  endforeach()
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(subfolder ${subfolders})
    arcsim_list_targets(${subfolder})
  endforeach()
endfunction()

file(WRITE ${PROJECT_BINARY_DIR}/targets.txt "")
arcsim_list_targets(${PROJECT_SOURCE_DIR})
