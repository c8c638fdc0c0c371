arcsim_library(sim_commands_calibrate
  SOURCES calibrate.cc caveats.cc command.cc fit.cc history_limits.cc measure.cc pod_starts.cc
    replay.cc timing.cc
  USES controller_names controller_scaleset sim_commands_common sim_dump
  TESTS command_test.cc measure_test.cc)

# Each of these plays a day of jobs twenty times, which is too slow under the sanitizers.
if(NOT ARCSIM_SANITIZE)
  arcsim_tests(sim_commands_calibrate_prediction TESTS prediction_test.cc USES sim_commands_calibrate)
endif()
