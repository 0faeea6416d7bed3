package io.shardline.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.failure.RefusedException;
import io.shardline.formats.Decoding;
import io.shardline.formats.Format;
import io.shardline.formats.FormatRules;
import io.shardline.inputs.BoundedFileInput;
import io.shardline.inputs.FollowedInput;
import io.shardline.inputs.InboxInput;
import io.shardline.inputs.Input;
import io.shardline.inputs.InputFinder;
import io.shardline.kafka.KafkaOptions;
import io.shardline.kafka.Topic;
import io.shardline.kafka.TopicPlanner;
import io.shardline.log.InputOffset;
import io.shardline.records.RowRules;
import io.shardline.request.StoreRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What to ingest, and where to.
 *
 * @param inputs files, folders, globs, Kafka topics, the inbox, or {@code -} for standard input
 * @param settings makes the store if there is none, and must not contradict one that exists
 */
public record IngestRequest(
    String store,
    List<String> inputs,
    StoreRequest settings,
    RowRules rules,
    InputOptions options,
    FlinkOptions flink) {
  public IngestRequest {
    inputs = List.copyOf(inputs);
    if (inputs.contains(InboxInput.URL)) {
      checkInbox(inputs, options);
    }
    boolean hasTopics = inputs.stream().anyMatch(Topic::isUrl);
    if (!hasTopics && !options.kafka().equals(KafkaOptions.DEFAULTS)) {
      throw new RefusedException(
          "--from, --until, --kafka-property, --kafka-metadata and --accept-gap are for a kafka://"
              + " input, and there is none.");
    }
    if (options.follow()
        && inputs.stream().allMatch(Topic::isUrl)
        && options.kafka().until() != null) {
      throw new RefusedException("A run cannot both --follow a topic and end at --until.");
    }
    if (hasTopics && options.format().format() == Format.CSV) {
      throw new RefusedException(
          "A Kafka topic has no header line, so --format csv cannot be used with a topic.");
    }
    if (hasTopics && options.format().format() == Format.W3C) {
      throw new RefusedException("A topic has no #Fields line, so it cannot be --format w3c.");
    }
    if (hasTopics && options.format().format() == null && options.format().recordStart() != null) {
      throw new RefusedException(
          "With a topic, --record-start needs --format text, cri or docker.");
    }
  }

  /** Whether the run goes on until it is stopped, and commits at each checkpoint. */
  boolean isStreaming() {
    return options.follow()
        || readsInbox()
        || (!topics().isEmpty() && options.kafka().until() == null);
  }

  /** Whether its only input is a pipe that is read as it is written. */
  boolean followsPipe() {
    return options.follow() && inputs.size() == 1 && paths().stream().anyMatch(InputFinder::isPipe);
  }

  /** Plans the inputs, each resuming at its committed input offset. */
  public List<Input> plan(
      String storeLocation, Map<String, InputOffset> inputOffsets, InputFinder finder) {
    Decoding decoding = new Decoding(options.format(), options.charset().name(), !isStreaming());
    if (readsInbox()) {
      return List.of(new InboxInput(storeLocation, options.format()));
    }
    List<Input> planned = new ArrayList<>();
    if (followsPipe()) {
      planned.add(finder.follow(inputs.get(0), decoding));
    } else if (!paths().isEmpty()) {
      planned.add(
          options.follow()
              ? new FollowedInput(
                  paths(), storeLocation, decoding, inputOffsets.values(), options.again())
              : new BoundedFileInput(
                  finder.find(paths(), Path.of(storeLocation)),
                  decoding,
                  inputOffsets.values(),
                  options.again()));
    }
    String resumeFrom = resumesFromStore(planned) ? storeLocation : null;
    planned.addAll(
        new TopicPlanner(options.kafka(), decoding, inputOffsets, options.again(), resumeFrom)
            .plan(topics()));
    return planned;
  }

  /**
   * Whether a job with these inputs takes its positions from the store at each start, and so can be
   * restored from any state. Files that are not followed have their positions in Flink's state.
   */
  boolean resumesFromStore(List<Input> planned) {
    return isStreaming()
        && planned.stream()
            .noneMatch(input -> input instanceof BoundedFileInput && input.needsReading());
  }

  private boolean readsInbox() {
    return inputs.contains(InboxInput.URL);
  }

  /**
   * What a server has acknowledged must not be held up by another input, or read in another way.
   */
  private static void checkInbox(List<String> inputs, InputOptions options) {
    if (inputs.size() > 1) {
      throw new RefusedException(
          InboxInput.URL + " needs a job of its own; leave out the other inputs.");
    }
    FormatRules rules = options.format();
    if (options.again()
        || !options.charset().equals(UTF_8)
        || !rules.equals(
            new FormatRules(null, null, null, rules.parsedFields(), rules.recordsPath(), null))) {
      throw new RefusedException(
          "A request says what it holds, and is taken once, so "
              + InboxInput.URL
              + " goes with none of --format, --charset, --record-start, --signal and --again.");
    }
  }

  private List<String> topics() {
    return inputs.stream().filter(Topic::isUrl).toList();
  }

  private List<String> paths() {
    return inputs.stream().filter(input -> !Topic.isUrl(input)).toList();
  }
}
