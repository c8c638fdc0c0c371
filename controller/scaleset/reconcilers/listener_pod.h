#pragma once

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

// A failure here is one that shows only when the listener's config is written.
using ListenerCredentials = Result<actions::Credentials>;

// Writes a listener's config Secret, creates its pod, and deletes the pod once it has ended. The
// next pass then creates another, with no backoff.
Task<Step> EnsureListenerPod(Context& context, const Listener& listener,
                             const ListenerCredentials& credentials);

}  // namespace arcsim::scaleset
