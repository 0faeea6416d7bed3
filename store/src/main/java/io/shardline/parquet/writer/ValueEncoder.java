package io.shardline.parquet.writer;

import io.shardline.primitives.Bytes;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.TextVector;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;

/**
 * Encodes the values of one column chunk, which are all text or all of 64 bits: with a dictionary
 * until that is full, and plainly from then on.
 */
final class ValueEncoder {
  private static final int SMALL_BUFFER_BYTES = 64 * 1024;
  private static final int REPEATS_TO_GROW = 16;

  private final Dictionary dictionary = new Dictionary();
  private final IntList pageIds = new IntList();
  private final IdentityHashMap<TextVector, int[]> translations = new IdentityHashMap<>();
  private Bytes plain = new Bytes(256);
  private int largestPlain;
  private boolean fellBack;

  /** How many entries the finished pages may refer to. */
  private int entriesInUse;

  private final boolean isKey;
  private long idsWritten;

  ValueEncoder(boolean isKey) {
    this.isKey = isKey;
  }

  /** Appends the values of a range that are not null. */
  void addTexts(TextVector vector, int from, int to) {
    int row = from;
    if (!fellBack) {
      TextVector.DictionaryIds encoded = vector.dictionaryIds();
      row = encoded == null ? addToDictionary(vector, from, to) : translateIds(encoded, from, to);
    }
    if (row < to && vector.isPlainPage()) {
      plain.add(vector.plainBytes(row, to));
      return;
    }
    for (; row < to; row++) {
      if (!vector.isNull(row)) {
        plain.addWithLength(vector.data(), vector.start(row), vector.length(row));
      }
    }
  }

  void addLong(long value) {
    if (fellBack || !addId(dictionary.idOfLong(value))) {
      plain.addLong(value);
    }
  }

  /** Appends the values since the last page, and returns their encoding. */
  Encoding endPage(Bytes page) {
    if (pageIds.size() == 0) {
      page.add(plain.view());
      clearPlain();
      return Encoding.PLAIN;
    }
    entriesInUse = dictionary.size();
    idsWritten += pageIds.size();
    // Keys repeat too, but each only within a page or two.
    if (!isKey && idsWritten >= (long) REPEATS_TO_GROW * entriesInUse) {
      dictionary.allowMostBytes();
    }
    int bits = Math.max(1, BytesUtils.getWidthFromMaxInt(entriesInUse - 1));
    page.addByte(bits);
    pageIds.writeHybrid(bits, page);
    pageIds.clear();
    return Encoding.RLE_DICTIONARY;
  }

  Optional<DictionaryPage> dictionary() {
    return entriesInUse == 0
        ? Optional.empty()
        : Optional.of(
            new DictionaryPage(
                BytesInput.from(dictionary.plain(0, entriesInUse).copy().array()),
                entriesInUse,
                Encoding.PLAIN));
  }

  /** Returns the row at which the dictionary was full, or else the end of the range. */
  private int addToDictionary(TextVector vector, int from, int to) {
    int row = from;
    while (row < to
        && (vector.isNull(row)
            || addId(dictionary.idOfText(vector.data(), vector.start(row), vector.length(row))))) {
      row++;
    }
    return row;
  }

  /** The same for values from another dictionary, each of whose entries is looked up only once. */
  private int translateIds(TextVector.DictionaryIds encoded, int from, int to) {
    TextVector source = encoded.dictionary();
    int[] idsPlusOne = translations.computeIfAbsent(source, unused -> new int[source.size()]);
    for (int row = from; row < to; row++) {
      int entry = encoded.ids()[row];
      if (entry == ColumnVector.NO_VALUE) {
        continue;
      }
      if (idsPlusOne[entry] == 0) {
        idsPlusOne[entry] =
            1 + dictionary.idOfText(source.data(), source.start(entry), source.length(entry));
      }
      if (!addId(idsPlusOne[entry] - 1)) {
        return row;
      }
    }
    return to;
  }

  /** Returns false if the dictionary was full. The current page is then plain. */
  private boolean addId(int id) {
    if (id == Dictionary.FULL) {
      fallBack();
      return false;
    }
    pageIds.add(id);
    return true;
  }

  private void fallBack() {
    for (int index = 0; index < pageIds.size(); index++) {
      plain.add(dictionary.plain(pageIds.get(index), pageIds.get(index) + 1));
    }
    pageIds.clear();
    translations.clear();
    fellBack = true;
  }

  /** Shrinks the buffer after a large value, or each column would keep room for its largest. */
  private void clearPlain() {
    largestPlain = Math.max(largestPlain, plain.size());
    if (largestPlain > SMALL_BUFFER_BYTES && plain.size() < largestPlain / 4) {
      largestPlain = plain.size();
      plain = new Bytes(largestPlain);
    }
    plain.clear();
  }
}
