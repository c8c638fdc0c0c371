arcsim_library(controller_github
  SOURCES client.cc client_pool.cc config_url.cc connection.cc credentials.cc crypto.cc client_wording.cc
    exchange.cc message.cc proxy.cc rest_client.cc rate_limit.cc retry.cc session.cc vault.cc
  USES controller_releases core_net OpenSSL::Crypto
  TESTS rate_limit_test.cc settings_test.cc)
