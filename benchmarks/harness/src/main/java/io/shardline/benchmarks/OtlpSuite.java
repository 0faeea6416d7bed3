package io.shardline.benchmarks;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Loads the same spans from the Collector's files in protobuf and in JSON, in turns. */
public final class OtlpSuite {
  private static final int FILES = 4;
  private static final int SPANS_A_REQUEST = 500;
  private static final int ROUNDS = 3;
  private static final List<String> ENCODINGS = List.of("protobuf", "json");

  private OtlpSuite() {}

  public static void main(String[] arguments) throws Exception {
    Workload workload = new Workload(Path.of(arguments[0]));
    int requestsAFile = Math.max(1, Integer.parseInt(arguments[1]) / FILES / SPANS_A_REQUEST);
    long spans = (long) FILES * requestsAFile * SPANS_A_REQUEST;
    write(workload.input(), requestsAFile);
    double[][] rates = new double[ENCODINGS.size()][ROUNDS];
    // The first round only warms the JVM up.
    for (int round = -1; round < ROUNDS; round++) {
      for (int encoding = 0; encoding < ENCODINGS.size(); encoding++) {
        Path input = workload.input().resolve(ENCODINGS.get(encoding));
        rates[encoding][Math.max(0, round)] = spans / load(workload, input, spans);
      }
    }
    for (int encoding = 0; encoding < ENCODINGS.size(); encoding++) {
      System.out.printf(
          Locale.ROOT,
          "%,d spans from %,d MB of %s: %,.0f a second%n",
          spans,
          Workload.sizeOf(workload.input().resolve(ENCODINGS.get(encoding))) / 1_000_000,
          ENCODINGS.get(encoding),
          Figures.percentile(rates[encoding], 50));
    }
    System.out.printf(
        Locale.ROOT,
        "Protobuf is %.2f times as fast%n",
        Figures.percentile(rates[0], 50) / Figures.percentile(rates[1], 50));
  }

  private static double load(Workload workload, Path input, long spans) throws Exception {
    Path store = workload.table();
    double seconds =
        workload.secondsOf(
            () ->
                ReleaseRound.shardline(
                    "ingest", store, input, "--format", "otlp", "--key", ReleaseRound.KEY));
    ShardlineRound.checkRows(store, spans);
    return seconds;
  }

  private static void write(Path folder, int requestsAFile) throws IOException {
    Path protobuf = Files.createDirectories(folder.resolve(ENCODINGS.get(0)));
    Path json = Files.createDirectories(folder.resolve(ENCODINGS.get(1)));
    Random random = new Random(1);
    for (int file = 0; file < FILES; file++) {
      try (DataOutputStream messages =
              new DataOutputStream(
                  new BufferedOutputStream(Files.newOutputStream(protobuf.resolve(file + ".pb"))));
          Writer lines = Files.newBufferedWriter(json.resolve(file + ".jsonl"))) {
        for (int count = 0; count < requestsAFile; count++) {
          Encoded request = OtlpSpans.request(SPANS_A_REQUEST, random);
          request.writeProtobufTo(messages);
          lines.write("{" + request.json() + "}\n");
        }
      }
    }
  }
}
