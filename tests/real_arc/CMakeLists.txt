if(ARCSIM_TESTS)
  # There is one test for each release in the record. It lacks those that were modelled from source alone.
  set(record ${CMAKE_CURRENT_SOURCE_DIR}/record.jsonl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${record})
  file(READ ${record} runs)
  string(REGEX MATCHALL [["arc":"[0-9.]+]] releases "${runs}")
  list(TRANSFORM releases REPLACE [["arc":"]] "")
  list(REMOVE_DUPLICATES releases)
  foreach(release IN LISTS releases)
    add_test(NAME real_arc_record_${release} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND arcsim diff scenarios/scaling scenarios/lifecycle --arc ${release} --against ${record})
  endforeach()
endif()
