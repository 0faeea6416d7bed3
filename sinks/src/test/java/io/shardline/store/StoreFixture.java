package io.shardline.store;

import io.shardline.layout.HashRange;
import io.shardline.layout.Lane;
import io.shardline.metadata.Append;
import io.shardline.metadata.Basis;
import io.shardline.metadata.Contents;
import io.shardline.metadata.DataFile;
import io.shardline.metadata.Delivery;
import io.shardline.metadata.Event;
import io.shardline.metadata.ExtraFields;
import io.shardline.metadata.Integrity;
import io.shardline.metadata.Span;
import io.shardline.metadata.StoreRequest;
import io.shardline.metadata.Traffic;
import io.shardline.metadata.WriterStamp;
import io.shardline.metadata.WrittenFile;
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
            Span.of(0),
            new Span(0, rows - 1),
            new ExtraFields(List.of(), true));
    WrittenFile file =
        new WrittenFile(
            writer + "-" + sequence,
            new Lane(shard, 0, shard / 2),
            false,
            new Integrity(100, 0, 50, 0),
            contents);
    return append(
        new WriterStamp(writer, 0, sequence, 0), Delivery.ofFiles(List.of(file), Traffic.NONE));
  }

  static Append append(WriterStamp writer, Delivery delivery) {
    return new Append(Basis.creating(CREATION), writer, delivery);
  }

  List<String> committedFiles() {
    Store store = open();
    return store.files(store.snapshot()).stream().map(DataFile::path).toList();
  }
}
