arcsim_library(core_kube
  SOURCES api_status.cc field_selector.cc go_text.cc json_patch.cc label_selector.cc merge_patch.cc
    names.cc object.cc quantity.cc
  USES core_net)
