if(ARCSIM_TESTS)
  add_test(NAME released COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/released_test.py)
  set_tests_properties(released PROPERTIES
    ENVIRONMENT "ARCSIM=$<TARGET_FILE:arcsim>;ARCSIM_BUILD=${PROJECT_BINARY_DIR}")
endif()
