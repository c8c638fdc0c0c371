#pragma once

#include <string_view>

#include "core/kube/quantity.h"
#include "fakes/schema/field.h"

// Maps from a resource's name to an amount, as in requests, limits, quotas and capacities. The
// checks take one entry of such a map.
namespace arcsim::schema {

bool IsHugePages(std::string_view name);
// Whether a request may be below its limit.
bool MayOvercommit(std::string_view name);
bool IsQuotaResource(std::string_view name);

inline kube::Quantity AmountOf(Field entry) { return kube::Quantity::Of(entry.json()); }

bool IsFractional(const kube::Quantity& amount);

// Returns whether the name is valid.
bool CheckResourceName(Field entry);
void CheckContainerResourceName(Field entry);
void CheckAmount(Field entry);

// Rounds the amounts of the lists under these keys up to thousandths.
void RoundAmounts(Json* holder, Choices lists);
// Gives the list `to` every entry of the list `from` that it lacks.
void FillAmounts(Json& holder, std::string_view from, std::string_view to);

}  // namespace arcsim::schema
