package shop;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.logging.Logger;

/**
 * The tutorial's web shop, which places its own orders and ends. Its arguments are the currencies
 * that it has exchange rates for. It knows nothing of tracing: the OpenTelemetry agent adds that.
 */
final class Shop {
  private static final Logger LOG = Logger.getLogger("shop");
  private static final int ORDERS = 50;

  private final HttpServer server;
  private final List<String> rates;

  private Shop(HttpServer server, List<String> rates) {
    this.server = server;
    this.rates = rates;
    route("/checkout", this::checkout);
    route("/payment", this::pay);
  }

  public static void main(String[] arguments) throws IOException {
    InetAddress loopback = InetAddress.getAllByName("127.0.0.1")[0];
    HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    ExecutorService threads = Executors.newCachedThreadPool();
    server.setExecutor(threads);
    Shop shop = new Shop(server, List.of(arguments));
    server.start();
    // The log goes to the agent alone.
    Logger.getLogger("").removeHandler(Logger.getLogger("").getHandlers()[0]);

    int failed = 0;
    for (int order = 1; order <= ORDERS; order++) {
      failed += shop.call("/checkout", order) ? 0 : 1;
    }
    System.out.println(ORDERS + " orders, " + failed + " failed");
    server.stop(1);
    threads.shutdown();
  }

  private boolean checkout(int order) {
    LOG.info("order " + order + " from user-" + order % 7);
    return call("/payment", order);
  }

  private boolean pay(int order) {
    String currency = order % 12 == 0 ? "CHF" : order % 2 == 0 ? "USD" : "EUR";
    if (!rates.contains(currency)) {
      LOG.severe("no exchange rate for " + currency);
      return false;
    }
    LOG.info("paid in " + currency);
    return true;
  }

  private void route(String path, Predicate<Integer> succeeds) {
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(succeeds.test(orderOf(exchange)) ? 200 : 500, -1);
          }
        });
  }

  private static int orderOf(HttpExchange exchange) {
    return Integer.parseInt(exchange.getRequestURI().getQuery().replace("order=", ""));
  }

  private boolean call(String path, int order) {
    URI uri =
        URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path + "?order=" + order);
    try {
      HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
      return connection.getResponseCode() == 200;
    } catch (IOException e) {
      LOG.severe("no answer from " + path + ": " + e);
      return false;
    }
  }
}
