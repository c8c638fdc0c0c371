package interop

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/watch"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/pager"
	"k8s.io/utils/ptr"
)

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: "default", Name: name}
}

func TestDiscoveryInBothForms(t *testing.T) {
	t.Parallel()
	s := serve(t, "--bare")
	for _, legacy := range []bool{false, true} {
		client := discovery.NewDiscoveryClientForConfigOrDie(s.config)
		client.UseLegacyDiscovery = legacy
		groups, err := restmapper.GetAPIGroupResources(client)
		require.NoError(t, err)
		mapping, err := restmapper.NewDiscoveryRESTMapper(groups).RESTMapping(schema.GroupKind{Group: "apps", Kind: "Deployment"})
		require.NoError(t, err)
		require.Equal(t, "apps/v1, Resource=deployments", mapping.Resource.String())
	}
	version, err := s.kube.ServerVersion()
	require.NoError(t, err)
	require.Equal(t, "34", version.Minor)
}

func TestProtobufAndJSONStoreTheSamePod(t *testing.T) {
	t.Parallel()
	s := serve(t, "--bare")
	spec := corev1.PodSpec{
		AutomountServiceAccountToken:  ptr.To(false),
		TerminationGracePeriodSeconds: ptr.To[int64](0),
		NodeSelector:                  map[string]string{"empty": ""},
		Volumes:                       []corev1.Volume{{Name: "work", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
		Containers: []corev1.Container{{
			Name: "main", Image: "example.com/app:1", Args: []string{"", "é"},
			Resources:      corev1.ResourceRequirements{Limits: corev1.ResourceList{"cpu": resource.MustParse("1500m")}},
			ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString("web")}}},
			LivenessProbe:  &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt32(80)}}},
		}},
	}
	var stored []corev1.PodSpec
	for _, contentType := range []string{runtime.ContentTypeJSON, runtime.ContentTypeProtobuf} {
		config := rest.CopyConfig(s.config)
		config.ContentType = contentType
		pods := kubernetes.NewForConfigOrDie(config).CoreV1().Pods("default")
		pod, err := pods.Create(t.Context(), &corev1.Pod{ObjectMeta: named("p"), Spec: spec}, metav1.CreateOptions{})
		require.NoError(t, err)
		stored = append(stored, pod.Spec)

		pod.Labels = map[string]string{"a": "b"}
		_, err = pods.Update(t.Context(), pod, metav1.UpdateOptions{})
		require.NoError(t, err)
		_, err = pods.Update(t.Context(), pod, metav1.UpdateOptions{})
		require.True(t, apierrors.IsConflict(err), "%v", err)
		require.True(t, apierrors.IsConflict(pods.Delete(t.Context(), "p", *metav1.NewPreconditionDeleteOptions("other"))))
		require.NoError(t, pods.Delete(t.Context(), "p", *metav1.NewPreconditionDeleteOptions(string(pod.UID))))
	}
	require.Equal(t, stored[0], stored[1])
}

func TestPagedListThenWatch(t *testing.T) {
	t.Parallel()
	secrets := serve(t, "--bare").kube.CoreV1().Secrets("default")
	for i := range 7 {
		secret := &corev1.Secret{ObjectMeta: named(fmt.Sprint("s", i)), Data: map[string][]byte{"k": {0, 255}}}
		_, err := secrets.Create(t.Context(), secret, metav1.CreateOptions{})
		require.NoError(t, err)
	}
	pages, version := 0, ""
	list := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := secrets.List(ctx, options)
		pages, version = pages+1, page.ResourceVersion
		return page, err
	})
	require.NoError(t, list.EachListItem(t.Context(), metav1.ListOptions{Limit: 3}, func(item runtime.Object) error {
		require.Equal(t, []byte{0, 255}, item.(*corev1.Secret).Data["k"])
		return nil
	}))
	require.Equal(t, 3, pages)

	_, err := secrets.Patch(t.Context(), "s1", types.MergePatchType, []byte(`{"stringData":{"k":"v"}}`), metav1.PatchOptions{})
	require.NoError(t, err)
	watcher, err := secrets.Watch(t.Context(), metav1.ListOptions{ResourceVersion: version, TimeoutSeconds: ptr.To[int64](60)})
	require.NoError(t, err)
	defer watcher.Stop()
	require.NoError(t, secrets.Delete(t.Context(), "s2", metav1.DeleteOptions{}))
	require.Equal(t, watch.Modified, (<-watcher.ResultChan()).Type)
	require.Equal(t, watch.Deleted, (<-watcher.ResultChan()).Type)
}

func TestServerSideApplyTracksOwners(t *testing.T) {
	t.Parallel()
	maps := serve(t, "--bare").kube.CoreV1().ConfigMaps("default")
	apply := func(value string, options metav1.ApplyOptions) (*corev1.ConfigMap, error) {
		return maps.Apply(t.Context(), applycorev1.ConfigMap("m", "default").WithData(map[string]string{"k": value}), options)
	}
	_, err := apply("1", metav1.ApplyOptions{FieldManager: "first"})
	require.NoError(t, err)
	_, err = apply("2", metav1.ApplyOptions{FieldManager: "second"})
	require.True(t, apierrors.HasStatusCause(err, metav1.CauseTypeFieldManagerConflict), "%v", err)
	applied, err := apply("2", metav1.ApplyOptions{FieldManager: "second", Force: true})
	require.NoError(t, err)
	owned, err := applycorev1.ExtractConfigMap(applied, "second")
	require.NoError(t, err)
	require.Equal(t, map[string]string{"k": "2"}, owned.Data)
}

func TestServiceAccountTokensObeyRBAC(t *testing.T) {
	t.Parallel()
	s, ctx := serve(t, "--bare"), t.Context()
	token, err := s.kube.CoreV1().ServiceAccounts("default").CreateToken(ctx, "default", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	require.NoError(t, err)
	config := rest.CopyConfig(s.config)
	config.BearerToken = token.Status.Token
	account := kubernetes.NewForConfigOrDie(config)
	_, err = account.CoreV1().Pods("default").List(ctx, metav1.ListOptions{})
	require.True(t, apierrors.IsForbidden(err), "%v", err)

	_, err = s.kube.RbacV1().RoleBindings("default").Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: named("view"),
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "view"},
		Subjects:   []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: "default", Name: "default"}},
	}, metav1.CreateOptions{})
	require.NoError(t, err)
	_, err = account.CoreV1().Pods("default").List(ctx, metav1.ListOptions{})
	require.NoError(t, err)
	require.True(t, apierrors.IsUnauthorized(account.RESTClient().Get().AbsPath("/arcsim/v1/jobs").Do(ctx).Error()))
}
