package io.shardline.connector;

import io.shardline.lookup.ReadOptions;
import io.shardline.option.Caller;
import io.shardline.option.Option;
import io.shardline.option.OptionType;
import io.shardline.option.OptionValues;
import io.shardline.ordered.ReadStart;
import io.shardline.primitives.Lists;
import io.shardline.records.RowOptions;
import io.shardline.records.RowRules;
import io.shardline.request.StoreOptions;
import io.shardline.request.StoreRequest;
import io.shardline.schema.Column;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.factories.FactoryUtil;

/** The options of a table: those of its store and its rows, and those that only SQL has. */
public final class TableOptions {
  public static final ConfigOption<String> PATH =
      ConfigOptions.key("path")
          .stringType()
          .noDefaultValue()
          .withDescription("The store: a folder, or s3://BUCKET/PREFIX.");

  /**
   * An option of the session. It is off by default: if a source offers to take aggregates, Flink's
   * planner fails on some valid queries, such as two {@code COUNT(CASE ...)} of one column, before
   * it asks the source.
   */
  public static final ConfigOption<Boolean> AGGREGATE_PUSHDOWN =
      ConfigOptions.key("shardline.aggregate-pushdown")
          .booleanType()
          .defaultValue(false)
          .withDescription("Whether a batch scan does the local phase of aggregates.");

  private static final Option<Boolean> SCAN_FOLLOW =
      Option.of(
              "scan.follow",
              "",
              OptionType.BOOLEAN,
              "Whether a scan in streaming mode follows the store, instead of ending with one"
                  + " snapshot.")
          .withDefault("true");
  private static final Option<ReadStart> SCAN_FROM =
      new Option<>(
          "scan.from",
          ReadOptions.FROM.label(),
          ReadOptions.FROM.type(),
          ReadOptions.FROM.defaultText(),
          "Where a scan starts: begin, end, a time of arrival, or a cursor.");
  private static final Option<Duration> LOOKUP_REFRESH =
      Option.of(
              "lookup.refresh", "D", OptionType.DURATION, "How soon a look-up join sees a commit.")
          .withDefault("1s");

  /** All but the connector and the path. */
  public static final List<Option<?>> OPTIONAL =
      Lists.concat(
          Lists.concat(StoreOptions.ALL, RowOptions.ALL),
          List.of(SCAN_FROM, SCAN_FOLLOW, LOOKUP_REFRESH));

  private final OptionValues values;

  /** Refuses an option that is unknown, or whose value cannot be read. */
  public TableOptions(Map<String, String> options) {
    Map<String, String> optional = new HashMap<>(options);
    optional.keySet().removeAll(Set.of(PATH.key(), FactoryUtil.CONNECTOR.key()));
    this.values = OptionValues.parse(OPTIONAL, optional, Caller.SQL);
  }

  /**
   * {@link #OPTIONAL} for Flink's factories. All are strings there, because they are parsed here.
   */
  public static Set<ConfigOption<?>> optional() {
    Set<ConfigOption<?>> options = new LinkedHashSet<>();
    for (Option<?> option : OPTIONAL) {
      options.add(
          ConfigOptions.key(option.name())
              .stringType()
              .defaultValue(option.defaultText())
              .withDescription(option.description()));
    }
    return options;
  }

  /** What the options and these columns ask of the store. */
  public StoreRequest request(List<Column> columns) {
    return StoreOptions.request(values, columns);
  }

  public List<String> warnings() {
    return values.warnings();
  }

  Duration lookupRefresh() {
    return values.get(LOOKUP_REFRESH);
  }

  RowRules rules() {
    return RowOptions.rules(values);
  }

  ReadStart start() {
    return values.get(SCAN_FROM);
  }

  boolean follows() {
    return values.get(SCAN_FOLLOW);
  }
}
