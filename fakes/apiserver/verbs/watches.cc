#include "fakes/apiserver/verbs/watches.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/kube/api_status.h"
#include "core/net/pipe.h"
#include "fakes/apiserver/verbs/list_options.h"
#include "fakes/apiserver/wire/presenter.h"

namespace arcsim::apiserver {

class Watches::Watch {
 public:
  Watch(Clock& clock, const Store& store, ListOptions options, Presenter presenter,
        const std::shared_ptr<Pipe>& pipe)
      : clock_(clock),
        store_(store),
        options_(std::move(options)),
        presenter_(std::move(presenter)),
        pipe_(*pipe),
        pipe_alive_(pipe),
        seen_(options_.revision.value_or(0)) {}

  ~Watch() { Close(); }

  bool finished() const { return pipe_alive_.expired(); }

  void Start(Table& table) {
    if (options_.send_initial_events.value_or(seen_ == 0)) {
      SendPresent(table);
    } else if (seen_ == 0) {
      seen_ = store_.revision();
    } else if (seen_ < table.oldest()) {
      const Status gone =
          Expired(fmt::format("too old resource version: {} ({})", seen_, table.oldest()));
      Push("ERROR", Share(kube::ToStatusObject(gone)));
      Close();
      return;
    } else {
      const std::deque<Change>& history = table.history();
      std::for_each(std::ranges::upper_bound(history, seen_, {}, &Change::revision), history.end(),
                    [this](const Change& change) { Send(change); });
    }
    backlog_limit_ = pipe_.backlog() + kMaxBacklog;
    subscription_ = table.Subscribe([this](const Change* change) { OnChange(change); });
    if (options_.timeout_seconds > 0) {
      timeout_ = clock_.After(FromSeconds(static_cast<double>(options_.timeout_seconds)),
                              [this] { TimeOut(); });
    }
  }

 private:
  void SendPresent(Table& table) {
    seen_ = store_.revision();
    table.Scan(options_.filter.range(), seen_,
               [&](const std::string& key, const SharedJson& object) {
                 if (options_.filter.Matches(key, *object)) PushObject("ADDED", object);
                 return true;
               });
    if (options_.send_initial_events && options_.bookmarks) {
      PushBookmark({{"annotations", {{"k8s.io/initial-events-end", "true"}}}});
    }
  }

  void OnChange(const Change* change) {
    if (change == nullptr || finished() || pipe_.backlog() >= backlog_limit_) {
      Close();
    } else if (change->revision > seen_) {
      Send(*change);
    }
  }

  // A watch with a selector gets ADDED when an object starts to match, and DELETED when it stops.
  void Send(const Change& change) {
    const bool was = change.before && options_.filter.Matches(change.key, *change.before);
    const bool is = change.after && options_.filter.Matches(change.key, *change.after);
    if (!was && !is) return;
    seen_ = change.revision;
    if (is) {
      PushObject(was ? "MODIFIED" : "ADDED", change.after);
    } else {
      PushObject("DELETED", change.DeletedObject());
    }
  }

  // A real server sends its last bookmark two seconds before the end, so a shorter watch gets none.
  void TimeOut() {
    if (options_.bookmarks && options_.timeout_seconds > 2 && seen_ < store_.revision()) {
      PushBookmark(Json::object());
    }
    Close();
  }

  void PushObject(const char* type, const SharedJson& object) {
    Push(type, presenter_.One(object, clock_.Now(), std::exchange(first_, false)));
  }

  void PushBookmark(Json metadata) {
    metadata["resourceVersion"] = std::to_string(store_.revision());
    Push("BOOKMARK", presenter_.Bookmark(std::move(metadata)));
  }

  void Push(const char* type, SharedJson object) {
    if (!finished()) pipe_.Push({type, std::move(object)});
  }

  void Close() {
    if (!finished()) pipe_.Close();
    pipe_alive_.reset();
    subscription_.reset();
  }

  Clock& clock_;
  const Store& store_;
  ListOptions options_;
  Presenter presenter_;
  // The reader owns the pipe, so it is there only until the watch has finished.
  Pipe& pipe_;
  std::weak_ptr<Pipe> pipe_alive_;
  Revision seen_;  // All changes up to this one have been sent.
  bool first_ = true;
  std::size_t backlog_limit_ = 0;
  Table::Subscription subscription_;
  Timer timeout_;
};

Watches::Watches(Clock& clock, Store& store) : clock_(clock), store_(store) {}

Watches::~Watches() = default;

Result<Response> Watches::Open(const Call& call) {
  ARCSIM_ASSIGN(ListOptions options, ListOptions::Of(call));
  ARCSIM_ASSIGN(Presenter presenter, Presenter::For(call, false));
  if (options.send_initial_events.value_or(false)) {
    ARCSIM_TRY(CheckReached(options.revision, store_.revision()));
  }
  std::erase_if(open_, [](const std::unique_ptr<Watch>& watch) { return watch->finished(); });
  const auto pipe = std::make_shared<Pipe>(clock_);
  open_.push_back(
      std::make_unique<Watch>(clock_, store_, std::move(options), std::move(presenter), pipe));
  open_.back()->Start(*call.kind->table);
  return Response{.stream = pipe};
}

}  // namespace arcsim::apiserver
