package io.shardline.row;

import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.List;

/**
 * The flat fields of one input record, as text. A parser fills the same instance again and again.
 */
public final class RawRecord {
  private final Bytes values = new Bytes(1024);
  private String[] names = new String[16];
  private Spelling[] spellings = new Spelling[16];
  private int[] ends = new int[16];
  private int size;

  public void clear() {
    values.clear();
    size = 0;
  }

  public void addNull(String name) {
    endField(name, Spelling.NULL);
  }

  public void add(String name, Spelling spelling, Text value) {
    values.add(value.array(), value.offset(), value.length());
    endField(name, spelling);
  }

  public void add(String name, Spelling spelling, char[] chars, int offset, int length)
      throws CharacterCodingException {
    values.addUtf8(chars, offset, length);
    endField(name, spelling);
  }

  public int size() {
    return size;
  }

  public String name(int field) {
    return names[field];
  }

  public List<String> names() {
    return List.of(Arrays.copyOf(names, size));
  }

  public Spelling spelling(int field) {
    return spellings[field];
  }

  /** Valid until the record changes. */
  public Text value(int field) {
    return values.view(field == 0 ? 0 : ends[field - 1], ends[field]);
  }

  boolean hasNames(String[] expected) {
    return Arrays.equals(names, 0, size, expected, 0, expected.length);
  }

  private void endField(String name, Spelling spelling) {
    if (size == names.length) {
      names = Arrays.copyOf(names, 2 * size);
      spellings = Arrays.copyOf(spellings, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
    }
    names[size] = name;
    spellings[size] = spelling;
    ends[size++] = values.size();
  }
}
