package interop

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

func init() { ctrl.SetLogger(logr.Discard()) }

func newWidget() *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Widget"}}
}

// widgetReconciler keeps a ConfigMap for each Widget, and reports the size in the Widget's status.
type widgetReconciler struct{ client.Client }

func (r widgetReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	widget := newWidget()
	if err := r.Get(ctx, request.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	size, _, _ := unstructured.NestedInt64(widget.Object, "spec", "size")
	child := &corev1.ConfigMap{ObjectMeta: named(request.Name)}
	if _, err := ctrl.CreateOrUpdate(ctx, r, child, func() error {
		child.Data = map[string]string{"size": strconv.FormatInt(size, 10)}
		return ctrl.SetControllerReference(widget, child, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	before := widget.DeepCopy()
	widget.Object["status"] = map[string]any{"size": size}
	return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFrom(before))
}

func newManager(t *testing.T, cluster *rest.Config) ctrl.Manager {
	t.Helper()
	manager, err := ctrl.NewManager(cluster, ctrl.Options{
		Metrics:                       metricsserver.Options{BindAddress: "0"},
		Controller:                    config.Controller{SkipNameValidation: ptr.To(true)},
		LeaderElection:                true,
		LeaderElectionID:              "widgets",
		LeaderElectionNamespace:       "default",
		LeaderElectionReleaseOnCancel: true,
		LeaseDuration:                 ptr.To(2 * patience),
		RenewDeadline:                 ptr.To(patience),
		RetryPeriod:                   ptr.To(100 * time.Millisecond),
	})
	require.NoError(t, err)
	return manager
}

// runManager returns a function that stops the manager and waits for it.
func runManager(t *testing.T, manager ctrl.Manager) func() {
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		assert.NoError(t, manager.Start(ctx))
	}()
	stop := func() {
		cancel()
		<-stopped
	}
	t.Cleanup(stop)
	return stop
}

func leads(manager ctrl.Manager) bool {
	select {
	case <-manager.Elected():
		return true
	default:
		return false
	}
}

func TestManagerReconcilesUnderEnvtest(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	environment := &envtest.Environment{
		UseExistingCluster:    ptr.To(true),
		Config:                serve(t, "--bare").config,
		CRDDirectoryPaths:     []string{"testdata/chart/crds"},
		ErrorIfCRDPathMissing: true,
		CRDInstallOptions:     envtest.CRDInstallOptions{CleanUpAfterUse: true},
	}
	cluster, err := environment.Start()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, environment.Stop()) })

	manager := newManager(t, cluster)
	require.NoError(t, ctrl.NewControllerManagedBy(manager).For(newWidget()).
		Owns(&corev1.ConfigMap{}).Owns(&corev1.Secret{}, builder.OnlyMetadata).
		Complete(widgetReconciler{manager.GetClient()}))
	runManager(t, manager)

	live, err := client.New(cluster, client.Options{})
	require.NoError(t, err)
	key, widget, child := client.ObjectKey{Namespace: "default", Name: "w"}, newWidget(), &corev1.ConfigMap{}
	widget.SetNamespace(key.Namespace)
	widget.SetName(key.Name)
	widget.Object["spec"] = map[string]any{"size": int64(-1)}
	require.True(t, apierrors.IsInvalid(live.Create(ctx, widget)))
	widget.Object["spec"] = map[string]any{"size": int64(3)}
	require.NoError(t, live.Create(ctx, widget))
	eventually(t, "the widget's status", func() bool {
		return live.Get(ctx, key, widget) == nil && widget.Object["status"] != nil
	})

	require.NoError(t, live.Get(ctx, key, child))
	require.Equal(t, "3", child.Data["size"])
	require.NoError(t, live.Delete(ctx, child))
	eventually(t, "a new ConfigMap", func() bool { return live.Get(ctx, key, child) == nil })

	require.NoError(t, live.Delete(ctx, widget))
	eventually(t, "the collection of the ConfigMap", func() bool { return apierrors.IsNotFound(live.Get(ctx, key, child)) })
}

func TestLeadershipPassesOn(t *testing.T) {
	t.Parallel()
	s := serve(t, "--bare")
	first, second := newManager(t, s.config), newManager(t, s.config)
	stopFirst := runManager(t, first)
	eventually(t, "the first leader", func() bool { return leads(first) })
	runManager(t, second)
	require.Never(t, func() bool { return leads(second) }, time.Second, glance)
	stopFirst()
	eventually(t, "the second leader", func() bool { return leads(second) })
}
