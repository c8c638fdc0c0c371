
arcsim_library(reports
  SOURCES bisection.cc bisection_json.cc bisection_text.cc calibration.cc
    dump_report.cc escape.cc exploration.cc finding.cc github_actions.cc html_report.cc installs.cc
    json_report.cc junit_report.cc read_results.cc
    real_parts.cc recorded_waits.cc results.cc run_account.cc shard.cc terminal.cc text_table.cc timeline.cc
  USES core_base PkgConfig::pugixml PkgConfig::re2 ZLIB::ZLIB
  TESTS escape_test.cc finding_test.cc github_actions_test.cc html_report_test.cc junit_report_test.cc
    shard_test.cc)

arcsim_embed(reports arcsim::reports::page::Html page/page.html)
arcsim_embed(reports arcsim::reports::page::Style page/page.css)
arcsim_embed(reports arcsim::reports::page::BenchStyle page/bench.css)
foreach(part Dom Diff History Layout Paint Timeline Scenario Suite)
  string(TOLOWER ${part} file)
  arcsim_embed(reports arcsim::reports::page::${part}Script page/${file}.js)
endforeach()
