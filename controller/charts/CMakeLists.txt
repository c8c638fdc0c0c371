arcsim_library(controller_charts
  SOURCES
    charts.cc controller_chart.cc controller_lookup.cc controller_roles.cc dropped_values.cc
    helm.cc legacy_access.cc legacy_chart.cc manifest.cc metadata_values.cc operator_chart.cc
    runner_template.cc scale_set_chart.cc scale_set_spec.cc scale_set_values.cc value_table.cc
    values_schema.cc
    crds/legacy_crds.cc crds/pod_schema.cc crds/scale_set_crds.cc crds/schema.cc
  USES controller_names controller_releases core_kube core_types
  TESTS
    charts_test.cc controller_chart_test.cc controller_lookup_test.cc helm_test.cc
    metadata_values_test.cc scale_set_chart_test.cc values_schema_test.cc crds/crds_test.cc)
