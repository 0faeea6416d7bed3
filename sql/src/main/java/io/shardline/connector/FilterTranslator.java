package io.shardline.connector;

import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.AND;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.EQUALS;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.GREATER_THAN;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.GREATER_THAN_OR_EQUAL;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.IN;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.IS_NULL;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.LESS_THAN;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.LESS_THAN_OR_EQUAL;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.OR;

import io.shardline.plan.Condition;
import io.shardline.row.FieldNames;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Turns a Flink filter into a condition that every row which passes the filter meets. */
final class FilterTranslator {
  private static final Map<FunctionDefinition, FunctionDefinition> MIRRORED =
      Map.of(
          EQUALS, EQUALS,
          LESS_THAN, GREATER_THAN,
          LESS_THAN_OR_EQUAL, GREATER_THAN_OR_EQUAL,
          GREATER_THAN, LESS_THAN,
          GREATER_THAN_OR_EQUAL, LESS_THAN_OR_EQUAL);

  private final ZoneId zone;

  /** The zone is the session's, in which SQL reads a timestamp that has none. */
  FilterTranslator(ZoneId zone) {
    this.zone = zone;
  }

  Condition translate(ResolvedExpression filter) {
    return (filter instanceof CallExpression call ? understand(call) : Optional.<Condition>empty())
        .orElseGet(() -> new Condition.Opaque(fieldsIn(filter).collect(Collectors.toSet())));
  }

  private Optional<Condition> understand(CallExpression call) {
    FunctionDefinition function = call.getFunctionDefinition();
    List<ResolvedExpression> operands = call.getResolvedChildren();
    if (function.equals(AND)) {
      return Optional.of(Condition.and(translateOperands(call)));
    } else if (function.equals(OR)) {
      return Optional.of(Condition.or(translateOperands(call)));
    } else if (function.equals(IS_NULL)
        && operands.get(0) instanceof FieldReferenceExpression field
        && !FieldNames.isReserved(field.getName())) {
      return Optional.of(new Condition.IsNull(field.getName()));
    } else if (function.equals(IN)) {
      List<Condition> values =
          operands.stream()
              .skip(1)
              .flatMap(value -> comparison(operands.get(0), EQUALS, value).stream())
              .toList();
      return values.size() == operands.size() - 1
          ? Optional.of(Condition.or(values))
          : Optional.empty();
    }
    FunctionDefinition mirrored = MIRRORED.get(function);
    return mirrored == null
        ? Optional.empty()
        : comparison(operands.get(0), function, operands.get(1))
            .or(() -> comparison(operands.get(1), mirrored, operands.get(0)));
  }

  /** Flink nests a long list as pairs; this flattens them without recursion. */
  private List<Condition> translateOperands(CallExpression call) {
    List<Condition> parts = new ArrayList<>();
    Deque<ResolvedExpression> waiting = new ArrayDeque<>(call.getResolvedChildren());
    while (!waiting.isEmpty()) {
      ResolvedExpression next = waiting.remove();
      if (next instanceof CallExpression inner
          && inner.getFunctionDefinition().equals(call.getFunctionDefinition())) {
        waiting.addAll(inner.getResolvedChildren());
      } else {
        parts.add(translate(next));
      }
    }
    return parts;
  }

  private Optional<Condition> comparison(
      ResolvedExpression left, FunctionDefinition operator, ResolvedExpression right) {
    if (!(left instanceof FieldReferenceExpression field)
        || !(right instanceof ValueLiteralExpression literal)) {
      return Optional.empty();
    }
    if (field.getName().equals(FieldNames.TIME)) {
      return timeComparison(operator, literal);
    }
    return operator.equals(EQUALS)
        ? textOf(field, literal).map(text -> Condition.equal(field.getName(), text))
        : Optional.empty();
  }

  private Optional<Condition> timeComparison(
      FunctionDefinition operator, ValueLiteralExpression literal) {
    if (is(literal, LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)) {
      return literal.getValueAs(Instant.class).map(time -> timeRange(operator, time, time));
    }
    return is(literal, LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)
        ? literal.getValueAs(LocalDateTime.class).map(time -> localTimeRange(operator, time))
        : Optional.empty();
  }

  /** A time that a change of the clocks skips or repeats has two readings; both are kept. */
  private Condition localTimeRange(FunctionDefinition operator, LocalDateTime time) {
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    Instant latest = time.atZone(zone).withLaterOffsetAtOverlap().toInstant();
    return timeRange(
        operator, change == null ? latest : latest.minus(change.getDuration().abs()), latest);
  }

  /** The times that may pass a comparison with one that is from the earliest to the latest. */
  private static Condition timeRange(
      FunctionDefinition operator, Instant earliest, Instant latest) {
    Condition since =
        Condition.since(operator.equals(GREATER_THAN) ? earliest.plusNanos(1) : earliest);
    Condition until = Condition.until(operator.equals(LESS_THAN) ? latest : latest.plusNanos(1));
    if (operator.equals(EQUALS)) {
      return Condition.and(List.of(since, until));
    }
    return operator.equals(LESS_THAN) || operator.equals(LESS_THAN_OR_EQUAL) ? until : since;
  }

  /** The literal's text, if SQL's equality for these types is that of their texts. */
  private static Optional<String> textOf(
      FieldReferenceExpression field, ValueLiteralExpression literal) {
    if (is(field, LogicalTypeRoot.VARCHAR) && is(literal, LogicalTypeFamily.CHARACTER_STRING)) {
      return literal.getValueAs(String.class);
    } else if (is(field, LogicalTypeRoot.BIGINT)
        && is(literal, LogicalTypeFamily.INTEGER_NUMERIC)) {
      return literal.getValueAs(Number.class).map(number -> Long.toString(number.longValue()));
    }
    return Optional.empty();
  }

  private static boolean is(ResolvedExpression expression, LogicalTypeRoot root) {
    return expression.getOutputDataType().getLogicalType().is(root);
  }

  private static boolean is(ResolvedExpression expression, LogicalTypeFamily family) {
    return expression.getOutputDataType().getLogicalType().is(family);
  }

  private static Stream<String> fieldsIn(ResolvedExpression expression) {
    return expression instanceof FieldReferenceExpression field
        ? Stream.of(field.getName())
        : expression.getResolvedChildren().stream().flatMap(FilterTranslator::fieldsIn);
  }
}
