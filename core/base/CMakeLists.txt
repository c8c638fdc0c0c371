arcsim_library(core_base
  SOURCES check.cc encoding.cc files.cc input_error.cc json.cc json_disposer.cc json_dump.cc
    json_entries.cc json_interner.cc json_parse.cc json_value.cc pasted_text.cc status.cc text.cc
    time.cc yaml.cc yaml_scalar.cc
  USES OpenSSL::Crypto PkgConfig::yaml
  TESTS encoding_test.cc json_disposer_test.cc json_interner_test.cc json_test.cc
    pasted_text_test.cc text_test.cc time_test.cc yaml_test.cc)
