// Finds annotations that one user set and another removed, by a write or by recreating the object.

#include "controller/names/kinds.h"
#include "core/kube/key_index.h"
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
      creators_.erase(kube::SharedUid(object));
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
  struct Drop {
    std::string setter;
    std::string remover;
    bool recreated = false;
  };

  void NoteCreation(const kube::Object& object, const std::string& user) {
    creators_[kube::SharedUid(object)] = &*users_.insert(user).first;
    if (setters_.empty()) return;
    const KindAndKey id{object.kind(), object.key()};
    const auto earlier = setters_.extract(id);
    if (!earlier) return;
    for (const auto& [name, setter] : earlier.mapped()) {
      // A person who reinstalls an object does not expect it to keep a controller's annotations.
      if (ServiceAccountOf(setter) && !ServiceAccountOf(user)) continue;
      if (setter != user && !Has(object.annotations(), name))
        dropped_[{id, name}] = {setter, user, true};
    }
  }

  void NoteUpdate(const kube::Object& before, const kube::Object& after, const std::string& user) {
    const KindAndKey id{after.kind(), after.key()};
    const auto known = creators_.find(after.uid());
    const std::string& creator = known != creators_.end() ? *known->second : NoText();
    StringMap& setters = setters_[id];
    for (const auto& [name, value] : AsEntries(before.annotations())) {
      if (Has(after.annotations(), name)) continue;
      auto other = setters.extract(name);
      const std::string& setter = other ? other.mapped() : creator;
      if (setter != user) dropped_[{id, name}] = {setter, user};
    }
    for (const auto& [name, value] : AsEntries(after.annotations())) {
      if (value == At(before.annotations(), name)) continue;
      dropped_.erase({id, name});
      setters.erase(name);
      if (user != creator) setters[name] = user;
    }
    if (setters.empty()) setters_.erase(id);
  }

  std::set<std::string> users_;
  // Which of those created each object, by its uid.
  TextIndex<const std::string*, SharedText> creators_;
  // Who set each annotation that the object's creator did not. This outlasts the object, in case it
  // comes back without them.
  std::map<KindAndKey, StringMap> setters_;
  std::map<std::pair<KindAndKey, std::string>, Drop> dropped_;
};

}  // namespace

std::unique_ptr<Checker> MakeDroppedAnnotationChecker() {
  return std::make_unique<DroppedAnnotationChecker>();
}

}  // namespace arcsim::sim
