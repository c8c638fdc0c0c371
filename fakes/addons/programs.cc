#include "fakes/addons/programs.h"

namespace arcsim::addons {

Task<Status> ServeUntilStopped(Process& process, Transport& handler) {
  ARCSIM_CO_ASSIGN(const OpenPort port, process.serve({.port = kServicePort, .handler = &handler}));
  co_await process.stop.Wait();
  co_return Status();
}

Json WeakReference(const kube::Object& owner) {
  return {{"apiVersion", owner.api_version()},
          {"kind", owner.kind()},
          {"name", owner.name()},
          {"uid", owner.uid()}};
}

}  // namespace arcsim::addons
