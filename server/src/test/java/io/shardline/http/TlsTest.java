package io.shardline.http;

import static io.shardline.http.Routes.noise;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.grpc.CallOptions;
import io.grpc.TlsChannelCredentials;
import io.shardline.failure.RefusedException;
import java.io.InputStream;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** With files that OpenSSL writes. */
@Timeout(60)
@EnabledIf(value = "hasOpenSsl", disabledReason = "This test needs openssl on the PATH.")
class TlsTest {
  private static final String FILES =
      """
      openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=root -keyout root.key -out root.crt
      openssl genpkey -algorithm RSA -out rsa.key
      openssl rsa -in rsa.key -traditional -out old-rsa.key
      openssl ecparam -genkey -name secp384r1 -out old-ec.key
      openssl pkey -in old-ec.key -out ec.key
      openssl ecparam -genkey -name secp384r1 -out other.key
      openssl pkey -in ec.key -aes128 -passout pass:secret -out locked.key
      openssl ec -in ec.key -aes128 -passout pass:secret -out old-locked.key
      for kind in rsa ec; do
        openssl req -x509 -key $kind.key -subj /CN=server -CA root.crt -CAkey root.key \\
          -addext subjectAltName=IP:127.0.0.1 -out leaf.crt
        cat leaf.crt root.crt > $kind.crt
      done
      cat ec.key ec.crt > both.pem
      cat root.crt leaf.crt > reversed.crt
      sed 3,4d leaf.crt > damaged.crt
      """;

  @TempDir static Path folder;
  private static SSLContext trust;
  private static Routes routes;

  static boolean hasOpenSsl() throws Exception {
    return new ProcessBuilder("sh", "-c", "command -v openssl").start().waitFor() == 0;
  }

  @BeforeAll
  static void start() throws Exception {
    Process openssl =
        new ProcessBuilder("sh", "-ec", FILES)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    byte[] output = openssl.getInputStream().readAllBytes();
    assertThat(openssl.waitFor()).as(new String(output, UTF_8)).isZero();
    KeyStore roots = KeyStore.getInstance("PKCS12");
    roots.load(null, null);
    try (InputStream root = Files.newInputStream(folder.resolve("root.crt"))) {
      roots.setCertificateEntry(
          "root", CertificateFactory.getInstance("X.509").generateCertificate(root));
    }
    TrustManagerFactory managers = TrustManagerFactory.getInstance("PKIX");
    managers.init(roots);
    trust = SSLContext.getInstance("TLS");
    trust.init(null, managers.getTrustManagers(), null);
    routes = serve("ec.crt", "ec.key");
  }

  @AfterAll
  static void stop() {
    routes.close();
  }

  @ParameterizedTest
  @EnumSource
  void bothVersionsAreNegotiated(HttpClient.Version version) {
    HttpResponse<byte[]> who = get(routes, version, "who");

    assertThat(who.version()).isEqualTo(version);
    assertThat(who.body())
        .asString(UTF_8)
        .isEqualTo("127.0.0.1:" + routes.port() + " 127.0.0.1 secure");
    assertThat(get(routes, version, "bytes/1000000").body()).isEqualTo(noise(1_000_000));
  }

  @Test
  void grpcWorks() throws Exception {
    try (GrpcClient client =
        new GrpcClient(
            routes.port(),
            TlsChannelCredentials.newBuilder()
                .trustManager(folder.resolve("root.crt").toFile())
                .build())) {
      assertThat(client.call("Up", noise(1), CallOptions.DEFAULT, Map.of("who", "yes")))
          .endsWith("secure");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aHandlerLearnsThatItsClientHasGivenUp(HttpClient.Version version) throws Exception {
    CompletableFuture<?> request =
        HttpClient.newBuilder()
            .sslContext(trust)
            .version(version)
            .build()
            .sendAsync(
                HttpRequest.newBuilder(routes.listener.url().resolve("wait")).build(),
                HttpResponse.BodyHandlers.discarding());
    CompletableFuture<Reply> answer = routes.held.take();
    request.cancel(true);

    await().until(answer::isCancelled);
  }

  @Test
  void clearTextIsRefused() throws Exception {
    try (Socket socket = routes.open("GET /who", "Connection: close")) {
      assertThat(Routes.rest(socket)).startsWith("HTTP/1.1 400").contains("use https");
    }
  }

  @ParameterizedTest
  @CsvSource({"rsa.crt,rsa.key", "rsa.crt,old-rsa.key", "ec.crt,old-ec.key", "both.pem,both.pem"})
  void eachFormOfKeyServes(String certificate, String key) {
    try (Routes other = serve(certificate, key)) {
      assertThat(get(other, HttpClient.Version.HTTP_1_1, "who").statusCode()).isEqualTo(200);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "none.crt,ec.key,none.crt: there is no such file",
    "ec.key,ec.crt,ec.key has no certificate",
    "ec.crt,ec.crt,ec.crt has no private key",
    "damaged.crt,ec.key,damaged.crt is damaged",
    "ec.crt,locked.key,has a passphrase",
    "ec.crt,old-locked.key,has a passphrase",
    "ec.crt,other.key,is not that of the first certificate",
    "ec.crt,old-rsa.key,is not that of the first certificate",
    "reversed.crt,ec.key,is not that of the first certificate"
  })
  void aBadFileIsRefused(String certificate, String key, String words) {
    assertThatThrownBy(() -> serve(certificate, key))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(words);
  }

  private static Routes serve(String certificate, String key) {
    return new Routes(
        Optional.of(TlsIdentity.read(folder.resolve(certificate), folder.resolve(key))),
        Capacity.ofHeap(512 << 20));
  }

  private static HttpResponse<byte[]> get(Routes from, HttpClient.Version version, String target) {
    return HttpClient.newBuilder()
        .sslContext(trust)
        .version(version)
        .build()
        .sendAsync(
            HttpRequest.newBuilder(from.listener.url().resolve(target)).build(),
            HttpResponse.BodyHandlers.ofByteArray())
        .join();
  }
}
