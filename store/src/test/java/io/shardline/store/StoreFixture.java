package io.shardline.store;

import io.shardline.commit.Append;
import io.shardline.commit.Committable;
import io.shardline.commit.WriteContext;
import io.shardline.definition.Event;
import io.shardline.layout.HashRange;
import io.shardline.layout.Partition;
import io.shardline.log.ShardTraffic;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.Contents;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.ExtraFields;
import io.shardline.manifest.Integrity;
import io.shardline.manifest.WrittenFile;
import io.shardline.primitives.LongRange;
import io.shardline.request.StoreRequest;
import io.shardline.storage.Storage;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A folder for a store, and commits whose data files exist only as entries. */
abstract class StoreFixture {
  static final Event.Created CREATION =
      StoreRequest.keyedBy("trace_id").creation("store", List.of());
  static final Committable NOTHING = Committable.ofOffsetUpdates(List.of());
  static final int INTERVAL = CommitLog.SNAPSHOT_INTERVAL;
  @TempDir Path folder;

  /** The store as a new process sees it. */
  Store open() {
    return Store.at(folder.toString());
  }

  static Store open(Storage storage) {
    return new Store(storage, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
  }

  /** The store with this many commits of one row each, numbered from 0. */
  Store filled(int commits) {
    Store store = open();
    fill(store, "filler", commits);
    return store;
  }

  static void fill(Store store, String writer, int commits) {
    for (int sequence = 1; sequence <= commits; sequence++) {
      store.append(rows(writer, sequence, 0, 1));
    }
  }

  static Append rows(String writer, int sequence, int shard, int rows) {
    Contents contents =
        new Contents(
            rows,
            HashRange.ALL,
            List.of(),
            LongRange.of(0),
            new LongRange(0, rows - 1),
            new ExtraFields(List.of(), true));
    WrittenFile file =
        new WrittenFile(
            writer + "-" + sequence,
            new Partition(shard, 0, shard / 2),
            false,
            new Integrity(100, 0, 50, 0),
            contents,
            0);
    return append(
        new WriterStamp(writer, 0, sequence, 0),
        Committable.ofFiles(List.of(file), ShardTraffic.NONE));
  }

  static Append append(WriterStamp writer, Committable committable) {
    return new Append(WriteContext.creating(CREATION), writer, committable);
  }

  List<String> committedFiles() {
    Store store = open();
    return store.files(store.snapshot()).stream().map(DataFile::path).toList();
  }
}
