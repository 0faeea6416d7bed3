package io.shardline.http;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.alpn.server.ALPNServerConnectionFactory;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.MetaData;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.http2.server.HTTP2ServerConnectionFactory;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** What the one port speaks: HTTP/1.1 and HTTP/2, each in clear text or over TLS. */
final class Protocols {
  /** It has room for the longest query, with each character escaped. */
  private static final int MOST_HTTP1_HEAD_BYTES = 380 << 10;

  /** It is lower, because these heads are not counted while they are unfinished. */
  private static final int MOST_HTTP2_HEAD_BYTES = 64 << 10;

  private Protocols() {}

  /** The first one gets each new connection. */
  static ConnectionFactory[] of(Optional<TlsIdentity> tls, ByteBudget heads) {
    HttpConfiguration http2 = configuration(MOST_HTTP2_HEAD_BYTES);
    List<ConnectionFactory> protocols = new ArrayList<>();
    tls.ifPresent(identity -> protocols.add(new DetectorConnectionFactory(tlsWith(identity))));
    protocols.add(new Http1Connections(configuration(MOST_HTTP1_HEAD_BYTES), heads));
    protocols.add(new PriorKnowledge(http2));
    if (tls.isPresent()) {
      ALPNServerConnectionFactory alpn = new ALPNServerConnectionFactory("h2", "http/1.1");
      alpn.setDefaultProtocol("http/1.1");
      protocols.add(alpn);
      protocols.add(new HTTP2ServerConnectionFactory(http2));
    }
    return protocols.toArray(ConnectionFactory[]::new);
  }

  private static SslConnectionFactory tlsWith(TlsIdentity identity) {
    SslContextFactory.Server context = new SslContextFactory.Server();
    context.setSslContext(identity.context());
    SslConnectionFactory tls = new SslConnectionFactory(context, "alpn");
    // The customizer refuses a Host that the certificate does not name, which a proxy may send.
    tls.setEnsureSecureRequestCustomizer(false);
    return tls;
  }

  private static HttpConfiguration configuration(int mostHeadBytes) {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(mostHeadBytes);
    http.setIdleTimeout(Exchange.LONGEST_REPLY.toMillis());
    // The cache takes about 100 KB for each connection. A signature covers the case of a value.
    http.setHeaderCacheSize(0);
    http.setHeaderCacheCaseSensitive(true);
    // A path is never resolved: it is decoded once, and matched as it then is.
    http.setUriCompliance(UriCompliance.UNSAFE);
    // SLS's SDK sends an absolute URL whose authority may differ from its Host.
    http.setHttpCompliance(
        HttpCompliance.RFC9110.with("proxied", HttpCompliance.Violation.MISMATCHED_AUTHORITY));
    return http;
  }

  /** HTTP/2 in clear text for clients that begin with it. RFC 9113 gave up the upgrade to it. */
  private static final class PriorKnowledge extends HTTP2CServerConnectionFactory {
    PriorKnowledge(HttpConfiguration configuration) {
      super(configuration);
    }

    @Override
    public @Nullable Connection upgradeConnection(
        Connector connector,
        EndPoint endPoint,
        MetaData.Request request,
        HttpFields.Mutable response101) {
      return HttpMethod.PRI.is(request.getMethod())
          ? super.upgradeConnection(connector, endPoint, request, response101)
          : null;
    }
  }
}
