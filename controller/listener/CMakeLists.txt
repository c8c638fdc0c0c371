arcsim_library(controller_listener
  SOURCES config.cc exporter.cc message_loop.cc program.cc scaler.cc replica_calculator.cc
  USES controller_github controller_metrics controller_names core_client
  TESTS replica_calculator_test.cc)
