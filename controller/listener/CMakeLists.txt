arcsim_library(controller_listener
  SOURCES config.cc exporter.cc flow.cc program.cc scaler.cc target.cc
  USES controller_github controller_metrics controller_names core_client
  TESTS target_test.cc)
