package io.shardline.http;

import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.internal.HttpConnection;

/** HTTP/1 connections with a {@link HeadParser}, which only Jetty's internal class lets us set. */
final class Http1Connections extends HttpConnectionFactory {
  private final ByteBudget heads;

  Http1Connections(HttpConfiguration configuration, ByteBudget heads) {
    super(configuration);
    this.heads = heads;
  }

  @Override
  public Connection newConnection(Connector connector, EndPoint endPoint) {
    ByteBudget.Claim memory = heads.claim();
    HttpConnection connection =
        new HttpConnection(getHttpConfiguration(), connector, endPoint) {
          @Override
          protected HttpParser newHttpParser(HttpCompliance compliance) {
            HttpParser usual = super.newHttpParser(compliance);
            HttpParser parser =
                new HeadParser(
                    (HttpParser.RequestHandler) usual.getHandler(),
                    getHttpConfiguration().getRequestHeaderSize(),
                    compliance,
                    endPoint,
                    memory);
            parser.setHeaderCacheSize(usual.getHeaderCacheSize());
            parser.setHeaderCacheCaseSensitive(usual.isHeaderCacheCaseSensitive());
            return parser;
          }

          @Override
          public void onClose(Throwable cause) {
            memory.close();
            super.onClose(cause);
          }
        };
    connection.setTransferEncodingChunkMaxLength(getTransferEncodingChunkMaxLength());
    return configure(connection, connector, endPoint);
  }
}
