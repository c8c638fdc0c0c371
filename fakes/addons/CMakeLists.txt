arcsim_library(fakes_addons
  SOURCES
    addons.cc
    gitops.cc
    irsa.cc
    olm.cc
    programs.cc
    secrets_store.cc
  USES core_client
  TESTS
    addons_test.cc
  TEST_USES fakes_cluster)
arcsim_embed(fakes_addons arcsim::addons::ManifestText manifests.yaml)
