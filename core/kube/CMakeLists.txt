arcsim_library(core_kube
  SOURCES api_status.cc field_selector.cc go_text.cc json_patch.cc label_selector.cc merge_patch.cc
    names.cc object.cc object_set.cc quantity.cc
  USES core_net
  TESTS json_patch_test.cc merge_patch_test.cc names_test.cc object_set_test.cc quantity_test.cc
    selector_test.cc)
