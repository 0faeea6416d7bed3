package io.shardline.listing;

import io.shardline.metadata.Journal;
import io.shardline.row.Micros;
import io.shardline.store.Replanning;
import io.shardline.store.Store;
import java.time.Instant;
import java.util.List;

/** A change of layout, policy, columns or settings. */
public record HistoryRow(long commit, Instant time, String event, String details) {
  public static List<HistoryRow> allOf(Store store) {
    return new Replanning(store)
        .answer(store.snapshot(), store::journal).history().stream().map(HistoryRow::of).toList();
  }

  private static HistoryRow of(Journal.Entry past) {
    EventText text = EventText.of(past.event());
    return new HistoryRow(
        past.commit(), Micros.toInstant(past.time()), text.event(), text.details());
  }
}
