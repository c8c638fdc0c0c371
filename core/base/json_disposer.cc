#include "core/base/json_disposer.h"

#include <utility>

namespace arcsim {

void JsonDisposer::Add(SharedJson value) {
  std::swap(fetched_, next_);
  __builtin_prefetch(value.get(), 1);
  next_.root = std::move(value);

  if (fetched_.root.use_count() == 1) Queue(*fetched_.root);
  fetched_.root.reset();
  for (Slot& entry : fetched_.entries) {
    if (!entry.IsShared()) Queue(std::move(entry.Write().second));
  }
  fetched_.entries.clear();
  for (Json& held : fetched_.values) {
    if (held.is_object() && !held.entries_.IsShared()) {
      for (Slot& entry : held.MutableEntries().slots()) {
        entry.Prefetch();
        next_.entries.push_back(std::move(entry));
      }
    } else if (held.is_array() && !held.items_.IsShared()) {
      for (Json& item : held.MutableItems()) Queue(std::move(item));
    }
  }
  fetched_.values.clear();
}

void JsonDisposer::Queue(Json value) {
  if (value.is_string()) {
    value.text_.Prefetch();
  } else if (value.is_array()) {
    value.items_.Prefetch();
  } else if (value.is_object()) {
    value.entries_.Prefetch();
  } else {
    return;
  }
  next_.values.push_back(std::move(value));
}

}  // namespace arcsim
