#include "core/base/json_interner.h"

#include <bit>

namespace arcsim {
namespace {

constexpr int kPlaceBits = 14;

std::size_t MixHash(std::size_t hash, std::size_t more) {
  return (std::rotl(hash, 23) + more) * 0x9e3779b97f4a7c15U;
}

std::size_t PlaceOfHash(std::size_t hash) { return MixHash(hash, 0) >> (64 - kPlaceBits); }

// Parts are interned before their whole, so equal parts have one address, which serves as a hash.
std::size_t IdentityHash(const Json& part) {
  const std::hash<const void*> hash;
  if (part.is_string()) return hash(part.get_if<std::string>());
  if (part.is_array()) return hash(part.get_if<Json::array_t>());
  if (part.is_object()) return hash(part.get_if<Json::object_t>());
  if (part.is_boolean()) return part.get<bool>() ? 1 : 0;
  return part.is_number_integer() ? part.get<std::int64_t>() : 0;
}

// Unlike ==, this tells 1 from 1.0, and looks only one level deep.
bool HaveSameParts(const Json& a, const Json& b) {
  if (a.type() != b.type()) return false;
  if (a.is_string()) return a == b;
  if (a.is_array()) return std::ranges::equal(AsItems(a), AsItems(b), &Json::IsSameAs);
  return std::ranges::equal(AsEntries(a), AsEntries(b),
                            [](const auto& x, const auto& y) { return &x == &y; });
}

}  // namespace

Json JsonInterner::Intern(Json value, const Json& earlier) {
  values_.resize(1U << kPlaceBits);
  entries_.resize(1U << kPlaceBits);
  value.Seal();
  return InternSealed(value, earlier);
}

Json JsonInterner::InternSealed(const Json& value, const Json& earlier) {
  if (value.IsSharedWith(earlier)) return value;
  if (value.is_string()) return Remember(value, std::hash<std::string>()(AsText(value)));
  if (value.is_array()) return InternItems(value, earlier);
  return value.is_object() ? InternEntries(value, earlier) : value;
}

Json JsonInterner::InternItems(const Json& list, const Json& earlier) {
  const Json none;
  const Json::array_t& earlier_items = AsItems(earlier);
  Json interned = list;
  std::size_t hash = 1;
  for (std::size_t i = 0; i < list.size(); ++i) {
    Json item = InternSealed(list[i], i < earlier_items.size() ? earlier_items[i] : none);
    hash = MixHash(hash, IdentityHash(item));
    if (!item.IsSameAs(list[i])) interned[i] = std::move(item);
  }
  interned.Seal();
  return Remember(std::move(interned), hash);
}

Json JsonInterner::InternEntries(const Json& object, const Json& earlier) {
  const std::span<const Slot> slots = AsEntries(object).slots();
  Json interned = object;
  std::size_t hash = 2;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    Slot entry = InternEntry(slots[i], At(earlier, slots[i].Read().key()));
    hash = MixHash(hash, std::hash<const void*>()(&entry.Read()));
    if (!entry.IsSharedWith(slots[i])) interned.MutableEntries().slots()[i].swap(entry);
  }
  interned.Seal();
  return Remember(std::move(interned), hash);
}

JsonInterner::Slot JsonInterner::InternEntry(const Slot& entry, const Json& earlier) {
  const JsonKey key = entry.Read().key();
  const Json& value = entry.Read().second;
  if (&value == &earlier) return entry;
  Json interned = InternSealed(value, earlier);
  Place<Slot>& place = entries_[PlaceOfHash(MixHash(key.Hash(), IdentityHash(interned)))];
  const Slot& known = place.part;
  if (!known.IsSharedWith(Slot()) && known.Read().second.IsSameAs(interned) &&
      known.Read().key().Is(key)) {
    place.reused = true;
    return known;
  }
  Slot made = interned.IsSameAs(value) ? entry : Slot(std::in_place, key, std::move(interned));
  made.Seal([](const auto& /*sealed_already*/) {});
  place.Offer(made);
  return made;
}

Json JsonInterner::Remember(Json value, std::size_t hash) {
  Place<Json>& place = values_[PlaceOfHash(hash)];
  if (HaveSameParts(place.part, value)) {
    place.reused = true;
    return place.part;
  }
  place.Offer(value);
  return value;
}

}  // namespace arcsim
