if(ARCSIM_TESTS)
  add_test(NAME real_arc_record WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND arcsim diff scenarios/scaling scenarios/lifecycle --arc all
      --against ${CMAKE_CURRENT_SOURCE_DIR}/record.jsonl)
endif()
