#pragma once

#include <cstdint>
#include <string_view>

#include "fakes/schema/field.h"

// Rules for values that many kinds share.
namespace arcsim::schema {

// Rules for Field::Check.
Strings CheckNoBacksteps(std::string_view path);
Strings CheckRelativePath(std::string_view path);
// A subdomain that a suffix will be added to, and so may end in a dash.
Strings CheckSubdomainPrefix(std::string_view text);
// A kind's name, which is a DNS-1035 label but for its case.
Strings CheckKindName(std::string_view text);

// `prefix` as the name rules see it: a dash at its end counts as a letter.
std::string MaskTrailingDash(std::string_view prefix);

void CheckPortNumber(Field port);
void CheckPortNumberOrName(Field port);
void CheckProtocol(Field protocol);

void CheckLabels(Field labels);
void CheckAnnotations(Field annotations);
// Whether a selector's requirement has the values that its operator needs. False if the operator
// is none of In, NotIn, Exists and DoesNotExist.
bool CheckSetOperands(Field requirement);
void CheckLabelSelector(Field selector);

// A count that may be a percentage instead.
void CheckCountOrPercent(Field amount);
void CheckAtMost100Percent(Field amount);
// The number in it, whichever it is.
std::int64_t CountOrPercent(Field amount);

void WarnOfUnusualIp(Field address);

}  // namespace arcsim::schema
