package io.shardline.records;

import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import io.shardline.time.TimeRules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Infers column types and time fields from the first records of a run. It keeps counts, not
 * records.
 */
public final class Sample {
  private static final int MAX_INFERRED_COLUMNS = 200;
  private static final int MAX_NAMES = 10_000;
  private static final int MAX_COLUMN_NAME_LENGTH = 256;

  private final TimeSample times;
  private final Map<String, TypeGuess> guesses = new LinkedHashMap<>();
  private final Map<String, String> firstSpellings = new HashMap<>();
  private final Set<String> twins = new HashSet<>();

  private String[] names = {};
  private List<TypeGuess> shapeGuesses = List.of();
  private int records;

  public Sample(TimeRules timeRules) {
    this.times = new TimeSample(timeRules);
  }

  public void add(RawRecord record) {
    records++;
    if (!record.hasNames(names)) {
      startShape(record.names());
    }
    for (int field = 0; field < record.size(); field++) {
      shapeGuesses.get(field).add(record.value(field), record.spelling(field));
    }
    times.add(record);
  }

  public boolean isEmpty() {
    return records == 0;
  }

  /** The names seen, in the order of their first appearance. */
  public List<String> fields() {
    return List.copyOf(guesses.keySet());
  }

  public boolean has(String field) {
    return firstSpellings.containsKey(FieldNames.loose(field));
  }

  /** The fields that gave a time. */
  public List<String> timeFields() {
    return times.fields();
  }

  /** Where the time is, if none was named and no record has a usual name for it. */
  public Optional<String> foundTimeField() {
    return times.foundField();
  }

  /**
   * Whether all times are so early in 1970 that they may be spreadsheet dates or elapsed seconds.
   */
  public boolean hasOnlyTinyTimes() {
    return times.hasOnlyTinyTimes();
  }

  /** Whether each value of the field begins with a blank, as after a comma in typed CSV. */
  public boolean isAlwaysPadded(String field) {
    TypeGuess guess = guesses.get(columnNameOf(field));
    return guess != null && guess.isAlwaysPadded();
  }

  /** Refuses a run whose rows would all get the time of reading although they have one. */
  public void checkTimes() {
    if (!isEmpty()) {
      times.check(this::has, fields());
    }
  }

  /**
   * Columns for the commonest fields that the schema has none for, in the order of their first
   * appearance.
   *
   * @param textFields fields that must get a STRING column whatever they look like
   */
  public List<Column> inferColumns(Schema schema, Collection<String> textFields) {
    Set<String> text = textFields.stream().map(FieldNames::loose).collect(Collectors.toSet());
    Predicate<String> isText = name -> text.contains(FieldNames.loose(name));
    // A key has one column for all of its spellings; rows under another would get the empty key.
    Set<String> textColumns =
        textFields.stream()
            .map(
                name ->
                    guesses.containsKey(name)
                        ? name
                        : firstSpellings.getOrDefault(FieldNames.loose(name), name))
            .collect(Collectors.toSet());
    List<String> present = schema.names();
    List<Map.Entry<String, TypeGuess>> candidates =
        guesses.entrySet().stream()
            .filter(field -> !field.getKey().isEmpty() && !FieldNames.isReserved(field.getKey()))
            .filter(
                field ->
                    (twins.contains(field.getKey()) && !isText.test(field.getKey()))
                        ? !present.contains(field.getKey())
                        : schema.find(field.getKey()).isEmpty())
            .filter(field -> !isText.test(field.getKey()) || textColumns.contains(field.getKey()))
            .toList();
    long room = roomIn(schema);
    Set<String> commonest =
        candidates.stream()
            .filter(field -> !isText.test(field.getKey()))
            .sorted(Comparator.comparingInt(field -> -field.getValue().values()))
            .limit(room)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    List<Column> columns = new ArrayList<>();
    for (Map.Entry<String, TypeGuess> field : candidates) {
      if (isText.test(field.getKey())) {
        columns.add(Column.declared(field.getKey(), ColumnType.STRING));
      } else if (commonest.contains(field.getKey())) {
        columns.add(Column.named(field.getKey(), field.getValue().type(), true));
      }
    }
    return schema.lacking(columns);
  }

  /** How many more columns may be inferred. */
  public static long roomIn(Schema schema) {
    return Math.max(
        0, MAX_INFERRED_COLUMNS - schema.columns().stream().filter(Column::inferred).count());
  }

  /** Whether a field's name is neither too short nor too long for an inferred column. */
  static boolean mayName(String field) {
    return !field.isBlank() && field.strip().length() <= MAX_COLUMN_NAME_LENGTH;
  }

  private void startShape(List<String> fields) {
    names = fields.toArray(String[]::new);
    times.startShape(fields);
    noteTwins();
    shapeGuesses = fields.stream().map(this::guessOf).toList();
  }

  /** A field past the limits gets a throwaway guess, and so no column. */
  private TypeGuess guessOf(String field) {
    String name = columnNameOf(field);
    if (!guesses.containsKey(name)
        && (guesses.size() >= MAX_NAMES || name.length() > MAX_COLUMN_NAME_LENGTH)) {
      return new TypeGuess();
    }
    firstSpellings.putIfAbsent(FieldNames.loose(name), name);
    return guesses.computeIfAbsent(name, unused -> new TypeGuess());
  }

  /** Names that differ just in case are one field, unless one record has both. */
  private void noteTwins() {
    Map<String, String> spellings = new HashMap<>();
    for (String name : names) {
      String other = spellings.putIfAbsent(FieldNames.loose(name), name.strip());
      if (other != null && !other.equals(name.strip()) && twins.size() < MAX_NAMES) {
        twins.addAll(List.of(other, name.strip()));
      }
    }
  }

  private String columnNameOf(String field) {
    String name = field.strip();
    return twins.contains(name) ? name : firstSpellings.getOrDefault(FieldNames.loose(name), name);
  }
}
