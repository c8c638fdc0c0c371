#pragma once

#include <array>
#include <string_view>

// Every code that a finding can carry, with its wording. Codes and the names of evidence are in the
// JSON output, so they are never renamed. docs/findings.md lists them, and a test compares the two.
namespace arcsim::reports {

// In `text`, {object} is the object that the statement is about, and any other {name} is a piece of
// its evidence. A list is joined with commas, or as {name:and} or {name:nor} says. {name:quoted}
// puts text in quotes, and {name:duration} writes seconds as a duration.
struct Wording {
  std::string_view code;
  std::string_view text;
};

// clang-format off

// What is wrong with a finding's object.
inline constexpr auto kSymptoms = std::to_array<Wording>({
    {"job-queued", "It is still queued at GitHub, and has waited for {seconds:duration}"},
    {"job-assigned", "It is assigned but has no runner, and has waited for {seconds:duration}"},
    {"held-by-finalizer", "The finalizer {finalizers} has held it for {seconds:duration}"},
    {"held-by-finalizers", "The finalizers {finalizers:and} have held it for {seconds:duration}"},
    {"runner-unavailable", "It counts as capacity, but has been unable to take work for {seconds:duration}"},
    {"job-killed", "ARC ended job {job}"},
    {"job-lost", "Job {job} failed, and not in its own steps"},
    {"pod-restarts", "It has restarted {restarts} times in {seconds:duration}"},
    {"runners-end-early", "It is the last of {runners} runners in {seconds:duration} to end before taking a job"},
    {"program-panics", "Its program panics"},
    {"reconcile-panics", "Its program panics while reconciling {reconciled}"},
    {"forbidden-in-namespace", "{user} cannot {verb} {resource} in the namespace {namespace}"},
    {"forbidden-in-cluster", "{user} cannot {verb} {resource} across the cluster"},
    {"escalation-forbidden", "It may not grant what it does not have"},
    {"fields-dropped", "Part of what {user} wrote was dropped"},
    {"annotation-gone", "The annotation {annotation} is gone"},
    {"registration-unowned", "GitHub has held it with no owner for {seconds:duration}"},
});

// Each of these can follow "because".
inline constexpr auto kCauses = std::to_array<Wording>({
    // A job's labels.
    {"labels-unmatched", "no scale set or runner has the labels {labels}"},
    {"scale-set-lacks-labels", "{object} lacks {labels}"},
    {"legacy-runner-offline", "{object} is not online"},
    {"legacy-runners-busy", "every runner with those labels is busy, or is for another repository"},
    {"legacy-zero-replicas", "{object} has 0 replicas"},
    {"legacy-no-runner", "{object} has no runner"},
    // The controller.
    {"no-controller", "no ARC controller is running"},
    {"replica-set-error", "{object} fails with: {error}"},
    {"controller-not-running", "the controller is not running"},
    {"namespace-not-watched", "no ARC controller watches the namespace {namespace}"},
    {"controller-watches-one-namespace", "the one in {namespace} watches only {watched}"},
    {"reconcile-error", "reconciling it fails with: {error}"},
    {"controller-request-refused", "the controller's request to {verb} {resource} fails with: {error}"},
    {"controller-error", "the controller fails with: {error}"},
    {"controller-idle", "the controller has not acted on it, and has logged no error"},
    // The scale set.
    {"scale-set-terminating", "its scale set is Terminating"},
    {"scale-set-deleted", "{user} deleted {object}"},
    {"scale-set-deleted-by-controller", "the controller deleted {object}"},
    {"version-mismatch", "its label app.kubernetes.io/version, {version:quoted}, did not match the version of the controller that was running"},
    {"scale-set-outdated", "{object} is Outdated, and so has no listener"},
    {"runner-image-too-old", "a runner exited with code 7, which says that GitHub finds {image} too old"},
    {"scale-set-not-registered", "{object} is not registered with GitHub"},
    {"no-listener", "{object} has no listener"},
    {"update-waits-for-runners", "the update strategy `eventual` waits until {object} has no runners"},
    // The listener.
    {"listener-has-no-pod", "{object} has no pod"},
    {"listener-not-running", "the listener is not running"},
    {"listener-restarting", "the listener {listener} keeps restarting"},
    {"listener-gets-no-answer", "the listener {listener} is running, but hears nothing from GitHub"},
    {"listener-stopped-polling", "it has stopped polling"},
    {"two-listeners", "the scale set has two listeners, as ARC leaves the old one behind when runnerGroup or githubConfigUrl changes"},
    {"scale-set-claimed-twice", "{object} claims the same scale set, and its listener has the session"},
    {"session-held-elsewhere", "an earlier listener ended without closing its session, or one in another cluster has it"},
    {"listener-runner-set-gone", "the listener scales the EphemeralRunnerSet {runnerSet}, which is gone"},
    // GitHub's assignment of a job.
    {"job-not-acquired", "GitHub has offered it to {object}, whose listener has not acquired it"},
    {"github-lacks-labels", "the scale set {scaleSet} lacks the labels {labels} at GitHub"},
    {"labels-sent-once", "labels are sent only when it is first registered, and older Enterprise Servers drop them"},
    {"job-not-assigned", "GitHub does not assign it to {object}, which is listening, has its labels and has room"},
    {"at-max-runners", "{object} is at maxRunners, {maxRunners}"},
    {"job-just-assigned", "GitHub has only just assigned it"},
    {"job-not-delivered", "a runner is online, and GitHub does not give it the job"},
    // The runner set.
    {"too-few-runners-requested", "the listener asks for {runners} runners for {jobs} assigned jobs"},
    {"statistics-too-low", "GitHub's statistics reported too few assigned jobs, and ARC scales by those alone"},
    {"runners-missing", "{object} has {runners} of the {replicas} runners that it wants"},
    {"runner-holds-slot", "{object} holds a place and is not online"},
    // A runner.
    {"runner-failed", "it is Failed, and a Failed runner keeps its place"},
    {"runner-retries-exhausted", "ARC gave it up with: {error}"},
    {"runner-has-no-pod", "it has no pod"},
    {"pod-creation-refused", "creating one fails with: {error}"},
    {"pod-not-retried", "the controller has not tried again since the last one ended ({termination}), as 0.12.0 sets no timer for that"},
    {"pods-end-early", "each pod ends before it can take a job"},
    {"runner-offline", "its pod is Running, but GitHub sees it as offline"},
    {"runner-not-registered", "its pod is Running, but GitHub has no such runner"},
    {"jit-config-spent", "its single-use credentials were spent on job {job} by an earlier pod, which ARC replaced without checking for that"},
    {"runner-hung-in-job", "its runner stopped answering during job {job}"},
    {"runner-did-not-exit", "its job {job} is over ({jobResult}), but its runner has not exited, and ARC waits for that"},
    {"runner-error", "its runner fails with: {error}"},
    {"registration-dropped", "GitHub dropped its registration without telling it, and ARC looks only at the pod"},
    {"runner-connecting", "it is still connecting"},
    {"runner-hung", "its runner has stopped answering, and ARC looks only at the pod"},
    {"no-runner-container", "it has no container named runner, the only one that ARC gives credentials to"},
    {"runner-never-connected", "its container has never tried to connect"},
    {"job-failed", "{error}"},
    {"busy-pod-deleted", "{user} deleted {object} while it ran the job"},
    {"runner-has-no-command", "it has no command, and its image does not start the runner by itself"},
    // A job's pods.
    {"pod-drained", "{user} evicted {object}, as a drain does"},
    {"pod-consolidated", "the autoscaler evicted {object} to take away an underused node"},
    {"pod-preempted", "the scheduler preempted {object} for a pod of higher priority"},
    {"pod-out-of-memory", "{object} ran out of memory, and its container was OOMKilled"},
    {"node-reclaimed", "the cloud reclaimed {object}"},
    {"workflow-pod-failed", "Kubernetes failed its workflow pod, {object}, as {reason}: {error}"},
    {"workflow-pod-ended", "its workflow pod, {object}, ended"},
    // Storage.
    {"claim-pending", "{object} is Pending"},
    {"storage-class-missing", "there is no StorageClass {storageClass}"},
    {"volume-out-of-reach", "the volume of {object} is at {place}, where no node suits the pod"},
    {"claim-has-no-class", "it has no storage class, and no volume is free for it"},
    // A pod that is not running.
    {"pod-not-running", "{object} is {phase}"},
    {"pod-not-ready", "{object} is not ready"},
    {"pod-not-replaced", "{object} is {phase} ({podReason}), and ARC has not replaced it"},
    {"pod-status-stale", "{object} only seems to be {phase}"},
    {"node-unreachable", "{object} has stopped reporting, and cannot confirm its end"},
    {"container-waiting", "its container {container} waits with {reason}: {error}"},
    {"warning-event", "Kubernetes reports {error}"},
    {"scheduling-gated", "its scheduling gate {gate} has not been lifted"},
    {"scheduler-absent", "its scheduler, {scheduler}, has not placed it"},
    {"pod-starting", "it is still starting"},
    // A pod that has ended.
    {"container-exited", "its container {container} exited with code {exitCode}"},
    {"container-exited-silently", "its container {container} exited with code {exitCode}, and logged no error"},
    {"init-container-exited", "its init container {container} exited with code {exitCode}"},
    {"init-container-exited-silently", "its init container {container} exited with code {exitCode}, and logged no error"},
    {"pod-failed", "Kubernetes failed it as {reason}: {error}"},
    {"pod-deleted", "{user} deleted it"},
    {"pod-owner-deleted", "{user} deleted its {ownerKind}"},
    // Errors, and the refusals behind them.
    {"program-error", "it fails with: {error}"},
    {"go-panic", "{error}"},
    {"api-request-refused", "{error}"},
    {"github-call-refused", "GitHub answers the call {operation} with {status} {error}"},
    {"github-call-unanswered", "the call {operation} to GitHub is {error}"},
    // Deletion.
    {"waits-for-deletion", "it waits for {object}"},
    {"dependent-not-deleted", "it has yet to delete {object}"},
    {"kept-for-object", "it is kept for as long as {object} exists"},
    {"cleanup-finalizer-orphaned", "the controller takes it off as it finalizes the AutoscalingRunnerSet, and that has gone without it"},
    {"containers-not-stopped", "its containers have not stopped"},
    {"foreign-finalizer", "{finalizers:and} is not ARC's, and whatever set it has not taken it off"},
    {"offline-runner-still-busy", "GitHub will not remove a runner that has a job, and has not yet given this silent one up"},
    {"runner-not-deregistered", "its runner object went without removing it, as when a finalizer is taken off by hand, or it is deleted before it has recorded its id"},
    {"scale-set-not-deregistered", "its AutoscalingRunnerSet went without removing it, as when a finalizer is taken off by hand, or it is deleted before it has recorded its id"},
    // RBAC.
    {"no-role-bound", "no role is bound to it there"},
    {"roles-lack-rule", "what is bound to it there ({roles}) does not grant that"},
    {"binding-subject-missing", "{object}, which would grant it, names the ServiceAccount {serviceAccount}, and there is none"},
    // Fields and annotations.
    {"unknown-field", "a {kind} has no field {paths:nor}"},
    {"crd-lacks-field", "the schema of the CRD {crd} has no {paths:nor}"},
    {"annotation-removed", "{setBy} set {annotation}, and {removedBy} removed it"},
    {"recreated-without-annotation", "{setBy} set {annotation}, and {removedBy} made the object anew without it"},
});

inline constexpr auto kRemedies = std::to_array<Wording>({
    // Labels and capacity.
    {"write-runs-on", "write `runs-on: {label}`"},
    {"write-runs-on-or-add-labels", "write `runs-on: {label}`, or add the labels to scaleSetLabels"},
    {"write-runs-on-or-reinstall", "write `runs-on: {label}`, or install the scale set afresh"},
    {"correct-runs-on", "correct runs-on, or install such a scale set; there is {labels}"},
    {"install-scale-set", "install a scale set of that name"},
    {"check-repository-scope", "check that the job's repository is within {githubConfigUrl}"},
    {"raise-max-runners", "raise maxRunners"},
    {"add-replicas", "add replicas"},
    {"wait-for-runner", "wait for its runner to start"},
    {"wait-or-set-min-runners", "wait, or keep runners ready with minRunners"},
    {"work-around-statistics", "the fault is GitHub's; minRunners, or the next job's fresh statistics, gets round it"},
    {"cancel-and-rerun-job", "the fault is GitHub's; cancel the job and run it again"},
    // The controller and the scale set.
    {"start-controller", "install or start the controller, and uninstall it only after all its runners"},
    {"restart-controller", "restart the controller, which makes it look at every object again"},
    {"use-watched-namespace", "install the scale set in {watched}, or change flags.watchSingleNamespace"},
    {"reinstall-once-gone", "install it again once it has gone; an install over one that is Terminating goes with it"},
    {"reinstall-matching-version", "install it again, from the chart of the controller's own version; upgrade the controller first, and the scale set once that has rolled out"},
    {"reinstall-lost-scale-set", "GitHub no longer has the scale set that ARC knows, so uninstall it and install it again; if the uninstall sticks, remove its annotation runner-scale-set-id"},
    {"update-outdated-image", "use a newer runner image; any change of the spec starts the scale set again"},
    {"drain-or-update-immediately", "let its jobs end and delete its idle runners, or use the strategy `immediate`"},
    // The listener.
    {"delete-listener", "delete the AutoscalingListener"},
    {"delete-stale-listener", "delete the AutoscalingListener, so that its successor names the runner set that there is"},
    {"delete-older-listener", "delete {listener}"},
    {"delete-listener-pod", "delete the listener's pod"},
    {"use-acquiring-release", "use a release whose listener acquires jobs, which any but 0.14.0 does"},
    {"rename-scale-set", "give each install its own runnerScaleSetName or runnerGroup"},
    {"wait-for-session", "wait for GitHub to let the session lapse, and run one listener for each scale set"},
    // Runners.
    {"delete-runner", "delete the {kind}, and ARC will make another"},
    {"upgrade-or-delete-runner", "use 0.12.1 or later, or delete the {kind}, and ARC will make another"},
    {"name-runner-container", "name the runner's container `runner`"},
    {"check-runner-command", "check that the container `runner` starts the runner, as /home/runner/run.sh does"},
    {"update-runner-image", "use a newer runner image"},
    {"rerun-killed-job", "run the job again; ARC spares a busy runner only while its registration finalizer is on and GitHub refuses to remove it"},
    // Images and job containers.
    {"add-runner-command", "give the container `command: [/home/runner/run.sh]`; Helm replaces the chart's list of containers with yours"},
    {"correct-image-name", "write the image as REGISTRY/PATH:TAG, with the path in lower case"},
    {"set-run-as-user", "set runAsUser to a user other than root, which in GitHub's runner image is 1001, or drop runAsNonRoot"},
    {"allow-run-as-root", "run it as user 1001, or set RUNNER_ALLOW_RUNASROOT"},
    {"make-home-writable", "drop readOnlyRootFilesystem, or copy the runner to a volume and start it from there"},
    {"make-dind-privileged", "give the dind container `securityContext: {{privileged: true}}`"},
    {"add-job-container", "give the job a `container:`, or set ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER to false"},
    {"grant-hook-permissions", "grant the runner pod's ServiceAccount those rules, or leave serviceAccountName to the chart"},
    {"mount-hook-template", "mount the template at the path that ACTIONS_RUNNER_CONTAINER_HOOK_TEMPLATE gives"},
    {"make-room-for-workflow-pod", "make the nodes large enough for a runner and its workflow pod, or use the container mode kubernetes-novolume, whose pods go to any node"},
    // Disruptions.
    {"drain-after-jobs", "cordon the node, and drain it once its jobs have ended; a PodDisruptionBudget over the runners makes a drain wait"},
    {"forbid-consolidation", "annotate the runner's pod with cluster-autoscaler.kubernetes.io/safe-to-evict: \"false\" or karpenter.sh/do-not-disrupt: \"true\""},
    {"raise-priority", "give the runners a PriorityClass at least as high as that of the pods that preempt them"},
    {"raise-memory-limit", "raise the container's memory limit"},
    {"avoid-spot-nodes", "run the job again, and keep jobs that outlast the notice off spot nodes"},
    // Storage.
    {"name-storage-class", "give the claim the storageClassName of a class that exists, or create that class"},
    {"use-supported-access-mode", "ask for ReadWriteOnce, or use a class whose volumes can be shared"},
    {"share-volume-or-node", "use a ReadWriteMany volume, or keep the pods that share it on one node"},
    {"add-node-in-volume-zone", "add a node in the volume's zone, or use a class with volumeBindingMode WaitForFirstConsumer"},
    {"add-persistent-volume", "add a PersistentVolume that fits the claim, or a node that the class allows"},
    // The network and GitHub's limits.
    {"set-proxy", "give the scale set the proxy, under proxy.https.url, and keep GitHub out of noProxy"},
    {"correct-proxy", "correct the proxy's URL, or the Secret in its credentialSecretRef"},
    {"exempt-api-server-from-proxy", "add the API server's address to noProxy"},
    {"mount-ca-in-runner", "set githubServerTLS.runnerMountPath to /usr/local/share/ca-certificates/"},
    {"slow-registrations", "keep runners ready with minRunners, or ask GitHub to raise the limit"},
    {"use-more-runner-groups", "spread the scale sets over several runner groups"},
    {"shorten-runner-name", "give the runners a shorter name"},
    {"split-job", "split the job, since GitHub allows each at most 5 days"},
    // Pods and nodes.
    {"relax-pod-rules", "add nodes, or relax the pod's affinity, anti-affinity or spread constraints"},
    {"delete-pod", "delete the pod"},
    {"delete-pod-or-upgrade", "delete the pod, or use a release that replaces such pods"},
    {"wait-or-pre-pull-image", "wait, or have its image on the node beforehand"},
    {"restore-node", "bring the node back, or delete the Node so that its pods are removed"},
    {"lift-scheduling-gate", "run whatever lifts that gate, or remove it from the template"},
    {"run-scheduler", "run that scheduler, or remove schedulerName"},
    {"stop-deleting-pod", "stop whatever keeps deleting it; if that is a GitOps tool, list its tracking label in the controller's flags.excludeLabelPropagationPrefixes"},
    {"find-what-kills-container", "find what kills it, such as its memory limit"},
    {"check-image-and-command", "check that container's image and command"},
    {"annotate-iam-role", "annotate the pod's ServiceAccount with the role; for a listener, under resourceMeta.listenerServiceAccount"},
    {"create-volume-source", "create what the volume refers to"},
    {"make-pod-schedulable", "add a node that the pod fits, or change its requests, selector or tolerations"},
    {"correct-image", "correct the image's name, or the credentials for its registry"},
    {"leave-room-on-nodes", "leave the nodes room for what the scheduler places on them"},
    {"raise-requests", "give the pod requests that cover what it uses"},
    // Deletion.
    {"remove-finalizer", "take it off by hand"},
    {"start-finalizer-owner", "start the controller that set it, or take it off by hand once what it guards is no longer needed"},
    {"remove-finalizers-in-terminating-namespace", "nothing can be made in a Terminating namespace, so take ARC's finalizers off by hand and remove the scale set from GitHub; next time, uninstall it before deleting its namespace"},
    {"uninstall-before-namespace", "uninstall the scale set before deleting its namespace"},
    {"delete-blocking-object", "delete that as well, or take the finalizer off and make this object again"},
    {"wait-or-force-delete", "wait out its grace period, or delete it by force"},
    {"cancel-job", "cancel the job, or wait for GitHub to fail it"},
    {"remove-registration", "remove it in GitHub's settings, and leave ARC's finalizers to the controller"},
    // RBAC.
    {"bind-role", "bind it to a Role in {namespace} with the rule {{apiGroups: [{group:quoted}], resources: [{resource}], verbs: [{verb}]}}"},
    {"bind-cluster-role", "bind it to a ClusterRole with the rule {{apiGroups: [{group:quoted}], resources: [{resource}], verbs: [{verb}]}}"},
    {"correct-binding-subject", "correct that binding's subject (in a scale set's values, controllerServiceAccount), or {alternative}"},
    {"grant-verb", "grant that verb, with the rule that the `forbidden` finding gives"},
    {"grant-finalizers-update", "grant the controller update on the owner's finalizers subresource"},
    {"grant-escalation", "give the controller the rules listed, or the verb escalate on roles"},
    // Admission.
    {"raise-quota", "raise the ResourceQuota, or lower maxRunners or the pod's requests"},
    {"set-requests-and-limits", "give each container the requests and limits that the ResourceQuota counts"},
    {"meet-pod-security", "make the pod template meet the namespace's Pod Security level, or relax the level"},
    {"create-service-account", "create the ServiceAccount, or correct serviceAccountName"},
    {"restore-webhook", "bring up the webhook's server, or remove its configuration"},
    {"change-request-or-policy", "change what the API server refuses, or the policy that refuses it"},
    // Fields, annotations and CRDs.
    {"apply-crds", "apply the CRDs of the controller's release"},
    {"upgrade-crds", "apply the CRDs of the controller's release, as Helm does not upgrade them"},
    {"clear-field-and-apply-crds", "clear that field wherever it is stored in the old form, and apply the CRDs of the controller's release"},
    {"apply-crd-with-field", "apply a CRD that has the field, as Helm does not upgrade CRDs; if none has it, remove it"},
    {"supply-field", "supply the field that the error names; if you did, a `pruned-field` finding says which CRD dropped it"},
    {"correct-field", "correct the field that the error names"},
    {"correct-spelling", "write {field:quoted}, which it does have"},
    {"remove-field", "remove it"},
    {"annotate-in-values", "put it in the scale set's values, under resourceMeta, so that it is written each time"},
    {"annotate-at-source", "set it again and restart the pods that depend on it; to keep it, put it in what that writer makes the object from"},
    // Credentials and GitHub.
    {"create-credentials-secret", "create the credentials Secret in the scale set's namespace"},
    {"add-credentials", "give the Secret github_token, or github_app_id, github_app_installation_id and github_app_private_key"},
    {"correct-private-key", "put the App's whole PEM key in github_app_private_key"},
    {"correct-config-url", "make githubConfigUrl the address of an enterprise, organization or repository"},
    {"wait-for-rate-limit", "wait for GitHub's hourly allowance to be renewed, or use credentials that are not shared"},
    {"replace-credentials", "replace the GitHub credentials"},
    {"widen-credentials", "use credentials that may manage the runners of githubConfigUrl"},
    {"create-runner-group", "create the runner group, or correct runnerGroup"},
    {"add-server-ca", "give the scale set the server's CA, under githubServerTLS"},
    // Panics, and errors that fit nothing above.
    {"annotate-with-labels", "under resourceMeta, give some annotation wherever you give labels"},
    {"supply-missing-value", "check for a missing value; 0.11.0 needs listenerMetrics when metrics are on"},
    {"avoid-panic", "avoid the input that ARC panics on, or use a release that has the fix"},
    {"heal-fault", "heal the fault"},
    {"create-missing-object", "create what the error says is missing"},
    {"fix-error", "put that error right, and ARC will try again by itself"},
});

// clang-format on

}  // namespace arcsim::reports
