package io.shardline.connector;

import io.shardline.failure.RefusedException;
import io.shardline.launch.Converters;
import io.shardline.launch.RowOptions;
import io.shardline.launch.SettingsOptions;
import io.shardline.metadata.StoreRequest;
import io.shardline.read.ReadStart;
import io.shardline.row.Column;
import io.shardline.row.FieldNames;
import io.shardline.row.RowRules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.factories.FactoryUtil;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The options of a table. Those that the commands have too are the commands' own, without the
 * dashes, so each is defined once.
 */
public final class TableOptions {
  public static final ConfigOption<String> PATH =
      ConfigOptions.key("path")
          .stringType()
          .noDefaultValue()
          .withDescription("The store: a folder, or s3://BUCKET/PREFIX.");

  static final ConfigOption<String> SCAN_FROM =
      ConfigOptions.key("scan.from")
          .stringType()
          .defaultValue("begin")
          .withDescription("Where a scan starts: begin, end, a time of arrival, or a cursor.");

  static final ConfigOption<Boolean> SCAN_FOLLOW =
      ConfigOptions.key("scan.follow")
          .booleanType()
          .defaultValue(true)
          .withDescription(
              "Whether a scan in streaming mode follows the store, instead of ending with one"
                  + " snapshot.");

  static final ConfigOption<Duration> LOOKUP_REFRESH =
      ConfigOptions.key("lookup.refresh")
          .durationType()
          .defaultValue(Duration.ofSeconds(1))
          .withDescription("How soon a look-up join sees a commit.");

  private static final String DASHES = "--";
  private static final List<ConfigOption<?>> OF_SQL =
      List.of(SCAN_FROM, SCAN_FOLLOW, LOOKUP_REFRESH);

  private static final class OfCommands {
    @Mixin SettingsOptions settings;
    @Mixin RowOptions rows;
  }

  private final OfCommands ofCommands = new OfCommands();
  private final Configuration ofSql;

  /** Refuses an option that is unknown, or whose value cannot be read. */
  public TableOptions(Map<String, String> options) {
    this.ofSql = Configuration.fromMap(options);
    List<String> known = optional().stream().map(ConfigOption::key).toList();
    List<String> arguments = new ArrayList<>();
    options.forEach(
        (name, value) -> {
          if (!known.contains(name)
              && !name.equals(PATH.key())
              && !name.equals(FactoryUtil.CONNECTOR.key())) {
            throw new RefusedException(
                "A Shardline table has no option '"
                    + name
                    + "'"
                    + FieldNames.didYouMean(name, known));
          } else if (namesIn(new OfCommands()).contains(name)) {
            arguments.add(DASHES + name + "=" + value);
          }
        });
    try {
      new CommandLine(ofCommands)
          .setExpandAtFiles(false)
          .parseArgs(arguments.toArray(String[]::new));
      OF_SQL.forEach(ofSql::get);
      start();
    } catch (CommandLine.PicocliException | IllegalArgumentException e) {
      throw new RefusedException(
          String.valueOf(e.getMessage()).replace("'" + DASHES, "'").replaceFirst("\\.?$", "."), e);
    }
  }

  /** All but the connector and the path. */
  public static Set<ConfigOption<?>> optional() {
    return Stream.<ConfigOption<?>>concat(
            namesIn(new OfCommands()).stream()
                .map(name -> ConfigOptions.key(name).stringType().noDefaultValue()),
            OF_SQL.stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Whether the store keeps the option, and not the table. */
  public static boolean isOfStore(String name) {
    return namesIn(new SettingsOptions()).contains(name);
  }

  /** What the options and these columns ask of the store. */
  public StoreRequest request(List<Column> columns) {
    StoreRequest asked = ofCommands.settings.request();
    return new StoreRequest(asked.shards(), asked.policy(), columns, asked.settings());
  }

  RowRules rules() {
    return ofCommands.rows.rules();
  }

  ReadStart start() {
    return ReadStart.parse(get(SCAN_FROM), Converters::timeOf);
  }

  <T> T get(ConfigOption<T> option) {
    return ofSql.get(option);
  }

  /** A table declares its columns itself. */
  private static List<String> namesIn(Object options) {
    return CommandSpec.forAnnotatedObject(options).options().stream()
        .map(option -> option.longestName().substring(DASHES.length()))
        .filter(name -> !name.equals("column"))
        .toList();
  }
}
