package io.shardline.field;

import io.shardline.parquet.FileLimits;
import io.shardline.primitives.Slice;
import io.shardline.vector.MapVector;
import io.shardline.vector.TextVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Narrows sets of a batch's rows. These loops run for every row of a query. */
public final class Selections {
  private static final byte UNTESTED = 0;
  private static final byte FAILS = 1;
  private static final byte PASSES = 2;

  private static final int[] FIRST_ROWS = IntStream.range(0, FileLimits.PAGE_ROWS).toArray();

  private Selections() {}

  /** Clears the selected rows that fail a test. */
  public static void keep(BitSet selected, IntPredicate test) {
    long[] words = selected.toLongArray();
    for (int word = 0; word < words.length; word++) {
      long kept = 0;
      for (long left = words[word]; left != 0; left &= left - 1) {
        int bit = Long.numberOfTrailingZeros(left);
        kept |= test.test(word * Long.SIZE + bit) ? 1L << bit : 0;
      }
      words[word] = kept;
    }
    selected.and(BitSet.valueOf(words));
  }

  /**
   * Clears the selected rows whose text is null or fails a test, which is made once for each entry
   * of a dictionary.
   */
  public static void keepTexts(BitSet selected, TextVector texts, Predicate<Slice> test) {
    TextVector.DictionaryIds encoded = texts.dictionaryIds();
    if (encoded == null) {
      keepPlainTexts(selected, texts, test);
      return;
    }
    int[] ids = encoded.ids();
    // Shifted by one, so that index 0 is for null.
    byte[] results = new byte[1 + encoded.dictionary().size()];
    results[0] = FAILS;
    long[] words = selected.toLongArray();
    for (int word = 0; word < words.length; word++) {
      long kept = 0;
      for (long left = words[word]; left != 0; left &= left - 1) {
        int bit = Long.numberOfTrailingZeros(left);
        int id = ids[word * Long.SIZE + bit];
        if (results[1 + id] == UNTESTED) {
          results[1 + id] = test.test(encoded.dictionary().get(id)) ? PASSES : FAILS;
        }
        kept |= (long) (results[1 + id] - FAILS) << bit;
      }
      words[word] = kept;
    }
    selected.and(BitSet.valueOf(words));
  }

  /** Keeps the rows for which the value of one of the given entries passes a test. */
  public static void keepByEntries(
      BitSet rows, MapVector extra, BitSet entries, Predicate<Slice> test) {
    keepTexts(entries, extra.values(), test);
    BitSet kept = new BitSet();
    for (int entry = entries.nextSetBit(0), row = 0;
        entry >= 0;
        entry = entries.nextSetBit(entry + 1)) {
      while (extra.firstEntry(row + 1) <= entry) {
        row++;
      }
      kept.set(row);
    }
    rows.and(kept);
  }

  /** The entries of these rows. */
  public static BitSet entriesOf(BitSet rows, MapVector extra) {
    BitSet entries = new BitSet();
    for (int from = rows.nextSetBit(0), to; from >= 0; from = rows.nextSetBit(to)) {
      to = rows.nextClearBit(from);
      entries.set(extra.firstEntry(from), extra.firstEntry(to));
    }
    return entries;
  }

  /** The selected rows, in order. */
  public static int[] toArray(BitSet selected) {
    int count = selected.cardinality();
    if (count == selected.length() && count <= FIRST_ROWS.length) {
      return Arrays.copyOf(FIRST_ROWS, count);
    }
    int[] rows = new int[count];
    long[] words = selected.toLongArray();
    for (int word = 0, index = 0; word < words.length; word++) {
      for (long left = words[word]; left != 0; left &= left - 1) {
        rows[index++] = word * Long.SIZE + Long.numberOfTrailingZeros(left);
      }
    }
    return rows;
  }

  /** Neighbours often have the same value, above all in a key column, and are then tested once. */
  private static void keepPlainTexts(BitSet selected, TextVector texts, Predicate<Slice> test) {
    BitSet passed = new BitSet(texts.size());
    for (int row = selected.nextSetBit(0); row >= 0; row = selected.nextSetBit(row)) {
      for (int to = selected.nextClearBit(row), end; row < to; row = end) {
        end = texts.endOfSame(row, to);
        if (!texts.isNull(row) && test.test(texts.get(row))) {
          passed.set(row, end);
        }
      }
    }
    selected.and(passed);
  }
}
