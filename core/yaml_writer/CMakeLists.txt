# Apart from core_base, so that programs that use the installed fakes do not need yaml-cpp.
arcsim_library(core_yaml_writer
  SOURCES yaml_writer.cc
  USES core_base PkgConfig::re2 PkgConfig::yaml_cpp
  TESTS yaml_writer_test.cc)
