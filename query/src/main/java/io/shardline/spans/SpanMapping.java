package io.shardline.spans;

import static java.util.Objects.requireNonNull;

import io.shardline.deadline.Deadline;
import io.shardline.field.Field;
import io.shardline.filter.BatchFilter;
import io.shardline.filter.FieldFilter;
import io.shardline.filter.ValueTest;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.ExtraFields;
import io.shardline.parquet.reader.PageBatch;
import io.shardline.scan.QueryRun;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which fields of some files have each role of a span. Thread-safe. */
public final class SpanMapping {
  private static final Set<Role> OF_TIMES = EnumSet.range(Role.START_NANOS, Role.DURATION_MICROS);

  /** A row is an error if a field of one of these roles passes its test. */
  static final Map<Role, ValueTest> ERROR_TESTS =
      new EnumMap<>(
          Map.of(
              Role.STATUS_CODE, anyOf("2", "STATUS_CODE_ERROR"),
              Role.ERROR_FLAG, anyOf("true"),
              Role.LEVEL, anyOf("ERROR", "FATAL"),
              Role.JAEGER_TAGS, JaegerArrays::hasErrorTag,
              Role.ZIPKIN_ERROR, text -> !text.toString().equals("false")));

  private final Map<Role, List<Field>> fields = new EnumMap<>(Role.class);
  private final BatchFilter errors;
  private final Schema schema;
  private final Deadline deadline;

  public SpanMapping(QueryRun run, List<DataFile> files) {
    this.schema = run.definition().schema();
    this.deadline = run.deadline();
    Set<ExtraFields> extras =
        files.stream().map(file -> file.contents().extraFields()).collect(Collectors.toSet());
    for (Role role : Role.values()) {
      fields.put(
          role,
          role.names().stream()
              .flatMap(name -> spellingsOf(name, schema, extras))
              .map(name -> new Field(name, schema))
              .toList());
    }
    // If the business key is a trace id, no other field is, so that a look-up can be pruned.
    run.definition().policy().keys().stream()
        .filter(Role.TRACE::hasName)
        .findFirst()
        .ifPresent(key -> fields.put(Role.TRACE, List.of(new Field(key, schema))));
    this.errors =
        BatchFilter.anyOf(
            ERROR_TESTS.entrySet().stream()
                .flatMap(test -> filters(test.getKey(), test.getValue()))
                .toList(),
            deadline);
  }

  /** Some rows of a page as spans. Each field is read when it is first needed. */
  public Spans of(PageBatch batch, BitSet rows) {
    return new Spans(this, batch, rows);
  }

  /** Those of the rows that are errors. */
  public BitSet errorsIn(PageBatch batch, BitSet rows) {
    BitSet failed = (BitSet) rows.clone();
    errors.narrow(batch, failed);
    return failed;
  }

  /** False if no row can be a span. */
  public boolean hasSpans() {
    return !fieldsOf(Role.ID).isEmpty() || !fieldsOf(Role.ZIPKIN_ID).isEmpty();
  }

  /** Some rows of a page as whole spans and log records, with all their fields. */
  public SpanRows rowsOf(PageBatch batch, BitSet rows) {
    return new SpanRows(schema, batch, of(batch, rows), errorsIn(batch, rows));
  }

  /** Keeps the rows that, as spans, have this tag: their own, their resource's or an event's. */
  public BatchFilter withTag(String key, String value) {
    return new TagSearch(this, schema, key, value).filter(deadline);
  }

  /** The fields that may hold a trace id. */
  public List<Field> traceFields() {
    return fieldsOf(Role.TRACE);
  }

  /** The first field of levels, and the first of services, as far as there are any. */
  public List<Field> facetFields() {
    return Stream.of(Role.LEVEL, Role.SERVICE)
        .flatMap(role -> fieldsOf(role).stream().limit(1))
        .toList();
  }

  public List<Field> timeFields() {
    return fieldsOf(OF_TIMES);
  }

  public List<Field> errorFields() {
    return fieldsOf(ERROR_TESTS.keySet());
  }

  public List<Field> allFields() {
    return fieldsOf(EnumSet.allOf(Role.class));
  }

  BatchFilter errors() {
    return errors;
  }

  List<Field> fieldsOf(Role role) {
    return requireNonNull(fields.get(role));
  }

  private List<Field> fieldsOf(Set<Role> roles) {
    return roles.stream().flatMap(role -> fieldsOf(role).stream()).toList();
  }

  private Stream<BatchFilter> filters(Role role, ValueTest test) {
    return fieldsOf(role).stream().map(field -> new FieldFilter(field, test));
  }

  /**
   * Each column that has the name in some case, or else the name itself if a file may have it
   * without one.
   */
  private static Stream<String> spellingsOf(String name, Schema schema, Set<ExtraFields> extras) {
    List<String> columns =
        schema.names().stream()
            .filter(column -> FieldNames.loose(column).equals(FieldNames.loose(name)))
            .toList();
    return columns.isEmpty() && extras.stream().anyMatch(extra -> extra.mayHave(name))
        ? Stream.of(name)
        : columns.stream();
  }

  private static ValueTest anyOf(String... words) {
    return text ->
        Arrays.stream(words)
            .anyMatch(
                word -> text.length() == word.length() && text.toString().equalsIgnoreCase(word));
  }
}
