// Finds annotations that one user set and another removed, by a write or by recreating the object.

#include "controller/names/kinds.h"
#include "sim/findings/checker.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

Remedy RemedyForAnnotationOn(const kube::Object& object) {
  const bool of_scale_set = names::IsScaleSetApi(object.api_version()) ||
                            names::IsScaleSetApi(Text(object.controller(), "apiVersion"));
  return of_scale_set ? Remedy{"annotate-in-values"} : Remedy{"annotate-at-source"};
}

class DroppedAnnotationChecker final : public Checker {
 public:
  void Observe(Time /*now*/, const event::Any& happened, const Snapshot& /*snapshot*/) override {
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource == kube::kEvents.plural) return;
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

  void Report(const Snapshot& snapshot, FindingList& findings) override {
    for (const auto& [annotation, drop] : dropped_) {
      const auto& [id, name] = annotation;
      const kube::Object* object = snapshot.state().Find(id.first, id.second);
      if (object == nullptr || object->IsBeingDeleted() || Has(object->annotations(), name))
        continue;
      const Cause cause{
          drop.recreated ? CauseCode("recreated-without-annotation")
                         : CauseCode("annotation-removed"),
          KindAndName(*object),
          {{"annotation", name}, {"setBy", drop.setter}, {"removedBy", drop.remover}}};
      findings.Add({.object = cause.object,
                    .symptom = {"annotation-gone", {{"annotation", name}}},
                    .why = {cause, RemedyForAnnotationOn(*object)},
                    .group = {object->kind()}});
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
      // A person who reinstalls an object does not expect it to keep a controller's annotations.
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
