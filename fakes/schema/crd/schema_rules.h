#pragma once

#include "fakes/schema/field.h"

namespace arcsim::schema {

// What a valid schema may have that deserves a warning.
struct SchemaNotes {
  bool has_cel_rules = false;
  Strings unknown_formats;
};

// Checks a CRD's openAPIV3Schema: its structure, its defaults and its use of each keyword.
SchemaNotes CheckSchema(Field schema);

}  // namespace arcsim::schema
