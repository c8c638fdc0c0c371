arcsim_library(reports_bench
  SOURCES bench_results.cc chart.cc csv_format.cc html_format.cc json_format.cc plots.cc
    sweep_runs.cc sweep_runs_json.cc tables.cc text_format.cc warnings.cc wording.cc
  USES reports Boost::headers
  TESTS formats_test.cc)
