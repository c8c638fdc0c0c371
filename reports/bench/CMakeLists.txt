arcsim_library(reports_bench
  SOURCES bench_results.cc csv_format.cc html_format.cc json_format.cc plots.cc text_format.cc
    wording.cc
  USES reports Boost::headers
  TESTS formats_test.cc)
