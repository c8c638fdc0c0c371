#pragma once

#include "fakes/schema/field.h"

// What admission and conversion webhooks have in common.
namespace arcsim::schema {

void CheckWebhookClient(Field client);
void CheckReviewVersions(Field versions);

}  // namespace arcsim::schema
