package io.shardline.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.key.BusinessKey;
import io.shardline.layout.HashKey;
import io.shardline.layout.HashRange;
import io.shardline.layout.Policy;
import io.shardline.layout.RangeTable;
import io.shardline.layout.Shard;
import io.shardline.manifest.Contents;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.ExtraFields;
import io.shardline.manifest.KeyBounds;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Slice;
import io.shardline.storage.Storage;
import io.shardline.storage.TestFolder;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteBuffersTest {
  private static final long SMALL_BUDGET = 600_000;
  private final Dataset dataset = Dataset.mixed(20_000, "trace.id");
  @TempDir Path folder;

  @Test
  void smallBudgetGivesSeveralFilesAShardAndOffsetsKeepTheOrderOfArrival() throws Exception {
    WrittenStore store = new WrittenStore(Storage.at(folder.toString()), dataset, 4, SMALL_BUDGET);
    assertThat(store.files()).hasSizeGreaterThan(8);
    for (Shard shard : RangeTable.even(4, 0).shards()) {
      Line.assertSame(
          store.readShard(shard.id()),
          dataset.lines().stream().filter(line -> shard.range().contains(hashOf(line))).toList());
    }
  }

  @Test
  void entryDescribesTheRowsAndBytesOfItsFile() throws Exception {
    WrittenStore store = new WrittenStore(Storage.at(folder.toString()), dataset, 6, 1L << 30);
    Policy policy = new Policy(dataset.keys(), 4);
    assertThat(store.files()).hasSize(8);
    for (DataFile file : store.files()) {
      List<WrittenStore.Placed> rows = store.read(file);
      List<Line> lines = rows.stream().map(WrittenStore.Placed::line).toList();
      List<HashKey> hashes = lines.stream().map(WriteBuffersTest::hashOf).toList();
      List<Slice> keys = lines.stream().map(line -> Slice.of(line.text("trace.id"))).toList();
      Contents contents = file.contents();
      assertThat(store.pathOf(file)).hasSize(file.bytes());
      assertThat(contents.hashes())
          .isEqualTo(new HashRange(Collections.min(hashes), Collections.max(hashes)));
      assertThat(policy.groupsOf(contents.hashes())).containsExactly(file.partition().group());
      assertThat(contents.keys())
          .containsExactly(new KeyBounds(Collections.min(keys), Collections.max(keys)));
      assertThat(lines.stream().map(line -> LongRange.of(line.time())).reduce(LongRange::span))
          .contains(contents.times());
      assertThat(rows.stream().map(row -> LongRange.of(row.offset())).reduce(LongRange::span))
          .contains(file.offsets());
      assertThat(contents.extraFields().names())
          .hasSameElementsAs(
              lines.stream().flatMap(line -> line.extra().keySet().stream()).distinct().toList());
    }
  }

  @Test
  void entryThatCannotListAllOtherFieldsRulesNoneOut() throws Exception {
    List<Line> lines =
        IntStream.rangeClosed(0, ExtraFields.MAX_NAMES)
            .mapToObj(row -> new Line(row, Map.of(), Map.of("f" + row, "x")))
            .toList();
    ExtraFields fields =
        new WrittenStore(folder, new Dataset(List.of(), lines)).onlyFile().contents().extraFields();
    assertThat(fields.mayHave("f" + ExtraFields.MAX_NAMES)).isTrue();
  }

  @Test
  void noRowsMakeNoFile() throws Exception {
    assertThat(new WrittenStore(folder, Dataset.mixed(0)).files()).isEmpty();
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void failureOnTheWritingThreadReachesTheCaller() {
    Storage broken =
        new TestFolder(folder) {
          @Override
          public OutputStream create(String path) {
            throw outage();
          }
        };
    assertThatThrownBy(() -> new WrittenStore(broken, dataset, 1, SMALL_BUDGET))
        .hasRootCauseMessage("the disk is away");
  }

  private static HashKey hashOf(Line line) {
    return BusinessKey.of(Slice.of(line.text("trace.id"))).hash(BusinessKey.newDigest());
  }
}
