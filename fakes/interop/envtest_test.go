package interop

import (
	"context"
	"encoding/base64"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

func envtestAssets(t *testing.T) string {
	t.Helper()
	printed, err := exec.Command(os.Getenv("ARCSIM"), "envtest", t.TempDir()).Output()
	require.NoError(t, err)
	return strings.TrimSpace(string(printed))
}

// startEnvtest has envtest start arcsim as its etcd and kube-apiserver.
func startEnvtest(t *testing.T, environment *envtest.Environment) client.Client {
	t.Helper()
	assets := envtestAssets(t)
	// These take precedence over KUBEBUILDER_ASSETS, which may name real binaries.
	environment.ControlPlane.Etcd = &envtest.Etcd{Path: filepath.Join(assets, "etcd")}
	environment.ControlPlane.GetAPIServer().Path = filepath.Join(assets, "kube-apiserver")
	environment.UseExistingCluster = ptr.To(false)
	cluster, err := environment.Start()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, environment.Stop()) })
	return clientFor(t, cluster)
}

func clientFor(t *testing.T, cluster *rest.Config) client.Client {
	t.Helper()
	made, err := client.New(cluster, client.Options{})
	require.NoError(t, err)
	return made
}

func podNamed(name string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: named(name),
		Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app"}}}}
}

func TestEnvtestHasCrdsAndNoControllers(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	admin := startEnvtest(t, &envtest.Environment{CRDDirectoryPaths: []string{"testdata/chart/crds"}})
	require.NoError(t, admin.Create(ctx, podNamed("needs-no-account")))
	labels := map[string]string{"app": "web"}
	require.NoError(t, admin.Create(ctx, &appsv1.Deployment{ObjectMeta: named("web"),
		Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: podNamed("").Spec}}}))
	assert.True(t, apierrors.IsNotFound(admin.Get(ctx, client.ObjectKey{Namespace: "default", Name: "a"}, newWidget())))

	var sets appsv1.ReplicaSetList
	require.NoError(t, admin.List(ctx, &sets))
	assert.Empty(t, sets.Items)
	var accounts corev1.ServiceAccountList
	require.NoError(t, admin.List(ctx, &accounts))
	assert.Empty(t, accounts.Items)
}

func TestEnvtestHonoursAdmissionFlags(t *testing.T) {
	t.Parallel()
	environment := &envtest.Environment{}
	environment.ControlPlane.GetAPIServer().Configure().Set("disable-admission-plugins", "NamespaceLifecycle")
	admin := startEnvtest(t, environment)
	assert.ErrorContains(t, admin.Create(t.Context(), podNamed("a")), "service account default/default")
	assert.NoError(t, admin.Create(t.Context(),
		&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a", Namespace: "absent"}}))
}

func TestEnvtestKnowsUsersByTheirCertificates(t *testing.T) {
	t.Parallel()
	environment, other := &envtest.Environment{}, &envtest.Environment{}
	startEnvtest(t, environment)
	startEnvtest(t, other)
	user, err := environment.AddUser(envtest.User{Name: "reader", Groups: []string{"team"}}, nil)
	require.NoError(t, err)
	assert.ErrorContains(t, clientFor(t, user.Config()).List(t.Context(), &corev1.PodList{}),
		`User "reader" cannot list resource "pods"`)

	status := func(cluster *rest.Config, path string) int {
		connection, err := rest.HTTPClientFor(cluster)
		require.NoError(t, err)
		reply, err := connection.Get(cluster.Host + path)
		require.NoError(t, err)
		defer reply.Body.Close()
		return reply.StatusCode
	}
	anonymous := rest.AnonymousClientConfig(environment.Config)
	assert.Equal(t, http.StatusOK, status(anonymous, "healthz"))
	assert.Equal(t, http.StatusForbidden, status(anonymous, "api/v1/pods"))
	stranger := rest.CopyConfig(environment.Config)
	stranger.CertData, stranger.KeyData = other.Config.CertData, other.Config.KeyData
	assert.Equal(t, http.StatusUnauthorized, status(stranger, "api/v1/pods"))
}

func TestEnvtestCallsWebhooksThatTheTestServes(t *testing.T) {
	t.Parallel()
	environment := &envtest.Environment{}
	options := &environment.WebhookInstallOptions
	options.ValidatingWebhooks = []*admissionv1.ValidatingWebhookConfiguration{{
		ObjectMeta: metav1.ObjectMeta{Name: "policy"},
		Webhooks: []admissionv1.ValidatingWebhook{{
			Name: "policy.example.com", SideEffects: ptr.To(admissionv1.SideEffectClassNone),
			AdmissionReviewVersions: []string{"v1"},
			ClientConfig:            admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Path: ptr.To("check")}},
			Rules: []admissionv1.RuleWithOperations{{Operations: []admissionv1.OperationType{admissionv1.Create},
				Rule: admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}}}},
		}},
	}}
	admin := startEnvtest(t, environment)
	server := webhook.NewServer(webhook.Options{Host: options.LocalServingHost, Port: options.LocalServingPort,
		CertDir: options.LocalServingCertDir})
	server.Register("/check", &admission.Webhook{Handler: admission.HandlerFunc(
		func(_ context.Context, request admission.Request) admission.Response {
			return admission.Denied("no " + request.Name)
		})})
	go func() { _ = server.Start(t.Context()) }()
	require.EventuallyWithT(t, func(t2 *assert.CollectT) {
		assert.ErrorContains(t2, admin.Create(t.Context(), podNamed("web")), "denied the request: no web")
	}, patience, glance)
}

func TestOnlyApprovalApprovesASigningRequest(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	admin := startEnvtest(t, &envtest.Environment{})
	request := &certificatesv1.CertificateSigningRequest{ObjectMeta: metav1.ObjectMeta{Name: "client"},
		Spec: certificatesv1.CertificateSigningRequestSpec{SignerName: "example.com/signer", Username: "someone-else",
			Usages: []certificatesv1.KeyUsage{certificatesv1.UsageClientAuth}}}
	assert.True(t, apierrors.IsInvalid(admin.Create(ctx, request)))
	request.Spec.Request = []byte("-----BEGIN CERTIFICATE REQUEST-----\n" +
		base64.StdEncoding.EncodeToString([]byte("stand-in")) + "\n-----END CERTIFICATE REQUEST-----\n")
	require.NoError(t, admin.Create(ctx, request))
	assert.Equal(t, "admin", request.Spec.Username)

	approved := []certificatesv1.CertificateSigningRequestCondition{
		{Type: certificatesv1.CertificateApproved, Status: corev1.ConditionTrue}}
	viaStatus := request.DeepCopy()
	viaStatus.Status.Conditions = approved
	require.NoError(t, admin.Status().Update(ctx, viaStatus))
	require.NoError(t, admin.Get(ctx, client.ObjectKeyFromObject(request), request))
	assert.Empty(t, request.Status.Conditions)
	request.Status.Conditions = approved
	require.NoError(t, admin.SubResource("approval").Update(ctx, request))
	require.Len(t, request.Status.Conditions, 1)
	assert.False(t, request.Status.Conditions[0].LastUpdateTime.IsZero())
}

func TestEnvtestKeepsRealBinariesAndStaysOnLoopback(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "kube-apiserver"), []byte("real"), 0o600))
	said, err := exec.Command(os.Getenv("ARCSIM"), "envtest", folder).CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(said), "is not arcsim's, so it is kept")
	assert.NoFileExists(t, filepath.Join(folder, "etcd"))

	refused := start(t, exec.Command(filepath.Join(envtestAssets(t), "etcd"), "--listen-client-urls=http://0.0.0.0:0"))
	assert.Equal(t, 2, refused.wait())
	assert.Contains(t, refused.said(), "listens only on 127.0.0.1")
}
