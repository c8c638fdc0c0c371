#pragma once

#include "core/runtime/random.h"
#include "fakes/apiserver/api_server.h"
#include "fakes/apiserver/auth/authenticator.h"
#include "fakes/apiserver/auth/rbac.h"
#include "fakes/apiserver/kinds/catalog.h"
#include "fakes/apiserver/kinds/crd_controller.h"
#include "fakes/apiserver/storage/store.h"
#include "fakes/apiserver/verbs/watches.h"

namespace arcsim::apiserver {

// The state of one server, on which the verbs and the admission plug-ins work.
struct Backend {
  Clock& clock;
  Random random;
  Trace& trace;
  Options options;

  Store store{clock, trace};
  Catalog catalog{store};
  CrdController crd_controller{clock, store, catalog};
  Authenticator authenticator{clock, random.Fork(), store};
  Rbac rbac{store};
  Watches watches{clock, store};

  // Every write looks in these two.
  const Table& mutating_webhooks = store.TableOf(kMutatingWebhooks);
  const Table& validating_webhooks = store.TableOf(kValidatingWebhooks);
  Transport* webhook_transport = nullptr;
  LogSource log_source;
};

}  // namespace arcsim::apiserver
