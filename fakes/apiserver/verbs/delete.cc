#include "fakes/apiserver/admission/admission.h"
#include "fakes/apiserver/verbs/removal.h"
#include "fakes/apiserver/verbs/verbs.h"
#include "fakes/apiserver/wire/decoding.h"
#include "fakes/apiserver/wire/presenter.h"

namespace arcsim::apiserver {
namespace {

Result<Deletion> DeletionOf(const Backend& backend, Call& call, const Json& options) {
  ARCSIM_ASSIGN(Deletion deletion,
                Deletion::FromOptions(options, call.user->name, backend.clock.Now()));
  call.dry_run = deletion.dry_run;
  return deletion;
}

Task<Result<Removal>> AdmitAndRemove(Backend& backend, Call& call, kube::Key key,
                                     Deletion deletion) {
  const Kind& kind = *call.kind;
  while (true) {
    const SharedJson stored = kind.table->Find(key.ns, key.name);
    if (!stored) co_return NotFound(kind.Named(key.name));
    const SharedJson old = InVersionOf(kind, stored);
    AdmissionRequest admission{call, kind, Operation::kDelete, nullptr, old.get()};
    ARCSIM_CO_TRY(co_await RunAdmission(backend, admission));
    deletion.now = backend.clock.Now();
    if (kind.table->Find(key.ns, key.name) == stored)
      co_return RemoveObject(kind, stored, deletion);
  }
}

}  // namespace

Task<Result<Response>> ServeDelete(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(const Json options, DecodeDeleteOptions(call));
  ARCSIM_CO_ASSIGN(Deletion deletion, DeletionOf(backend, call, options));
  if (call.kind->name == "jobs.batch" && deletion.propagation.empty()) {
    call.Warn(
        "child pods are preserved by default when jobs are deleted; set "
        "propagationPolicy=Background to remove them or set propagationPolicy=Orphan to suppress "
        "this warning");
  }
  const kube::Key key{std::string(call.ns()), call.info.name};
  ARCSIM_CO_ASSIGN(const Removal removal,
                   co_await AdmitAndRemove(backend, call, key, std::move(deletion)));
  if (!removal.gone || call.kind->Has(kDeleteGivesObject)) {
    const bool accepted = !removal.gone && At(options, "orphanDependents") == false;
    co_return ObjectReply(backend, call, removal.object, accepted ? 202 : 200);
  }
  Json success = SuccessObject();
  success["details"] = DetailsOf(call.kind->Named(key.name));
  success["details"]["uid"] = Text(*removal.object, "metadata", "uid");
  co_return Response{.body = Share(std::move(success))};
}

Task<Result<Response>> ServeDeleteCollection(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(Page page, SelectPage(backend, call));
  ARCSIM_CO_ASSIGN(const Presenter presenter, Presenter::For(call, true));
  ARCSIM_CO_ASSIGN(Json options, DecodeDeleteOptions(call));
  ARCSIM_CO_ASSIGN(const Deletion deletion, DeletionOf(backend, call, options));
  for (const SharedJson& object : page.objects) {
    const Result<Removal> removal =
        co_await AdmitAndRemove(backend, call, kube::Object(object).key(), deletion);
    ARCSIM_CO_TRY(removal.status().Ignoring("NotFound"));
  }
  co_return Response{
      .body = presenter.Many(page.objects, std::move(page.metadata), backend.clock.Now())};
}

}  // namespace arcsim::apiserver
