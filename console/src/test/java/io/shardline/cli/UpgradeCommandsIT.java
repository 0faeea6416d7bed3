package io.shardline.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.shardline.testing.KafkaBroker;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each line of a script in this release, takes its changes back, and runs it in the earlier
 * one. So both always meet the same stores, which only the earlier release has written.
 */
@EnabledIfSystemProperty(named = BuiltRelease.PROPERTY, matches = ".+")
class UpgradeCommandsIT {
  /** A line is the exit status, the arguments, and after {@code #} a member that may differ. */
  private static final String SCRIPT =
      """
      0 create ~/empty --shards 4 --key tenant,trace_id --groups 2 --column n:BIGINT --ttl 30d --grace 2h --no-auto-split --max-shards 9 --shard-capacity 1mb --split-after 1min --split-cooldown 2min
      2 create ~/empty
      3 ingest ~/s ~/1.jsonl --key trace_id --shards 4 --column took:BIGINT --parallelism 1 -D pipeline.name=load
      2 ingest ~/s ~/1.jsonl --key tenant
      0 read ~/s --limit 3
      0 split ~/s 2 --into 3
      0 split ~/s 3 --at e0
      0 merge ~/s 0
      2 merge ~/s 0
      0 ingest ~/s ~/2.csv --charset ISO-8859-1 --time-field seen --time-format "dd.MM.yyyy HH:mm" --time-zone Asia/Shanghai --hash-key-field place --parallelism 1
      0 ingest ~/s ~/1.jsonl
      0 policy ~/s --key tenant,trace_id --groups 2
      0 rerange ~/s --shards 4
      0 ingest ~/s KAFKA --format jsonl --from earliest --until latest --accept-gap --again --kafka-property client.id=upgrade --parallelism 1
      0 alter ~/s --column note:STRING --ttl 90d --grace 30min --auto-split --max-shards 12 --shard-capacity 2mb --split-after 90s --split-cooldown 600000 # details
      0 compact ~/s
      0 expire ~/s --grace 0s
      0 read ~/s --from CURSOR
      0 read ~/s --shard 2 --from begin --follow --limit 1
      0 lookup ~/s
      0 lookup ~/s trace_id=42 trace_id=trace-2 --since 2023-11-14T22:13:22Z --until 1h --limit 5
      0 lookup ~/s tenant=b trace_id=42 --explain
      0 lookup ~/s took=slow --explain --verbose
      0 sql ~/s "SELECT tenant, COUNT(*) AS n, SUM(ratio) AS ratio, MAX(`__extra__`['took']) AS took FROM logs GROUP BY tenant ORDER BY tenant;" --parallelism 1
      0 sql ~/s "SELECT * FROM logs WHERE trace_id = '42' ORDER BY n" --parallelism 1
      0 sql ~/s "CALL sys.split_shard('logs', 10)"
      2 sql ~/s "SELECT nothing FROM logs"
      0 replay ~/s ~/copy --key tenant --where "n > 2" --since 2023-11-14T22:13:24Z --until 2024-01-01T00:00:00Z --shard 2 --again --parallelism 1
      0 shards ~/s
      0 policy ~/s
      0 route ~/s tenant=a trace_id=42
      0 route ~/s --hash-key 5F
      0 advise ~/s --key trace_id --shards 16
      0 advise ~/1.jsonl --format jsonl --charset UTF-8
      0 files ~/s
      0 history ~/s # details
      0 rejects ~/s
      0 verify ~/s --drop-damaged
      0 policy ~/s --off
      2 lookup ~/absent
      2 drop ~/s
      0 drop ~/s --yes
      """;

  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");
  private static final Pattern CURSOR = Pattern.compile("next cursor: (\\S+)");
  private static final Pattern COMPLETION =
      Pattern.compile("(?s)function _picocli_(\\w+)\\(.*?flag_opts=\"(.*?)\".*?arg_opts=\"(.*?)\"");

  private final BuiltRelease earlier = BuiltRelease.earlier();
  private final ReleasedOutput output = new ReleasedOutput(Set.of("seconds"), Instant.now());
  private final List<String> cursors = new ArrayList<>();

  @TempDir Path folder;

  @Test
  void eachCommandHasAllTheOptionsThatItHad() throws IOException {
    assertThat(optionsIn(Run.shardline("completion").out()))
        .containsAll(optionsIn(earlier.run("completion").succeeded().out()));
  }

  @TestFactory
  Stream<DynamicTest> aScriptGetsTheSameAnswers() throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    Files.writeString(home.resolve("1.jsonl"), ReleaseFixture.rows(1, 20) + "no record\n");
    Files.writeString(
        home.resolve("2.csv"),
        "n;seen;trace_id;place;city\n21;05.01.2024 08:00;42;5F;Köln\n22;05.01.2024 08:01;7;8C;\n",
        StandardCharsets.ISO_8859_1);
    KafkaBroker broker = ReleasedJobs.startBroker(folder.resolve("broker"));
    ReleasedJobs.send(broker, 23, 30);
    return SCRIPT
        .replace("KAFKA", broker.url(ReleasedJobs.TOPIC))
        .lines()
        .map(line -> dynamicTest(line, () -> compare(home, line)))
        .onClose(broker::close);
  }

  private void compare(Path home, String line) throws IOException {
    List<String> parts = List.of(line.split(" # "));
    List<String> words =
        WORD.matcher(parts.get(0) + " --output json")
            .results()
            .map(
                word ->
                    requireNonNullElse(word.group(1), word.group()).replace("~", home.toString()))
            .map(word -> word.equals("CURSOR") ? cursors.get(0) : word)
            .toList();
    Object[] arguments = words.stream().skip(1).toArray();
    Path before = folder.resolve("before");
    ReleaseFixture.copy(home, before);
    Run current = Run.shardline(arguments);
    FileUtils.deleteDirectory(home.toFile());
    Files.move(before, home);
    Run released = earlier.run(arguments);
    cursors.addAll(cursorsOf(released));

    assertThat(List.of(released, current))
        .allMatch(run -> run.status() == Integer.parseInt(words.get(0)));
    assertThat(cursorsOf(current)).isEqualTo(cursorsOf(released));
    output.allowing(parts.subList(1, parts.size())).assertKept(released.out(), current.out());
  }

  private static List<String> cursorsOf(Run run) {
    return CURSOR.matcher(run.err()).results().map(cursor -> cursor.group(1)).toList();
  }

  /** Such as {@code shardline_lookup --limit}. */
  private static List<String> optionsIn(String completion) {
    List<String> options =
        COMPLETION
            .matcher(completion)
            .results()
            .flatMap(
                command ->
                    WORD.matcher(command.group(2) + " " + command.group(3))
                        .results()
                        .map(option -> command.group(1) + " " + option.group().replace("'", "")))
            .toList();
    assertThat(options).contains("shardline_lookup --limit");
    return options;
  }
}
