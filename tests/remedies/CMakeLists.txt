# The test `scenarios` already plays these under the sanitizers.
if(NOT ARCSIM_SANITIZE)
  arcsim_tests(remedies TESTS remedies_test.cc USES sim_dump)
endif()
