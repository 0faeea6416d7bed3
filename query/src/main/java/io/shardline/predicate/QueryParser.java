package io.shardline.predicate;

import io.shardline.failure.RefusedException;
import io.shardline.primitives.Slice;
import io.shardline.schema.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of a query. It takes time in proportion to the text's length.
 *
 * <pre>
 * any   = all ("or" all)*
 * all   = unary ("and"? unary)*
 * unary = "not"* ("(" any ")" | text | text operator text)
 * </pre>
 */
public final class QueryParser {
  private static final int MAX_CHARACTERS = 100_000;
  private static final int MAX_DEPTH = 50;

  private static final int CHARACTERS_SHOWN = 20;
  private static final List<String> KEYWORDS = List.of("and", "or", "not");

  /** Longer ones come before their beginnings. */
  private static final List<String> OPERATORS = List.of("!=", ">=", "<=", "=", ":", ">", "<");

  private static final Map<String, Comparison> COMPARISONS =
      Map.of(
          "<",
          Comparison.LESS,
          "<=",
          Comparison.AT_MOST,
          ">=",
          Comparison.AT_LEAST,
          ">",
          Comparison.GREATER);

  private record Text(String value, boolean quoted) {
    /** What lies between its wildcards. */
    List<String> parts() {
      return quoted ? List.of(value) : List.of(value.split("\\*", -1));
    }
  }

  private final String query;
  private int position;
  private int depth;

  private QueryParser(String query) {
    this.query = query;
  }

  /** Refuses a broken query with the place of its fault. */
  public static Condition parse(String query) {
    if (query.codePointCount(0, query.length()) > MAX_CHARACTERS) {
      throw new RefusedException("A query has at most 100,000 characters.");
    }
    QueryParser parser = new QueryParser(query);
    parser.skipBlanks();
    Condition condition = parser.atEnd() ? Condition.always() : parser.any();
    if (!parser.atEnd()) {
      throw parser.broken(parser.position, "this bracket closes none");
    }
    return condition;
  }

  private Condition any() {
    List<Condition> parts = new ArrayList<>();
    do {
      parts.add(all());
    } while (takeKeyword("or"));
    return Condition.or(parts);
  }

  private Condition all() {
    List<Condition> parts = new ArrayList<>();
    do {
      parts.add(unary());
    } while (takeKeyword("and") || !(atEnd() || at(")") || atKeyword("or")));
    return Condition.and(parts);
  }

  private Condition unary() {
    boolean negated = false;
    while (takeKeyword("not")) {
      negated = !negated;
    }
    Condition condition = at("(") ? bracket() : term();
    skipBlanks();
    return negated ? Condition.not(condition) : condition;
  }

  private Condition bracket() {
    int start = position++;
    if (++depth > MAX_DEPTH) {
      throw broken(start, "brackets nest at most " + MAX_DEPTH + " deep");
    }
    skipBlanks();
    Condition inner = any();
    if (atEnd()) {
      throw broken(start, "this bracket is not closed");
    }
    position++;
    depth--;
    return inner;
  }

  private Condition term() {
    int start = position;
    if (atEnd() || at(")") || KEYWORDS.stream().anyMatch(this::atKeyword)) {
      throw broken(start, "a term is missing");
    }
    Text first = at("\"") ? quoted() : word();
    String operator = operator();
    if (operator == null) {
      expectEndOfTerm();
      return first.parts().size() > 1 && first.parts().stream().allMatch(String::isEmpty)
          ? Condition.always()
          : new Condition.Contains(first.parts());
    } else if (first.value().isEmpty()) {
      throw broken(start, operator + " needs a field's name right before it, without a blank");
    }
    position += operator.length();
    return fieldTerm(first.value(), operator);
  }

  private Condition fieldTerm(String field, String operator) {
    if (operator.equals(":")) {
      skipBlanks();
    }
    int start = position;
    Text value = value(operator);
    Comparison comparison = COMPARISONS.get(operator);
    if (comparison != null) {
      BigDecimal number = Numbers.decimal(Slice.of(value.value()));
      if (number == null) {
        throw broken(start, operator + " takes a number, such as 500 or -0.5");
      }
      return new Condition.Compare(field, comparison, number);
    }
    List<String> parts = value.parts();
    Condition equal =
        parts.size() == 1 ? Condition.equal(field, parts.get(0)) : new Condition.Like(field, parts);
    return operator.equals("!=") ? Condition.not(equal) : equal;
  }

  private Text value(String operator) {
    if (at("\"")) {
      Text value = quoted();
      expectEndOfTerm();
      return value;
    }
    int start = position;
    refuseCurlyQuote();
    while (!endsTerm(position)) {
      position++;
    }
    String value = query.substring(start, position);
    if (value.isEmpty()) {
      throw broken(start, operator + " needs a value right after it; an empty one is \"\"");
    } else if (KEYWORDS.contains(value.toLowerCase(Locale.ROOT))) {
      throw broken(
          start, operator + " needs a value; to seek this keyword, put it in double quotes");
    }
    return new Text(value, false);
  }

  /** A name, or a word to seek. */
  private Text word() {
    int start = position;
    refuseCurlyQuote();
    while (!endsTerm(position) && operator() == null && !at("\"")) {
      position++;
    }
    return new Text(query.substring(start, position), false);
  }

  private Text quoted() {
    int start = position++;
    StringBuilder value = new StringBuilder();
    for (; !at("\""); position++) {
      if (atEnd()) {
        throw broken(start, "this quote is not closed");
      }
      position += at("\\\"") || at("\\\\") ? 1 : 0;
      value.append(query.charAt(position));
    }
    position++;
    return new Text(value.toString(), true);
  }

  /** A chat or a word processor puts these in. Taken as text, they would silently match nothing. */
  private void refuseCurlyQuote() {
    if (at("“") || at("”") || at("„")) {
      throw broken(position, "quotes are straight ones, as in \"a phrase\"");
    }
  }

  private void expectEndOfTerm() {
    if (!endsTerm(position)) {
      throw broken(
          position,
          "quotes go around a whole name, value or phrase, and within them a quote is \\\"");
    }
  }

  private @Nullable String operator() {
    return OPERATORS.stream().filter(this::at).findFirst().orElse(null);
  }

  private boolean takeKeyword(String keyword) {
    boolean there = atKeyword(keyword);
    position += there ? keyword.length() : 0;
    skipBlanks();
    return there;
  }

  private boolean atKeyword(String keyword) {
    return query.regionMatches(true, position, keyword, 0, keyword.length())
        && endsTerm(position + keyword.length());
  }

  private boolean endsTerm(int index) {
    return index == query.length()
        || isBlank(index)
        || query.charAt(index) == '('
        || query.charAt(index) == ')';
  }

  private void skipBlanks() {
    while (!atEnd() && isBlank(position)) {
      position++;
    }
  }

  /** Also a no-break space, which comes with text that is copied from a web page. */
  private boolean isBlank(int index) {
    return Character.isWhitespace(query.charAt(index))
        || Character.isSpaceChar(query.charAt(index));
  }

  private boolean at(String text) {
    return query.startsWith(text, position);
  }

  private boolean atEnd() {
    return position == query.length();
  }

  private RefusedException broken(int index, String fault) {
    int[] shown = query.substring(index).codePoints().limit(CHARACTERS_SHOWN).toArray();
    return new RefusedException(
        "The query is broken at character %s, %s: %s."
            .formatted(
                query.codePointCount(0, index) + 1,
                shown.length == 0
                    ? "its end"
                    : "where it has '" + new String(shown, 0, shown.length) + "'",
                fault));
  }
}
