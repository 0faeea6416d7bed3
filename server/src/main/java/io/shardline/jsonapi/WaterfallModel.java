package io.shardline.jsonapi;

import io.shardline.spans.Attribute;
import io.shardline.spans.Headline;
import io.shardline.spans.Span;
import io.shardline.traces.Waterfall;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of a waterfall. Its times are milliseconds from the trace's start, to the nanosecond.
 */
public final class WaterfallModel {
  /** The members of the answer beside {@code records}. */
  public record Whole(String trace, Instant start, BigDecimal durationMs, List<String> hints) {}

  /** A span. */
  public record SpanLine(
      String id,
      @Nullable String parent,
      int depth,
      int copies,
      Set<Waterfall.Flaw> flaws,
      String service,
      String name,
      boolean error,
      Instant time,
      BigDecimal startMs,
      BigDecimal durationMs,
      List<List<Object>> fields,
      List<List<Object>> resource,
      List<Span.Link> links) {}

  /**
   * A log record or an event.
   *
   * @param span the id of the span that it names
   */
  public record LogLine(
      @Nullable String span,
      int depth,
      int copies,
      @Nullable String level,
      @Nullable String message,
      boolean error,
      Instant time,
      BigDecimal startMs,
      List<List<Object>> fields) {}

  private WaterfallModel() {}

  static Whole write(Waterfall waterfall, Consumer<Record> out) {
    for (Waterfall.Step step : waterfall.steps()) {
      BigDecimal start = millis(Duration.between(waterfall.start(), step.start()));
      out.accept(
          step instanceof Waterfall.SpanStep span
              ? lineOf(span, start)
              : lineOf((Waterfall.LogStep) step, start));
    }
    return new Whole(
        waterfall.id().text(),
        waterfall.start(),
        millis(waterfall.duration()),
        waterfall.warnings());
  }

  private static SpanLine lineOf(Waterfall.SpanStep step, BigDecimal start) {
    Span span = step.span();
    return new SpanLine(
        span.id(),
        span.isRoot() ? null : span.parent(),
        step.depth(),
        step.copies(),
        step.flaws(),
        span.service(),
        span.name(),
        span.status() == Span.Status.ERROR,
        span.start(),
        start,
        millis(span.duration()),
        pairs(span.tags()),
        pairs(span.resource()),
        span.links());
  }

  private static LogLine lineOf(Waterfall.LogStep step, BigDecimal start) {
    Span.Event event = step.event();
    Headline headline = Headline.of(event);
    return new LogLine(
        step.span(),
        step.depth(),
        step.copies(),
        headline.level(),
        headline.message(),
        headline.error(),
        event.time(),
        start,
        pairs(event.tags()));
  }

  /** Names and values. They make no JSON object, because a name may repeat. */
  private static List<List<Object>> pairs(List<Attribute> attributes) {
    return attributes.stream().map(each -> List.of(each.key(), each.value())).toList();
  }

  private static BigDecimal millis(Duration duration) {
    return BigDecimal.valueOf(duration.toSeconds())
        .movePointRight(3)
        .add(BigDecimal.valueOf(duration.toNanosPart(), 6))
        .stripTrailingZeros();
  }
}
