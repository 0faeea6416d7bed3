package io.shardline.parquet;

import static java.util.Objects.requireNonNull;

import io.shardline.layout.HashRange;
import io.shardline.metadata.Contents;
import io.shardline.metadata.ExtraFields;
import io.shardline.metadata.KeyBounds;
import io.shardline.metadata.Span;
import io.shardline.row.BusinessKey;
import io.shardline.row.Row;
import io.shardline.row.Text;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out a file's {@link Contents} from the rows that go into it. */
final class ContentsTracker {
  private final MessageDigest md5 = BusinessKey.newDigest();
  private final List<Text> minKeys = new ArrayList<>();
  private final List<Text> maxKeys = new ArrayList<>();
  private final Set<Text> extraNames = new LinkedHashSet<>();
  private final LongSummaryStatistics times = new LongSummaryStatistics();
  private final LongSummaryStatistics rowNumbers = new LongSummaryStatistics();
  private @Nullable HashRange hashes;

  void addKey(BusinessKey key) {
    HashRange hash = HashRange.of(key.hash(md5));
    if (hashes == null) {
      minKeys.addAll(key.fields());
      maxKeys.addAll(key.fields());
    }
    hashes = hashes == null ? hash : hashes.span(hash);
    for (int field = 0; field < minKeys.size(); field++) {
      Text text = key.fields().get(field);
      if (text.compareTo(minKeys.get(field)) < 0) {
        minKeys.set(field, text);
      } else if (text.compareTo(maxKeys.get(field)) > 0) {
        maxKeys.set(field, text);
      }
    }
  }

  void add(Row row, long number) {
    times.accept(row.time());
    rowNumbers.accept(number);
    for (int index = 0;
        index < row.extraCount() && extraNames.size() <= ExtraFields.MAX_NAMES;
        index++) {
      if (!extraNames.contains(row.extraName(index))) {
        extraNames.add(row.extraName(index).copy());
      }
    }
  }

  Contents contents() {
    return new Contents(
        times.getCount(),
        requireNonNull(hashes, "A file has at least one row"),
        IntStream.range(0, minKeys.size())
            .mapToObj(field -> KeyBounds.between(minKeys.get(field), maxKeys.get(field)))
            .toList(),
        new Span(times.getMin(), times.getMax()),
        new Span(rowNumbers.getMin(), rowNumbers.getMax()),
        ExtraFields.of(extraNames));
  }
}
