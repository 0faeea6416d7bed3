package io.shardline.demo;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Seeded JSON lines of about 300 bytes, as a fleet of services would log them: many traces are
 * under way at once, each has about 20 rows, and a few tenants have most of them.
 */
public final class TraceLogs {
  private static final int CONCURRENT_TRACES = 2000;
  private static final int MIN_ROWS = 5;
  private static final int MAX_ROWS = 35;
  private static final int TENANTS = 1000;
  private static final Instant START = Instant.parse("2026-01-05T08:00:00Z");
  private static final List<String> SERVICES =
      List.of(
          "gateway",
          "auth",
          "catalog",
          "search",
          "cart",
          "checkout",
          "payment",
          "inventory",
          "shipping",
          "pricing",
          "mailer",
          "ledger");
  private static final List<String> ACTIONS =
      List.of(
          "handled GET /api/v2/products for the storefront",
          "handled POST /api/v2/orders for the mobile client",
          "read the session from the regional cache cluster",
          "ran a prepared statement on the primary database",
          "published an event to the order-updates topic",
          "called the downstream service over a pooled channel",
          "checked the access token against the signing keys",
          "reserved stock in the nearest warehouse for the cart");

  private static final class Trace {
    final String id;
    final String tenant;
    int rowsLeft;

    Trace(String id, String tenant, int rows) {
      this.id = id;
      this.tenant = tenant;
      this.rowsLeft = rows;
    }
  }

  private final long seed;
  private final SplittableRandom random;

  /** Only this generator's normal distribution is specified, and so is the same on every Java. */
  private final Random durations;

  private final Trace[] open = new Trace[CONCURRENT_TRACES];
  private long traces;
  private Instant time = START;

  public TraceLogs(long seed) {
    this.seed = seed;
    this.random = new SplittableRandom(seed);
    this.durations = new Random(seed);
    Arrays.setAll(open, unused -> newTrace());
  }

  /** The id of the trace that starts at this position under this seed. */
  public static String traceId(long seed, long position) {
    SplittableRandom bits = new SplittableRandom(new SplittableRandom(seed).nextLong() + position);
    return HexFormat.of().toHexDigits(bits.nextLong())
        + HexFormat.of().toHexDigits(bits.nextLong());
  }

  /** How many traces this many rows are sure to contain. It holds from 200,000 rows on. */
  public static long tracesIn(long rows) {
    return rows / MAX_ROWS;
  }

  /** Writes the next rows into equal files in the folder. */
  public void write(Path folder, long rows, int files) throws IOException {
    Files.createDirectories(folder);
    JsonFactory factory = new JsonFactory().setRootValueSeparator(null);
    for (int file = 0; file < files; file++) {
      try (JsonGenerator json =
          factory.createGenerator(
              Files.newOutputStream(folder.resolve("traces-" + file + ".jsonl")))) {
        for (long row = rows * file / files; row < rows * (file + 1) / files; row++) {
          writeRow(json);
        }
      }
    }
  }

  private void writeRow(JsonGenerator json) throws IOException {
    int slot = random.nextInt(open.length);
    Trace trace = open[slot];
    if (--trace.rowsLeft == 0) {
      open[slot] = newTrace();
    }
    time = time.plus(1 + random.nextInt(200), ChronoUnit.MICROS);
    int luck = random.nextInt(100);
    json.writeStartObject();
    json.writeStringField("__time__", time.toString());
    json.writeStringField("trace_id", trace.id);
    json.writeStringField("span_id", HexFormat.of().toHexDigits(random.nextLong()));
    json.writeStringField("service", SERVICES.get(random.nextInt(SERVICES.size())));
    json.writeStringField("level", luck < 2 ? "ERROR" : luck < 8 ? "WARN" : "INFO");
    json.writeStringField("tenant_id", trace.tenant);
    json.writeNumberField("duration_ms", (long) StrictMath.exp(3 + durations.nextGaussian()));
    json.writeStringField(
        "message",
        ACTIONS.get(random.nextInt(ACTIONS.size()))
            + ": status="
            + (luck < 2 ? 500 : 200)
            + " user="
            + random.nextInt(1_000_000)
            + " bytes="
            + random.nextInt(65_536)
            + " node=worker-"
            + random.nextInt(40));
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private Trace newTrace() {
    // A logarithm that is uniform gives tenant n a share of about 1/n: Zipf's law.
    int tenant = (int) StrictMath.pow(TENANTS, random.nextDouble());
    return new Trace(
        traceId(seed, traces++), "tenant-" + tenant, random.nextInt(MIN_ROWS, MAX_ROWS + 1));
  }
}
