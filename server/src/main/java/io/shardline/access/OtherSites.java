package io.shardline.access;

import io.shardline.http.HttpFailure;
import io.shardline.http.Request;
import io.shardline.monitoring.Monitoring;
import io.shardline.pages.Pages;
import java.util.regex.Pattern;

/** Keeps the pages of other sites from using the server through a visitor's browser. */
public final class OtherSites {
  private static final String REFUSED = "A page of another site may not use this server.";
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(([\\w.-]+\\.)?(localhost|127(\\.\\d{1,3}){3})|\\[[0:]*:1])(:\\d+)?");

  private OtherSites() {}

  /** Refuses what a browser marks as coming from another site. */
  public static void refuseCrossSite(Request request) {
    String origin = request.header("Origin");
    // A link from another site may open the page, but not ask for data.
    boolean isPage = request.path().equals("/") || request.path().startsWith(Pages.ASSETS);
    if ((!origin.isEmpty() && !isOwn(origin + "/", request))
        || (!isPage && request.header("Sec-Fetch-Site").endsWith("-site"))) {
      throw HttpFailure.forbidden(REFUSED);
    }
  }

  /**
   * Refuses a site whose name has been pointed at loopback. A server with keys does not need this,
   * as a browser gives that site no credentials.
   */
  public static void refuseRebinding(Request request) {
    if (!request.path().equals(Monitoring.HEALTH)
        && !LOOPBACK_HOST.matcher(request.header("Host")).matches()) {
      throw HttpFailure.forbidden(
          "A server without keys answers only requests that name localhost or a loopback address as"
              + " their Host.");
    }
  }

  /**
   * For Basic credentials, which a browser adds to the requests of any site once a proxy has asked
   * for them. Over plain HTTP, only the referrer marks such a GET.
   */
  static void refuseReferral(Request request) {
    String referrer = request.header("Referer");
    if (request.header("Sec-Fetch-Site").isEmpty()
        && !referrer.isEmpty()
        && !isOwn(referrer, request)) {
      throw HttpFailure.forbidden(REFUSED);
    }
  }

  /** A plain request may have come through a proxy with TLS. */
  private static boolean isOwn(String url, Request request) {
    String site = "://" + request.header("Host") + "/";
    return url.startsWith("https" + site) || (!request.isSecure() && url.startsWith("http" + site));
  }
}
