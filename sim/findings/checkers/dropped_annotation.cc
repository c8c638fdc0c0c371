// Finds annotations that one user set and another removed, by a write or by making the object anew.

#include <fmt/format.h>

#include "sim/findings/checker.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

std::string RemedyOn(const kube::Object& object) {
  if (object.api_version().starts_with("actions.github.com") ||
      Text(object.controller(), "apiVersion").starts_with("actions.github.com")) {
    return "put it in the scale set's values, under resourceMeta, so that it is written each time";
  }
  return "set it again and restart the pods that depend on it; to keep it, put it in what that "
         "writer makes the object from";
}

class DroppedAnnotationChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Inquiry& /*known*/) override {
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource == "events") return;
    const kube::Object object = Latest(*change);
    if (change->after == nullptr) {
      NoteRemoval({object.kind(), object.key()});
    } else if (change->before == nullptr) {
      NoteCreation(object, change->user);
    } else if (const kube::Object before(change->before);
               before.annotations() != object.annotations()) {
      NoteUpdate(before, object, change->user);
    }
  }

  void Report(const Inquiry& inquiry, FindingList& findings) override {
    for (const auto& [annotation, drop] : dropped_) {
      const auto& [id, name] = annotation;
      const kube::Object* object = inquiry.state().Find(id.first, id.second);
      if (object == nullptr || object->IsBeingDeleted() || Has(object->annotations(), name))
        continue;
      findings.Add(
          {.id = "dropped-annotation",
           .object = Mention(*object),
           .summary = fmt::format("The annotation {} is gone", name),
           .why = {{fmt::format("{} set {}, and {} {}", drop.setter, name, drop.remover,
                                drop.recreated ? "made the object anew without it" : "removed it")},
                   RemedyOn(*object)},
           .likeness = object->kind()});
    }
  }

 private:
  struct Authors {
    std::string creator;
    // Who set each annotation that the creator did not.
    StringMap others;
  };
  struct Drop {
    std::string setter;
    std::string remover;
    bool recreated = false;
  };

  void NoteRemoval(const KindAndKey& id) {
    const auto authors = authors_.find(id);
    // What others added is remembered, in case the object comes back without it.
    if (authors != authors_.end() && authors->second.others.empty()) authors_.erase(authors);
  }

  void NoteCreation(const kube::Object& object, const std::string& user) {
    const KindAndKey id{object.kind(), object.key()};
    for (const auto& [name, setter] : std::exchange(authors_[id], {user}).others) {
      // Whoever installs something afresh does not mean to keep what controllers noted on it.
      if (ServiceAccountOf(setter) && !ServiceAccountOf(user)) continue;
      if (setter != user && !Has(object.annotations(), name))
        dropped_[{id, name}] = {setter, user, true};
    }
  }

  void NoteUpdate(const kube::Object& before, const kube::Object& after, const std::string& user) {
    const KindAndKey id{after.kind(), after.key()};
    Authors& authors = authors_[id];
    for (const auto& [name, value] : AsEntries(before.annotations())) {
      if (Has(after.annotations(), name)) continue;
      auto other = authors.others.extract(name);
      const std::string& setter = other ? other.mapped() : authors.creator;
      if (setter != user) dropped_[{id, name}] = {setter, user};
    }
    for (const auto& [name, value] : AsEntries(after.annotations())) {
      if (value == At(before.annotations(), name)) continue;
      dropped_.erase({id, name});
      authors.others.erase(name);
      if (user != authors.creator) authors.others[name] = user;
    }
  }

  std::map<KindAndKey, Authors> authors_;
  std::map<std::pair<KindAndKey, std::string>, Drop> dropped_;
};

}  // namespace

std::unique_ptr<Checker> MakeDroppedAnnotationChecker() {
  return std::make_unique<DroppedAnnotationChecker>();
}

}  // namespace arcsim::sim
