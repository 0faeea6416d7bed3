package io.shardline.pages;

import static java.util.Objects.requireNonNull;

import io.shardline.http.HttpFailure;
import io.shardline.http.Permission;
import io.shardline.http.Reply;
import io.shardline.http.Router;
import io.shardline.primitives.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the web pages' files from the jar. */
public final class Pages {
  public static final String ASSETS = "/assets/";

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");
  private static final Pattern NAME = Pattern.compile("(?:[a-z]+/)?[a-z-]+\\.(html|js|css|svg)");

  /** The console's POM puts only these files of the WebJars into its jar. */
  private static final Map<String, WebJarFile> LIBRARIES =
      Map.of(
          "lib/preact.js", new WebJarFile("preact", "dist/preact.umd.js"),
          "lib/hooks.js", new WebJarFile("preact", "hooks/dist/hooks.umd.js"),
          "lib/uplot.js", new WebJarFile("uplot", "dist/uPlot.iife.min.js"),
          "lib/uplot.css", new WebJarFile("uplot", "dist/uPlot.min.css"));

  private Pages() {}

  public static void addTo(Router routes) {
    routes
        .on(Permission.NONE, "GET", "/", (request, names) -> file("index.html"))
        .on(Permission.NONE, "GET", ASSETS + "*", (request, names) -> file(names.get(0)))
        .on(
            Permission.NONE,
            "GET",
            ASSETS + "*/*",
            (request, names) -> file(String.join("/", names)));
  }

  private static Reply file(String name) {
    Matcher parts = NAME.matcher(name);
    try (InputStream in = parts.matches() ? open(name) : null) {
      if (in == null) {
        throw HttpFailure.notFound("The console has no such file.");
      }
      return Reply.of(requireNonNull(TYPES.get(parts.group(1))), Slice.of(in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable InputStream open(String name) throws IOException {
    WebJarFile library = LIBRARIES.get(name);
    return Pages.class.getResourceAsStream(library == null ? name : library.resource());
  }
}
