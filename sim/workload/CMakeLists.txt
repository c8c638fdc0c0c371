arcsim_library(sim_workload
  SOURCES cell_formats.cc daily_curve.cc date_formats.cc history_csv.cc history_json.cc
    history_table.cc job_history.cc workload.cc
  USES Boost::headers fakes_github sim_input PkgConfig::re2
  TESTS job_history_test.cc workload_test.cc)
